module

public import Interesting.Test.Failures
public import Interesting.Test.Models
public import Interesting.Test.Report
public import Interesting.Test.Shrink

/-!
The property tester. `test` runs a statement on generated values, and `Property.counterexample`
shrinks and prints a case that refutes it.
-/

open Lean Meta

namespace Interesting.Test

/--
Tests the closed `statement` in the models. If no model is representative of the classes that the
statement assumes, every model gets a chance to refute it.
-/
def testInModels (statement : Expr) (cases seed : Nat) : TestM Verdict := do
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

/-- The two directions of `statement`, if it ends in `↔`. -/
def directions (statement : Expr) : MetaM (Array Expr) :=
  forallTelescope statement fun xs conclusion => do
    let some (a, b) := conclusion.iff? | return #[]
    #[(a, b), (b, a)].mapM fun (a, b) => do mkForallFVars xs (← mkArrow a b)

/-- Each direction of an `↔` is tested on the number of cases divided by this. -/
def directionCasesDivisor : Nat := 4

/--
Tests the closed `statement` on about `cases` cases. Both sides of an `↔` may be false on nearly all
random values, so each side is also tested as a hypothesis, which the tester works to meet.
-/
public def test (statement : Expr) (cases seed : Nat) : TestM Verdict := do
  let verdict ← testInModels statement cases seed
  unless verdict matches .passed _ do return verdict
  for direction in ← directions statement do
    if let refuted@(.refuted ..) ← testInModels direction (cases / directionCasesDivisor) seed then
      return refuted
  return verdict

/-- A tester that the stages of a search share, so that each statement is tested once. -/
public structure SharedTester where
  /-- On how many cases a statement is tested. -/
  cases : Nat
  /-- The seed of the test values. -/
  seed : Nat
  /-- The tester's state. -/
  state : IO.Ref Tester
  /-- The verdicts so far. -/
  verdicts : IO.Ref (Std.HashMap Expr Verdict)

/-- A new shared tester. See `Compiler.approximateQuantifiers`. -/
public def SharedTester.new (cases seed : Nat) (approximateQuantifiers : Bool) :
    BaseIO SharedTester := return {
  cases, seed, state := ← IO.mkRef { compiler := { approximateQuantifiers } }
  verdicts := ← IO.mkRef {} }

/-- Runs `x` on the tester's state, which stays as it was if `x` throws. -/
public def SharedTester.run {α : Type} (tester : SharedTester) (x : TestM α) : MetaM α := do
  let (result, state) ← x.run (← tester.state.get)
  tester.state.set state
  return result

/-- The verdict on the closed `statement`. -/
public def SharedTester.test (tester : SharedTester) (statement : Expr) : MetaM Verdict := do
  if let some verdict := (← tester.verdicts.get)[statement]? then return verdict
  let verdict ← withLCtx {} {} (tester.run (Test.test statement tester.cases tester.seed))
  tester.verdicts.modify (·.insert statement verdict)
  return verdict

/-- A light test has the number of cases divided by this, and a hard round shortened by as much. -/
public def lightDivisor : Nat := 3

/-- A quicker verdict than `test`, unless that is known already, or is needed for enough cases. -/
public def SharedTester.testLightly (tester : SharedTester) (statement : Expr) : MetaM Verdict := do
  if let some verdict := (← tester.verdicts.get)[statement]? then return verdict
  let verdict ← withLCtx {} {} <| tester.run do
    modify ({ · with stressDivisor := lightDivisor })
    Test.test statement (max 1 (tester.cases / lightDivisor)) tester.seed <*
      modify ({ · with stressDivisor := 1 })
  if verdict matches .tooFewCases .. then tester.test statement else return verdict

end Interesting.Test
