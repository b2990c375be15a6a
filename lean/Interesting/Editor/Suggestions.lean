module

public meta import Interesting.Editor.Message
public meta import Interesting.Search
public meta import Lean.Meta.Hint

/-! Words the answer of `#suggest_conjectures`. Internal. -/

open Lean Interesting.Suggest Interesting.Message

meta section

namespace Interesting

/-- What `rust/src/suggest/rank.rs` says of a search. -/
public structure Ranking where
  /-- The best suggestions: the place of each, its I, and whether that is a prediction. -/
  best : Array (Nat × Float × Bool)
  /-- How many the library states. -/
  known : Nat
  /-- How many the list has no room for. -/
  more : Nat
  /-- What the user should know. -/
  warnings : Array String

/-- Reads the core's reply. -/
public def Ranking.read (reply : Json) : Except String Ranking := do
  let json := reply.getObjValD "prediction"
  let unranked := json.getObjValD "unranked"
  return {
    best := ← (← json.getObjValAs? (Array Json) "best").mapM fun row =>
      return (← row.getObjValAs? _ "index", ← row.getObjValAs? _ "interestingness",
        ← row.getObjValAs? _ "predicted")
    known := ← unranked.getObjValAs? _ "known"
    more := ← unranked.getObjValAs? _ "more"
    warnings := (← json.getObjValAs? _ "warnings") ++
      (← reply.getObjValAs? (Array String) "warnings") }

/-- A suggestion, and the edit that inserts it. -/
public structure Row where
  /-- Its theorem's name. -/
  name : String
  /-- Its status and its score. -/
  heading : String
  /-- Its theorem, after the lemmas that it needs. -/
  text : String
  /-- The edit. -/
  edit : Lsp.TextEdit

/-- The rows of `ranking`. Each is inserted at `place`. -/
public def Ranking.rows (ranking : Ranking) (report : Report) (place : Lsp.Position) : Array Row :=
  ranking.best.map fun (index, score, isPredicted) =>
    let conjecture := report.listed[index]!
    let status :=
      if conjecture.status == "tested" then
        s!"tested on {counted conjecture.tests "case"}, not proved"
      else conjecture.status
    let text := "\n\n".intercalate conjecture.declarations.toList
    { name := conjecture.name, text, edit := { range := ⟨place, place⟩, newText := text ++ "\n\n" }
      heading := s!"{status}, {if isPredicted then "predicted I ≈" else "I ="} {hundredths score}" }

def Row.message (row : Row) (index : Nat) : MessageData :=
  let link := MessageData.ofWidget {
    id := ``Meta.Hint.textInsertionWidget
    javascriptHash := Meta.Hint.textInsertionWidget.javascriptHash
    props := return json% {
      range: $row.edit.range,
      suggestion: $row.edit.newText,
      acceptSuggestionProps:
        { kind: "text", hoverText: "Insert this above the command", linkText: "[apply]" } }
  } "[apply]"
  m!"\n{index + 1}. {row.heading}. Try this: {link}{indentD row.text}"

/-- The answer. While the search goes on, it has only the rows. -/
public def Ranking.message (ranking : Ranking) (report : Report) (rows : Array Row)
    (isFinal : Bool) : MessageData :=
  let about := ", ".intercalate report.about.toList
  let listed := rows.zipIdx.toList.map fun (row, index) => row.message index
  if !isFinal then lines (m!"First conjectures about {about}. The search goes on." :: listed) else
  let reasons := report.tallies.toList.filterMap fun { reason, description, count } =>
    let count := count + if reason == .known then ranking.known else 0
    if count == 0 then none else some s!"{count} {description}"
  let remarks : List (Bool × String) := [
    (ranking.more > 0, s!"{ranking.more} more: `set_option interesting.top 0` lists all."),
    (!reasons.isEmpty, s!"Dropped: {", ".intercalate reasons}."),
    (report.usage.isSome, s!"Asked {report.usage.getD ""}."),
    (reasons.isEmpty && rows.isEmpty && report.complete, "No candidate came up."),
    (!report.complete, "The time ran out: `set_option interesting.seconds` allows more.")]
  let remarks := (remarks.filter (·.1)).map (m!"{·.2}") ++
    (report.notes ++ ranking.warnings).toList.map (m!"Warning: {·}")
  lines (m!"{counted rows.size "conjecture"} about {about}" :: listed ++
    (if rows.isEmpty then [] else [m!""]) ++ remarks)

end Interesting
