module

public import Interesting.Explore.Propose.Proposer
public import Interesting.Search.Screen
public import Interesting.Search.State
import Interesting.Extract.Elaborate
import Interesting.Prove.Tactic
import Interesting.Test.Models

/-! Takes the candidates through the screen and the tests, the plainest first. -/

open Lean Meta Elab

namespace Interesting.Suggest

/-- The candidates that wait, and what they are compared with. -/
public structure Queue where
  /-- Each with its proposer. -/
  waiting : List (String × Candidate) := []
  /--
  Those that no test could run. They wait until the rest has had its time, and then this is gone.
  -/
  guesses? : Option (Array (String × Candidate)) := some #[]
  /-- The statements that were looked at. -/
  seen : Std.HashSet Expr := {}
  /-- How many candidates were. -/
  examined : Nat := 0
  /-- The theorems about the focus. -/
  library : Index
  /-- The conjectures that were tested. -/
  accepted : Index := {}
  /-- What the tester knows. -/
  lab : Lab

/-- What screening one candidate may take, in thousands of allocations. -/
def screenHeartbeats : Nat := 20000

def examine (proposer : String) (candidate : Candidate) (type : Expr) :
    StateRefT Queue SearchM (Except (Reason × String) Conjecture) := do
  let search ← readThe Search
  let { screens, .. } := search.plan
  let used := type.getUsedConstants
  let functions := (search.focus ++ search.helpers).filter used.contains
  let isVariation := proposer == "variation" && !search.theorems.isEmpty
  let isListed := search.focus.any used.contains || isVariation || !screens
  if screens then
    if functions.isEmpty && !isListed then return .error (.irrelevant, "")
    if ← (← get).library.covers type then return .error (.known, "")
    if ← (← get).accepted.covers type then return .error (.redundant, "")
  let (verdict, lab) ← (test type (search.tests?.getD usualTests) search.seed).run (← get).lab
  modify ({ · with lab })
  let (tests, evidence) ← match verdict with
    | .refuted claim values =>
      let lines ←
        if candidate.text?.isNone then pure #[] else (claim.counterexample values).run' lab
      return .error (.false, ", ".intercalate (← lines.toList.mapM (·.toString)))
    | .sparse => if screens then return .error (.vacuous, "") else pure (0, .kinship)
    | .passed cases => pure (cases, Evidence.tests)
    | .plausible => pure (0, .models)
    | .untested => pure (0, if candidate.isGuess then .none else .kinship)
  if evidence == .none && (← get).guesses?.isSome then return .error (.unfounded, "")
  if screens then
    if let some reason ← idleness? type (evidence matches .tests | .models) then
      return .error (reason, "")
  let taken := (← found).conjectures.map (·.name)
  let some toWording ← Wording.of? type functions taken.contains | return .error (.malformed, "")
  let env ← getEnv
  -- Who names a theorem wants its variations before other laws about its functions.
  let isAside := !search.theorems.isEmpty && !isVariation
  return .ok {
    toWording, type, proposer, tests, functions, isListed, evidence
    cost := candidate.cost + if isAside then 4 else 0
    origin := candidate.text?.getD toWording.statement
    encoded := (Extract.Conjecture.of env env type).encoded }

/-- Records a candidate as dropped. -/
public def drop (dropped : Dropped) : SearchM Unit :=
  update fun outcome => { outcome with dropped := outcome.dropped.push dropped }

/-- Adds `conjecture`. If it was run, the earlier ones that it covers stay only as lemmas. -/
def enter (conjecture : Conjecture) : StateRefT Queue SearchM Unit := do
  let mut conjectures := (← found).conjectures
  if conjecture.evidence matches .tests | .models then
    let accepted ← (← get).accepted.add (.inr conjecture.type)
    modify ({ · with accepted })
    let alone ← Index.add {} (.inr conjecture.type)
    conjectures ← conjectures.mapM fun other => do
      unless ← pure other.isListed <&&> alone.covers other.type do return other
      drop (other.drop .redundant)
      return { other with isListed := false }
  update ({ · with conjectures := conjectures.push conjecture })

/-- Adds candidates. -/
public def Queue.add (queue : Queue) (proposer : String) (candidates : Array Candidate) : Queue :=
  let all := queue.waiting ++ candidates.toList.map (proposer, ·)
  { queue with waiting := all.mergeSort (·.2.cost ≤ ·.2.cost) }

/-- Leaves only the guesses waiting, which a proof may yet bear out. -/
public def Queue.ofGuesses (queue : Queue) : Queue :=
  { queue with waiting := (queue.guesses?.getD #[]).toList, guesses? := none }

/-- Screens and tests the candidates that cost `limit` at most, until `count` more have passed. -/
public def admit (count limit : Nat) : StateRefT Queue SearchM Unit := do
  let search ← readThe Search
  let { quota, settled, .. } := search.plan
  let (stop, budget) := ((← found).conjectures.size + count, (← get).examined + 12 * count)
  repeat
    let (proposer, candidate) :: waiting := (← get).waiting | break
    if (← found).conjectures.size ≥ stop || candidate.cost > limit then break
    if (← get).examined ≥ (if quota > 0 then min quota budget else budget) then break
    modify ({ · with waiting })
    -- Variations are many and short, and most are false. They get a third of a quota at most.
    if quota > 0 && proposer == "variation" then
      let { conjectures, dropped, .. } ← found
      let taken :=
        conjectures.countP (·.proposer == proposer) + dropped.countP (·.proposer == proposer)
      if 3 * taken ≥ quota then continue
    let some type ← attempt screenHeartbeats candidate.statement | continue
    let (key, queue) := (type.hash.toNat, ← get)
    if settled.contains key || queue.seen.contains type && candidate.text?.isNone then continue
    let examined ← attempt screenHeartbeats ((examine proposer candidate type).run queue search)
    let (verdict, queue) := examined.getD (.error (.malformed, ""), queue)
    if verdict matches .error (.unfounded, _) then
      let guess := (proposer, { candidate with statement := pure type })
      -- Guesses come by the thousand, and most are never looked at again.
      let examined := queue.examined + (quota == 0).toNat
      set { queue with guesses? := queue.guesses?.map (Array.push · guess), examined : Queue }
      continue
    set { queue with seen := queue.seen.insert type, examined := queue.examined + 1 }
    match verdict with
    | .ok conjecture => enter conjecture
    | .error (reason, detail) =>
      let statement ← candidate.text?.getDM (if quota > 0 then lineOf type else pure "")
      drop { reason, detail, statement, proposer, key }

end Interesting.Suggest
