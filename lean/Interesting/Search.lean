module

public import Interesting.Search.Report
public import Interesting.Search.State
import Interesting.Search.Rounds

/-!
The search for conjectures, which joins the explorer, the tester and the prover. `Job.start` runs
one on a thread of its own, and `Job.poll` waits for its outcome.

This module is the root of a shared library, and imports all the layers in it.
-/

open Lean Elab

namespace Interesting.Search

/-- A search that runs on a thread of its own. -/
public structure Job where
  /-- What the search has found so far. -/
  outcome : IO.Ref Outcome
  /-- The task that runs the search. -/
  task : Task (Except Exception Unit)
  /-- Setting this token stops the search. -/
  cancelTk : IO.CancelToken
  /-- When the search's time is up, by `IO.monoMsNow`. -/
  deadline : Nat

/-- Starts a search in the scope of the current command. The command's state does not change. -/
public def Job.start (request : Request) (unfinished : Array Unfinished := #[]) :
    Command.CommandElabM Job := do
  let deadline := (← IO.monoMsNow) + 1000 * request.seconds
  let (outcome, cancelTk, scope) :=
    (← IO.mkRef ({} : Outcome), ← IO.CancelToken.new, ← Command.getScope)
  let search (_ : Unit) : Command.CommandElabM Unit := do
    modify fun state => { state with messages := {}, infoState.enabled := false }
    Command.modifyScope fun scope =>
      { scope with opts := Elab.async.set (maxHeartbeats.set scope.opts 0) false }
    Command.liftTermElabM (run request unfinished scope deadline outcome)
  let action ← Command.wrapAsync search cancelTk
  return { outcome, cancelTk, deadline, task := ← EIO.asTask (action ()) .dedicated }

/-- For how many milliseconds `Job.poll` sleeps while the search goes on. -/
def pollMillis : UInt32 := 10

/--
The outcome of `job` if the search has ended or its time is up, and else `none` after a short sleep.
A tactic that hangs cannot delay the outcome.
-/
public def Job.poll (job : Job) : IO (Option Outcome) := do
  if ← IO.hasFinished job.task then
    if let .error error := job.task.get then
      unless error.isInterrupt do throw (.userError (← error.toMessageData.toString))
  else if (← IO.monoMsNow) < job.deadline then
    IO.sleep pollMillis
    return none
  job.cancelTk.set
  job.outcome.get

end Interesting.Search
