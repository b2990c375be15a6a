module

public import Lean.Elab.Term
import Interesting.Base.Text
import Interesting.Prove.Script
import Interesting.Search.Naming
import Lean.PrettyPrinter

/-! Prints a statement as a named theorem, and checks that Lean reads the text back as the same. -/

open Lean Meta Elab Interesting.Base

namespace Interesting.Search

/-- The source text of a theorem, without its proof. -/
public structure TheoremText where
  /-- The theorem's full name. -/
  name : Name
  /-- The text before the signature: the keyword, and the name relative to the current namespace. -/
  header : String
  /-- The binders and the conclusion, printed in the theorem's own namespace. -/
  signature : String
  /-- The closed statement, printed in the current namespace. -/
  statement : String
  /-- The names of the binders. -/
  binders : Array Name
  deriving Inhabited

/-- The line width above which a theorem's signature starts on a new line. -/
def maxLineWidth : Nat := 100

/-- The whole theorem, with `sorry` if there is no proof. -/
public def TheoremText.declaration (text : TheoremText) (proof? : Option String) : String :=
  let gap :=
    if s!"{text.header} {text.signature} := by".length ≤ maxLineWidth then " " else "\n    "
  s!"{text.header}{gap}{text.signature} := {proof?.getD (Prove.byBlock #["sorry"])}"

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
Prints `statement` as a theorem, in the namespace of the first of `functions` that it mentions,
under a name that is free and not `isTaken`. Gives `none` if Lean reads no printed form back.
-/
public def TheoremText.of? (statement : Expr) (functions : Array Name) (isTaken : Name → Bool) :
    TermElabM (Option TheoremText) := do
  let (env, current) := (← getEnv, ← getCurrNamespace)
  let used := statement.getUsedConstants
  let space := (used.find? functions.contains).elim current (privateToUserName · |>.getPrefix)
  let space := if current.isPrefixOf space then space else current
  let isFree (name : Name) := !isTaken name && !env.contains name &&
    !env.contains (mkPrivateName env name) && !isReservedName env name
  -- A statement that has no shape is named after its functions.
  let heads := used.filter fun name => name == ``Exists || functions.contains name
  let fallback : Shape := heads.foldr (fun head inner => .app head #[inner]) (.var 0)
  let names := theoremNames ((← shapesOf? statement).getD #[fallback])
    (isIff := statement.getForallBody.isAppOf ``Iff)
  let some name := (names.map space.str).find? isFree | return none
  let header :=
    s!"{if used.any isPrivateName then "private " else ""}theorem \
      {name.replacePrefix current .anonymous}"
  let print : TermElabM (Option TheoremText) := withNamedBinders statement fun xs conclusion => do
    let hypotheses ← xs.filterM fun x =>
      return (← x.fvarId!.getBinderInfo).isExplicit && (← isProof x)
    let binders := xs.popWhile hypotheses.contains
    let body ← ppOneLine (← mkForallFVars (xs.drop binders.size) conclusion)
    let bound ← bindersText binders
    let text := if binders.isEmpty then body else s!"∀ {bound}, {body}"
    unless ← withLCtx {} {} (readsAs text statement) do return none
    let signature ← inNamespaceOf name do
      return s!"{← bindersText xs} : {← ppOneLine conclusion}".trimAsciiStart.copy
    return some {
      name, header, signature, statement := text, binders := ← xs.mapM (·.fvarId!.getUserName) }
  -- The shortest form is tried first, and then forms with more types.
  let explicit (options : Options) :=
    (options.setBool `pp.numericTypes true).setBool `pp.analyze true
  let typed (isOn : Bool) (options : Options) := options.setBool `pp.funBinderTypes isOn
  [typed false, typed true, explicit ∘ typed false].findSomeM? (withOptions · print)

end Interesting.Search
