module

public import Interesting.Prove.Tactic
public import Interesting.Prove.Script
import Interesting.Search.Wording

/-!
Closes one goal with a portfolio of tactics, and then takes from the winner all that it can spare.
-/

open Lean Meta Elab

namespace Interesting.Suggest

/-- How hard to try. -/
public inductive Effort where
  | /-- Rewriting and linear arithmetic. -/ quick
  | /-- `grind`, and the user's tactics. -/ thorough
  | /-- All of them for longer, and more ways to combine them. -/ deep
  | /-- Lean's search of the whole library. -/ library
  deriving BEq, Inhabited

/-- What the tactics are told to use. -/
public structure Toolkit where
  /-- How hard to try. -/
  effort : Effort
  /-- The functions that may be unfolded, and inducted on. -/
  definitions : Array Name
  /-- For `simp`. -/
  rewrites : Array Cite
  /-- For `grind`. -/
  facts : Array Cite
  /-- Lemmas that may prove the goal by way of other functions, with nothing unfolded. -/
  bridges : Array Cite

/-- It, without the cites that are `unwanted`. -/
public def Toolkit.without (toolkit : Toolkit) (unwanted : Cite → Bool) : Toolkit :=
  let keep := Array.filter (!unwanted ·)
  { toolkit with
    rewrites := keep toolkit.rewrites, facts := keep toolkit.facts,
    bridges := keep toolkit.bridges }

/-- The budget of one tactic, in thousands of allocations. -/
public def Effort.heartbeats : Effort → Nat
  | .quick => 1000
  | .thorough => 2000
  | .deep => 5000
  | .library => 200000

/-- Tactics of other packages, which are tried if the user has imported them. -/
def imported : List String :=
  ["aesop", "tauto", "ring", "group", "abel", "linarith", "nlinarith", "positivity", "norm_num"]

/--
The variables and hypotheses of the goal in scope on which `cases` may help, the newest first.
-/
def splittable : MetaM (Array Name) := do
  let all ← (← getLCtx).getFVars.reverse.filterMapM fun x => do
    let decl ← x.fvarId!.getDecl
    if decl.isImplementationDetail || decl.userName.hasMacroScopes then return none
    let some (.inductInfo info) := (← whnfR decl.type).getAppFn.constName?.bind (← getEnv).find?
      | return none
    let isApt := if ← isProof x then info.isRec else info.numCtors > 1 && info.numCtors ≤ 6
    return if isApt then some decl.userName else none
  return all.take 3

def chains (toolkit : Toolkit) : TermElabM (List Chain) := do
  let hypotheses ← (← getLCtx).getFVars.filterMapM fun x => do
    let decl ← x.fvarId!.getDecl
    return if !decl.userName.hasMacroScopes && (← isProp decl.type)
      then some (Cite.hypothesis decl.userName) else none
  let simp : Step := ⟨"simp", toolkit.rewrites ++ hypotheses⟩
  let (simpAll, grind) : Step × Step := (⟨"simp_all", toolkit.rewrites⟩, ⟨"grind", toolkit.facts⟩)
  let (omega, split) : Step × Step := ({ tactic := "omega" }, { tactic := "split" })
  let cases := (← splittable).toList.map fun name => ({ tactic := s!"cases {name}" } : Step)
  let others := (imported.filter (isTactic (← getEnv))).map ({ tactic := · : Step })
  let first := [[simp, omega]] ++ if hypotheses.isEmpty then [] else [[simpAll, omega]]
  let bySplit := [simp, split, simpAll, omega]
  let byCases := cases.map ([·, simpAll, omega])
  -- Lemmas can lead `grind` astray.
  let bare : Step := ⟨"grind", toolkit.facts.filter (· matches .definition _)⟩
  let byRing := [simp, { tactic := "grind" }]
  return match toolkit.effort with
    | .quick => first ++ [bySplit]
    | .thorough =>
      first ++ [[bare], [grind], bySplit, byRing] ++ byCases ++ (others.take 1).map ([simpAll, ·])
    | .deep =>
      first ++ [[bare], [grind], [simpAll, bare], byRing, [simp, { tactic := "ac_rfl" }],
        [{ tactic := "decide" }]] ++
        byCases ++ (cases.take 2).map ([·, bare]) ++ others.map ([·]) ++
        (others.take 5).map ([simpAll, ·])
    | .library => first ++ [[{ tactic := "exact?" }], [simp, { tactic := "exact?" }]]

