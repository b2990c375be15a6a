module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Equations
import Interesting.Prove.Lemmas.Skeletons

/-!
Rewrites with equations that hold only under an invariant, such as
`Ordered t → find (rotate t) k = find t k`. The invariants are those that the theorem assumes.
-/

open Lean Meta

namespace Interesting.Prove

/-- The theorem's hypotheses about one variable, each as the variable and the hypothesis. -/
def invariants : ProveM (Array (LocalDecl × Expr)) := do
  let root := (← read).root
  (root.hypotheses.map (·.type)).filterMapM fun type => do
    let #[x] := root.variables.filter (type.containsFVar ·.fvarId) | return none
    return if (← functionsIn #[type]).isEmpty then none else some (x, type)

/-- The equation of `pattern` with a skeleton that needs an invariant, and holds under it. -/
def conditionalEquation? (pattern : Pattern) : RuleM (Option Lemma) := inPool do
  (← pattern.skeletons).findSomeM? fun { replacement, term } => do
    (← invariants).findSomeM? fun (x, invariant) => do
      unless x.type == (← inferType replacement) do return none
      let plain ← equation pattern.term term
      let claim := { plain with hypotheses := #[invariant.replaceFVar x.toExpr replacement] }
      if claim.hypotheses.contains term || (← plain.test) != some false ||
        (← claim.test) != some true then return none
      some <$> claim.declare

/-- `rw` with a conditional equation, which leaves its condition as a goal. -/
public def Rules.conditional : Rule where
  name := "conditional equation"
  cost := 1
  propose := fun task => do
    if !(← readThe Context).config.inventsLemmas || (← invariants).isEmpty then return #[]
    let patterns := (← patternsIn #[task.goal.target] 2).filter (·.size == 2)
    let lemmas ← (← patterns.filterMapM conditionalEquation?).filterM (task.mayAssume ·)
    return lemmas.map fun lemma =>
      { steps := [{ tactic := "rw", args := #[.lemma lemma.name] }], isLossy := true
        defers := likelyStep }

end Interesting.Prove
