module

public import Interesting.Prove.State

/-!
Finds the user's functions of one argument that can be applied to a term. A proof may need such a
function, a `toList` or a `decode`, though the goal does not mention it.
-/

open Lean Meta

namespace Interesting.Prove

/-- The user's functions of one argument that accept `term`, each applied to it. -/
public def observe (term : Expr) : ProveM (Array Expr) := do
  (← read).given.observers.filterMapM fun name =>
    show MetaM _ from observing? do instantiateMVars (← mkAppM name #[term])

/--
For each hypothesis `f a = f b` of `goal`, the terms `g (f a)` in which `g` may undo the user's
function `f`: the type of `a` is a part of what `g` returns.
-/
public def Goal.inverseCandidates (goal : Goal) : ProveM (Array (LocalDecl × Expr)) :=
  goal.hypotheses.flatMapM fun decl => do
    let some (_, left, right) := decl.type.eq? | return #[]
    unless left.isApp && right.isApp && left.appFn! == right.appFn! &&
      left.getAppFn.constName?.any (← read).given.functions.contains do return #[]
    let source ← inferType left.appArg!
    let fitting ← (← observe left).filterM fun call =>
      return call.getAppFn != left.getAppFn && source.occurs (← inferType call)
    return fitting.map (decl, ·)

end Interesting.Prove
