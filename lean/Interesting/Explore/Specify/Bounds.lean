module

public import Interesting.Explore.Specify.Offer
import Interesting.Compat.Declarations
import Interesting.Explore.Specify.Values
import Lean.Meta.AppBuilder

/-! Proposes exponential and logarithmic bounds. -/

open Lean Meta

namespace Interesting.Explore

/-- `base ^ exponent`. -/
def mkPower (base : Nat) (exponent : Expr) : MetaM Expr :=
  mkAppM ``HPow.hPow #[mkNatLit base, exponent]

/-- Adds the first of `forms` that holds, provided that tests refute the simpler claim `rival`. -/
def offerUnless (rival : Expr) (forms : Forms) : SpecifyM Unit :=
  offerSearch rival Cost.sideSpecification fun specifier => do
    unless (← specifier.test #[] rival) matches .refuted .. do return none
    specifier.firstThatHolds? forms

/--
Proposes that `large` is at most exponential in `small`, and that `small` is logarithmic in `large`
under one of the `conditions`.
-/
def measureBounds (large small : Expr) (conditions : Array (Array Expr)) : SpecifyM Unit := do
  let power ← mkPower 2 small
  offerUnless (← mkLe large (mkNatAdd small (mkNatLit 1)))
    { conclusions := #[← mkLt large power, ← mkLe large power] }
  let half ← mkPower 2 (← mkAppM ``HDiv.hDiv #[small, mkNatLit 2])
  let conclusions ← #[power, half].mapM (mkLe · (mkNatAdd large (mkNatLit 1)))
  unless conditions.isEmpty do offerUnless conclusions.back! { conclusions, conditions }

/-- The literal by which the definition `name` divides a number, if there is one. -/
def divisor? (env : Environment) (name : Name) : Option Nat := do
  let division ← (← Compat.writtenBody? env name).find? fun e =>
    e.isAppOfArity ``HDiv.hDiv 6 && e.appArg!.nat?.any (· ≥ 2)
  division.appArg!.nat?

/-- Proposes that a function which divides its argument returns as much as that has digits. -/
def digitBounds (op : Operation) (base : Nat) : SpecifyM Unit :=
  op.withCall [] fun args call => withVariable Nat.mkType (wanted := `k) fun k => do
    let #[n] ← ofType Nat.mkType args | return
    for size in ← measures call do
      let forms ← #[k, mkNatAdd k (mkNatLit 1)].mapM fun digits => do
        mkArrow (← mkLt n (← mkPower base digits)) (← mkLe size digits)
      offer { conclusions := forms } Cost.sideSpecification

/-- Proposes bounds between two measures of one structure, and on the number of digits. -/
public def bounds : SpecifyM Unit := do
  let all ← operations
  for op in all do
    if let some base := divisor? (← getEnv) op.name then digitBounds op base
  let measured := all.filter fun op =>
    op.params.size == 1 && op.result.isConstOf ``Nat && op.params[0]! != op.result
  for type in (measured.map (·.params[0]!)).toList.eraseDups do
    withVariable type fun x => do
      let (sizes, conditions) := (← measures x, ← invariantsOf #[x])
      for large in sizes do
        for small in sizes.erase large do measureBounds large small conditions

end Interesting.Explore
