module

public import Interesting.Prove.Rule
import Interesting.Base.Text

/-! Bounds a product by one with a `max` as its factor, which `grind` does not do by itself. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- A goal that gives more facts than this is left alone. -/
def maxProductFacts : Nat := 6

/-- The heartbeat limit of one call of `grind`. -/
def productHeartbeats : Nat := 2000

/-- The lines that bound `product` by the same with `larger` in place of one of its factors. -/
def productBounds (product larger : Expr) : MetaM (Array String) := do
  let (a, b) := (product.appFn!.appArg!, product.appArg!)
  let parts := #[larger.appFn!.appArg!, larger.appArg!]
  let forms := #[(b, mkNatMul a larger, "left"), (a, mkNatMul larger b, "right")]
  (forms.filter (parts.contains ·.1)).mapM fun (_, bound, side) =>
    return s!"have : {← ppFullNames (mkNatLE product bound)} := Nat.mul_le_mul_{side} _ (by omega)"

/-- `grind`, after bounding each product in the hypotheses by the `max` that the target has. -/
public def Rules.products : Rule where
  name := "products"
  cost := 3
  propose := fun { goal, .. } => do
    let calls (name : Name) (arity : Nat) (terms : Array Expr) : MetaM (Array Expr) :=
      return (← subterms terms).filter fun e => e.isAppOfArity name arity &&
        e.getArg! 0 == Nat.mkType && e.appArg!.hasFVar && e.appFn!.appArg!.hasFVar
    let maxima ← calls ``Max.max 4 #[goal.target]
    let facts ← (← calls ``HMul.hMul 6 (goal.hypotheses.map (·.type))).flatMapM fun product =>
      maxima.flatMapM (productBounds product ·)
    if facts.isEmpty || facts.size > maxProductFacts then return #[]
    let some tactic ← closingWith? goal facts "grind" productHeartbeats | return #[]
    return #[{ steps := [{ tactic }], closes := true }]

end Interesting.Prove
