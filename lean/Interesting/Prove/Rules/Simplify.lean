module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Equations

/-! Brings a goal into the normal form of `simp`. -/

namespace Interesting.Prove

/-- `simp_all` with the recursive definitions and the proved equations. -/
public def Rules.simplify : Rule where
  name := "simplify"
  cost := 0
  propose := fun task => do
    if task.isSimplified then return #[]
    let goal := task.goal
    if (← readThe Context).config.inventsLemmas then guessInversions goal.propositions
    let args ← task.simpArgs
    let known ← rewriteRules (← knownTheorems goal (onlyClose := true))
    let hasTheorems := !(← readThe Context).theorems.isEmpty
    -- Unfolding a definition can keep a theorem about it from applying.
    let theoremsOnly : Array Attempt := if !hasTheorems && known.isEmpty
      then #[] else #[{ steps := [simpStep goal known], closes := true }]
    -- A hypothesis or a theorem may rewrite in circles.
    let steps :=
      [simpStep goal args, { tactic := "simp", args }, simpStep goal (← unfoldingArgs goal)]
    return theoremsOnly.push { steps := steps.eraseDups, defers := safeStep, heartbeats := 1000 }

/-- `simp_all` with every theorem that matches a call in the goal, and with nothing unfolded. -/
public def Rules.rewrite : Rule where
  name := "rewrite"
  cost := 5
  propose := fun { goal, .. } => do
    let known ← rewriteRules (← knownTheorems goal (onlyClose := false))
    if known.isEmpty && (← readThe Context).theorems.isEmpty then return #[]
    return #[{ steps := [simpStep goal known] }]

end Interesting.Prove
