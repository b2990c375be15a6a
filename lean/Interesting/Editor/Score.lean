module

public meta import Lean.Data.Name

/-! The values that the API returns. `docs/scores.md` defines each score. -/

open Lean

public meta section

namespace Interesting

/-- The caveats that are shown wherever a declaration's scores are. -/
structure Marks where
  /-- The declaration depends on `sorry`, so its proof is shorter than a finished one. -/
  restsOnSorry : Bool
  /-- The declaration is deprecated. -/
  deprecated : Bool
  /-- The declaration depends on source that is missing or unclear, so its lengths are estimates. -/
  approximate : Bool
  deriving Inhabited, Repr

/-- The scores of a theorem. Every name is a full one, with its `_private` prefix if it has one. -/
structure Score extends Marks where
  /-- The theorem's name. -/
  name : Name
  /-- The module that declares the theorem. -/
  module : Name
  /-- S: the number of characters in the theorem's statement. -/
  statementLength : Nat
  /-- The number of lines in the theorem's own proof. -/
  ownLines : Nat
  /-- V: the sum of `ownLines` over the theorem and all that it depends on, except what is given. -/
  proofLines : Nat
  /-- L: S plus the characters of all definitions that the statement needs, except what is given. -/
  descriptionLength : Nat
  /-- The interestingness I = 100 · V / L. -/
  interestingness : Float
  /-- How many theorems of this file and its imports cite this theorem. -/
  users : Nat
  /-- `users` times the theorem's V with nothing given. -/
  utility : Nat
  /-- The percentage of `population` with a lower I, from 0 to 100. -/
  percentile : Float
  /-- How many theorems this file and its imports have. -/
  population : Nat
  /-- The theorems that this theorem's proof cites. -/
  premises : Array Name
  /-- The premise with the largest V, and that V. -/
  carrier? : Option (Name × Nat)
  /-- The original, if this theorem is an alias. -/
  aliasOf? : Option Name
  /-- The original, if `to_additive` or `to_dual` generated this theorem. -/
  twinOf? : Option Name
  /-- How likely the theorem is to be a main result, among the users in this file and its imports. -/
  significance : Float := 0
  deriving Inhabited, Repr

/-- The description length of a theorem or a definition, with its parts. -/
structure Description extends Marks where
  /-- The name of the theorem or the definition. -/
  name : Name
  /-- S: the number of characters in the declaration itself. -/
  statementLength : Nat
  /-- L: S plus the characters of `vocabulary`. -/
  descriptionLength : Nat
  /-- The definitions that are needed and not given, each with its S, the longest first. -/
  vocabulary : Array (Name × Nat)
  deriving Inhabited, Repr

/-- A known theorem that resembles a statement. -/
structure Neighbor where
  /-- The theorem's name. -/
  name : Name
  /-- Whether the theorem states the same as the statement. -/
  same : Bool
  /-- The theorem's actual V. -/
  proofLines : Nat
  /-- The number of lines in the theorem's own proof. -/
  ownLines : Nat
  deriving Inhabited, Repr

/-- The model's prediction for a statement. `docs/predict.md` defines the fields. -/
structure Prediction where
  /-- The predicted V. -/
  proofLines : Float
  /-- The 80% interval of the predicted V. -/
  interval : Float × Float
  /-- The statement's L, which is exact. -/
  descriptionLength : Nat
  /-- The predicted I. -/
  interestingness : Float
  /-- The percentage of `population` with a lower I. -/
  percentile : Float
  /-- How many theorems this file and its imports have. -/
  population : Nat
  /-- The inference engine that ran the model. -/
  provider : String
  /-- A given premise that states the same, which makes V zero. -/
  restates? : Option Name
  /-- The most similar theorems. -/
  nearest : Array Neighbor
  /-- Warnings about the prediction. -/
  warnings : Array String
  /-- Whether the library is unlike the model's own, and `calibrate` has not been run on it. -/
  needsCalibration : Bool := false
  deriving Inhabited, Repr

end Interesting
