module

import Interesting.Compat.Modules
import Interesting.Extract.Elaborate
import Interesting.Extract.ProofStarts
import Interesting.Extract.Serve
import Lean.PrettyPrinter

/-!
The program `interesting-extract`, which reads `.olean` files for the Rust core. As a process of its
own, it keeps their gigabytes out of the language server.
-/

open Lean Interesting.Compat Interesting.Extract

namespace Interesting.Extractor

/-- Imports the modules at `paths`. A process can do this only once. -/
def importPaths (paths : Array String) : IO Environment := do
  prepareImports
  let imports := paths.map fun path => { module := (path.splitOn "/").foldl .str .anonymous }
  importModules imports {} (loadExts := true)

/-- The text that would follow the name, if the declaration were written as Lean prints it. -/
def printedForm (info : ConstantInfo) : MetaM String := do
  let afterName (name : Name) : MetaM String := do
    let signature := (← PrettyPrinter.ppSignature name).fmt.pretty
    return (signature.toList.dropWhile (!·.isWhitespace)).foldl .push ""
  let signature ← afterName info.name
  match info with
  | .defnInfo { value, .. } =>
    Meta.lambdaTelescope value fun _ body => return s!"{signature} := {← Meta.ppExpr body}"
  | .inductInfo { ctors, .. } =>
    ctors.foldlM (init := signature) fun text ctor =>
      return s!"{text} | {ctor.getString!} {← afterName ctor}"
  | _ => return signature

/-- Encodes the printed form of each declaration of the module at `path`. -/
def encodePrinted (path : String) : IO ByteArray := do
  -- The printer needs notation that is declared after the first modules of `Init`.
  let env ← importPaths (if path.startsWith "Init/" then #[path, "Init"] else #[path])
  let some contents := importedModule? env (Wire.modulePath · == path)
    | throw <| .userError "nothing was imported"
  let ranges := (Entries.ofRaw contents.entries).ranges
  let print := (contents.constants.filter (ranges.contains ·.name)).mapM fun info =>
    return (info.name, ← printedForm info)
  let context := { fileName := path, fileMap := default, maxHeartbeats := 0, maxRecDepth := 8192 }
  let (printed, _) ← print.run'.toIO context { env }
  return Wire.list (fun out (name, text) => Wire.text (Wire.key out name) text) .empty printed

/-- Elaborates the statement `text` in `env` and encodes it, or throws Lean's errors. -/
def encodeText (env : Environment) (text : String) : IO ByteArray := do
  let (result, _) ← (Statement.read text).toIO { fileName := "", fileMap := default } { env }
  match result with
  | .ok statement => return statement.encoded
  | .error (.unparsed message) | .error (.illFormed message) => throw (.userError message)

/-- Answers one request. `imported` keeps the result of the import that `elaborate` needs. -/
def answer (imported : IO.Ref (Option (Except IO.Error Environment))) (verb : String)
    (args : Array String) : IO ByteArray := do
  match verb, args with
  | "imports", _ =>
    encodeModuleFiles args fun contents =>
      Wire.list Wire.text .empty (contents.imports.map Wire.modulePath)
  | "cited", _ | "term", _ =>
    encodeModuleFiles args fun contents =>
      Wire.facts .empty (.of contents.constants contents.entries (terms := verb == "term"))
  | "statements", _ =>
    encodeModuleFiles args fun contents =>
      encodeStatements contents.constants contents.entries
  | "print", #[module] => encodePrinted module
  | "parse", #[module, text] =>
    Wire.list Wire.number .empty <$> proofStarts (← importPaths #[module]) text
  | "elaborate", _ =>
    let outcome ← (← imported.get).getDM (importPaths (args.drop 1)).toBaseIO
    imported.set outcome
    encodeText (← IO.ofExcept outcome) args[0]!
  | _, _ => throw <| .userError s!"unknown request {verb}"

end Interesting.Extractor

/-- Answers the Rust core's requests until the standard input ends. -/
public def main : IO Unit := do
  serve (Interesting.Extractor.answer (← IO.mkRef none))
