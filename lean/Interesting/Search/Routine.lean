module

public import Interesting.Search.State
import Interesting.Base.Text

/-!
Tells whether a conjecture is routine: whether it follows from the definitions and the theorems that
were there before the search, by `simp`, `omega`, `grind` and case splits, with no induction.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- The limits of the search for a routine proof. -/
def routineConfig : Prove.Config := {
  heartbeats := 2500, maxCost := 12, inducts := false, inventsLemmas := false
  searchesLibrary := false, explains := false }

/-- How many of the earlier theorems are passed to every tactic of that search. -/
def maxRoutineHints : Nat := 24

/-- Whether `script` needs no induction, and no lemma from the search that found it. -/
def isRoutine (script : Script) : Bool :=
  script.lemmas.isEmpty && script.citedLemmas.isEmpty && !script.proof.steps.any (·.isInduction)

/--
A routine proof of `conjecture`, as one line, if there is one. `found` is the proof that it has,
`earlier` are the theorems of earlier searches, and `prove` runs the prover on it.
-/
public def routineProof? (conjecture : Conjecture) (found : Script) (lemmas : Lemmas)
    (earlier : Array Name)
    (prove : Prove.Config → Lemmas → TermElabM (Except Failure (List Script))) :
    TermElabM (Option String) := do
  let hints ← earlier.reverse.filterM fun name =>
    return (← getConstInfo name).type.getUsedConstants.any conjecture.functions.contains
  let search (hints : Array Name) : TermElabM (Option Script) :=
    return (← prove routineConfig { lemmas with proved := #[], hints }).toOption.bind (·.head?)
  -- The prover picks few premises by itself, and many can make `simp` loop, so both are tried.
  let script? ← if isRoutine found then pure (some found)
    else [#[], hints.take maxRoutineHints].eraseDups.findSomeM? search
  script?.mapM fun script => withNamedBinders conjecture.type fun _ _ =>
    return " ".intercalate ((← script.proof.lines).toList.map (·.trimAscii.copy))

end Interesting.Search
