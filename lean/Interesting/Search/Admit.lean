module

public import Interesting.Explore.Propose.Proposer
public import Interesting.Search.Noise
public import Interesting.Search.State
import Interesting.Base.Text
import Interesting.Compat.Commands
import Interesting.Extract.Elaborate
import Interesting.Prove.Tactic

/-!
Screens and tests the candidates, the cheapest first, and admits the survivors as conjectures.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove Interesting.Test
open Interesting.Explore (Candidate)

namespace Interesting.Search

/-- A candidate in the queue. -/
public structure Proposal extends Candidate where
  /-- The name of the candidate's proposer. -/
  proposer : String
  /-- The user's theorem with `sorry` that has this statement. -/
  states? : Option Name := none
  /-- How the candidate is known to help with the theorem that the search is about. -/
  help : Help := .none

/-- The candidates that wait to be examined, and what they are compared with. -/
public structure Queue where
  /-- The waiting candidates, the cheapest first. -/
  waiting : List Proposal := []
  /-- The guesses that no test could run, put off to the end. With `none`, guesses are admitted. -/
  guesses? : Option (Array Proposal) := some #[]
  /-- The statements that were examined. -/
  seen : Std.HashSet Expr := {}
  /-- How many candidates were examined. -/
  examined : Nat := 0
  /-- The known theorems about the focus. -/
  library : Index
  /-- The conjectures that held in tests. -/
  accepted : Index := {}
  /-- The conjectures that could not be tested, but resemble a theorem. -/
  untested : Index := {}
  /-- Those of `accepted` that are equations, as rewrite rules. -/
  rules : RewriteRules := {}
  /-- The search's tester. -/
  tester : SharedTester

/-- The extra cost of any other law, when the user has named theorems to vary. -/
def nonVariationCost : Nat := 4

/--
The cost of a lemma that the prover has used for a theorem with `sorry` that the user has named.
-/
public def neededCost : Nat := 2

/-- How many candidates may be examined for each conjecture that is wanted. -/
def examinedPerConjecture : Nat := 12

/-- Variations are many and short, and most are false. They get the quota divided by this. -/
def variationQuotaDivisor : Nat := 3

/-- The highest cost of a proposer's candidate in a search for deep laws. The rest are contrived. -/
def maxDeepCost : Nat := 11

/-- How many near misses a search reports. -/
def maxNearMisses : Nat := 3

/-- Reports `statement`, which the `values` of `property` refute, if it seldom fails. -/
def recordNearMiss (tester : SharedTester) (statement : Expr) (property : Property)
    (values : Array Eval.Value) : SearchM Unit := do
  if (← getOutcome).nearMisses.size ≥ maxNearMisses then return
  let some { cases, failures } ← tester.run (rareFailures? statement tester.seed) | return
  let some text ← TheoremText.of? statement #[] (fun _ => false) [] | return
  let counterexample ← counterexampleText (← tester.run (property.counterexample values))
  let miss : NearMiss := { statement := text.statement, counterexample, cases, failures }
  modifyOutcome fun outcome => { outcome with nearMisses := outcome.nearMisses.push miss }

/-- Screens and tests `proposal`, whose statement is `type`. -/
def examine (proposal : Proposal) (type : Expr) :
    StateRefT Queue SearchM (Except Rejection Conjecture) := do
  let search ← readThe Context
  let { states?, .. } := proposal
  let screens := search.plan.screens && states?.isNone
  let { focus, helpers, theorems, .. } := search.explored
  let used := type.getUsedConstants
  let functions := (focus ++ helpers).filter used.contains
  let isVariation := proposal.proposer == "variation" && !theorems.isEmpty
  let isListed := focus.any used.contains || isVariation || !screens || proposal.help != .none
  let isTarget := states?.any theorems.contains
  if states?.isSome && functions.isEmpty && !isTarget then return .error { reason := .irrelevant }
  let { library, accepted, rules, tester, .. } ← get
  let hasSpecificationForm :=
    proposal.proposer == Explore.specificationName || states?.isSome || proposal.help != .none
  if screens then
    if functions.isEmpty && !isListed then return .error { reason := .irrelevant }
    if ← library.covers type then return .error { reason := .known }
    if ← accepted.covers type <||> equatesVariables type <||> pure (!hasSpecificationForm) <&&>
        followsByRewriting rules accepted functions type then return .error { reason := .redundant }
  -- `discover` has screened and tested its candidates before it brings them to the prover.
  let wasExamined := search.plan.deepens && !search.plan.proposes
  let isLight := search.plan.proposes
  let verdict ← if !wasExamined then (if isLight then tester.testLightly else tester.test) type
    else pure (if proposal.isGuess then .untested .nil else .passed 0)
  let (tests, evidence) ← match verdict with
    | .refuted property values =>
      if proposal.isExpected && isListed then recordNearMiss tester type property values
      let isShown := proposal.text?.isSome || states?.isSome
      let lines ← if isShown then tester.run (property.counterexample values) else pure #[]
      let detail ← counterexampleText lines
      warnIfStated states? detail
      return .error { reason := .false, detail }
    | .tooFewCases .. =>
      if screens then return .error { reason := .vacuous } else pure (0, .analogy)
    | .passed cases => pure (cases, Evidence.tests)
    | .passedInModel _ => pure (0, .models)
    | .untested _ => pure (0, if proposal.isGuess then .none else .analogy)
  if evidence == .none && (← get).guesses?.isSome then return .error { reason := .unfounded }
  if screens && !wasExamined then
    if ← pure (!evidence.wasRun) <&&> (← get).untested.covers type then
      return .error { reason := .redundant }
    if ← pure (!hasSpecificationForm) <&&> bothSidesFail tester type then
      return .error { reason := .vacuous }
    if ← pure (search.plan.deepens && proposal.text?.isNone) <&&>
        isSlackBound tester type (onlyPowers := hasSpecificationForm) then
      return .error { reason := .redundant, detail := "the bound is met only by the least values" }
    if let some reason ← rejectReason? type evidence.wasRun then return .error { reason }
  let taken := (← getOutcome).conjectures.map (·.name)
  let isTaken (name : Name) := taken.contains name || search.plan.reserved.contains name.getString!
  let some text ←
    TheoremText.of? type functions isTaken (Compat.includedVariables search.scope)
    | return .error { reason := .malformed }
  let env ← getEnv
  let isVariationWanted := theorems.any fun name => !search.unfinished.any (·.name == name)
  return .ok {
    toTheoremText := text, type, tests, functions, isListed, evidence, states?
    help := if isTarget then .target else proposal.help
    proposer := proposal.proposer
    isHardTested := !isLight
    isSpecification := hasSpecificationForm && proposal.cost < Explore.Cost.minorSpecification
    cost := proposal.cost + if isVariationWanted && !isVariation then nonVariationCost else 0
    origin := proposal.text?.getD text.statement
    encoded := (Extract.Statement.ofExpr env env type).encoded }

