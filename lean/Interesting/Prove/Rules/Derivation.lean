module

public import Interesting.Prove.Rule
import Interesting.Base.Text
import Interesting.Prove.Rules.Cases
import Interesting.Prove.Rules.Induction

/-! Uses the rules of an inductive predicate: on a hypothesis, or to prove the target. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- The inductive predicate that `p` applies, unless it is a connective. -/
def predicateOf? (p : Expr) : MetaM (Option InductiveVal) := do
  let some (.inductInfo info) := (← whnfR p).getAppFn.constName?.bind (← getEnv).find? | return none
  return if info.name ∈ [``Eq, ``HEq, ``And, ``Or, ``Exists, ``Iff, ``True, ``False] then none
    else info

/-- Induction on the derivation `decl`. An index that is no variable is first made one. -/
def derivationInduction (task : Task) (decl : LocalDecl) (info : InductiveVal) : RuleM Attempt := do
  let goal := task.goal
  let indices := (← whnfR decl.type).getAppArgs.drop info.numParams
  let mut (lines, taken) := ("", #[])
  for index in indices, position in *...indices.size do
    if index.isFVar && !(indices.take position).contains index then continue
    let x ← goal.freshName (usualNames (← inferType index)) taken
    let h ← goal.freshName [s!"h{x}"] (taken.push x)
    lines := lines ++ s!"generalize {h} : {← ppFullNames index} = {x} at {decl.userName}\n"
    taken := taken ++ #[x, h]
  let fixed := (← whnfR decl.type).getAppArgs.take info.numParams ++ indices.filter (·.isFVar)
  let step : Step := {
    tactic := s!"{lines}induction {decl.userName}", hasAlternatives := ← hasExplicitFields info
    rest := ← generalizingClause (goal.variables.filter (!·.type.isForall)) fixed }
  -- An induction on a tree does the same as one on a derivation that follows the tree.
  let followsData := indices.size == 1 && !(← inferType indices[0]!).isConstOf ``Nat
  let cost := nestedInductionCost task + if !taken.isEmpty then 7 else if followsData then 6 else 2
  return { steps := [step], isInduction := true, cost }

/-- Proves what an inductive predicate says of a constructor, from the predicate's rules. -/
public def Rules.inversion : Rule where
  name := "inversion"
  cost := 0
  propose := fun { goal, lemma?, .. } => do
    unless lemma?.any (·.kind == .inversion) do return #[]
    let predicate := (leftSide goal.target).getAppFn.constName!
    return #[{ steps := [{ tactic := "grind", args := #[.definition predicate] }], closes := true }]

/-- `cases` and `induction` on a hypothesis, and `constructor` on the target. -/
public def Rules.derivation : Rule where
  name := "derivation"
  cost := 2
  propose := fun task => do
    let mut attempts := #[]
    for decl in task.goal.hypotheses do
      let some info ← predicateOf? decl.type | continue
      let indices := (← whnfR decl.type).getAppArgs.drop info.numParams
      let isConstructed ← indices.anyM fun index => return (← constructorFields? index).isSome
      attempts := attempts.push {
        steps := [{ tactic := s!"cases {decl.userName}" }]
        cost := if isConstructed || !info.isRec then 3 else 9 }
      if info.isRec && info.all.length == 1 && !isInductionHypothesis decl then
        attempts := attempts.push (← derivationInduction task decl info)
    let some info ← predicateOf? task.goal.target | return attempts
    return attempts ++ info.ctors.toArray.map fun rule =>
      { steps := [{ tactic := "apply", args := #[.known rule], takesTerm := true }], cost := 3
        isLossy := true }

end Interesting.Prove
