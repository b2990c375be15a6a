module

public import Lean.Parser.Types
import Lean.Elab.Tactic.Basic
import Lean.Meta.Tactic.Simp.Simproc

/-!
Reads Lean's tables of parsers, macros, elaborators and simprocs, and runs parsers and macros.
-/

open Lean Parser Elab

namespace Interesting.Compat

/-- Whether the syntax `kind` belongs to the parser category `category`, such as `term`. -/
public def isInCategory (env : Environment) (category kind : Name) : Bool :=
  (getParserCategory? env category).any (·.kinds.contains kind)

/-- The parser categories that the syntax `kind` belongs to. -/
public def categoriesOf (env : Environment) (kind : Name) : List Name :=
  (parserExtension.getState env).categories.toList.filterMap fun (name, category) =>
    if category.kinds.contains kind then name else none

/--
`env` with the scoped parsers, macros and elaborators of each namespace that `open name` could mean,
wherever it stands.
-/
public def activateScoped (env : Environment) (name : Name) : Environment :=
  let activate {α β σ : Type} (ext : ScopedEnvExtension α β σ) (env : Environment) :=
    (ext.ext.getState (asyncMode := .local) env).scopedEntries.map.fold (init := env)
      fun env space _ =>
        if space.components.getLast? == name.components.getLast? then ext.activateScoped env space
        else env
  activate parserExtension env |> activate macroAttribute.ext
    |> activate Term.termElabAttribute.ext |> activate Tactic.tacticElabAttribute.ext

/-- Whether a macro is registered for the syntax `kind`. -/
public def hasMacro (env : Environment) (kind : Name) : Bool :=
  !(macroAttribute.getEntries env kind).isEmpty

/-- Whether a term or tactic elaborator is registered for the syntax `kind`. -/
public def hasElaborator (env : Environment) (kind : Name) : Bool :=
  !(Term.termElabAttribute.getEntries env kind).isEmpty ||
    !(Tactic.tacticElabAttribute.getEntries env kind).isEmpty

/--
Expands `stx` once with each macro that applies to it. Fails if none does, or if one asks about
namespaces or declarations, since the answers may differ where the syntax is elaborated later.
-/
public def expandInIsolation? (env : Environment) (stx : Syntax) : Option (List Syntax) := do
  let fail {α} : MacroM α := Macro.throwError ""
  let methods := Macro.mkMethods {
    expandMacro? := fun _ => fail, getCurrNamespace := fail, hasDecl := fun _ => fail
    resolveNamespace := fun _ => fail, resolveGlobalName := fun _ => fail }
  let context := { methods, quotContext := `guard, currMacroScope := 1, ref := .missing }
  let expansions ← (macroAttribute.getEntries env stx.getKind).filterMapM fun entry =>
    match entry.value stx context default with
    | .ok expansion _ => some (some expansion)
    | .error .unsupportedSyntax _ => some none
    | .error _ _ => none
  guard !expansions.isEmpty
  return expansions

/-- The constants other than theorems whose last name component satisfies `isWanted`. -/
public def constantsEndingIn (env : Environment) (isWanted : String → Bool) : List ConstantInfo :=
  env.toKernelEnv.constants.fold (init := []) fun found name info =>
    match name with
    | .str _ last => if !info.isTheorem && isWanted last then info :: found else found
    | _ => found

/-- The simprocs that the imports and the current file declare. -/
public def simprocNames (env : Environment) : List Name :=
  let ext := Meta.Simp.simprocDeclExt
  let imported := (List.range env.header.modules.size).flatMap fun module =>
    (ext.getModuleEntries env module).toList.map (·.declName)
  imported ++ (ext.getState env).newEntries.toList.map (·.1)

/-- The state after `parser` has run at the start of `input`. -/
def runAtStart (env : Environment) (parser : Parser) (input : String) : ParserState :=
  (andthenFn whitespace parser.fn).run (mkInputContext input "")
    { env, options := {} } (getTokenTable env) (mkParserState input)

/--
Runs `parser` at the start of `input`, which may go on beyond what the parser reads. Returns the
syntax and the position after its trailing whitespace, or `none` after any error.
-/
public def parsePrefix? (env : Environment) (parser : Parser) (input : String) :
    Option (Syntax × String.Pos.Raw) :=
  let state := runAtStart env parser input
  if state.allErrors.isEmpty then some (state.stxStack.back, state.pos) else none

/-- Why `parsePrefix?` gives `none`, if it does. -/
public def prefixError? (env : Environment) (parser : Parser) (input : String) : Option String :=
  let state := runAtStart env parser input
  if state.allErrors.isEmpty then none else state.toErrorMsg (mkInputContext input "<input>")

end Interesting.Compat
