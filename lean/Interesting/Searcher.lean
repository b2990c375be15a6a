module

import Interesting.Extract.Serve
import Interesting.Search.Report
import Interesting.Search.Rounds
import Interesting.Worker.Prompt
import Interesting.Worker.Checks
import Interesting.Worker.Open
import Std.Internal.UV.System

/-!
The worker: a process that does one job at a time for `rust/src/project/workers.rs`. A job runs on a
thread of its own, so that the core can always ask after it, and end the process if it goes too far.
-/

open Lean Elab Interesting.Extract Interesting.Suggest

namespace Interesting.Searcher

structure Worker where
  /-- The end of the open file. -/
  state? : Option Command.State := none
  /-- The job that is under way. -/
  job : Task (Except IO.Error Json) := .pure (.ok .null)
  /-- Its search, if it is one, and how many of its proofs were reported. -/
  search? : Option (Job × Nat) := none

def atEnd {α : Type} (worker : Worker) (x : Command.CommandElabM α) : IO α := do
  let some state := worker.state? | throw (.userError "no file is open")
  let context : Command.Context :=
    { fileName := "suggest", fileMap := default, snap? := none, cancelTk? := none }
  match ← ((x.run context).run' state).toBaseIO with
  | .ok value => return value
  | .error error => throw (.userError (← error.toMessageData.toString))

def perform (worker : IO.Ref Worker) (verb : String) (job : Json) : IO Json := do
  let field {α : Type} [FromJson α] (name : String) : IO α := IO.ofExcept (job.getObjValAs? α name)
  let run (x : Command.Scope → TermElabM Json) : IO Json := do
    atEnd (← worker.get) do Command.liftTermElabM (x (← Command.getScope))
  match verb with
  | "open" =>
    let (state, errors) ← Source.open (← IO.ofExcept (fromJson? job))
    worker.modify ({ · with state? := state })
    return errors
  | "search" =>
    let search ← atEnd (← worker.get) (Job.start (← IO.ofExcept (fromJson? job)))
    worker.modify ({ · with search? := some (search, 0) })
    repeat
      if let some outcome ← search.poll then return toJson outcome.report
  | "brief" => run fun _ => do brief (← field "names") (← field "most")
  | "encode" => run fun _ => do encodeStatement (← field "statement")
  | "screen" => run fun _ => do screenStatement (← field "statement") (← field "given")
  | "look up" => run fun _ => do lookUp (← field "statement")
  | "define" => run fun scope => do checkDefinitions scope (← field "texts")
  | "verify" => run fun scope => do
    verifyProof scope (← field "name") (← field "statement") (← field "proof") (← field "trusted")
  | _ => throw <| .userError s!"unknown job {verb}"

/-- For how many milliseconds a poll waits. -/
def patience : Nat := 40

/-- The job's result once it has one, and the most memory that the process has had, in kilobytes. -/
def poll (job : Task (Except IO.Error Json)) : IO Json := do
  for _ in *...patience do
    if ← IO.hasFinished job then break
    IO.sleep 1
  let memory := (← Std.Internal.UV.System.getrusage).maxRSS.toNat
  let result ← if ← IO.hasFinished job then IO.ofExcept job.get else pure .null
  return json% { result: $result, memory: $memory }

/-- The report of the search that is under way, if it has proved more since the last. -/
def peek (worker : IO.Ref Worker) : IO Json := do
  let some (search, reported) := (← worker.get).search? | return .null
  let outcome ← search.outcome.get
  let proved := outcome.conjectures.countP (·.proof?.isSome)
  worker.modify ({ · with search? := some (search, proved) })
  return if proved == reported then .null else toJson outcome.report

def answer (worker : IO.Ref Worker) (verb : String) (args : Array String) : IO ByteArray := do
  let reply ← match verb with
    | "poll" => poll (← worker.get).job
    | "peek" => peek worker
    | _ =>
      worker.modify ({ · with search? := none })
      let job ← IO.asTask (perform worker verb (← IO.ofExcept (Json.parse args[0]!))) .dedicated
      worker.modify ({ · with job })
      poll job
  return reply.compress.toUTF8

end Interesting.Searcher

/-- Answers the core's requests. When those end, so does the job. -/
public def main : IO Unit := do
  try serve (Interesting.Searcher.answer (← IO.mkRef {})) finally IO.Process.forceExit (α := Unit) 0
