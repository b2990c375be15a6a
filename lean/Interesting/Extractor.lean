module

import Interesting.Extract.Elaborate
import Interesting.Extract.Serve
import Lean.PrettyPrinter

/-!
The process that reads `.olean` files for the core, which keeps their gigabytes out of the language
server.
-/

open Lean Interesting.Extract

namespace Interesting.Extractor

/-- Nothing that `encode` saw may outlive this call, since the caller unmaps it. -/
@[noinline] def encodeModule (files : Array System.FilePath) (encode : ModuleData → ByteArray) :
    IO (ByteArray × Array CompactedRegion) := do
  let parts ← readModuleDataParts files
  let some (data, _) := parts.back? | throw <| .userError "no file was named"
  return (encode data, parts.map (·.2))

/-- Encodes something of the module whose `.olean` parts are `files`, the fullest last. -/
def withModule (files : Array String) (encode : ModuleData → ByteArray) : IO ByteArray := do
  let (bytes, regions) ← encodeModule (files.map (⟨·⟩)) encode
  for region in regions.reverse do
    unsafe region.free
  return bytes

def encodeImports (data : ModuleData) : ByteArray :=
  Wire.list Wire.text .empty (data.imports.map (Wire.modulePath ·.module))

/-- Imports the modules at `paths`. A process can do this only once. -/
def importPaths (paths : Array String) : IO Environment := do
  prepareImports
  let imports := paths.map fun path => { module := (path.splitOn "/").foldl .str .anonymous }
  importModules imports {} (loadExts := true)

/-- What would follow the name, if the declaration were written as Lean prints it. -/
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

/-- The printed form of each declaration of a module. -/
def encodePrinted (path : String) : IO ByteArray := do
  -- The printer needs notation that the first modules of `Init` come before.
  let env ← importPaths (if path.startsWith "Init/" then #[path, "Init"] else #[path])
  let index? := env.header.moduleNames.findIdx? (Wire.modulePath · == path)
  let some data := index?.bind (env.header.moduleData[·]?)
    | throw <| .userError "nothing was imported"
  let ranges := (Entries.ofRaw data.entries).ranges
  let print := (data.constants.filter (ranges.contains ·.name)).mapM fun info =>
    return (info.name, ← printedForm info)
  let context := { fileName := path, fileMap := default, maxHeartbeats := 0, maxRecDepth := 8192 }
  let (printed, _) ← print.run'.toIO context { env }
  return Wire.list (fun out (name, text) => Wire.text (Wire.key out name) text) .empty printed

/-- Elaborates `text` in `env`, or throws Lean's errors. -/
def encodeText (env : Environment) (text : String) : IO ByteArray := do
  let fileName := "statement"
  let statement ← IO.ofExcept (Parser.runParserCategory env `term text fileName)
  let (found, _) ← (Conjecture.check text statement).toIO { fileName, fileMap := default } { env }
  return (← IO.ofExcept found).encoded

/-- `imported` holds the outcome of the one import that statements are elaborated after. -/
def answer (imported : IO.Ref (Option (Except IO.Error Environment))) (verb : String)
    (args : Array String) : IO ByteArray := do
  match verb, args with
  | "imports", _ => withModule args encodeImports
  | "cited", _ | "term", _ =>
    withModule args fun data => Wire.facts .empty (.of data.constants data.entries (verb == "term"))
  | "statements", _ => withModule args fun data => encodeStatements data.constants data.entries
  | "print", #[module] => encodePrinted module
  | "elaborate", _ =>
    let outcome ← (← imported.get).getDM (importPaths (args.drop 1)).toBaseIO
    imported.set outcome
    encodeText (← IO.ofExcept outcome) args[0]!
  | _, _ => throw <| .userError s!"unknown request {verb}"

end Interesting.Extractor

/-- Answers the core's requests. -/
public def main : IO Unit := do
  serve (Interesting.Extractor.answer (← IO.mkRef none))
