module

public import Interesting.Test.Property
import Interesting.Test.Generate
import Lean.Util.ForEachExprWhere

/-! Tests a statement on small values and then on random ones, and shrinks what refutes it. -/

open Lean Meta

namespace Interesting.Suggest

/-- What testing says of a statement. -/
public inductive Verdict where
  | /-- It held in this many different cases. -/ passed (cases : Nat)
  | /-- It fails for these values of the claim's variables. -/
    refuted (claim : Claim) (values : Array Value)
  | /-- Too few cases met its hypotheses, or came to an end. -/ sparse
  | /-- It held in one structure of the many that it is about. -/ plausible
  | /-- It could not be run. -/ untested
  deriving Inhabited

/-- On average, a case may take one in this many of its steps. -/
def averageShare : Nat := 15

/-- How many different cases must meet the hypotheses, unless the types have few values. -/
def enoughCases : Nat := 20

/-- How many small cases are tried before random ones. -/
def smallCases : Nat := 64

/-- Whether the claim holds of `values`, or nothing if they fail a hypothesis. -/
def Claim.run (claim : Claim) (program : Program) (values : Array Value) : EvalM (Option Bool) := do
  for (count, hypothesis) in claim.hypotheses do
    unless (← program.call hypothesis (values.take count)).holds do return none
  return (← program.call claim.conclusion values).holds

