module

public meta import Interesting.Editor.Score
public meta import Lean.Data.Json.FromToJson

/-! Decodes the Rust core's answer to a question about scores or a prediction. -/

open Lean

meta section

namespace Interesting.Editor

/-- The Rust core's answer to a `Question`. -/
public structure Answer where
  /-- The scores of the theorems that were asked about. -/
  scores : Array Score
  /-- The description of the declaration, for `Question.explain`. -/
  description? : Option Description
  /-- The prediction, for `Question.predict`. -/
  prediction? : Option Prediction
  /-- Warnings about the scores. -/
  warnings : Array String

/-- Decodes the field `key` of the object `json`. -/
def field {α : Type} [FromJson α] (json : Json) (key : String) : Except String α :=
  json.getObjValAs? α key

def readMarks (json : Json) : Except String Marks := return {
  restsOnSorry := ← field json "sorry"
  deprecated := ← field json "deprecated"
  approximate := ← field json "approximate" }

def readScore (population : Nat) (json : Json) : Except String Score := return {
  toMarks := ← readMarks json
  name := ← field json "name"
  module := ← field json "module"
  statementLength := ← field json "statement_length"
  ownLines := ← field json "own_lines"
  proofLines := ← field json "proof_lines"
  descriptionLength := ← field json "description_length"
  interestingness := ← field json "interestingness"
  significance := ← field json "significance"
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

def readNeighbor (json : Json) : Except String Neighbor := return {
  name := ← field json "name"
  same := ← field json "same"
  proofLines := ← field json "proof_lines"
  ownLines := ← field json "own_lines" }

def readPrediction (population : Nat) (json : Json) : Except String Prediction := return {
  proofLines := ← field json "proof_lines"
  interval := (← field json "low", ← field json "high")
  descriptionLength := ← field json "description_length"
  interestingness := ← field json "interestingness"
  percentile := ← field json "percentile"
  population
  provider := ← field json "provider"
  restates? := ← field json "restates"
  nearest := ← (← field (α := Array Json) json "nearest").mapM readNeighbor
  needsCalibration := ← field json "needs_calibration"
  warnings := ← field json "warnings" }

/-- What a theorem would score with a proof that was found. -/
public structure ProofScores where
  /-- The lines of the proof's text. -/
  ownLines : Nat
  /-- V. -/
  proofLines : Nat
  /-- I. -/
  interestingness : Float

/-- Decodes the answer to `Question.proof`. -/
public def ProofScores.read (json : Json) : Except String ProofScores := return {
  ownLines := ← field json "own_lines"
  proofLines := ← field json "proof_lines"
  interestingness := ← field json "interestingness" }

/-- Decodes an answer from the core's JSON. -/
public def Answer.read (json : Json) : Except String Answer := return {
  scores := ← (← field (α := Array Json) json "theorems").mapM
    (readScore (← field json "population"))
  description? := ← (← field (α := Option Json) json "description").mapM readDescription
  prediction? := ← (← field (α := Option Json) json "prediction").mapM
    (readPrediction (← field json "population"))
  warnings := ← field json "warnings" }

end Interesting.Editor
