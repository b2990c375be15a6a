module

public import Interesting.Prove.Rule

/-! Closes a goal with `grind`. -/

open Lean

namespace Interesting.Prove

/-- `grind` with the definitions, and with the theorems and proved lemmas about them. -/
public def Rules.grind : Rule where
  name := "grind"
  cost := 1
  propose := fun { goal, depth, .. } => do
    let (bare, informed) := (← grindStep goal #[], ← grindStep goal (← grindFacts goal))
    -- Each function that branches makes many cases, so a first try opens only the goal's own.
    let (mentioned, branching) :=
      (← functionsIn goal.propositions, ← definitionsOf goal [.branching])
    let closed := (branching.filter (!mentioned.contains ·)).map Arg.definition
    let narrow := { informed with args := informed.args.filter (!closed.contains ·) }
    let attempt (step : Step) (cost heartbeats : Nat) : Attempt :=
      { steps := [step], closes := true, cost := cost + if depth == 0 then 2 else 0
        heartbeats }
    -- Facts and definitions can also lead `grind` astray, above all where logic alone would do.
    let isLogic := goal.target.iff?.any fun (a, b) => [a, b].all fun side =>
      side.isAppOf ``And || side.isAppOf ``Or
    let isLogic ← pure isLogic <||> pure (hasBranch (← getEnv) goal.target) <&&> goal.hasPlainCalls
    return (if isLogic then #[{ attempt { tactic := "grind" } 0 2000 with cost := 0 }] else #[]) ++
      #[attempt narrow 0 500, attempt informed 8 3000] ++
      if bare == informed then #[] else #[attempt bare 11 2000]

end Interesting.Prove
