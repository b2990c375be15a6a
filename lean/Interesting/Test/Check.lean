module

public import Interesting.Test.Property
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Interesting.Test.Generate
import Lean.Util.ForEachExprWhere

/-! Tests a statement in one model: first on small values, and then on random ones. -/

open Lean Meta Interesting.Eval

namespace Interesting.Test

/-- The result of testing a statement. -/
public inductive Verdict where
  /-- The statement held in this many distinct cases. -/
  | passed (cases : Nat)
  /-- The statement fails for these values of the property's variables. -/
  | refuted (property : Property) (values : Array Value)
  /-- Too few cases met the hypotheses, or finished within the limits. -/
  | tooFewCases
  /-- The statement held in one model, which says little about the others that it covers. -/
  | passedInModel
  /-- The statement could not be run. -/
  | untested
  deriving Inhabited

/-- On average, a case may use `Tester.steps` divided by this many steps. -/
def averageStepsDivisor : Nat := 15

/-- How many distinct cases must meet the hypotheses, unless the types have few values. -/
def minCases : Nat := 20

/-- `minCases` for one variable: a function of one number may grow too fast to be run on more. -/
def minCasesOneVariable : Nat := 5

/-- A test gives up after this many cases that could not be run, if none has passed. -/
def maxFailures : Nat := 40

/-- How many random cases are drawn, at most, for each case that is wanted. -/
def drawsPerCase : Nat := 8

/-- How many small cases are tried before the random ones, at most. -/
def maxSmallCases : Nat := 64

/-- How many values one variable takes in the small cases, at most. -/
def maxSmallValues : Nat := 12

/-- How many times as many cases are run when hypotheses may relate two lists or trees. -/
def relationalFactor : Nat := 3

/-- The number of cases is divided by this in a model that is not representative. -/
def modelCasesDivisor : Nat := 6

/-- How many distinct values each variable must have taken when most cases could not be run. -/
def minDistinctValues : Nat := 4

/-- Literals up to this number are not special, since the ordinary ranges cover them. -/
def maxOrdinaryLiteral : Nat := 3

/-- How many definitions on the second level under a statement are searched for literals. -/
def maxSearchedDefinitions : Nat := 64

/-- The values from which a random case draws its `Scale.range`. -/
def caseRanges : Array Nat := #[1, 2, 3, 3, 5, 5, 8, 12, 20, 60]

/-- The values from which a random case draws its largest `Scale.size`. -/
def caseSizes : Array Nat := #[2, 3, 4, 6, 9, 14]

