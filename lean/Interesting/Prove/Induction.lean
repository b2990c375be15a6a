module

public import Interesting.Prove.Closers
import Interesting.Explore.Render
import Interesting.Search.Wording
import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns
import Lean.Meta.Tactic.Rename

/-! Proves a goal directly, or by structural or functional induction. -/

open Lean Meta Elab

namespace Interesting.Suggest

/-- The tactic that starts a proof, and a plainer one that may do as well. -/
structure Opening where
  tactic : String
  plain : String := tactic
  /-- What it takes apart. -/
  subject? : Option LocalDecl := none

def isRecursive (env : Environment) (name : Name) : Bool :=
  (Structural.eqnInfoExt.find? env name).isSome || (WF.eqnInfoExt.find? env name).isSome

/-- The applications in `e` outside binders, the innermost first. -/
partial def calls (e : Expr) : Array Expr :=
  if e.isApp then (e.getAppArgs.flatMap calls).push e else #[]

def openings (toolkit : Toolkit) (goal : MVarId) : MetaM (Array Opening) := goal.withContext do
  let env ← getEnv
  let decls ← ((← getLCtx).getFVars.mapM (·.fvarId!.getDecl))
  let decls := decls.filter (!·.userName.hasMacroScopes)
  let data ← decls.filterM fun decl =>
    return !(← isProp decl.type) && !decl.type.isSort && !decl.type.isArrow
  let parts := #[← goal.getType] ++ (← decls.filterM (isProp ·.type)).map (·.type)
  let ours := (parts.flatMap calls).filter fun call =>
    call.getAppFn.constName?.any fun name =>
      toolkit.definitions.contains name && isRecursive env name
  let recursedOn := ours.filterMap fun call =>
    (Structural.eqnInfoExt.find? env call.getAppFn.constName!).bind (call.getAppArgs[·.recArgPos]?)
  let structural ← decls.filterMapM fun (decl : LocalDecl) => do
    let some (.inductInfo info) := (← whnfR decl.type).getAppFn.constName?.bind env.find?
      | return none
    if !info.isRec && (← isProp decl.type) then return none
    let plain := s!"{if info.isRec then "induction" else "cases"} {decl.userName}"
    let others := data.filter fun other =>
      other.fvarId != decl.fvarId && !decl.type.containsFVar other.fvarId
    let names := " ".intercalate (others.toList.map (·.userName.toString))
    let tactic := if others.isEmpty || !info.isRec then plain else s!"{plain} generalizing {names}"
    return some (recursedOn.count decl.toExpr, ({ tactic, plain, subject? := decl } : Opening))
  let structural := (structural.insertionSort (·.1 > ·.1)).map (·.2)
  let onData := ours.filter fun call => call.getAppArgs.any (data.map (·.toExpr)).contains
  let functional ← onData.mapM fun call => do
    let text ← withOptions (·.setBool `pp.fieldNotation false) (portable call)
    return ({ tactic := s!"fun_induction {text}" } : Opening)
  let functional := (functional.toList.eraseDupsBy (·.tactic == ·.tactic)).toArray
  let most := if toolkit.effort == .deep then 3 else if toolkit.effort == .library then 0 else 1
  return structural.take 1 ++ functional.take most ++ (structural.drop 1).take most

/-- Gives a name to all that `opening` has brought into `goal`, as `| case a b =>` does. -/
def named (opening : Opening) (before : LocalContext) (goal : MVarId) :
    MetaM (MVarId × Array Name) :=
  goal.withContext do
    let fresh := (← (← getLCtx).getFVars.mapM (·.fvarId!.getDecl)).filter fun decl =>
      !before.contains decl.fvarId && decl.userName.hasMacroScopes
    let env ← getEnv
    fresh.foldlM (init := (goal, #[])) fun (goal, names) decl => do
      let own := decl.userName.eraseMacroScopes.toString
      let heir? := opening.subject?.filter fun old =>
        old.type == decl.type && fresh.countP (·.type == old.type) == 1
      let wanted ← if ← isProp decl.type then pure [if own.contains "ih" then "ih" else "h"] else
        pure ((heir?.map (·.userName.toString)).toList ++
          (if own == "head" then ["x", "y"] else []) ++
          (if own ∈ ["a", "head", "tail"] then [] else [own]) ++ (← usualNames decl.type))
      let context ← getLCtx
      let name := freeName wanted fun name =>
        names.contains name || context.usesUserName name || env.contains name
      return (← goal.rename decl.fvarId name, names.push name)

def casesOf? (opening : Opening) (tactic : String) (goal : MVarId) :
    TermElabM (Option (Array (MVarId × Case))) := do
  let some goals ← runTactic? tactic [goal] 4000 | return none
  some <$> goals.toArray.mapM fun case => do
    let .str _ label := (← case.getTag).eraseMacroScopes | throwError "a case has no name"
    let (case, names) ← named opening (← goal.getDecl).lctx case
    return (case, { label := (Name.mkSimple label).toString, names, chain := [] })

/-- One chain for many cases is shorter than one for each. -/
def common? (toolkit : Toolkit) (cases : Array (MVarId × Case)) : TermElabM (Option Chain) := do
  let all := cases.toList.flatMap (·.2.chain.flatMap (·.cites.toList))
  let merge (chain : Chain) : Chain := chain.map fun step =>
    let tactic := if step.tactic == "simp" then "simp_all" else step.tactic
    let offered :=
      if tactic == "grind" then toolkit.facts
      else if tactic == "simp_all" then toolkit.rewrites else #[]
    { tactic, cites := offered.filter all.contains }
  let goals := cases.toList.map (·.1)
  let found? ← ((cases.toList.reverse.map (merge ·.2.chain)).eraseDups.take 3).findM?
    (Chain.proves · goals toolkit.effort)
  found?.mapM (·.trim goals toolkit.effort)

def byCases? (toolkit : Toolkit) (opening : Opening) (goal : MVarId) :
    TermElabM (Option Script) := do
  let found? ← aside do
    let some open_ ← casesOf? opening opening.tactic goal | return none
    let mut cases := #[]
    -- The last case is the likeliest to fail.
    for (goal, case) in open_.reverse do
      let some found ← close? toolkit goal | return none
      cases := #[(goal, { case with chain := found.2 }, found)] ++ cases
    if cases.size > 1 then
      if let some chain ← common? toolkit (cases.map fun (goal, case, _) => (goal, case)) then
        return some (cases.map ({ ·.2.1 with chain }))
    some <$> cases.mapM fun (goal, case, found) =>
      return { case with chain := ← shortest found goal toolkit.effort }
  let some cases := found? | return none
  let isPlain ← pure (opening.plain != opening.tactic) <&&> aside do
    let some plain ← casesOf? opening opening.plain goal | return false
    (plain.zip cases).allM fun ((goal, bare), case) =>
      pure (bare.names == case.names) <&&> case.chain.proves [goal] toolkit.effort
  return some { opening? := if isPlain then opening.plain else opening.tactic, cases }

/-- A proof of `goal`. -/
public def prove? (toolkit : Toolkit) (goal : MVarId) : TermElabM (Option Script) := do
  -- Unfolding a definition can spoil a lemma about it.
  let folded :=
    [(toolkit.without (· matches .definition _)).rewrites, toolkit.bridges].filter (!·.isEmpty)
  for toolkit in folded.map ({ toolkit with effort := .quick, rewrites := · }) ++ [toolkit] do
    if let some found ← close? toolkit goal then
      return some
        { opening? := none, cases := #[{ chain := ← shortest found goal toolkit.effort }] }
  (← openings toolkit goal).findSomeM? (byCases? toolkit · goal)

end Interesting.Suggest