/-- The constants in the proof of `goal`, and in the lemmas that tactics made for it. -/
def usedBy (goal : MVarId) (before : Environment) : MetaM (Array Name) := do
  let env ← getEnv
  return (← instantiateMVars (.mvar goal)).getUsedConstants.flatMap fun name =>
    if before.contains name then #[name]
    else (env.find? name >>= (·.value? (allowOpaque := true))).elim #[] (·.getUsedConstants)

/-- Whether `chain` proves all `goals`. -/
public def Chain.proves (chain : Chain) (goals : List MVarId) (effort : Effort) : TermElabM Bool :=
  goals.allM fun goal => aside do
    let run (goals : List MVarId) (step : Step) : OptionT TermElabM (List MVarId) := do
      OptionT.mk (runTactic? (← goal.withContext step.text) goals effort.heartbeats)
    return (← (chain.foldlM run [goal]).run).any (·.isEmpty)

/-- `chain`, which proves `goals`, without each cite that it can do without. -/
public def Chain.trim (chain : Chain) (goals : List MVarId) (effort : Effort) :
    TermElabM Chain := do
  let mut chain := chain
  for step in chain, place in *...chain.length do
    for cite in step.cites.reverse do
      let shorter := chain.modify place fun step => { step with cites := step.cites.erase cite }
      if ← Chain.proves shorter goals effort then chain := shorter
  return chain

/--
The first start of one of `chains` that proves `open_`, which is what `done` has left of `goal`.
-/
partial def follow? (effort : Effort) (goal : MVarId) (before : Environment) (done : Chain)
    (open_ : List MVarId) (chains : List Chain) : TermElabM (Option (Chain × Array Name)) := do
  if open_.isEmpty then return some (done, ← usedBy goal before)
  -- Chains with the same start run it once.
  (chains.filterMap (·.head?)).eraseDups.findSomeM? fun (step : Step) => aside do
    let some left ← runTactic? (← goal.withContext step.text) open_ effort.heartbeats | return none
    let written ← match step.tactic, open_ with
      | "exact?", [found] => found.withContext do
        pure { tactic := s!"exact {← portable (← instantiateMVars (.mvar found))}" }
      | "exact?", _ => return none
      | _, _ => pure step
    follow? effort goal before (done ++ [written]) left
      ((chains.filter (·.head? == some step)).map (·.tail))

/--
A chain that proves `goal`, and the same without the theorems that its proof shows no sign of.
-/
public def close? (toolkit : Toolkit) (goal : MVarId) :
    TermElabM (Option (Chain × Chain)) := goal.withContext do
  let rfl : Chain := [{ tactic := "rfl" }]
  if ← closes "rfl" goal 100 then return some (rfl, rfl)
  let some (chain, used) ← follow? toolkit.effort goal (← getEnv) [] [goal] (← chains toolkit)
    | return none
  let isUsed : Cite → Bool := fun
    | .known name | .lemma name => used.any fun constant =>
      (privateToUserName name).isPrefixOf (privateToUserName constant)
    | _ => true
  return some (chain, chain.map fun step => { step with cites := step.cites.filter isUsed })

/-- The shortest form of what `close?` has found. -/
public def shortest (found : Chain × Chain) (goal : MVarId) (effort : Effort) :
    TermElabM Chain := do
  let (full, lean) := found
  Chain.trim (if ← pure (lean == full) <||> lean.proves [goal] effort then lean else full)
    [goal] effort

end Interesting.Suggest
