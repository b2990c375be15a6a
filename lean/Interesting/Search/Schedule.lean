module

public import Interesting.Search.Accept
import Interesting.Base.Constants
import Interesting.Base.Text
import Interesting.Search.HardTest
import Interesting.Search.Routine
import Interesting.Search.Screen

/-!
Schedules the prover over the unproved conjectures. Each attempt has a cost, the cheapest go first,
and each proved conjecture becomes a lemma for the others.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- How hard the prover tries one conjecture. -/
structure Effort where
  /-- The prover's limits. -/
  config : Prove.Config
  /--
  What the effort adds to the cost of an attempt. So a simple law is tried hard before an odd one.
  -/
  cost : Nat
  /-- What each earlier attempt at the same effort adds to the cost of an attempt. -/
  retryCost : Nat
  /-- Whether a law gets its hard test when this effort fails. -/
  retests : Bool := false
  /-- Whether only specifications get this effort. -/
  isForSpecifications : Bool := false

/--
The efforts: one induction, then case splits and `grind`, and then lemmas of the prover's own, at
first with a small budget.
-/
def efforts : List Effort :=
  let config : Prove.Config := { searchesLibrary := false, explains := false }
  [{ config := { config with heartbeats := 800, maxCost := 2, inventsLemmas := false }
     cost := 0, retryCost := 3 },
   { config := { config with heartbeats := 3000, maxCost := 8, inventsLemmas := false }
     cost := 4, retryCost := 5, retests := true },
   { config := { config with heartbeats := 12000, maxCost := 14 }, cost := 9, retryCost := 8 },
   { config := { config with heartbeats := 120000 }, cost := 18, retryCost := 20
     isForSpecifications := true }]

/-- The last effort, which also searches the library. -/
def libraryEffort : Effort :=
  { config := { heartbeats := 60000, maxCost := 24, explains := false }, cost := 24
    retryCost := 40 }

/-- What the scheduler remembers between rounds. -/
public structure ProofHistory where
  /--
  For each conjecture, the `Effort.cost` of each attempt, and how many lemmas there were for it.
  -/
  tried : NameMap (List (Nat × Nat)) := {}
  /-- For each conjecture, the explored functions that it mentions or is defined by. -/
  reachable : NameMap (Array Name) := {}

/-- What the prover may use now: the explored functions, their theorems, and what was proved. -/
public def currentLemmas : SearchM Lemmas := do
  let { focus, helpers, siblings, related, .. } := (← read).explored
  -- To cite the statement of a theorem with `sorry` would put it into the file a second time.
  let proved := (← getOutcome).conjectures.filter fun law => law.proof?.isSome && law.states?.isNone
  let env ← getEnv
  return {
    functions := focus ++ helpers ++ siblings
    known := related
    proved := (proved.insertionSort (·.cost < ·.cost)).map (declaredName env ·.name) }

/-- Searches for a proof of `conjecture`, in the context that its theorem would have. -/
public def proveConjecture (conjecture : Conjecture) (config : Prove.Config) (lemmas : Lemmas) :
    TermElabM (Except Failure (List Script)) :=
  Term.withDeclName conjecture.name <| withNamedBinders conjecture.type fun _ conclusion => do
    let env ← getEnv
    let functions ← ownFunctions conjecture.type (lemmas.functions.filter (!isConnective env ·))
    prove config { lemmas with functions } (← mkGoal conclusion)

/-- The name of the `Journal` step that works on a proof of `conjecture`. -/
public def proofStep (conjecture : Conjecture) : String :=
  s!"prove {statementKey conjecture.type}"

/-- What came of one attempt to prove a conjecture. -/
inductive AttemptResult where
  /-- The prover has found a proof. -/
  | proved (scripts : List Script)
  /-- The prover has failed, and the hard test has had this result. -/
  | tested (result : Except String Nat)
  /-- The conjecture has this proof without induction, and the plan drops such conjectures. -/
  | routine (proof : String)
  /-- The prover has failed, and its best partial proof leaves these statements open. -/
  | unsettled (stuck : Array String)

