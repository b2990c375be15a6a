module

public import Interesting.Extract.Statements

/-! The facts about the file that is being elaborated, as far as it has come. -/

open Lean

namespace Interesting.Extract

/-- The constants in each proof that was walked. A file's proofs outlast most edits to it. -/
public abbrev Walked := Std.HashMap Name (ConstantInfo × Array Name)

/-- What the core needs to know of the open file. -/
public structure OpenFile where
  /-- Its facts, encoded. -/
  facts : ByteArray
  /-- The statements of its theorems, encoded. -/
  statements : Thunk ByteArray
  /-- Its theorems that have a place in the source. -/
  theorems : Array (Name × DeclarationRanges)
  /-- The imported modules that its constants refer to. -/
  needed : Array Name
  /-- What to pass as `walked` the next time. -/
  walked : Walked

/--
The entries that the file would store if it ended here. The table of axioms is left out: Lean would
walk every proof to make it.
-/
def currentEntries (env : Environment) : IO RawEntries := do
  let extensions := (← persistentEnvExtensionsRef.get).filter (Entries.extensions.contains ·.name)
  return extensions.map fun ext =>
    -- What only the main thread may write is missing from the state that the kernel has checked.
    let asyncMode := if ext.toEnvExtension.asyncMode matches .mainOnly then .mainOnly else .sync
    (ext.name, (ext.exportEntriesFn env (ext.getState (asyncMode := asyncMode) env)).private)

def neededModules (env : Environment) (facts : Facts) : Array Name := Id.run do
  let mut needed : Std.HashSet Nat := {}
  for constant in facts.constants do
    for name in constant.mentions ++ constant.uses do
      if let some index := env.getModuleIdxFor? name then
        needed := needed.insert index.toNat
  return needed.toArray.filterMap (env.header.modules[·]?.map (·.module))

/-- Reads the file's constants from `env`. It blocks until the kernel has checked them all. -/
public def OpenFile.read (env : Environment) (terms : Bool) (walked : Walked) : IO OpenFile := do
  let env := env.setExporting false
  let constants := env.toKernelEnv.constants
  let used (info : ConstantInfo) :=
    match walked[info.name]? with
    | some (old, names) => if unsafe ptrEq old info then names else usedConstants info
    | none => usedConstants info
  let infos := constants.foldStage2 (fun infos _ info => infos.push info) #[]
  let entries ← currentEntries env
  let facts := Facts.of infos entries terms used
  return {
    facts := Wire.facts .empty facts
    statements := .mk fun _ => encodeStatements infos entries
    theorems := facts.constants.filterMap fun c =>
      if c.kind == .theorem then c.ranges?.map (c.name, ·) else none
    needed := neededModules env facts
    walked := .ofArray <| facts.constants.filterMap fun c =>
      if c.uses.isEmpty then none else (constants.find? c.name).map (c.name, ·, c.uses) }

end Interesting.Extract
