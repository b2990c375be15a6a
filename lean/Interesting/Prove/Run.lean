module

public import Interesting.Prove.Layout
public import Interesting.Prove.State
import Interesting.Base.Constants
import Interesting.Base.Text
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Lean.Elab.Tactic.Simp
import Lean.Util.CollectAxioms

/-! Runs a step or a whole proof on a goal, and finds out which arguments a step has used. -/

open Lean Meta Elab Interesting.Base

namespace Interesting.Prove

/-- How steps are written during the search, when the invented lemmas are axioms. -/
public def searchStyle : Style := { assertsLemmas := true }

/-- Runs `stx` as the tactic `simp` or `simp_all` would, and gives the theorems that it has used. -/
def evalSimp (stx : Syntax) : Tactic.TacticM (Array Name) := Tactic.withMainContext do
  let stats ← if stx.isOfKind ``Parser.Tactic.simpAll then
      let { ctx, simprocs, .. } ←
        Tactic.mkSimpContext stx (eraseLocal := true) .simpAll (ignoreStarArg := true)
      let (goal?, stats) ← simpAll (← Tactic.getMainGoal) ctx simprocs
      Tactic.replaceMainGoal goal?.toList
      pure stats
    else
      let { ctx, simprocs, .. } ← Tactic.mkSimpContext stx (eraseLocal := false)
      Tactic.simpLocation ctx simprocs none (Tactic.expandOptLocation stx[5])
  return stats.usedTheorems.toArray.filterMap fun | .decl name .. => some name | _ => none

/-- The constants in the proof of `goal`, looking into the lemmas that tactics added to `before`. -/
partial def constantsInProof (goal : MVarId) (before : Environment) : MetaM (Array Name) := do
  let env ← getEnv
  let proof ← Core.betaReduce (← zetaHaves (← instantiateMVars (.mvar goal)))
  return proof.getUsedConstants.flatMap fun name =>
    if before.contains name || isReservedName env (privateToUserName name) then #[name]
    else (env.find? name >>= (·.value? (allowOpaque := true))).elim #[] (·.getUsedConstants)
      |>.push name
where
  /-- A lemma that was asserted and not used disappears from the proof. -/
  zetaHaves (e : Expr) : MetaM Expr :=
    if let .letE _ _ value body _ := e then zetaHaves (body.instantiate1 value) else pure e

/--
Whether one of the constants `used` is the theorem `name`, or an equation or a rule of `name`.
-/
def isUsed (used : Array Name) (name : Name) : Bool :=
  let name := privateToUserName name
  (used.map privateToUserName).any fun constant => constant == name || constant.getPrefix == name

/-- Whether `arg` is a definition that `grind` must not see. See `Compat.mayCrashGrind`. -/
def Arg.mayCrashGrind (env : Environment) : Arg → Bool
  | .definition name =>
    (Compat.writtenBody? env (declaredName env name)).any (Compat.mayCrashGrind env)
  | _ => false

/-- Whether `step` is, or ends in, `grind`. -/
def Step.isGrind (step : Step) : Bool :=
  step.tactic == "grind" || step.rest.endsWith "grind"

/-- Whether one of `steps` is `grind`, and may meet in `goal` what would crash it. -/
def mayCrash (env : Environment) (steps : Array Step) (goal : Goal) : Bool :=
  steps.any (·.isGrind) &&
    (Compat.mayCrashGrind env goal.statement || steps.any (·.args.any (·.mayCrashGrind env)))

/-- Whether `proof` has a `grind` that one of `lemmas` may crash, if it were a hypothesis. -/
public def Proof.mayCrashBeside (proof : Proof) (env : Environment) (lemmas : Array Name) : Bool :=
  proof.steps.any (·.isGrind) &&
    lemmas.any fun name => (env.find? name).any (Compat.mayCrashGrind env ·.type)

/-- A step that has succeeded. -/
public structure Applied where
  /-- The step, without the arguments that it did not use. -/
  step : Step
  /-- The goals that the step leaves. -/
  subgoals : Array Subgoal

