module

public import Lean.Elab.Command
import Lean.Elab.Import

/-! Runs commands and whole files without Lean's front end, by building its context and state. -/

open Lean Elab Command

namespace Interesting.Compat

/-- Runs `action` in `state`, as a command of the file `fileName` with the text `fileMap`. -/
public def runCommandElab {α : Type} (action : CommandElabM α) (state : Command.State)
    (fileName : String) (fileMap : FileMap := default) (cancelTk? : Option IO.CancelToken := none) :
    BaseIO (Except Exception (α × Command.State)) :=
  ((action.run { fileName, fileMap, snap? := none, cancelTk? }).run state).toBaseIO

/-- The state for running one command in `env` and `scope`, with info trees recorded. -/
public def commandState (env : Environment) (scope : Scope) (maxRecDepth : Nat) : Command.State :=
  { env, maxRecDepth, scopes := [scope], infoState.enabled := true }

/--
Imports the header of `text`, and elaborates each command as `rewrite?` changes it, skipping those
for which that gives `none`. Returns the state at the end and each command with the state before it,
or the messages of a failed import. A process can do this only once.
-/
public def elaborateFile (text : String) (moduleName : Name) (options : Options)
    (rewrite? : Syntax → Option Syntax) :
    IO (Except MessageLog (Command.State × Array (Syntax × Command.State))) := do
  let input := Parser.mkInputContext text moduleName.toString
  let (header, start, messages) ← Parser.parseHeader input
  let (env, messages) ← processHeader header options messages input (leakEnv := true)
    (mainModule := moduleName)
  if messages.hasErrors then return .error messages
  let mut (state, parser, commands) := (mkState env {} options, start, #[])
  repeat
    let { opts, currNamespace, openDecls, .. } := state.scopes.head!
    let (command, next, messages) := Parser.parseCommand input
      { env := state.env, options := opts, currNamespace, openDecls } parser state.messages
    if Parser.isTerminalCommand command then break
    let context : Command.Context :=
      { input with cmdPos := parser.pos, snap? := none, cancelTk? := none }
    (state, parser) := ({ state with messages }, next)
    let some command := rewrite? command | continue
    commands := commands.push (command, state)
    let run : CommandElabM Unit := withLogging (elabCommand command)
    if let .ok (_, after) ← (run.run context |>.run state).toBaseIO then state := after
  return .ok (state, commands)

/--
Where the command that holds `position` starts in the current file, with its docstring and its
attributes. A tactic is not told, so the file is parsed again with the notation that is in scope
now.
-/
public def commandStart (position : String.Pos.Raw) : CoreM String.Pos.Raw := do
  let input := Parser.mkInputContext (← getFileMap).source (← getFileName)
  let context : Parser.ParserModuleContext := {
    env := ← getEnv, options := ← getOptions
    currNamespace := ← getCurrNamespace, openDecls := ← getOpenDecls }
  let mut (_, parser, _) ← Parser.parseHeader input
  repeat
    Core.checkInterrupted
    let (command, next, _) := Parser.parseCommand input context parser {}
    if next.pos > position || Parser.isTerminalCommand command then
      return command.getPos?.getD parser.pos
    parser := next

/-- The names of the section variables that `include` adds to every theorem in `scope`. -/
public def includedVariables (scope : Scope) : List Name :=
  (scope.includedVars.filter (· ∉ scope.omittedVars)).map (·.eraseMacroScopes)

/-- The section variables that `include` names in `scope`, and those that `omit` names. -/
public def includedAndOmitted (scope : Scope) : TermElabM (Array Expr × Array Expr) := do
  let variables := (← read).sectionFVars
  return (scope.includedVars.toArray.filterMap variables.find?,
    scope.omittedVars.toArray.filterMap variables.find?)

end Interesting.Compat
