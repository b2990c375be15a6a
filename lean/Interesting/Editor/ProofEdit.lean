module

public meta import Interesting.Prove.Script
public meta import Lean.Meta.Tactic.TryThis
public meta import Interesting.Compat.Commands

/-! The edits with which `suggest_proof` replaces itself. -/

open Lean Meta Interesting.Prove

meta section

namespace Interesting.Editor

/-- A change to the current file. -/
structure Edit where
  /-- The text that goes. -/
  range : Lean.Syntax.Range
  /-- The text that comes. -/
  text : String

/-- The edit that puts the tactics `lines` where the one tactic at `range` stands. -/
def replaceTactic (fileMap : FileMap) (range : Lean.Syntax.Range) (lines : Array String) : Edit :=
  let lineStart := fileMap.lineStart (fileMap.toPosition range.start).line
  let before := String.Pos.Raw.extract fileMap.source lineStart range.start
  let joined (column : Nat) := ("\n".pushn ' ' column).intercalate lines.toList
  let start := before.trimAsciiEnd.copy
  let indent := (before.takeWhile ' ').copy.length + 2
  if lines.size == 1 && !start.endsWith ";>" then { range, text := joined 0 }
  else if start.trimAscii.isEmpty || start.endsWith "·" then { range, text := joined before.length }
  else if start.endsWith " by" || start.endsWith "=>" then
    { range := { range with start := ⟨range.start.byteIdx -
                   (before.utf8ByteSize - start.utf8ByteSize)⟩ }
      text := "\n".pushn ' ' indent ++ joined indent }
  -- After a combinator such as `<;>`, several tactics must count as one.
  else { range, text := s!"({joined (before.length + 1)})" }

/-- `edit` as a suggestion that shows `shown`, with `title` in the menu of code actions. -/
def Edit.suggestion (edit : Edit) (title shown : String) : Hint.Suggestion where
  suggestion := .string edit.text
  span? := Syntax.ofRange edit.range
  messageData? := toMessageData shown
  toCodeActionTitle? := some fun _ => title
  diffGranularity := .none

/-- The suggestion to replace the tactic at `range` by `lines`. -/
public def inlineSuggestion (range : Lean.Syntax.Range) (lines : Array String) (title : String) :
    CoreM Hint.Suggestion :=
  return (replaceTactic (← getFileMap) range lines).suggestion title ("\n".intercalate lines.toList)

/--
The suggestion to replace the tactic at `range` by `form`, whose theorems go above the command.
-/
public def separateSuggestion (range : Lean.Syntax.Range) (form : SeparateForm) :
    CoreM Hint.Suggestion := do
  let (fileMap, start) := (← getFileMap, ← Compat.commandStart range.start)
  let inner := replaceTactic fileMap range form.lines
  let above := String.join (form.declarations.toList.map (· ++ "\n\n"))
  let indented := above.replace "\n" ("\n".pushn ' ' (fileMap.toPosition start).column)
  let edit : Edit := {
    range := { range with start }
    text :=
      indented ++ String.Pos.Raw.extract fileMap.source start inner.range.start ++ inner.text }
  return edit.suggestion "Try this: the proof, with its lemmas as theorems above"
    (above ++ "\n".intercalate form.lines.toList)

end Interesting.Editor
