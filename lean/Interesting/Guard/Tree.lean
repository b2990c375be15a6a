module

public import Interesting.Guard.Trust
import Interesting.Compat.Syntax
import Interesting.Guard.Lists
import Interesting.Guard.Options
import Interesting.Guard.Refusal
import Lean.Parser.Command

/-!
Searches a syntax tree for anything that might run code. A node passes if its kind is on an allow
list, or if it is a notation or a tactic macro whose expansions pass.
-/

open Lean Parser Interesting.Compat

namespace Interesting.Guard

/-- What a text is meant as. -/
public inductive Role
  /-- A proposition, which has no tactics and no named holes. -/
  | statement
  /-- A proof, or a definition. -/
  | proof
  /-- A proof that may have `sorry`. -/
  | sketch
  /-- A command of a file, which may have `sorry`. -/
  | command
  deriving BEq

/-- The most nodes that a text may have once its macros, which can copy terms, are expanded. -/
def maxNodes : Nat := 400000

/-- The maximum depth of the tree as written. Expanding macros takes quadratic time in the depth. -/
def maxDepth : Nat := 2000

/-- The categories whose syntax has elaborators that a text can reach. -/
def elaboratedCategories : List Name := [`term, `tactic, `conv, `command, `doElem, `attr]

/-- Whether the kind of `stx` is on an allow list for `role`, or is trusted. -/
def isAllowed (env : Environment) (trust : Trust) (role : Role) (stx : Syntax) : Bool :=
  let kind := stx.getKind
  if coreKinds.contains kind || kind.getPrefix == `token || trust.covers env kind then true
  else if sorryKinds.contains kind then role == .sketch || role == .command
  else if commandKinds.contains kind then role == .command
  else if kind == ``Tactic.nativeDecide then trust.native
  else if isInCategory env `binderPred kind then isFrom env ("Init" :: libraries) kind
  else if !isFrom env libraries kind then false
  else if [`term, `tactic, `conv].any (isInCategory env · kind) then
    ((tokens stx).find? (· != "(")).any libraryKeywords.contains
  else if isInCategory env `command kind then
    role == .command && (tokens stx).head?.any libraryCommands.contains
  else
    -- Syntax of no category has no elaborator. It is a part of its parent, which has passed.
    (categoriesOf env kind).isEmpty || isAesopClause env kind

/-- Whether `kind` has macros and no elaborator, as made by `notation`, `infixl` or `macro`. -/
def isMacro (env : Environment) (kind : Name) : Bool :=
  hasMacro env kind && !hasElaborator env kind &&
    if isInCategory env `term kind then kind.getPrefix != `Lean.Parser.Term
    else [`tactic, `conv].any (isInCategory env · kind) && kind.getRoot != `Lean &&
      !isFrom env ["Init", "Std", "Lean"] kind

/-- The last name component of each simproc that is not trusted, or from Lean or `libraries`. -/
def foreignSimprocs (env : Environment) (trust : Trust) : List String :=
  (simprocNames env).filterMap fun name =>
    if isFrom env ("Init" :: "Std" :: "Lean" :: libraries) name || trust.covers env name then none
    else (parts name).getLast?

/-- Checks the rules that apply to `stx` as written, and not to the expansion of a macro. -/
def checkWritten (role : Role) (stx : Syntax) : Except String Unit := do
  let kind := stx.getKind
  if role == .statement &&
      [``Term.byTactic, ``Term.byTactic', ``Term.syntheticHole].contains kind then
    refuse (label stx) " in a statement"
  -- An empty block would take the next command of the file for its first tactic.
  if kind == ``Tactic.tacticSeq1Indented && stx[0].getNumArgs == 0 then
    throw "an empty block of tactics is not admitted"
  -- Lean does not always print such a name in its quotes, and then it would be read as code.
  if let .ident _ written _ _ := stx then
    if written.contains '«' then refuse "«…»"
  -- Lean would read the name as one that a macro made, and drop a part of it.
  if stx.isIdent && stx.getId.hasMacroScopes then refuse "_hyg"
  -- Lean looks for names such as `f._unsafe_rec` beside `f`, and runs what it finds.
  if kind == ``Command.declId || kind == ``Term.letRecDecl then
    let name := ((stx.find? (·.isIdent)).getD .missing).getId
    if (name.replacePrefix rootNamespace .anonymous).isInternal then
      refuse name.toString " as the name of a declaration"

/-- Checks that the identifier `stx` names nothing that is forbidden, and none of `simprocs`. -/
def checkName (simprocs : List String) (stx : Syntax) : Except String Unit := do
  let .ident _ _ name resolved := stx | return
  let names := name :: resolved.filterMap fun | .decl name _ => some name | _ => none
  for part in names.flatMap parts do
    if forbiddenNames.contains part then refuse part
    if simprocs.contains part then refuse part ": it names a simproc"

/-- `env` with the scoped syntax of the namespaces that `stx` opens, if it opens any. -/
public def afterOpening (env : Environment) (stx : Syntax) : Environment :=
  if stx.isOfKind ``Command.openSimple || stx.isOfKind ``Command.openScoped then
    stx[stx.getNumArgs - 1].getArgs.foldl (activateScoped · ·.getId.eraseMacroScopes) env
  else if stx.isOfKind ``Command.openHiding then activateScoped env stx[0].getId.eraseMacroScopes
  else env

/-- A node that is still to be checked. -/
structure Pending where
  /-- The node. -/
  stx : Syntax
  /-- How deep the node lies in the tree. -/
  depth : Nat := 0
  /-- The nearest written macro around the node, which an error names. -/
  around : Syntax := .missing
  /--
  The tactic macros whose expansion has led to the node. One that recurs is not expanded again.
  -/
  expanded : List Syntax := []

/-- Checks all of `root`, first as written and then with its macros expanded. -/
public def checkTree (env : Environment) (trust : Trust) (role : Role) (root : Syntax) :
    Except String Unit := do
  let simprocs := foreignSimprocs env trust
  for isExpanding in [false, true] do
    let mut (env, todo) := (env, [{ stx := root : Pending }])
    for _ in [:maxNodes] do
      let node@{ stx, depth, around, expanded } :: rest := todo | break
      unless isExpanding do
        if depth > maxDepth then throw "a text that is nested so deeply is not admitted"
        checkWritten role stx
      env := afterOpening env stx
      let kind := stx.getKind
      let isListed := !stx matches .node .. || isAllowed env trust role stx
      let isMacro := !isListed && isMacro env kind
      -- A macro's own kinds of argument are judged by what they expand to.
      let isArgument := !isExpanding && !around.isMissing &&
        !elaboratedCategories.any (isInCategory env · kind)
      let check := do
        checkName simprocs stx
        if stx matches .node .. && !isMacro then checkConfiguration env trust stx
        unless isListed || isMacro || isArgument do refuse (label stx)
      check.mapError fun message =>
        if isExpanding then s!"{message}, and `{label around}` expands to it" else message
      let isWritten := stx.getArgs.any (·.getInfo? matches some (.original ..))
      let around := if isMacro && (isWritten || around.isMissing) then stx else around
      if isMacro && isExpanding then
        let some expansions := expandInIsolation? env stx | refuse (label around)
        let isTactic := !isInCategory env `term kind
        let expansions := if isTactic && expanded.contains stx then [] else expansions
        let expanded := if isTactic then stx :: expanded else expanded
        todo := expansions.map ({ stx := ·, depth, around, expanded }) ++ rest
      else
        todo := stx.getArgs.foldr ({ node with stx := ·, depth := depth + 1, around } :: ·) rest
    unless todo.isEmpty do throw "a text whose macros expand so far is not admitted"

end Interesting.Guard
