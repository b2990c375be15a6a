module

public import Interesting.Prove.Rule
import Interesting.Prove.Lemmas.Equations
import Interesting.Prove.Lemmas.Observers

/-! Restates a goal about all elements of a structure, or about a permutation, in list terms. -/

open Lean Meta

namespace Interesting.Prove

/-- `x`, and its components if it is a pair or another structure. -/
def components (x : Expr) : MetaM (Array Expr) := do
  let some info ← inductiveTypeOf? x | return #[x]
  let env ← getEnv
  unless isStructure env info.name do return #[x]
  return #[x] ++ (← (getStructureFields env info.name).mapM (mkProjection x))

/-- Whether `e` is a function from one argument to `Prop`. -/
def isPredicate (e : Expr) : MetaM Bool :=
  return (← inferType e).arrow?.any (·.2.isProp)

/-- The lemma `All p t ↔ ∀ x ∈ t.toList, p x` for the `atom` `All _ _`, if tests find the list. -/
def elementwise? (atom : Expr) : RuleM (Option Lemma) := do
  let some pool ← poolVariables? (← (← operands atom).mapM (inferType ·)) | return none
  inPool do
    let variables := pool.map (·.expr)
    let left := mkAppN (atom.getBoundedAppFn 2) variables
    let #[p] ← variables.filterM (isPredicate ·) | return none
    let #[t] := variables.erase p | return none
    (← observe t).findSomeM? fun list => do
      let some element := (← whnfR (← inferType list)).app1? ``List | return none
      let rights ← withLocalDeclD `x element fun x => do
        (← components x).filterMapM fun part => show MetaM _ from observing? do
          let member ← mkAppM ``Membership.mem #[list, x]
          mkForallFVars #[x] (← mkArrow member (← mkAppM' p #[part]))
      rights.findSomeM? (tested? left · (some .elementwise))

/-- Replaces `All p t` by `∀ x ∈ t.toList, p x`, once all calls are on variables. -/
public def Rules.elementwise : Rule where
  name := "elementwise"
  cost := 1
  propose := fun task => do
    let ({ config, given, .. }, goal) := (← readThe Context, task.goal)
    let atoms ← (← subterms goal.propositions).filterM fun atom => do
      unless atom.getAppFn.constName?.any given.functions.contains do return false
      let args ← operands atom
      pure (args.size == 2) <&&> args.anyM (isPredicate ·) <&&> isProp atom
    -- The lemma for a predicate that is a variable would be the goal itself.
    let isInstance := atoms.any (·.getAppArgs.any (·.isLambda))
    unless config.inventsLemmas && isInstance && (← goal.hasPlainCalls) do return #[]
    let distinct := (atoms.toList.eraseDupsBy (·.getAppFn == ·.getAppFn)).toArray
    let lemmas ← (← distinct.filterMapM elementwise?).filterM (task.mayAssume ·)
    if lemmas.isEmpty then return #[]
    let (needs, cited) := (lemmas.map (·.name), lemmas.map (Arg.lemma ·.name))
    return #[{ steps := [simpStep goal ((← task.simpArgs) ++ cited)], needs, defers := likelyStep }]

/-- Replaces `xs.Perm ys` by equal counts of every element, which equations can be guessed about. -/
public def Rules.count : Rule where
  name := "count"
  cost := 0
  propose := fun task => do
    let goal := task.goal
    unless goal.target.isAppOf ``List.Perm && !(← functionsIn #[goal.target]).isEmpty do return #[]
    let args := (← task.simpArgs).push (.known ``List.perm_iff_count)
    return #[{ steps := [simpStep goal args], defers := likelyStep }]

end Interesting.Prove
