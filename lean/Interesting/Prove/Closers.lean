module

public import Interesting.Prove.Select
import Interesting.Base.Text

/-! Closes one goal with a portfolio of tactic chains, and then minimises the proof. -/

open Lean Meta Elab Interesting.Base

namespace Interesting.Prove

/-- Tactics of other packages, which are tried if the user has imported them. The best is first. -/
def importedTactics : List String :=
  ["aesop", "tauto", "ring", "group", "abel", "linarith", "nlinarith", "positivity", "norm_num"]

/-- How many imported tactics are also tried after `simp_all`, at the effort `deep`. -/
def maxImportedAfterSimp : Nat := 5

/-- On how many variables or hypotheses `cases` is tried. -/
def maxCaseSplits : Nat := 3

/-- After how many of those case splits `grind` is tried, at the effort `deep`. -/
def maxCaseSplitsForGrind : Nat := 2

/-- `cases` is not tried on a type with more constructors than this. -/
def maxConstructors : Nat := 6

/-- The heartbeat limit of `rfl`, which is tried before any chain. -/
def rflHeartbeats : Nat := 100

/-- Whether a tactic's text may name `decl`. The theorem's own name, for recursion, is left out. -/
public def isAccessible (decl : LocalDecl) : Bool :=
  !decl.isImplementationDetail && !decl.userName.hasMacroScopes

/-- The local variables and hypotheses on which `cases` may help, the newest first. -/
def caseSplitTargets : MetaM (Array Name) := do
  let all ← (← getLCtx).getFVars.reverse.filterMapM fun x => do
    let decl ← x.fvarId!.getDecl
    unless isAccessible decl do return none
    let some (.inductInfo info) := (← whnfR decl.type).getAppFn.constName?.bind (← getEnv).find?
      | return none
    let isUseful :=
      if ← isProof x then info.isRec else info.numCtors > 1 && info.numCtors ≤ maxConstructors
    return if isUseful then some decl.userName else none
  return all.take maxCaseSplits

/-- The tactic chains to try in the current local context, in order. -/
def portfolio (selection : Selection) : TermElabM (List Chain) := do
  let hypotheses ← (← getLCtx).getFVars.filterMapM fun x => do
    let decl ← x.fvarId!.getDecl
    return if isAccessible decl && (← isProp decl.type)
      then some (TacticArg.hypothesis decl.userName) else none
  let step (tactic : String) : Step := { tactic }
  let simp : Step := { tactic := "simp", args := selection.simpArgs ++ hypotheses }
  let simpAll : Step := { tactic := "simp_all", args := selection.simpArgs }
  let grind : Step := { tactic := "grind", args := selection.grindArgs }
  -- Lemmas can make `grind` fail, so it is first tried with the definitions alone.
  let bareGrind := { grind with args := grind.args.filter (· matches .definition _) }
  let omega := step "omega"
  let cases := (← caseSplitTargets).toList.map fun name => step s!"cases {name}"
  let imported := (importedTactics.filter (isTactic (← getEnv))).map step
  let bySimp := [[simp, omega]] ++ if hypotheses.isEmpty then [] else [[simpAll, omega]]
  let bySplit := [simp, step "split", simpAll, omega]
  let byCases := cases.map ([·, simpAll, omega])
  let byRing := [simp, step "grind"]
  return bySimp ++ match selection.effort with
    | .quick => [bySplit]
    | .thorough =>
      [[bareGrind], [grind], bySplit, byRing] ++ byCases ++ (imported.take 1).map ([simpAll, ·])
    | .deep =>
      [[bareGrind], [grind], [simpAll, bareGrind], byRing, [simp, step "ac_rfl"]] ++
        [[step "decide"]] ++ byCases ++ (cases.take maxCaseSplitsForGrind).map ([·, bareGrind]) ++
        imported.map ([·]) ++ (imported.take maxImportedAfterSimp).map ([simpAll, ·])
    | .library => [[step "exact?"], [simp, step "exact?"]]

