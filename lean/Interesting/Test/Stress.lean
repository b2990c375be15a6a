module

public import Interesting.Test.Literals
public import Interesting.Test.Property
import Interesting.Test.Enumerate
import Interesting.Test.Mutate

/-!
The hard round of a test, for a property that has passed the ordinary cases. It changes those cases
in the ways that break laws which only hold for small values.
-/

open Lean Interesting.Eval

namespace Interesting.Test

/-- What the hard round works on. -/
structure Stress where
  /-- The tester. -/
  tester : Tester
  /-- The property. -/
  property : Property
  /-- The literals of the property and its definitions. -/
  literals : Literals

/-- The monad of the hard round. It counts the steps left, and throws a counterexample. -/
abbrev StressM := ReaderT Stress (ExceptT (Array Value) (StateT Nat RandomM))

/-- How many times `Tester.steps` a case with long lists may take. -/
public def longCaseFactor : Nat := 10

/--
Runs the property on `values`, and throws them if they refute it. Gives whether they meet the
hypotheses, and the `Meter.differences?` of the comparisons that were made.
-/
def attempt (values : Array Value) (factor := 1) : StressM (Bool × Array Int) := do
  let { tester, property, .. } ← read
  let values := property.derive tester values
  let steps := factor * tester.steps
  let (holds?, meter) :=
    match (property.run tester.compiler.program values).run { steps, differences? := some #[] } with
    | .ok holds? meter => (holds?, meter)
    | .error _ meter => (none, meter)
  modifyThe Nat (· - values.foldl (· + ·.size) (steps - meter.steps))
  if holds? == some false then throw values
  return (holds?.isSome, meter.differences?.getD #[])

/-- Runs `action` on a random choice, unless the choice fails. -/
def withChoice {α : Type} (choice : OptionT RandomM α) (action : α → StressM Unit) :
    StressM Unit := do
  (← (choice.run : RandomM _)).forM action

/--
Picks a part of the case `values` for which `isWanted` holds. Gives the part, and the function that
puts another value in its place.
-/
def pickSite (stress : Stress) (values : Array Value) (isWanted : Site → Bool) :
    OptionT RandomM (Site × (Value → Option (Array Value))) := do
  let { tester, property := { domains, .. }, .. } := stress
  let candidates := (Array.range values.size).filterMap fun index =>
    let sites := tester.sites { domain := domains[index]!, value := values[index]! }
    if sites.any isWanted then some (index, sites.filter isWanted) else none
  let (index, sites) ← pickOrFail candidates
  let site ← pickOrFail sites
  return (site, fun new => (tester.replace? domains[index]! values[index]! site new).map
    (values.set! index))

/-- The numbers at which machine integers overflow, and decimal numerals grow by a digit. -/
def boundaries : Array Nat :=
  #[7, 8, 15, 16, 31, 32, 63, 64].map (2 ^ ·) ++ #[100, 1000]

/-- How far above a literal or a boundary `largeNumber` goes. -/
def maxOffset : Nat := 16

/-- Puts a number near a literal, or near a boundary, into the case `values`. -/
def largeNumber (values : Array Value) : StressM Unit := do
  let stress@{ tester, literals, .. } ← read
  withChoice (pickSite stress values (·.number? tester |>.isSome)) fun (site, put) => do
    let center ← if literals.numbers.isEmpty || (← oneIn 2) then pick boundaries
      else pick literals.numbers
    let n : Int := center + (← randomBelow (← pick #[3, maxOffset])) - 1
    let n := if tester.domains[site.domain]! matches .int && (← oneIn 2) then -n else n
    ((tester.number? site.domain n).bind put).forM (discard <| attempt ·)

/-- The longest list that is generated. -/
def maxLength : Nat := 1100

/-- Lengths that are tried when the definitions have no literal that could be one. -/
def usualLengths : Array Nat := #[20, 33, 65]

/-- Puts a list, a tree or a string that is just longer than a literal into the case `values`. -/
def longValue (values : Array Value) : StressM Unit := do
  let stress@{ tester, literals, .. } ← read
  let isWanted (site : Site) := site.path.length ≤ 2 &&
    (tester.isRecursive site.domain || tester.domains[site.domain]! matches .string)
  withChoice (pickSite stress values isWanted) fun (site, put) => do
    let lengths := literals.numbers.filter (· < maxLength)
    let length ← pick (if lengths.isEmpty || (← oneIn 4) then usualLengths else lengths)
    let size := length + (← randomBelow 3)
    withChoice (tester.generate { size, range := ← pick #[1, 8, 4 * size] } site.domain) fun new =>
      (put new).forM (discard <| attempt · longCaseFactor)

/--
Makes a variable of the case `values` just longer than a literal, and the others depend on what lies
past that literal: each becomes such a part, or the whole, also without such a part or with it
moved.
-/
def pastLiteral (values : Array Value) : StressM Unit := do
  let { tester, literals, property := { domains, .. }, .. } ← read
  withChoice (action := (discard <| attempt · longCaseFactor)) do
    let chosen ← pickOrFail ((Array.range values.size).filter (tester.isRecursive domains[·]!))
    let (domain, length) :=
      (domains[chosen]!, ← pickOrFail (literals.numbers.filter (· < maxLength)))
    let size := length + 1 + (← randomBelow 2)
    let long ← tester.generate { size, range := 4 * size * size } domain
    let (late, early) := (tester.sites { domain, value := long }).partition (·.path.length ≥ length)
    let ofDomain (sites : Array Site) (wanted : Nat) :=
      pickOrFail (sites.filter (·.domain == wanted))
    let replaced (site : Site) (new : Value) :=
      OptionT.mk (pure (tester.replace? domain long site new))
    let copied (swaps : Bool) : OptionT RandomM Value := do
      let last ← pickOrFail (late.filter (·.domain != domain))
      let first ← ofDomain early last.domain
      let new ← replaced last first.value
      if swaps then OptionT.mk (pure (tester.replace? domain new first last.value)) else return new
    let shortened : OptionT RandomM Value := do
      replaced (← ofDomain late domain) (← tester.generate { size := 0, range := 1 } domain)
    values.mapIdxM fun index old => do
      let part := (·.value) <$> ofDomain late domains[index]!
      let choices := if index == chosen then #[pure long, pure long, copied false]
        else if domains[index]! == domain then #[pure long, part, shortened, copied true]
        else #[part, part, pure old]
      choices[← randomBelow choices.size]! <|> pure (if index == chosen then long else old)

/-- How many comparisons `steer` tries to turn, for one number. -/
def maxSteered : Nat := 3

/--
Moves a number in the case `values` to where a comparison that depends on it would turn. The place
is extrapolated from how the comparison's operands change when the number grows by one.
-/
def steer (values : Array Value) : StressM Unit := do
  let stress@{ tester, .. } ← read
  withChoice (pickSite stress values (·.number? tester |>.isSome)) fun (site, put) => do
    let differencesAt (n : Int) : StressM (Array Int) :=
      ((tester.number? site.domain n).bind put).elim (pure #[]) ((·.2) <$> attempt ·)
    let n := (site.number? tester).getD 0
    let targets := ((← differencesAt n).zip (← differencesAt (n + 1))).filterMap fun (here, next) =>
      if here == next || here.natAbs ≤ 1 then none else some (n - here / (next - here))
    for _ in *...(min maxSteered targets.size) do
      let target ← pick targets
      for offset in [0, 1, -1] do discard (differencesAt (target + offset))

/-- How many changes one `walk` tries. -/
def walkLength : Nat := 120

/-- How many changes one `walk` tries that only deepens a tree. -/
def deepWalkLength : Nat := 40

/-- Grows the case `values` step by step, and keeps each step that meets the hypotheses. -/
def walk (deepens : Bool) (values : Array Value) : StressM Unit := do
  let { tester, property := { domains, .. }, .. } ← read
  let growing := (Array.range values.size).filter (tester.isRecursive domains[·]!)
  let mut values := values
  for _ in *...(if growing.isEmpty then 0 else if deepens then deepWalkLength else walkLength) do
    if (← getThe Nat) == 0 then break
    let index ← pick growing
    let some new ← ((tester.grow domains[index]! values[index]! deepens).run : RandomM _) | continue
    if (← attempt (values.set! index new)).1 then values := values.set! index new

/-- How many shares of the steps `pastLiteral` gets. Its cases are long, and few of them hit. -/
def pastLiteralShares : Nat := 3

/-- How many of the smallest cases are run for each round. -/
def smallCasesPerRound : Nat := 8

/-- Runs the `count` smallest cases, if a variable is a list or a tree. -/
def exhaust (count : Nat) : StressM Unit := do
  let { tester, property := { domains, .. }, .. } ← read
  unless domains.any fun domain => tester.isRecursive domain && !tester.isUnary domain do return
  for values in ← (casesBySize tester domains count : RandomM _) do
    if (← getThe Nat) == 0 then break
    discard (attempt values)

/--
Looks for a counterexample to `property` near the cases `passed`. Each kind of change is tried
`rounds` times, or until it has used its share of `steps`.
-/
public def Property.stress (property : Property) (literals : Literals)
    (passed : Array (Array Value)) (rounds steps : Nat) (seed : UInt64) :
    TestM (Option (Array Value)) := do
  let stress : Stress := { tester := ← get, property, literals }
  let walks := if property.hypotheses.isEmpty then 0 else rounds / 8
  let kinds :=
    [(largeNumber, 2 * rounds), (steer, rounds / 4), (longValue, rounds / 4),
      (walk (deepens := false), walks), (walk (deepens := true), walks),
      (fun _ => exhaust (smallCasesPerRound * rounds), 1)] ++
    .replicate pastLiteralShares (pastLiteral, rounds / 4)
  let mut random := seed
  for (change, count) in kinds do
    let mut left := steps
    for _ in *...count do
      if left == 0 then break
      stress.tester.checkLimits
      let ((outcome, rest), next) := (pick passed >>= change) stress |>.run.run left |>.run random
      if let .error values := outcome then return values
      (left, random) := (rest, next)
  return none

end Interesting.Test
