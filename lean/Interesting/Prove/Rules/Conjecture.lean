module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Equations

/-!
Assumes equations that have passed tests, and rewrites the goal with them. The search proves such an
equation only after the rewritten goal, and only if that proof needs it.
-/

open Lean

namespace Interesting.Prove

/--
Whether `lemma` rewrites a whole side of an induction hypothesis, and so makes that pointless.
-/
def replacesInduction (goal : Goal) (lemma : Lemma) : Bool :=
  lemma.kind == .rewrite && goal.hypotheses.any fun decl => isInductionHypothesis decl &&
    (matchTerm lemma.goal.isVariable #[] (leftSide lemma.goal.target)
      (leftSide decl.type.getForallBody)).isSome

/-- The attempts that assume the equations which explorations of `reaches` find for the goal. -/
def assumeEquations (reaches : Array Reach) (task : Task) : RuleM (Array Attempt) := do
  unless (← readThe Context).config.inventsLemmas do return #[]
  let goal := task.goal
  guessInversions goal.propositions
  let found ← reaches.flatMapM (guessEquations goal.propositions)
  -- An equation for another goal may apply once these have rewritten this one.
  let earlier ← lemmasAbout goal (·.kind == .rewrite)
  let all ←
    (found ++ earlier).toList.eraseDupsBy (·.name == ·.name) |>.toArray.filterM (task.mayAssume ·)
  let (proved, base) := ((← getThe State).proved, ← task.simpArgs)
  let preferred ← all.filterM fun lemma =>
    pure (proved.contains lemma.name || !replacesInduction goal lemma) <&&> task.prefers lemma
  let cite (lemmas : Array Lemma) := lemmas.map (Arg.lemma ·.name)
  let attempts (lemmas : Array Lemma) (cost : Nat) : RuleM (Array Attempt) := do
    let ofKind (kind : LemmaKind) := lemmas.filter (·.kind == kind)
    let (rewrites, permutations) := (ofKind .rewrite ++ ofKind .inversion, ofKind .permutation)
    let bySimp (lemmas needed : Array Lemma) (more : Nat) : Array Attempt :=
      let args := base ++ cite lemmas
      if needed.isEmpty then #[] else #[{
        steps := [simpStep goal args, { tactic := "simp", args }].eraseDups
        needs := needed.map (·.name), cost := cost + more, heartbeats := 800
        defers := if more == 0 then likelyStep else 0 }]
    let own := lemmas.filter fun lemma => found.any (·.name == lemma.name) &&
      (lemma.kind != .rewrite || !proved.contains lemma.name)
    let grind ← grindStep goal ((← grindFacts goal) ++ cite own)
    let byGrind : Array Attempt := if own.isEmpty then #[] else #[{
      steps := [grind], closes := true
      needs := own.map (·.name), cost := cost + 4, heartbeats := 800 }]
    -- The normal form of this goal may be older than the lemmas that `base` assumes.
    let isNew (lemma : Lemma) := !base.contains (.lemma lemma.name) ||
      (lemma.isBuiltin || lemma.kind == .inversion) && !proved.contains lemma.name
    return bySimp rewrites (rewrites.filter isNew) 0 ++
      bySimp (rewrites ++ permutations) permutations 1 ++ byGrind
  -- A theorem that one induction proves should get no lemma.
  let cost := if task.isTheorem then 2 else 0
  return (← attempts preferred cost) ++
    (← if preferred.size < all.size then attempts all 6 else pure #[])

/-- Equations whose right side is a variable or a skeleton, such as `size (mirror t) = size t`. -/
public def Rules.conjectureSkeleton : Rule :=
  { name := "conjecture a skeleton", cost := 1
    propose := assumeEquations #[{ left := 2, right := 0 }] }

/-- Small equations, such as `app xs [] = xs`. -/
public def Rules.conjecture : Rule :=
  { name := "conjecture", cost := 2, propose := assumeEquations #[{ left := 2, right := 2 }] }

/-- Larger equations, such as `rev (app xs ys) = app (rev ys) (rev xs)`. -/
public def Rules.conjectureLarger : Rule :=
  { name := "conjecture larger", cost := 4
    propose := assumeEquations #[{ left := 3, right := 3 }, { left := 4, right := 2 }] }

/-- Equations whose sides have up to four functions. -/
public def Rules.conjectureLargest : Rule :=
  { name := "conjecture largest", cost := 16
    propose := assumeEquations #[{ left := 4, right := 4 }] }

end Interesting.Prove
