module

public import Interesting.Test.Domain
public import Lean.Meta.SynthInstance
import Lean.Util.CollectLevelParams

/-! Compiles a statement to a property that can be run: variables, hypotheses and a conclusion. -/

open Lean Meta Interesting.Eval

public section

namespace Interesting.Test

/-- The classes for which a test at `Nat` is as good as a test at any other instance. -/
def genericClasses : List Name :=
  [``DecidableEq, ``Inhabited, ``Nonempty, ``BEq, ``LawfulBEq, `LinearOrder]

/-- A concrete type, with its instances, that replaces the type variables in a test. -/
structure Model where
  /-- The type. -/
  type : Expr
  /-- How a counterexample describes the type. -/
  description : MessageData := type
  /-- Finds or builds the instance of a class for the type. -/
  instance? : Expr → TestM (Option Expr) := fun type => return (← trySynthInstance type).toOption

/-- A hypothesis of a property. -/
structure Hypothesis where
  /-- How many of the property's variables are bound before the hypothesis. -/
  arity : Nat
  /-- The hypothesis, as a predicate on those variables. -/
  code : Code

/-- A compiled statement, with a model in place of its type variables. -/
structure Property where
  /-- The name of each type variable, and the description of its model. -/
  types : Array (Name × MessageData) := #[]
  /-- The name of each variable. -/
  names : Array Name := #[]
  /-- The domain of each variable. -/
  domains : Array Nat := #[]
  /-- The hypotheses, in order. -/
  hypotheses : Array Hypothesis := #[]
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

/-- Adds the binders and the conclusion of `statement` to `property`, whose variables are `xs`. -/
private partial def addBinders (model : Model) (statement : Expr) (property : Property)
    (xs : Array Expr) : OptionT TestM Property := do
  let asPredicate (p : Expr) : TestM Code := do codeOf (← mkLambdaFVars xs p)
  let .forallE name type body info := statement.consumeMData
    | return { property with conclusion := ← asPredicate statement }
  let type := type.cleanupAnnotations
  if type.isSort && !type.isProp then
    guard (← isDefEq type (← inferType model.type))
    addBinders model (← instantiateMVars (body.instantiate1 model.type))
      { property with types := property.types.push (name, model.description) } xs
  else if info.isInstImplicit then
    let inst ← OptionT.mk (model.instance? (← instantiateMVars type))
    let classes := property.classes.push (type.getAppFn.constName?.getD .anonymous)
    addBinders model (body.instantiate1 inst) { property with classes } xs
  else if ← isProp type then
    let hypotheses := property.hypotheses.push { arity := xs.size, code := ← asPredicate type }
    addBinders model (body.instantiate1 (mkApp (mkConst ``lcProof) type))
      { property with hypotheses } xs
  else
    let domains := property.domains.push (← OptionT.mk (domainOf? (← instantiateMVars type)))
    withLocalDeclD name type fun x => addBinders model (body.instantiate1 x)
      { property with names := property.names.push name, domains } (xs.push x)

/--
Compiles the closed `statement` in `model`. Gives `none` if the model lacks an instance, or if
values of a variable's type cannot be generated.
-/
def Property.of? (statement : Expr) (model : Model) : TestM (Option Property) := do
  let params := (collectLevelParams {} statement).params.toList
  let levels ← mkFreshLevelMVars params.length
  (addBinders model (statement.instantiateLevelParams params levels) {} #[]).run

end Interesting.Test
