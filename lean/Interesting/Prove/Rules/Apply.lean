module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Patterns

/-! Reasons backwards from a hypothesis whose conclusion is the target. -/

open Lean Meta

namespace Interesting.Prove

/--
`apply h`, which leaves the premises of `h`. For an induction hypothesis, that is the invariant.
-/
public def Rules.apply : Rule where
  name := "apply"
  cost := 2
  propose := fun { goal, .. } => goal.hypotheses.filterMapM fun decl => do
    let fits ← forallTelescope decl.type fun xs conclusion =>
      pure (matchTerm xs.contains #[] conclusion goal.target).isSome <&&> xs.anyM (isProof ·)
    return if fits then some { steps := [{ tactic := s!"apply {decl.userName}" }], isLossy := true }
      else none

end Interesting.Prove