/-- A stuck goal with more characters than this is not worth a candidate's place. -/
def maxStuckLength : Nat := 160

/-- What `failure` leaves to prove, as text that Lean reads back. -/
def stuckStatements (failure : Failure) : TermElabM (Array String) :=
  failure.stuck.filterMapM fun statement => Option.join <$> tryWithin screenHeartbeats do
    let text? ← TheoremText.of? statement #[] (fun _ => false) []
    return (text?.map (·.statement)).filter (·.length ≤ maxStuckLength)

/-- An attempt to prove `conjecture` with `effort`, for any thread. -/
def tryConjecture (conjecture : Conjecture) (effort : Effort) (lemmas : Lemmas) :
    SearchM (TermElabM AttemptResult) := do
  let (search, test) := (← read, ← hardTest conjecture)
  let deepens := search.plan.deepens
  let config := { effort.config with
    seed := search.seed, deadline? := search.workDeadline
    minimizesFully := deepens, sketches := deepens && effort.config.inventsLemmas }
  return do
    if deepens && effort.cost == 0 then
      if let some proof ← immediateProof? conjecture lemmas search.plan.lemmas then
        return .routine proof
    match ← proveConjecture conjecture config lemmas with
    | .ok scripts =>
      let some script := scripts.head?.filter fun _ => deepens | return .proved scripts
      if script.isRoutine then return .routine (← script.summary conjecture)
      let proof? ← routineProof? conjecture lemmas search.plan.lemmas (proveConjecture conjecture)
      return proof?.elim (.proved scripts) .routine
    | .error failure =>
      if effort.retests && conjecture.needsHardTest then .tested <$> test
      else .unsettled <$> stuckStatements failure

/--
What the last of the plan's priorities adds to the cost of an attempt, against the first. Every law
still gets the quick efforts before any gets a slow one.
-/
def priorityRange : Nat := 5

/-- What `conjecture` adds to the cost of an attempt: by the plan's priorities, or by its oddness. -/
def Plan.costOf (plan : Plan) (conjecture : Conjecture) : Nat :=
  (plan.priorities.idxOf? conjecture.origin).elim conjecture.totalCost fun place =>
    priorityRange * place / plan.priorities.size + conjecture.evidence.cost

/--
What is taken off the cost of an attempt at a language model's law. The user has paid for those few,
so they get case splits before the many laws of the later rounds are examined.
-/
def modelDiscount : Nat := 4

/-- A possible attempt to prove a conjecture. -/
structure Candidacy where
  /-- The conjecture to prove. -/
  conjecture : Conjecture
  /-- How hard to try. -/
  effort : Effort
  /--
  The conjecture's `Plan.costOf`, plus `Effort.cost`, plus `Effort.retryCost` for each earlier try.
  -/
  cost : Nat

/-- How many proved conjectures are about the functions that `conjecture` reaches. -/
def lemmaCount (conjecture : Conjecture) (lemmas : Lemmas) :
    StateRefT ProofHistory SearchM Nat := do
  let reachable ← ((← get).reachable.find? conjecture.name).getDM
    (withDependencies conjecture.functions (pure <| lemmas.functions.contains ·))
  modify fun history =>
    { history with reachable := history.reachable.insert conjecture.name reachable }
  return (← getOutcome).conjectures.countP fun other =>
    other.proof?.isSome && other.functions.all reachable.contains

