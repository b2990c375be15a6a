module

public import Interesting.Prove.Lemmas.Explorer
public import Interesting.Prove.Premises

/-!
What a rule of the prover is: a function from a goal to the tactic calls that are worth trying.
-/

open Lean

public section

namespace Interesting.Prove

/-- A goal, with what a rule may want to know about its place in the search. -/
structure Task where
  /-- The goal. -/
  goal : Goal
  /-- The cost of the steps between the start of the theorem or lemma and the goal. -/
  depth : Nat
  /-- How many inductions stand between the goal and the theorem or lemma that it is a part of. -/
  inductions : Nat
  /-- How many case splits of a recursive type stand there. Such splits can go on for ever. -/
  unrollings : Nat
  /-- Whether the goal is the result of `simp_all`. -/
  isSimplified : Bool
  /-- Whether the goal is the theorem itself, but for steps that lose nothing. -/
  isTheorem : Bool
  /-- The lemma that the goal states, if it is the start of one. -/
  lemma? : Option Lemma
  /-- The statements whose proofs wait for this goal, and which it must therefore not assume. -/
  ancestors : Array Expr
  /-- The lemma that the goal is a part of, or `none` for the theorem. -/
  owner? : Option Lemma

/-- The `Attempt.defers` of a step that loses nothing, such as `intro`. -/
def safeStep : Nat := 10

/-- The `Attempt.defers` of a step that seldom loses anything, such as a split at an `if`. -/
def likelyStep : Nat := 6

/-- One way to work on a goal. -/
structure Attempt where
  /-- The steps to try in order. The first that succeeds is taken. -/
  steps : List Step
  /-- What the attempt costs, beyond `Rule.cost`. -/
  cost : Nat := 0
  /-- Whether the step fails unless it proves the goal. -/
  closes : Bool := false
  /-- What the step's success adds to the cost of all other work on the goal. See `safeStep`. -/
  defers : Nat := 0
  /-- The step fails unless it uses one of these lemmas, if there are any. -/
  needs : Array Name := #[]
  /-- Whether the step may turn a true goal into a false one. Its goals are then tested first. -/
  isLossy : Bool := false
  /-- Whether the step is an induction. -/
  isInduction : Bool := false
  /-- Whether the step splits a recursive type into cases. -/
  isUnrolling : Bool := false
  /-- The variable that the step takes apart. -/
  major? : Option LocalDecl := none
  /-- The step's limit, in the unit of `maxHeartbeats`. -/
  heartbeats : Nat := 2000

/-- A kind of proof step. To add one, write a file in `Rules/`, and list it in `Rules.lean`. -/
structure Rule where
  /-- The rule's name in traces. -/
  name : String
  /--
  How reluctantly the rule is tried. Costs add up along a branch, and the cheapest branch is always
  worked on next. A first induction costs about 2, and a second about 10.
  -/
  cost : Nat
  /-- The attempts that the rule suggests for a goal. -/
  propose : Task → RuleM (Array Attempt)

/-- `simp_all [args]`, or `simp [args]` if `goal` has no hypotheses. -/
def simpStep (goal : Goal) (args : Array Arg) : Step :=
  { tactic := if goal.hypotheses.isEmpty then "simp" else "simp_all"
    args := args.toList.eraseDups.toArray }

/-- `grind` with the definitions of `goal`, and with `facts`. -/
def grindStep (goal : Goal) (facts : Array Arg) : ProveM Step :=
  return { tactic := "grind"
           args := ((← grindDefinitions goal) ++ facts).toList.eraseDups.toArray }

/-- The fewest of the lines `facts` after which `tactic` proves `goal`, and then that tactic. -/
def closingWith? (goal : Goal) (facts : Array String) (tactic : String) (heartbeats : Nat) :
    ProveM (Option String) := do
  let text (facts : Array String) := "\n".intercalate (facts.push tactic).toList
  let isEnough (facts : Array String) := do closes (text facts) (← goal.toMVar) heartbeats
  unless ← isEnough facts do return none
  (some <| text ·) <$> facts.foldrM (init := facts) fun fact facts =>
    return if ← isEnough (facts.erase fact) then facts.erase fact else facts

/-- Whether `goal` applies the user's functions to variables only, so that none can be unfolded. -/
def Goal.hasPlainCalls (goal : Goal) : ProveM Bool := do
  let functions := (← read).given.functions
  (← subterms goal.propositions).allM fun call => do
    unless call.getAppFn.constName?.any functions.contains do return true
    return (← operands call).all fun e => e.isFVar || e.isLambda

/-- Whether the goal of `task` may assume `lemma` without arguing in a circle. -/
def Task.mayAssume (task : Task) (lemma : Lemma) : ProveM Bool := do
  let { proved, abandoned, .. } ← get
  return proved.contains lemma.name ||
    !abandoned.contains lemma.name && !task.ancestors.contains lemma.statement

/-- Whether `lemma` says that one of the user's functions is an operation that Lean already has. -/
def Lemma.isBuiltin (lemma : Lemma) : Bool :=
  let left := leftSide lemma.goal.target
  lemma.kind == .rewrite && lemma.functions.size == 1 &&
    left.isAppOf lemma.functions[0]! &&
      !lemma.goal.target.appArg!.getUsedConstants.contains lemma.functions[0]! &&
    left.getAppArgs.all (·.isFVar) && left.getAppArgs.toList.eraseDups.length == left.getAppNumArgs

/--
Whether `lemma` is proved, or is easier than the lemma that the goal of `task` is a part of: less
difficult, or about only some of the same definitions.
-/
def Task.prefers (task : Task) (lemma : Lemma) : ProveM Bool := do
  let some owner := task.owner? | return true
  if (← get).proved.contains lemma.name || lemma.difficulty < owner.difficulty then return true
  let (own, others) := (← reachableFrom lemma.functions, ← reachableFrom owner.functions)
  return own.size < others.size && own.all others.contains

/-- `simpArgs`, and the unproved lemmas that only say in other words what a definition says. -/
def Task.simpArgs (task : Task) : ProveM (Array Arg) := do
  let lemmas ←
    lemmasAbout task.goal fun lemma => lemma.isBuiltin || lemma.kind matches .inversion | .transfer
  let assumed ← lemmas.filterM fun lemma =>
    task.mayAssume lemma <&&> (pure (lemma.kind == .inversion) <||> task.prefers lemma)
  return (← Prove.simpArgs task.goal) ++ assumed.map (.lemma ·.name)

end Interesting.Prove
