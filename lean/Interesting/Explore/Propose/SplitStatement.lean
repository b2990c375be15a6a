module

public import Lean.Meta.Basic
import Lean.Meta.AppBuilder
import Lean.Meta.Check

/-! Takes a statement apart, and puts it together again. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- A statement with its hypotheses taken apart from its variables. -/
structure Opened where
  /-- Its types, instances and data. -/
  variables : Array Expr
  /-- What it assumes. -/
  hypotheses : Array Expr
  /-- What it claims. -/
  conclusion : Expr

/-- `statement` with each `==` lawful, since tests can say nothing of other ones. -/
private partial def lawful (statement : Expr) : MetaM Expr := do
  let .forallE name type body info := statement | return statement
  withLocalDecl name info type fun x => do
    let rest ← lawful (body.instantiate1 x)
    let_expr beq@BEq element := type | mkForallFVars #[x] rest
    let law := mkApp2 (.const ``LawfulBEq beq.constLevels!) element x
    if (rest.find? (· == law)).isSome then mkForallFVars #[x] rest
    else mkForallFVars #[x] (.forallE (← mkFreshUserName `inst) law rest .instImplicit)

/-- Closes it, over the variables that it still needs. -/
def Opened.close (opened : Opened) : MetaM Expr := do
  let body ← mkArrowN opened.hypotheses opened.conclusion
  let statement ← opened.variables.foldrM (init := body) fun x body => do
    let decl ← x.fvarId!.getDecl
    let isAssumed := decl.binderInfo.isInstImplicit && decl.type.hasAnyFVar body.containsFVar
    unless isAssumed || body.containsFVar x.fvarId! do return body
    let info :=
      if decl.binderInfo.isInstImplicit then .instImplicit
      else if decl.type.isSort then .implicit else .default
    return .forallE decl.userName decl.type (body.abstract #[x]) info
  guard (← pure (!statement.hasMVar) <&&> isTypeCorrect statement)
  lawful statement

/-- Runs `k` on `statement`, unless one of its parts depends on a hypothesis. -/
def withOpened (statement : Expr) (k : Opened → MetaM (Array Expr)) : MetaM (Array Expr) :=
  forallTelescope statement fun xs conclusion => do
    let proofs ← xs.filterM fun x =>
      return !(← x.fvarId!.getBinderInfo).isInstImplicit && (← isProof x)
    let hypotheses ← proofs.mapM (inferType ·)
    if (hypotheses.push conclusion).any (·.hasAnyFVar (proofs.contains <| .fvar ·)) then return #[]
    k { variables := xs.filter (!proofs.contains ·), hypotheses, conclusion }

end Interesting.Suggest
