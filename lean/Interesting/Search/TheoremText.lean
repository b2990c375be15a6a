module

public import Lean.Elab.Term
import Interesting.Base.Naming
import Interesting.Base.Text
import Interesting.Prove.Layout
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

/--
Prints `statement` as a theorem, in the namespace of the first of `functions` that it mentions,
under a name that is free and not `isTaken`, and without the `included` section variables. Gives
`none` if Lean reads no printed form back.
-/
public def TheoremText.of? (statement : Expr) (functions : Array Name) (isTaken : Name → Bool)
    (included : List Name) : TermElabM (Option TheoremText) := do
  let (env, current) := (← getEnv, ← getCurrNamespace)
  let used := statement.getUsedConstants
  let space := (used.find? functions.contains).elim current (privateToUserName · |>.getPrefix)
  let space := if current.isPrefixOf space then space else current
  let isFree (name : Name) := !isTaken name && !env.contains name &&
    !env.contains (mkPrivateName env name) && !isReservedName env name
  let names ← theoremNames statement functions
  let some name := (names.map space.str).find? isFree | return none
  let omitted :=
    if included.isEmpty then "" else s!"omit {" ".intercalate (included.map toString)} in\n"
  let header :=
    s!"{omitted}{if used.any isPrivateName then "private " else ""}theorem \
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
  withEnoughTypes? print

end Interesting.Search