/-- Adds `conjecture`. If it held in tests, the earlier ones that it covers stay only as lemmas. -/
def addConjecture (conjecture : Conjecture) : StateRefT Queue SearchM Unit := do
  let mut conjectures := (← getOutcome).conjectures
  let mut conjecture := conjecture
  if conjecture.evidence == .analogy then
    let untested ← (← get).untested.add (.statement conjecture.type)
    modify ({ · with untested })
  if conjecture.evidence.wasRun || conjecture.states?.isSome then
    let accepted ← (← get).accepted.add (.statement conjecture.type)
    let rules ← (← get).rules.add conjecture.name conjecture.type
    modify ({ · with accepted, rules })
    let alone ← Index.add {} (.statement conjecture.type)
    conjectures ← conjectures.mapM fun other => do
      let isKept := !other.isListed || other.states?.isSome ||
        other.isSpecification && !conjecture.isSpecification && other.help != .needed
      unless ← pure (!isKept) <&&> alone.covers other.type do return other
      recordDropped (other.dropped .redundant)
      return { other with isListed := false }
    -- A law takes over from the special case of it that a target needs.
    let isLost (pair : Conjecture × Conjecture) := pair.1.isListed && !pair.2.isListed
    if ((← getOutcome).conjectures.zip conjectures).any fun pair =>
        isLost pair && pair.1.help == .needed then
      conjecture := { conjecture with help := .needed, cost := min conjecture.cost neededCost }
  modifyOutcome ({ · with conjectures := conjectures.push conjecture })

/-- Adds the `candidates` of `proposer` to `queue`. -/
public def Queue.add (queue : Queue) (proposer : String) (candidates : Array Candidate) : Queue :=
  let all := queue.waiting ++ candidates.toList.map ({ toCandidate := ·, proposer })
  { queue with waiting := all.mergeSort (·.cost ≤ ·.cost) }

/--
`queue` with only its guesses waiting. These are now admitted, since a proof may confirm them.
-/
public def Queue.onlyGuesses (queue : Queue) : Queue :=
  { queue with waiting := (queue.guesses?.getD #[]).toList, guesses? := none }

/-- Examines the candidates that cost at most `maxCost`, until `count` more are admitted. -/
public def admit (count maxCost : Nat) : StateRefT Queue SearchM Unit := do
  let search ← readThe Context
  let { quota, settled, required, .. } := search.plan
  let maxConjectures := (← getOutcome).conjectures.size + count
  let budget := (← get).examined + examinedPerConjecture * count
  let maxExamined := if quota > 0 then min quota budget else budget
  repeat
    let proposal :: waiting := (← get).waiting | break
    if (← getOutcome).conjectures.size ≥ maxConjectures || proposal.cost > maxCost then break
    if (← get).examined ≥ maxExamined || (← isLate) then break
    modify ({ · with waiting })
    if search.plan.deepens && proposal.text?.isNone && proposal.cost > maxDeepCost then continue
    let proposer := proposal.proposer
    if quota > 0 && proposer == "variation" then
      let { conjectures, dropped, .. } ← getOutcome
      let taken :=
        conjectures.countP (·.proposer == proposer) + dropped.countP (·.proposer == proposer)
      if variationQuotaDivisor * taken ≥ quota then continue
    let some type ← tryWithin screenHeartbeats proposal.statement | continue
    if !required.isEmpty && !type.getUsedConstants.any required.contains then continue
    let (key, queue) := (statementKey type, ← get)
    if settled.contains key || queue.seen.contains type && proposal.text?.isNone then continue
    let some result? ← search.journal.run? s!"examine {key}"
        (tryWithin screenHeartbeats ((examine proposal type).run queue search) : TermElabM _)
      | addWarning search.outcome s!"Skipped, since it crashes Lean: {← ppOneLine type}"
        continue
    let (result, queue) := result?.getD (.error { reason := .malformed }, queue)
    if result matches .error { reason := .unfounded, .. } then
      let guess := { proposal with statement := pure type }
      -- There are thousands of guesses, and most are never examined again, so a quota omits them.
      let examined := queue.examined + (quota == 0).toNat
      set { queue with guesses? := queue.guesses?.map (Array.push · guess), examined : Queue }
      continue
    set { queue with seen := queue.seen.insert type, examined := queue.examined + 1 }
    match result with
    | .ok conjecture => addConjecture conjecture
    | .error { reason, detail } =>
      let statement ← proposal.text?.getDM (if quota > 0 then ppOneLine type else pure "")
      recordDropped { reason, detail, statement, proposer, key }

end Interesting.Search
