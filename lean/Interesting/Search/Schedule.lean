module

public import Interesting.Prove
public import Interesting.Search.State
import Interesting.Base.Text
import Interesting.Search.Accept

/-!
Schedules the prover over the unproved conjectures. Each attempt has a cost, the cheapest go first,
and each proved conjecture becomes a lemma for the others.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- What the scheduler remembers between rounds. -/
public structure ProofHistory where
  /-- For each conjecture, the selections that it was tried with, the newest first. -/
  tried : NameMap (List Selection) := {}
  /-- The cache of premise selection. -/
  cache : SelectionCache := {}

/--
What an effort adds to the cost of an attempt. So a simple law is tried hard before an odd one is
tried at all.
-/
def effortCost : Effort → Nat
  | .quick => 0
  | .thorough => 4
  | .deep => 9
  | .library => 24

/-- What each earlier attempt at the same effort adds to the cost of an attempt. -/
def retryCost : Effort → Nat
  | .quick => 3
  | _ => 5

/-- How many more `indirectLemmas` are needed to repeat a `deep` attempt with the same facts. -/
def minNewIndirectLemmas : Nat := 4

/--
The shortest time limit, in seconds, at which `exact?` is tried. It builds an index of the library
on all cores, and cannot be stopped.
-/
def librarySeconds : Nat := 30

/-- Whether an attempt with `new` would add too little to an earlier one with `old`. -/
def isRepeat (new old : Selection) : Bool :=
  match new.effort with
  | .quick => old.simpArgs == new.simpArgs
  | .thorough => old.effort == .thorough && old.grindArgs == new.grindArgs
  | .deep => old.effort == .deep && old.grindArgs == new.grindArgs &&
    new.indirectLemmas.size < old.indirectLemmas.size + minNewIndirectLemmas
  | .library => old.effort == .library

/-- What the prover may use now: the explored functions, their theorems, and what was proved. -/
def currentLemmas : SearchM Lemmas := do
  let { focus, helpers, siblings, related, .. } := (← read).explored
  let proved := (← getOutcome).conjectures.filter (·.proof?.isSome)
  return {
    functions := focus ++ helpers ++ siblings
    known := related
    proved := (proved.insertionSort (·.cost < ·.cost)).map fun { name, type, .. } =>
      { name, type } }

/-- Searches for a proof of `conjecture`, in the context that its theorem would have. -/
def proveConjecture? (conjecture : Conjecture) (selection : Selection) :
    TermElabM (Option Script) :=
  inNamespaceOf conjecture.name <| Term.withDeclName conjecture.name <|
    withNamedBinders conjecture.type fun _ conclusion => do
      proveWith? selection (← mkGoal conclusion)

/-- A possible attempt to prove a conjecture. -/
structure Attempt where
  /-- The conjecture to prove. -/
  conjecture : Conjecture
  /-- How hard to try. -/
  effort : Effort
  /-- The conjecture's `totalCost`, plus `effortCost`, plus `retryCost` for each earlier try. -/
  cost : Nat

/--
Runs the cheapest new attempts that cost at most `maxCost`, `Plan.provers` of them in parallel, and
accepts their proofs in order. Returns whether there were any.
-/
def runBatch (efforts : List Effort) (maxCost : Nat) : StateRefT ProofHistory SearchM Bool := do
  let (tried, plan, lemmas) := ((← get).tried, (← read).plan, ← currentLemmas)
  let earlier (conjecture : Conjecture) := tried.getD conjecture.name []
  let unproved := ((← getOutcome).conjectures.filter (·.proof?.isNone)).toList
  let attempts : List Attempt := unproved.flatMap fun conjecture => efforts.map fun effort =>
    let retries := (earlier conjecture).countP (·.effort == effort)
    { conjecture, effort
      cost := conjecture.totalCost + effortCost effort + retryCost effort * retries }
  let mut running : Array (Conjecture × _) := #[]
  for { conjecture, effort, cost } in attempts.mergeSort (·.cost ≤ ·.cost) do
    if running.size == plan.provers || cost > maxCost then break
    let { name, type, .. } := conjecture
    if running.any (·.1.name == name) then continue
    let (selection, cache) ← (select lemmas { name, type } effort).run (← get).cache
    modify ({ · with cache })
    if (earlier conjecture).any (isRepeat selection) then continue
    modify fun history =>
      { history with tried := history.tried.insert name (selection :: earlier conjecture) }
    let run ← Core.wrapAsync (fun _ : Unit => (proveConjecture? conjecture selection).run'.run')
      (← readThe Core.Context).cancelTk?
    running := running.push (conjecture, ← EIO.asTask (run ()) .dedicated)
  for (conjecture, task) in running do
    let .ok (some script) ← IO.wait task | continue
    if plan.screens && script.isExact then
      modifyOutcome fun outcome => { outcome with
        conjectures := outcome.conjectures.filter (·.name != conjecture.name),
        dropped := outcome.dropped.push (conjecture.dropped .known) }
    else acceptProof conjecture script
  Core.checkInterrupted
  return !running.isEmpty

/--
Makes every attempt that costs at most `maxCost`, including those that new lemmas make possible.
-/
public def proveAll (maxCost : Nat) : StateRefT ProofHistory SearchM Unit := do
  let searchesLibrary := (← read).seconds ≥ librarySeconds
  let efforts := [.quick, .thorough, .deep] ++ if searchesLibrary then [.library] else []
  while ← runBatch efforts maxCost do pure ()

end Interesting.Search
