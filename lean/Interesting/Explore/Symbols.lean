module

public import Interesting.Explore.Term
import Interesting.Base.Constants
import Lean.Meta.AppBuilder
import Lean.Meta.Transform

/-! Adds Lean functions to a signature, each at fixed types. -/

open Lean Meta

public section

namespace Interesting.Explore

/-- The monad in which a signature is built. -/
abbrev SignatureM := StateRefT Signature MetaM

/-- How many sorts a signature may have. -/
private def maxSorts : Nat := 14

/-- How many arguments a symbol may take. -/
private def maxArity : Nat := 5

/-- `type` without abbreviations and annotations, so that equal types are the same term. -/
def normalType (type : Expr) : MetaM Expr := do
  Meta.transform (← instantiateMVars type) (post := (.done <$> whnfR ·.cleanupAnnotations))

/-- The sort of `type`. If there is none yet and `addsSorts` is set, one is added. -/
def sortOf? (type : Expr) (addsSorts := false) : SignatureM (Option Nat) := do
  let type ← normalType type
  if type.isProp then return boolSort
  let sorts := (← get).sorts
  if let some sort := sorts.idxOf? type then return sort
  unless addsSorts && sorts.size < maxSorts && !type.hasMVar && !type.isSort do return none
  modify ({ · with sorts := sorts.push type })
  return sorts.size

/-- How a function is added to a signature. -/
structure SymbolOptions where
  /-- The function's part in the exploration. -/
  role : Role := .background
  /-- What the function weighs, beyond `functionWeight` or `leafWeight`. -/
  extraWeight : Nat := 0
  /-- The largest weight of an enumerated term with this head. -/
  weightLimit : Nat := maxWeight
  /-- Whether sorts are added for the function's types. If not, those must all be there. -/
  addsSorts : Bool := false

/-- Adds `body` as a function of `xs`, unless it is there. Returns whether it is there now. -/
def addFunction (name : Name) (xs : Array Expr) (body : Expr) (options : SymbolOptions := {}) :
    SignatureM Bool := do
  let before ← get
  let types ← (xs.push body).mapM (inferType ·)
  let fn ← instantiateMVars (← mkLambdaFVars xs body)
  let sorts ← types.filterMapM fun type =>
    if type.hasAnyFVar (xs.contains <| .fvar ·) then pure none else sortOf? type options.addsSorts
  if sorts.size < types.size || fn.hasMVar || xs.size > maxArity then
    set before
    return false
  let (args, result) := (sorts.pop, sorts.back!)
  unless before.symbols.any fun old =>
      old.name == name && old.args == args && old.result == result do
    let weight := (if xs.isEmpty then leafWeight else functionWeight) + options.extraWeight
    let { role, weightLimit, .. } := options
    modify fun s =>
      { s with symbols := s.symbols.push { name, fn, args, result, weight, role, weightLimit } }
  return true

/-- Adds the function that `body` builds from variables of `types`, if that is well typed. -/
def addTerm (name : Name) (types : Array Expr) (body : Array Expr → MetaM Expr)
    (options : SymbolOptions := {}) : SignatureM Unit :=
  withLocalDeclsDND (types.map (`x, ·)) fun xs => do
    if let some body ← (observing? (body xs) : MetaM _) then
      discard <| addFunction name xs body options

/-- Whether the type of the result, or of a data argument, of the function type `type` has `x`. -/
private def typesDependOn (x type : Expr) : MetaM Bool :=
  forallTelescope type fun ys result => pure (x.occurs result) <||>
    ys.anyM fun y => not <$> isProof y <&&> (x.occurs <$> inferType y)

/--
The constant `name` as a lambda over its data and proof arguments. Its type variables are `element`,
and the numbers on which its types depend are `width?`, if that is given. With `usesDefaults`, an
optional argument has its default value.
-/
partial def instantiateConstant? (name : Name) (element : Expr) (width? : Option Expr := none)
    (usesDefaults := true) : MetaM (Option Expr) := OptionT.run do
  guard ((← getEnv).contains name)
  let fn ← mkConstWithFreshMVarLevels name
  go fn (← inferType fn) #[]
where
  /-- Applies `fn`, whose type is `rest`, to its remaining arguments. `xs` are the open ones. -/
  go (fn rest : Expr) (xs : Array Expr) : OptionT MetaM Expr := do
    let .forallE binder written body info := rest | instantiateMVars (← mkLambdaFVars xs fn)
    let type := (← instantiateMVars written).cleanupAnnotations
    let next (arg : Expr) := go (fn.app arg) (body.instantiate1 arg)
    if type.isSort && !type.isProp then
      let arg ← mkFreshExprMVar type
      guard (← pure written.isOutParam <||> isDefEq arg element)
      next arg xs
    else if info.isInstImplicit then
      let found := OptionT.mk (observing? (synthInstance type))
      next (← found <|> OptionT.mk (Base.classicalDecision? type)) xs
    else if let some usual := written.getOptParamDefault?.filter fun _ => usesDefaults then
      next usual xs
    else withLocalDeclD binder type fun x => do
      let some width := width?.filter fun _ => type.isConstOf ``Nat | next x (xs.push x)
      if ← typesDependOn x (body.instantiate1 x) then next width xs else next x (xs.push x)

/-- Adds the constant `name`, with `element` for its type variables. Returns whether that worked. -/
def addConstant (name : Name) (element : Expr) (options : SymbolOptions := {})
    (usesDefaults := true) : SignatureM Bool := do
  let some fn ← instantiateConstant? name element none usesDefaults | return false
  lambdaTelescope fn fun xs body =>
    xs.allM (not <$> isProof ·) <&&> addFunction name xs body options

end Interesting.Explore
