module

public import Interesting.Test.Models
public import Interesting.Test.Report
public import Interesting.Test.Shrink

/-!
The property tester. `test` runs a statement on generated values, and `Property.counterexample`
shrinks and prints a case that refutes it.
-/

open Lean

namespace Interesting.Test

/--
Tests the closed `statement` on about `cases` cases. If no model is representative of the classes
that the statement assumes, every model gets a chance to refute it.
-/
public def test (statement : Expr) (cases seed : Nat) : TestM Verdict := do
  let hasInstances := (statement.find? fun e => e.isForall && e.binderInfo.isInstImplicit).isSome
  let mut best? : Option Verdict := none
  for models in [(numberModels : TestM _), noncommutativeModels] do
    for model in ← models do
      match ← testIn model statement cases seed with
      | verdict@(.untested _) =>
        unless hasInstances do return verdict
        best? := best? <|> some verdict
      | verdict@(.passedInModel _) =>
        unless best? matches some (.passedInModel _) do best? := verdict
      | verdict => return verdict
  return best?.get!

end Interesting.Test
