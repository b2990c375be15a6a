module

public import Interesting.Prove.Rule
import Lean.LibrarySuggestions.Basic

/-! Tries what the user's imports bring: their tactics, and their theorems. -/

open Lean Meta

namespace Interesting.Prove

/-- Tactics of other packages, which are tried if the user has imported them. The best is first. -/
def importedTactics : List String :=
  ["aesop", "ring", "tauto", "linarith", "group", "abel", "norm_num", "positivity", "nlinarith"]

/-- How many of Lean's library suggestions are passed to `grind`. -/
def maxSuggestions : Nat := 16

/-- The tactics in `importedTactics`, and `ac_rfl`. -/
public def Rules.importedTactic : Rule where
  name := "imported tactic"
  cost := 5
  propose := fun { goal, .. } => do
    let isAlgebra := goal.target.isEq &&
      goal.target.getUsedConstants.any (· ∈ [``HAdd.hAdd, ``HMul.hMul, ``HAppend.hAppend])
    let tactics :=
      importedTactics.filter (isTactic (← getEnv)) ++ if isAlgebra then ["ac_rfl"] else []
    return tactics.toArray.mapIdx fun index tactic =>
      { steps := [{ tactic }], closes := true, cost := index / 2, heartbeats := 5000 }

/-- `exact?`, and `grind` with Lean's library suggestions. -/
public def Rules.library : Rule where
  name := "library"
  cost := 14
  propose := fun { goal, .. } => do
    unless (← readThe Context).config.searchesLibrary do return #[]
    let { environment, theorems, .. } ← readThe Context
    -- No theorem is about a function that has just been defined.
    if theorems.isEmpty && !(← functionsIn #[goal.target]).isEmpty then return #[]
    unless goal.statement.getUsedConstants.all environment.contains do return #[]
    let suggested ← tryWithin 200000 do
      LibrarySuggestions.select (← goal.toMVar) { maxSuggestions, caller := "grind" }
    let facts ← ((suggested.getD #[]).map (·.name)).filterM fun name =>
      isTrusted name <&&> grindAccepts (.known name)
    let grind ← grindStep goal (facts.map .known)
    let byGrind : Array Attempt := if facts.isEmpty then #[] else
      #[{ steps := [grind], closes := true, heartbeats := 5000 }]
    return byGrind.push { steps := [{ tactic := "exact?" }], closes := true, heartbeats := 20000 }

end Interesting.Prove
