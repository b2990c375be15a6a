module

public import Interesting.Prove.State
import Interesting.Base.Naming
import Interesting.Base.Text
import Interesting.Prove.Lemmas.Order
import Interesting.Prove.Premises
import Lean.AddDecl

/-! Closes a guess over its variables, tests it, and adds it to the scratch environment. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- A statement about the variables of the current local context. -/
public structure Claim where
  /-- What is assumed. -/
  hypotheses : Array Expr := #[]
  /-- What is claimed. -/
  conclusion : Expr
  deriving BEq, Inhabited

/-- The hypotheses of `claim`, and then its conclusion. -/
public def Claim.propositions (claim : Claim) : Array Expr :=
  claim.hypotheses.push claim.conclusion

/-- `found`, with the variable `id` after those that its type mentions. -/
partial def addVariable (context : LocalContext) (found : Array FVarId) (id : FVarId) :
    Array FVarId :=
  if found.contains id then found else
    ((collectFVars {} (context.get! id).type).fvarIds.foldl (addVariable context) found).push id

/-- The root's parameters that `claim` needs, and its other variables in order of occurrence. -/
public def Claim.binders (claim : Claim) : ProveM (Array Expr × Array Expr) := do
  let (context, root) := (← getLCtx, (← read).root)
  let written := ((#[claim.conclusion] ++ claim.hypotheses).foldl collectFVars {}).fvarIds
  let used := written.foldl (addVariable context) #[]
  -- A law such as `LawfulBEq α` is needed without being mentioned.
  let isNeeded (decl : LocalDecl) : MetaM Bool := pure (used.contains decl.fvarId) <||>
    pure (context.contains decl.fvarId && !decl.type.hasAnyFVar (!used.contains ·)) <&&>
      isProp decl.type
  let parameters := (← root.parameters.filterM (isNeeded ·)).map (·.toExpr)
  -- An instance about a variable, such as `DecidablePred p`, cannot go before that variable.
  let first := parameters.filter fun parameter =>
    !(context.getFVar! parameter).type.hasAnyFVar fun id => !parameters.contains (.fvar id)
  return (first, ((used.map Expr.fvar) ++ parameters).filter (!first.contains ·)
    |>.toList.eraseDups.toArray)

/--
`claim` as a closed statement. Claims that differ only in their variables' names give the same.
-/
public def Claim.statement (claim : Claim) : ProveM Expr := do
  let (parameters, variables) ← claim.binders
  let context ← (parameters ++ variables).foldlM (init := ← getLCtx) fun context x => do
    let isInstance := (← isClass? (← inferType x)).isSome
    let info := if isInstance then .instImplicit else
      if parameters.contains x then .implicit else .default
    return context.modifyLocalDecl x.fvarId! fun decl =>
      .cdecl decl.index decl.fvarId decl.userName decl.type info .default
  return context.mkForall (parameters ++ variables) (← mkArrowN claim.hypotheses claim.conclusion)

/--
Whether `claim` holds on a few test cases, or `none` if too few could be run. Both sides of an `↔`
may be false on all random values, so each is also tested as a hypothesis, which the tester works to
meet.
-/
public def Claim.test (claim : Claim) : ProveM (Option Bool) := do
  let verdict ← testStatement (← claim.statement)
  let some (a, b) := claim.conclusion.iff? | return verdict
  let refutes (a b : Expr) : ProveM Bool := do
    if a.isConst then return false
    let direction : Claim := { hypotheses := claim.hypotheses.push a, conclusion := b }
    return (← testStatement (← direction.statement)) == some false
  return if ← pure (verdict != some false) <&&> (refutes a b <||> refutes b a) then some false
    else verdict

/-- The statement of `claim`, and for an equation also the one with its sides swapped. -/
public def Claim.variants (claim : Claim) : ProveM (Array Expr) := do
  let e := claim.conclusion
  let swapped := if e.isEq || e.isAppOfArity ``Iff 2
    then #[{ claim with conclusion := mkApp2 e.appFn!.appFn! e.appArg! e.appFn!.appArg! }] else #[]
  (#[claim] ++ swapped).mapM (·.statement)

/--
`statement` as a goal. It shares its `parameters` with the root, so that caches apply to both.
-/
def openStatement (statement : Expr) (parameters : Array Expr) : ProveM Goal := do
  let root := (← read).root
  let context := root.context.foldl (init := {}) fun (context : LocalContext) decl =>
    if !parameters.contains decl.toExpr then context else
      context.mkLocalDecl decl.fvarId decl.userName decl.type
        (if root.instances.any (·.fvar == decl.toExpr) then .instImplicit else .implicit)
  withLCtx context (root.instances.filter (parameters.contains ·.fvar)) do
    forallTelescope (← instantiateForall statement parameters) fun xs conclusion => do
      let mut goal ← Goal.here conclusion
      let anonymous := xs.foldl (·.setUserName ·.fvarId! (.num .anonymous 0)) goal.context
      goal := { goal with context := anonymous }
      for x in xs do
        let type ← inferType x
        let wanted := if goal.hypotheses.all (·.toExpr != x) then usualNames type
          else if goal.hypotheses.size == 1 then ["h"] else ["h₁", "h₂", "h₃", "h₄"]
        goal :=
          { goal with context := goal.context.setUserName x.fvarId! (← goal.freshName wanted) }
      goal.withContext (Goal.here conclusion)

/-- The first of `wanted` that is neither a global name, nor a local one of the root, nor cited. -/
public def freshGlobalName (wanted : List String) : ProveM Name := do
  let { root, given, theorems, .. } ← read
  -- The script may be written inside a namespace, where these go by their last components.
  let cited := given.functions ++ given.proved ++ given.hints ++ theorems.map (·.1)
  root.freshName wanted (cited.map (.mkSimple ·.getString!))

/-- Adds the axiom `name : type` to the scratch environment. -/
public def addAxiom (name : Name) (type : Expr) : MetaM Unit :=
  addDecl (.axiomDecl {
    name, type, levelParams := (collectLevelParams {} type).params.toList, isUnsafe := false })

/-- How `claim` can be used, going by its form. -/
def Claim.kind (claim : Claim) : ProveM LemmaKind := do
  let e := claim.conclusion
  unless claim.hypotheses.isEmpty && (← isRewriteRule (← claim.statement)) do return .fact
  unless e.isEq || e.isAppOfArity ``Iff 2 do return .fact
  return if ← isSimplerThan e.appArg! (leftSide e) then .rewrite else .fact

/-- See `Lemma.seesThrough`. -/
def Claim.seesThrough (claim : Claim) : ProveM Bool := do
  let e := claim.conclusion
  unless e.isEq || e.isAppOfArity ``Iff 2 do return false
  let #[call] := (← operands (leftSide e)).filter (!·.isFVar) | return false
  let (.const name _, args) := (call.getAppFn, ← operands call) | return false
  return (← read).given.functions.contains name && !e.appArg!.getUsedConstants.contains name &&
    !args.isEmpty && args.all fun x => x.isFVar && args.count x == 1

/-- A longer name for a lemma is cut to its first words. -/
def maxNameLength : Nat := 40

/-- The lemma that states `claim`, which is added as an axiom if it is new. -/
public def Claim.declare (claim : Claim) (kind? : Option LemmaKind := none) : ProveM Lemma := do
  let statement ← claim.statement
  if let some old := (← get).lemmas.find? (·.statement == statement) then return old
  let functions ← functionsIn #[statement]
  let named ← if kind? == some .inversion then functionsIn #[leftSide claim.conclusion]
    else pure functions
  let names ← withLCtx {} {} (theoremNames statement named)
  let shortened (name : String) := "_".intercalate ((name.splitOn "_").take 3 ++ ["aux"])
  let name ← freshGlobalName <| names.map fun name =>
    if name.length ≤ maxNameLength then name else shortened name
  addAxiom name statement
  let (kind, size) := (← kind?.getDM claim.kind, ← termSize statement)
  let invented := (← get).functions.map (·.name)
  let ranks ← (functions.filter (!invented.contains ·)).mapM rankOf
  let calls := (← subterms #[leftSide claim.conclusion]).countP fun call =>
    call.getAppFn.constName?.any functions.contains
  -- The highest function decides, then the number of calls on the left, and then the size.
  -- Commutativity needs the laws of the same function on constructors, so it comes after those.
  let shape := 100 * min 8 calls + if kind == .permutation then 150 else 0
  let difficulty := 1000 * ranks.foldl max 0 + shape + min 49 size
  let lemma : Lemma := {
    name, statement, kind, functions, size
    seesThrough := ← claim.seesThrough
    variants := ← claim.variants
    goal := ← openStatement statement (← claim.binders).1
    difficulty }
  trace[interesting.prove] "guessed {name} : {lemma.statement}"
  modify fun state => { state with lemmas := state.lemmas.push lemma }
  return lemma

end Interesting.Prove
