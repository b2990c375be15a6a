module

public import Interesting.Test.Property
import Interesting.Test.Cases
import Lean.Meta.AppBuilder

/-! Measures how often a false statement fails. One that seldom fails may point to a bug. -/

open Lean Meta Interesting.Eval

namespace Interesting.Test

/-- How often a statement has failed. -/
public structure FailureCount where
  /-- How many distinct cases met the hypotheses. -/
  cases : Nat := 0
  /-- In how many of them the conclusion was false. -/
  failures : Nat := 0

/-- How many cases are counted, at most. -/
def countedCases : Nat := 200

/-- How many cases must meet the hypotheses for the count to mean something. -/
def minCountedCases : Nat := 40

/-- How many cases are drawn, at most. -/
def maxDraws : Nat := 2000

/-- A statement seldom fails if it does in at most one of this many cases. -/
def casesPerFailure : Nat := 4

/-- `statement`, without the cases in which both sides of its `↔` are false. -/
def withoutBothFalse (statement : Expr) : MetaM Expr :=
  forallTelescope statement fun xs conclusion => do
    let some (a, b) := conclusion.iff? | return statement
    mkForallFVars xs (← mkArrow (mkOr a b) conclusion)

/-- The count for the closed `statement` on random cases, if it seldom fails. -/
public def rareFailures? (statement : Expr) (seed : Nat) : TestM (Option FailureCount) := do
  let .ok property ← Property.of (← withoutBothFalse statement) { type := Nat.mkType } | return none
  let (tester, literals) := (← get, Literals.of (← getEnv) statement)
  let mut (random, count) := (hash seed, ({} : FailureCount))
  let mut (seen, met) := (({} : Std.HashSet UInt64), #[])
  for _ in *...maxDraws do
    if count.cases == countedCases || casesPerFailure * count.failures > countedCases then break
    Core.checkInterrupted
    let sources := if property.hypotheses.isEmpty then #[] else met
    let (values?, next) := (randomCase tester property.domains literals sources 0).run.run random
    random := next
    let some values := values?.map (property.derive tester) | continue
    let key := Value.fingerprintAll 0 values
    if key != 0 && seen.contains key then continue
    seen := seen.insert key
    let .ok (some holds) _ := (property.run tester.compiler.program values).within tester.steps
      | continue
    met := met.push values
    count := { cases := count.cases + 1, failures := count.failures + (!holds).toNat }
  let isRare := count.cases ≥ minCountedCases && casesPerFailure * count.failures ≤ count.cases
  return if isRare then some count else none

end Interesting.Test
