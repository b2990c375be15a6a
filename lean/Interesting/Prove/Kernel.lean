module

public import Interesting.Prove.Tactic
public import Lean.Elab.Command
import Interesting.Extract.Elaborate
import Lean.Server.InfoUtils
import Lean.Util.CollectAxioms
import Lean.Util.CollectLevelParams

/-! Has Lean compile a theorem from its text, as it would in the user's file. -/

open Lean Meta Elab Command

namespace Interesting.Suggest

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- What a whole theorem may take, in thousands of allocations. It is less than Lean's own limit. -/
def theoremHeartbeats : Nat := 100000

/-- The theorems of `env` that the source of `trees` names, as users type them. -/
def citesOf (env : Environment) (trees : Array InfoTree) : Array Name :=
  let step (_ : ContextInfo) (info : Info) (cites : Array Name) := Id.run do
    let .ofTermInfo { expr, stx, .. } := info | return cites
    let .const name _ := expr.consumeMData | return cites
    let isCited := stx.getHeadInfo matches .original .. && wasOriginallyTheorem env name
    let name := privateToUserName name
    return if isCited && !cites.contains name then cites.push name else cites
  trees.foldl (InfoTree.foldInfo step) #[]

/-- The state after the command `stx`, which was parsed from `text`, or its errors. -/
public def runCommand (scope : Scope) (text : String) (stx : Syntax) :
    ExceptT String CoreM Command.State := do
  let { cancelTk?, maxRecDepth, .. } ← readThe Core.Context
  let opts := maxHeartbeats.set (Elab.async.set scope.opts false) theoremHeartbeats
  let scope := { scope with opts := opts.setBool `debug.skipKernelTC false }
  let context : Command.Context :=
    { fileName := "input", fileMap := text.toFileMap, snap? := none, cancelTk? }
  let state : Command.State :=
    { env := ← getEnv, maxRecDepth, scopes := [scope], infoState.enabled := true }
  let outcome ← ((elabCommand stx).run context |>.run state).toBaseIO
  Core.checkInterrupted
  let .ok (_, after) := outcome | throwThe String "Lean gave up on this"
  if after.messages.hasErrors then throwThe String (← Extract.describeErrors after.messages)
  return after

/-- Fails unless `name` rests on the standard axioms alone. -/
public def checkAxioms (env : Environment) (name : Name) : ExceptT String CoreM Unit := do
  if let some other :=
      (← (withEnv env (collectAxioms name) : CoreM _)).find? (· ∉ standardAxioms) then
    throwThe String s!"this rests on the axiom `{other}`"

/--
The environment after the command `text` in `scope`, and the theorems that it names, if it declares
`name` as `statement`, the kernel accepts it, and it rests on the standard axioms alone. Only a
command that `isAdmitted` is run.
-/
public def declare (scope : Scope) (text : String) (name : Name) (statement : Expr)
    (isAdmitted : Syntax → Bool := fun _ => true) :
    TermElabM (Except String (Environment × Array Name)) := ExceptT.run do
  let env ← getEnv
  let stx ← ExceptT.mk (pure (Parser.runParserCategory env `command text))
  unless isAdmitted stx do throwThe String "the statement and the proof read differently together"
  let after ← ExceptT.mk (liftM (runCommand scope text stx).run)
  let some (.thmInfo info) := after.env.find? name <|> after.env.find? (mkPrivateName env name)
    | throwThe String "no theorem was declared"
  let levels (type : Expr) := (collectLevelParams {} type).params.toList
  let type := info.type.instantiateLevelParams (levels info.type) ((levels statement).map .param)
  unless ← (withEnv after.env (withReducibleAndInstances (isDefEq type statement)) : MetaM _) do
    throwThe String "this proves another statement"
  ExceptT.mk (liftM (checkAxioms after.env info.name).run)
  return (after.env, citesOf env after.infoState.trees.toArray)

end Interesting.Suggest
