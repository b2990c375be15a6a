module

public import Interesting.Prove.Rule

/-! Closes a goal with one of Lean's decision procedures. -/

open Lean

namespace Interesting.Prove

/-- The types of fixed-width integers. -/
def fixedWidthTypes : List Name := [``BitVec, ``UInt8, ``UInt16, ``UInt32, ``UInt64]

/-- `rfl`, `omega`, `bv_omega` and `decide`, each on the goals that it may be able to prove. -/
public def Rules.decide : Rule where
  name := "decide"
  cost := 0
  propose := fun { goal, .. } => do
    let used := goal.propositions.flatMap (·.getUsedConstants)
    let attempt (applies : Bool) (tactic : String) (cost heartbeats : Nat) : Array Attempt :=
      if applies then #[{ steps := [{ tactic }], closes := true, cost, heartbeats }] else #[]
    let isFinite ← goal.variables.allM fun decl =>
      return (← inductiveTypeOf? decl.toExpr).any fun info => !info.isRec
    return attempt (goal.target.isEq || goal.target.isAppOf ``Iff) "rfl" 0 100 ++
      attempt (used.contains ``Nat || used.contains ``Int) "omega" 0 2000 ++
      attempt (used.any (· ∈ fixedWidthTypes)) "bv_omega" 4 2000 ++
      attempt goal.variables.isEmpty "decide" 3 2000 ++
      attempt (isFinite && !goal.variables.isEmpty) "decide +revert" 7 5000

end Interesting.Prove
