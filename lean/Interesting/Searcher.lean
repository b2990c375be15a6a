module

import Interesting.Compat.Process
import Interesting.Extract.Elaborate
import Interesting.Extract.Serve
import Interesting.Guard.Pasted
import Interesting.Search
import Interesting.Worker.Checks
import Interesting.Worker.Flaws
import Interesting.Worker.Invent
import Interesting.Worker.Open
import Interesting.Worker.Prompt
import Interesting.Worker.Proofs
import Interesting.Worker.Reply
import Interesting.Worker.Sorries
import Interesting.Worker.Unsaved

/-!
The program `interesting-search`: a worker process that does one job at a time for the Rust core. A
job runs on a thread of its own, so that the core can always poll it, and can end the process when a
limit is passed.
-/

open Lean Elab Interesting.Search

namespace Interesting.Worker

/-- The state of a worker process. -/
structure State where
  /-- Lean's state after the file's imports. -/
  imported? : Option Command.State := none
  /-- The process's peak memory in kilobytes, once it had read the imports. -/
  importMemory? : Option Nat := none
  /-- The file in which the jobs run, once it is open. -/
  file? : Option OpenFile := none
  /-- The current job. -/
  job : Task (Except IO.Error Json) := .pure (.ok .null)
  /-- Setting this token asks the current job to stop. -/
  cancelTk : IO.CancelToken
  /-- The search of the current job, if that is a search. -/
  search? : Option Job := none
  /-- How many conjectures, proofs and warnings that search had at the last `peek`. -/
  reported : List Nat := []

/-- The file that the worker has opened. -/
def openFile (worker : IO.Ref State) : IO OpenFile := do
  (← worker.get).file?.getDM (throw (.userError "no file is open"))

/-- Runs `action` as a command in the open file. -/
def inOpenFile {α : Type} (worker : IO.Ref State) (action : Command.CommandElabM α) : IO α := do
  runAt { (← openFile worker).state with messages := {} } action (← worker.get).cancelTk

/-- Whether no thread of the job that `state` has is still running. -/
def State.isIdle (state : State) : BaseIO Bool :=
  IO.hasFinished state.job <&&> state.search?.elim (pure true) (IO.hasFinished ·.task)

/-- For how many milliseconds a job may go on after it was asked to stop. -/
def graceMillis : UInt32 := 2000

/--
Asks the current job to stop, and ends the process if it does not. Importing cannot be stopped, and
is waited for.
-/
def stopJob (worker : IO.Ref State) : BaseIO Unit := do
  let stopped ← worker.get
  stopped.cancelTk.set
  discard <| IO.asTask (prio := .dedicated) do
    repeat
      let isImported := (← worker.get).imported?.isSome
      IO.sleep graceMillis
      if ← stopped.isIdle then break
      if isImported then IO.Process.forceExit 1

