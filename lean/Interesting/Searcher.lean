module

import Interesting.Extract.Serve
import Interesting.Suggest.Search

/-! The process that searches for `lake exe interesting suggest`, whose end of this is `rust/src/cli/suggest.rs`. -/

open Lean Elab Interesting.Extract Interesting.Suggest

namespace Interesting.Searcher

def encode (outcome : Outcome) : Json :=
  let text (conjecture : Conjecture) := json% {
    name: $conjecture.name,
    statement: $conjecture.statement,
    status: $conjecture.status,
    proof: $(conjecture.proof?.bind (·.standalone?)),
    proposer: $conjecture.proposer,
    tests: $conjecture.tests,
    declarations: $(outcome.declarations conjecture) }
  let dropped := Reason.all.map fun (reason, description) =>
    json% { reason: $reason, description: $description, count: $(outcome.count reason) }
  json% {
    about: $outcome.about,
    findings: $outcome.findings,
    texts: $(outcome.listed.map text),
    dropped: $dropped,
    notes: $outcome.notes,
    complete: $outcome.isComplete }

def start (request : String) (modules : Array String) : IO Job := do
  let request ← IO.ofExcept (Json.parse request >>= fromJson?)
  let state := Command.mkState (← importPaths modules) {} (Options.empty.setBool `autoImplicit false)
  let context : Command.Context := { fileName := "suggest", fileMap := default, snap? := none, cancelTk? := none }
  ((Job.start request usualTests (standalone := true)).run context).run' state
    |>.toIO fun _ => .userError "the search did not start"

def answer (running : IO.Ref (Option Job)) (verb : String) (args : Array String) : IO ByteArray := do
  match verb, ← running.get with
  | "start", none => running.set (← start args[0]! (args.drop 1)); return .empty
  | "poll", some job => return (toJson ((← job.poll).map encode)).compress.toUTF8
  | _, _ => throw <| .userError s!"unknown request {verb}"

end Interesting.Searcher

/-- Answers the core's requests. When those end, so does the search. -/
public def main : IO Unit := do
  serve (Interesting.Searcher.answer (← IO.mkRef none))
  IO.Process.forceExit 0
