module

public import Interesting.Worker.Sorries
import Interesting.Base.Text
import Interesting.Prove.Axioms
import Interesting.Prove.Tactic
import Interesting.Search.Screen
import Lean.Meta.Instances
import Lean.Util.CollectAxioms

/-! The worker's job for `review`: finds what is wrong with the statement of an imported theorem. -/

open Lean Meta Elab Interesting.Base Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- What is wrong with a theorem. The fields' names are those of the JSON. -/
public structure Flaws where
  /-- A case that refutes the theorem. -/
  counterexample : Option String := none
  /-- A tactic that derives `False` from the theorem's hypotheses. -/
  contradiction : Option String := none
  /-- The hypotheses that the proof never uses. -/
  unused : Array String := #[]
  deriving ToJson

/-- Whether `conclusion` is `False` or a variable's, as in a rule that eliminates a hypothesis. -/
def isElimination (conclusion : Expr) : Bool :=
  conclusion.isFalse || conclusion.getAppFn.isFVar

/-- A tactic that refutes the hypotheses of `statement`, by a proof that the kernel accepts. -/
def contradiction? (statement : Expr) : TermElabM (Option String) :=
  withNamedBinders statement fun xs conclusion => do
    if ← pure (isElimination conclusion) <||> not <$> xs.anyM (isProof ·) then return none
    contradictionTactics.findM? fun tactic => withoutModifyingElabState do
      let goal ← mkGoal (mkConst ``False)
      let some [] ← runTactic? tactic [goal] simpleHeartbeats | return false
      let proof ← instantiateMVars (← mkLambdaFVars xs (.mvar goal))
      pure (Kernel.check (← getEnv) {} proof).isOk <&&>
        proof.getUsedConstants.allM (hasStandardAxioms ·)

/-- Whether the author has marked a hypothesis as unused, by calling it `_` or `_h`. -/
def isMarkedUnused (name : Name) : Bool :=
  if name.hasMacroScopes then name.eraseMacroScopes != `a else name.isInternal

/-- The hypotheses of `info` that occur neither in its proof nor in the rest of its statement. -/
def unusedHypotheses (info : TheoremVal) : MetaM (Array String) :=
  forallTelescope info.type fun xs conclusion => do
    if ← pure (isElimination conclusion) <||> isInstance info.name then return #[]
    let parts := (← xs.mapM (inferType ·)) ++ #[conclusion, info.value.beta xs]
    let used := (parts.foldl collectFVars {}).fvarSet
    xs.filterMapM fun x => do
      let decl ← x.fvarId!.getDecl
      let isExempt := decl.binderInfo.isInstImplicit || isMarkedUnused decl.userName
      if ← pure (isExempt || used.contains decl.fvarId) <||> not <$> isProof x then return none
      let type := (← ppExpr decl.type).pretty 1000
      return if decl.userName.hasMacroScopes then type else s!"{decl.userName} : {type}"

/-- The flaws of the theorem `name`. Only if its statement `isNew` can it be found vacuous. -/
public def findFlaws (name : Name) (isNew : Bool) : TermElabM Flaws := do
  let .thmInfo info ← getConstInfo name | return {}
  let hasSorry := (← collectAxioms name).contains ``sorryAx
  if hasSorry then
    let { status, detail, .. } ← testTheorem name (seed := 0)
    if status == "false" then return { counterexample := detail }
  if let some tactic ← if isNew then contradiction? info.type else pure none then
    return { contradiction := tactic }
  if hasSorry then return {}
  return { unused := ← unusedHypotheses info }

end Interesting.Worker
