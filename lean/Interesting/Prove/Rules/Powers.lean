module

public import Interesting.Prove.Rule
import Interesting.Base.Text

/-! Compares powers of one base, which `omega` takes for unrelated numbers. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- A goal with more powers than this is left alone. -/
def maxPowers : Nat := 4

/-- The heartbeat limit of one call of `omega`. -/
def omegaHeartbeats : Nat := 2000

/-- The line that states `low ≤ high` for two powers of one base, if `omega` orders exponents. -/
def comparison? (low high : Expr) : ProveM (Option String) := do
  let ordered ← mkLE low.appArg! high.appArg!
  unless ← closes "omega" (← mkGoal ordered) omegaHeartbeats do return none
  return s!"have : {← ppFullNames (← mkLE low high)} := Nat.pow_le_pow_right (by omega) (by omega)"

/-- `omega`, after stating how each power in the target compares with those in the hypotheses. -/
public def Rules.powers : Rule where
  name := "powers"
  cost := 2
  propose := fun { goal, .. } => do
    let powersIn (terms : Array Expr) : MetaM (Array Expr) := do
      return (← subterms terms).filter fun e =>
        e.isAppOfArity ``HPow.hPow 6 && e.getArg! 0 == Nat.mkType && e.appArg!.hasFVar
    let (own, all) := (← powersIn #[goal.target], ← powersIn goal.propositions)
    if all.size > maxPowers then return #[]
    let next (power : Expr) := power.appFn!.app (mkNatAdd power.appArg! (mkNatLit 1))
    let mut facts := #[]
    for a in own do
      for b in all.filter fun b => b != a && b.appFn! == a.appFn! do
        for pairs in [[(a, b), (a, next b)], [(next b, a), (b, a)]] do
          facts := facts ++ (← pairs.findSomeM? fun (low, high) => comparison? low high).toArray
    if facts.isEmpty then return #[]
    let some tactic ← closingWith? goal facts "omega" omegaHeartbeats | return #[]
    return #[{ steps := [{ tactic }], closes := true }]

end Interesting.Prove
