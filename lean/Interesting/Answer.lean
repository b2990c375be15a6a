module

public meta import Interesting.Score
public meta import Lean.Data.Json.FromToJson

/-! Reads the answer of `rust/src/editor/query.rs`. Internal. -/

open Lean

meta section

namespace Interesting

/-- All that the core says in reply to a question. -/
public structure Answer where
  /-- The theorems that were asked about. -/
  scores : Array Score
  /-- The declaration that was to be explained. -/
  description? : Option Description
  /-- What the user should know about the scores. -/
  warnings : Array String

def field {α : Type} [FromJson α] (json : Json) (key : String) : Except String α :=
  json.getObjValAs? α key

def readMarks (json : Json) : Except String Marks :=
  return ⟨← field json "sorry", ← field json "deprecated", ← field json "approximate"⟩

def readScore (population : Nat) (json : Json) : Except String Score := return {
  toMarks := ← readMarks json
  name := ← field json "name"
  module := ← field json "module"
  statementLength := ← field json "statement_length"
  ownLines := ← field json "own_lines"
  proofLines := ← field json "proof_lines"
  descriptionLength := ← field json "description_length"
  interestingness := ← field json "interestingness"
  users := ← field json "users"
  utility := ← field json "utility"
  percentile := ← field json "percentile"
  population
  premises := ← field json "premises"
  carrier? := ← (← field (α := Option Json) json "carrier").mapM fun carrier =>
    return (← field carrier "name", ← field carrier "proof_lines")
  aliasOf? := ← field json "alias_of"
  twinOf? := ← field json "twin_of" }

def readDescription (json : Json) : Except String Description := return {
  toMarks := ← readMarks (json.getObjValD "marks")
  name := ← field json "name"
  statementLength := ← field json "statement_length"
  descriptionLength := ← field json "description_length"
  vocabulary := ← field json "vocabulary" }

/-- Reads an answer. -/
public def Answer.read (json : Json) : Except String Answer := return {
  scores := ← (← field (α := Array Json) json "theorems").mapM (readScore (← field json "population"))
  description? := ← (← field (α := Option Json) json "description").mapM readDescription
  warnings := ← field json "warnings" }

end Interesting
