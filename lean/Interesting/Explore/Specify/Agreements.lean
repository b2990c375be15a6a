module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Render
import Interesting.Explore.Specify.Values
import Lean.Meta.AppBuilder

/-!
Proposes that two definitions of one thing agree: a fast function and a plain one, a checker and its
predicate, or a function and its relation.
-/

open Lean Meta

namespace Interesting.Explore

/-- `a ↔ b`, and else one of its directions. -/
public def equivalenceForms (a b : Expr) : MetaM (Array Expr) := do
  let (a, b) := (← asProp a, ← asProp b)
  return #[mkIff a b, ← mkArrow a b, ← mkArrow b a]

/-- Proposes that `relation` holds exactly between the arguments of `call` and its result. -/
def graph (call : Expr) (args : Array Expr) (relation : Operation) : SpecifyM Unit := do
  let type ← typeOf call
  withVariable (valueType type) fun output => do
    let computes ← mkEq call (← success type output)
    for related in ← relation.callsOn (args.push output) do
      -- Three or more arguments keep their order.
      unless (related.getAppArgs.filter args.contains) == args || args.size ≤ 2 do continue
      offer { conclusions := ← equivalenceForms computes related } Cost.mainSpecification
        (isExpected := relation.result.isProp)

/-- Proposes the laws about each pair of definitions with the same arguments. -/
public def agreements : SpecifyM Unit := do
  let all := (← operations).filter (!·.takesProof)
  for (op, index) in all.zipIdx do
    op.withCall [] fun args call => do
      let conditions ← invariantsOf args
      for (other, otherIndex) in all.zipIdx do
        if !op.isPredicate && other.isPredicate && other.params.size == args.size + 1 then
          graph call args other
        unless otherIndex < index && other.params.size == args.size do continue
        let some twin := (← other.callsOn args)[0]? | continue
        if op.isPredicate && other.isPredicate then
          let (checker, claim) := if op.result.isProp then (twin, call) else (call, twin)
          let isChecker := op.result != other.result
          offer { conclusions := ← equivalenceForms checker claim } (isExpected := isChecker)
            (if isChecker then Cost.mainSpecification else Cost.minorSpecification)
        else if op.result == other.result then
          -- Any two measures agree on the small values that meet an invariant.
          let isExpected := (conditions.isEmpty || args.size > 1) &&
            !(← op.isInternal <||> other.isInternal)
          offer { conclusions := #[← mkEq call twin], conditions } Cost.mainSpecification isExpected

end Interesting.Explore
