module

public import Interesting.Suggest.Prove.Attempt
public import Lean.Elab.Command
import Lean.Util.CollectAxioms

/-! Has Lean compile a theorem from its text, as it would in the user's file. -/

open Lean Meta Elab Command

namespace Interesting.Suggest

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- What a whole theorem may take, in thousands of allocations. It is less than Lean's own limit. -/
def theoremHeartbeats : Nat := 100000

/--
The environment after the command `text` in `scope`, if that declares `name` as `statement`, the
kernel accepts it, and it rests on the standard axioms alone.
-/
public def declare? (scope : Scope) (text : String) (name : Name) (statement : Expr) :
    TermElabM (Option Environment) := do
  let env ← getEnv
  let .ok stx := Parser.runParserCategory env `command text | return none
  let { fileName, cancelTk?, maxRecDepth, .. } ← readThe Core.Context
  let opts := (maxHeartbeats.set (Elab.async.set scope.opts false) theoremHeartbeats).setBool `debug.skipKernelTC false
  let context : Command.Context := { fileName, fileMap := text.toFileMap, snap? := none, cancelTk? }
  let state : Command.State := { env, maxRecDepth, scopes := [{ scope with opts }], infoState.enabled := false }
  let outcome ← ((elabCommand stx).run context |>.run state).toBaseIO
  Core.checkInterrupted
  let .ok (_, after) := outcome | return none
  if after.messages.hasErrors then return none
  withEnv after.env do
    let some (.thmInfo info) := after.env.find? name <|> after.env.find? (mkPrivateName env name) | return none
    let isSound ← pure info.levelParams.isEmpty <&&> withReducibleAndInstances (isDefEq info.type statement) <&&>
      return (← collectAxioms info.name).all (· ∈ standardAxioms)
    return if isSound then after.env else none

end Interesting.Suggest
