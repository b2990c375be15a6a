module

public import Interesting.Search.State
import Interesting.Compat.Declarations
import Interesting.Explore
import Interesting.Search.HardTest
import Interesting.Search.Schedule
import Interesting.Search.TextCandidates
import Interesting.Search.Unfinished
import Lean.Meta.Eqns

/-!
The stages of a search: propose, screen, test and prove. They run in rounds, so that the simplest
laws come first. Each stage is bounded by counts, and the clock only cuts the search short.
-/

open Lean Meta Elab

namespace Interesting.Search

/-- The limits of one round. -/
structure Round where
  /-- How many conjectures the round admits. -/
  conjectures : Nat
  /-- The highest cost of a candidate that the round examines. -/
  candidateCost : Nat
  /-- The highest cost of a proof attempt that the round makes. See `Attempt.cost`. -/
  attemptCost : Nat

/-- The rounds in which the proposers are asked. The first proves almost nothing, and is quick. -/
def rounds : List Round := [
  { conjectures := 8, candidateCost := 8, attemptCost := 0 },
  { conjectures := 24, candidateCost := 12, attemptCost := 8 },
  { conjectures := 40, candidateCost := 15, attemptCost := 8 },
  { conjectures := 40, candidateCost := 20, attemptCost := 16 }]

/-- The round after `rounds`, which admits the guesses, and in which the prover tries hardest. -/
def lastRound : Round := { conjectures := 30, candidateCost := 20, attemptCost := 40 }

/-- The highest cost of the candidates that fill up a plan's quota after `rounds`. -/
def quotaCandidateCost : Nat := 24

/-- The highest cost of a proof attempt in a search that has only text candidates. -/
def textAttemptCost : Nat := 60

/-- The theorems that define `name` and that `rfl` does not prove: constructors, or equations. -/
def definingTheorems (name : Name) : MetaM (Array Name) := do
  if let .inductInfo info ← getConstInfo name then return info.ctors.toArray
  unless Compat.isWellFounded (← getEnv) name do return #[]
  return (← getEqnsFor? name).getD #[]

/-- The queue at the start of a search, which holds the plan's text candidates. -/
def initialQueue (tester : Test.SharedTester) : SearchM Queue := withLCtx {} {} do
  let { focus, helpers, related, .. } := (← read).explored
  let defining ← (focus ++ helpers).flatMapM (definingTheorems ·)
  let { unfinished, background, plan, .. } ← read
  let stated := related ++ defining ++ if plan.finishes then background.unproved else #[]
  let library ← (stated.filter fun name => !unfinished.any (·.name == name)).foldlM
    (init := ({} : Index)) (·.add <| .constant ·)
  Queue.addTextCandidates { library, tester } >>= Queue.addUnfinished

/-- Tests and proves the plan's text candidates, with no proposers. -/
def runTextCandidates (tester : Test.SharedTester) : SearchM Unit := do
  let given := (← read).plan.offers
  let queue ← initialQueue tester
  discard <| (admit given.size (given.foldl (max · ·.cost) 0)).run { queue with guesses? := none }
  let { deepens, provers, .. } := (← read).plan
  match (← getOutcome).conjectures, deepens with
  | #[only], false => if provers > 0 then proveAlone only
  | _, _ => discard <| (proveAll textAttemptCost).run {}
  if deepens then unlistCorollaries

/-- Runs all rounds, in the local context of an exploration. -/
def runRounds (sources : Explore.Sources) : SearchM Unit := do
  let mut (queue, history) := (← initialQueue sources.tester, ({} : ProofHistory))
  -- A statement is closed, and so must not find the instances of the exploration's carrier type.
  let closed {α : Type} (x : SearchM α) := withLCtx {} {} x
  let (context, instances) := (← getLCtx, ← getLocalInstances)
  let { journal, outcome, unfinished, .. } ← read
  (_, queue) ← closed ((admit unfinished.size 0).run queue)
  let (goals, queue') ← closed (attemptTargets.run queue)
  queue := queue'
  for round in rounds, index in *...rounds.length do
    for proposer in Explore.proposers, number in *...Explore.proposers.length do
      if ← isLate then break
      let step := s!"propose {index} {number}"
      let some candidates ← journal.run? step (proposer.propose sources index)
        | addWarning outcome s!"Some candidates by {proposer.name} are missing: it crashes Lean."
          continue
      queue := queue.add proposer.name <| candidates.map fun candidate =>
        { candidate with statement := withLCtx context instances candidate.statement }
    (_, queue) ← closed ((admit round.conjectures round.candidateCost).run queue)
    closed (assessHelp goals)
    (_, history) ← closed ((proveAll round.attemptCost).run history)
  (_, queue) ← closed ((admit (← read).plan.quota quotaCandidateCost).run queue)
  discard <| closed ((admit lastRound.conjectures lastRound.candidateCost).run queue.onlyGuesses)
  discard <| closed ((proveAll lastRound.attemptCost).run history)

/-- Runs the search for `request` to its end, and keeps `outcome` up to date as it goes. -/
public def run (request : Request) (unfinished : Array Unfinished) (scope : Command.Scope)
    (deadline : Nat) (outcome : IO.Ref Outcome) : TermElabM Unit := do
  let { background, named, plan, seed, .. } := request
  let related := (plan.varied ++ plan.lemmas ++ background.related).toList.eraseDups.toArray
  let explored ← Explore.Context.of { background with related } named (buildsTerms := plan.proposes)
  let explored := { explored with varied := plan.varied, deepens := plan.deepens }
  let about := if explored.theorems.isEmpty then explored.focus else background.subjects
  outcome.set { about := about.map privateToUserName, warnings := explored.warnings }
  let file? ← plan.journal.mapM (IO.FS.Handle.mk · .append)
  let journal := { file?, skipped := plan.skipped }
  let context : Context :=
    { toRequest := request, explored, unfinished, journal, scope, deadline, outcome }
  let tester ← Test.SharedTester.new (request.tests?.getD Test.defaultCases) seed
    (approximateQuantifiers := plan.proposes)
  if plan.proposes then
    controlAt MetaM fun runInBase =>
      Explore.withExploration explored tester (addWarning outcome) fun sources =>
        runInBase ((runRounds sources).run context)
  else (runTextCandidates tester).run context
  let isComplete := !plan.proposes || !(← isLate.run context)
  unless plan.deepens && !plan.proposes do testRestHard.run context
  outcome.modify ({ · with isComplete })

end Interesting.Search
