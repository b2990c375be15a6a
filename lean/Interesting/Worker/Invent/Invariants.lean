module

public import Interesting.Worker.Invent.Draft
import Interesting.Test
import Lean.Meta.AppBuilder

/-!
Drafts invariants of trees. Each compares a measure of the two children at every node, and is kept
only if tests show that it rescues a bound which is false in general.
-/

open Lean Meta Elab Interesting.Explore

namespace Interesting.Worker

/-- How an invariant compares the two children of a node. -/
public inductive Balance where
  /-- The measures are equal. -/
  | equal
  /-- The measures differ by at most 1. -/
  | near
  /-- The first child's measure is at least the second's. -/
  | leftist

/-- The word for `balance` in the name of its invariant. -/
def Balance.word : Balance → String
  | .equal => "Equal"
  | .near => "Balanced"
  | .leftist => "Leftist"

/-- What `balance` demands of the measures `a` and `b`. -/
def Balance.conditions (balance : Balance) (a b : Expr) : Array Expr :=
  match balance with
  | .equal => #[mkNatEq a b]
  | .near => #[mkNatLE a (mkNatAdd b (mkNatLit 1)), mkNatLE b (mkNatAdd a (mkNatLit 1))]
  | .leftist => #[mkNatLE b a]

/-- How many `wantedBounds` two measures have. -/
def boundsPerPair : Nat := 4

/-- The bounds between two measures that an invariant could rescue, the strongest first. -/
def wantedBounds (small large : Expr) : MetaM (Array Expr) := do
  let power (exponent : Expr) := mkAppM ``HPow.hPow #[mkNatLit 2, exponent]
  let next := mkNatAdd large (mkNatLit 1)
  return #[mkNatEq small large, mkNatEq next (← power small), mkNatLE (← power small) next,
    mkNatLE (← power (← mkAppM ``HDiv.hDiv #[small, mkNatLit 2])) next]

/--
The invariant that `measure` has this `balance` at every node. `measures` are all the functions from
the same type to `Nat`, and `isRefuted` tests a statement in the current local context.
-/
public def invariant (measure : Operation) (measures : Array Operation) (balance : Balance)
    (isRefuted : Expr → TermElabM Bool) : TermElabM Draft := do
  let #[type] := measure.params | failure
  guard (!isPrivateName measure.name && (← forCases type (pure ·.children.size)).contains 2)
  let word := measure.name.getString!.capitalize ++ balance.word
  return {
    name := measure.name.getPrefix.str word, params := #[type], result := .sort .zero
    needsLaw := true
    equations := fun self => forCases type fun case => do
      let own := match case.children.map (measure.fn.beta #[·]) with
        | #[a, b] => balance.conditions a b
        | _ => #[]
      equation #[case.value] (mkAndN (own ++ case.children.map self.app).toList) case
    laws := fun self => withVariable type fun x => do
      let sizes := measures.map (·.fn.beta #[x])
      let bounds ← sizes.flatMapM fun small => (sizes.erase small).mapM (wantedBounds small ·)
      let bounds := (Array.range boundsPerPair).flatMap fun form => bounds.map (·[form]!)
      let bounds ← bounds.filterM fun bound => do isRefuted (← mkForallFVars #[x] bound)
      bounds.mapM fun bound => do mkForallFVars #[x] (← mkArrow (self.app x) bound) }

end Interesting.Worker
