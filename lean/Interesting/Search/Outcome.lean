module

public import Interesting.Prove
public import Interesting.Search.TheoremText

/-! What a search has found: its conjectures, their proofs, and the candidates that it dropped. -/

open Lean

public section

namespace Interesting.Search

/-- Why a candidate is not suggested. The constructors' names are part of the JSON output. -/
inductive Reason where
  /-- A test or a simple tactic refutes the candidate. -/
  | false
  /-- The hypotheses never hold, or too few test cases reach the conclusion. -/
  | vacuous
  /-- A known theorem states the same, or more. -/
  | known
  /-- A simple tactic proves the candidate. -/
  | trivial
  /-- A better candidate states the same, or more. -/
  | redundant
  /-- The candidate mentions nothing that was asked about. -/
  | irrelevant
  /-- The candidate is a guess that could be neither tested nor proved. -/
  | unfounded
  /-- The candidate does not elaborate, or Lean does not read its printed form back. -/
  | malformed
  /-- The candidate's text does not parse, or does not pass the guard. -/
  | refused
  deriving BEq, ToJson, FromJson

/-- Each reason, with the words that follow a count in a message, as in "3 in the library". -/
def Reason.all : List (Reason × String) :=
  [(.false, "false"), (.vacuous, "vacuous or with too few test cases"), (.known, "in the library"),
   (.trivial, "closed by a simple tactic"), (.redundant, "covered by another suggestion"),
   (.irrelevant, "about something else"), (.unfounded, "guessed, but neither testable nor proved"),
   (.malformed, "not expressible here"), (.refused, "not admitted as a statement")]

/-- Why a statement is rejected. -/
structure Rejection where
  /-- The kind of rejection. -/
  reason : Reason
  /-- The counterexample or Lean's errors, for a statement that was given as text. -/
  detail : String := ""

/-- The record of a candidate that is not suggested. The fields' names are those of the JSON. -/
structure Dropped where
  /-- Why the candidate was dropped. -/
  reason : Reason
  /-- The counterexample or Lean's errors, for a candidate that was given as text. -/
  detail : String := ""
  /-- The candidate's text. It may be empty, unless it was given as text or the plan has a quota. -/
  statement : String := ""
  /-- The name of the candidate's proposer. -/
  proposer : String
  /-- The `statementKey` of the candidate, or 0 if it did not elaborate. -/
  key : Nat := 0
  deriving ToJson, FromJson

/-- The number by which later searches recognise `statement`. `discover` stores it in `run.json`. -/
def statementKey (statement : Expr) : Nat :=
  statement.hash.toNat

/-- A change to a file's text. The fields' names are those of the JSON. -/
structure Replacement where
  /-- A command, as it stands in the file. -/
  old : String
  /-- The command that takes its place. -/
  new : String
  deriving BEq, ToJson, FromJson

/-- How a law helps to prove a theorem with `sorry` that the user has named. The names are JSON. -/
inductive Help where
  /-- The law is not known to help. -/
  | none
  /-- The law matches a part of the theorem, or of a goal on the way to its proof. -/
  | applies
  /-- A proof of the theorem, or the best partial one, uses the law. -/
  | needed
  /-- The law is the theorem itself. -/
  | target
  deriving BEq, Inhabited, ToJson, FromJson

/-- A proof that the kernel has accepted. -/
structure Proof where
  /-- The other conjectures that the proof cites. -/
  lemmas : List Name
  /-- The text after `:=` in the theorem. -/
  text : String
  /-- A proof of the closed statement that needs no new theorem, if the plan asks for one. -/
  standalone? : Option String
  /-- The theorems that the proof names. -/
  cites : Array Name
  /-- The proof in place of a `sorry`, if the file has one for this statement. -/
  replacement? : Option Replacement := none

/-- Why a conjecture has no proof. The fields' names are those of the JSON. -/
structure Unproved where
  /-- Why the prover has stopped. -/
  stop : Prove.Stop
  /-- The same in words, or Lean's errors. -/
  detail : String
  /-- The goals that the best partial proof leaves open. -/
  goals : Array String := #[]
  /-- The tested lemmas that the best partial proof assumes. -/
  lemmas : Array String := #[]
  deriving ToJson, FromJson

/-- The evidence for a statement, short of a proof. -/
inductive Evidence where
  /-- There is no evidence: the statement is a guess. -/
  | none
  /-- The statement could not be tested, but resembles a theorem or was given as text. -/
  | analogy
  /-- The statement held in some models of the abstract structure that it is about. -/
  | models
  /-- The statement passed its tests. -/
  | tests
  deriving BEq, Inhabited

