module

public import Interesting.Explore.Term
import Interesting.Base.Text
import Lean.Meta.AppBuilder
import Lean.Meta.Check
import Lean.Meta.CollectMVars

/-! Turns a law into a closed Lean statement, as an author would write it. -/

open Lean Meta Interesting.Base

namespace Interesting.Explore

/-- Whether `e` has the type `Bool`. -/
def isBool (e : Expr) : MetaM Bool :=
  return (← whnfR (← inferType e)).isConstOf ``Bool

/-- The `Bool` or `Prop` `e`, as a proposition. -/
public def asProp (e : Expr) : MetaM Expr := do
  unless ← isBool e do return e
  if let some inner := e.app1? ``Bool.not then mkEq inner (toExpr false) else mkEq e (toExpr true)

/-- The negation of the `Bool` or `Prop` `e`, with `≠` for an equation. -/
def negation (e : Expr) : MetaM Expr := do
  if ← isBool e then return mkApp (mkConst ``Bool.not) e
  if let some (_, a, b) := e.eq? then mkAppM ``Ne #[a, b] else return mkNot e

/-- The Lean expression for a term, where `variables` gives the one for each variable. -/
partial def Signature.render (signature : Signature) (variables : List (Nat × Expr)) :
    Term → MetaM Expr
  | .var index => return (variables.lookup index).get!
  | .app symbol parts => do
    let { name, fn, args := sorts, .. } := signature.symbols[symbol]!
    let args ← parts.mapM (render signature variables)
    let connect (onBools onProps : Name) : MetaM Expr := do
      if ← args.allM isBool then mkAppM onBools args else mkAppM onProps (← args.mapM asProp)
    let isNumeral (position : Nat) := args[position]!.nat?.isSome && args[1 - position]!.nat?.isNone
    match name with
    | ``Not => negation args[0]!
    | ``ite =>
      let choose (condition : Expr) := mkAppM ``ite #[condition, args[1]!, args[2]!]
      let some (_, a, b) := args[0]!.eq? | choose (← asProp args[0]!)
      choose args[0]! <|> do choose (← asProp (← mkAppM ``BEq.beq #[a, b]))
    | ``And => connect ``Bool.and ``And
    | ``Or => connect ``Bool.or ``Or
    | ``Eq =>
      if sorts[0]! != boolSort then
        return fn.beta (if parts[0]!.isGround then args.reverse else args)
      if args[1]!.isTrue then asProp args[0]!
      else if args[1]!.isFalse then negation args[0]!
      else connect ``Eq ``Iff
    | _ =>
      if !signature.isAbstract &&
          (name == ``HAdd.hAdd && isNumeral 0 || name == ``HMul.hMul && isNumeral 1) then
        return fn.beta args.reverse
      args.foldlM (init := fn) fun fn arg => do
        let isDecided := fn.bindingDomain!.isConstOf ``Bool && !(← isBool arg)
        let decided := if arg.isTrue || arg.isFalse then pure (toExpr arg.isTrue) else mkDecide arg
        return fn.bindingBody!.instantiate1 (← if isDecided then decided else pure arg)

/-- Replaces the carrier `type` in `statement` by as many distinct type variables as possible. -/
def generalize (type statement : Expr) : MetaM Expr := do
  let general ← split statement
  check general
  let general ← instantiateMVars general
  let holes := (general.collectMVars {}).result
  let names := #[`α, `β, `γ, `δ, `ε, `ζ]
  guard (holes.size ≤ names.size)
  let names := names.take holes.size
  withLocalDecls (names.map (·, .implicit, fun _ => pure (.sort .one))) fun types => do
    for hole in holes, type in types do hole.assign type
    mkForallFVars types (← instantiateMVars general)
where
  /-- Replaces each occurrence of `type` by a metavariable of its own. -/
  split (e : Expr) : MetaM Expr := do
    if e == type then return ← mkFreshExprMVar (some (.sort .one))
    match e with
    | .app f a => return .app (← split f) (← split a)
    | .lam name domain body info => return .lam name (← split domain) (← split body) info
    | .forallE name domain body info => return .forallE name (← split domain) (← split body) info
    | _ => return e

/--
`statement` with an instance binder, such as `[DecidableRel r]`, for each variable that it decides
classically. A signature's symbols must do that, since they cannot depend on a variable.
-/
partial def assumeDecidable (statement : Expr) : MetaM Expr := do
  let .forallE name type body info := statement | return statement
  unless statement.getUsedConstants.contains ``Classical.propDecidable do return statement
  withLocalDecl name info type fun x => do
    let rest ← assumeDecidable (body.instantiate1 x)
    let decides (e : Expr) := (e.app1? ``Classical.propDecidable).filter (·.getAppFn == x)
    if (rest.find? (decides · |>.isSome)).isNone then return ← mkForallFVars #[x] rest
    let className := if type.getForallArity == 1 then ``DecidablePred else ``DecidableRel
    withLocalDecl (← mkFreshUserName `inst) .instImplicit (← mkAppM className #[x]) fun inst => do
      let rest := rest.replace fun e => (decides e).map (mkAppN inst ·.getAppArgs)
      mkForallFVars #[x, inst] (← Core.transform rest (post := (pure <| .done ·.eta)))

/-- Binds the type variable and the instances of `signature` that `statement` needs. -/
public def Signature.close (signature : Signature) (statement : Expr) : MetaM Expr := do
  let statement ← assumeDecidable statement
  let isNeeded (param : Expr) : MetaM Bool := do
    let type ← inferType param
    return statement.containsFVar param.fvarId! || statement.hasFVar && signature.isAbstract ||
      type.isAppOf ``LawfulBEq && (statement.find? (· == type.appArg!)).isSome
  match ← signature.params.filterM isNeeded with
  | #[type] => (← observing? (generalize type statement)).getDM (mkForallFVars #[type] statement)
  | params => mkForallFVars params statement

/-- The closed Lean statement of `law`, with the usual names for its variables. -/
public def Signature.statement (signature : Signature) (law : Law) : MetaM Expr := do
  let all := ((#[law.conclusion] ++ law.hypotheses).flatMap (·.occurrences)).toList.eraseDups
  let typeOf (index : Nat) := signature.sorts[index / varsPerSort]!
  let first (index : Nat) := all.findIdx (· / varsPerSort == index / varsPerSort)
  let ordered := all.mergeSort fun a b =>
    if (typeOf a).isArrow != (typeOf b).isArrow then (typeOf a).isArrow else first a ≤ first b
  let used := (signature.symbols.map (·.name)).filterMap fun
    | .str _ last => some (Name.mkSimple last)
    | _ => none
  let binders ← ordered.foldlM (init := #[]) fun binders index => do
    let isAlone := all.countP (· / varsPerSort == index / varsPerSort) == 1
    let wanted :=
      if isAlone && (typeOf index).isConstOf ``Nat then ["n"] else usualNames (typeOf index)
    let isTaken (name : Name) := used.contains name || binders.any (·.1 == name)
    return binders.push (freshName (← getEnv) wanted isTaken, typeOf index)
  signature.close <| ← withLocalDeclsDND binders fun xs => do
    let claim (term : Term) := signature.render (ordered.zip xs.toList) term >>= asProp
    mkForallFVars xs (← mkArrowN (← law.hypotheses.mapM claim) (← claim law.conclusion))

end Interesting.Explore
