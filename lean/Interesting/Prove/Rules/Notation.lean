module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Equations

/-! Sees through a user's instance, so that `a + b` computes like the function behind it. -/

open Lean Meta

namespace Interesting.Prove

/-- The lemma `a + b = add a b` for `call`, if an instance of the user's stands at its head. -/
def notationLemma? (call : Expr) : RuleM (Option Lemma) := do
  unless ← isUsersNotation call do return none
  let positions ← operandPositions call
  let head := call.getBoundedAppFn positions.size
  forallBoundedTelescope (← inferType head) positions.size fun xs _ => do
    let left := mkAppN head xs
    some <$> (← equation left (← withoutInstance left)).declare (some .fact)

/-- Rewrites each notation to the function that the user's instance gives it. -/
public def Rules.notation : Rule where
  name := "notation"
  cost := 1
  propose := fun task => do
    let { config, theorems, .. } ← readThe Context
    unless config.inventsLemmas do return #[]
    let lemmas ←
      (← (← subterms task.goal.propositions).filterMapM notationLemma?).filterM (task.mayAssume ·)
    if lemmas.isEmpty then return #[]
    let names := lemmas.map (·.name)
    -- The user's theorems are likely to be stated with the notation.
    return #[{ steps := [simpStep task.goal ((← task.simpArgs) ++ names.map .lemma)], needs := names
               cost := if theorems.isEmpty then 0 else 6, defers :=
                 if theorems.isEmpty then likelyStep else 0 }]

end Interesting.Prove
