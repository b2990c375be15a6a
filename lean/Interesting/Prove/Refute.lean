module

public import Interesting.Prove.Goal
import Interesting.Test
import Lean.Meta.Transform

/-! Looks for a counterexample to a goal. -/

open Lean Meta

namespace Interesting.Prove

/-- How hard a goal is tested. -/
public structure Trial where
  /-- How many cases are run. -/
  cases : Nat
  /-- How many interpreter steps one case may take. -/
  steps : Nat
  /-- The seed of the test values. -/
  seed : Nat
  /-- See `Tester.obeysHeartbeats`. -/
  obeysHeartbeats : Bool := false

/-- A small counterexample to `goal`, as one line `x := value` for each variable. -/
public def Goal.counterexample? (goal : Goal) (trial : Trial) :
    MetaM (Option (Array MessageData)) :=
  let find : Test.TestM (Option (Array MessageData)) := do
    let .refuted property values ← Test.test (← zetaReduce goal.statement) trial.cases trial.seed
      | return none
    property.counterexample values
  withLCtx {} {} <| find.run' {
    compiler := { approximateQuantifiers := false }
    steps := trial.steps, obeysHeartbeats := trial.obeysHeartbeats }

end Interesting.Prove
