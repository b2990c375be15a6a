module

public import Interesting.Extract.Statements
public import Lean.Elab.Term
import Interesting.Extract.Mentions
import Lean.Elab.SyntheticMVars
import Lean.Meta.CollectFVars

/-! Elaborates a statement with no proof as a theorem's would be, for `rust/src/predict`. -/

open Lean Meta Elab Term

namespace Interesting.Extract

/-- A closed proposition. -/
public structure Conjecture where
  /-- The proposition. -/
  statement : Expr
  /-- The constants that a reader must know to understand it. -/
  mentions : Array Name
  /-- Those, and then the statement. -/
  encoded : ByteArray

def declName : Name := `_conjecture

/-- Elaborates `stx` to the end, and throws at the first error. -/
def strictly (stx : Syntax) (expected? : Option Expr) : TermElabM Expr :=
  withoutErrToSorry do instantiateMVars (← withSynthesize (elabTermEnsuringType stx expected?))

def proposition (stx : Syntax) : TermElabM Expr := do
  let before ← saveState
  let outcome ← try Except.ok <$> strictly stx (some (.sort .zero)) catch e => pure (.error e)
  if outcome matches .error _ || (← MonadLog.hasErrors) then
    let after ← saveState
    before.restore (restoreInfo := true)
    if let some term ← observing? (strictly stx none) then
      let type ← inferType term
      unless term.hasSorry || (← isDefEq type (.sort .zero)) do
        throwErrorAt stx "This is not a proposition. It has the type{indentExpr type}"
    after.restore (restoreInfo := true)
  ofExcept outcome

/-- Binds those of the section's `variables` that a theorem with this statement would take. -/
def close (variables : Array Expr) (statement : Expr) : MetaM Expr := do
  let mut used ← (← statement.collectFVars.run {}).2.addDependencies
  for local_ in variables do
    let decl ← local_.fvarId!.getDecl
    let type ← instantiateMVars decl.type
    if decl.binderInfo.isInstImplicit && !type.hasAnyFVar (!used.fvarSet.contains ·) then
      used := used.add decl.fvarId
  mkForallFVars (variables.filter (used.fvarSet.contains ·.fvarId!)) statement

/-- What `statement` mentions, seeing through the matchers that were made for it since `old`. -/
def ownMentions (old new : Environment) (statement : Expr) : Array Name :=
  (mentions #[statement]).flatMap fun name =>
    match old.contains name, new.find? name with
    | false, some info@(.defnInfo _) => (describe {} (.ofRaw #[]) info).2
    | _, _ => #[name]

/-- The closed proposition `statement`, whose matchers were made since `old`. -/
public def Conjecture.of (old new : Environment) (statement : Expr) : Conjecture :=
  let mentions := ownMentions old new statement
  let theorem_ := { name := declName, levelParams := [], type := statement, value := .bvar 0 }
  { statement, mentions,
    encoded := Wire.list Wire.key .empty mentions ++ encodeTheorems #[theorem_] }

/-- Elaborates `stx`, which may use `variables`. With no result, an error was logged. -/
public def Conjecture.elaborate (stx : Syntax) (variables : Array Expr := #[]) :
    TermElabM (Option Conjecture) := withRef stx <| withDeclName declName do
  let old ← getEnv
  let statement ← instantiateMVars (← levelMVarToParam (← close variables (← proposition stx)))
  if (← logUnassignedUsingErrorInfos (← getMVars statement)) || (← MonadLog.hasErrors) then
    return none
  if statement.hasSorry || statement.hasMVar then
    throwError "This statement has a hole or a `sorry` in it. Fill that in first."
  return some (.of old (← getEnv) statement)

/-- The errors in `log`, one after the other, each with its place. -/
public def describeErrors (log : MessageLog) : IO String :=
  "\n".intercalate <$> (log.toList.filter (·.severity matches .error)).mapM fun error =>
    return s!"{error.fileName}:{error.pos.line}:{error.pos.column}: {← error.data.toString}"

/-- Elaborates `stx`, which was parsed from `text`, or gives Lean's errors. It logs nothing. -/
public def Conjecture.check (text : String) (stx : Syntax) : CoreM (Except String Conjecture) :=
  withReader ({ · with fileName := "statement", fileMap := text.toFileMap }) do
    let found? ← tryCatchRuntimeEx (Conjecture.elaborate stx).run'.run' fun error => do
      logException error
      return none
    let log ← Core.getAndEmptyMessageLog
    if let (some found, false) := (found?, log.hasErrors) then return .ok found
    return .error (← describeErrors log)

end Interesting.Extract
