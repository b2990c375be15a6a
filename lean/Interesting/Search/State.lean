module

public import Interesting.Explore.Context
public import Interesting.Search.Outcome
public import Lean.Elab.Command

/-! What the stages of a search share. -/

open Lean Elab

public section

namespace Interesting.Suggest

/-- A statement from outside: a language model's, a user's, or an earlier search's. -/
structure Offer where
  /-- Its text. -/
  statement : String
  /-- What proposed it. -/
  proposer : String
  /-- How intricate it is. -/
  cost : Nat
  /-- Whether only a test or a proof could speak for it. -/
  guess : Bool
  /-- Whether a search has written the text, which then need not pass the guard. -/
  trusted : Bool
  deriving FromJson

/-- Which stages a search has, and what it is told beside its background. -/
structure Plan where
  /-- Its further candidates. -/
  offers : Array Offer := #[]
  /-- Whether the built-in proposers run. -/
  proposes : Bool := true
  /-- Whether it drops more than what is false. -/
  screens : Bool := true
  /-- How many conjectures the prover attacks at once, or 0 for no prover. -/
  provers : Nat := 4
  /-- How many candidates it examines. With 0, it stops once it has enough conjectures. -/
  quota : Nat := 0
  /-- The keys of the statements that it passes over. -/
  settled : Array Nat := #[]
  /-- Theorems to vary, whose functions are not thereby its subjects. -/
  varied : Array Name := #[]
  /-- Theorems about the subjects that are too new for the background. -/
  lemmas : Array Name := #[]
  /-- Whether each proof is wanted as one term too. -/
  standalone : Bool := false
  deriving FromJson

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
  /-- On how many cases a candidate is tested, if not on the usual number. -/
  tests? : Option Nat
  /-- Its stages. -/
  plan : Plan
  deriving FromJson

/-- A search that is under way. -/
structure Search extends Request, Context where
  /-- Where its theorems would stand. -/
  scope : Command.Scope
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
