module

public import Lean.Parser.Types
import Lean.Elab.Term.TermElabM
import Lean.Meta.Tactic.Simp.Simproc

/-!
Reads Lean's tables of parsers, macros, elaborators and simprocs, and runs parsers and macros.
-/

open Lean Parser Elab

namespace Interesting.Compat

/-- Whether the syntax `kind` belongs to the parser category `category`, such as `term`. -/
public def isInCategory (env : Environment) (category kind : Name) : Bool :=
  (getParserCategory? env category).any (·.kinds.contains kind)

/-- Whether the syntax `kind` belongs to any parser category. -/
public def isInAnyCategory (env : Environment) (kind : Name) : Bool :=
  (parserExtension.getState env).categories.toList.any (·.2.kinds.contains kind)

/-- Whether a macro is registered for the syntax `kind`. -/
public def hasMacro (env : Environment) (kind : Name) : Bool :=
  !(macroAttribute.getEntries env kind).isEmpty

/-- Whether a term elaborator is registered for the syntax `kind`. -/
public def hasTermElaborator (env : Environment) (kind : Name) : Bool :=
  !(Term.termElabAttribute.getEntries env kind).isEmpty

/--
Expands the macro `stx` once. Fails if the macro asks about namespaces or declarations, since the
answers may differ where the syntax is elaborated later.
-/
public def expandInIsolation? (env : Environment) (stx : Syntax) : Option Syntax :=
  let fail {α} : MacroM α := Macro.throwError ""
  let methods := Macro.mkMethods {
    expandMacro? := fun _ => fail, getCurrNamespace := fail, hasDecl := fun _ => fail
    resolveNamespace := fun _ => fail, resolveGlobalName := fun _ => fail }
  let context := { methods, quotContext := `guard, currMacroScope := 1, ref := .missing }
  match expandMacroImpl? env stx context default with
  | .ok (some (_, .ok expansion)) _ => some expansion
  | _ => none

/-- The simprocs that the imports and the current file declare. -/
public def simprocNames (env : Environment) : List Name :=
  let ext := Meta.Simp.simprocDeclExt
  let imported := (List.range env.header.modules.size).flatMap fun module =>
    (ext.getModuleEntries env module).toList.map (·.declName)
  imported ++ (ext.getState env).newEntries.toList.map (·.1)

/--
Runs `parser` at the start of `input`, which may go on beyond what the parser reads. Returns the
syntax and the position after its trailing whitespace, or `none` after any error.
-/
public def parsePrefix? (env : Environment) (parser : Parser) (input : String) :
    Option (Syntax × String.Pos.Raw) :=
  let state := (andthenFn whitespace parser.fn).run (mkInputContext input "")
    { env, options := {} } (getTokenTable env) (mkParserState input)
  if state.allErrors.isEmpty then some (state.stxStack.back, state.pos) else none

end Interesting.Compat
