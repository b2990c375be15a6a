import Interesting

/-! The search that the tests of the proposers run. -/

open Lean Elab Command Interesting.Search

/-- The report of a search about `subjects`, with no library to imitate and no prover. -/
def explore (subjects : Array Name) : CommandElabM Report := do
  let job ← Job.start {
    background := { subjects, related := #[], analogues := #[], templates := #[] }
    named := true, seconds := 600, seed := 0, tests? := none
    plan := { Plan.editor with provers := 0 } }
  discard <| IO.wait job.task
  let some outcome ← job.poll | throwError "the search has not ended"
  return outcome.report
