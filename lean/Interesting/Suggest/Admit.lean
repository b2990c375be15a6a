module

public import Interesting.Suggest.Propose.Proposer
public import Interesting.Suggest.Screen
public import Interesting.Suggest.State
import Interesting.Extract.Conjecture
import Interesting.Suggest.Prove.Attempt
import Interesting.Suggest.Test.Models

/-! Takes the candidates through the screen and the tests, the plainest first. -/

open Lean Meta Elab

namespace Interesting.Suggest

/-- The candidates that wait, and what they are compared with. -/
public structure Queue where
  /-- Each with its proposer. -/
  waiting : List (String × Candidate) := []
  /-- Those that no test could run. They wait until the rest has had its time, and then this is gone. -/
  guesses? : Option (Array (String × Candidate)) := some #[]
  /-- The statements that were looked at. -/
  seen : Std.HashSet Expr := {}
  /-- The theorems about the focus. -/
  library : Index
  /-- The conjectures that were tested. -/
  accepted : Index := {}
  /-- What the tester knows. -/
  lab : Lab

/-- What screening one candidate may take, in thousands of allocations. -/
def screenHeartbeats : Nat := 20000

def examine (proposer : String) (candidate : Candidate) (type : Expr) :
    StateRefT Queue SearchM (Except Reason Conjecture) := do
  let search ← readThe Search
  let used := type.getUsedConstants
  let functions := (search.focus ++ search.helpers).filter used.contains
  let isListed := search.focus.any used.contains || proposer == "variation" && !search.theorems.isEmpty
  if functions.isEmpty && !isListed then return .error .irrelevant
  if ← (← get).library.covers type then return .error .known
  if ← (← get).accepted.covers type then return .error .redundant
  let (verdict, lab) ← (test type search.tests search.seed).run (← get).lab
  modify ({ · with lab })
  let (tests, evidence) ← match verdict with
    | .refuted .. => return .error .false
    | .sparse => return .error .vacuous
    | .passed cases => pure (cases, Evidence.tests)
    | .plausible => pure (0, .models)
    | .untested => pure (0, if candidate.isGuess then .none else .kinship)
  if evidence == .none && (← get).guesses?.isSome then return .error .unfounded
  if let some reason ← idleness? type (evidence matches .tests | .models) then return .error reason
  let taken := (← found).conjectures.map (·.name)
  let some toWording ← Wording.of? type functions taken.contains | return .error .malformed
  let env ← getEnv
  -- Who names a theorem wants its variations before other laws about its functions.
  let cost := candidate.cost + if search.theorems.isEmpty || proposer == "variation" then 0 else 4
  return .ok {
    toWording, type, proposer, tests, functions, isListed, evidence, cost
    encoded := (Extract.Conjecture.of env env type).encoded }

def drop (reason : Reason) : SearchM Unit :=
  update fun outcome => { outcome with dropped := outcome.dropped.push reason }

/-- Adds `conjecture`. If it was run, the earlier ones that it covers stay only as lemmas. -/
def enter (conjecture : Conjecture) : StateRefT Queue SearchM Unit := do
  let mut conjectures := (← found).conjectures
  if conjecture.evidence matches .tests | .models then
    let accepted ← (← get).accepted.add (.inr conjecture.type)
    modify ({ · with accepted })
    let alone ← Index.add {} (.inr conjecture.type)
    conjectures ← conjectures.mapM fun other => do
      unless ← pure other.isListed <&&> alone.covers other.type do return other
      drop .redundant
      return { other with isListed := false }
  update ({ · with conjectures := conjectures.push conjecture })

/-- Adds candidates. -/
public def Queue.add (queue : Queue) (proposer : String) (candidates : Array Candidate) : Queue :=
  { queue with waiting := (queue.waiting ++ candidates.toList.map (proposer, ·)).mergeSort (·.2.cost ≤ ·.2.cost) }

/-- Leaves only the guesses waiting, which a proof may yet bear out. -/
public def Queue.ofGuesses (queue : Queue) : Queue :=
  { queue with waiting := (queue.guesses?.getD #[]).toList, guesses? := none }

/-- Screens and tests the candidates that cost `limit` at most, until `count` more have passed. -/
public def admit (count limit : Nat) : StateRefT Queue SearchM Unit := do
  let stop := (← found).conjectures.size + count
  for _ in *...(12 * count) do
    let (proposer, candidate) :: waiting := (← get).waiting | break
    if (← found).conjectures.size ≥ stop || candidate.cost > limit then break
    modify ({ · with waiting })
    let (search, queue) := (← read, ← get)
    let some type ← attempt screenHeartbeats candidate.statement | drop .malformed; continue
    if queue.seen.contains type then continue
    let some (verdict, queue) ← attempt screenHeartbeats (((examine proposer candidate type).run queue).run search)
      | drop .malformed; continue
    if verdict matches .error .unfounded then
      set queue
      modify fun queue => { queue with guesses? := queue.guesses?.map (·.push (proposer, { candidate with statement := pure type })) }
      continue
    set { queue with seen := queue.seen.insert type }
    match verdict with
    | .ok conjecture => enter conjecture
    | .error reason => drop reason

end Interesting.Suggest
