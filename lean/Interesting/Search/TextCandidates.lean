module

public import Interesting.Extract.Elaborate
public import Interesting.Search.Admit
import Interesting.Guard

/-! Reads the statements that come to a search as text. -/

open Lean Meta Elab

namespace Interesting.Suggest

/-- The syntax of the statement `text`, which must pass the guard unless it is `trusted`. -/
public def parseStatement (env : Environment) (text : String) (trusted : Bool) :
    Except String Syntax :=
  if trusted then Parser.runParserCategory env `term text "statement"
  else (Guard.statement env text).mapError (·.message)

/-- The statement `text`, or why it is none. -/
public def readStatement (text : String) (trusted : Bool) :
    CoreM (Except (Reason × String) Extract.Conjecture) := do
  match parseStatement (← getEnv) text trusted with
  | .error message => return .error (.refused, message)
  | .ok stx => return (← Extract.Conjecture.check text stx).mapError (.malformed, ·)

/-- Adds the plan's offers, and drops those that are no statements. -/
public def Queue.withOffers (queue : Queue) : SearchM Queue := do
  let offers := (← read).plan.offers
  offers.foldlM (init := queue) fun queue { statement, proposer, cost, guess, trusted } => do
    match ← readStatement statement trusted with
    | .error (reason, detail) => drop { reason, detail, statement, proposer }; return queue
    | .ok read =>
      let candidate :=
        { statement := pure (lowered read.statement), cost, isGuess := guess, text? := statement }
      return queue.add proposer #[candidate]

end Interesting.Suggest