/-- Does the job `verb` with the arguments `job`, and returns its result. -/
def runJob (worker : IO.Ref State) (verb : String) (job : Json) : IO Json := do
  let field {α : Type} [FromJson α] (name : String) : IO α := IO.ofExcept (job.getObjValAs? α name)
  let run (x : Command.Scope → TermElabM Json) : IO Json :=
    inOpenFile worker do Command.liftTermElabM (x (← Command.getScope))
  match verb with
  | "open" =>
    let (source, { imported?, file?, cancelTk, .. }) :=
      (← IO.ofExcept (fromJson? (α := Source) job), ← worker.get)
    let imported ← imported?.getDM source.import
    let memory ← Compat.peakMemory
    worker.modify fun state =>
      { state with imported? := imported, importMemory? := state.importMemory? <|> memory }
    let file ← source.open imported (file?.elim #[] (·.commands)) cancelTk
    worker.modify ({ · with file? := file })
    toJson <$> Extract.formatErrors file.state.messages
  | "search" =>
    let (request, file) := (← IO.ofExcept (fromJson? (α := Request) job), ← openFile worker)
    let unfinished :=
      if request.plan.finishes then file.unfinishedTheorems request.background.unproved else #[]
    let search ← inOpenFile worker (Job.start request unfinished)
    worker.modify ({ · with search? := search, reported := [] })
    repeat
      if ← (← worker.get).cancelTk.isSet then search.cancelTk.set
      if let some outcome ← search.poll then
        unless outcome.isComplete do stopJob worker
        return toJson outcome.report
  | "brief" => run fun _ => do promptContext (← field "names") (← field "most")
  | "split" => run fun _ => do return toJson (Guard.splitStatement (← getEnv) (← field "text"))
  | "encode" => run fun _ => do
    encodeStatement (← field "statement") (← field "trusted") (← openFile worker).trust
  | "test" => run fun _ => do
    let (trust, seed) := ((← openFile worker).trust, ← field "seed")
    withStatement (← field "statement") (trusted := false) trust fun statement =>
      toJson <$> testStatement statement.type seed
  | "screen" => run fun _ => do
    screenStatement (← field "statement") (← field "given") (← field "tests")
  | "invent" => run fun scope => do
    toJson <$> invent scope (← field "functions") (← field "tried") (← field "count")
  | "look up" => run fun _ => do lookUp (← field "statement")
  | "define" => run fun scope => do checkDefinitions scope (← field "texts")
  | "read reply" => readReply (← openFile worker).state.env (← field "name") (← field "code")
  | "verify" => run fun scope => do
    verifyProof scope (← openFile worker).trust (← field "claim") (← field "lenient")
  | "fill sketch" => inOpenFile worker do
    fillSketch (← openFile worker).trust (← field "claim") (← field "effort")
  | "fill command" => inOpenFile worker do
    fillCommand (← openFile worker) (← field "position") (← field "effort")
  | "outline" => toJson <$> (← openFile worker).outline
  | "encode file" => (← openFile worker).encode
  | "find sorries" =>
    let names : Array Name ← field "names"
    return toJson (names.map (Prove.hasOwnSorry (← openFile worker).state.env ·))
  | "test theorem" => run fun _ => do toJson <$> testTheorem (← field "name") (← field "seed")
  | "find flaws" => run fun _ => do toJson <$> findFlaws (← field "name") (← field "isNew")
  | "prove theorem" =>
    let file ← openFile worker
    toJson <$> proveInPlace file (← field "name") (← field "seconds") (← field "seed")
  | _ => throw <| .userError s!"unknown job {verb}"

/-- For how many milliseconds `poll` waits for the job to end. -/
def pollMillis : Nat := 40

/--
Replies with the job's `result`, or `null` while it runs, and with the peak `memory` and that after
the `imports`, in kilobytes.
-/
def poll (worker : IO.Ref State) : IO Json := do
  let job := (← worker.get).job
  for _ in *...pollMillis do
    if ← IO.hasFinished job then break
    IO.sleep 1
  let memory ← Compat.peakMemory
  let result ← if ← IO.hasFinished job then IO.ofExcept job.get else pure .null
  return json% { result: $result, memory: $memory, imports: $((← worker.get).importMemory?) }

/-- The report of the running search if it has found more since the last `peek`, and else `null`. -/
def peek (worker : IO.Ref State) : IO Json := do
  let { search? := some search, reported, .. } ← worker.get | return .null
  let outcome@{ conjectures, warnings, nearMisses, .. } ← search.outcome.get
  let counts :=
    [conjectures.size, conjectures.countP (·.proof?.isSome), warnings.size + nearMisses.size]
  worker.modify ({ · with reported := counts })
  return if counts == reported then .null else toJson outcome.report

/-- Answers one request. Any verb but those named here starts a job, and polls it once. -/
def answer (worker : IO.Ref State) (verb : String) (args : Array String) : IO ByteArray := do
  let reply ← match verb with
    | "poll" => poll worker
    | "peek" => peek worker
    | "stop" => stopJob worker *> pure .null
    | "is idle" => toJson <$> (← worker.get).isIdle
    | _ =>
      let cancelTk ← IO.CancelToken.new
      worker.modify ({ · with search? := none, cancelTk })
      let job ← IO.asTask (runJob worker verb (← IO.ofExcept (Json.parse args[0]!))) .dedicated
      worker.modify ({ · with job })
      poll worker
  return reply.compress.toUTF8

end Interesting.Worker

/-- Answers the Rust core's requests. When the standard input ends, so does any running job. -/
public def main : IO Unit := do
  let worker ← IO.mkRef { cancelTk := ← IO.CancelToken.new }
  try Interesting.Extract.serve (Interesting.Worker.answer worker)
  finally IO.Process.forceExit (α := Unit) 0