/-- Whether `name` is a theorem of the user's that rests on `sorry`, or on another axiom. -/
def isUntrustedTheorem (before : Environment) (name : Name) : ProveM Bool := do
  if (Compat.moduleOf? before name).any (·.getRoot ∈ [`Init, `Std]) then return false
  unless ← pure (wasOriginallyTheorem before name) <&&> not <$> isTrusted name do return false
  trace[interesting.prove] "{name} is avoided: it rests on {← collectAxioms name}"
  return true

/-- How often a step is run again without the untrusted theorems that it has used. -/
def maxErasures : Nat := 4

/--
Runs `step` on `goal` within `heartbeats`. `major?` is the variable that the step takes apart. If
the step uses a theorem that rests on `sorry`, it is run again without that theorem.
-/
public partial def Step.run? (step : Step) (goal : Goal) (heartbeats : Nat)
    (major? : Option LocalDecl := none) (erasures := 0) : ProveM (Option Applied) := do
  let (before, environment) := (← getEnv, (← read).environment)
  if mayCrash before #[step] goal then return none
  let isSimp := step.tactic ∈ ["simp", "simp_all", "simp only", "simp_all only"]
  let result? ← goal.withContext <| withoutModifyingElabState do
    -- `exact?` would find the invented lemmas, which are still unproved.
    if step.tactic == "exact?" then setEnv environment
    let (mvar, simped) := (← goal.toMVar, ← IO.mkRef #[])
    let eval (stx : Syntax) := if isSimp then evalSimp stx >>= simped.set else Tactic.evalTactic stx
    let some left ← runTactic? (← step.text searchStyle) [mvar] heartbeats eval | return none
    let subgoals ← left.toArray.mapM
      (Subgoal.of · major? (major?.isSome && step.tactic.startsWith "induction"))
    if ← subgoals.anyM fun { goal, .. } =>
      pure goal.statement.hasMVar <||>
        goal.withContext (not <$> isProp goal.target) then return none
    let used ← if isSimp then simped.get else constantsInProof mvar before
    let step ← if step.tactic != "exact?" then pure step else
      pure { tactic := s!"exact {← ppFullNames (← instantiateMVars (.mvar mvar))}" }
    return some (step, subgoals, used)
  let some (step, subgoals, used) := result? | return none
  let owners := used.map fun name => if name.isInternalDetail then name.getPrefix else name
  if let some untrusted ← (used ++ owners).findM? (isUntrustedTheorem before) then
    if erasures == maxErasures || !isSimp && step.tactic != "grind" then return none
    return ← { step with args := step.args.push (.erased untrusted) }.run? goal heartbeats major?
      (erasures + 1)
  let args := step.args.filter fun
    | .known name | .lemma name => step.takesTerm || isUsed used name
    -- `simp` reports an equation under the name of its function.
    | .equation name => used.any (privateToUserName · == (privateToUserName name).getPrefix)
    -- `grind` leaves no trace of an equation that holds by `rfl`.
    | .definition name => !isSimp || isUsed used name
    | _ => true
  return some { step := { step with args }, subgoals }

/-- Whether `proof` proves `goal` within `heartbeats`, and uses no theorem that rests on `sorry`. -/
public def Proof.proves (proof : Proof) (goal : Goal) (heartbeats : Nat) : ProveM Bool := do
  let before ← getEnv
  if mayCrash before proof.steps goal then return false
  let used? ← goal.withContext <| withoutModifyingElabState do
    let (mvar, text) := (← goal.toMVar, "\n".intercalate (← proof.lines searchStyle).toList)
    let some [] ← runTactic? text [mvar] heartbeats | return none
    some <$> constantsInProof mvar before
  let some used := used? | return false
  not <$> used.anyM (isUntrustedTheorem before)

/-- The heartbeat limit of the check in `grindAccepts`. -/
def acceptHeartbeats : Nat := 500

/-- Whether `grind` accepts `arg`. It fails on a theorem for which it finds no pattern. -/
public def grindAccepts (arg : Arg) : ProveM Bool := do
  if let some known := (← get).accepted[arg]? then return known
  if arg.mayCrashGrind (← getEnv) then return false
  let accepts ← withLCtx {} {} <| withoutModifyingElabState do
    closes (← Step.text { tactic := "grind", args := #[arg] } {}) (← mkGoal (mkConst ``True))
      acceptHeartbeats
  modify fun state => { state with accepted := state.accepted.insert arg accepts }
  return accepts

end Interesting.Prove