/-- The constants in the proof of `goal`, looking into the lemmas that tactics added to `before`. -/
def constantsInProof (goal : MVarId) (before : Environment) : MetaM (Array Name) := do
  let env ← getEnv
  return (← instantiateMVars (.mvar goal)).getUsedConstants.flatMap fun name =>
    if before.contains name then #[name]
    else (env.find? name >>= (·.value? (allowOpaque := true))).elim #[] (·.getUsedConstants)

/-- Whether `chain` proves each of `goals`. The goals stay open. -/
public def Chain.proves (chain : Chain) (goals : List MVarId) (effort : Effort) : TermElabM Bool :=
  goals.allM fun goal => withoutModifyingElabState do
    let run (goals : List MVarId) (step : Step) : OptionT TermElabM (List MVarId) := do
      OptionT.mk (runTactic? (← goal.withContext step.text) goals effort.heartbeats)
    return (← (chain.foldlM run [goal]).run).any (·.isEmpty)

/-- Removes from `chain`, one by one, each tactic argument that it does not need for `goals`. -/
public def Chain.minimize (chain : Chain) (goals : List MVarId) (effort : Effort) :
    TermElabM Chain := do
  let mut chain := chain
  for step in chain, index in *...chain.length do
    for arg in step.args.reverse do
      let shorter := chain.modify index fun step => { step with args := step.args.erase arg }
      if ← Chain.proves shorter goals effort then chain := shorter
  return chain

/--
Runs `chains` on the goals `remaining`, which the steps `done` have left of `goal`. Returns `done`
with the first prefix of a chain that closes them, and the constants in the proof.
-/
partial def runChains? (effort : Effort) (goal : MVarId) (before : Environment) (done : Chain)
    (remaining : List MVarId) (chains : List Chain) : TermElabM (Option (Chain × Array Name)) := do
  if remaining.isEmpty then return some (done, ← constantsInProof goal before)
  -- Chains with the same first step run that step once.
  let firstSteps := (chains.filterMap (·.head?)).eraseDups
  firstSteps.findSomeM? fun (step : Step) => withoutModifyingElabState do
    let some left ← runTactic? (← goal.withContext step.text) remaining effort.heartbeats
      | return none
    let written ← match step.tactic, remaining with
      | "exact?", [solved] => solved.withContext do
        pure { tactic := s!"exact {← ppFullNames (← instantiateMVars (.mvar solved))}" }
      | "exact?", _ => return none
      | _, _ => pure step
    runChains? effort goal before (done ++ [written]) left
      ((chains.filter (·.head? == some step)).map (·.tail))

/-- A chain that closes a goal, before it is minimised. -/
public structure Closer where
  /-- The chain as it was run. -/
  full : Chain
  /-- `full` without the theorems that do not occur in the proof term. This chain may fail. -/
  pruned : Chain

/-- Finds a chain of the portfolio that proves `goal`. -/
public def findCloser? (selection : Selection) (goal : MVarId) :
    TermElabM (Option Closer) := goal.withContext do
  let rfl : Chain := [{ tactic := "rfl" }]
  if ← closes "rfl" goal rflHeartbeats then return some { full := rfl, pruned := rfl }
  let some (full, used) ←
    runChains? selection.effort goal (← getEnv) [] [goal] (← portfolio selection) | return none
  let isUsed : TacticArg → Bool := fun
    | .known name | .lemma name => used.any fun constant =>
      (privateToUserName name).isPrefixOf (privateToUserName constant)
    | _ => true
  return some { full, pruned := full.map fun step => { step with args := step.args.filter isUsed } }

/-- The shortest form of `closer` that still proves `goal`. -/
public def Closer.minimize (closer : Closer) (goal : MVarId) (effort : Effort) :
    TermElabM Chain := do
  let { full, pruned } := closer
  let prunedWorks ← pure (pruned == full) <||> pruned.proves [goal] effort
  Chain.minimize (if prunedWorks then pruned else full) [goal] effort

end Interesting.Prove
