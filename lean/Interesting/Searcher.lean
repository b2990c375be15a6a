module

import Interesting.Compat.Process
import Interesting.Extract.Serve
import Interesting.Search
import Interesting.Worker.Checks
import Interesting.Worker.Open
import Interesting.Worker.Prompt
import Interesting.Worker.Sorries

/-!
The program `interesting-search`: a worker process that does one job at a time for the Rust core. A
job runs on a thread of its own, so that the core can always poll it, and can end the process when a
limit is passed.
-/

open Lean Elab Interesting.Search

namespace Interesting.Worker

/-- The state of a worker process. -/
structure State where
  /-- The file at whose end the jobs run, once it is open. -/
  file? : Option OpenFile := none
  /-- The current job. -/
  job : Task (Except IO.Error Json) := .pure (.ok .null)
  /-- The search of the current job, if that is a search. -/
  search? : Option Job := none
  /-- How many proofs of that search `peek` has reported. -/
  reported : Nat := 0

/-- The file that the worker has opened. -/
def openFile (worker : IO.Ref State) : IO OpenFile := do
  (← worker.get).file?.getDM (throw (.userError "no file is open"))

/-- Runs `action` as a command at the end of the open file. -/
def atEndOfFile {α : Type} (worker : IO.Ref State) (action : Command.CommandElabM α) : IO α := do
  runAt (← openFile worker).state action

/-- Does the job `verb` with the arguments `job`, and returns its result. -/
def runJob (worker : IO.Ref State) (verb : String) (job : Json) : IO Json := do
  let field {α : Type} [FromJson α] (name : String) : IO α := IO.ofExcept (job.getObjValAs? α name)
  let run (x : Command.Scope → TermElabM Json) : IO Json :=
    atEndOfFile worker do Command.liftTermElabM (x (← Command.getScope))
  match verb with
  | "open" =>
    let (file, errors) ← Source.open (← IO.ofExcept (fromJson? job))
    worker.modify ({ · with file? := file })
    return errors
  | "search" =>
    let search ← atEndOfFile worker (Job.start (← IO.ofExcept (fromJson? job)))
    worker.modify ({ · with search? := search, reported := 0 })
    repeat
      if let some outcome ← search.poll then return toJson outcome.report
  | "brief" => run fun _ => do promptContext (← field "names") (← field "most")
  | "encode" => run fun _ => do encodeStatement (← field "statement")
  | "screen" => run fun _ => do screenStatement (← field "statement") (← field "given")
  | "look up" => run fun _ => do lookUp (← field "statement")
  | "define" => run fun scope => do checkDefinitions scope (← field "texts")
  | "verify" => run fun scope => do
    verifyProof scope (← field "name") (← field "statement") (← field "proof") (← field "trusted")
  | "find sorries" =>
    let names : Array Name ← field "names"
    return toJson (names.map (hasOwnSorry (← openFile worker).state.env ·))
  | "test theorem" => run fun _ => do toJson <$> testTheorem (← field "name") (← field "seed")
  | "prove theorem" =>
    let file ← openFile worker
    toJson <$> proveInPlace file (← field "name") (← field "seconds") (← field "seed")
  | _ => throw <| .userError s!"unknown job {verb}"

/-- For how many milliseconds `poll` waits for the job to end. -/
def pollMillis : Nat := 40

/-- Replies with the job's `result`, or `null` while it runs, and the peak `memory` in kilobytes. -/
def poll (job : Task (Except IO.Error Json)) : IO Json := do
  for _ in *...pollMillis do
    if ← IO.hasFinished job then break
    IO.sleep 1
  let memory ← Compat.peakMemory
  let result ← if ← IO.hasFinished job then IO.ofExcept job.get else pure .null
  return json% { result: $result, memory: $memory }

/--
The report of the running search if it has proved more since the last `peek`, and else `null`.
-/
def peek (worker : IO.Ref State) : IO Json := do
  let { search? := some search, reported, .. } ← worker.get | return .null
  let outcome ← search.outcome.get
  let proved := outcome.conjectures.countP (·.proof?.isSome)
  worker.modify ({ · with reported := proved })
  return if proved == reported then .null else toJson outcome.report

/-- Answers one request. Any verb but `poll` and `peek` starts a job, and polls it once. -/
def answer (worker : IO.Ref State) (verb : String) (args : Array String) : IO ByteArray := do
  let reply ← match verb with
    | "poll" => poll (← worker.get).job
    | "peek" => peek worker
    | _ =>
      worker.modify ({ · with search? := none })
      let job ← IO.asTask (runJob worker verb (← IO.ofExcept (Json.parse args[0]!))) .dedicated
      worker.modify ({ · with job })
      poll job
  return reply.compress.toUTF8

end Interesting.Worker

/-- Answers the Rust core's requests. When the standard input ends, so does any running job. -/
public def main : IO Unit := do
  try Interesting.Extract.serve (Interesting.Worker.answer (← IO.mkRef {}))
  finally IO.Process.forceExit (α := Unit) 0
