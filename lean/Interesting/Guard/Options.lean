module

public import Interesting.Guard.Trust
import Interesting.Compat.Syntax
import Interesting.Guard.Lists
import Interesting.Guard.Refusal
import Lean.Parser.Command
import Lean.Parser.Syntax

/-!
Checks what configures Lean or a tactic: `set_option`, attributes, tactic options, which Lean
evaluates, and the clauses of `aesop`, which can name a program to run.
-/

open Lean Parser Interesting.Compat

namespace Interesting.Guard

/-- Whether the tactic option `name` must not be set. -/
def isForbiddenOption (trust : Trust) (name : Syntax) : Bool :=
  (parts name.getId.eraseMacroScopes).any fun part =>
    forbiddenOptions.contains part || part == "native" && !trust.native

/--
Whether `stx` is built from numerals, Booleans, lists, `optionConstructors`, and structures with
such values, alone.
-/
partial def isLiteral (trust : Trust) (stx : Syntax) : Bool :=
  match stx with
  | .ident _ _ name _ => name.eraseMacroScopes == `true || name.eraseMacroScopes == `false
  | .node _ kind args =>
    if kind == ``Term.dotIdent then
      optionConstructors.contains stx[1].getId.eraseMacroScopes.toString
    else if kind == ``Term.structInstField then
      -- A field without a value stands for the variable or the constant of its name.
      (stx[0].find? (isForbiddenOption trust)).isNone && !stx[1].isNone && isLiteral trust stx[1]
    else
      [numLitKind, nullKind, choiceKind, ``Term.app, ``«term[_]», ``«term{}», ``Term.structInst,
        ``Term.structInstFields, ``Term.structInstFieldDef, ``Term.optEllipsis].contains kind &&
        args.all (isLiteral trust)
  | _ => true

/-- Whether `kind` is a part of a clause of `aesop`, such as `(add safe foo)`. -/
public def isAesopClause (env : Environment) (kind : Name) : Bool :=
  isFrom env ["Aesop"] kind && (categoriesOf env kind).any (·.getRoot == `Aesop)

/--
Checks the tactic options directly under `stx`, which Lean would evaluate. Packages have their own
syntax kinds for options, so this looks for the tokens of `(name := value)`.
-/
def checkTacticOptions (env : Environment) (trust : Trust) (stx : Syntax) : Except String Unit := do
  let kind := stx.getKind
  if [``Term.namedArgument, ``Term.motive, ``Term.generalizingParam, ``Term.letOptEq,
    ``Tactic.Conv.occs, ``Command.namedPrio, ``Command.namedName].contains kind then return
  if [``Tactic.posConfigItem, ``Term.posConfigItem].contains kind &&
      isForbiddenOption trust stx[1] then
    refuse s!"+{stx[1].getId.eraseMacroScopes}"
  for i in [:stx.getNumArgs] do
    unless stx[i].isToken "(" && stx[i + 2].isToken ":=" do continue
    let (name, value) := (stx[i + 1], stx[i + 3])
    let written := if name.isIdent then name.getId.eraseMacroScopes.toString else name.getAtomVal
    if isFrom env ["Aesop"] kind && !written.endsWith "config" then continue
    let isTactic := value.isOfKind ``Tactic.tacticSeq || isInCategory env `tactic value.getKind
    if isForbiddenOption trust name || !(isLiteral trust value || isTactic) then
      refuse s!"({written} := …)" ": write `+option`, `-option` or `(option := 10)`"

/-- What the first argument of a program that `aesop` can run may be. -/
def programInputs : List Name := [`Lean.Elab.Tactic.Context, ``MVarId, `Aesop.RuleTacInput]

/-- Whether `type` is certainly none of `programInputs`. -/
partial def isOtherInput (env : Environment) (type : Expr) : Bool :=
  type.isSort || type.isForall || type.getAppFn.constName?.any fun head =>
    if isInductiveCore env head then head ∉ programInputs
    else ((env.find? head).bind (·.value?)).any (isOtherInput env <| ·.beta type.getAppArgs)

/-- Whether `type` may unfold to that of a program which `aesop` runs as a rule. -/
def isProgramType (env : Environment) (type : Expr) : Bool := Id.run do
  if type.isForall && isOtherInput env type.bindingDomain! then return false
  let mut (seen, todo) := (({} : NameSet), type.getUsedConstants.toList)
  while let name :: rest := todo do
    if name == ``Core.Context then return true
    let value? := if seen.contains name then none else (env.find? name).bind (·.value?)
    (seen, todo) := (seen.insert name, value?.elim [] (·.getUsedConstants.toList) ++ rest)
  return false

/-- The last component of each name in `stx`. -/
partial def lastComponents (stx : Syntax) : List String :=
  if stx.isIdent then (parts stx.getId.eraseMacroScopes).getLast?.toList
  else stx.getArgs.toList.flatMap lastComponents

/--
Checks that the `clause` of `aesop` names no program. Namespaces may be open, so a constant counts
as named if the last component of its name is.
-/
def checkAesopRules (env : Environment) (trust : Trust) (clause : Syntax) : Except String Unit := do
  let named := lastComponents clause
  for info in constantsEndingIn env named.contains do
    if isProgramType env info.type && !trust.covers env info.name then
      refuse (privateToUserName info.name).toString " in a clause of `aesop`: it is a program"

/-- Checks `stx` without its children, if it sets an option or an attribute, or adds a rule. -/
public def checkConfiguration (env : Environment) (trust : Trust) (stx : Syntax) :
    Except String Unit := do
  let kind := stx.getKind
  if [``Command.set_option, ``Term.set_option, ``Tactic.set_option].contains kind then
    let name := stx[1].getId.eraseMacroScopes
    unless harmlessOptions.any (·.isPrefixOf name) do refuse s!"set_option {name}"
  if kind == ``Attr.simple && !harmlessAttributes.contains stx[0].getId.toString then
    refuse s!"@[{stx[0].getId}]"
  if isInCategory env `Aesop.tactic_clause kind && (tokens stx).contains "add" then
    checkAesopRules env trust stx
  checkTacticOptions env trust stx

end Interesting.Guard
