module

public import Interesting.Test.Property
import Interesting.Test.Cases
import Interesting.Test.Stress

/-! Tests a statement in one model: on small values, on random ones, and then on hard ones. -/

open Lean Meta Interesting.Eval

namespace Interesting.Test

/-- The result of testing a statement. -/
public inductive Verdict where
  /-- The statement held in this many distinct cases. -/
  | passed (cases : Nat)
  /-- The statement fails for these values of the property's variables. -/
  | refuted (property : Property) (values : Array Value)
  /-- Too few cases met the hypotheses, or finished within the limits. If the statement
  `neverApplies`, every case was run, and none met the hypotheses. -/
  | tooFewCases (reason : MessageData) (neverApplies : Bool)
  /-- The statement held in one model, which says little about the others that it covers. -/
  | passedInModel (cases : Nat)
  /-- The statement could not be run. -/
  | untested (reason : MessageData)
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

/-- How many times as many cases are run when hypotheses may relate two lists or trees. -/
def relationalFactor : Nat := 3

/-- The number of cases is divided by this in a model that is not representative. -/
def modelCasesDivisor : Nat := 6

/-- How many distinct values each variable must have taken when most cases could not be run. -/
def minDistinctValues : Nat := 4

/-- The hard round has one round for this many of the wanted cases. -/
def casesPerStressRound : Nat := 4

/-- On how many small cases a derivation is tried before it is given up. -/
def probedCases : Nat := 2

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
  /-- Why the last case that was stuck could not be run. -/
  cause? : Option Failure := none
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
    let values := property.derive tester values
    let key := Value.fingerprintAll 0 values
    if key != 0 && progress.seen.contains key then return progress
    let progress := { progress with seen := progress.seen.insert key }
    -- An empty list, or one list twice, meets most hypotheses and shows little.
    let isDegenerate := !property.hypotheses.isEmpty &&
      (values.zip property.domains).any fun (value, domain) => tester.isRecursive domain &&
        (value.size == 1 || values.countP (·.fingerprint == value.fingerprint) > 1)
    match (property.run tester.compiler.program values).within tester.steps with
    | .error cause { steps := left, .. } =>
      return { progress with
        steps := progress.steps - (tester.steps - left), failed := progress.failed + 1
        stuck := progress.stuck + (cause matches .stuck _).toNat
        cause? := if cause matches .stuck _ then cause else progress.cause?
        reachedLimit := progress.reachedLimit || cause matches .limitReached }
    | .ok (some false) _ => return { progress with counterexample? := values }
    | .ok holds? { steps := left, .. } =>
      -- Degenerate cases count only towards the first quarter.
      let counts := holds?.isSome && !(4 * progress.passed.size ≥ wanted && isDegenerate)
      return { progress with
        steps := progress.steps - (tester.steps - left)
        passed := if counts then progress.passed.push values else progress.passed }

/-- The verdict after all cases, of which `small` were the small ones. -/
def Progress.verdict (progress : Progress) (tester : Tester) (property : Property)
    (small : Array (Array Value)) : Verdict := Id.run do
  let { seen, passed, failed, stuck, cause?, reachedLimit, counterexample?, .. } := progress
  let domains := property.domains
  if let some values := counterexample? then return .refuted property values
  let reason : MessageData :=
    if seen.isEmpty then "no values were found that meet the invariants of their types"
    else if 2 * failed ≥ seen.size - passed.size && failed > 0 then
      (if 2 * stuck ≥ failed then cause? else none).getD .limitReached |>.describe
    else m!"{if passed.isEmpty then m!"none" else m!"only {passed.size}"} of {seen.size} cases met \
      its hypotheses"
  unless property.isRepresentative do
    return if passed.isEmpty then .untested reason else .passedInModel passed.size
  -- The cases that can be run are then mostly trivial, such as a tree with no two nodes to compare.
  if !passed.isEmpty && stuck > passed.size then
    return if reachedLimit then .tooFewCases reason false else .untested reason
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
  return if cannotRun then .untested reason else .tooFewCases reason (passed.isEmpty && failed == 0)

/-- Runs `property` until `wanted` cases have passed, one fails, or a limit is reached. -/
def Property.check (property : Property) (literals : Literals) (wanted : Nat)
    (seed : UInt64) : TestM Verdict := do
  let (tester, domains) := (← get, property.domains)
  -- Between two lists or trees, few cases are of the kind that would refute a law.
  let isRelational := !property.hypotheses.isEmpty &&
    domains.any fun domain => tester.isRecursive domain && domains.count domain > 1
  let wanted := if isRelational then relationalFactor * wanted else wanted
  let (small, random) := (smallCases tester domains).run seed
  -- A relation with endless derivations, as by transitivity, would use up the steps of each case.
  let derivations := property.derivations.filter fun derivation =>
    (small.take probedCases).any (derivation.solutions? tester · |>.isSome)
  let property := { property with derivations }
  -- A short test must not end before its random cases begin.
  let stride := if tester.isQuick then 4 * small.size / wanted + 1 else 1
  let small := (small.zipIdx.filter (·.2 % stride == 0)).map (·.1)
  let steps := wanted * (tester.steps / averageStepsDivisor) + tester.steps
  let mut (random, progress) := (random, ({ steps } : Progress))
  for trial in *...(if domains.isEmpty then 1 else drawsPerCase * wanted + small.size) do
    if progress.passed.size ≥ wanted || progress.steps == 0 || progress.counterexample?.isSome ||
        (progress.failed > maxFailures && progress.passed.isEmpty) then break
    tester.checkLimits
    let (values?, next) := if trial < small.size then (small[trial]?, random) else
      let passed := if property.hypotheses.isEmpty then #[] else progress.passed
      (randomCase tester domains literals passed progress.failed).run.run random
    (random, progress) := (next, progress.add tester property wanted values?)
  unless tester.isQuick || progress.passed.isEmpty || progress.counterexample?.isSome do
    let (rounds, steps) := (wanted / casesPerStressRound, steps / 2 / tester.stressDivisor)
    if let some values ← property.stress literals progress.passed rounds steps random then
      return .refuted property values
  return progress.verdict tester property small

/-- The further `Model.widths` at which a statement about widths is tested. -/
def otherWidths : List (List Nat) := [[2, 5], [0], [1], [8], [4, 1], [33]]

/--
Tests the closed `statement` in `model`, on up to `cases` distinct cases that meet its hypotheses,
or three times as many if those may relate two lists or trees.
-/
public def testIn (model : Model) (statement : Expr) (cases seed : Nat) : TestM Verdict := do
  let check (property : Property) : TestM Verdict := do
    property.check (.of (← getEnv) statement)
      (wanted := if property.isRepresentative then cases else cases / modelCasesDivisor + 1)
      (seed := mixHash 13 (hash seed))
  let property ← match ← Property.of statement model with
    | .ok property => pure property
    | .error reason => return .untested reason
  let mut verdict ← check property
  let others := otherWidths.take (otherWidths.length / (← get).stressDivisor)
  for widths in if property.widthCount == 0 then [] else others do
    if verdict matches .refuted .. then break
    let .ok property ← Property.of statement { model with widths } | continue
    verdict := match verdict, ← check property with
      | .passed earlier, .passed more => .passed (earlier + more)
      | _, new@(.passed _) | _, new@(.refuted ..) => new
      | old, _ => old
  return verdict

end Interesting.Test
