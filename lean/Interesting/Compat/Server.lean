module

public import Lean.Server.References
public import Lean.Server.Rpc.RequestHandling

/-! What the commands use of Lean's language server: references, requests and edits. -/

open Lean Elab Server

namespace Interesting.Compat

/-- The uses of one constant in the source text. -/
public structure Reference where
  /-- The constant's full name. -/
  name : String
  /-- The module that declares the constant. -/
  moduleName : String
  /-- Where each use starts. -/
  positions : Array Lsp.Position

/-- The references to constants in `trees`, as Lean would store them in the `.ilean` file. -/
public def references (text : FileMap) (trees : Array InfoTree) : Array Reference :=
  (findModuleRefs text trees (localVars := false)).foldl (init := #[]) fun
    | found, .const moduleName name, { usages, .. } =>
      found.push { name, moduleName, positions := usages.map (·.range.start) }
    | found, _, _ => found

/--
Answers a request by `respond`, on a thread of its own, once Lean has elaborated the command that
starts at the byte `start`. `respond` gets the file's text, the environment after that command, and
a test of whether the request was cancelled.
-/
public def respondAfterCommand (start : Nat)
    (respond : FileMap → Environment → BaseIO Bool → BaseIO Json) :
    RequestM (RequestTask Json) := do
  let { doc, cancelTk, .. } ← read
  RequestM.withWaitFindSnap doc (·.endPos.byteIdx > start) (throw .fileChanged) fun snap =>
    respond doc.meta.text snap.env cancelTk.wasCancelled

/-- The latest text of the document that the current request is about. -/
public def currentText : RequestM FileMap :=
  return (← RequestM.readDoc).meta.text

/-- `edits` of `currentText`, as the editor takes them. -/
public def workspaceEdit (edits : Array Lsp.TextEdit) : RequestM Lsp.WorkspaceEdit :=
  return .ofTextDocumentEdit { textDocument := (← RequestM.readDoc).versionedIdentifier, edits }

end Interesting.Compat
