module

public import Interesting.Test.Check
import Interesting.Test.Shrink

/-! Says what a test has shown, for a user to read. -/

open Lean

namespace Interesting.Test

/-- A sentence on the `verdict`. A counterexample follows it, with a line for each variable. -/
public def Verdict.describe : (verdict : Verdict) → TestM MessageData
  | .refuted property values => do
    let lines := (← property.counterexample values).toList.map (m!"\n  {·}")
    return m!"This statement is false{if lines.isEmpty then "." else ". A counterexample:"}\
      {.joinSep lines ""}"
  | .passed cases => return m!"This statement held in {countCases cases}."
  | .passedInModel cases =>
    return m!"This statement held in {countCases cases}, in one instance of the classes it assumes."
  | .tooFewCases reason | .untested reason =>
    return m!"This statement could not be tested: {reason}."
where
  /-- `n` with the right form of "case". -/
  countCases (n : Nat) : String := if n == 1 then "1 case" else s!"{n} cases"

end Interesting.Test
