module

public import Interesting.Base.Text
public import Interesting.Explore.Symbols
import Interesting.Base.Constants
import Lean.Meta.AppBuilder

/-! The user's functions at fixed types, and their calls on new variables. -/

open Lean Meta Interesting.Base

public section

namespace Interesting.Explore

/-- A function or a predicate of the user's. -/
structure Operation where
  /-- The name of the definition. -/
  name : Name
  /-- A lambda over the data arguments and the proofs that they need. -/
  fn : Expr
  /-- The types of the data arguments. -/
  params : Array Expr
  /-- The type of the result. -/
  result : Expr
  /-- Whether the function takes a proof. -/
  takesProof : Bool
  deriving Inhabited

/-- The type of `e`, in the form in which types are compared. -/
def typeOf (e : Expr) : MetaM Expr := do
  normalType (← inferType e)

/-- Those of `terms` that have the type `type`. -/
def ofType (type : Expr) (terms : Array Expr) : MetaM (Array Expr) :=
  terms.filterM fun term => return (← typeOf term) == type

/-- Runs `k` on a new variable of `type`, which is called `wanted` if that is a free, plain name. -/
def withVariable {m : Type → Type} [Monad m] [MonadControlT MetaM m] [MonadLCtx m] [MonadEnv m]
    {α : Type} (type : Expr) (k : Expr → m α) (wanted : Name := .anonymous) : m α := do
  let context ← getLCtx
  let own := if wanted.isAnonymous || wanted.hasMacroScopes then [] else [wanted.toString]
  withLocalDeclD (freshName (← getEnv) (own ++ usualNames type) context.usesUserName) type k

namespace Operation

/-- The constant `name`, unless the type of its result or of a data argument depends on another. -/
def of? (name : Name) (element width : Expr) : MetaM (Option Operation) := do
  let some fn ← instantiateConstant? name element width | return none
  lambdaTelescope fn fun xs body => do
    let data ← xs.filterM (not <$> isProof ·)
    let (params, result) := (← data.mapM typeOf, ← typeOf body)
    if fn.hasMVar || (params.push result).any (·.hasAnyFVar (xs.contains <| .fvar ·)) then
      return none
    return some { name, fn, params, result, takesProof := data.size < xs.size }

/-- Whether `op` returns a truth value. -/
def isPredicate (op : Operation) : Bool :=
  op.result.isProp || op.result.isConstOf ``Bool

/-- The positions of the arguments of `op` that have the type `type`. -/
def slots (op : Operation) (type : Expr) : Array Nat :=
  (Array.range op.params.size).filter (op.params[·]! == type)

/-- The position of the argument of `op` that has the type `type`, if there is exactly one. -/
def onlySlot? (op : Operation) (type : Expr) : Option Nat :=
  if let #[slot] := op.slots type then slot else none

/--
Runs `k` on the data arguments of a call of `op`, and on that call. `given` has the arguments at
some positions. The others, and the proofs, are new variables.
-/
partial def withCall {m : Type → Type} [Monad m] [MonadControlT MetaM m] [MonadLiftT MetaM m]
    [MonadLCtx m] [MonadEnv m] (op : Operation) (given : List (Nat × Expr) := [])
    (k : Array Expr → Expr → m Unit) : m Unit :=
  go op.fn #[]
where
  /-- Applies the lambda `fn` to its arguments after `args`. -/
  go (fn : Expr) (args : Array Expr) : m Unit := do
    let .lam name type body _ := fn | k args fn
    if ← (isProp type : MetaM _) then withVariable type (fun h => go (body.instantiate1 h) args) `h
    else
      let next (arg : Expr) := go (body.instantiate1 arg) (args.push arg)
      (given.lookup args.size).elim (withVariable type next name) next

/-- The calls of `op` on distinct terms of `pool`. It has none if it takes a proof. -/
def callsOn (op : Operation) (pool : Array Expr) : MetaM (Array Expr) := do
  if op.takesProof then return #[]
  let choices ← op.params.foldlM (init := #[#[]]) fun (choices : Array (Array Expr)) type => do
    let fitting ← ofType type pool
    return choices.flatMap fun args => (fitting.filter (!args.contains ·)).map args.push
  return choices.map op.fn.beta

/-- Whether the definition of `op` calls `other`. -/
def calls (op other : Operation) (env : Environment) : Bool :=
  op.name != other.name && (constantsOf env op.name).contains other.name

end Operation

end Interesting.Explore
