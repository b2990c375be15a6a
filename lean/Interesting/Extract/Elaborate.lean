module

public import Interesting.Extract.Statements
public import Lean.Elab.Term
import Interesting.Extract.Mentions
import Lean.Elab.SyntheticMVars
import Lean.Meta.CollectFVars

/-!
Elaborates a statement that has no proof, as Lean would elaborate the statement of a theorem. The
editor, the extractor and the worker all use this.
-/

open Lean Meta Elab Term

namespace Interesting.Extract

/-- An elaborated, closed proposition. -/
public structure Statement where
  /-- The proposition. -/
  type : Expr
  /-- The constants that a reader must know to understand the proposition. -/
  mentions : Array Name
  /-- `mentions` and then `type`, encoded for the Rust core. -/
  encoded : ByteArray

/-- The name under which a statement is elaborated and encoded. -/
def declName : Name := `_conjecture

/-- Elaborates `stx` completely, and throws at the first error. -/
def elabStrictly (stx : Syntax) (expected? : Option Expr) : TermElabM Expr :=
  withoutErrToSorry do instantiateMVars (← withSynthesize (elabTermEnsuringType stx expected?))

/-- Elaborates `stx` as a proposition, with a clear error if it is a term of another type. -/
def elabProposition (stx : Syntax) : TermElabM Expr := do
  let before ← saveState
  let outcome ← try Except.ok <$> elabStrictly stx (some (.sort .zero)) catch e => pure (.error e)
  if outcome matches .error _ || (← MonadLog.hasErrors) then
    let after ← saveState
    before.restore (restoreInfo := true)
    if let some term ← observing? (elabStrictly stx none) then
      let type ← inferType term
      unless term.hasSorry || (← isDefEq type (.sort .zero)) do
        throwErrorAt stx "This is not a proposition. It has the type{indentExpr type}"
    after.restore (restoreInfo := true)
  ofExcept outcome

/-- The variables of the section in which a statement stands. -/
public structure Section where
  /-- All variables, in order. -/
  variables : Array Expr := #[]
  /-- The variables that `include` adds to every theorem. -/
  included : Array Expr := #[]
  /-- The instances that `omit` keeps out of every theorem. -/
  omitted : Array Expr := #[]

/-- Binds those of the section's variables that a theorem with this statement would take. -/
def bindVariables (around : Section) (statement : Expr) : MetaM Expr := do
  let { variables, included, omitted } := around
  let mut used ← (← (mkAppN statement included).collectFVars.run {}).2.addDependencies
  for x in variables do
    let decl ← x.fvarId!.getDecl
    let type ← instantiateMVars decl.type
    if decl.binderInfo.isInstImplicit && !omitted.contains x &&
        !type.hasAnyFVar (!used.fvarSet.contains ·) then
      used := used.add decl.fvarId
  mkForallFVars (variables.filter (used.fvarSet.contains ·.fvarId!)) statement

/--
The constants that `type` mentions. A matcher that is in `new` but not in `old` was made for this
statement, and is replaced by the constants in its patterns.
-/
def mentionsThroughMatchers (old new : Environment) (type : Expr) : Array Name :=
  (mentions #[type]).flatMap fun name =>
    match old.contains name, new.find? name with
    | false, some info@(.defnInfo _) => (classify {} (.ofRaw #[]) info).2
    | _, _ => #[name]

/-- Wraps the closed proposition `type`, whose elaboration took the environment `old` to `new`. -/
public def Statement.ofExpr (old new : Environment) (type : Expr) : Statement :=
  let mentions := mentionsThroughMatchers old new type
  let asTheorem := { name := declName, levelParams := [], type, value := .bvar 0 }
  { type, mentions, encoded := Wire.list Wire.key .empty mentions ++ encodeTheorems #[asTheorem] }

/-- Elaborates `stx`, which stands in the section `around`. Gives `none` after logging errors. -/
public def Statement.elaborate (stx : Syntax) (around : Section := {}) :
    TermElabM (Option Statement) := withRef stx <| withDeclName declName do
  let old ← getEnv
  let type ←
    instantiateMVars (← levelMVarToParam (← bindVariables around (← elabProposition stx)))
  if (← logUnassignedUsingErrorInfos (← getMVars type)) || (← MonadLog.hasErrors) then
    return none
  if type.hasSorry || type.hasMVar then
    throwError "This statement has a hole or a `sorry` in it. Fill that in first."
  return some (.ofExpr old (← getEnv) type)

/--
The errors in `log`, each on a new line that starts with `file:line:column`. One that repeats, as
under `<;>`, is given once.
-/
public def formatErrors (log : MessageLog) : IO String := do
  let errors ← (log.toList.filter (·.severity matches .error)).mapM fun error =>
    return s!"{error.fileName}:{error.pos.line}:{error.pos.column}: {← error.data.toString}"
  return "\n".intercalate errors.eraseReps

/-- The file name in the errors about a statement that was given as text. -/
def fileName : String := "statement"

/-- Parses `text` as a term, with no restriction on its syntax. -/
public def parseTerm (env : Environment) (text : String) : Except String Syntax :=
  Parser.runParserCategory env `term text fileName

/-- Why a text is not a statement. -/
public inductive ReadError where
  /-- The parser rejected the text. -/
  | unparsed (message : String)
  /-- The text parses, but does not elaborate to a proposition. -/
  | illFormed (message : String)

/-- Parses `text` with `parse`, and elaborates it. Errors are returned, and nothing is logged. -/
public def Statement.read (text : String)
    (parse : Environment → String → Except String Syntax := parseTerm) :
    CoreM (Except ReadError Statement) := do
  match parse (← getEnv) text with
  | .error message => return .error (.unparsed message)
  | .ok stx => withReader ({ · with fileName, fileMap := text.toFileMap }) do
    let statement? ← tryCatchRuntimeEx (Statement.elaborate stx).run'.run' fun error => do
      logException error
      return none
    let log ← Core.getAndEmptyMessageLog
    if let (some statement, false) := (statement?, log.hasErrors) then return .ok statement
    return .error (.illFormed (← formatErrors log))

end Interesting.Extract
