module

public import Lean.Elab.Term
import Interesting.Search.Naming
import Interesting.Explore.Render
import Lean.Elab.SyntheticMVars
import Lean.PrettyPrinter

/-! Writes a statement down, and makes sure that Lean reads the text as the same statement. -/

open Lean Meta Elab

public section

namespace Interesting.Suggest

/-- A statement as text. -/
structure Wording where
  /-- The theorem's full name. -/
  name : Name
  /-- What stands before its signature: the keyword, and the name as seen from here. -/
  head : String
  /-- Its binders and its conclusion, as seen from its own namespace. -/
  signature : String
  /-- The closed statement, as seen from here. -/
  statement : String
  /-- The names of its binders. -/
  binders : Array Name
  deriving Inhabited

/-- Runs `x` as in the declaration `name`, whose namespace is open. -/
def inside {α : Type} (name : Name) (x : TermElabM α) : TermElabM α :=
  withTheReader Core.Context ({ · with currNamespace := name.getPrefix }) x

/-- `e` on one line. -/
def lineOf (e : Expr) : MetaM String :=
  return (← ppExpr e).pretty (width := 100000)

/-- The same, for a proof, which must mean the same in and outside the theorem's namespace. -/
def portable (e : Expr) : MetaM String :=
  withOptions (·.setBool `pp.fullNames true) (lineOf e)

/--
Runs `k` on the binders and the conclusion of `statement`, with a name for each but the instances.
-/
def withBinders {α : Type} (statement : Expr) (k : Array Expr → Expr → TermElabM α) : TermElabM α :=
  forallTelescope statement fun xs conclusion => do
    let hypotheses ← xs.filterM (isProof ·)
    let mut (context, taken) := (← getLCtx, #[])
    for x in xs do
      let decl ← x.fvarId!.getDecl
      if decl.binderInfo.isInstImplicit then continue
      let own := if decl.userName.hasMacroScopes then [] else [decl.userName.toString]
      let wanted ← if !hypotheses.contains x then pure (own ++ (← usualNames decl.type))
        else pure (if hypotheses.size == 1 then ["h"] else ["h₁", "h₂", "h₃"])
      let name := freeName wanted taken.contains
      (context, taken) := (context.setUserName decl.fvarId name, taken.push name)
    withLCtx' context (k xs conclusion)

private def bindersText (xs : Array Expr) : MetaM String := do
  let decls ← xs.toList.mapM (·.fvarId!.getDecl)
  let groups := decls.splitBy fun a b => a.type == b.type && a.binderInfo == b.binderInfo
  " ".intercalate <$> groups.mapM fun group => do
    let (names, type) :=
      (" ".intercalate (group.map (·.userName.toString)), ← lineOf group.head!.type)
    return match group.head!.binderInfo with
      | .instImplicit => s!"[{type}]"
      | .default => s!"({names} : {type})"
      | _ => s!"\{{names} : {type}}"

/-- Whether Lean reads `text` as `statement`, and finds nothing to object to. -/
private def readsAs (text : String) (statement : Expr) : TermElabM Bool := do
  let .ok stx := Parser.runParserCategory (← getEnv) `term text | return false
  let saved ← saveState
  try
    let read ← Term.withoutErrToSorry (Term.withSynthesize (Term.elabType stx))
    let read ← instantiateMVars read
    pure (!read.hasMVar && !read.hasSorry) <&&> withReducibleAndInstances (isDefEq read statement)
  catch _ => return false
  finally saved.restore

/-- The wording of `statement` under a name that is not `taken`, if Lean can read it back. -/
def Wording.of? (statement : Expr) (focus : Array Name) (taken : Name → Bool) :
    TermElabM (Option Wording) := do
  let (env, here) := (← getEnv, ← getCurrNamespace)
  let used := statement.getUsedConstants
  let home := (used.find? focus.contains).elim here (privateToUserName · |>.getPrefix)
  let home := if here.isPrefixOf home then home else here
  let isFree (name : Name) := !taken name && !env.contains name &&
    !env.contains (mkPrivateName env name) && !isReservedName env name
  -- A statement that has no shape is named after its functions.
  let heads := used.filter fun name => name == ``Exists || focus.contains name
  let outline : Shape := heads.foldr (fun head inner => .app head #[inner]) (.var 0)
  let names :=
    namesFor ((← shapesOf? statement).getD #[outline]) (statement.getForallBody.isAppOf ``Iff)
  let some name := (names.map home.str).find? isFree | return none
  let head :=
    s!"{if used.any isPrivateName then "private " else ""}theorem \
      {name.replacePrefix here .anonymous}"
  let attempt : TermElabM (Option Wording) := withBinders statement fun xs conclusion => do
    let hypotheses ← xs.filterM fun x =>
      return (← x.fvarId!.getBinderInfo).isExplicit && (← isProof x)
    let binders := xs.popWhile hypotheses.contains
    let body ← lineOf (← mkForallFVars (xs.drop binders.size) conclusion)
    let bound ← bindersText binders
    let text := if binders.isEmpty then body else s!"∀ {bound}, {body}"
    unless ← withLCtx {} {} (readsAs text statement) do return none
    let signature ← inside name do
      return s!"{← bindersText xs} : {← lineOf conclusion}".trimAsciiStart.copy
    return some {
      name, head, signature, statement := text, binders := ← xs.mapM (·.fvarId!.getUserName) }
  let explicit (options : Options) :=
    (options.setBool `pp.numericTypes true).setBool `pp.analyze true
  let typed (isOn : Bool) (options : Options) := options.setBool `pp.funBinderTypes isOn
  [typed false, typed true, explicit ∘ typed false].findSomeM? (withOptions · attempt)

end Interesting.Suggest
