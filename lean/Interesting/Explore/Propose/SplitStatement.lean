module

public import Lean.Meta.Basic
import Lean.Meta.AppBuilder
import Lean.Meta.Check

/-! Splits a statement into variables, hypotheses and a conclusion, and puts it together again. -/

open Lean Meta

public section

namespace Interesting.Explore

/-- The parts of a statement, in a local context that has its variables. -/
structure SplitStatement where
  /-- The statement's type variables, instances and data variables. -/
  variables : Array Expr
  /-- The statement's hypotheses, as propositions. -/
  hypotheses : Array Expr
  /-- The statement's conclusion. -/
  conclusion : Expr

/-- Adds `LawfulBEq` after each `BEq` in `statement`: tests say nothing about other instances. -/
private partial def assumeLawfulBEq (statement : Expr) : MetaM Expr := do
  let .forallE name type body info := statement | return statement
  withLocalDecl name info type fun x => do
    let rest ← assumeLawfulBEq (body.instantiate1 x)
    let_expr beq@BEq element := type | mkForallFVars #[x] rest
    let law := mkApp2 (.const ``LawfulBEq beq.constLevels!) element x
    if (rest.find? (· == law)).isSome then mkForallFVars #[x] rest
    else mkForallFVars #[x] (.forallE (← mkFreshUserName `inst) law rest .instImplicit)

/-- The closed statement of `parts`, over the variables that it uses. Fails if that is ill typed. -/
def SplitStatement.close (parts : SplitStatement) : MetaM Expr := do
  let body ← mkArrowN parts.hypotheses parts.conclusion
  let statement ← parts.variables.foldrM (init := body) fun x body => do
    let decl ← x.fvarId!.getDecl
    let isAssumed := decl.binderInfo.isInstImplicit && decl.type.hasAnyFVar body.containsFVar
    unless isAssumed || body.containsFVar x.fvarId! do return body
    let info :=
      if decl.binderInfo.isInstImplicit then .instImplicit
      else if decl.type.isSort then .implicit else .default
    return .forallE decl.userName decl.type (body.abstract #[x]) info
  guard (← pure (!statement.hasMVar) <&&> isTypeCorrect statement)
  assumeLawfulBEq statement

/-- Runs `k` on the parts of `statement`. Gives `#[]` if a part mentions a hypothesis's proof. -/
def withSplitStatement (statement : Expr) (k : SplitStatement → MetaM (Array Expr)) :
    MetaM (Array Expr) :=
  forallTelescope statement fun xs conclusion => do
    let proofs ← xs.filterM fun x =>
      return !(← x.fvarId!.getBinderInfo).isInstImplicit && (← isProof x)
    let hypotheses ← proofs.mapM (inferType ·)
    if (hypotheses.push conclusion).any (·.hasAnyFVar (proofs.contains <| .fvar ·)) then return #[]
    k { variables := xs.filter (!proofs.contains ·), hypotheses, conclusion }

end Interesting.Explore
