module

public meta import Interesting.Editor.Query
public meta import Interesting.Editor.Score
public meta import Lean.Elab.Command

/-!
The public API: scores as values, for other commands.

Each function sees what `#interesting` would see in its place: the declarations above, and the
imports. Each takes full names, waits for the proofs above, follows the option
`interesting.premises`, and throws where the command would report an error.
-/

open Lean Elab Command Interesting.Editor

public meta section

namespace Interesting

/-- The scores of `theorems`, in the same order, with `given` taken as known. -/
def scores (theorems : Array Name) (given : Array Name := #[]) : CommandElabM (Array Score) :=
  return (← ask (.theorems theorems) given).scores

/-- The score of one theorem. To score many, one call of `scores` is much faster. -/
def score (name : Name) (given : Array Name := #[]) : CommandElabM Score :=
  return (← scores #[name] given)[0]!

/-- The scores of this file's theorems so far, best first, without the deprecated ones. -/
def scoreFile (given : Array Name := #[]) : CommandElabM (Array Score) :=
  return (← ask .file given).scores

/-- The description length of a theorem or a definition, with the definitions in it. -/
def describe (name : Name) (given : Array Name := #[]) : CommandElabM Description :=
  return (← ask (.explain name) given).description?.get!

/--
The predicted scores of `statement`, the text of a proposition, with `given` taken as known. It is
read with the open namespaces, but without section variables. It is not tested, and may be false.
-/
def predict (statement : String) (given : Array Name := #[]) : CommandElabM Prediction := do
  match ← liftCoreM (Extract.Statement.read statement) with
  | .error (.unparsed message) | .error (.illFormed message) => throwError "interesting: {message}"
  | .ok read =>
    return (← ask (← Question.prediction (.statement read statement)) given).prediction?.get!

end Interesting
