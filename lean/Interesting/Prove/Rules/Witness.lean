module

public import Interesting.Prove.Rule
import Interesting.Base.Text
import Interesting.Prove.Lemmas.Generalize

/-! Finds a witness for `∃` by testing small terms. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- How many terms are tested as witnesses. -/
def maxCandidates : Nat := 80

/-- How many witnesses are tried. -/
def maxWitnesses : Nat := 2

/-- How many variables of the goal a witness may be built from. -/
def maxWitnessVariables : Nat := 5

/-- The terms of `type` that occur in `goal`, and then small new ones over its variables. -/
def candidateWitnesses (goal : Goal) (type : Expr) : RuleM (Array Expr) := do
  let present ←
    (goal.variables.map (·.toExpr) ++ (← subterms goal.propositions)).filterM fun term =>
    return (← inferType term) == type
  let variables := goal.variables.reverse.take maxWitnessVariables
  let some pool ← poolVariables? (variables.map (·.type)) | return present
  let built ← inPool <| withBank pool vocabulary <| (Array.range 3).flatMapM (distinctTerms type)
  let built := built.map (·.expr.replaceFVars (pool.map (·.expr)) (variables.map (·.toExpr)))
  return (present ++ built).toList.eraseDups.toArray

/-- `refine ⟨witness, ?_⟩`. -/
public def Rules.witness : Rule where
  name := "witness"
  cost := 3
  propose := fun { goal, .. } => do
    let some (type, property) := goal.target.app2? ``Exists | return #[]
    let start ← Generalization.of goal
    let mut attempts := #[]
    for term in (← candidateWitnesses goal type).take maxCandidates do
      if attempts.size == maxWitnesses then break
      if ← { start with conclusion := property.beta #[term] }.passes then
        let step : Step := { tactic := s!"refine ⟨{← ppFullNames term}, ?_⟩" }
        attempts := attempts.push { steps := [step], cost := 3 * attempts.size }
    return attempts

end Interesting.Prove