/-- The numbers in `statement` and in the definitions right under it. -/
def landmarks (env : Environment) (statement : Expr) : Array Nat := runST fun σ => do
  let found : ST.Ref σ (Array Nat) ← ST.mkRef #[]
  let bodies := statement.getUsedConstants.filterMap (writtenBody? env)
  let deeper := bodies.flatMap (·.getUsedConstants) |>.filter fun name =>
    (env.getModuleIdxFor? name).all fun index =>
      env.header.moduleNames[index.toNat]!.getRoot != `Init
  for e in bodies.push statement ++ (deeper.take 64).filterMap (writtenBody? env) do
    e.forEachWhere (ω := σ) (m := ST σ) (·.isRawNatLit) fun literal =>
      found.modify (·.push literal.rawNatLit?.get!)
  return (← found.get).filter (· > 3)

/--
With more than the usual steps, some numbers are larger in proportion, or have many small factors.
-/
def widened (lab : Lab) (scale : Scale) : RandomM Scale := do
  if lab.steps ≤ usualSteps then return scale
  match ← below 3 with
  | 0 => return { scale with range := scale.range * lab.steps / usualSteps }
  | 1 =>
    let factors ← [2, 2, 3, 3, 5, 7, 11, 13].filterM fun _ => return (← below 5) < 2
    return { scale with landmarks := #[factors.foldl (· * ·) 1] }
  | _ => return scale

def randomCase (lab : Lab) (domains : Array Nat) (marks : Array Nat) (good : Array (Array Value)) :
    OptionT RandomM (Array Value) := do
  let range ← pick #[1, 2, 3, 3, 5, 5, 8, 12, 20, 60]
  let scale : Scale := { size := 0, range, landmarks := if (← below 2) == 0 then marks else #[] }
  if !good.isEmpty && (← below 2) > 0 then
    let values ← pick good
    let place ← below domains.size
    return values.set! place (← lab.mutate (← widened lab scale) domains[place]! values[place]!)
  let most ← pick #[2, 3, 4, 6, 9, 14]
  domains.foldlM (init := #[]) fun values domain => do
    let twin := ← below (8 * domains.size)
    if twin < values.size && domains[twin]! == domain then return values.push values[twin]!
    -- A relation between two values seldom holds unless one is made from the other.
    let kin := ← below (2 * domains.size)
    if kin < values.size && domains[kin]! == domain && lab.grows domain then
      let relative ← lab.relative scale domain values[kin]!
      return if (← below 2) == 0 then values.push relative
        else (values.set! kin relative).push values[kin]!
    return values.push
      (← lab.generate { ← widened lab scale with size := ← below (most + 1) } domain)

def smallest (lab : Lab) (domains : Array Nat) : RandomM (Array (Array Value)) := do
  let each := (List.range 13).findRev? (· ^ domains.size ≤ smallCases) |>.getD 1
  domains.foldlM (init := #[#[]]) fun cases domain =>
    return (← lab.smallest domain each).flatMap fun value => cases.map (·.push value)

/-- What the cases so far have shown. -/
structure Tally where
  /-- How many steps are left. -/
  steps : Nat
  seen : Std.HashSet UInt64 := {}
  /-- The cases that count in favour. -/
  good : Array (Array Value) := #[]
  /-- How many could not be made or run. -/
  failed : Nat := 0
  /-- How many of those came to something that can never be run. -/
  stuck : Nat := 0
  /-- Whether one ran out of steps. -/
  isSteep : Bool := false
  /-- One that refutes the claim. To `return` it from the loop would keep an old tally alive. -/
  counterexample? : Option (Array Value) := none

/-- Runs one more case, unless it was seen. `tally` must have no other owner, or it is copied. -/
def Tally.add (tally : Tally) (lab : Lab) (claim : Claim) (tests : Nat) :
    Option (Array Value) → Tally
  | none => { tally with failed := tally.failed + 1 }
  | some values => Id.run do
    let key := Value.mix 0 values
    if key != 0 && tally.seen.contains key then return tally
    let tally := { tally with seen := tally.seen.insert key }
    -- An empty list, or one list twice, meets most hypotheses and shows little.
    let isEasy := !claim.hypotheses.isEmpty &&
      (values.zip claim.variables).any fun (value, _, domain) => lab.grows domain &&
        (value.size == 1 || values.countP (·.fingerprint == value.fingerprint) > 1)
    match (claim.run lab.compiler.program values).run lab.steps with
    | .error cause left =>
      return { tally with
        steps := tally.steps - (lab.steps - left), failed := tally.failed + 1
        stuck := tally.stuck + (cause matches .stuck _).toNat
        isSteep := tally.isSteep || cause matches .exhausted }
    | .ok (some false) _ => return { tally with counterexample? := values }
    | .ok holds? left =>
      let counts := holds?.isSome && !(4 * tally.good.size ≥ tests && isEasy)
      return { tally with
        steps := tally.steps - (lab.steps - left)
        good := if counts then tally.good.push values else tally.good }

def Claim.check (claim : Claim) (marks : Array Nat) (tests : Nat) (seed : UInt64) :
    LabM Verdict := do
  let (lab, domains) := (← get, claim.variables.map (·.2))
  -- Between two lists or trees, few cases are of the kind that would refute a law.
  let isRelational := !claim.hypotheses.isEmpty &&
    domains.any fun domain => lab.grows domain && domains.count domain > 1
  let tests := if isRelational then 3 * tests else tests
  let (small, state) := (smallest lab domains).run seed
  let mut (state, tally) :=
    (state, ({ steps := tests * (lab.steps / averageShare) + lab.steps } : Tally))
  for trial in *...(if domains.isEmpty then 1 else 8 * tests + small.size) do
    if tally.good.size ≥ tests || tally.steps == 0 || tally.counterexample?.isSome ||
        (tally.failed > 2 * enoughCases && tally.good.isEmpty) then break
    Core.checkInterrupted
    let (values?, next) := if trial < small.size then (small[trial]?, state) else
      (randomCase lab domains marks (if claim.hypotheses.isEmpty then #[] else tally.good)).run.run
        state
    (state, tally) := (next, tally.add lab claim tests values?)
  let { seen, good, failed, stuck, isSteep, counterexample?, .. } := tally
  if let some values := counterexample? then return .refuted claim values
  unless claim.isFaithful do return if good.isEmpty then .untested else .plausible
  -- What can be run then is mostly trivial, such as a tree with no two nodes to compare.
  if !good.isEmpty && stuck > good.size then return if isSteep then .sparse else .untested
  let isFinite :=
    failed == 0 && seen.size ≤ smallCases && !domains.any (lab.domains[·]! matches .nat | .int)
  -- A function of one number may be too steep to be run on more than a few.
  let enough := if domains.size == 1 then enoughCases / 4 else enoughCases
  -- Where most cases are too large to be run, the rest may all be of one kind.
  let isVaried := failed ≤ good.size || (List.range domains.size).all fun place =>
    (Std.HashSet.ofArray (good.map (·[place]!.fingerprint))).size ≥
      min 4 (Std.HashSet.ofArray (small.map (·[place]!.fingerprint))).size
  if isVaried && good.size ≥ (if isFinite then 1 else enough) then return .passed good.size
  -- What is too much for the interpreter's limits must not reach Lean's tactics, which have none.
  return if good.isEmpty && !isSteep && (claim.hypotheses.isEmpty || 2 * failed > seen.size)
    then .untested else .sparse

/--
Tests the closed `statement` in `model`, on up to `tests` different cases that meet its hypotheses,
or three times as many if those may relate two lists or trees.
-/
public def testIn (model : Model) (statement : Expr) (tests : Nat) (seed : Nat) : LabM Verdict := do
  let some claim ← Claim.of? statement model | return .untested
  claim.check (landmarks (← getEnv) statement)
    (if claim.isFaithful then tests else tests / 6 + 1) (mixHash 13 (hash seed))

/-- How many simpler cases are tried, at most. -/
def mostShrinks : Nat := 4000

/-- Its size, and the numbers in it. -/
partial def Value.bulk : Value → Nat
  | .nat n => n + 1
  | .ctor _ _ _ fields => fields.foldl (· + ·.bulk) 1
  | _ => 1

/--
The cases with one of `values` a step simpler. Then those where two lose as much, since a list and
its suffix can only shrink together.
-/
def simplerCases (lab : Lab) (domains : Array Nat) (values : Array Value) : Array (Array Value) :=
  let steps := (values.zip domains).zipIdx.flatMap fun ((value, domain), place) =>
    (lab.shrink domain value).map fun less => (place, less, value.bulk - less.bulk)
  let joint := steps.filter fun (place, _) => lab.grows domains[place]!
  steps.map (fun (place, less, _) => values.set! place less) ++
    (joint.take 400).flatMap fun (place, less, loss) => joint.filterMap fun (other, also, same) =>
      if place < other && loss == same then (values.set! place less).set! other also else none

/-- A line for each variable of a counterexample, made as simple as it can be. -/
public def Claim.counterexample (claim : Claim) (values : Array Value) :
    LabM (Array MessageData) := do
  let lab ← get
  let refutes (values : Array Value) : LabM Bool := do
    Core.checkInterrupted
    return (claim.run lab.compiler.program values).run lab.steps matches .ok (some false) _
  let mut (values, tries) := (values, 0)
  repeat
    let simpler := (simplerCases lab (claim.variables.map (·.2)) values).take (mostShrinks - tries)
    let some place ← simpler.findIdxM? refutes | break
    (values, tries) := (simpler[place]!, tries + place + 1)
  let terms ← (claim.variables.zip values).mapM fun ((name, domain), value) =>
    return (name, toMessageData (← value.toExpr domain))
  (claim.types ++ terms).mapM fun (name, term) =>
    addMessageContext m!"{name.eraseMacroScopes} := {term}"

end Interesting.Suggest
