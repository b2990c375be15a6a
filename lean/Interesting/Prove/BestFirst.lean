module

public import Interesting.Prove.Graph
import Interesting.Prove.Lemmas.Declare
import Interesting.Prove.Refute
import Interesting.Prove.Rules
import Interesting.Test

/-! The search loop: it does the cheapest pending work in the graph, until a proof or a limit. -/

open Lean Meta

namespace Interesting.Prove

/-- Why a search has ended without a proof. The constructors' names are part of the JSON output. -/
public inductive Stop where
  /-- The deadline or the budget of heartbeats was reached. -/
  | time
  /-- Every step within the limit on cost has been tried. -/
  | exhausted
  /-- The statement could not be given to the prover. -/
  | refused
  /-- Lean did not accept the text of the proof that was found. -/
  | rejected
  deriving BEq, Inhabited, ToJson, FromJson

/-- The monad of the search loop. -/
abbrev GraphM := StateRefT Graph RuleM

/-- At which cost a lemma is tested on more cases. Most are proved before. -/
def retestCost : Nat := 7

/-- How many times as many cases the theorem is tested on again, at `retestCost`. -/
def longerTestFactor : Nat := 8

/-- The same for its last test, when half of the budget is spent or nothing is left to try. -/
def longestTestFactor : Nat := 60

/-- The heartbeat limit of one of those tests. -/
def refuteHeartbeats : Nat := 20000

/-- The heartbeat limit of one rule's proposals. -/
def proposeHeartbeats : Nat := 40000

/-- The heartbeat limit of running a proof again without one of its lemmas. -/
def trimHeartbeats : Nat := 1500

/-- A goal with more symbols than this is not worked on. -/
def maxGoalSize : Nat := 1500

/-- Changes the node `id`. -/
def modifyNode (id : Nat) (f : Node → Node) : GraphM Unit :=
  modifyThe Graph fun graph => { graph with nodes := graph.nodes.modify id f }

/-- Adds `actions` to the work of the node `id`. They go before older work of the same cost. -/
def schedule (id : Nat) (actions : List (Nat × Action)) : GraphM Unit :=
  modifyNode id fun node => { node with pending := (actions ++ node.pending).mergeSort (·.1 ≤ ·.1) }

/-- Adds `node` with every rule as its work, and gives its number. -/
def addNode (node : Node) : GraphM Nat := do
  let id ← modifyGetThe Graph fun graph =>
    (graph.nodes.size, { graph with nodes := graph.nodes.push node })
  schedule id (rules.map (fun rule => (rule.cost, .propose rule)) ++
    node.lemma?.toList.map (retestCost, .retest ·))
  return id

/-- The node of the goal of `node`, which is added if the goal is new. -/
def nodeOfGoal (node : Node) : GraphM Nat := do
  let key := node.goal.key
  if let some id := (← getThe Graph).byKey[key]? then return id
  let id ← addNode node
  modifyThe Graph fun graph => { graph with byKey := graph.byKey.insert key id }
  return id

/-- The nodes of the invented lemmas that `step` cites, the easiest first. -/
def lemmaNodes (step : Step) : GraphM (Array Nat) := do
  let lemmas ← liftM (step.lemmas.filterMapM findLemma?)
  (lemmas.insertionSort (·.difficulty < ·.difficulty)).mapM fun (lemma : Lemma) => do
    if let some id := (← getThe Graph).byLemma.find? lemma.name then return id
    let id ← addNode { goal := lemma.goal, lemma? := lemma }
    modifyThe Graph fun graph => { graph with byLemma := graph.byLemma.insert lemma.name id }
    return id

/-- The first step of `attempt` that succeeds on `goal`, and does what the attempt asks for. -/
def Attempt.run? (attempt : Attempt) (goal : Goal) : ProveM (Option Applied) :=
  attempt.steps.findSomeM? fun step => do
    let some applied ← step.run? goal attempt.heartbeats attempt.major? | return none
    let isUseful := (applied.subgoals.isEmpty || !attempt.closes) &&
      (attempt.needs.isEmpty || applied.step.lemmas.any attempt.needs.contains)
    let isWorse ← applied.subgoals.anyM fun { goal := next, .. } =>
      let isFalse : ProveM Bool :=
        return (← testStatement (← zetaReduce next.statement)) == some false
      pure (next.statement == goal.statement && next.key.2 == goal.key.2) <||>
        (pure attempt.isLossy <&&> isFalse) <||>
        return (← next.withContext (termSize next.statement)) > maxGoalSize
    return if isUseful && !isWorse then some applied else none

