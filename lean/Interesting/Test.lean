module

public import Interesting.Test.Models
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
  let mut best := Verdict.untested
  for models in [(numberModels : TestM _), noncommutativeModels] do
    for model in ← models do
      match ← testIn model statement cases seed with
      | .untested => unless hasInstances do return .untested
      | .passedInModel => best := .passedInModel
      | verdict => return verdict
  return best

end Interesting.Test
