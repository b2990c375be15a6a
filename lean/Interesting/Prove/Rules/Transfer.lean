module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Transfer

/-! Moves a goal about a user's own numbers to Lean's, where `omega` and `grind` know arithmetic. -/

open Lean

namespace Interesting.Prove

/-- Starts the proof that equal numbers come from equal values: by cases on both. -/
public def Rules.injectivity : Rule where
  name := "injectivity"
  cost := 0
  propose := fun { goal, lemma?, .. } => do
    unless lemma?.any (·.kind == .injectivity) do return #[]
    let #[a, b] := goal.variables.map (·.userName) | return #[]
    let step : Step := { tactic := s!"induction {a} generalizing {b} <;> cases {b}" }
    return #[{ steps := [step], isInduction := true, defers := safeStep }]

/-- Rewrites with the arithmetic of the goal's functions, or hands them to `grind`. -/
public def Rules.transfer : Rule where
  name := "transfer"
  cost := 3
  propose := fun task => do
    unless (← readThe Context).config.inventsLemmas do return #[]
    let goal := task.goal
    let transfer ← guessTransfer (← goal.reachable)
    let cite (lemmas : Array Lemma) : RuleM (Array Name) :=
      return (← lemmas.filterM (task.mayAssume ·)).map (·.name)
    let (lemmas, injectivity) := (← cite transfer.lemmas, ← cite transfer.injectivity)
    let invented := (← getThe State).functions
    let isMoved := (← functionsIn goal.propositions).any fun name => invented.any (·.name == name)
    let needs := if isMoved then lemmas ++ injectivity else lemmas
    if needs.isEmpty then return #[]
    let all := (lemmas ++ invented.flatMap (·.equations) ++ injectivity).map Arg.lemma
    -- With its arithmetic at hand, a function's own equations only distract `grind`.
    let restated := (transfer.lemmas.filter (lemmas.contains ·.name)).flatMap (·.functions)
    let isArithmetic := (← functionsIn goal.propositions).all restated.contains
    let cost := if isMoved || isArithmetic then 0 else 4
    let grind ← grindStep goal ((← grindFacts goal) ++ all)
    let grind :=
      { grind with args := grind.args.filter fun arg => !restated.any (arg == .definition ·) }
    return #[{ steps := [simpStep goal ((← unfoldingArgs goal) ++ all)]
               needs, cost },
      { steps := [grind], closes := true, needs
        cost := cost + 1, heartbeats := 1200 }]

end Interesting.Prove