/--
Runs the cheapest new attempts that cost at most `maxCost`, `Plan.provers` of them in parallel, and
accepts their proofs in order. Returns whether there were any.
-/
def runBatch (efforts : List Effort) (maxCost : Nat) : StateRefT ProofHistory SearchM Bool := do
  let (tried, { plan, journal, outcome, .. }, lemmas) :=
    ((← get).tried, ← read, ← currentLemmas)
  let earlier (conjecture : Conjecture) := tried.getD conjecture.name []
  let unproved := ((← getOutcome).conjectures.filter (·.proof?.isNone)).toList
  let attempts : List Candidacy := unproved.flatMap fun conjecture =>
    let isImportant := conjecture.isSpecification || conjecture.help == .needed || plan.deepens
    let own := plan.costOf conjecture
    let discount := if conjecture.proposer == "model" then modelDiscount else 0
    (efforts.filter (isImportant || !·.isForSpecifications)).map fun effort =>
      let retries := (earlier conjecture).countP (·.1 == effort.cost)
      { conjecture, effort
        cost := own + effort.cost + effort.retryCost * retries - discount }
  let mut running : Array (Conjecture × _) := #[]
  for { conjecture, effort, cost } in attempts.mergeSort (·.cost ≤ ·.cost) do
    if running.size == plan.provers || cost > maxCost then break
    if running.any (·.1.name == conjecture.name) then continue
    let attempt := (effort.cost, ← lemmaCount conjecture lemmas)
    if attempt ∈ earlier conjecture then continue
    modify fun history =>
      { history with tried := history.tried.insert conjecture.name (attempt :: earlier conjecture) }
    let work ← tryConjecture conjecture effort lemmas
    running := running.push
      (conjecture, ← inParallel (journal.run? (proofStep conjecture) work.run'.run'))
  for (conjecture, task) in running do
    match ← IO.wait task with
    | .ok (some (.proved scripts)) =>
      if plan.screens && conjecture.states?.isNone && scripts.any (·.isExact) then
        dropConjecture conjecture .known
      else discard <| journal.run? (proofStep conjecture) (acceptProof conjecture scripts)
    | .ok (some (.routine proof)) => dropConjecture conjecture .trivial proof
    | .ok (some (.unsettled stuck)) =>
      unless stuck.isEmpty do modifyConjecture conjecture.name ({ · with stuck })
    | .ok (some (.tested result)) => recordHardTest conjecture result
    | .ok none =>
      addWarning outcome s!"Not proved, since the attempt crashes Lean: {conjecture.statement}"
    | _ => pure ()
  Core.checkInterrupted
  return !running.isEmpty

/--
Makes every attempt that costs at most `maxCost`, including those that new lemmas make possible.
-/
public def proveAll (maxCost : Nat) : StateRefT ProofHistory SearchM Unit := do
  let efforts := efforts ++ if (← read).seconds ≥ librarySeconds then [libraryEffort] else []
  while ← not <$> isLate <&&> runBatch efforts maxCost do pure ()

/--
Takes each proved conjecture off the list that follows at once from the others, the longest
first. It stays as a lemma.
-/
public def unlistCorollaries : SearchM Unit := do
  let (lemmas, env) := (← currentLemmas, ← getEnv)
  let results : SearchM _ :=
    return (← getOutcome).conjectures.filter fun law => law.isListed && law.proof?.isSome
  for law in (← results).insertionSort (·.signature.length > ·.signature.length) do
    let outcome ← getOutcome
    let others := (← results).filter fun other =>
      !(outcome.withLemmas other).any (·.name == law.name)
    let known := (← read).plan.lemmas ++ others.map (declaredName env ·.name)
    if let some proof ← immediateProof? law lemmas known then
      modifyConjecture law.name ({ · with isListed := false })
      recordDropped { law.dropped .redundant with detail := proof }

/--
Spends all the time that is left on `conjecture`, and records what stands in the way of a proof.
-/
public def proveAlone (conjecture : Conjecture) : SearchM Unit := do
  let { deadline, seconds, seed, plan, .. } ← read
  let config := { Config.within seconds deadline with seed }
  let (lemmas, own) := (← currentLemmas, ← ownFunctions conjecture.type)
  -- Beside the user's own functions, those of the library are best left to their `simp` lemmas.
  let functions := if own.isEmpty then lemmas.functions else own
  match ← proveConjecture conjecture config { lemmas with functions, hints := plan.lemmas } with
  | .ok scripts => acceptProof conjecture scripts (onlyStandalone := plan.standalone)
  | .error { counterexample? := some lines, .. } =>
    dropConjecture conjecture .false (← counterexampleText lines)
  | .error failure => modifyConjecture conjecture.name ({ · with unproved? := some {
      stop := failure.stop, detail := failure.description
      goals := failure.goals, lemmas := failure.lemmas } })

end Interesting.Search
