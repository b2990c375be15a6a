module

public import Interesting.Prove.Rule

/-!
The AND/OR graph of a search. A node is a goal, and is proved once one of its moves is. A move is a
step that has succeeded, and is proved once the goals that it leaves and the lemmas that it assumes
are. Equal goals share a node, so the graph may have cycles, but a proof never has.
-/

open Lean

public section

namespace Interesting.Prove

/-- Work that waits at a node. -/
inductive Action where
  /-- Asking a rule for its attempts. -/
  | propose (rule : Rule)
  /-- Running an attempt of the rule with that name. -/
  | attempt (rule : String) (attempt : Attempt)
  /-- Testing the node's lemma on more cases. -/
  | retest (lemma : Lemma)
  /-- Testing the theorem on more cases. -/
  | refute

/-- A step that has succeeded on a node's goal. -/
structure Move where
  /-- The step. -/
  step : Step
  /-- The goals that the step leaves, each with its node. -/
  goals : Array (Subgoal × Nat)
  /-- The nodes of the lemmas that the step assumes, the easiest first. -/
  lemmas : Array Nat
  /-- The cost of the step. -/
  cost : Nat
  /-- See `Attempt.defers`. It applies once the move's lemmas are proved. -/
  defers : Nat
  /-- Whether the lemmas that the proofs of `goals` can do without have been removed. -/
  isTrimmed : Bool := false
  deriving Inhabited

/-- A goal in the graph. -/
structure Node where
  /-- The goal. -/
  goal : Goal
  /-- The lemma that the goal states, if it is the start of one. -/
  lemma? : Option Lemma := none
  /-- See `Task.depth`. -/
  depth : Nat := 0
  /-- See `Task.inductions`. -/
  inductions : Nat := 0
  /-- See `Task.unrollings`. -/
  unrollings : Nat := 0
  /-- See `Task.isSimplified`. -/
  isSimplified : Bool := false
  /-- The work that is left, with its cost, the cheapest first. -/
  pending : List (Nat × Action) := []
  /-- The `Attempt.steps` that were run, with their heartbeat limits. -/
  tried : List (List Step × Nat) := []
  /-- The steps that have succeeded. -/
  moves : Array Move := #[]
  /-- The index of the move that proves the goal. -/
  solution? : Option Nat := none
  deriving Inhabited

/-- All goals of a search. The theorem is the node 0. -/
structure Graph where
  /-- The nodes. -/
  nodes : Array Node := #[]
  /-- The node of each goal, by `Goal.key`. The names of the variables count. -/
  byKey : Std.HashMap (ExprStructEq × Nat) Nat := {}
  /-- The `Claim.variants` of the theorem, and of the goals that safe steps have turned it into. -/
  theorems : Array (Nat × Expr) := #[]
  /-- A counterexample to the theorem. -/
  counterexample? : Option (Array MessageData) := none
  /-- The node of each lemma. -/
  byLemma : NameMap Nat := {}

namespace Graph

variable (graph : Graph)

/-- Whether the node `id` has a proof. -/
def isProved (id : Nat) : Bool :=
  graph.nodes[id]!.solution?.isSome

/-- The proof of the node `id`, which is open if the node has none. -/
partial def proofOf (id : Nat) : Proof :=
  let node := graph.nodes[id]!
  match node.solution?.map (node.moves[·]!) with
  | some move => .step move.step (move.goals.map fun (subgoal, next) => (subgoal, proofOf next))
  | none => .open node.goal

/-- What the search should do next. -/
structure Choice where
  /-- The cost, from the node at which the choice was made. -/
  cost : Int
  /-- The node to work on. -/
  id : Nat
  /-- The move of that node whose lemmas must be trimmed. Else its first pending action is due. -/
  trim? : Option Nat := none
  /-- The lemmas on the way to the node, the outermost first. -/
  lemmas : List Lemma := []

/-- What the start of `lemma` costs. A long lemma is more often a detour. -/
private def lemmaCost (lemma : Lemma) : Nat :=
  if lemma.kind == .fact then lemma.size / 6 else 1 + lemma.size / 24

/-- Up to this size, an equation that rewrites a goal is worth proving before that goal is. -/
def maxEagerSize : Nat := 12

/-- What a move that only waits for its lemmas adds to the cost of other work on its goal. -/
private def waitingMoveDefers : Nat := 4