/-- Whether the statement was run on some cases, and held in them. -/
def Evidence.wasRun (evidence : Evidence) : Bool :=
  evidence matches .tests | .models

/-- What weak evidence adds to the cost of an unproved conjecture. -/
def Evidence.cost : Evidence → Nat
  | .tests => 0
  | .models => 1
  | .analogy | .none => 6

/-- A candidate that has passed the screen and the tests. -/
structure Conjecture extends TheoremText where
  /-- The closed statement. -/
  type : Expr
  /-- The statement, encoded for the Rust core. -/
  encoded : ByteArray
  /-- The name of the conjecture's proposer. -/
  proposer : String
  /-- The text that the conjecture was given as, or else its printed statement. -/
  origin : String
  /-- How odd the statement looks. See `Candidate.cost`. -/
  cost : Nat
  /-- On how many cases the statement was tested, or 0 if it could not be. -/
  tests : Nat
  /-- The functions of the focus and the helpers that the statement mentions. -/
  functions : Array Name
  /-- Whether the conjecture is suggested, and is not only a lemma for others. -/
  isListed : Bool
  /-- Whether the conjecture says what a function is for, and so is listed before the others. -/
  isSpecification : Bool
  /-- The evidence for the statement, short of a proof. -/
  evidence : Evidence
  /-- The user's theorem with `sorry` that has this statement. -/
  states? : Option Name
  /-- How the conjecture helps to prove the theorem that the search is about. -/
  help : Help
  /-- Whether the statement has had the hard test, and not only the light one. -/
  isHardTested : Bool
  /-- The proof, once one is found. -/
  proof? : Option Proof := none
  /-- How the last attempt at a proof has ended, if it was the prover's best. -/
  unproved? : Option Unproved := none
  /-- The closed statements that the best partial proof leaves open, if the plan asks for them. -/
  stuck : Array String := #[]
  deriving Inhabited

/-- `proved`, `tested` or `untested`, as the output calls the state of `conjecture`. -/
def Conjecture.status (conjecture : Conjecture) : String :=
  if conjecture.proof?.isSome then "proved"
  else if conjecture.tests > 0 then "tested" else "untested"

/-- The record that `conjecture` was dropped for `reason`. -/
def Conjecture.dropped (conjecture : Conjecture) (reason : Reason) : Dropped :=
  { reason, proposer := conjecture.proposer, statement := conjecture.origin,
    key := statementKey conjecture.type }

/-- Whether `conjecture` has neither evidence nor a proof. -/
def Conjecture.isUnfounded (conjecture : Conjecture) : Bool :=
  conjecture.evidence == .none && conjecture.proof?.isNone

/-- The cost of `conjecture`, plus that of its evidence as long as it is unproved. -/
def Conjecture.totalCost (conjecture : Conjecture) : Nat :=
  conjecture.cost + if conjecture.proof?.isSome then 0 else conjecture.evidence.cost

/-- A false law that a reader would expect to hold. The fields' names are those of the JSON. -/
structure NearMiss where
  /-- The closed statement. -/
  statement : String
  /-- A small case in which the statement fails. -/
  counterexample : String
  /-- How many random cases met its hypotheses. -/
  cases : Nat
  /-- In how many of those it failed. -/
  failures : Nat
  deriving ToJson, FromJson

/-- All that a search has found so far. -/
structure Outcome where
  /-- The names that the search is about, as the user would type them. -/
  about : Array Name := #[]
  /-- The conjectures, in the order in which they were admitted. -/
  conjectures : Array Conjecture := #[]
  /-- The candidates that were dropped. -/
  dropped : Array Dropped := #[]
  /-- The expected laws that fail on few inputs. -/
  nearMisses : Array NearMiss := #[]
  /-- Warnings for the user. -/
  warnings : Array String := #[]
  /-- Whether the search ended before its time was up. -/
  isComplete : Bool := false

namespace Outcome

variable (outcome : Outcome)

/-- The conjecture called `name`. -/
def find? (name : Name) : Option Conjecture :=
  outcome.conjectures.find? (·.name == name)

/-- Appends to `done` the lemmas that `conjecture` needs, in dependency order, and then itself. -/
partial def withLemmas (conjecture : Conjecture) (done : Array Conjecture := #[]) :
    Array Conjecture :=
  if done.any (·.name == conjecture.name) then done else
    let lemmas := (conjecture.proof?.elim [] (·.lemmas)).filterMap outcome.find?
    (lemmas.foldl (fun done next => withLemmas next done) done).push conjecture

end Outcome

end Interesting.Search
