module

public import Interesting.Prove.Rule

/-! Splits a goal at a connective, an `if` or a `match`. -/

open Lean Meta

namespace Interesting.Prove

/-- `split` for `if` and `match`, `constructor` for `∧` and `↔`, `rcases` for `∨`, and `funext`. -/
public def Rules.split : Rule where
  name := "split"
  cost := 1
  propose := fun { goal, .. } => do
    let (env, target) := (← getEnv, goal.target)
    let attempt (applies : Bool) (cost : Nat) (tactics : List String) (defers := 0) :=
      if !applies || tactics.isEmpty then #[]
      else #[{ steps := tactics.map ({ tactic := · }), cost, defers : Attempt }]
    let named (isWanted : Expr → Bool) :=
      (goal.hypotheses.filter (isWanted ·.type)).toList.map (·.userName)
    let splits (hasBranch : Expr → Bool) :=
      (if hasBranch target then ["split"] else []) ++ (named hasBranch).map (s!"split at {·}")
    let hasIf (e : Expr) := (e.find? fun part =>
      [``ite, ``dite, ``cond].any part.isAppOf && part.getAppNumArgs ≥ 4 &&
        !(part.getArg! 1).hasLooseBVars).isSome
    -- A lemma may tell what a `match` on a call will find, so other work need not wait for that.
    let (ifs, matchers) := (splits hasIf, splits (hasBranch env))
    let isFunctionEquation := target.eq?.any (·.1.isForall)
    return attempt (target.isAppOf ``And) 1 ["constructor"] likelyStep ++
      attempt true 1 ifs likelyStep ++ attempt ifs.isEmpty 2 matchers 1 ++
      attempt true 2 ((named (·.isAppOf ``Or)).map fun h =>
        s!"rcases {h} with {h} | {h}") likelyStep ++
      attempt (target.isAppOf ``Iff) 4 ["constructor"] ++
      attempt isFunctionEquation 0 [s!"funext {← goal.freshName ["x"]}"] ++
      (attempt (target.isAppOf ``Or) 5 ["left"] ++ attempt (target.isAppOf ``Or) 5 ["right"]).map
        ({ · with isLossy := true })

end Interesting.Prove
