module

public import Lean.Elab.Term
import Lean.Elab.SyntheticMVars

/-! Converts between terms and text, and gives variables the names that authors use. -/

open Lean Meta Elab

public section

namespace Interesting.Base

/-- Pretty-prints `e` on one line. -/
def ppOneLine (e : Expr) : MetaM String :=
  return (← ppExpr e).pretty (width := 100000)

/-- Pretty-prints `e` on one line with full names, so that it means the same in every namespace. -/
def ppFullNames (e : Expr) : MetaM String :=
  withOptions (·.setBool `pp.fullNames true) (ppOneLine e)

/-- Elaborates `stx` completely as a type or a proposition, and throws at the first error. -/
def elabTypeStrictly (stx : Syntax) : TermElabM Expr := do
  instantiateMVars (← Term.withoutErrToSorry (Term.withSynthesize (Term.elabType stx)))

/-- Prints the variables `xs` as binders, with neighbours of one type in one group. -/
def bindersText (xs : Array Expr) : MetaM String := do
  let decls ← xs.toList.mapM (·.fvarId!.getDecl)
  let groups := decls.splitBy fun a b => a.type == b.type && a.binderInfo == b.binderInfo
  " ".intercalate <$> groups.mapM fun group => do
    let (names, type) :=
      (" ".intercalate (group.map (·.userName.toString)), ← ppOneLine group.head!.type)
    return match group.head!.binderInfo with
      | .instImplicit => s!"[{type}]"
      | .default => s!"({names} : {type})"
      | _ => s!"\{{names} : {type}}"

/-- Whether `text` elaborates, without errors, to `statement`. -/
def readsAs (text : String) (statement : Expr) : TermElabM Bool := do
  let .ok stx := Parser.runParserCategory (← getEnv) `term text | return false
  let saved ← saveState
  try
    let read ← elabTypeStrictly stx
    pure (!read.hasMVar && !read.hasSorry) <&&> withReducibleAndInstances (isDefEq read statement)
  catch _ => return false
  finally saved.restore

/--
Runs `print` with the pretty printer's shortest form, and then with forms that have more types.
-/
def withEnoughTypes? {α : Type} (print : TermElabM (Option α)) : TermElabM (Option α) :=
  let explicit (options : Options) :=
    (options.setBool `pp.numericTypes true).setBool `pp.analyze true
  let typed (isOn : Bool) (options : Options) := options.setBool `pp.funBinderTypes isOn
  [typed false, typed true, explicit ∘ typed false].findSomeM? (withOptions · print)

/-- Runs `x` in the namespace of the declaration `name`, as Lean does for its signature and body. -/
def inNamespaceOf {α : Type} (name : Name) (x : TermElabM α) : TermElabM α :=
  withTheReader Core.Context ({ · with currNamespace := name.getPrefix }) x

/-- The names that authors usually give to variables of `type`, the most usual first. -/
def usualNames (type : Expr) : List String := Id.run do
  if type.isArrow then
    let result := type.getForallBody
    if type.bindingDomain!.isConstOf ``String then return ["env", "env'"]
    return if result.isProp || result.isConstOf ``Bool then ["p", "q", "r"] else ["f", "g", "h"]
  let .const name _ := type.getAppFn | return ["a", "b", "c", "d"]
  let last := (privateToUserName name).getString!
  return match last.capitalize with
    | "Nat" | "N" => ["m", "n", "k", "l"]
    | "Int" | "Bool" => ["a", "b", "c", "d"]
    | "List" | "Array" => ["xs", "ys", "zs", "ws"]
    | "String" => ["x", "y", "z"]
    | "Set" | "Finset" => ["s", "t", "u", "v"]
    | _ =>
      let letter := if last.endsWith "Tree" then 't' else last.front.toLower
      ["", "'", "''"].map ((if letter.isAlpha then letter else 'x').toString ++ ·)

/--
The first name in `wanted` that is neither taken nor a keyword in `env`, or else the first of them
with a subscript.
-/
def freshName (env : Environment) (wanted : List String) (isTaken : Name → Bool) : Name :=
  let numbered := (List.range 99).map fun i => s!"{wanted.headD "x"}{(i + 1).toSubscriptString}"
  let isFree (word : String) :=
    !isTaken (.mkSimple word) && ((Parser.getTokenTable env).find? word).isNone
  .mkSimple (((wanted ++ numbered).find? isFree).getD "x")

/--
Runs `k` on the binders and the conclusion of `statement`, like `forallTelescope`. Every binder
except the instances gets a distinct, accessible name.
-/
def withNamedBinders {α : Type} (statement : Expr) (k : Array Expr → Expr → TermElabM α) :
    TermElabM α :=
  forallTelescope statement fun xs conclusion => do
    let hypotheses ← xs.filterM (isProof ·)
    let written ← hypotheses.toList.mapM (·.fvarId!.getUserName)
    let keepsNames := written.all (!·.hasMacroScopes) && written.eraseDups == written
    let mut (context, taken) := (← getLCtx, #[])
    for x in xs do
      let decl ← x.fvarId!.getDecl
      if decl.binderInfo.isInstImplicit then continue
      let own := if decl.userName.hasMacroScopes then [] else [decl.userName.toString]
      let wanted := if keepsNames || !hypotheses.contains x then own ++ usualNames decl.type
        else if hypotheses.size == 1 then ["h"] else ["h₁", "h₂", "h₃"]
      let name := freshName (← getEnv) wanted taken.contains
      (context, taken) := (context.setUserName decl.fvarId name, taken.push name)
    withLCtx' context (k xs conclusion)

end Interesting.Base
