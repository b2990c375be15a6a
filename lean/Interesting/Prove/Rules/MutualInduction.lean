module

public import Interesting.Prove.Rule
import Interesting.Base.Text
import Interesting.Compat.Declarations
import Interesting.Prove.Rules.Induction

/-!
Induction on a mutual or a nested type, which needs a statement for each of the other types that its
values hold. The statement is the goal itself with each function replaced by its mutual partner, or
for a list, the goal for every element.
-/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- `e` with each function that recurses on `x` replaced by its partner that recurses on `y`. -/
def withPartners (x y e : Expr) : MetaM Expr := do
  let env ← getEnv
  Meta.transform (e.replaceFVar x y) (post := fun call => do
    let .const name levels := call.getAppFn | return .done call
    let partners := (Compat.mutualGroup env name).map fun partner =>
      mkAppN (.const partner levels) call.getAppArgs
    if let some partner ← (#[call] ++ partners).findM? (isTypeCorrect ·) then return .done partner
    -- A function such as `=` needs other implicit arguments now.
    return .done ((← observing? do mkAppM name (← operands call)).getD call))

/-- The statements for the values of `other`, where `statement` is the one for the variable `x`. -/
def companionMotives (x statement other : Expr) : MetaM (Array Expr) :=
  withLocalDeclD (.mkSimple (usualNames other).head!) other fun y => do
    let partner ← withPartners x y statement
    let mut motives := if ← isTypeCorrect partner then #[partner] else #[]
    if other.app1? ``List == some (← inferType x) then
      motives := motives.push
        (← mkForallFVars #[x] (← mkArrow (← mkAppM ``Membership.mem #[y, x]) statement))
    motives.mapM (mkLambdaFVars #[y] ·)

/-- The inductions on the variable `decl`, whose type `info` is mutual or nested. -/
def mutualInductions (task : Task) (decl : LocalDecl) (info : InductiveVal) :
    RuleM (Array Attempt) := do
  let (goal, type) := (task.goal, ← whnfR decl.type)
  let recursor ← getConstInfoRec (mkRecName info.name)
  let generalized := (← changingVariables goal).filter (·.fvarId != decl.fvarId)
  let assumed := goal.hypotheses.filter fun hypothesis =>
    (generalized.push decl).any (hypothesis.type.containsFVar ·.fvarId)
  let statement ← mkForallFVars ((generalized ++ assumed).map (·.toExpr)) goal.target
  let recursorType := recursor.instantiateTypeLevelParams (.zero :: type.getAppFn.constLevels!)
  let others ← forallBoundedTelescope (← instantiateForall recursorType type.getAppArgs)
    recursor.numMotives fun motives _ => motives.filterMapM fun motive => do
      let domain := (← inferType motive).bindingDomain!
      if domain == type then return none
      return some (← motive.fvarId!.getUserName, ← companionMotives decl.toExpr statement domain)
  if others.any (·.2.isEmpty) then return #[]
  (Array.range (others.foldl (max · ·.2.size) 0)).mapM fun choice => do
    let motives ← others.mapM fun (name, motives) =>
      return s!" ({name} := {← ppFullNames motives[min choice (motives.size - 1)]!})"
    let step : Step := {
      tactic := s!"induction {decl.userName} using {← constantText recursor.name}" ++
        String.join motives.toList
      rest := ← generalizingClause generalized #[decl.toExpr] }
    return { steps := [step], isInduction := true, cost := nestedInductionCost task + 3 * choice }

/-- `induction … using T.rec (motive_2 := …)`. -/
public def Rules.mutualInduction : Rule where
  name := "mutual induction"
  cost := 2
  propose := fun task => task.goal.variables.flatMapM fun decl => do
    let some info ← inductiveTypeOf? decl.toExpr | return #[]
    if info.numIndices > 0 || info.numNested == 0 && info.all.length == 1 then return #[]
    unless task.goal.propositions.any (·.containsFVar decl.fvarId) do return #[]
    mutualInductions task decl info

end Interesting.Prove
