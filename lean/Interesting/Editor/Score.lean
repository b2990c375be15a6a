module

public meta import Lean.Data.Name

/-! The values that the API returns. `docs/scores.md` defines each score. -/

open Lean

public meta section

namespace Interesting

/-- What must be said of a declaration wherever it shows. -/
structure Marks where
  /-- It rests on `sorry`, so its proof is shorter than a finished one. -/
  restsOnSorry : Bool
  /-- It is deprecated. -/
  deprecated : Bool
  /-- It rests on a module with no source, whose lengths are estimates. -/
  approximate : Bool
  deriving Inhabited, Repr

/-- The scores of a theorem. Every name is a full one, with its `_private` prefix if it has one. -/
structure Score extends Marks where
  /-- The theorem. -/
  name : Name
  /-- The module that declares it. -/
  module : Name
  /-- S: the characters of its statement. -/
  statementLength : Nat
  /-- The lines of its own proof. -/
  ownLines : Nat
  /-- V: the own lines of all the theorems that its proof reaches and that are not given. -/
  proofLines : Nat
  /-- L: S, and the characters of all the definitions that it rests on and that are not given. -/
  descriptionLength : Nat
  /-- I = 100 · V / L. -/
  interestingness : Float
  /-- How many theorems of this file and its imports cite it. -/
  users : Nat
  /-- `users` times its V with nothing given. -/
  utility : Nat
  /-- The share of `population` with a lower I, from 0 to 100. -/
  percentile : Float
  /-- How many theorems this file and its imports have. -/
  population : Nat
  /-- The theorems that it cites. -/
  premises : Array Name
  /-- The premise with the largest V, and that V. -/
  carrier? : Option (Name × Nat)
  /-- The theorem that it is an alias of. -/
  aliasOf? : Option Name
  /-- The theorem that `to_additive` or `to_dual` made it from. -/
  twinOf? : Option Name
  deriving Inhabited, Repr

/-- What it takes to state a theorem or a definition. -/
structure Description extends Marks where
  /-- The theorem or definition. -/
  name : Name
  /-- S: its own characters. -/
  statementLength : Nat
  /-- L: S, and the characters of `vocabulary`. -/
  descriptionLength : Nat
  /-- The definitions that it rests on and that are not given, each with its S, longest first. -/
  vocabulary : Array (Name × Nat)
  deriving Inhabited, Repr

end Interesting
