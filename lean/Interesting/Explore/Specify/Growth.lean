module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Render
import Interesting.Explore.Specify.Values
import Lean.Meta.AppBuilder
import Lean.Util.CollectFVars

/-!
Proposes quadratic and exponential bounds between the measures of one structure. Only `discover`
asks for them: they are seldom what a program is for, and they take real proofs.
-/

open Lean Meta

namespace Interesting.Explore

/-- Adds the first of `bounds` that holds, provided that tests refute each of the simpler `rivals`. -/
def offerBeyond (rivals bounds : Array Expr) : SpecifyM Unit := do
  let conditions ← invariantsOf ((collectFVars {} bounds[0]!).fvarIds.map Expr.fvar)
  offerSearch bounds[0]! Cost.sideSpecification fun specifier =>
    (#[#[]] ++ conditions).findSomeM? fun assumed => do
      let isRefuted (rival : Expr) := return (← specifier.test assumed rival) matches .refuted ..
      if ← rivals.allM isRefuted then specifier.firstThatHolds? { conclusions := bounds, assumed }
      else return none

/-- Proposes how fast `a` grows with `b`, and with the product of `b` and one of the `others`. -/
def growthOf (a b : Expr) (others : Array Expr) : SpecifyM Unit := do
  let (one, two) := (mkNatLit 1, mkNatLit 2)
  let power (exponent : Expr) := mkAppM ``HPow.hPow #[two, exponent]
  let linear (b : Expr) := mkNatLE a (mkNatAdd (mkNatMul two b) one)
  let (triangle, double) := (mkNatMul b (mkNatAdd b one), mkNatMul two a)
  let quadratic := #[mkNatLE double triangle, mkNatLE a (mkNatMul b b), mkNatLE a triangle]
  offerBeyond #[linear b] quadratic
  offerBeyond #[mkNatLE a b] #[mkNatLE triangle double]
  for c in others do offerBeyond #[linear b, linear c] #[mkNatLE a (mkNatMul b c)]
  let (single, next) := (← power b, ← power (mkNatAdd b one))
  offerBeyond #[quadratic.back!, ← mkLt a single]
    #[mkNatLE (mkNatAdd (mkNatAdd a b) two) next, ← mkLt a next,
      mkNatLE (mkNatAdd a single) (mkNatAdd (mkNatMul b single) one), mkNatLE a (mkNatMul b single)]

/-- Proposes the bounds between each two or three measures of one structure. -/
public def growth : SpecifyM Unit := do
  let types := ((← operations).filter fun op =>
    op.params.size == 1 && op.result.isConstOf ``Nat && op.params[0]! != op.result).map
      (·.params[0]!)
  for type in types.toList.eraseDups do
    withVariable type fun x => do
      let sizes ← measures x
      for a in sizes do
        let others := sizes.erase a
        for b in others, index in *...others.size do growthOf a b (others.drop (index + 1))

end Interesting.Explore