/-- The larger number literals in `statement`, and in the definitions up to two levels under it. -/
public def specialNumbersOf (env : Environment) (statement : Expr) : Array Nat := runST fun σ => do
  let found : ST.Ref σ (Array Nat) ← ST.mkRef #[]
  let bodies := statement.getUsedConstants.filterMap (Compat.writtenBody? env)
  let deeper := bodies.flatMap (·.getUsedConstants) |>.filter fun name =>
    (Compat.moduleOf? env name).all (·.getRoot != `Init)
  let deeper := (deeper.take maxSearchedDefinitions).filterMap (Compat.writtenBody? env)
  for e in bodies.push statement ++ deeper do
    e.forEachWhere (ω := σ) (m := ST σ) (·.isRawNatLit) fun literal =>
      found.modify (·.push literal.rawNatLit?.get!)
  return (← found.get).filter (· > maxOrdinaryLiteral)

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
    return { scale with specialNumbers := #[factors.foldl (· * ·) 1] }
  | _ => return scale

/--
A random value for each of `domains`. Half of the time it mutates one of the cases `passed`.
`failed` cases could not be run so far.
-/
def randomCase (tester : Tester) (domains specialNumbers : Array Nat)
    (passed : Array (Array Value)) (failed : Nat) : OptionT RandomM (Array Value) := do
  let adapted (choices : Array Nat) :=
    if tester.isQuick then choices.take (max (choices.size / 2) (choices.size - 2 * failed))
      else choices
  let range ← pick (adapted caseRanges)
  let scale : Scale :=
    { size := 0, range, specialNumbers := if (← oneIn 2) then specialNumbers else #[] }
  if !passed.isEmpty && !(← oneIn 2) then
    let values ← pick passed
    let index ← randomBelow domains.size
    return values.set! index
      (← tester.mutate (← scaleForSteps tester scale) domains[index]! values[index]!)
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

/-- All combinations of the few smallest values of `domains`. -/
def smallCases (tester : Tester) (domains : Array Nat) : RandomM (Array (Array Value)) := do
  let each :=
    (List.range (maxSmallValues + 1)).findRev? (· ^ domains.size ≤ maxSmallCases) |>.getD 1
  domains.foldlM (init := #[#[]]) fun cases domain =>
    return (← tester.smallest domain each).flatMap fun value => cases.map (·.push value)

/-- What the cases so far have shown. -/
structure Progress where
  /-- How many interpreter steps are left for all further cases. -/
  steps : Nat
  /-- The fingerprints of the cases that were run. -/
  seen : Std.HashSet UInt64 := {}
  /-- The cases that met the hypotheses and the conclusion, and count as evidence. -/
  passed : Array (Array Value) := #[]
  /-- How many cases could not be generated or run. -/
  failed : Nat := 0
  /-- How many of the failed cases reached a constant that cannot be run. -/
  stuck : Nat := 0
  /-- Whether a case went past one of the interpreter's limits. -/
  reachedLimit : Bool := false
  /-- A case that refutes the property. To `return` it from the loop would copy this structure. -/
  counterexample? : Option (Array Value) := none

/--
Runs one more case unless it was seen, or records that none could be generated. `wanted` is how many
cases should pass. `progress` must have no other owner, or its tables are copied.
-/
def Progress.add (progress : Progress) (tester : Tester) (property : Property) (wanted : Nat) :
    Option (Array Value) → Progress
  | none => { progress with failed := progress.failed + 1 }
  | some values => Id.run do
    let key := Value.fingerprintAll 0 values
    if key != 0 && progress.seen.contains key then return progress
    let progress := { progress with seen := progress.seen.insert key }
    -- An empty list, or one list twice, meets most hypotheses and shows little.
    let isDegenerate := !property.hypotheses.isEmpty &&
      (values.zip property.domains).any fun (value, domain) => tester.isRecursive domain &&
        (value.size == 1 || values.countP (·.fingerprint == value.fingerprint) > 1)
    match (property.run tester.compiler.program values).run tester.steps with
    | .error cause left =>
      return { progress with
        steps := progress.steps - (tester.steps - left), failed := progress.failed + 1
        stuck := progress.stuck + (cause matches .stuck _).toNat
        reachedLimit := progress.reachedLimit || cause matches .limitReached }
    | .ok (some false) _ => return { progress with counterexample? := values }
    | .ok holds? left =>
      -- Degenerate cases count only towards the first quarter.
      let counts := holds?.isSome && !(4 * progress.passed.size ≥ wanted && isDegenerate)
      return { progress with
        steps := progress.steps - (tester.steps - left)
        passed := if counts then progress.passed.push values else progress.passed }

/-- The verdict after all cases, of which `small` were the small ones. -/
def Progress.verdict (progress : Progress) (tester : Tester) (property : Property)
    (small : Array (Array Value)) : Verdict := Id.run do
  let { seen, passed, failed, stuck, reachedLimit, counterexample?, .. } := progress
  let domains := property.domains
  if let some values := counterexample? then return .refuted property values
  unless property.isRepresentative do return if passed.isEmpty then .untested else .passedInModel
  -- The cases that can be run are then mostly trivial, such as a tree with no two nodes to compare.
  if !passed.isEmpty && stuck > passed.size then
    return if reachedLimit then .tooFewCases else .untested
  let isFinite := failed == 0 && seen.size ≤ maxSmallCases &&
    !domains.any (tester.domains[·]! matches .nat | .int)
  let enough := if isFinite then 1 else if domains.size == 1 then minCasesOneVariable else minCases
  -- Where most cases are too large to be run, the rest may all be of one kind.
  let isVaried := failed ≤ passed.size || (List.range domains.size).all fun index =>
    let distinct (cases : Array (Array Value)) :=
      (Std.HashSet.ofArray (cases.map (·[index]!.fingerprint))).size
    distinct passed ≥ min minDistinctValues (distinct small)
  if isVaried && passed.size ≥ enough then return .passed passed.size
  -- What is too much for the interpreter's limits must not reach Lean's tactics, which have none.
  let cannotRun :=
    passed.isEmpty && !reachedLimit && (property.hypotheses.isEmpty || 2 * failed > seen.size)
  return if cannotRun then .untested else .tooFewCases

/-- Runs `property` until `wanted` cases have passed, one fails, or a limit is reached. -/
def Property.check (property : Property) (specialNumbers : Array Nat) (wanted : Nat)
    (seed : UInt64) : TestM Verdict := do
  let (tester, domains) := (← get, property.domains)
  -- Between two lists or trees, few cases are of the kind that would refute a law.
  let isRelational := !property.hypotheses.isEmpty &&
    domains.any fun domain => tester.isRecursive domain && domains.count domain > 1
  let wanted := if isRelational then relationalFactor * wanted else wanted
  let (small, random) := (smallCases tester domains).run seed
  -- A short test must not end before its random cases begin.
  let stride := if tester.isQuick then 4 * small.size / wanted + 1 else 1
  let small := (small.zipIdx.filter (·.2 % stride == 0)).map (·.1)
  let steps := wanted * (tester.steps / averageStepsDivisor) + tester.steps
  let mut (random, progress) := (random, ({ steps } : Progress))
  for trial in *...(if domains.isEmpty then 1 else drawsPerCase * wanted + small.size) do
    if progress.passed.size ≥ wanted || progress.steps == 0 || progress.counterexample?.isSome ||
        (progress.failed > maxFailures && progress.passed.isEmpty) then break
    Core.checkSystem "test"
    let (values?, next) := if trial < small.size then (small[trial]?, random) else
      let passed := if property.hypotheses.isEmpty then #[] else progress.passed
      (randomCase tester domains specialNumbers passed progress.failed).run.run random
    (random, progress) := (next, progress.add tester property wanted values?)
  return progress.verdict tester property small

/--
Tests the closed `statement` in `model`, on up to `cases` distinct cases that meet its hypotheses,
or three times as many if those may relate two lists or trees.
-/
public def testIn (model : Model) (statement : Expr) (cases seed : Nat) : TestM Verdict := do
  let some property ← Property.of? statement model | return .untested
  property.check (specialNumbersOf (← getEnv) statement)
    (wanted := if property.isRepresentative then cases else cases / modelCasesDivisor + 1)
    (seed := mixHash 13 (hash seed))

end Interesting.Test
