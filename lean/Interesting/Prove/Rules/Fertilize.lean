module

public import Interesting.Prove.Rule

/-! Uses an induction hypothesis in the direction that `simp_all` does not. -/

namespace Interesting.Prove

/-- `rw [← ih]`, and then the goal without that hypothesis, which would only rewrite it back. -/
public def Rules.fertilize : Rule where
  name := "fertilize"
  cost := 7
  propose := fun { goal, .. } => do
    let equations := goal.hypotheses.filter fun decl =>
      isInductionHypothesis decl && decl.type.getForallBody.eq?.any (!·.2.2.isConst)
    return (equations.map (·.userName)).map fun ih =>
      { steps := [{ tactic := "rw", args := #[.text s!"← {ih}"], rest := s!"\nclear {ih}" }] }

end Interesting.Prove
