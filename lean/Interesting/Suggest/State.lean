module

public import Interesting.Suggest.Context
public import Interesting.Suggest.Outcome
public import Lean.Elab.Command

/-! What the stages of a search share. -/

open Lean Elab

public section

namespace Interesting.Suggest

/-- What a search is asked to do. -/
structure Request where
  /-- What it starts from. -/
  background : Background
  /-- Whether the user has named the subjects. -/
  named : Bool
  /-- How long it may take. -/
  seconds : Nat
  /-- The seed of the test values. -/
  seed : Nat
  deriving FromJson

/-- A search that is under way. -/
structure Search extends Request, Context where
  /-- Where its theorems would stand. -/
  scope : Command.Scope
  /-- On how many cases a candidate is tested. -/
  tests : Nat
  /-- Whether each proof is wanted as one term too. -/
  standalone : Bool
  /-- What it has found. Another thread may take this at any time. -/
  outcome : IO.Ref Outcome

/-- A stage of a search. -/
abbrev SearchM := ReaderT Search TermElabM

/-- Changes what was found. -/
def update (f : Outcome → Outcome) : SearchM Unit := do
  (← read).outcome.modify f

/-- What was found so far. -/
def found : SearchM Outcome := do
  (← read).outcome.get

/-- On how many cases a statement is tested, unless the user says otherwise. -/
def usualTests : Nat := 300

end Interesting.Suggest
