module

public import Interesting.Prove.Rule

/-! Closes a goal with `grind`. -/

namespace Interesting.Prove

/-- `grind` with the definitions, and with the theorems and proved lemmas about them. -/
public def Rules.grind : Rule where
  name := "grind"
  cost := 1
  propose := fun { goal, inductions, .. } => do
    let (bare, informed) := (← grindStep goal #[], ← grindStep goal (← grindFacts goal))
    -- Each function that branches makes many cases, so a first try opens only the goal's own.
    let (mentioned, branching) :=
      (← functionsIn goal.propositions, ← definitionsOf goal [.branching])
    let closed := (branching.filter (!mentioned.contains ·)).map Arg.definition
    let narrow := { informed with args := informed.args.filter (!closed.contains ·) }
    let attempt (step : Step) (cost heartbeats : Nat) : Attempt :=
      { steps := [step], closes := true, cost := cost + if inductions == 0 then 2 else 0
        heartbeats }
    -- Facts can also lead `grind` astray.
    return #[attempt narrow 0 500, attempt informed 8 3000] ++
      if bare == informed then #[] else #[attempt bare 11 2000]

end Interesting.Prove
