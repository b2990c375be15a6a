import Lean

/-!
Finds the modules that are the home of a function's theory. `lean --run Subjects.lean MODULE…`
prints, for each such module that those import, its name, the function, how many of its theorems
mention the function, and the line on which the function's definition ends, or 0 if that is in
another module.
-/

open Lean Meta

/-- Whether `name` is a function or a predicate that an author wrote, and not an operator. -/
def isSubject (name : Name) : MetaM Bool := do
  let some (.defnInfo { type, .. }) := (← getEnv).find? name | return false
  if name.isInternalDetail || (← isInstance name) || (← isProjectionFn name) then return false
  forallTelescope type fun xs result =>
    pure (result.isProp || !result.isSort) <&&> Option.isNone <$> isClass? result <&&>
      xs.anyM fun x => return (← x.fvarId!.getBinderInfo).isExplicit

/-- Whether an author wrote the theorem `info`, and still wants it used. -/
def isWritten (info : ConstantInfo) : MetaM Bool := do
  pure (info.isTheorem && !info.name.isInternalDetail && !Linter.isDeprecated (← getEnv) info.name)
    <&&> Option.isSome <$> findDeclarationRangesCore? info.name

/--
Prints each module's subject: the function that most of its theorems mention, among those that it
has more theorems about than all earlier modules together.
-/
def printSubjects : MetaM Unit := do
  let header := (← getEnv).header
  let mut earlier : Std.HashMap Name Nat := {}
  for name in header.moduleNames, data in header.moduleData do
    let used := (← data.constants.filterM isWritten).flatMap (·.type.getUsedConstants)
    let counts := used.foldl (fun all f => all.insert f (all.getD f 0 + 1)) ({} : NameMap Nat)
    let own ←
      counts.toArray.filterM fun (f, count) => pure (count > earlier.getD f 0) <&&> isSubject f
    if let some (f, count) := (own.qsort (·.1.lt ·.1)).getMax? (·.2 < ·.2) then
      let ranges? ← if data.constNames.contains f then findDeclarationRangesCore? f else pure none
      IO.println s!"{name} {f} {count} {ranges?.elim 0 (·.range.endPos.line)}"
    earlier := counts.foldl (fun all f count => all.insert f (all.getD f 0 + count)) earlier

/-- Prints the subjects of the modules that `modules` import. -/
unsafe def main (modules : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let env ← importModules (modules.toArray.map ({ module := ·.toName })) {} (loadExts := true)
  let context := { fileName := "", fileMap := default, maxHeartbeats := 0 }
  discard <| printSubjects.run'.toIO context { env }
