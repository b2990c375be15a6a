module

public import Lean.Server.Rpc.RequestHandling

/-! What the commands use of Lean's language server: requests and edits. -/

open Lean Elab Server

namespace Interesting.Compat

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
