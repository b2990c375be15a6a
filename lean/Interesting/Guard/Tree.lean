module

public import Lean.Environment
import Interesting.Compat.Modules
import Interesting.Compat.Syntax
import Interesting.Guard.Lists
import Lean.Parser.Command

/-!
Searches a syntax tree for anything that might run code. A node passes if its kind is on an allow
list, or if it is a notation whose expansion passes.
-/

open Lean Parser Interesting.Compat

namespace Interesting.Guard

/-- The most nodes that a text may have once its notations, which can copy terms, are expanded. -/
def maxNodes : Nat := 200000

/--
The maximum depth of the tree as written. Expanding notations takes quadratic time in the depth.
-/
def maxDepth : Nat := 2000

/-- Fails with a message that names `cause`, and ends in `remedy`. -/
def refuse {α : Type} (cause : String) (remedy := "") : Except String α :=
  throw s!"`{cause}` is not admitted{remedy}"

/-- The components of `name`, without escapes. -/
def parts (name : Name) : List String := name.components.map (·.toString (escape := false))

/-- The tokens of `stx` itself, without those of the terms and tactics in it. -/
partial def tokens (stx : Syntax) : List String :=
  stx.getArgs.toList.flatMap fun
    | .atom _ token => [token.trimAscii.copy]
    | arg@(.node _ kind _) =>
      if kind == nullKind || kind == groupKind || kind == `patternIgnore || kind.getRoot == `token
      then tokens arg else []
    | _ => []

/-- A short name for `stx` in a message, usually its first token. -/
def label (stx : Syntax) : String :=
  match tokens stx with
  | "let" :: "rec" :: _ => "let rec"
  | ":=" :: "by" :: _ => "(_ : _ := by …)"
  | "(" :: token :: _ => s!"({token} …)"
  | token :: _ => token
  | [] => toString stx.getKind

/-- Whether `name` is declared under one of `roots`, as a namespace or as a module. -/
def isFrom (env : Environment) (roots : List String) (name : Name) : Bool :=
  env.contains name && (name :: (moduleOf? env name).toList).any (roots.contains ·.getRoot.toString)

