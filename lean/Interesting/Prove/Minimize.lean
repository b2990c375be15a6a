module

public import Interesting.Prove.Run

/-! Shortens a proof. Each change is kept only if Lean accepts the changed text. -/

open Lean

namespace Interesting.Prove

/-- The heartbeat limit of one step of a shorter proof. -/
def stepHeartbeats : Nat := 500

/-- The heartbeats that are spent on one proof, beyond which no further change is tried. -/
def minimizeHeartbeats : Nat := 8000

/-- The heartbeats that are spent on all proofs of one script together. -/
def scriptMinimizeHeartbeats : Nat := 32000

/-- By what `Config.minimizesFully` multiplies both budgets. -/
def fullMinimizeFactor : Nat := 10

/-- For how many milliseconds past the search's deadline a proof is minimised. -/
def graceMillis : Nat := 300

/-- The monad of the minimiser. It reads the `IO.getNumHeartbeats` at which it stops. -/
abbrev MinimizeM := ReaderT Nat ProveM

/-- Whether `proof` proves `goal`. The answer is `false` once the budget is used up. -/
def accepts (goal : Goal) (proof : Proof) : MinimizeM Bool := do
  let now ← IO.monoMsNow
  let { deadline?, minimizesFully, .. } := (← readThe Context).config
  let isLate := !minimizesFully && deadline?.any (· + graceMillis < now)
  if isLate || (← IO.getNumHeartbeats) > (← read) then return false
  proof.proves goal (stepHeartbeats * (2 + proof.steps.size))

/-- The first of `candidates` that proves `goal`, or else `proof`. -/
def firstAccepted (goal : Goal) (proof : Proof) (candidates : List Proof) : MinimizeM Proof :=
  return (← candidates.findM? (accepts goal)).getD proof

/-- Whether `step` is `simp` or `simp_all`. -/
def Step.isSimp (step : Step) : Bool :=
  step.tactic ∈ ["simp", "simp_all"]

/-- `step` with whole definitions in place of their equations. -/
def Step.withoutEquations (step : Step) : Step :=
  let args := step.args.map fun
    | .equation name => .definition (privateToUserName name).getPrefix
    | arg => arg
  { step with args := args.toList.eraseDups.toArray }

/-- The proofs in one line that may do what `proofs` do: one `simp_all`, or one `grind`. -/
def oneLiners (proofs : Array Proof) : List Proof :=
  let steps := proofs.flatMap (·.steps)
  let argsOf (steps : Array Step) :=
    (steps.flatMap (·.withoutEquations.args)).toList.eraseDups.toArray
  let has (tactic : String) := steps.any (·.tactic == tactic)
  let simp : Step :=
    { tactic := if has "simp_all" then "simp_all" else "simp"
      args := argsOf (steps.filter (·.isSimp)) }
  let line (step : Step) := Proof.step step #[]
  let isPlain (step : Step) :=
    step.isSimp || ["rfl", "omega", "grind", "split", "constructor"].contains step.tactic ||
    ["intro", "subst", "obtain", "split"].any (step.tactic.startsWith ·)
  if !steps.all isPlain then if steps.any (·.isSimp) then [line simp] else []
  else if has "grind" then
    let grind : Step := { tactic := "grind", args := argsOf (steps.filter (·.tactic == "grind")) }
    [line { grind with args := argsOf steps }] ++
      if steps.any (·.isSimp) then [.all simp (line grind)] else []
  else if has "omega" then
    [if steps.any (·.isSimp) then .all simp (line { tactic := "omega" })
      else line { tactic := "omega" }]
  else if has "split" then [line { tactic := "grind", args := argsOf steps }]
  else line simp :: if has "rfl" then [.all simp (line { tactic := "rfl" })] else []

/-- `proof` with as few steps as are found to prove `goal`. -/
partial def shorten (goal : Goal) (proof : Proof) : MinimizeM Proof := do
  let .step step cases := proof | return proof
  if cases.isEmpty then return proof
  let lineCount (proof : Proof) : MinimizeM Nat := goal.withContext do return (← proof.lines).size
  if let some short ← (oneLiners #[proof]).findM? (accepts goal) then return short
  let cases ← cases.mapM fun (subgoal, next) => return (subgoal, ← shorten subgoal.goal next)
  let proof := Proof.step step cases
  let count ← lineCount proof
  let skipped := if cases.size == 1 && cases[0]!.1.names.isEmpty then [cases[0]!.2] else []
  let merged := if cases.size == 1 then [] else (oneLiners (cases.map (·.2))).map (Proof.all step)
  firstAccepted goal proof (← (skipped ++ merged).filterM fun short =>
    return (← lineCount short) < count)

/-- `proof` with `step` in place of its first step. -/
def Proof.withFirst (step : Step) : Proof → Proof
  | .step _ cases => .step step cases
  | .all _ next => .all step next
  | proof => proof

/-- If `proof` is one `simp_all`, the `simp` or `simp_all` with only the arguments that it uses. -/
def pruned (goal : Goal) (proof : Proof) : MinimizeM Proof := do
  let .step step #[] := proof | return proof
  unless step.isSimp do return proof
  let step := if goal.hypotheses.isEmpty then { step with tactic := "simp" } else step
  let some { step, subgoals := #[] } ← step.run? goal stepHeartbeats | return proof
  return .step step #[]

/-- `proof` without the arguments and the `generalizing` that it does not need for `goal`. -/
partial def tidy (goal : Goal) (proof : Proof) : MinimizeM Proof := do
  let mut proof ← pruned goal proof
  let own ← match proof with
    | .step step cases =>
      proof :=
        .step step (← cases.mapM fun (subgoal, next) => return (subgoal, ← tidy subgoal.goal next))
      pure #[step]
    | _ => pure proof.steps
  if let some first := own[0]?.filter (fun step => step.withoutEquations != step) then
    proof ← firstAccepted goal proof [proof.withFirst first.withoutEquations]
  let own := if proof matches .step .. then proof.steps.take 1 else own
  if let some first := own[0]?.filter (·.rest.startsWith " generalizing") then
    proof ← firstAccepted goal proof [proof.withFirst { first with rest := "" }]
  -- A `simp` that ran as it stands has only arguments that it has used.
  let isDoubtful (step : Step) (arg : Arg) := !step.takesTerm && step.tactic != "rw" &&
    (!step.isSimp || !(arg matches .definition _) || proof matches .all ..)
  for arg in (own.flatMap fun step =>
      step.args.filter (isDoubtful step)).toList.eraseDups.reverse do
    let shorter := match proof with
      | .step step _ => proof.withFirst { step with args := step.args.erase arg }
      | _ => proof.without arg
    proof ← firstAccepted goal proof [shorter]
  return proof

/--
A proof of `goal` that is no longer than `proof`, and cites no more. It is one of `proofCount`
proofs that share a budget.
-/
public def Proof.minimize (proof : Proof) (goal : Goal) (proofCount : Nat) : ProveM Proof := do
  let factor := if (← read).config.minimizesFully then fullMinimizeFactor else 1
  let heartbeats := factor * min minimizeHeartbeats (scriptMinimizeHeartbeats / proofCount)
  ReaderT.run (r := (← IO.getNumHeartbeats) + 1000 * heartbeats) do
    let proof ← shorten goal proof
    let hasEquations := proof.steps.any fun step => step.withoutEquations != step
    tidy goal
      (← firstAccepted goal proof (if hasEquations then [proof.map (·.withoutEquations)] else []))

end Interesting.Prove
