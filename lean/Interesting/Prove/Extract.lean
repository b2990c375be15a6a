module

public import Interesting.Prove.Graph
import Interesting.Base.Text
import Interesting.Prove.Minimize
import Interesting.Prove.Script

/-! Reads a script off the graph of a search: the proof, or else the most useful part of one. -/

open Lean Meta Elab Interesting.Base

namespace Interesting.Prove

/-- A proof with gaps. -/
structure Sketch where
  /-- The proof, which may have open goals and cite unproved lemmas. -/
  proof : Proof
  /-- How much is missing, by the size of the open goals and unproved lemmas. -/
  gap : Nat
  deriving Inhabited

/-- How many steps deep a sketch goes before it leaves a goal open. -/
def maxSketchDepth : Nat := 6

/-- By what an open goal's size is multiplied: a lemma is a better thing to be left with. -/
def openGoalWeight : Nat := 3

/-- The sketch of the node `id` that leaves the least, within `depth` steps. -/
partial def sketchOf (graph : Graph) (id depth : Nat) :
    StateT (Std.HashMap (Nat × Nat) Sketch) ProveM Sketch := do
  if graph.isProved id then return { proof := graph.proofOf id, gap := 0 }
  if let some known := (← get)[(id, depth)]? then return known
  let node := graph.nodes[id]!
  -- An induction hypothesis in hand is progress, though its goal is larger.
  let size := (← node.goal.withContext (termSize node.goal.target)) * openGoalWeight
  let mut best : Sketch :=
    { proof := .open node.goal, gap := if node.inductions == 0 then 4 * size else size }
  for move in if depth == 0 then #[] else node.moves do
    let lemmas := (move.lemmas.filter (!graph.isProved ·)).filterMap (graph.nodes[·]!.lemma?)
    if move.goals.any (graph.nodes[·.2]!.inductions > 1) then continue
    let cases ←
      move.goals.mapM fun (subgoal, next) => return (subgoal, ← sketchOf graph next (depth - 1))
    -- A lemma is offered only if it is known to finish the goal.
    if !lemmas.isEmpty && cases.any (!·.2.proof.openGoals.isEmpty) then continue
    let gap := 1 + (cases.map (·.2.gap)).sum + (lemmas.map (·.size)).sum
    if gap < best.gap || move.defers == safeStep && depth < maxSketchDepth &&
        best.proof matches .open _ then
      best :=
        { proof := .step move.step (cases.map fun (subgoal, next) => (subgoal, next.proof)), gap }
  modify (·.insert (id, depth) best)
  return best

/-- The binders and the conclusion of `lemma`, in a form that Lean reads back. -/
def Lemma.signature (lemma : Lemma) : TermElabM String := lemma.goal.withContext do
  let text : TermElabM (String × String) := do
    let (binders, target) :=
      (← bindersText lemma.goal.context.getFVars, ← ppOneLine lemma.goal.target)
    return (s!"{binders} : {target}".trimAsciiStart.copy,
      if binders.isEmpty then target else s!"∀ {binders}, {target}")
  let print : TermElabM (Option String) := do
    let (signature, closed) ← text
    let levels := (collectLevelParams {} lemma.statement).params.toList
    let isRead ← withLCtx {} {} (Term.withLevelNames levels (readsAs closed lemma.statement))
    return if isRead then signature else none
  -- A `match` is read back as another function, so the check of the whole text must decide.
  (← withEnoughTypes? print).getDM (Prod.fst <$> text)

/-- The heartbeat limit of one step, when a proof is run beside lemmas that it does not cite. -/
def besideHeartbeats : Nat := 1000

/--
Whether `proof` fails on `goal` if all of `lemmas` are hypotheses, and not only those it cites.
-/
def Proof.isDisturbedBy (proof : Proof) (lemmas : Array Name) (goal : Goal) : ProveM Bool := do
  if lemmas.all (· ∈ proof.lemmas) || !proof.openGoals.isEmpty then return false
  if proof.mayCrashBeside (← getEnv) lemmas then return true
  goal.withContext do
    let lines := lemmas.map (fun name => s!"have {name} := @{name}") ++
      (← proof.lines { localLemmas := lemmas })
    not <$> closes ("\n".intercalate lines.toList) (← goal.toMVar)
      (besideHeartbeats * (2 + proof.steps.size))

/-- Appends to `done` the invented lemmas that `proof` needs, each after those that it cites. -/
partial def collectLemmas (graph : Graph) (polish : Goal → Proof → ProveM Proof) (proof : Proof)
    (done : Array (Lemma × Proof) := #[]) : ProveM (Array (Lemma × Proof)) :=
  proof.lemmas.foldlM (init := done) fun done name => do
    if done.any (·.1.name == name) then return done
    let some id := graph.byLemma.find? name | return done
    let some lemma := graph.nodes[id]!.lemma? | return done
    let proof ← polish lemma.goal (graph.proofOf id)
    return (← collectLemmas graph polish proof done).push (lemma, proof)

/--
The script for the theorem of `graph`. If the theorem is not proved, the script has open goals, or
lemmas whose proofs are open.
-/
public def Graph.script (graph : Graph) (minimizes : Bool) : ProveM Script := do
  let (root, found) := ((← read).root, (← (sketchOf graph 0 maxSketchDepth).run' {}).proof)
  let proofCount := (← collectLemmas graph (fun _ => pure) found).size + 1
  let polish (goal : Goal) (proof : Proof) :=
    if minimizes && proof.openGoals.isEmpty then proof.minimize goal proofCount else pure proof
  let proof ← polish root found
  let needed ← collectLemmas graph polish proof
  let isDisturbed (proof : Proof) (earlier : Nat) (goal : Goal) :=
    pure (minimizes && needed.size ≤ maxVisibleLemmas) <&&>
      proof.isDisturbedBy ((needed.take earlier).map (·.1.name)) goal
  let lemmas ← needed.mapIdxM fun index (lemma, proof) => return {
    name := lemma.name, statement := lemma.statement, proof, signature := ← lemma.signature
    isDisturbed := ← isDisturbed proof index lemma.goal : NewLemma }
  -- A function's equations may mention an earlier function.
  let functions :=
    (← get).functions.popWhile fun function => !mentions (lemmas.map (·.signature)) function.name
  return { functions, lemmas, proof, isDisturbed := ← isDisturbed proof needed.size root }

end Interesting.Prove