/-- Gives up the node `id`, and with it its lemma and every move that needs it. -/
def abandon (id : Nat) : GraphM Unit := do
  if let some lemma := (← getThe Graph).nodes[id]!.lemma? then
    modifyThe State fun state => { state with abandoned := state.abandoned.insert lemma.name }
  modifyNode id ({ · with pending := [], moves := #[] })
  modifyThe Graph fun graph => { graph with nodes := graph.nodes.map fun node =>
    if node.solution?.isSome then node
      else { node with moves := node.moves.filter (!·.lemmas.contains id) } }

/-- `goal` as a closed statement, in each of the forms that a lemma could have. -/
def Goal.variants (goal : Goal) : ProveM (Array Expr) :=
  goal.withContext
    (Claim.variants { hypotheses := goal.hypotheses.map (·.type), conclusion := goal.target })

/-- Records that the node `id` states the theorem, so that no lemma may. -/
def markAsTheorem (id : Nat) : GraphM Unit := do
  let variants ← (← getThe Graph).nodes[id]!.goal.variants
  modifyThe Graph fun graph => { graph with theorems := graph.theorems ++ variants.map (id, ·) }

/--
Runs `attempt`, whose whole cost is `cost`, on the node `id`, and adds the move that it gives.
-/
def runAttempt (id cost : Nat) (rule : String) (attempt : Attempt) : GraphM Unit := do
  let node := (← getThe Graph).nodes[id]!
  let abandoned := (← getThe State).abandoned
  let steps := attempt.steps.filterMap fun (step : Step) =>
    let args := step.args.filter fun | .lemma name => !abandoned.contains name | _ => true
    if step.takesTerm && args.isEmpty then none else some { step with args }
  if node.tried.contains (steps, attempt.heartbeats) then return
  modifyNode id ({ · with tried := (steps, attempt.heartbeats) :: node.tried })
  let some { step, subgoals } ← { attempt with steps }.run? node.goal
    | trace[interesting.prove] "goal {id}: {rule} fails"
  -- A step that the others wait for adds no choice, and so next to no cost.
  let cost := if attempt.defers == 0 then cost else min cost (if step.lemmas.isEmpty then 0 else 1)
  let goals ← subgoals.mapM fun subgoal => return (subgoal, ← nodeOfGoal {
    goal := subgoal.goal, depth := node.depth + cost
    inductions := node.inductions + attempt.isInduction.toNat
    unrollings := node.unrollings + attempt.isUnrolling.toNat
    isSimplified :=
      step.tactic == "simp_all" || step.tactic == "simp" && node.goal.hypotheses.isEmpty })
  let isRestatement := attempt.defers == safeStep && node.inductions == 0
  if let (#[(subgoal, next)], true) := (goals, isRestatement) then
    let theorems := (← getThe Graph).theorems
    if theorems.any (·.1 == id) then markAsTheorem next
    else if (← subgoal.goal.variants).any fun statement => theorems.any (·.2 == statement) then
      trace[interesting.prove] "goal {id} is the theorem in disguise"
      return ← abandon id
  let move : Move := { step, goals, lemmas := ← lemmaNodes step, cost, defers := attempt.defers }
  trace[interesting.prove] "goal {id}: {← node.goal.withContext (step.text {})}{
    MessageData.joinSep (← goals.toList.mapM fun (subgoal, next) => subgoal.goal.withContext do
      addMessageContext m!"\n  leaves goal {next}: {subgoal.goal.statement}") ""}"
  modifyNode id fun node => { node with moves := node.moves.push move }

/--
Removes from the move `index` of the node `id` each unproved lemma that its proof does not need.
-/
def trim (id index : Nat) : GraphM Unit := do
  let graph ← getThe Graph
  let { goal, moves, .. } := graph.nodes[id]!
  let mut { step, goals, lemmas, .. } := moves[index]!
  let cases := goals.map fun (subgoal, next) => (subgoal, graph.proofOf next)
  for next in lemmas.reverse do
    let some lemma := graph.nodes[next]!.lemma? | continue
    if graph.isProved next || step.takesTerm then continue
    -- A small equation is sooner proved than trimmed.
    if lemma.kind != .permutation && lemma.size ≤ Graph.maxEagerSize then continue
    let shorter := { step with args := step.args.erase (.lemma lemma.name) }
    if shorter.lemmas.isEmpty && cases.isEmpty then continue
    if ← (Proof.step shorter cases).proves goal trimHeartbeats then step := shorter
  let needed ← lemmaNodes step
  let move := { moves[index]! with step, lemmas := needed, isTrimmed := true }
  modifyNode id fun node => { node with moves := node.moves.set! index move }

/-- Tests the theorem on `factor` times as many cases, and records a counterexample. -/
def refute (factor : Nat) : GraphM Unit := do
  let { root, config := { tests, seed, .. }, .. } ← readThe Context
  let trial : Trial := {
    cases := factor * tests, steps := Test.defaultSteps, seed := seed + factor
    obeysHeartbeats := true }
  let found? ← tryWithin refuteHeartbeats (root.counterexample? trial)
  modifyThe Graph ({ · with counterexample? := found?.join })

/-- `attempt` with a case split in place of an induction on a variable. Other inductions go. -/
def Attempt.withoutInduction? (attempt : Attempt) : Option Attempt :=
  if !attempt.steps.any (·.isInduction) then attempt else do
    let major ← attempt.major?
    return { attempt with steps := [{ tactic := s!"cases {major.userName}" }] }

/-- Does the work that `choice` names. -/
def perform (choice : Graph.Choice) : GraphM Unit := do
  let id := choice.id
  if let some index := choice.trim? then return ← trim id index
  let node := (← getThe Graph).nodes[id]!
  let (cost, action) :: pending := node.pending | return
  modifyNode id ({ · with pending })
  match action with
  | .attempt rule attempt => runAttempt id cost rule attempt
  | .propose rule =>
    let task : Task := { node with
      isTheorem := (← getThe Graph).theorems.any (·.1 == id)
      ancestors := (← getThe Graph).theorems.map (·.2) ++ choice.lemmas.toArray.flatMap (·.variants)
      owner? := choice.lemmas.getLast? }
    let attempts ← node.goal.withContext <| withHeartbeats proposeHeartbeats do
      tryCatchRuntimeEx (rule.propose task) fun error => do
        trace[interesting.prove] "goal {id}: {rule.name} gives up: {error.toMessageData}"
        return #[]
    let inducts := (← readThe Context).config.inducts
    let attempts := if inducts then attempts else attempts.filterMap (·.withoutInduction?)
    schedule id (attempts.toList.map fun attempt =>
      (cost + attempt.cost, .attempt rule.name attempt))
  | .refute => refute longerTestFactor
  | .retest lemma =>
    let { tests, seed, .. } := (← readThe Context).config
    let verdict ← withTester (Test.testIn { type := Nat.mkType } lemma.statement tests (seed + 1))
    if verdict matches .refuted .. then
      trace[interesting.prove] "goal {id}: {lemma.name} is false"
      abandon id

/-- Searches for a proof of the root goal. Gives the graph, and the cause if there is no proof. -/
public def search : RuleM (Graph × Option Stop) := do
  let { root, config, .. } ← readThe Context
  let (start, startTime) := (← IO.getNumHeartbeats, ← IO.monoMsNow)
  let hasSpent (divisor : Nat) : BaseIO Bool := do
    let (heartbeats, time) := ((← IO.getNumHeartbeats) - start, (← IO.monoMsNow) - startTime)
    return config.heartbeats > 0 && divisor * heartbeats > 1000 * config.heartbeats ||
      config.deadline?.any (· ≤ startTime + divisor * time)
  let loop : GraphM (Option Stop) := do
    markAsTheorem (← nodeOfGoal { goal := root })
    if config.explains then schedule 0 [(retestCost, .refute)]
    let mut needsLastTest := config.explains
    repeat
      if (← getThe Graph).counterexample?.isSome then break
      Core.checkInterrupted
      if (← getThe Graph).isProved 0 then return none
      if ← hasSpent 1 then return some .time
      let choice? := (← getThe Graph).next?.filter (·.cost ≤ (config.maxCost : Int))
      if needsLastTest && (choice?.isNone || (← hasSpent 2)) then
        needsLastTest := false
        refute longestTestFactor
        continue
      let some choice := choice? | break
      perform choice
      modifyThe Graph (·.propagate)
      let graph ← getThe Graph
      modifyThe State fun state => { state with
        proved := graph.byLemma.foldl (init := state.proved) fun proved name id =>
          if graph.isProved id then proved.insert name else proved }
    return some .exhausted
  let (stop?, graph) ← loop.run {}
  return (graph, stop?)

end Interesting.Prove
