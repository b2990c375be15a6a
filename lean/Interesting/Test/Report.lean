module

public import Interesting.Test.Check
import Interesting.Test.Shrink

/-! Says what a test has shown, for a user to read. -/

open Lean

namespace Interesting.Test

/-- What `verdict` says of a statement, in words that follow "This statement". -/
public def Verdict.summary : (verdict : Verdict) → MessageData
  | .refuted .. => "is false"
  | .passed cases => m!"held in {countCases cases}"
  | .passedInModel cases =>
    m!"held in {countCases cases}, in one instance of the classes it assumes"
  | .tooFewCases reason _ | .untested reason => m!"could not be tested: {reason}"
where
  /-- `n` with the right form of "case". -/
  countCases (n : Nat) : String := if n == 1 then "1 case" else s!"{n} cases"

/-- A sentence on the `verdict`. A counterexample follows it, with a line for each variable. -/
public def Verdict.describe (verdict : Verdict) : TestM MessageData := do
  let sentence := m!"This statement {verdict.summary}."
  let .refuted property values := verdict | return sentence
  let lines := (← property.counterexample values).toList.map (m!"\n  {·}")
  return if lines.isEmpty then sentence else m!"{sentence} A counterexample:{.joinSep lines ""}"

end Interesting.Test
