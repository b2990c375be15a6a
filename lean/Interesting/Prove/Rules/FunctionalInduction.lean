module

public import Interesting.Prove.Rule
import Interesting.Base.Text
import Interesting.Compat.Declarations
import Interesting.Prove.Rules.Induction

/-! Induction and case splits that follow a function's own definition. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- How many calls of one goal are tried. -/
def maxCalls : Nat := 3

/-- Whether a definition only takes one constructor off one argument, as plain induction does. -/
def isPrimitiveRecursion (definition : Definition) : MetaM Bool :=
  definition.patterns.allM fun patterns => do
    let matched ← patterns.filterMapM constructorFields?
    return matched.size ≤ 1 && matched.all (·.2.all (·.isBVar))

/-- `call` as `fun_induction` and `fun_cases` take it. -/
def callText (call : Expr) : MetaM String :=
  withOptions (·.setBool `pp.fieldNotation false) (ppFullNames call)

/-- `fun_cases` on `call`, if its arguments are variables of `goal`. -/
def functionalCases? (goal : Goal) (call : Expr) : MetaM (Option Step) := do
  unless (← operands call).all goal.isVariable do return none
  return some { tactic := s!"fun_cases {← callText call}", hasAlternatives := true }

/-- `fun_cases` on the call that a lemma sees through, which is nearly always how it is proved. -/
public def Rules.lemmaCases : Rule where
  name := "fun_cases"
  cost := 1
  propose := fun { goal, owner?, depth, .. } => do
    unless depth == 0 && owner?.any (·.seesThrough) do return #[]
    (← operands (leftSide goal.target)).filterMapM fun call => do
      let .const name _ := call.getAppFn | return none
      unless (← definition? name).any (·.kind == .branching) do return none
      return (← functionalCases? goal call).map ({ steps := [·], defers := likelyStep })

/-- `fun_induction` on a recursive call with variables as arguments, and `fun_cases` on another. -/
public def Rules.functionalInduction : Rule where
  name := "fun_induction"
  cost := 2
  propose := fun task => do
    let (goal, env) := (task.goal, ← getEnv)
    let assumed := (goal.hypotheses.filter (!isInductionHypothesis ·)).map (·.type)
    let attempts ← (← subterms (#[goal.target] ++ assumed)).filterMapM fun call => do
      let .const name _ := call.getAppFn | return none
      let some definition ← definition? name | return none
      if definition.kind matches .wrapper | .predicate || (← inferType call).isForall ||
        (Compat.mutualGroup env name).size > 1 then return none
      if definition.kind == .branching then
        return (← functionalCases? goal call).map ({ steps := [·], cost := 1 })
      let text ← callText call
      let targets := (← changingPositions name).map (call.getArg! ·)
      let variables := targets.filter goal.isVariable
      if variables.isEmpty || variables.toList.eraseDups.length < variables.size then return none
      let rest ← generalizingClause (← changingVariables goal) call.getAppArgs
      let cost ← if Compat.isWellFounded env name then pure 0
        else if ← isPrimitiveRecursion definition then pure 11 else pure 2
      return some {
        steps := [{ tactic := s!"fun_induction {text}", rest, hasAlternatives := true }]
        cost := cost + nestedInductionCost task + if variables.size < targets.size then 8 else 0
        isInduction := true : Attempt }
    return ((attempts.insertionSort (·.cost < ·.cost)).take maxCalls).mapIdx fun index attempt =>
      { attempt with cost := attempt.cost + 2 * index }

end Interesting.Prove
