module

public meta import Interesting.Compat.Server
public meta import Interesting.Editor.Message
public meta import Interesting.Search

/-! Formats the answer of `#suggest_conjectures`, with an edit that inserts each suggestion. -/

open Lean Interesting.Search Interesting.Editor.Message

meta section

namespace Interesting.Editor

/-- A finding that the Rust core has chosen for the list. -/
public structure Ranked where
  /-- The finding's index in `Report.suggestions`. -/
  index : Nat
  /-- The finding's interestingness I. -/
  interestingness : Float
  /-- Whether I is a prediction, as it is for an unproved finding. -/
  isPredicted : Bool

/-- The Rust core's ranking of a search's findings. -/
public structure Ranking where
  /-- The findings to list, the best first. -/
  best : Array Ranked
  /-- How many findings the library already states. -/
  known : Nat
  /-- How many further findings the list has no room for. -/
  more : Nat
  /-- Warnings for the user. -/
  warnings : Array String

/-- Decodes a ranking from the core's JSON. -/
public def Ranking.read (reply : Json) : Except String Ranking := do
  let json := reply.getObjValD "prediction"
  let unranked := json.getObjValD "unranked"
  return {
    best := ← (← json.getObjValAs? (Array Json) "best").mapM fun ranked => return {
      index := ← ranked.getObjValAs? _ "index"
      interestingness := ← ranked.getObjValAs? _ "interestingness"
      isPredicted := ← ranked.getObjValAs? _ "predicted" }
    known := ← unranked.getObjValAs? _ "known"
    more := ← unranked.getObjValAs? _ "more"
    warnings := (← json.getObjValAs? _ "warnings") ++
      (← reply.getObjValAs? (Array String) "warnings") }

/-- One entry of the list that the user sees. -/
public structure Suggestion where
  /-- The name of the suggested theorem. -/
  name : String
  /-- The suggestion's status and score, such as "proved, I = 3.70". -/
  heading : String
  /-- The theorem's source text, after that of the new lemmas that it needs. -/
  text : String
  /-- The edit that inserts `text`. -/
  edit : Lsp.TextEdit

/-- The suggestions for the findings of `report` that `ranking` lists, to insert at `position`. -/
public def Ranking.suggestions (ranking : Ranking) (report : Report) (position : Lsp.Position) :
    Array Suggestion :=
  ranking.best.map fun { index, interestingness, isPredicted } =>
    let finding := report.suggestions[index]!
    let status :=
      if finding.status == "tested" then s!"tested on {counted finding.tests "case"}, not proved"
      else finding.status
    let score := s!"{if isPredicted then "predicted I ≈" else "I ="} {hundredths interestingness}"
    let text := "\n\n".intercalate finding.declarations.toList
    { name := finding.name, heading := s!"{status}, {score}", text
      edit := { range := { start := position, «end» := position }, newText := text ++ "\n\n" } }

/-- The message for the suggestion at `index` in the list. -/
def Suggestion.message (suggestion : Suggestion) (index : Nat) : MessageData :=
  let link := Compat.editLink suggestion.edit "[apply]" (hover := "Insert this above the command")
  m!"\n{index + 1}. {suggestion.heading}. Try this: {link}{indentD suggestion.text}"

/-- The command's message. Unless it `isFinal`, it has only the suggestions, and no summary. -/
public def Ranking.message (ranking : Ranking) (report : Report) (suggestions : Array Suggestion)
    (isFinal : Bool) : MessageData :=
  let about := ", ".intercalate report.about.toList
  let listed := suggestions.zipIdx.toList.map fun (suggestion, index) => suggestion.message index
  if !isFinal then lines (m!"First conjectures about {about}. The search goes on." :: listed) else
  let reasons := report.tallies.toList.filterMap fun { reason, description, count } =>
    let count := count + if reason == .known then ranking.known else 0
    if count == 0 then none else some s!"{count} {description}"
  let remarks : List (Bool × String) := [
    (ranking.more > 0, s!"{ranking.more} more: `set_option interesting.top 0` lists all."),
    (!reasons.isEmpty, s!"Dropped: {", ".intercalate reasons}."),
    (report.usage.isSome, s!"Asked {report.usage.getD ""}."),
    (reasons.isEmpty && suggestions.isEmpty && report.complete, "No candidate came up."),
    (!report.complete, "The time ran out: `set_option interesting.seconds` allows more.")]
  let remarks := (remarks.filter (·.1)).map (m!"{·.2}") ++
    (report.notes ++ ranking.warnings).toList.map (m!"Warning: {·}")
  let misses := report.misses.toList.map fun { statement, counterexample, .. } =>
    m!"\nNear miss, false on few inputs:{indentD statement}\nCounterexample: {counterexample}"
  lines (m!"{counted suggestions.size "conjecture"} about {about}" :: misses ++ listed ++
    (if suggestions.isEmpty then [] else [m!""]) ++ remarks)

end Interesting.Editor
