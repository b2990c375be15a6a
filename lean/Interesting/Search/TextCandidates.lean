module

public import Interesting.Extract.Elaborate
public import Interesting.Search.Admit
public import Interesting.Guard.Trust
import Interesting.Base.Constants
import Interesting.Guard
import Interesting.Guard.Pasted

/-!
Reads the statements that come to a search as text, through the guard unless they are trusted.
-/

open Lean

namespace Interesting.Search

/-- Parses the statement `text`, which must pass the guard unless it is `trusted`. -/
public def parseStatement (trusted : Bool) (env : Environment) (text : String)
    (trust : Guard.Trust := {}) : Except String Syntax :=
  if trusted then Extract.parseTerm env text
  else (Guard.statement env text trust).mapError fun
    | .unparsed message => (Guard.theoremError? env text).getD message
    | refusal => refusal.message

/-- Parses the statement `text` with `parseStatement`, and elaborates it. -/
public def readStatement (text : String) (trusted : Bool) (trust : Guard.Trust := {}) :
    CoreM (Except Rejection Extract.Statement) :=
  return (← Extract.Statement.read text (parseStatement trusted · · trust)).mapError fun
    | .unparsed detail => { reason := .refused, detail }
    | .illFormed detail => { reason := .malformed, detail }

/-- Adds the plan's text candidates to `queue`, and drops those that are not statements. -/
public def Queue.addTextCandidates (queue : Queue) : SearchM Queue := do
  let given := (← read).plan.offers
  given.foldlM (init := queue) fun queue { statement, proposer, cost, guess, trusted } => do
    match ← readStatement statement trusted with
    | .error { reason, detail } =>
      recordDropped { reason, detail, statement, proposer }
      return queue
    | .ok { type, .. } =>
      let type := Base.atLowestUniverse type
      return queue.add proposer
        #[{ statement := pure type, cost, isGuess := guess, text? := statement }]

end Interesting.Search
