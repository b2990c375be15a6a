module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Observers

/-! Proves that a function is injective from a function that undoes it. -/

open Lean

namespace Interesting.Prove

/-- Turns `h : encode a = encode b` into `decode (encode a) = decode (encode b)`. -/
public def Rules.inverse : Rule where
  name := "inverse"
  cost := 1
  propose := fun { goal, isTheorem, .. } => do
    unless isTheorem do return #[]
    (← goal.inverseCandidates).mapM fun (decl, call) => do
      let (h, fn) := (decl.userName, call.getAppFn.constName!)
      return { steps := [{ tactic := s!"replace {h} := congrArg", args := #[.definition fn]
                           takesTerm := true, rest := s!" {h}" }], isLossy := true }

end Interesting.Prove
