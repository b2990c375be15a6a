module

public import Lean.Environment
import Lean.Compiler.InitAttr
import Lean.Util.Path

/-! Reads `.olean` files, and the module tables of an environment. -/

open Lean

namespace Interesting.Compat

/-- The contents of one compiled module. -/
public structure ModuleContents where
  /-- The modules that it imports directly. -/
  imports : Array Name
  /-- The constants that it declares. -/
  constants : Array ConstantInfo
  /-- What it stored in environment extensions. `Entries.ofRaw` decodes this. -/
  entries : Array (Name × Array EnvExtensionEntry)

def ModuleContents.of (data : ModuleData) : ModuleContents :=
  { imports := data.imports.map (·.module), constants := data.constants, entries := data.entries }

/-- A function of its own, so that no reference into the files is alive when they are unmapped. -/
@[noinline] def mapAndEncode (files : Array System.FilePath) (encode : ModuleContents → ByteArray) :
    IO (ByteArray × Array CompactedRegion) := do
  let parts ← readModuleDataParts files
  let some (data, _) := parts.back? | throw <| .userError "no file was named"
  return (encode (.of data), parts.map (·.2))

/--
Runs `encode` on the module whose `.olean` parts are `files`, the most complete part last, and then
unmaps the files.
-/
public def encodeModuleFiles (files : Array String) (encode : ModuleContents → ByteArray) :
    IO ByteArray := do
  let (bytes, regions) ← mapAndEncode (files.map (⟨·⟩)) encode
  for region in regions.reverse do
    unsafe region.free
  return bytes

/-- Lets this process import the project's modules, with their notation and tactics. -/
public def prepareImports : IO Unit := do
  initSearchPath (← findSysroot)
  unsafe enableInitializersExecution

/-- The modules that the current file imports directly. -/
public def directImports (env : Environment) : Array Name :=
  env.header.imports.map (·.module)

/-- The imported module that declares the constant `name`, or `none` for the current file. -/
public def moduleOf? (env : Environment) (name : Name) : Option Name :=
  env.getModuleIdxFor? name >>= (env.header.modules[·.toNat]?.map (·.module))

/-- The contents of the first imported module whose name satisfies `isWanted`. -/
public def importedModule? (env : Environment) (isWanted : Name → Bool) : Option ModuleContents :=
  (env.header.moduleNames.findIdx? isWanted >>= (env.header.moduleData[·]?)).map .of

/-- The constants of the current file. Blocks until the kernel has checked them all. -/
public def localConstants (env : Environment) : Array ConstantInfo :=
  env.toKernelEnv.constants.foldStage2 (fun infos _ info => infos.push info) #[]

/-- The names of all constants in the imported modules that satisfy `isWanted`. -/
public def namesInModules (env : Environment) (isWanted : Name → Bool) : Array Name :=
  (env.header.moduleNames.zip env.header.moduleData).flatMap fun (name, data) =>
    if isWanted name then data.constNames else #[]

/-- The names of all constants in the module that declares `name`, which may be the current file. -/
public def namesInModuleOf (env : Environment) (name : Name) : Array Name :=
  match env.getModuleIdxFor? name with
  | some index => env.header.moduleData[index.toNat]!.constNames
  | none => (localConstants env).map (·.name)

/-- A task that finishes when the kernel has checked every declaration of `env`. -/
public def kernelTask (env : Environment) : Task Kernel.Environment :=
  env.checked

end Interesting.Compat
