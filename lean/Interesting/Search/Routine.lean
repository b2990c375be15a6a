module

public import Interesting.Search.State
import Interesting.Base.Text
import Lean.Meta.Tactic.Assert

/-!
Tells whether a conjecture is routine: whether it follows from the definitions and the theorems that
were there before the search, by `simp`, `omega`, `grind` and case splits, with no induction.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- The limits of the search for a routine proof. -/
def routineConfig : Prove.Config := {
  heartbeats := 2000, maxCost := 9, inducts := false, inventsLemmas := false
  searchesLibrary := false, explains := false }

/-- The heartbeat limit of one tactic that gets instances of known theorems. -/
def immediateHeartbeats : Nat := 500

/-- How many of the earlier theorems are passed to every tactic of that search. -/
def maxRoutineHints : Nat := 24

/-- Whether `script` needs no induction, and no lemma from the search that found it. -/
public def _root_.Interesting.Prove.Script.isRoutine (script : Script) : Bool :=
  script.lemmas.isEmpty && script.citedLemmas.isEmpty && !script.proof.steps.any (·.isInduction)

/-- The tactics of `script`, which proves `conjecture`, on one line for a message. -/
public def _root_.Interesting.Prove.Script.summary (script : Script) (conjecture : Conjecture) :
    TermElabM String := withNamedBinders conjecture.type fun _ _ =>
  return "; ".intercalate ((← script.proof.lines).toList.map (·.trimAscii.copy))

/-- The theorems among `known` that share a function with `conjecture`, the closest first. -/
def closeTheorems (conjecture : Conjecture) (lemmas : Lemmas) (known : Array Name) :
    MetaM (Array Name) := do
  let scored ← known.filterMapM fun name => do
    let used := (← getConstInfo name).type.getUsedConstants.filter lemmas.functions.contains
    let (shared, others) := used.partition conjecture.functions.contains
    return if shared.isEmpty then none else some (name, others.size)
  return ((scored.insertionSort (·.2 < ·.2)).map (·.1)).take maxRoutineHints

/-- The instances of the `theorems` with one variable, at the variables and calls of the goal. -/
def instancesAt (theorems terms : Array Expr) : MetaM (Array Expr) :=
  theorems.flatMapM fun proof => terms.filterMapM fun term => observing? do
    let fact ← mkAppM' proof #[term]
    forallTelescope (← inferType fact) fun xs _ => do guard (← xs.allM (isProof ·))
    return fact

/-- A tactic that proves `conjecture` from plain instances of the theorems `known`, if any does. -/
public def immediateProof? (conjecture : Conjecture) (lemmas : Lemmas) (known : Array Name) :
    TermElabM (Option String) := withoutModifyingElabState do
  let close ← closeTheorems conjecture lemmas known
  withNamedBinders conjecture.type fun xs conclusion => do
    let parts ← subterms ((← (← xs.filterM (isProof ·)).mapM (inferType ·)).push conclusion)
    let terms ← parts.filterM fun part => not <$> isType part <&&>
      pure (part.isFVar || part.getAppFn.constName?.any lemmas.functions.contains)
    let facts ← instancesAt (← close.mapM (mkConstWithFreshMVarLevels ·)) terms
    if facts.isEmpty then return none
    let goal ← facts.foldlM (init := ← mkGoal conclusion) fun goal fact =>
      return (← goal.note `fact fact).2
    let tactic? ← ["omega", "grind"].findM? (closes · goal immediateHeartbeats)
    return tactic?.map (s!"{·}, with instances of known theorems")

/--
A routine proof of `conjecture` from the theorems `known`, if there is one. `prove` runs the prover
on it. Many premises can make `simp` loop, so the prover first picks its own.
-/
public def routineProof? (conjecture : Conjecture) (lemmas : Lemmas) (known : Array Name)
    (prove : Prove.Config → Lemmas → TermElabM (Except Failure (List Script))) :
    TermElabM (Option String) := do
  let search (hints : Array Name) : TermElabM (Option Script) :=
    return (← prove routineConfig { lemmas with proved := #[], hints }).toOption.bind (·.head?)
  let choices := [#[], ← closeTheorems conjecture lemmas known]
  (← choices.eraseDups.findSomeM? search).mapM (·.summary conjecture)

end Interesting.Search
