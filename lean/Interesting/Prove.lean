module

public import Interesting.Prove.Select
import Interesting.Prove.Induction
import Lean.Meta.Tactic.Util

/-!
The prover. `prove` finds a short tactic proof of any goal, from the lemmas that it is given.

A caller that schedules many goals can run the two halves apart: `select` chooses the premises, and
`proveWith?` searches for a proof with them.
-/

open Lean Meta Elab

namespace Interesting.Prove

/-- A proof of `goal` by one chain of tactics, or else by induction. -/
def search? (selection : Selection) (goal : MVarId) : TermElabM (Option Script) := do
  -- Unfolding a definition can keep a lemma about it from applying, so lemmas alone go first.
  let lemmasOnly :=
    [(selection.without (· matches .definition _)).simpArgs, selection.indirectLemmas]
  let quickTries := (lemmasOnly.filter (!·.isEmpty)).map fun simpArgs =>
    { selection with effort := .quick, simpArgs }
  for selection in quickTries ++ [selection] do
    if let some closer ← findCloser? selection goal then
      let chain ← closer.minimize goal selection.effort
      return some { split? := none, cases := #[{ chain }] }
  proveByInduction? selection goal

/-- A proof of `goal` with the effort and the premises of `selection`. The goal stays open. -/
public def proveWith? (selection : Selection) (goal : MVarId) :
    TermElabM (Option Script) := withoutModifyingElabState do
  let some script ← search? selection goal | do
    -- The theorems may rewrite in circles, so try once without them.
    let bare := selection.without (!· matches .definition _)
    if selection.effort != .thorough || bare.simpArgs == selection.simpArgs then return none
    search? { bare with effort := .quick } goal
  -- A new lemma counts towards V, so a direct proof cites one only if it must.
  if script.lemmas.isEmpty || script.split?.isSome then return script
  return (← search? (selection.without (· matches .lemma _)) goal).getD script

/-- How `prove` searches. -/
public structure Config where
  /-- The efforts to try, in order. Each is limited by heartbeats, so results are repeatable. -/
  efforts : List Effort := [.quick, .thorough, .deep]

/--
Searches for a tactic proof of `goal`, which stays open. The proof may use the accessible variables
and hypotheses of the goal, and whatever `lemmas` offers. `Script.lines` gives its source text.
-/
public def prove (config : Config) (lemmas : Lemmas) (goal : MVarId) :
    TermElabM (Option Script) := goal.withContext do
  let locals ← (← getLCtx).getFVars.filterM fun x =>
    return !(← x.fvarId!.getDecl).isImplementationDetail
  let type ← instantiateMVars (← mkForallFVars locals (← goal.getType))
  let attempts : SelectM (Option Script) := config.efforts.findSomeM? fun effort => do
    proveWith? (← select lemmas { name := .anonymous, type } effort) goal
  -- The info trees of the attempts would confuse the linters of the caller's file.
  withEnableInfoTree false (attempts.run' {})

end Interesting.Prove
