module

public import Interesting.Search.Outcome

/-!
The result of a search as plain data, which crosses to the Rust core as JSON and back. The names of
the fields here are the names in that JSON.
-/

open Lean

public section

namespace Interesting.Search

/-- One conjecture of a report. -/
structure Finding where
  /-- The name of the conjecture's theorem. -/
  name : String
  /-- The closed statement. -/
  statement : String
  /-- The theorem's text between its name and `:=`. -/
  signature : String
  /-- The text that the conjecture was given as, or else `statement`. -/
  origin : String
  /-- The `statementKey` of the statement. -/
  key : Nat
  /-- The name of the conjecture's proposer. -/
  proposer : String
  /-- How odd the statement looks. See `Candidate.cost`. -/
  cost : Nat
  /-- `proved`, `tested` or `untested`. -/
  status : String
  /-- On how many cases the statement was tested. -/
  tests : Nat
  /-- Whether the conjecture is suggested, and is not only a lemma for others. -/
  listed : Bool
  /-- Whether the conjecture says what a function is for, and so is listed before the others. -/
  specification : Bool
  /-- Whether the conjecture has neither evidence nor a proof. -/
  guess : Bool
  /-- The user's theorem with `sorry` that has this statement. -/
  states : Option String
  /-- The proof in place of that `sorry`, if the kernel has accepted it there. -/
  replacement : Option Replacement
  /-- How the conjecture helps to prove the theorem that the search is about. -/
  help : Help
  /-- A proof term that needs no new theorem, if the plan asks for one. -/
  standalone : Option String
  /-- Why there is no proof, if the prover has tried its best. -/
  unproved : Option Unproved
  /-- The closed statements that the best partial proof leaves open, if the plan asks for them. -/
  stuck : Array String
  /-- The theorems to insert: the new lemmas that the proof needs, and then the conjecture. -/
  declarations : Array String
  /-- The conjecture's theorem, with `sorry` for its proof. -/
  stub : String
  /-- The proofs of those of `declarations` that are proved. -/
  proofs : Array String
  /-- The theorems that the conjecture's own proof names. -/
  cites : Array String
  /-- The user's functions in the statement, sorted. Ranking avoids many rows with the same. -/
  functions : Array String
  /-- The ranking weight `exp (-totalCost / 2)`, which is low for an odd or untested statement. -/
  appeal : Float
  /-- The bytes of the statement, encoded for the Rust core. -/
  encoded : Array Nat
  deriving ToJson, FromJson, Inhabited

/-- How many candidates were dropped for one reason. -/
structure DropCount where
  /-- Why the candidates were dropped. -/
  reason : Reason
  /-- The words for `reason` that follow the count in a message. -/
  description : String
  /-- How many candidates were dropped. -/
  count : Nat
  deriving ToJson, FromJson

/-- The result of a search. -/
structure Report where
  /-- The names that the search is about. -/
  about : Array String
  /-- All conjectures, also those that are only lemmas or guesses. -/
  findings : Array Finding
  /-- The candidates that were dropped. -/
  dropped : Array Dropped
  /-- The number of dropped candidates, for each reason. -/
  tallies : Array DropCount
  /-- The expected laws that fail on few inputs. -/
  misses : Array NearMiss
  /-- Warnings for the user. -/
  notes : Array String
  /-- Whether the search ended before its time was up. -/
  complete : Bool
  /-- A summary of the requests to a language model. The Rust core fills this in. -/
  usage : Option String := none
  deriving ToJson, FromJson

/-- The finding for `conjecture`, whose lemmas are in `outcome`. -/
private def Outcome.finding (outcome : Outcome) (conjecture : Conjecture) : Finding :=
  let needed := outcome.withLemmas conjecture
  let isNeeded := outcome.conjectures.any fun target =>
    target.help == .target && (outcome.withLemmas target).any (·.name == conjecture.name)
  { conjecture with
    name := toString conjecture.name
    key := statementKey conjecture.type
    status := conjecture.status
    listed := conjecture.isListed && (conjecture.states?.isNone || conjecture.proof?.isSome)
    states := conjecture.states?.map (toString ∘ privateToUserName)
    replacement := conjecture.proof?.bind (·.replacement?)
    help := if isNeeded && conjecture.help != .target then .needed else conjecture.help
    stub := conjecture.declaration none
    specification := conjecture.isSpecification
    guess := conjecture.isUnfounded
    standalone := conjecture.proof?.bind (·.standalone?)
    unproved := conjecture.unproved?
    declarations := needed.map fun next => next.declaration (next.proof?.map Proof.text)
    proofs := needed.filterMap (·.proof?.map Proof.text)
    cites := conjecture.proof?.elim #[] (·.cites.map toString)
    functions := (conjecture.functions.qsort Name.lt).map toString
    appeal := Float.exp (-conjecture.totalCost.toFloat / 2)
    encoded := conjecture.encoded.data.map (·.toNat) }

/-- The report of `outcome`. A guess that is still unproved is counted as dropped. -/
def Outcome.report (outcome : Outcome) : Report :=
  let count (reason : Reason) := outcome.dropped.countP (·.reason == reason) +
    if reason == .unfounded then outcome.conjectures.countP (·.isUnfounded) else 0
  { about := outcome.about.map toString
    findings := outcome.conjectures.map outcome.finding
    dropped := outcome.dropped
    tallies := Reason.all.toArray.map fun (reason, description) =>
      { reason, description, count := count reason }
    misses := outcome.nearMisses
    notes := outcome.warnings
    complete := outcome.isComplete }

end Interesting.Search
