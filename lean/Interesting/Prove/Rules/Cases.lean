module

public import Interesting.Prove.Rule
import Interesting.Base.Text

/-! Splits into cases on the terms whose constructors keep a goal from computing. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- A type with more constructors than this is split only at a high cost. -/
def maxConstructors : Nat := 8

/-- How many terms of one goal are tried. -/
def maxCaseSplits : Nat := 4

/-- Whether `with | case x y => …` names all fields of each constructor of `info`. -/
public def hasExplicitFields (info : InductiveVal) : MetaM Bool :=
  info.ctors.allM fun name => do
    forallTelescope (← getConstInfo name).type fun xs _ =>
      (xs.drop info.numParams).allM fun x => return (← x.fvarId!.getBinderInfo).isExplicit

/-- The case split on `blocker`, if it is of an inductive type. -/
def caseSplit? (task : Task) (blocker : Blocker) : MetaM (Option Attempt) := do
  let goal := task.goal
  let some info ← inductiveTypeOf? blocker.term | return none
  -- To split a recursive type where nothing else matches only unrolls the recursion.
  let cost := (if info.isRec && !blocker.isPartial then 11 else 0) +
    (if info.isRec then 3 * task.unrollings else 0) + if info.numCtors > maxConstructors then 8
      else 0
  let hasAlternatives := info.numIndices == 0 && (← hasExplicitFields info)
  if let some decl := goal.variables.find? (·.toExpr == blocker.term) then
    let step : Step := { tactic := s!"cases {decl.userName}", hasAlternatives }
    return some { steps := [step], major? := decl, cost, isUnrolling := info.isRec }
  let (name, text) := (← goal.freshName ["h"], ← ppFullNames blocker.term)
  let step : Step := { tactic := s!"cases {name} : {text}", hasAlternatives }
  return some { steps := [step], cost := cost + if info.isRec then 4 else 2
                isUnrolling := info.isRec }

/-- Up to how many cases in all the variables of enumerations are split at once. -/
def maxEnumerated : Nat := 64

/-- `cases` on every variable at once, if each is of an enumeration such as `Bool`. -/
public def Rules.enumerate : Rule where
  name := "enumerate"
  cost := 1
  propose := fun { goal, .. } => do
    let variables :=
      goal.variables.filter fun decl => goal.propositions.any (·.containsFVar decl.fvarId)
    let sizes ← variables.filterMapM fun decl => do
      let some info ← inductiveTypeOf? decl.toExpr | return none
      return if ← isEnumType info.name then some info.numCtors else none
    if variables.isEmpty || sizes.size < variables.size ||
      sizes.foldl (· * ·) 1 > maxEnumerated then return #[]
    let tactic := " <;> ".intercalate (variables.toList.map (s!"cases {·.userName}"))
    return #[{ steps := [{ tactic }], defers := likelyStep }]

/-- `cases` on a variable or a call that blocks a function, or on a variable of a finite type. -/
public def Rules.cases : Rule where
  name := "cases"
  cost := 2
  propose := fun task => do
    let goal := task.goal
    let mut blockers := #[]
    for call in ← subterms goal.propositions do
      for blocker in ← blockersOf call do
        -- A blocked call is unblocked by what blocks it in turn.
        let inner ← if blocker.isPartial then criticalVariables blocker.term else pure #[]
        let inner := inner.map ({ term := ·, isPartial := true })
        blockers := blockers ++ inner.take 1 |>.push blocker
      -- A function of the library, such as `Bool.toNat`, computes once its truth value is known.
      if call.isApp && !call.isEq &&
          !isConnective (← getEnv) (call.getAppFn.constName?.getD .anonymous) then
        for operand in ← operands call do
          if operand.isApp && (← inferType operand).isConstOf ``Bool then
            blockers := blockers.push { term := operand }
    let attempts ← (blockers.insertionSort (·.isPartial && !·.isPartial)).toList
      |>.eraseDupsBy (·.term == ·.term) |>.toArray.filterMapM (caseSplit? task ·)
    let others ← goal.variables.filterMapM fun decl => do
      let isPlain := (← inductiveTypeOf? decl.toExpr).any fun info =>
        !info.isRec || info.name == ``Nat
      if !isPlain || blockers.any (·.term == decl.toExpr) then return none
      return (← caseSplit? task { term := decl.toExpr, isPartial := true }).map fun attempt =>
        { attempt with cost := attempt.cost + 6 }
    let ranked := ((attempts ++ others).insertionSort (·.cost < ·.cost)).take maxCaseSplits
    return ranked.mapIdx fun index attempt => { attempt with cost := attempt.cost + index }

end Interesting.Prove