/-- Whether the kind of `stx` is on an allow list. -/
def isAllowed (env : Environment) (stx : Syntax) : Bool :=
  let kind := stx.getKind
  if coreKinds.contains kind || kind.getPrefix == `token then true
  else if isInCategory env `binderPred kind then isFrom env ("Init" :: libraries) kind
  else if !isFrom env libraries kind then false
  else if [`term, `tactic, `conv].any (isInCategory env · kind) then
    ((tokens stx).find? (· != "(")).any libraryKeywords.contains
  else
    -- Syntax of no category has no elaborator. It is a part of its parent, which has passed.
    !isInAnyCategory env kind

/-- Whether `kind` is a term with macros and no elaborator, as made by `notation` or `infixl`. -/
def isNotation (env : Environment) (kind : Name) : Bool :=
  isInCategory env `term kind && kind.getPrefix != `Lean.Parser.Term &&
    hasMacro env kind && !hasTermElaborator env kind

/-- The last name component of each simproc from outside Lean and `libraries`. -/
def foreignSimprocs (env : Environment) : List String :=
  (simprocNames env).filterMap fun name =>
    if isFrom env ("Init" :: "Std" :: "Lean" :: libraries) name then none else (parts name).getLast?

/-- Whether `stx` is built from numerals, Booleans, lists and `optionConstructors` alone. -/
partial def isLiteral (stx : Syntax) : Bool :=
  match stx with
  | .ident _ _ name _ => name == `true || name == `false
  | .node _ kind args =>
    if kind == ``Term.dotIdent then optionConstructors.contains stx[1].getId.toString
    else [numLitKind, nullKind, ``Term.app, ``«term[_]»].contains kind && args.all isLiteral
  | _ => true

/--
Checks the tactic options directly under `stx`, which Lean would evaluate. Packages have their own
syntax kinds for options, so this looks for the tokens of `(name := value)`.
-/
def checkOptions (env : Environment) (stx : Syntax) : Except String Unit := do
  let kind := stx.getKind
  if [``Term.namedArgument, ``Term.motive, ``Term.generalizingParam, ``Term.letOptEq,
    ``Tactic.Conv.occs].contains kind then return
  let isForbidden (name : Syntax) := (parts name.getId).any forbiddenOptions.contains
  if [``Tactic.posConfigItem, ``Term.posConfigItem].contains kind && isForbidden stx[1] then
    refuse s!"+{stx[1].getId}"
  for i in [:stx.getNumArgs] do
    unless stx[i].isToken "(" && stx[i + 2].isToken ":=" do continue
    let (name, value) := (stx[i + 1], stx[i + 3])
    let isTactic := value.isOfKind ``Tactic.tacticSeq || isInCategory env `tactic value.getKind
    if isForbidden name || !(isLiteral value || isTactic) then
      refuse s!"({if name.isIdent then name.getId.toString else name.getAtomVal} := …)"
        ": write `+option`, `-option` or `(option := 10)`"

/-- Checks the rules that apply to `stx` as written, and not to the expansion of a notation. -/
def checkWritten (isStatement : Bool) (stx : Syntax) : Except String Unit := do
  let kind := stx.getKind
  if isStatement && [``Term.byTactic, ``Term.byTactic', ``Term.syntheticHole].contains kind then
    refuse (label stx) " in a statement"
  -- An empty block would take the next command of the file for its first tactic.
  if kind == ``Tactic.tacticSeq1Indented && stx[0].getNumArgs == 0 then
    throw "an empty block of tactics is not admitted"
  -- Lean does not always print such a name in its quotes, and then it would be read as code.
  if let .ident _ written _ _ := stx then
    if written.contains '«' then refuse "«…»"
  -- Lean would read the name as one that a macro made, and drop a part of it.
  if stx.isIdent && stx.getId.hasMacroScopes then refuse "_hyg"

/--
Checks `stx` without its children, and returns whether it is a notation that must be expanded.
-/
def checkNode (env : Environment) (simprocs : List String) (stx : Syntax) : Except String Bool := do
  if let .ident _ _ name resolved := stx then
    let names := name :: resolved.filterMap fun | .decl name _ => some name | _ => none
    for part in names.flatMap parts do
      if forbiddenNames.contains part then refuse part
      if simprocs.contains part then refuse part ": it names a simproc"
  let .node _ kind _ := stx | return false
  -- Another namespace could bring syntax and elaborators that `env` does not show.
  if kind == ``Command.openSimple || kind == ``Command.openScoped then
    for name in stx[stx.getNumArgs - 1].getArgs do
      unless name.getId == `Classical do refuse s!"open {name.getId}" ": write names in full"
  checkOptions env stx
  if isAllowed env stx then return false
  if isNotation env kind then return true
  refuse (label stx)

/-- Checks all of `root`, first as written and then with its notations expanded. -/
public def checkTree (env : Environment) (isStatement : Bool) (root : Syntax) :
    Except String Unit := do
  let simprocs := foreignSimprocs env
  for isExpanding in [false, true] do
    -- Each node comes with the nearest written notation around it, which an error names.
    let mut todo := [(root, 0, Syntax.missing)]
    for _ in [:maxNodes] do
      let (stx, depth, around) :: rest := todo | break
      unless isExpanding do
        if depth > maxDepth then throw "a text that is nested so deeply is not admitted"
        checkWritten isStatement stx
      let isNotation ← (checkNode env simprocs stx).mapError fun message =>
        if isExpanding then s!"{message}, and `{label around}` expands to it" else message
      if isNotation && isExpanding then
        let around := if stx.getArgs.any (·.getInfo? matches some (.original ..)) ||
          around.isMissing then stx else around
        let some expansion := expandInIsolation? env stx | refuse (label around)
        todo := (expansion, depth, around) :: rest
      else
        todo := stx.getArgs.foldr (fun arg todo => (arg, depth + 1, around) :: todo) rest
    unless todo.isEmpty do throw "a text whose notations expand so far is not admitted"

end Interesting.Guard