/-- Whether `move` is a likely step, and assumes only kinds of lemma that nearly always help. -/
private def isRoutine (move : Move) : Bool :=
  let helps (lemma : Lemma) := lemma.seesThrough || lemma.kind == .elementwise
  move.defers > 0 && move.lemmas.any (graph.nodes[·]!.lemma?.any helps) &&
    move.lemmas.all fun id => graph.isProved id ||
      graph.nodes[id]!.lemma?.all fun lemma => helps lemma || lemma.kind == .inversion

/-- What `move` adds to the cost of all other work on its goal. -/
private def defersOf (move : Move) : Nat :=
  if move.lemmas.all graph.isProved || move.defers == safeStep then move.defers
  else if isRoutine graph move || move.goals.all (graph.isProved ·.2) then waitingMoveDefers else 0

/--
The nodes that `move` of `node` waits for and that may be worked on, each with the cost of the way
there. The goals come one after the other. Any but a small lemma comes last, so that it is proved
only once it is known to help.
-/
private def openEnds (node : Node) (move : Move) : List (Nat × Int) :=
  let goals := (move.goals.map (·.2)).filter (!graph.isProved ·)
  let lemmas := (move.lemmas.filter (!graph.isProved ·)).toList.filterMap fun id =>
    graph.nodes[id]!.lemma?.map (id, ·)
  if let some next := goals[0]? then
    -- A case split whose other cases are proved was likely the right one.
    let isLastCase :=
      goals.size == 1 && move.goals.size > 1 && graph.nodes[next]!.inductions == node.inductions
    let own := if isLastCase then move.cost / 2 else move.cost
    let ahead := (goals.size - 1) / 2 + lemmas.length / 2
    -- Each routine step leaves a function fewer, so a long chain of them must not get costly.
    let refund := if isRoutine graph move then own + ahead + node.depth / 2 else 0
    [(next, ((own + ahead : Nat) : Int) - refund)] ++
      ((lemmas.filter (·.2.size ≤ maxEagerSize)).take 1).map fun (id, lemma) =>
        (id, ((move.cost + lemmaCost lemma : Nat) : Int) - 2)
  else
    -- Only lemmas are missing, so most of the cost of the way here is given back.
    (lemmas.take 1).map fun (id, lemma) =>
      let kept := (move.cost + node.depth) / if lemma.kind == .fact then 3 else 8
      (id, ((lemmaCost lemma + kept : Nat) : Int) - node.depth)

/-- The cheapest work under the node `id`. The state has the answer for each node that was seen. -/
private partial def choose (id : Nat) :
    StateM (Std.HashMap Nat (Option Choice)) (Option Choice) := do
  if let some known := (← get)[id]? then return known
  modify (·.insert id none)
  let node := graph.nodes[id]!
  let deferred := node.moves.foldl (max · <| defersOf graph ·) 0
  let mut best := node.pending.head?.map fun (cost, _) => ({ cost := cost + deferred, id } : Choice)
  for move in node.moves, index in *...node.moves.size do
    if !move.isTrimmed && move.goals.all (graph.isProved ·.2) then
      best := some { cost := -node.depth, id, trim? := index }
      break
    for (next, cost) in openEnds graph node move do
      let some choice ← choose next | continue
      let isWaiting := move.goals.all (graph.isProved ·.2)
      let cost :=
        choice.cost + cost + (if isWaiting then 0 else deferred - defersOf graph move : Nat)
      if best.all (cost < ·.cost) then best := some { choice with cost }
  let result := best.map fun choice => { choice with lemmas := node.lemma?.toList ++ choice.lemmas }
  modify (·.insert id result)
  return result

/-- The cheapest work that the theorem still waits for. -/
def next? : Option Choice :=
  (choose graph 0).run' {}

/-- Records each proof that has become complete. -/
partial def propagate (graph : Graph) : Graph := Id.run do
  let mut (graph, isChanged) := (graph, false)
  for id in (List.range graph.nodes.size).reverse do
    if graph.isProved id then continue
    let solution? := graph.nodes[id]!.moves.findIdx? fun move =>
      move.goals.all (graph.isProved ·.2) && move.lemmas.all graph.isProved
    if solution?.isSome then
      graph := { graph with nodes := graph.nodes.modify id ({ · with solution?, pending := [] }) }
      isChanged := true
  return if isChanged then propagate graph else graph

end Graph

end Interesting.Prove
