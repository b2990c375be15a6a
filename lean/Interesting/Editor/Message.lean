module

public meta import Interesting.Editor.Answer
public meta import Lean.Message

/-! Formats the answers of `#interesting` as messages. -/

open Lean

meta section

namespace Interesting.Editor.Message

/-- How many of the longest definitions the line about L names. -/
def maxNamedDefinitions : Nat := 3

/-- `n` with leading zeros up to `width` digits. -/
def padded (width n : Nat) : String :=
  "".pushn '0' (width - (toString n).length) ++ toString n

/-- `n` with commas between the thousands. -/
def count (n : Nat) : String :=
  if n < 1000 then toString n else s!"{count (n / 1000)},{padded 3 (n % 1000)}"

/-- `n` followed by `noun`, which is in the plural unless `n` is 1. -/
public def counted (n : Nat) (noun : String) : String :=
  s!"{count n} {noun}{if n == 1 then "" else "s"}"

/-- `x` with two decimals, or `<0.01` if a positive `x` would round to zero. -/
public def hundredths (x : Float) : String :=
  let n := (x * 100).round.toUInt64.toNat
  if n == 0 && x > 0 then "<0.01" else s!"{n / 100}.{padded 2 (n % 100)}"

/-- `x` as a percentage. Rounded down, so that no theorem is above 100% of its own population. -/
def percent (x : Float) : String :=
  let n := (x * 10).floor.toUInt64.toNat
  s!"{n / 10}.{n % 10}%"

/-- The name of `constant`, which can be hovered if Lean has loaded the constant. -/
def name (env : Environment) (constant : Name) : MessageData :=
  if env.contains constant then .ofConstName constant (fullNames := true)
  else toString (privateToUserName constant)

/-- Joins `all` with line breaks. -/
public def lines (all : List MessageData) : MessageData :=
  .joinSep all "\n"

/-- " given a, b", or nothing if nothing is given. -/
def givenClause (env : Environment) (given : Array Name) : MessageData :=
  if given.isEmpty then "" else m!" given {.joinSep (given.map (name env)).toList ", "}"

/-- One line for each caveat in `marks`. -/
def notes (marks : Marks) : List MessageData :=
  [(marks.restsOnSorry, "It rests on `sorry`."),
   (marks.deprecated, "It is deprecated."),
   (marks.approximate, "These lengths are approximate: some of the source is missing or unclear.")]
  |>.filterMap fun (holds, note) => if holds then some m!"{note}" else none

/-- ", 12 through foo", for the premise with the largest V. -/
def carrierClause (env : Environment) (score : Score) : MessageData :=
  score.carrier?.elim "" fun (carrier, carried) => m!", {count carried} through {name env carrier}"

/-- The line that gives L and its largest parts. -/
def lengthLine (env : Environment) (description : Description) : MessageData :=
  let { descriptionLength, statementLength, vocabulary, .. } := description
  let named := (vocabulary.take maxNamedDefinitions).map fun (definition, length) =>
    m!"{count length} in {name env definition}"
  let others := vocabulary.drop maxNamedDefinitions
  let rest := if others.isEmpty then [] else
    [m!"{count (others.map (·.2)).sum} in {counted others.size "other definition"}"]
  let parts := m!"{count statementLength} its own" :: named.toList ++ rest
  m!"L = {counted descriptionLength "character"}: {.joinSep parts ", "}"

/-- The line that gives the percentile. -/
def percentileLine (given : Array Name) (percentile : Float) (population : Nat) : MessageData :=
  m!"above {percent percentile} of the {counted population "theorem"} in this file and \
    its imports{if given.isEmpty then "" else ", which are given nothing"}"

/-- The lines for a prediction. -/
def ofPrediction (env : Environment) (given : Array Name) (prediction : Prediction) :
    List MessageData :=
  let whole (lines : Float) := lines.round.toUInt64.toNat
  let (low, high) := prediction.interval
  let cost := match prediction.restates? with
    | some premise => m!"V = 0 proof lines: it restates {name env premise}"
    | none => m!"V ≈ {counted (whole prediction.proofLines) "proof line"}, predicted on \
        `{prediction.provider}`; 80% interval {count (whole low)} to {count (whole high)}"
  let near (known : Neighbor) :=
    m!"{if known.same then "same as" else "near"} {name env known.name}: \
      V = {count known.proofLines}, {count known.ownLines} its own"
  [m!"Predicted interestingness{givenClause env given}: {hundredths prediction.interestingness}",
   percentileLine given prediction.percentile prediction.population,
   cost,
   m!"L = {counted prediction.descriptionLength "character"}, exact"] ++
  prediction.nearest.toList.map near ++
  if prediction.needsCalibration then
    [m!"This is not calibrated on your library: run `lake exe interesting calibrate`."] else []

