module

public import Interesting.Eval.Compiler
import Lean.Meta.CtorRecognizer
import Lean.Meta.WHNF

/-!
Compiles a search for values that meet constraints, as a logic program would run it: an equation is
matched against its pattern, a member is taken from its list, and an inductive relation computes its
unknown arguments from its known ones. Quantifiers and inductive predicates are run this way.
-/

open Lean Meta

namespace Interesting.Eval

/-- A condition on the unknowns of a search. -/
public inductive Constraint where
  /-- The proposition holds. -/
  | holds (proposition : Expr)
  /-- The two terms are equal. -/
  | equal (left right : Expr)

/-- How a search is compiled. -/
public structure Solver where
  /-- Compiles a term that has no unknowns. -/
  term : Expr → CompileM Code
  /-- The variables whose values make a solution, or `none` to decide only whether there is one. -/
  outputs? : Option (Array Expr) := none
  /-- What `Code.stuck` names if the constraints do not determine an unknown. -/
  subject : Name

/-- The code for the result of a search with no solution. -/
def Solver.failure (solver : Solver) : Code :=
  if solver.outputs?.isSome then .value (.ofList #[]) else .ofBool false

/-- The code for the result of a search that has found values for all its unknowns. -/
def Solver.success (solver : Solver) : CompileM Code := do
  let some outputs := solver.outputs? | return .ofBool true
  return .ctor 1 #[.ctor 0 (← outputs.mapM solver.term), solver.failure]

/-- The code that searches with `body` for each element of `range`. -/
def Solver.each (solver : Solver) (range body : Code) : Code :=
  if solver.outputs?.isSome then .flatMap range body else (Code.all range body.not).not

/-- The code that searches in each of the `ways`. -/
def Solver.any (solver : Solver) (ways : List Code) : Code :=
  if solver.outputs?.isSome then
    .flatMap (ways.foldr (.ctor 1 #[·, ·]) solver.failure) (.var 0)
  else ways.foldr (·.ite (.ofBool true) ·) solver.failure

/-- Whether `e` mentions none of the `unknowns`. -/
def isKnown (unknowns : Array Expr) (e : Expr) : Bool :=
  !e.hasAnyFVar (unknowns.contains <| .fvar ·)

/-- The bound below which `constraint` keeps one of the `unknowns`, as in `x < n` or `x ≤ n`. -/
def upperBound? (unknowns : Array Expr) (constraint : Constraint) : Option (Expr × Expr) := do
  let .holds proposition := constraint | none
  let #[.const ``Nat _, _, a, b] := proposition.getAppArgs | none
  let (x, bound) ← match proposition.getAppFn.constName? with
    | ``LT.lt => some (a, b)
    | ``GT.gt => some (b, a)
    | ``LE.le => some (a, mkNatSucc b)
    | ``GE.ge => some (b, mkNatSucc a)
    | _ => none
  if unknowns.contains x && isKnown unknowns bound then some (x, bound) else none

/-- All values of `type`, if it is an enumeration such as `Bool`. -/
def enumeration? (type : Expr) : MetaM (Option Value) := do
  let .const name _ ← whnfD type | return none
  unless ← isEnumType name do return none
  return some (.ofList ((Array.range (← getConstInfoInduct name).numCtors).map (.mkCtor · #[])))

/-- Compiles `rest` with a new variable in scope for each of `parts`, which it must then equal. -/
def withParts (parts : Array Expr) (rest : List Constraint → CompileM Code) : CompileM Code := do
  withLocalDeclsDND (← parts.mapM fun part => return (`x, ← inferType part)) fun fields =>
    withVariables fields (rest (fields.zipWith .equal parts).toList)

mutual

/-- Compiles the search for values of the `unknowns` that meet all `constraints`. -/
public partial def Solver.solve (solver : Solver) (unknowns : Array Expr)
    (constraints : List Constraint) : CompileM Code := withIncRecDepth do
  for constraint in constraints, index in *...constraints.length do
    if let some code ← (solver.step unknowns constraint (constraints.eraseIdx index)).run then
      return code
  let tryEach (x : Expr) (range : Code) : CompileM Code :=
    solver.each range <$> withVariables #[x] (solver.solve (unknowns.erase x) constraints)
  if let some (x, bound) := constraints.findSome? (upperBound? unknowns) then
    return ← tryEach x (← solver.term bound)
  let some x := unknowns[0]? | solver.success
  let type ← inferType x
  if let some values ← enumeration? type then return ← tryEach x (.value values)
  if (← get).approximateQuantifiers && (type.isFVar || type.isConstOf ``Nat) then
    tryEach x .guessedBound
  else return .stuck solver.subject

/-- Compiles the search that starts with `constraint`. Fails if too little is known for that. -/
partial def Solver.step (solver : Solver) (unknowns : Array Expr) (constraint : Constraint)
    (rest : List Constraint) : OptionT CompileM Code := do
  let next (added : List Constraint) : CompileM Code := solver.solve unknowns (added ++ rest)
  let check (test : Code) : CompileM Code := return test.ite (← next []) solver.failure
  match constraint with
  | .equal a b =>
    match isKnown unknowns a, isKnown unknowns b with
    | true, true => check (.primitive .equal (← solver.term a) (← solver.term b))
    | true, false => solver.matchPattern unknowns a b rest
    | false, true => solver.matchPattern unknowns b a rest
    | false, false => Alternative.failure
  | .holds proposition =>
    let proposition := proposition.headBeta.cleanupAnnotations
    if isKnown unknowns proposition then return ← check (← solver.term proposition)
    match_expr proposition with
    | And a b => next [.holds a, .holds b]
    | Or a b => return solver.any [← next [.holds a], ← next [.holds b]]
    | Exists type body =>
      monadLift (m := CompileM) <| withLocalDeclD `x type fun x =>
        solver.solve (unknowns.push x) (.holds (body.app x) :: rest)
    | Eq _ a b =>
      guard (isKnown unknowns a || isKnown unknowns b)
      solver.step unknowns (.equal a b) rest
    | Membership.mem _ type _ all member =>
      guard (type.isAppOf ``List && isKnown unknowns all)
      return solver.each (← solver.term all) (← withParts #[member] next)
    | _ =>
      let some info ← proposition.getAppFn.constName?.bindM (isInductive? ·) | Alternative.failure
      let args := proposition.getAppArgs
      let (inputs, outputs) := (Array.range args.size).partition (isKnown unknowns args[·]!)
      guard (outputs.all (· ≥ info.numParams) && inputs.size > info.numParams)
      let solutions := Code.app (← Procedure.reference { name := info.name, outputs })
        (← inputs.mapM fun i => monadLift (solver.term args[i]!))
      return solver.each solutions
        (.cases (.var 0) #[outputs.size] #[← withReader (default :: ·) <|
          withParts (outputs.map (args[·]!)) next])

/-- Compiles the search that starts by matching `subject`, which is known, against `pattern`. -/
partial def Solver.matchPattern (solver : Solver) (unknowns : Array Expr) (subject pattern : Expr)
    (rest : List Constraint) : OptionT CompileM Code := do
  let pattern := pattern.consumeMData
  if unknowns.contains pattern then
    return .letE (← solver.term subject)
      (← withVariables #[pattern] (solver.solve (unknowns.erase pattern) rest))
  let some (info, args) ← constructorApp'? (← whnfR pattern) | Alternative.failure
  let parts := args.drop info.numParams
  let branch ← withParts parts fun equations => do
    let equations ← equations.filterM fun
      | .equal field _ => not <$> isProof field
      | .holds _ => pure true
    solver.solve unknowns (equations ++ rest)
  let count := (← getConstInfoInduct info.induct).numCtors
  return .cases (← solver.term subject) ((Array.replicate count 0).set! info.cidx parts.size)
    ((Array.replicate count solver.failure).set! info.cidx branch)

end

/-- The variables among the binders `xs`, and the hypotheses among them as constraints. -/
public def splitBinders (xs : Array Expr) : MetaM (Array Expr × List Constraint) := do
  let proofs ← xs.filterM isProof
  return (xs.filter (!proofs.contains ·), ← proofs.toList.mapM (.holds <$> inferType ·))

/--
Compiles the inductive predicate `info`, which holds if one of its constructors applies. The code
computes the arguments at the positions `outputs`, or decides the predicate if there are none.
-/
public def predicate (term : Expr → CompileM Code) (info : InductiveVal) (outputs : Array Nat) :
    CompileM Code :=
  forallTelescopeReducing info.type fun xs _ => do
    let inputs := (Array.range xs.size).filter (!outputs.contains ·)
    let solver (args : Array Expr) : Solver := {
      term, subject := info.name
      outputs? := if outputs.isEmpty then none else outputs.map (args[·]!) }
    Code.lam inputs.size <$> withVariables (inputs.map (xs[·]!)) do
      (solver xs).any <$> info.ctors.mapM fun name => do
        let rule ← instantiateForall (← getConstInfo name).type (xs.take info.numParams)
        forallTelescope rule fun fields conclusion => do
          let (unknowns, premises) ← splitBinders fields
          let args := conclusion.getAppArgs
          let equations := (inputs.drop info.numParams).map fun i => .equal xs[i]! args[i]!
          (solver args).solve unknowns (equations.toList ++ premises)

end Interesting.Eval
