module

public import Interesting.Prove.Rule
import Interesting.Base.Text

/-! Opens the definitions that the normal form keeps closed, since a lemma may do without. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- Unfolds the functions that branch, and once those that `simp` would unfold for ever. -/
public def Rules.unfold : Rule where
  name := "unfold"
  cost := 2
  propose := fun task => do
    let goal := task.goal
    let mentioned ← functionsIn goal.propositions
    let ofKind (kind : DefinitionKind) :=
      return (← definitionsOf goal [kind]).filter mentioned.contains
    let (branching, args) := (← ofKind .branching, ← task.simpArgs)
    let unfolding (names : Array Name) (cost : Nat) : Attempt :=
      { steps := [simpStep goal (args ++ names.map .definition)], cost }
    -- To unfold a function that matches on its arguments gives less than to split those.
    let isMatching ← branching.allM fun name =>
      return (← definition? name).any (!·.equations.isEmpty)
    let each := if branching.size > 1 then branching.map (unfolding #[·] 3) else #[]
    let once := (← ofKind .looping).flatMap fun name =>
      let at' (place : String) (cost : Nat) : Attempt :=
        { steps := [{ tactic := "rw", args := #[.definition name], rest := place }], cost }
      #[at' "" 2] ++ (goal.hypotheses.filter fun decl =>
        !isInductionHypothesis decl && decl.type.getUsedConstants.contains name).map
          fun decl => at' s!" at {decl.userName}" 3
    let all := if branching.isEmpty then #[]
      else #[unfolding branching (if isMatching then 5 else 1)]
    return all ++ each ++ once

end Interesting.Prove
