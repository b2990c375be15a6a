module

public import Lean.Elab.Command
import Interesting.Compat.Commands
import Interesting.Compat.InfoTrees
import Interesting.Extract.Elaborate
import Interesting.Prove.Axioms
import Lean.Util.CollectAxioms
import Lean.Util.CollectLevelParams

/-! Checks a theorem from its source text, with the kernel, as Lean would in the user's file. -/

open Lean Meta Elab Command

namespace Interesting.Prove

/-- The heartbeat limit of a whole theorem. It is half of Lean's default, to leave a margin. -/
def theoremHeartbeats : Nat := 100000

/-- The theorems of `env` that the source of `trees` names, each once and without `_private`. -/
def citedTheorems (env : Environment) (trees : Array InfoTree) : Array Name :=
  (Compat.writtenConstants trees).foldl (init := #[]) fun cited name =>
    let shown := privateToUserName name
    if wasOriginallyTheorem env name && !cited.contains shown then cited.push shown else cited

/--
Runs the command `stx`, which was parsed from `text`. Gives the state after it, or its errors.
-/
public def runCommand (scope : Scope) (text : String) (stx : Syntax) :
    ExceptT String CoreM Command.State := do
  let { cancelTk?, maxRecDepth, .. } ← readThe Core.Context
  let opts := maxHeartbeats.set (Elab.async.set scope.opts false) theoremHeartbeats
  let scope := { scope with opts := opts.setBool `debug.skipKernelTC false, includedVars := [] }
  let outcome ← Compat.runCommandElab (elabCommand stx)
    (Compat.commandState (← getEnv) scope maxRecDepth) "input" text.toFileMap cancelTk?
  Core.checkInterrupted
  let .ok (_, after) := outcome | throwThe String "Lean gave up on this"
  if after.messages.hasErrors then throwThe String (← Extract.formatErrors after.messages)
  return after

/-- Fails unless the constant `name` depends on the standard axioms alone. -/
public def checkAxioms (env : Environment) (name : Name) : ExceptT String CoreM Unit := do
  if let some other :=
      (← (withEnv env (collectAxioms name) : CoreM _)).find? (· ∉ standardAxioms) then
    throwThe String s!"this rests on the axiom `{other}`"

/-- A theorem that the kernel has accepted. -/
public structure Checked where
  /-- The environment with the theorem in it. -/
  env : Environment
  /-- The theorems that the source text names. -/
  cites : Array Name

/--
Runs the command `text` in `scope`, if its syntax satisfies `isAllowed`. Succeeds if the command
declares the theorem `name` with the type `statement`, on the standard axioms alone. The current
environment does not change.
-/
public def checkTheorem (scope : Scope) (text : String) (name : Name) (statement : Expr)
    (isAllowed : Syntax → Bool := fun _ => true) :
    TermElabM (Except String Checked) := ExceptT.run do
  let env ← getEnv
  let stx ← ExceptT.mk (pure (Parser.runParserCategory env `command text))
  unless isAllowed stx do throwThe String "the statement and the proof read differently together"
  let after ← ExceptT.mk (liftM (runCommand scope text stx).run)
  let some (.thmInfo info) := after.env.find? name <|> after.env.find? (mkPrivateName env name)
    | throwThe String "no theorem was declared"
  let levels (type : Expr) := (collectLevelParams {} type).params.toList
  let type := info.type.instantiateLevelParams (levels info.type) ((levels statement).map .param)
  unless ← (withEnv after.env (withReducibleAndInstances (isDefEq type statement)) : MetaM _) do
    throwThe String "this proves another statement"
  ExceptT.mk (liftM (checkAxioms after.env info.name).run)
  return { env := after.env, cites := citedTheorems env after.infoState.trees.toArray }

end Interesting.Prove
