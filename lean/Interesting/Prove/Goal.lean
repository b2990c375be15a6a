module

public import Lean.Meta.Basic
import Interesting.Base.Text
import Lean.Meta.FunInfo
import Lean.Meta.Tactic.Util

/-!
A goal as plain data, without metavariables. The search keeps thousands of goals, and runs each
tactic on a fresh copy of one.
-/

open Lean Meta Interesting.Base

public section

namespace Interesting.Prove

/-- A proposition to prove, in its local context. -/
structure Goal where
  /-- The local context. -/
  context : LocalContext
  /-- The instances in `context`. -/
  instances : LocalInstances
  /-- The proposition. -/
  target : Expr
  /-- The type variables and the instances in `context`. -/
  parameters : Array LocalDecl
  /-- The other variables in `context` that are not proofs. -/
  variables : Array LocalDecl
  /-- The hypotheses in `context`. -/
  hypotheses : Array LocalDecl
  deriving Inhabited

/-- The goal `target` in the current local context. -/
def Goal.here (target : Expr) : MetaM Goal := do
  let context ← instantiateLCtxMVars (← getLCtx)
  let mut goal : Goal := {
    context, instances := ← getLocalInstances
    target := (← instantiateMVars target).cleanupAnnotations.headBeta
    parameters := #[], variables := #[], hypotheses := #[] }
  for decl in context do
    if decl.isImplementationDetail then continue
    let result := decl.type.getForallBody
    if result.isSort && !result.isProp || (← isClass? decl.type).isSome then
      goal := { goal with parameters := goal.parameters.push decl }
    else if ← isProp decl.type then
      let decl := decl.setType decl.type.cleanupAnnotations.headBeta
      goal := { goal with hypotheses := goal.hypotheses.push decl }
    else goal := { goal with variables := goal.variables.push decl }
  return goal

/-- The goal that `mvar` stands for. -/
def Goal.of (mvar : MVarId) : MetaM Goal :=
  mvar.withContext do Goal.here (← mvar.getType)

namespace Goal

variable (goal : Goal)

/-- Runs `x` in the goal's local context. -/
def withContext {m : Type → Type} [MonadControlT MetaM m] [Monad m] {α : Type} (x : m α) : m α :=
  withLCtx goal.context goal.instances x

/-- A new metavariable for the goal. -/
def toMVar : MetaM MVarId :=
  Expr.mvarId! <$> mkFreshExprMVarAt goal.context goal.instances goal.target .syntheticOpaque

/-- The target, and then the type of each hypothesis. -/
def propositions : Array Expr :=
  #[goal.target] ++ goal.hypotheses.map (·.type)

/-- The goal as one proposition, with the names of its variables. -/
def statement : Expr :=
  let decls := (goal.parameters ++ goal.variables ++ goal.hypotheses).qsort (·.index < ·.index)
  goal.context.mkForall (decls.map (·.toExpr)) goal.target (generalizeNondepLet := true)

/-- What tells goals apart: the `statement`, and how many of its binders are still in the target. -/
def key : ExprStructEq × Nat :=
  (⟨goal.statement⟩, goal.target.getNumHeadForalls)

/-- Whether `e` is one of the goal's `variables`. -/
def isVariable (e : Expr) : Bool :=
  goal.variables.any (·.toExpr == e)

/-- The first name in `wanted` that means nothing in the goal yet, and is not one of `taken`. -/
def freshName (wanted : List String) (taken : Array Name := #[]) : MetaM Name := do
  let (env, options) := (← getEnv, ← getOptions)
  let (space, opened) := (← getCurrNamespace, ← getOpenDecls)
  return Base.freshName env wanted fun name =>
    taken.contains name || goal.context.usesUserName name ||
    !(ResolveName.resolveGlobalName env options space opened name).isEmpty

end Goal

/-- Whether `decl` is an induction hypothesis, going by its name. -/
def isInductionHypothesis (decl : LocalDecl) : Bool :=
  let name := decl.userName.eraseMacroScopes.toString
  name.startsWith "ih" || name.endsWith "_ih" || name.contains "_ih_"

/-- The positions of the arguments of `e` that are data: not types, instances or proofs. -/
def operandPositions (e : Expr) : MetaM (Array Nat) := do
  unless e.isApp do return #[]
  unless e.getAppFn.isConst do return Array.range e.getAppNumArgs
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  return (Array.range e.getAppNumArgs).filter fun index =>
    info.paramInfo[index]?.all fun param => param.isExplicit && !param.isProp && !param.hasFwdDeps

/-- The arguments of `e` at its `operandPositions`. -/
def operands (e : Expr) : MetaM (Array Expr) :=
  return (← operandPositions e).map (e.getArg! ·)

private partial def collectSubterms (e : Expr) : StateT (Array Expr × ExprSet) MetaM Unit := do
  if (← get).2.contains e then return
  modify fun (found, seen) => (found, seen.insert e)
  match e with
  | .app .. =>
    let params ← if e.getAppFn.isConst
      then (·.paramInfo) <$> getFunInfoNArgs e.getAppFn e.getAppNumArgs else pure #[]
    for arg in e.getAppArgs, index in *...e.getAppNumArgs do
      if params[index]?.all fun param => param.isExplicit && !param.isProp then collectSubterms arg
  | .forallE _ domain body _ =>
    if e.isArrow then collectSubterms domain
    collectSubterms body
  | .letE _ _ value body _ => collectSubterms value *> collectSubterms body
  | .lam _ _ body _ | .mdata _ body | .proj _ _ body => collectSubterms body
  | _ => pure ()
  if (e.isApp || e.isConst) && !e.hasLooseBVars then
    modify fun (found, seen) => (found.push e, seen)

/--
The applications and constants in `terms` that mention no bound variable, each once and the
innermost first. Implicit arguments and proofs are not looked into.
-/
def subterms (terms : Array Expr) : MetaM (Array Expr) :=
  return (← (terms.forM collectSubterms).run (#[], {})).2.1

/-- The number of explicit symbols and variables in `e`. -/
partial def termSize (e : Expr) : MetaM Nat :=
  match e with
  | .forallE _ domain body _ =>
    return (← if e.isArrow then termSize domain else pure 0) + (← termSize body)
  | .lam _ _ body _ | .mdata _ body | .letE _ _ _ body _ => termSize body
  | _ => do (← operands e).foldlM (fun size operand => return size + (← termSize operand)) 1

/-- A goal that a tactic has left. -/
structure Subgoal where
  /-- The goal, in which every variable and hypothesis has a name. -/
  goal : Goal
  /-- The last part of the goal's tag, such as `cons`. -/
  label : String
  /--
  The names that were given to the goal's inaccessible declarations, as `rename_i` takes them.
  -/
  names : Array Name
  deriving Inhabited

/-- The names to try for `decl`, which Lean introduced beside `siblings` when `major?` was split. -/
private def wantedNames (goal : Goal) (siblings : Array LocalDecl) (major? : Option LocalDecl)
    (isInduction : Bool) (decl : LocalDecl) : List String :=
  let own := decl.userName.eraseMacroScopes.toString
  if goal.hypotheses.any (·.fvarId == decl.fvarId) then
    [if isInduction || isInductionHypothesis decl then "ih" else "h"]
  else
    -- The only field of the same type, such as a list's tail, keeps the name of the variable.
    let inherited? := major?.filter fun old =>
      old.type == decl.type && siblings.countP (·.type == old.type) == 1
    let isTelling := own ∉ ["a", "x", "head", "tail", "val"] && !own.contains Char.isDigit &&
      own.all isIdRest && !own.startsWith "_"
    (inherited?.map (·.userName.toString)).toList ++ (if own == "head" then ["x", "y"] else []) ++
      (if isTelling then [own] else []) ++ usualNames decl.type

/--
Names all that is inaccessible in `mvar`, except the instances. `major?` is the variable that the
tactic which made `mvar` took apart, and `isInduction` says that all new hypotheses are inductive.
-/
def Subgoal.of (mvar : MVarId) (major? : Option LocalDecl := none) (isInduction := false) :
    MetaM Subgoal := do
  let mut goal ← Goal.of mvar
  let inaccessible := goal.context.foldl (init := #[]) fun found decl =>
    let isShadowed := (goal.context.findFromUserName? decl.userName).any (·.index != decl.index)
    if !decl.isImplementationDetail && (decl.userName.hasMacroScopes || isShadowed)
    then found.push decl else found
  let mut names := #[]
  for decl in inaccessible do
    if goal.instances.any (·.fvar == decl.toExpr) then
      unless names.isEmpty do names := names.push `_
    else
      let name ← goal.freshName (wantedNames goal inaccessible major? isInduction decl)
      names := names.push name
      goal := { goal with context := goal.context.setUserName decl.fvarId name }
  let label := match (← mvar.getTag).eraseMacroScopes with
    | .str _ last => (Name.mkSimple last).toString
    | _ => "_"
  return { goal := ← goal.withContext (Goal.here goal.target), label, names }

end Interesting.Prove
