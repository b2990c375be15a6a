import Interesting

/-! The search that the tests of the proposers run. -/

open Lean Elab Command Interesting.Search

/-- The report of a search about `subjects`, with no prover, and only `analogues` to imitate. -/
def explore (subjects : Array Name) (analogues : Array Name := #[]) : CommandElabM Report := do
  let job ← Job.start {
    background := { subjects, related := #[], analogues, templates := #[] }
    named := true, seconds := 600, seed := 0, tests? := none
    plan := {
      offers := #[], proposes := true, screens := true, provers := 0, quota := 0, settled := #[]
      varied := #[], lemmas := #[], standalone := false, finishes := false, reserved := #[]
      required := #[], priorities := #[], deepens := false, journal := none, skipped := #[] } }
  discard <| IO.wait job.task
  let some outcome ← job.poll | throwError "the search has not ended"
  return outcome.report

/-- The findings of `report` that the user is shown. -/
def suggested (report : Report) : Array Finding :=
  report.findings.filter fun finding => finding.listed && !finding.guess

/-- Fails unless a search about `subjects` suggests all `wanted`, and none of `unwanted`. -/
def expect (subjects : Array Name) (wanted : List String) (unwanted : List String := [])
    (analogues : Array Name := #[]) : CommandElabM Unit := do
  let all := (suggested (← explore subjects analogues)).map (·.statement)
  for law in wanted ++ unwanted do
    if all.any (·.endsWith s!", {law}") != wanted.contains law then
      logError m!"wrong about `{law}` in {all}"
