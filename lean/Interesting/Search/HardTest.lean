module

public import Interesting.Search.State
import Interesting.Test

/-!
The hard test of a conjecture. A candidate is admitted after a light test, since most are then
proved or never shown. The others get this one before much work goes into a proof, or else at the
end.
-/

open Lean Meta

namespace Interesting.Search

/-- How many times as many cases a law with hypotheses gets, since few meet those in earnest. -/
def conditionalFactor : Nat := 2

/-- Whether `conjecture` has passed only the light test, and has no proof. -/
public def Conjecture.needsHardTest (conjecture : Conjecture) : Bool :=
  !conjecture.isHardTested && conjecture.evidence == .tests && conjecture.proof?.isNone

/--
The hard test of `conjecture`, for any thread. It gives a counterexample, or the cases passed.
-/
public def hardTest (conjecture : Conjecture) : SearchM (MetaM (Except String Nat)) := do
  let { tests?, seed, .. } ← read
  let test : Test.TestM _ := do
    let isConditional ← forallTelescope conjecture.type fun xs _ => xs.anyM (isProof ·)
    let cases := (if isConditional then conditionalFactor else 1) * tests?.getD Test.defaultCases
    match ← Test.test conjecture.type cases (seed + 1) with
    | .refuted property values => .error <$> counterexampleText (← property.counterexample values)
    | .passed cases => return .ok cases
    | _ => return .ok 0
  return test.run' { compiler := { approximateQuantifiers := true } }

/-- Records the result of `hardTest`. -/
public def recordHardTest (conjecture : Conjecture) : Except String Nat → SearchM Unit
  | .ok cases => modifyConjecture conjecture.name fun old =>
    { old with tests := max old.tests cases, isHardTested := true }
  | .error counterexample => do
    warnIfStated conjecture.states? counterexample
    dropConjecture conjecture .false counterexample

/-- Gives the hard test to each listed conjecture that needs it, the likeliest to be shown first. -/
public def testRestHard : SearchM Unit := do
  let waiting := (← getOutcome).conjectures.filter fun law => law.isListed && law.needsHardTest
  let mut waiting := (waiting.insertionSort (·.cost < ·.cost)).toList
  let batch := max 1 (← read).plan.provers
  while !waiting.isEmpty do
    let running ←
      (waiting.take batch).mapM fun law => return (law, ← inParallel (← hardTest law).run')
    for (law, task) in running do
      (← IO.wait task).toOption.forM (recordHardTest law)
    Core.checkInterrupted
    waiting := waiting.drop batch

end Interesting.Search
