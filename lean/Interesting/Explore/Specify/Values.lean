module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Render
import Lean.Meta.AppBuilder
import Lean.Util.CollectFVars

/-! Takes the results of functions apart, and builds the values that they could be equal to. -/

open Lean Meta

public section

namespace Interesting.Explore

/-- The type of what a computation of `type` returns if it succeeds, for `Option` and `Except`. -/
def successType? (type : Expr) : Option Expr :=
  type.app1? ``Option <|> (type.app2? ``Except).map (·.2)

/-- The `successType?` of `type`, or `type` itself if it cannot fail. -/
def valueType (type : Expr) : Expr :=
  (successType? type).getD type

/-- The computation of `type` that succeeds with `value`, or `value` if that `type` cannot fail. -/
def success (type value : Expr) : MetaM Expr := do
  if type.isAppOf ``Option then mkAppM ``Option.some #[value]
  else if let some (error, _) := type.app2? ``Except then
    mkAppOptM ``Except.ok #[error, none, value]
  else return value

/-- The components of the nested pair `e`, as projections. -/
partial def components (e : Expr) : MetaM (Array Expr) := do
  unless (← typeOf e).isAppOf ``Prod do return #[e]
  return (← components (← mkAppM ``Prod.fst #[e])) ++ (← components (← mkAppM ``Prod.snd #[e]))

/-- Runs `k` on a nested pair of `type` whose components are new variables, and on those. -/
partial def withTuple (type : Expr) (k : Expr → Array Expr → SpecifyM Unit) : SpecifyM Unit :=
  match type.app2? ``Prod with
  | some (a, b) => withTuple a fun left xs => withTuple b fun right ys => do
    k (← mkAppM ``Prod.mk #[left, right]) (xs ++ ys)
  | none => withVariable type fun x => k x #[x]

/-- Runs `k` on the hypothesis that `call` succeeds, if it can fail, and on what it returns. -/
def withOutputs (call : Expr) (k : (succeeds outputs : Array Expr) → SpecifyM Unit) :
    SpecifyM Unit := do
  let type ← typeOf call
  let some returned := successType? type | k #[] (← components call)
  withTuple returned fun value outputs => do k #[← mkEq call (← success type value)] outputs

/-- Whether `type` has `++`, and a length. -/
def isSequence (type : Expr) : Bool :=
  [``List, ``Array, ``String, ``ByteArray].any type.isAppOf

/-- The numbers that measure `e`: itself, its length, or the user's functions from it to `Nat`. -/
def measures (e : Expr) : SpecifyM (Array Expr) := do
  let type ← typeOf e
  if type.isConstOf ``Nat then return #[e]
  if isSequence type then
    let field := if type.isAppOf ``List || type.isAppOf ``String then `length else `size
    return #[← mkAppM (type.getAppFn.constName! ++ field) #[e]]
  ((← operations).filter (·.result.isConstOf ``Nat)).flatMapM (·.callsOn #[e])

/-- The proposition that `a` and `b` are the same, as an author would write it. -/
def mkSame (a b : Expr) : MetaM Expr := do
  if b.isTrue then return a
  if b.isFalse then return mkNot a
  if (← isProp a <||> isProp b) then return mkIff (← asProp a) (← asProp b) else mkEq a b

/-- How many values of one type are built. -/
private def maxConstructions : Nat := 40

/--
The values of `type` that the constructors of `Option`, `Except`, pairs and lists make from `atoms`.
Those with the most variables come first.
-/
partial def constructions (type : Expr) (atoms : Array Expr) : MetaM (Array Expr) := do
  let own ← ofType type atoms
  let built ←
    if type.isProp then pure #[mkConst ``True, mkConst ``False]
    else if type.isConstOf ``Bool then pure #[toExpr true, toExpr false]
    else if let some returned := successType? type then do
      let failures ← (type.app1? ``Option).toArray.mapM mkNone
      pure ((← (← constructions returned atoms).mapM (success type)) ++ failures)
    else if let some (a, b) := type.app2? ``Prod then do
      let rights ← constructions b atoms
      (← constructions a atoms).flatMapM fun left => rights.mapM (mkAppM ``Prod.mk #[left, ·])
    else if let some element := type.app1? ``List then do
      let nil ← mkListLit element []
      let longer ← (← ofType element atoms).flatMapM fun head =>
        (own.push nil).mapM (mkAppM ``List.cons #[head, ·])
      pure (longer.push nil)
    else pure #[]
  let count (e : Expr) := (collectFVars {} e).fvarIds.size
  return ((own ++ built).toList.mergeSort (count · ≥ count ·)).toArray.take maxConstructions

end Interesting.Explore
