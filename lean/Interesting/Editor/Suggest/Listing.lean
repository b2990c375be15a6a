module

public meta import Interesting.Editor.Message
public meta import Interesting.Search

/-! The list of `#suggest_conjectures`, as the Rust core sends it, and the words for its rows. -/

open Lean Interesting.Search Interesting.Editor.Message

meta section

namespace Interesting.Editor

/-- A finding's place in the list. The fields' names are those of the JSON. -/
public structure Row where
  /-- The finding's index in the report. -/
  index : Nat
  /-- The finding's interestingness I, once the search has ended. -/
  interestingness : Option Float
  deriving FromJson

/-- What a search has found, so far or in the end. -/
public structure Listing where
  /-- All findings, also those that are only lemmas. -/
  report : Report
  /-- The findings to suggest, the best first. -/
  rows : Array Row
  /-- How many of `rows` are shown without asking. -/
  top : Nat
  deriving FromJson

/-- The finding in `row`. -/
public def Listing.finding (listing : Listing) (row : Row) : Finding :=
  listing.report.findings[row.index]!

/-- The rows that are shown without asking. -/
public def Listing.shown (listing : Listing) : Array Row :=
  listing.rows.take listing.top

/-- The names that the search is about, as one text. -/
public def Listing.about (listing : Listing) : String :=
  ", ".intercalate listing.report.about.toList

/-- What has been shown of `finding`, in words that stay true when more is shown later. -/
public def evidenceText (finding : Finding) : String :=
  match finding.states, finding.status with
  | some name, _ => s!"proves `{name}`"
  | none, "tested" => s!"tested on {counted finding.tests "case"}"
  | none, status => status

/-- The status and the score of `row`, such as "proved, I = 3.70". -/
public def Listing.heading (listing : Listing) (row : Row) : String :=
  let finding := listing.finding row
  let isOpen := finding.status == "tested" && row.interestingness.isSome
  let help := match finding.help with
    | .needed => ["needed for the proof"]
    | .applies => ["applies to the goal"]
    | _ => []
  let score := row.interestingness.toList.map fun value =>
    s!"{if finding.proofs.isEmpty then "predicted I ≈" else "I ="} {hundredths value}"
  let state := evidenceText finding :: (if isOpen then ["not proved"] else [])
  ", ".intercalate (state ++ help ++ score)

/-- The source text that choosing `finding` puts into the file. -/
public def sourceText (finding : Finding) : String :=
  finding.replacement.elim ("\n\n".intercalate finding.declarations.toList) (·.new)

/-- The sentences under the rows of a search that has ended. -/
public def Listing.remarks (listing : Listing) : List String :=
  let { report, rows, top } := listing
  let reasons := report.tallies.toList.filterMap fun { description, count, .. } =>
    if count == 0 then none else some s!"{count} {description}"
  let remarks : List (Bool × String) := [
    (rows.size > top, s!"{rows.size - top} more: `set_option interesting.top 0` lists all."),
    (!reasons.isEmpty, s!"Dropped: {", ".intercalate reasons}."),
    (report.usage.isSome, s!"Asked {report.usage.getD ""}."),
    (reasons.isEmpty && rows.isEmpty && report.complete, "No candidate came up."),
    (!report.complete, "The time ran out: `set_option interesting.seconds` allows more.")]
  (remarks.filter (·.1)).map (·.2) ++ report.notes.toList.map (s!"Warning: {·}")

end Interesting.Editor
