module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Render
import Interesting.Explore.Specify.Values

/-! Proposes that an operation establishes or keeps an invariant. -/

open Lean Meta

namespace Interesting.Explore

/--
What a predicate with the further arguments `params` may ask of an operation's `args`, the weakest
first: that they satisfy a predicate among `params`, or are on one side of a bound.
-/
def argumentConditions (params args : Array Expr) : MetaM (Array (Array Expr)) :=
  params.flatMapM fun param => do
    let type ← typeOf param
    if let some (source, target) := type.arrow? then
      unless target.isProp || target.isConstOf ``Bool do return #[]
      return #[← (← ofType source args).mapM (asProp <| param.app ·)]
    unless type.isConstOf ``Nat || type.isConstOf ``Int do return #[]
    (← ofType type args).flatMapM fun arg =>
      return #[← mkLe param arg, ← mkLe arg param, ← mkLt param arg, ← mkLt arg param].map (#[·])

/-- The position at which `predicate` could be an invariant of values of `type`. -/
def invariantSlot? (predicate : Operation) (type : Expr) : SpecifyM (Option Nat) := do
  let invariants := (← read).invariants
  let isInvariant := if predicate.params.size == 1
    then invariants.any (·.name == predicate.name)
    else predicate.result.isProp || predicate.isPredicate && predicate.params.any (·.isArrow)
  return if isInvariant && !predicate.takesProof then predicate.onlySlot? type else none

/-- Proposes laws such as `Ordered t → Ordered (insert t k)` and `Sorted (sort xs)`. -/
public def preservation : SpecifyM Unit := do
  for op in (← operations).filter (!·.isPredicate) do
    let isInternal ← op.isInternal
    op.withCall [] fun args call => withOutputs call fun succeeds outputs => do
      for output in outputs, type in ← outputs.mapM (typeOf ·) do
        let inputs ← ofType type args
        for predicate in ← operations do
          let some slot ← invariantSlot? predicate type | continue
          predicate.withCall [(slot, output)] fun params claim => do
            let before ← inputs.mapM fun input =>
              asProp (predicate.fn.beta (params.set! slot input))
            let onArgs ← argumentConditions (params.eraseIdxIfInBounds slot)
              (args.filter (!inputs.contains ·))
            let further := #[#[]] ++ onArgs ++ (← invariantsOf args)
            let conditions := further.map fun extra => (before ++ extra).toList.eraseDups.toArray
            offer { conclusions := #[← asProp claim], assumed := succeeds, conditions }
              (if isInternal then Cost.minorSpecification
                else if params.size == 1 then Cost.mainSpecification else Cost.sideSpecification)
              (isExpected := !isInternal && params.size == 1)

end Interesting.Explore
