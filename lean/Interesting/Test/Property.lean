module

public import Interesting.Test.Domain
public import Lean.Meta.SynthInstance
import Lean.Util.CollectLevelParams

/-! Turns a statement into something to run: variables, hypotheses and a conclusion. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- The classes of which `Nat` is as good a test as any other instance. -/
def plainClasses : List Name :=
  [``DecidableEq, ``Inhabited, ``Nonempty, ``BEq, ``LawfulBEq, `LinearOrder]

/-- What is tried for a type variable. -/
structure Model where
  /-- The type. -/
  type : Expr
  /-- What a reader is told that it is. -/
  description : MessageData := type
  /-- Its instance of a class. -/
  instance? : Expr → LabM (Option Expr) := fun type => return (← trySynthInstance type).toOption

/-- A statement, with a model in place of its type variables. -/
structure Claim where
  /-- The names of its type variables, and their model. -/
  types : Array (Name × MessageData) := #[]
  /-- The names of its variables, and their domains. -/
  variables : Array (Name × Nat) := #[]
  /-- Each is a predicate on that many of the variables. -/
  hypotheses : Array (Nat × Code) := #[]
  /-- A predicate on all of them. -/
  conclusion : Code := default
  /-- The classes that it assumes. -/
  classes : Array Name := #[]

/-- Whether passing on its model speaks for the statement. A failure always speaks against it. -/
def Claim.isFaithful (claim : Claim) : Bool :=
  claim.classes.all (· ∈ plainClasses) &&
    claim.classes.count ``BEq ≤ claim.classes.count ``LawfulBEq

private partial def read (model : Model) (statement : Expr) (claim : Claim) (xs : Array Expr) :
    OptionT LabM Claim := do
  let over (p : Expr) : LabM Code := do codeOf (← mkLambdaFVars xs p)
  let .forallE name type body info := statement.consumeMData
    | return { claim with conclusion := ← over statement }
  let type := type.cleanupAnnotations
  if type.isSort && !type.isProp then
    guard (← isDefEq type (← inferType model.type))
    read model (← instantiateMVars (body.instantiate1 model.type))
      { claim with types := claim.types.push (name, model.description) } xs
  else if info.isInstImplicit then
    let inst ← OptionT.mk (model.instance? (← instantiateMVars type))
    let classes := claim.classes.push (type.getAppFn.constName?.getD .anonymous)
    read model (body.instantiate1 inst) { claim with classes } xs
  else if ← isProp type then
    let hypothesis := (xs.size, ← over type)
    read model (body.instantiate1 (mkApp (mkConst ``lcProof) type))
      { claim with hypotheses := claim.hypotheses.push hypothesis } xs
  else
    let variables := claim.variables.push (name, ← OptionT.mk (domainOf? (← instantiateMVars type)))
    withLocalDeclD name type fun x =>
      read model (body.instantiate1 x) { claim with variables } (xs.push x)

/--
The closed `statement` as a claim, unless `model` lacks its instances or values of its types cannot
be made.
-/
def Claim.of? (statement : Expr) (model : Model) : LabM (Option Claim) := do
  let params := (collectLevelParams {} statement).params.toList
  let levels ← mkFreshLevelMVars params.length
  (read model (statement.instantiateLevelParams params levels) {} #[]).run

end Interesting.Suggest
