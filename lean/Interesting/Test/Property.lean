module

public import Interesting.Test.Domain
public import Lean.Meta.SynthInstance
import Interesting.Base.Constants
import Lean.Meta.AppBuilder
import Lean.Meta.CtorRecognizer
import Lean.Util.CollectLevelParams

/-! Compiles a statement to a property that can be run: variables, hypotheses and a conclusion. -/

open Lean Meta Interesting.Eval

public section

namespace Interesting.Test

/-- The classes for which a test at `Nat` is as good as a test at any other instance. -/
def genericClasses : List Name :=
  [``DecidableEq, ``Inhabited, ``Nonempty, ``BEq, ``LawfulBEq, ``EquivBEq, ``Hashable,
   ``LawfulHashable, `LinearOrder]

/-- A concrete type, with its instances, that replaces the type variables in a test. -/
structure Model where
  /-- The type. -/
  type : Expr
  /-- How a counterexample describes the type. -/
  description : MessageData := type
  /-- Finds or builds the instance of a class for the type. -/
  instance? : Expr → TestM (Option Expr) := fun type => return (← trySynthInstance type).toOption
  /-- The numbers that replace, in turn, the variables on which types depend, as in `BitVec w`. -/
  widths : List Nat := [3]

/-- A way to compute values of some variables from the others, so that a hypothesis holds. -/
structure Derivation where
  /-- How many of the property's variables `code` takes. -/
  arity : Nat
  /-- The indices of the variables that are computed. -/
  outputs : Array Nat
  /-- Gives the list of all values of the `outputs` for which the hypothesis holds. -/
  code : Code

/-- A hypothesis of a property. -/
structure Hypothesis where
  /-- How many of the property's variables are bound before the hypothesis. -/
  arity : Nat
  /-- The hypothesis, as a predicate on those variables. -/
  code : Code

/-- A compiled statement, with a model in place of its type variables. -/
structure Property where
  /-- The name of each type variable and width, and the description of what replaces it. -/
  fixed : Array (Name × MessageData) := #[]
  /-- How many variables were replaced by one of `Model.widths`. -/
  widthCount : Nat := 0
  /-- The name of each variable. -/
  names : Array Name := #[]
  /-- The domain of each variable. -/
  domains : Array Nat := #[]
  /-- The hypotheses, in order. -/
  hypotheses : Array Hypothesis := #[]
  /-- The derivations, in the order in which they are run. -/
  derivations : Array Derivation := #[]
  /-- The indices of the variables that the derivations read or compute. -/
  settled : Array Nat := #[]
  /-- The conclusion, as a predicate on all variables. -/
  conclusion : Code := default
  /-- The classes that the statement assumes. -/
  classes : Array Name := #[]

/--
Whether passing in one model is evidence for the statement at every type. A failure in any model
always refutes the statement.
-/
def Property.isRepresentative (property : Property) : Bool :=
  property.classes.all (· ∈ genericClasses) &&
    property.classes.count ``BEq ≤ property.classes.count ``LawfulBEq

/-- Runs `property` on `values`. Gives `none` if a hypothesis fails, else whether it holds. -/
def Property.run (property : Property) (program : Program) (values : Array Value) :
    EvalM (Option Bool) := do
  for { arity, code } in property.hypotheses do
    unless (← program.call code (values.take arity)).isTrue do return none
  return (← program.call property.conclusion values).isTrue

/-- All values of the outputs of `derivation` for the case `values`, unless that takes too long. -/
def Derivation.solutions? (derivation : Derivation) (tester : Tester) (values : Array Value) :
    Option (Array Value) :=
  let search := tester.compiler.program.call derivation.code (values.take derivation.arity)
  if let .ok all _ := search.within tester.steps then some all.elements else none

/-- `values`, with the variables that hypotheses determine computed from the others. -/
def Property.derive (property : Property) (tester : Tester) (values : Array Value) : Array Value :=
  property.derivations.foldl (init := values) fun values derivation => Id.run do
    let some solutions := derivation.solutions? tester values | return values
    let outputs := derivation.outputs
    let old := Value.mkCtor 0 (outputs.map (values[·]!))
    if solutions.any (·.fingerprint == old.fingerprint) then return values
    -- The old values are random, and so choose a random solution.
    let some chosen := solutions[(old.fingerprint >>> 8).toNat % solutions.size]? | return values
    return (outputs.zip chosen.fields).foldl (fun values (i, new) => values.set! i new) values

/-- The variables of `e`, if it consists of constructors, literals and variables alone. -/
private partial def patternVariables? (e : Expr) : OptionT MetaM (Array Expr) := do
  if e.isFVar then return #[e]
  unless e.hasFVar do return #[]
  let (info, args) ← OptionT.mk (do constructorApp? (← whnfR e))
  (args.drop info.numParams).flatMapM patternVariables?

/-- The arguments of `hypothesis` that may be computed from its others, the likeliest first. -/
private def outputPositions (hypothesis : Expr) : MetaM (List Nat) := do
  if hypothesis.isEq then return [2, 1]
  if hypothesis.isAppOfArity ``Membership.mem 5 then return [4]
  let some info ← hypothesis.getAppFn.constName?.bindM isInductive? | return []
  return if info.numIndices ≥ 2 then [info.numParams + info.numIndices - 1] else []

/-- `property` with a derivation for `hypothesis`, if that determines some of the variables `xs`. -/
private def Property.withDerivation (property : Property) (xs : Array Expr) (hypothesis : Expr) :
    TestM Property := do
  let (tester, args) := (← get, hypothesis.getAppArgs)
  for position in ← outputPositions hypothesis do
    let some variables ← (patternVariables? args[position]!).run | continue
    let outputs := (Array.range xs.size).filter fun i => variables.contains xs[i]! &&
      !property.settled.contains i && tester.isPlain property.domains[i]! &&
      !(args.eraseIdxIfInBounds position).any (xs[i]!.occurs ·)
    if outputs.isEmpty then continue
    let (code, compiler) ←
      (compileSolutions xs (outputs.map (xs[·]!)) hypothesis).run tester.compiler
    set { tester with compiler }
    return { property with
      derivations := property.derivations.push { arity := xs.size, outputs, code }
      settled := property.settled ++ (Array.range xs.size).filter (xs[·]!.occurs hypothesis) }
  return property

/-- Whether `statement` has a variable or an instance whose type depends on `x`. -/
private def hasDependents (x statement : Expr) (isIgnored : Expr → Bool := fun _ => false) :
    MetaM Bool :=
  forallTelescope statement fun ys _ => ys.anyM fun y => do
    let decl ← y.fvarId!.getDecl
    pure (x.occurs decl.type && !isIgnored decl.type) <&&>
      (pure decl.binderInfo.isInstImplicit <||> not <$> isProof y)

/-- Whether `type` is a user's class without laws, so that any operations make an instance. -/
private def isLawless (type : Expr) : TestM Bool := do
  let .const name _ := type.getAppFn | return false
  if (Base.originOf (← getEnv) name).any Base.isLibraryModule || (← isProp type) then return false
  let some domain ← domainOf? type | return false
  let .data #[{ fields, .. }] _ := (← get).domains[domain]! | return false
  return fields.all (· matches .data _)

/-- Adds the binders and the conclusion of `statement` to `property`, whose variables are `xs`. -/
private partial def addBinders (model : Model) (statement : Expr) (property : Property)
    (xs : Array Expr) : TestM (Except MessageData Property) := do
  let asPredicate (p : Expr) : TestM Code := do codeOf (← mkLambdaFVars xs p)
  let .forallE name type body info := statement.consumeMData
    | return .ok { property with conclusion := ← asPredicate statement }
  let type ← instantiateMVars type.cleanupAnnotations
  let giveUp (reason : MessageData) := .error <$> addMessageContext reason
  let fix (value : Expr) (description : MessageData) (property : Property) := do
    addBinders model (← instantiateMVars (body.instantiate1 value))
      { property with fixed := property.fixed.push (name, description) } xs
  let isDependedOn (isIgnored : Expr → Bool) : MetaM Bool :=
    withLocalDeclD name type fun x => hasDependents x (body.instantiate1 x) isIgnored
  if type.isSort && !type.isProp then
    unless ← isDefEq type (← inferType model.type) do
      return ← giveUp m!"no type for `{name.eraseMacroScopes} : {type}` is known"
    return ← fix model.type model.description property
  if let some decision ← Base.classicalDecision? type then
    return ← addBinders model (body.instantiate1 decision) property xs
  if ← pure info.isInstImplicit <&&> (not <$> isLawless type <||> isDependedOn fun _ => false) then
    let some inst ← model.instance? type
      | return ← giveUp m!"no instance of `{type}` was found"
    let classes := property.classes.push (type.getAppFn.constName?.getD .anonymous)
    return ← addBinders model (body.instantiate1 inst) { property with classes } xs
  if ← isProp type then
    let hypotheses := property.hypotheses.push { arity := xs.size, code := ← asPredicate type }
    return ← addBinders model (body.instantiate1 (mkApp (mkConst ``lcProof) type))
      { ← property.withDerivation xs type with hypotheses } xs
  if ← pure (type.isConstOf ``Nat) <&&> isDependedOn (·.isAppOf ``Fin) then
    let width := model.widths[property.widthCount % model.widths.length]!
    let property := { property with widthCount := property.widthCount + 1 }
    return ← fix (mkNatLit width) m!"{width}" property
  if let (true, some bound) := (type.hasFVar, type.app1? ``Fin) then
    -- An index is tested as a number, with the hypothesis that it is below its bound.
    let restated ← withLocalDeclD name Nat.mkType fun i => do
      withLocalDeclD `h (← mkLt i bound) fun h =>
        mkForallFVars #[i, h] (body.instantiate1 (mkApp3 (mkConst ``Fin.mk) bound i h))
    return ← addBinders model restated property xs
  let some domain ← domainOf? type | giveUp m!"values of `{type}` cannot be generated"
  withLocalDeclD name type fun x => addBinders model (body.instantiate1 x)
    { property with names := property.names.push name, domains := property.domains.push domain }
    (xs.push x)

/-- Compiles the closed `statement` in `model`, or says why it cannot be tested there. -/
def Property.of (statement : Expr) (model : Model) : TestM (Except MessageData Property) := do
  let params := (collectLevelParams {} statement).params.toList
  let levels ← mkFreshLevelMVars params.length
  addBinders model (statement.instantiateLevelParams params levels) {} #[]

end Interesting.Test