/-- The message for the proof `text` of a statement, which has these `scores`. -/
public def ofProof (env : Environment) (given : Array Name) (text : String) (scores : ProofScores) :
    MessageData :=
  m!"Proved. With this proof{givenClause env given}, interestingness is \
    {hundredths scores.interestingness}, and V = {counted scores.proofLines "proof line"}, \
    {count scores.ownLines} its own:{indentD text}"

/-- The lines for one theorem. -/
def ofTheorem (env : Environment) (given : Array Name) (score : Score) (description : Description) :
    List MessageData :=
  let ownLines := if score.proofLines == 0 then m!"it is given"
    else m!"{count score.ownLines} its own{carrierClause env score}"
  [m!"{name env score.name}{givenClause env given}: interestingness \
      {hundredths score.interestingness}",
   percentileLine given score.percentile score.population,
   m!"V = {counted score.proofLines "proof line"}: {ownLines}",
   lengthLine env description,
   m!"{counted score.users "user"}, utility {count score.utility}, \
      significance {hundredths score.significance}"] ++
  (score.aliasOf?.map fun original => m!"It is an alias of {name env original}.").toList ++
  (score.twinOf?.map fun original => m!"It is the twin of {name env original}.").toList

/-- The lines for one definition. -/
def ofDefinition (env : Environment) (given : Array Name) (description : Description) :
    List MessageData :=
  [m!"{name env description.name}{givenClause env given}: description length \
      {count description.descriptionLength}",
   lengthLine env description]

/-- The line for the theorem at `index` in a ranking. -/
def rankingLine (env : Environment) (score : Score) (index : Nat) : MessageData :=
  let marks := [(score.restsOnSorry, " [sorry]"), (score.approximate, " [approximate]")]
  let marks := String.join (marks.filterMap fun (holds, mark) => if holds then some mark else none)
  m!"{index + 1}. {name env score.name}{marks}: {hundredths score.interestingness}, above \
    {percent score.percentile}; V {count score.proofLines} ({count score.ownLines} \
    own{carrierClause env score}), L {count score.descriptionLength}, \
    significance {hundredths score.significance}"

/-- The lines that rank the first `top` of a file's theorems, or all if `top` is 0. -/
def ofFile (env : Environment) (given : Array Name) (top : Nat) (scores : Array Score) :
    List MessageData :=
  match scores[0]?.map Score.population with
  | none => ["No theorem stands above this command."]
  | some population =>
    let shown := if top == 0 then scores else scores.take top
    let more := scores.size - shown.size
    m!"{counted scores.size "theorem"} in this file by interestingness{givenClause env given}, \
        among the {count population} in it and its imports" ::
      (shown.zipIdx.map fun (score, index) => rankingLine env score index).toList ++
      if more == 0 then []
      else [m!"and {count more} more: `set_option interesting.top 0` lists all"]

/-- The message for `answer`. A ranking lists `top` theorems, or all if that is 0. -/
public def render (env : Environment) (given : Array Name) (top : Nat) (answer : Answer) :
    MessageData :=
  let body := match answer.description?, answer.scores[0]? with
    | some description, some score => ofTheorem env given score description ++ notes score.toMarks
    | some description, none => ofDefinition env given description ++ notes description.toMarks
    | none, _ => if answer.prediction?.isSome then [] else ofFile env given top answer.scores
  let predicted := answer.prediction?.elim [] (ofPrediction env given)
  let warnings := answer.warnings ++ answer.prediction?.elim #[] (·.warnings)
  let gap := if body.isEmpty || predicted.isEmpty then [] else [m!""]
  lines (body ++ gap ++ predicted ++ warnings.toList.map (m!"Warning: {·}"))

end Interesting.Editor.Message
