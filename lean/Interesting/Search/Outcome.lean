module

public import Interesting.Prove.Script
public import Interesting.Search.Wording

/-! What a search has found. -/

open Lean

public section

namespace Interesting.Suggest

/-- Why a candidate is no suggestion. -/
inductive Reason where
  | /-- A test or a simple tactic refutes it. -/ false
  | /-- Its hypotheses never hold, or too few tests reach its conclusion. -/ vacuous
  | /-- A known theorem states it, or more. -/ known
  | /-- A simple tactic proves it. -/ trivial
  | /-- A better candidate states it, or more. -/ redundant
  | /-- It mentions nothing that was asked about. -/ irrelevant
  | /-- It is a guess that was neither tested nor proved. -/ unfounded
  | /-- Lean does not read it back. -/ malformed
  | /-- Its text does not parse, or does not pass the guard. -/ refused
  deriving BEq, ToJson, FromJson

/-- Each reason, as it reads after a number. -/
def Reason.all : List (Reason × String) :=
  [(.false, "false"), (.vacuous, "vacuous or with too few test cases"), (.known, "in the library"),
   (.trivial, "closed by a simple tactic"), (.redundant, "covered by another suggestion"),
   (.irrelevant, "about something else"), (.unfounded, "guessed, but neither testable nor proved"),
   (.malformed, "not expressible here"), (.refused, "not admitted as a statement")]

/-- A candidate that is no suggestion. -/
structure Dropped where
  /-- Why. -/
  reason : Reason
  /-- The counterexample or Lean's errors, for an offer. -/
  detail : String := ""
  /-- Its text, if it was offered or counts towards a quota. -/
  statement : String := ""
  /-- What proposed it. -/
  proposer : String
  /-- The hash of its statement. -/
  key : Nat := 0
  deriving ToJson, FromJson

/-- A proof that the kernel has accepted. -/
structure Proof where
  /-- Its tactics. -/
  script : Script
  /-- What follows `:=` in the theorem. -/
  text : String
  /-- The same as a term that needs no new theorem, if that was asked for. -/
  standalone? : Option String
  /-- The theorems that it names. -/
  cites : Array Name

/-- What speaks for a statement. -/
inductive Evidence where
  | /-- Nothing. -/ none
  | /-- It is close to a theorem. -/ kinship
  | /-- It held in some structures of the many that it is about. -/ models
  | /-- It held in tests. -/ tests
  deriving BEq, Inhabited

/-- A candidate that has passed the screen and the tests. -/
structure Conjecture extends Wording where
  /-- Its statement. -/
  type : Expr
  /-- That, for the core. -/
  encoded : ByteArray
  /-- What proposed it. -/
  proposer : String
  /-- The text that it was offered as, or else its own. -/
  origin : String
  /-- How intricate it is. -/
  cost : Nat
  /-- In how many cases it was tested, which is 0 if it could not be. -/
  tests : Nat
  /-- The functions of the focus and the helpers that it mentions. -/
  functions : Array Name
  /-- Whether it is a suggestion, and not only a lemma for others. -/
  isListed : Bool
  /-- How much speaks for it, short of a proof. -/
  evidence : Evidence
  /-- Its proof. -/
  proof? : Option Proof := none
  deriving Inhabited

/-- The state of a search. -/
structure Outcome where
  /-- What it is about. -/
  about : Array Name := #[]
  /-- What it has found. -/
  conjectures : Array Conjecture := #[]
  /-- The candidates that it has dropped. -/
  dropped : Array Dropped := #[]
  /-- What the user should know. -/
  notes : Array String := #[]
  /-- Whether it ended before its time did. -/
  isComplete : Bool := false

/-- `proved`, `tested` or `untested`. -/
def Conjecture.status (conjecture : Conjecture) : String :=
  if conjecture.proof?.isSome then "proved"
  else if conjecture.tests > 0 then "tested" else "untested"

/-- The record of its being dropped. -/
def Conjecture.drop (conjecture : Conjecture) (reason : Reason) : Dropped :=
  { conjecture with reason, statement := conjecture.origin, key := conjecture.type.hash.toNat }

/-- Whether nothing speaks for it so far. -/
def Conjecture.isUnfounded (conjecture : Conjecture) : Bool :=
  conjecture.evidence == .none && conjecture.proof?.isNone

/-- Its cost, and more the less speaks for it. -/
def Conjecture.price (conjecture : Conjecture) : Nat :=
  conjecture.cost + if conjecture.proof?.isSome then 0 else
    match conjecture.evidence with
    | .tests => 0
    | .models => 1
    | _ => 6

/-- It as a theorem, with `sorry` unless it is proved. -/
def Wording.declaration (wording : Wording) (proof? : Option String) : String :=
  let proof := proof?.getD (block #["sorry"])
  let line := s!"{wording.head} {wording.signature} := {proof}"
  if (wording.head ++ wording.signature).length + 7 ≤ 100 then line
  else s!"{wording.head}\n    {wording.signature} := {proof}"

namespace Outcome

variable (outcome : Outcome)

/-- The conjecture called `name`. -/
def find? (name : Name) : Option Conjecture :=
  outcome.conjectures.find? (·.name == name)

/-- The lemmas under `conjecture`, each after those that it needs, and then itself. -/
partial def closure (conjecture : Conjecture) (done : Array Conjecture := #[]) : Array Conjecture :=
  if done.any (·.name == conjecture.name) then done else
    let lemmas := (conjecture.proof?.elim [] (·.script.lemmas)).filterMap outcome.find?
    (lemmas.foldl (fun done next => closure next done) done).push conjecture

/-- The theorems to insert for `conjecture`. -/
def declarations (conjecture : Conjecture) : Array String :=
  (outcome.closure conjecture).map fun next => next.declaration (next.proof?.map (·.text))

end Outcome

end Interesting.Suggest
