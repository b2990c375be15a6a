module

public import Interesting.Prove.Closers
import Interesting.Base.Text
import Interesting.Compat.Declarations
import Lean.Meta.Tactic.Rename

/-! Proves a goal by structural induction, functional induction or a case split. -/

open Lean Meta Elab Interesting.Base

namespace Interesting.Prove

/-- A tactic that splits a goal into cases. -/
structure Split where
  /-- The tactic, such as `induction xs generalizing n`. -/
  tactic : String
  /-- The tactic without `generalizing`, which is preferred if the same proof works with it. -/
  simpler : String := tactic
  /-- The variable or the hypothesis that the tactic takes apart. -/
  major? : Option LocalDecl := none

/-- How many functional inductions, and how many structural ones after the first, are tried. -/
def maxAlternatives : Effort → Nat
  | .quick | .thorough => 1
  | .deep => 3
  | .library => 0

/-- The heartbeat limit of the tactic that splits the goal. -/
def splitHeartbeats : Nat := 4000

/-- How many of the cases' chains are tried as one chain for all cases. -/
def maxCommonChains : Nat := 3

/-- The applications in `e` outside binders, the innermost first. -/
partial def applications (e : Expr) : Array Expr :=
  if e.isApp then (e.getAppArgs.flatMap applications).push e else #[]

