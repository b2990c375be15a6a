module

public import Interesting.Search.Outcome

/-! What a search has found, as text. The other end is `rust/src/suggest/report.rs`. -/

open Lean

public section

namespace Interesting.Suggest

/-- A conjecture. -/
structure Finding where
  /-- Its theorem's name. -/
  name : String
  /-- Its closed statement. -/
  statement : String
  /-- What follows the name in its theorem, up to the proof. -/
  signature : String
  /-- The text that it was offered as. -/
  origin : String
  /-- The hash of its statement. -/
  key : Nat
  /-- What proposed it. -/
  proposer : String
  /-- How intricate it is. -/
  cost : Nat
  /-- `proved`, `tested` or `untested`. -/
  status : String
  /-- In how many cases it was tested. -/
  tests : Nat
  /-- Whether it is wanted for its own sake, and not only as a lemma. -/
  listed : Bool
  /-- Whether nothing speaks for it. -/
  guess : Bool
  /-- Its proof as a term that needs no new theorem, if that was asked for. -/
  standalone : Option String
  /-- The theorems to insert: its new lemmas, and then itself. -/
  declarations : Array String
  /-- Their proofs. -/
  proofs : Array String
  /-- The theorems that its own proof names. -/
  cites : Array String
  /-- The functions that it is about. Those with the same are a family. -/
  functions : Array String
  /-- What is left of its claim to a place, for being intricate or untested. -/
  appeal : Float
  /-- Its statement, for the core. -/
  encoded : Array Nat
  deriving ToJson, FromJson, Inhabited

/-- How many candidates were dropped for one reason. -/
structure Tally where
  /-- The reason. -/
  reason : Reason
  /-- It, as it reads after a number. -/
  description : String
  /-- The number. -/
  count : Nat
  deriving ToJson, FromJson

/-- A search's result. -/
structure Report where
  /-- What it is about. -/
  about : Array String
  /-- Its conjectures. -/
  findings : Array Finding
  /-- The other candidates. -/
  dropped : Array Dropped
  /-- Their number, for each reason. -/
  tallies : Array Tally
  /-- What the user should know. -/
  notes : Array String
  /-- Whether it ended before its time did. -/
  complete : Bool
  /-- What was asked of a language model. -/
  usage : Option String := none
  deriving ToJson, FromJson

/-- The suggestions. -/
def Report.listed (report : Report) : Array Finding :=
  report.findings.filter fun finding => finding.listed && !finding.guess

private def Outcome.finding (outcome : Outcome) (conjecture : Conjecture) : Finding :=
  { conjecture with
    name := toString conjecture.name
    key := conjecture.type.hash.toNat
    status := conjecture.status
    listed := conjecture.isListed
    guess := conjecture.isUnfounded
    standalone := conjecture.proof?.bind (·.standalone?)
    declarations := outcome.declarations conjecture
    proofs := (outcome.closure conjecture).filterMap (·.proof?.map Proof.text)
    cites := conjecture.proof?.elim #[] (·.cites.map toString)
    functions := (conjecture.functions.qsort Name.lt).map toString
    appeal := Float.exp (-conjecture.price.toFloat / 2)
    encoded := conjecture.encoded.data.map (·.toNat) }

/-- The report of `outcome`. -/
def Outcome.report (outcome : Outcome) : Report :=
  let count (reason : Reason) := outcome.dropped.countP (·.reason == reason) +
    if reason == .unfounded then outcome.conjectures.countP (·.isUnfounded) else 0
  { outcome with
    about := outcome.about.map toString
    findings := outcome.conjectures.map outcome.finding
    tallies := Reason.all.toArray.map fun (reason, text) => ⟨reason, text, count reason⟩
    complete := outcome.isComplete }

end Interesting.Suggest
