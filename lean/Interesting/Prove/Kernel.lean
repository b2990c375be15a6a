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
public def theoremHeartbeats : Nat := 100000

/-- The theorems of `env` that the source of `trees` names, each once and without `_private`. -/
def citedTheorems (env : Environment) (trees : Array InfoTree) : Array Name :=
  (Compat.writtenConstants trees).foldl (init := #[]) fun cited name =>
    let shown := privateToUserName name
    if wasOriginallyTheorem env name && !cited.contains shown then cited.push shown else cited

/--
Runs the command `stx`, which was parsed from `text`. Gives the state after it, or its errors.
-/
public def runCommand (scope : Scope) (text : String) (stx : Syntax)
    (heartbeats := theoremHeartbeats) : ExceptT String CoreM Command.State := do
  let { cancelTk?, maxRecDepth, .. } ← readThe Core.Context
  let opts := maxHeartbeats.set (Elab.async.set scope.opts false) heartbeats
  let scope := { scope with opts := opts.setBool `debug.skipKernelTC false, includedVars := [] }
  let outcome ← Compat.runCommandElab (elabCommand stx)
    (Compat.commandState (← getEnv) scope maxRecDepth) "input" text.toFileMap cancelTk?
  Core.checkInterrupted
  let .ok (_, after) := outcome | throwThe String "Lean gave up on this"
  if after.messages.hasErrors then throwThe String (← Extract.formatErrors after.messages)
  return after

/-- The axioms beyond the standard ones that the constants `names` of `env` depend on. -/
public def otherAxioms (env : Environment) (names : Array Name) : CoreM (Array Name) := do
  let axioms ← withEnv env (names.flatMapM collectAxioms)
  return (axioms.filter (· ∉ standardAxioms)).toList.eraseDups.toArray

/-- Fails unless the constant `name` depends on the standard axioms alone. -/
public def checkAxioms (env : Environment) (name : Name) : ExceptT String CoreM Unit := do
  if let some other := (← otherAxioms env #[name])[0]? then
    throwThe String s!"this rests on the axiom `{other}`"

/-- A theorem that the kernel has accepted. -/
public structure Checked where
  /-- The environment with the theorem in it. -/
  env : Environment
  /-- The theorems that the source text names. -/
  cites : Array Name
  /-- The axioms beyond the standard ones that the theorem depends on. -/
  axioms : Array Name

/-- What a check of a theorem allows. -/
public structure Allowance where
  /-- The heartbeat limit. With 0, there is none. -/
  heartbeats : Nat := theoremHeartbeats
  /-- Whether the theorem may depend on an axiom that is not a standard one. -/
  allowsAxiom : Name → Bool := fun _ => false

/--
Runs the command `text` in `scope`, if its syntax satisfies `isAllowed`. Succeeds if the command
declares the theorem `name` with the type `statement`, within `allowance`. The current environment
does not change.
-/
public def checkTheorem (scope : Scope) (text : String) (name : Name) (statement : Expr)
    (isAllowed : Syntax → Bool := fun _ => true) (allowance : Allowance := {}) :
    TermElabM (Except String Checked) := ExceptT.run do
  let env ← getEnv
  let stx ← ExceptT.mk (pure (Parser.runParserCategory env `command text))
  unless isAllowed stx do throwThe String "the statement and the proof read differently together"
  let after ← ExceptT.mk (liftM (runCommand scope text stx allowance.heartbeats).run)
  let names :=
    [scope.currNamespace ++ name, name].flatMap fun name => [name, mkPrivateName env name]
  let some (.thmInfo info) := (names.filter (!env.contains ·)).findSome? (after.env.find? ·)
    | throwThe String "no theorem was declared"
  let levels (type : Expr) := (collectLevelParams {} type).params.toList
  let type := info.type.instantiateLevelParams (levels info.type) ((levels statement).map .param)
  unless ← (withEnv after.env (withReducibleAndInstances (isDefEq type statement)) : MetaM _) do
    throwThe String "this proves another statement"
  let axioms ← otherAxioms after.env #[info.name]
  let isRefused (name : Name) := name == ``sorryAx || !allowance.allowsAxiom name
  if let some other := axioms.find? isRefused then
    throwThe String s!"this rests on the axiom `{other}`"
  return { env := after.env, cites := citedTheorems env after.infoState.trees.toArray, axioms }

end Interesting.Prove
