module

public meta import Interesting.Editor.Score
public meta import Lean.Data.Json.FromToJson

/-! Reads the answer of `rust/src/editor/query.rs`. Internal. -/

open Lean

meta section

namespace Interesting

/-- A known theorem that resembles a statement. -/
public structure Nearest where
  /-- The theorem. -/
  name : Name
  /-- Whether it states the same. -/
  same : Bool
  /-- Its real V. -/
  proofLines : Nat
  /-- The lines of its own proof. -/
  ownLines : Nat

/-- What the model expects of a statement. `docs/predict.md` defines the fields. -/
public structure Prediction where
  /-- The predicted V. -/
  proofLines : Float
  /-- Its 80% interval. -/
  interval : Float × Float
  /-- L, which is exact. -/
  descriptionLength : Nat
  /-- The predicted I. -/
  interestingness : Float
  /-- The share of `population` with a lower I. -/
  percentile : Float
  /-- How many theorems this file and its imports have. -/
  population : Nat
  /-- What ran the model. -/
  provider : String
  /-- The premise that states the same. -/
  restates? : Option Name
  /-- The most similar theorems. -/
  nearest : Array Nearest
  /-- What the user should know about it. -/
  warnings : Array String

/-- All that the core says in reply to a question. -/
public structure Answer where
  /-- The theorems that were asked about. -/
  scores : Array Score
  /-- The declaration that was to be explained. -/
  description? : Option Description
  /-- The prediction that was asked for. -/
  prediction? : Option Prediction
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

def readPrediction (population : Nat) (json : Json) : Except String Prediction := return {
  proofLines := ← field json "proof_lines"
  interval := (← field json "low", ← field json "high")
  descriptionLength := ← field json "description_length"
  interestingness := ← field json "interestingness"
  percentile := ← field json "percentile"
  population
  provider := ← field json "provider"
  restates? := ← field json "restates"
  nearest := ← (← field (α := Array Json) json "nearest").mapM fun json =>
    return ⟨← field json "name", ← field json "same",
      ← field json "proof_lines", ← field json "own_lines"⟩
  warnings := ← field json "warnings" }

/-- Reads an answer. -/
public def Answer.read (json : Json) : Except String Answer := return {
  scores := ← (← field (α := Array Json) json "theorems").mapM
    (readScore (← field json "population"))
  description? := ← (← field (α := Option Json) json "description").mapM readDescription
  prediction? := ← (← field (α := Option Json) json "prediction").mapM
    (readPrediction (← field json "population"))
  warnings := ← field json "warnings" }

end Interesting
