module

public import Interesting.Search.Admit
import Interesting.Search.Schedule

/-!
The search's work on the user's theorems that have `sorry`. Each is a candidate like any other. One
that the user has named is a *target*, and the laws that help to prove it are listed first.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- Adds the statements of the theorems with `sorry` to `queue`, ahead of all other candidates. -/
public def Queue.addUnfinished (queue : Queue) : SearchM Queue := do
  let proposals := (← read).unfinished.toList.map fun { name, type, .. } =>
    { statement := pure type, cost := 0, proposer := "sorry", states? := name : Proposal }
  return { queue with waiting := proposals ++ queue.waiting }

/-- The conjectures that state a target, and have no proof yet. -/
def openTargets : SearchM (Array Conjecture) :=
  return (← getOutcome).conjectures.filter fun conjecture =>
    conjecture.help == .target && conjecture.proof?.isNone

/-- The heartbeat limit of the first attempt at the targets, which they share. -/
def firstAttemptHeartbeats : Nat := 60000

/-- The heartbeat limit of an attempt at a target that assumes the tested laws. -/
def assumingHeartbeats : Nat := 8000

/-- `statement` without the names of its variables, which then get the usual ones. -/
def withoutNames : (statement : Expr) → CoreM Expr
  | .forallE name type body info =>
    return .forallE (← if type.isSort then pure name else mkFreshUserName name) type
      (← withoutNames body) info
  | conclusion => pure conclusion

/--
Gives each target to the prover, and queues the lemmas of its proof, or of its best partial proof.
Returns the goals that a helpful law would apply to: the targets, those lemmas, and the open goals.
-/
public def attemptTargets : StateRefT Queue SearchM (Array Expr) := do
  let (targets, { seed, journal, .. }) := (← openTargets, ← readThe Context)
  let config : Prove.Config := {
    heartbeats := firstAttemptHeartbeats / targets.size, searchesLibrary := false, seed
    deadline? := (← readThe Context).workDeadline }
  targets.flatMapM fun target => do
    let script? ← journal.run? (proofStep target) do
      match ← proveConjecture target config (← currentLemmas) with
      | .ok scripts => acceptProof target scripts; pure scripts.head!
      | .error failure => pure failure.sketch
    let some script := script? | return #[target.type]
    let env ← getEnv
    let isStatable (type : Expr) := !type.hasFVar && type.getUsedConstants.all env.contains
    let lemmas := (script.lemmas.map (·.statement)).filter isStatable
    let proposals := lemmas.toList.map fun type =>
      { statement := withoutNames type, cost := neededCost, proposer := "prover", help := .needed }
    modify fun queue => { queue with waiting := proposals ++ queue.waiting }
    return #[target.type] ++ lemmas ++ (script.proof.openGoals.map (·.statement)).filter isStatable

/-- Whether the left side of `law`, or else its conclusion, matches a part of `goal`. -/
def appliesTo (law goal : Expr) : MetaM Bool :=
  forallTelescope goal fun xs conclusion => withNewMCtxDepth <| withReducible do
    let parts := (← (← xs.filterM (isProof ·)).mapM (inferType ·)).push conclusion
    parts.anyM fun part => do
      let (_, _, claim) ← forallMetaTelescope law
      let pattern := ((sides? claim).map (·.1)).getD claim
      pure (!pattern.isMVar) <&&> (·.hasLooseBVars) <$> kabstract part pattern

/-- The tested laws that a short proof of `target` cites, if it may assume them all. -/
def assumedLemmas (target : Conjecture) : SearchM (List Name) := withoutModifyingEnv do
  let tested := (← getOutcome).conjectures.filter fun law =>
    law.proof?.isNone && law.evidence == .tests && law.states?.isNone
  for { name, type, .. } in tested do
    addDecl (.axiomDecl { name, type, levelParams := [], isUnsafe := false })
  let lemmas ← currentLemmas
  let config : Prove.Config := {
    heartbeats := assumingHeartbeats, maxCost := 14, seed := (← read).seed
    inventsLemmas := false, searchesLibrary := false, explains := false }
  let lemmas := { lemmas with proved := lemmas.proved ++ tested.map (·.name) }
  let .ok (script :: _) ← proveConjecture target config lemmas | return []
  return script.citedLemmas.map privateToUserName

/-- Records how each conjecture helps to prove a target. `goals` are from `attemptTargets`. -/
public def assessHelp (goals : Array Expr) : SearchM Unit := do
  if goals.isEmpty then return
  for law in (← getOutcome).conjectures do
    if ← pure (law.help == .none) <&&> goals.anyM (appliesTo law.type ·) then
      modifyConjecture law.name ({ · with help := .applies })
  for target in ← openTargets do
    if ← isLate then break
    for name in (← (← read).journal.run? (proofStep target) (assumedLemmas target)).getD [] do
      modifyConjecture name fun law =>
        { law with help := .needed, isListed := true, cost := min law.cost neededCost }

end Interesting.Search
