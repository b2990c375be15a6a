module

public import Interesting.Test.Generate
import Interesting.Test.Mutate

/-! Draws the ordinary cases of a test: a value for each variable. -/

open Interesting.Eval

namespace Interesting.Test

/-- How many small cases are tried before the random ones, at most. -/
public def maxSmallCases : Nat := 64

/-- How many values one variable takes in the small cases, at most. -/
def maxSmallValues : Nat := 12

/-- All combinations of the few smallest values of `domains`. -/
public def smallCases (tester : Tester) (domains : Array Nat) : RandomM (Array (Array Value)) := do
  let each :=
    (List.range (maxSmallValues + 1)).findRev? (· ^ domains.size ≤ maxSmallCases) |>.getD 1
  domains.foldlM (init := #[#[]]) fun cases domain =>
    return (← tester.smallest domain each).flatMap fun value => cases.map (·.push value)

/-- The values from which a random case draws its `Scale.range`. -/
def caseRanges : Array Nat := #[1, 2, 3, 3, 5, 5, 8, 12, 20, 60]

/-- The values from which a random case draws its largest `Scale.size`. -/
def caseSizes : Array Nat := #[2, 3, 4, 6, 9, 14]

/--
Adapts `scale` to a step limit above the default. A third of the time the range grows in proportion,
and another third the special number is a product of small primes.
-/
def scaleForSteps (tester : Tester) (scale : Scale) : RandomM Scale := do
  if tester.steps ≤ defaultSteps then return scale
  match ← randomBelow 3 with
  | 0 => return { scale with range := scale.range * tester.steps / defaultSteps }
  | 1 =>
    let factors ← [2, 2, 3, 3, 5, 7, 11, 13].filterM fun _ => return (← randomBelow 5) < 2
    return { scale with literals.numbers := #[factors.foldl (· * ·) 1] }
  | _ => return scale

/--
A random value for each of `domains`. Half of the time it mutates one of the cases `passed`.
`failed` cases could not be run so far.
-/
public def randomCase (tester : Tester) (domains : Array Nat) (literals : Literals)
    (passed : Array (Array Value)) (failed : Nat) : OptionT RandomM (Array Value) := do
  let adapted (choices : Array Nat) :=
    if tester.isQuick then choices.take (max (choices.size / 2) (choices.size - 2 * failed))
      else choices
  let seed ← getThe UInt64
  let scale : Scale := {
    size := 0, range := ← pick (adapted caseRanges)
    literals := if (← oneIn 2) then literals else {}
    swarm? := if (← oneIn 2) then some seed else none }
  if !passed.isEmpty && !(← oneIn 2) then
    let values ← pick passed
    let index ← randomBelow domains.size
    let mutate := do tester.mutate (← scaleForSteps tester scale) domains[index]! values[index]!
    return values.set! index
      (← if ← oneIn 3 then tester.grow domains[index]! values[index]! <|> mutate else mutate)
  let maxSize ← pick (adapted caseSizes)
  domains.foldlM (init := #[]) fun values domain => do
    let copied ← randomBelow (8 * domains.size)
    if copied < values.size && domains[copied]! == domain then return values.push values[copied]!
    -- A relation between two values seldom holds unless one is made from the other.
    let source ← randomBelow (2 * domains.size)
    if source < values.size && domains[source]! == domain && tester.isRecursive domain then
      let related ← tester.related scale domain values[source]!
      return if (← oneIn 2) then values.push related
        else (values.set! source related).push values[source]!
    return values.push (← tester.generate
      { ← scaleForSteps tester scale with size := ← randomBelow (maxSize + 1) } domain)

end Interesting.Test
