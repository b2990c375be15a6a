module

public import Interesting.Prove.BestFirst
public import Interesting.Prove.Refute
public import Interesting.Prove.Script
public import Interesting.Prove.Surroundings
import Interesting.Compat.Declarations
import Interesting.Prove.Extract
import Interesting.Prove.Rules.Intro

/-!
The prover. `prove` searches for a short tactic proof of any goal, and invents the lemmas that the
proof needs. The search is described in `Prove/Graph.lean`, and its steps in `Prove/Rules/`.
-/

open Lean Meta Elab

namespace Interesting.Prove

/-- What a search has left, when it has found no proof. -/
public structure Failure where
  /-- Why the search has ended. -/
  stop : Stop
  /-- The most useful part of a proof. Its open goals and lemmas have `sorry`. -/
  sketch : Script
  /-- The open goals of `sketch`, as Lean shows them. -/
  goals : Array String
  /-- A counterexample that longer tests have found, as one line for each variable. -/
  counterexample? : Option (Array MessageData)
  /-- How many goals the search has looked at. -/
  visited : Nat

/--
The unproved lemmas of the sketch, each as `name binders : conclusion`. All have passed tests.
-/
public def Failure.lemmas (failure : Failure) : Array String :=
  (failure.sketch.lemmas.filter (·.proof matches .open _)).map fun { name, signature, .. } =>
    s!"{name} {signature}"

/--
What the sketch leaves to prove, as closed statements: its lemmas, and then its open goals. The step
of an induction is left out, since it is the theorem over again.
-/
public def Failure.stuck (failure : Failure) : Array Expr :=
  (failure.sketch.lemmas.filter (·.proof matches .open _)).map (·.statement) ++
    if failure.sketch.proof matches .open _ then #[]
    else (failure.sketch.proof.openGoals.filter (!·.hypotheses.any isInductionHypothesis)).map
      (·.statement)

/-- Why the search has ended, in words. -/
public def Failure.description (failure : Failure) : String :=
  let goals := if failure.visited == 1 then "1 goal" else s!"{failure.visited} goals"
  if failure.stop == .time then s!"the search ran out of time after {goals}"
  else s!"the search tried every step within its limits, on {goals}"

/-- Runs the search, and reads its result. `complete` adds the steps that have led to the root. -/
def searchAndReport (complete : Script → Script) : ProveM (Except Failure (List Script)) := do
  let { root, config, .. } ← read
  let (graph, stop?) ← search.run' { context := root.context }
  let script (minimizes : Bool) : ProveM Script := complete <$> graph.script minimizes
  let some stop := stop? | return .ok [← script true, ← script false]
  let failure : Failure := {
    stop, sketch := { proof := .open root }, goals := #[], visited := graph.nodes.size
    counterexample? := graph.counterexample? }
  if !config.sketches || graph.counterexample?.isSome then return .error failure
  let sketch ← script true
  let goals ← sketch.proof.openGoals.mapM fun goal => return toString (← ppGoal (← goal.toMVar))
  return .error { failure with sketch, goals }

/--
`goal` with its binders introduced and all its declarations named, and the function that turns a
script for that into one for `goal`. Lemmas can be polymorphic only in the root's own type
variables.
-/
def introduced (goal : MVarId) : TermElabM (Goal × (Script → Script)) := do
  let { goal := named, names, .. } ← Subgoal.of goal
  let unchanged := (named, fun script : Script => { script with names })
  unless named.target.isForall do return unchanged
  let step ← introStep named
  let some [next] ← runTactic? step.tactic [← named.toMVar] 0 | return unchanged
  let subgoal ← Subgoal.of next
  return (subgoal.goal, fun script =>
    { script with names, proof := .step step #[(subgoal, script.proof)] })

/--
Searches for a tactic proof of `goal`, which stays open and must have no metavariables. The scripts
are one proof, minimised and then as it was found. Lean has run each step, but not yet the whole
text, so the caller takes the first of their `Script.inlineForms` that Lean accepts.
-/
public def prove (config : Config) (given : Lemmas) (goal : MVarId) :
    TermElabM (Except Failure (List Script)) := goal.withContext do
  let run : TermElabM (Except Failure (List Script)) := do
    modifyEnv Compat.scratchEnvironment
    let environment ← getEnv
    Core.resetMessageLog
    let (root, complete) ← introduced goal
    let given ← if config.inventsLemmas then given.withObservers root.statement else pure given
    let theorems ← relevantTheorems given root.statement
    let index ← indexTheorems given.functions (theorems.map (·.1))
    ((searchAndReport complete).run { config, given, root, theorems, index, environment }).run' {}
  -- The kernel checks the final text alone. The info trees of the attempts would confuse linters.
  let scratch (options : Options) := Elab.async.set (options.setBool `debug.skipKernelTC true) false
    |>.setBool `linter.unusedSimpArgs false
  withOptions scratch <| withEnableInfoTree false <| withHeartbeats 0 <|
    withoutModifyingElabState run

end Interesting.Prove
