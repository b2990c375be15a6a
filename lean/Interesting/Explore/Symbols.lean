module

public import Interesting.Explore.Term
import Lean.Meta.AppBuilder
import Lean.Meta.Transform

/-! Adds Lean's functions to a signature, at fixed types. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- Work that adds to a signature. -/
abbrev SignatureM := StateRefT Signature MetaM

/-- How many sorts a signature may have. -/
private def mostSorts : Nat := 14

/-- No term that the enumeration makes is heavier. -/
def heaviest : Nat := 13

/-- The sort of `type`. If it has none and `isNew` allows it, it gets one. -/
def sortOf? (type : Expr) (isNew := false) : SignatureM (Option Nat) := do
  let type ← Meta.transform (← instantiateMVars type)
    (post := (.done <$> whnfR ·.cleanupAnnotations))
  if type.isProp then return truth
  let sorts := (← get).sorts
  if let some sort := sorts.idxOf? type then return sort
  unless isNew && sorts.size < mostSorts && !type.hasMVar && !type.isSort do return none
  modify ({ · with sorts := sorts.push type })
  return sorts.size

/-- How a function joins a signature. -/
structure Entry where
  /-- What it is to the search. -/
  role : Role := .background
  /-- What it adds to a term, beyond the usual. -/
  extra : Nat := 0
  /-- The heaviest term that the enumeration starts with it. -/
  limit : Nat := heaviest
  /-- Whether its types may be new to the signature. -/
  isNew : Bool := false

/-- Adds `body` as a function of `xs`, unless it is there already. Tells whether it is there now. -/
def addFunction (name : Name) (xs : Array Expr) (body : Expr) (entry : Entry := {}) :
    SignatureM Bool := do
  let before ← get
  let types ← (xs.push body).mapM (inferType ·)
  let fn ← instantiateMVars (← mkLambdaFVars xs body)
  let sorts ← types.filterMapM fun type =>
    if type.hasAnyFVar (xs.contains <| .fvar ·) then pure none else sortOf? type entry.isNew
  if sorts.size < types.size || fn.hasMVar || xs.size > 5 then set before; return false
  let (args, result) := (sorts.pop, sorts.back!)
  unless before.symbols.any fun old =>
      old.name == name && old.args == args && old.result == result do
    let weight := (if xs.isEmpty then 1 else 2) + entry.extra
    modify fun s => { s with
      symbols := s.symbols.push
        { name, fn, args, result, weight, role := entry.role, limit := entry.limit } }
  return true

/-- Adds what `body` makes of variables of `types`, if that is well typed. -/
def addTerm (name : Name) (types : Array Expr) (body : Array Expr → MetaM Expr)
    (entry : Entry := {}) : SignatureM Unit :=
  withLocalDeclsDND (types.map (`x, ·)) fun xs => do
    if let some body ← (observing? (body xs) : MetaM _) then
      discard <| addFunction name xs body entry

/-- Adds the constant `name`, with `element` for its type variables. Tells whether that worked. -/
partial def addConstant (name : Name) (element : Expr) (entry : Entry := {}) : SignatureM Bool := do
  unless (← getEnv).contains name do return false
  let fn ← mkConstWithFreshMVarLevels name
  go fn (← inferType fn) #[]
where
  /-- `fn` has the type `rest`, and has taken the arguments `xs`. -/
  go (fn rest : Expr) (xs : Array Expr) : SignatureM Bool := do
    let .forallE _ written body info := rest | addFunction name xs fn entry
    let type := (← instantiateMVars written).cleanupAnnotations
    let next (arg : Expr) := go (fn.app arg) (body.instantiate1 arg)
    if type.isSort && !type.isProp then
      let arg ← mkFreshExprMVar type
      unless ← pure written.isOutParam <||> isDefEq arg element do return false
      next arg xs
    else if info.isInstImplicit then
      let some inst ← (observing? (synthInstance type) : MetaM _) | return false
      next inst xs
    else if let some usual := written.getOptParamDefault? then next usual xs
    else if ← isProp type then return false
    else withLocalDeclD `x type fun x => next x (xs.push x)

end Interesting.Suggest
