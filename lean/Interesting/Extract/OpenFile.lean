module

public import Interesting.Extract.Statements
import Interesting.Compat.Modules

/-! Extracts the facts about the file that is being elaborated, up to the current command. -/

open Lean

namespace Interesting.Extract

/-- The constants in each proof term that was walked. Most edits leave most proofs unchanged. -/
public abbrev UsesCache := Std.HashMap Name (ConstantInfo × Array Name)

/-- What the Rust core needs to know about the open file. -/
public structure OpenFile where
  /-- The file's facts, encoded. -/
  facts : ByteArray
  /-- The statements of the file's theorems, encoded. -/
  statements : Thunk ByteArray
  /-- The file's theorems that have a source range. -/
  theorems : Array (Name × DeclarationRanges)
  /-- The imported modules that the file's constants refer to. -/
  needed : Array Name
  /-- The cache to pass to the next `OpenFile.read`. -/
  cache : UsesCache

/-- The imported modules that declare a constant to which `facts` refer, in no particular order. -/
def neededModules (env : Environment) (facts : Facts) : Array Name := Id.run do
  let mut needed : Std.HashSet Name := {}
  for constant in facts.constants do
    for name in constant.mentions ++ constant.uses do
      if let some module := Compat.moduleOf? env name then needed := needed.insert module
  return needed.toArray

/-- Reads the current file's constants from `env`. Blocks until the kernel has checked them all. -/
public def OpenFile.read (env : Environment) (terms : Bool) (cache : UsesCache) : IO OpenFile := do
  let env := env.setExporting false
  let infos := Compat.localConstants env
  let constants : Constants := .ofArray (infos.map fun info => (info.name, info))
  let used (info : ConstantInfo) :=
    match cache[info.name]? with
    | some (old, names) => if unsafe ptrEq old info then names else usedConstants info
    | none => usedConstants info
  let entries ← Compat.currentEntries env
  let facts := Facts.of infos entries terms used
  return {
    facts := Wire.facts .empty facts
    statements := .mk fun _ => encodeStatements infos entries
    theorems := facts.constants.filterMap fun c =>
      if c.kind == .theorem then c.ranges?.map (c.name, ·) else none
    needed := neededModules env facts
    cache := .ofArray <| facts.constants.filterMap fun c =>
      if c.uses.isEmpty then none else constants[c.name]?.map (c.name, ·, c.uses) }

end Interesting.Extract
