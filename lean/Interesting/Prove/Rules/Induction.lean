module

public import Interesting.Prove.Rule
import Interesting.Prove.Rules.Cases

/-! Structural induction on the variables that the goal's functions recurse on. -/

open Lean Meta

namespace Interesting.Prove

/-- What each earlier induction on the same branch adds to the cost of another. -/
public def nestedInductionCost (task : Task) : Nat := 8 * task.inductions

/-- How many variables of one goal are tried. -/
def maxInductions : Nat := 4

/-- The arguments of `call` that change when its function recurses, or `none` if that is unknown. -/
def changingArguments? (call : Expr) : ProveM (Option (Array Expr)) := do
  let call ← withoutInstance call
  let .const name _ := call.getAppFn | return none
  if (← get).functions.any (·.name == name) then return call.getAppArgs
  unless isRecursiveFunction (← getEnv) name && name.getPrefix != ``Nat do return none
  return (← changingPositions name).filterMap (call.getAppArgs[·]?)

/-- The variables that change when the term `e` does. -/
partial def variablesChangingWith (e : Expr) : ProveM (Array Expr) := do
  if e.isFVar then return #[e]
  (← (← changingArguments? e).getDM (operands e)).flatMapM variablesChangingWith

/-- The variables of `goal` that stand in an argument which changes when its function recurses. -/
public def changingVariables (goal : Goal) : ProveM (Array LocalDecl) := do
  let changing ← (← subterms goal.propositions).flatMapM fun call => do
    let isOpaque ← call.getAppFn.constName?.elim (pure false) fun name =>
      return (← definition? name).any (·.kind matches .wrapper | .branching | .predicate)
    let arguments ← if isOpaque then operands call else (·.getD #[]) <$> changingArguments? call
    arguments.flatMapM variablesChangingWith
  -- In `h : f xs = some n`, the recursive call has another `n`.
  let calls ←
    (← subterms goal.propositions).filterM fun call => Option.isSome <$> changingArguments? call
  let isResult (id : FVarId) :=
    !calls.any (·.containsFVar id) && goal.hypotheses.any (·.type.containsFVar id)
  return goal.variables.filter fun decl =>
    !decl.type.isForall && (changing.contains decl.toExpr || isResult decl.fvarId)

/-- ` generalizing x y` for those of `candidates` that an induction on `majors` can generalise. -/
public def generalizingClause (candidates : Array LocalDecl) (majors : Array Expr) :
    MetaM String := do
  let types ← majors.mapM inferType
  let names := (candidates.filter fun decl => !decl.isLet &&
    !(majors ++ types).any (·.containsFVar decl.fvarId)).toList.map (·.userName.toString)
  return if names.isEmpty then "" else s!" generalizing {" ".intercalate names}"

/-- How much an induction on each variable would let `goal` compute. The best is first. -/
public def inductionScores (goal : Goal) : ProveM (Array (LocalDecl × Nat)) := do
  let assumed := (goal.hypotheses.filter (!isInductionHypothesis ·)).map (·.type)
  let blocked (terms : Array Expr) := do (← subterms terms).mapM criticalVariables
  let (inTarget, inHypotheses) := (← blocked #[goal.target], ← blocked assumed)
  let points (lists : Array (Array Expr)) (x : Expr) :=
    lists.countP (·[0]? == some x) + lists.countP (·.contains x)
  let scores := goal.variables.map fun decl =>
    (decl, 2 * points inTarget decl.toExpr + points inHypotheses decl.toExpr)
  return scores.insertionSort (·.2 > ·.2)

/-- `induction`, first generalising what the recursion changes, and later everything or nothing. -/
public def Rules.induction : Rule where
  name := "induction"
  cost := 2
  propose := fun task => do
    let goal := task.goal
    let candidates ← (← inductionScores goal).filterMapM fun (decl, score) => do
      let some info ← inductiveTypeOf? decl.toExpr | return none
      return if info.isRec && info.numNested == 0 && info.all.length == 1
        then some (decl, score, info) else none
    let changing ← changingVariables goal
    -- A function that does not recurse must be unfolded before an induction gets past it.
    let hidden ← (← subterms #[goal.target]).flatMapM fun call => do
      let isBranching ← call.getAppFn.constName?.elim (pure false) fun name =>
        return (← definition? name).any (·.kind == .branching)
      return if isBranching then call.getAppArgs else #[]
    let attempts ← (candidates.take maxInductions).mapIdxM fun index (decl, score, info) => do
      let rests ← [changing, goal.variables, #[]].mapM (generalizingClause · #[decl.toExpr])
      let hasAlternatives ← hasExplicitFields info
      return rests.eraseDups.toArray.mapIdx fun variant rest => {
        steps := [{ tactic := s!"induction {decl.userName}", rest, hasAlternatives }]
        cost := nestedInductionCost task + 3 * index + 9 * variant + if score == 0 ||
          hidden.contains decl.toExpr then 5 else 0
        isInduction := true, major? := decl : Attempt }
    return attempts.flatten

end Interesting.Prove