/-- The splits to try on `goal`. The first is on the variable that most calls recurse on. -/
def candidateSplits (selection : Selection) (goal : MVarId) :
    MetaM (Array Split) := goal.withContext do
  let env ← getEnv
  let decls ← ((← getLCtx).getFVars.mapM (·.fvarId!.getDecl))
  let decls := decls.filter isAccessible
  let data ← decls.filterM fun decl =>
    return !(← isProp decl.type) && !decl.type.isSort && !decl.type.isArrow
  let propositions := #[← goal.getType] ++ (← decls.filterM (isProp ·.type)).map (·.type)
  let recursiveCalls := (propositions.flatMap applications).filter fun call =>
    call.getAppFn.constName?.any fun name => selection.definitions.contains name &&
      ((Compat.structuralArgument? env name).isSome || Compat.isWellFounded env name)
  let recursedOn := recursiveCalls.filterMap fun call =>
    (Compat.structuralArgument? env call.getAppFn.constName!).bind (call.getAppArgs[·]?)
  let structural ← decls.filterMapM fun (decl : LocalDecl) => do
    let some (.inductInfo info) := (← whnfR decl.type).getAppFn.constName?.bind env.find?
      | return none
    if !info.isRec && (← isProp decl.type) then return none
    let simpler := s!"{if info.isRec then "induction" else "cases"} {decl.userName}"
    let others := data.filter fun other =>
      other.fvarId != decl.fvarId && !decl.type.containsFVar other.fvarId
    let names := " ".intercalate (others.toList.map (·.userName.toString))
    let tactic :=
      if others.isEmpty || !info.isRec then simpler else s!"{simpler} generalizing {names}"
    return some (recursedOn.count decl.toExpr, ({ tactic, simpler, major? := decl } : Split))
  let structural := (structural.insertionSort (·.1 > ·.1)).map (·.2)
  let onVariables := recursiveCalls.filter (·.getAppArgs.any (data.map (·.toExpr)).contains)
  let functional ← onVariables.mapM fun call => do
    let text ← withOptions (·.setBool `pp.fieldNotation false) (ppFullNames call)
    return ({ tactic := s!"fun_induction {text}" } : Split)
  let functional := (functional.toList.eraseDupsBy (·.tactic == ·.tactic)).toArray
  let count := maxAlternatives selection.effort
  return structural.take 1 ++ functional.take count ++ (structural.drop 1).take count

/--
Names all that `split` has added to the context `before` in `goal`, as `| case a b =>` does. Returns
the new goal and the names.
-/
def nameIntroduced (split : Split) (before : LocalContext) (goal : MVarId) :
    MetaM (MVarId × Array Name) :=
  goal.withContext do
    let fresh := (← (← getLCtx).getFVars.mapM (·.fvarId!.getDecl)).filter fun decl =>
      !before.contains decl.fvarId && decl.userName.hasMacroScopes
    let env ← getEnv
    fresh.foldlM (init := (goal, #[])) fun (goal, names) decl => do
      let own := decl.userName.eraseMacroScopes.toString
      -- The only field of the same type, such as a list's tail, keeps the name of the variable.
      let inherited? := split.major?.filter fun old =>
        old.type == decl.type && fresh.countP (·.type == old.type) == 1
      let wanted := if (← isProp decl.type) then [if own.contains "ih" then "ih" else "h"] else
        (inherited?.map (·.userName.toString)).toList ++
          (if own == "head" then ["x", "y"] else []) ++
          (if own ∈ ["a", "head", "tail"] then [] else [own]) ++ usualNames decl.type
      let context ← getLCtx
      let name := freshName wanted fun name =>
        names.contains name || context.usesUserName name || env.contains name
      return (← goal.rename decl.fvarId name, names.push name)

/-- A goal that a split has left. -/
structure Subgoal where
  /-- The goal, in which all that the split introduced has a name. -/
  goal : MVarId
  /-- The goal's case in the script. Its chain is empty until a proof is found. -/
  case : Case

/-- Runs `tactic`, which is one of the two forms of `split`, on `goal`. -/
def runSplit? (split : Split) (tactic : String) (goal : MVarId) :
    TermElabM (Option (Array Subgoal)) := do
  let some subgoals ← runTactic? tactic [goal] splitHeartbeats | return none
  some <$> subgoals.toArray.mapM fun subgoal => do
    let .str _ label := (← subgoal.getTag).eraseMacroScopes | throwError "a case has no name"
    let (goal, names) ← nameIntroduced split (← goal.getDecl).lctx subgoal
    return { goal, case := { label := (Name.mkSimple label).toString, names, chain := [] } }

/-- One chain that proves all `goals`, made by merging the `chains` that prove one goal each. -/
def commonChain? (selection : Selection) (goals : List MVarId) (chains : List Chain) :
    TermElabM (Option Chain) := do
  let used := chains.flatMap (·.flatMap (·.args.toList))
  let merge (chain : Chain) : Chain := chain.map fun step =>
    let tactic := if step.tactic == "simp" then "simp_all" else step.tactic
    let available :=
      if tactic == "grind" then selection.grindArgs
      else if tactic == "simp_all" then selection.simpArgs else #[]
    { tactic, args := available.filter used.contains }
  let found? ← ((chains.reverse.map merge).eraseDups.take maxCommonChains).findM?
    (Chain.proves · goals selection.effort)
  found?.mapM (Chain.minimize · goals selection.effort)

/-- A proof of `goal` that starts with `split`, and closes each case with a chain. -/
def proveWithSplit? (selection : Selection) (split : Split) (goal : MVarId) :
    TermElabM (Option Script) := do
  let cases? ← withoutModifyingElabState do
    let some subgoals ← runSplit? split split.tactic goal | return none
    let mut closers : List Closer := []
    -- The last case is the likeliest to fail.
    for subgoal in subgoals.reverse do
      let some closer ← findCloser? selection subgoal.goal | return none
      closers := closer :: closers
    if subgoals.size > 1 then
      let goals := subgoals.toList.map (·.goal)
      if let some chain ← commonChain? selection goals (closers.map (·.pruned)) then
        return some (subgoals.map ({ ·.case with chain }))
    some <$> (subgoals.zip closers.toArray).mapM fun (subgoal, closer) =>
      return { subgoal.case with chain := ← closer.minimize subgoal.goal selection.effort }
  let some cases := cases? | return none
  let simplerWorks ← pure (split.simpler != split.tactic) <&&> withoutModifyingElabState do
    let some subgoals ← runSplit? split split.simpler goal | return false
    (subgoals.zip cases).allM fun (subgoal, case) =>
      pure (subgoal.case.names == case.names) <&&> case.chain.proves [subgoal.goal] selection.effort
  return some { split? := if simplerWorks then split.simpler else split.tactic, cases }

/-- A proof of `goal` by one induction or case split. The goal stays open. -/
public def proveByInduction? (selection : Selection) (goal : MVarId) :
    TermElabM (Option Script) := do
  (← candidateSplits selection goal).findSomeM? (proveWithSplit? selection · goal)

end Interesting.Prove
