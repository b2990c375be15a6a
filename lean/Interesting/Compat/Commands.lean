module

public import Interesting.Compat.References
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

/-- The state after the imports of `text`, or their errors. A process can do this only once. -/
public def importHeader (text : String) (moduleName : Name) (options : Options) :
    IO (Except MessageLog Command.State) := do
  let input := Parser.mkInputContext text moduleName.toString
  let (header, _, messages) ← Parser.parseHeader input
  let (env, messages) ← processHeader header options messages input (leakEnv := true)
    (mainModule := moduleName)
  return if messages.hasErrors then .error messages else .ok (mkState env {} options)

/-- A command of a file, which has been run. -/
public structure RunCommand where
  /-- The command as it was parsed. -/
  written : Syntax
  /-- What was run in its place. -/
  rewritten? : Option Syntax
  /-- The state before the command. -/
  before : Command.State
  /-- The state after the command, with the messages of all commands so far. -/
  after : Command.State
  /-- The constants that the command's text refers to, if they were asked for. -/
  references : Array Reference

/--
Runs the commands of `text` that start before the byte `stop`, from the state `imported`, until
`cancelTk` is set. Each is run as `rewrite?` changes it in the environment before it, or not at all
if that gives `none`. The commands up to the first that differs from `earlier` are taken from there.
-/
public def elaborateCommands (text : String) (moduleName : Name) (imported : Command.State)
    (rewrite? : Environment → Syntax → Option Syntax) (keepsReferences : Bool) (stop : Nat)
    (earlier : Array RunCommand) (cancelTk : IO.CancelToken) : IO (Array RunCommand) := do
  let input := Parser.mkInputContext text moduleName.toString
  let mut (parser, earlier, commands) := ((← Parser.parseHeader input).2.1, earlier, #[])
  while parser.pos.byteIdx < stop do
    let before := commands.back?.elim imported RunCommand.after
    let { opts, currNamespace, openDecls, .. } := before.scopes.head!
    let (written, next, messages) := Parser.parseCommand input
      { env := before.env, options := opts, currNamespace, openDecls } parser before.messages
    if Parser.isTerminalCommand written then break
    let (rewritten?, context) := (rewrite? before.env written,
      { input with cmdPos := parser.pos, snap? := none, cancelTk? := cancelTk : Command.Context })
    parser := next
    let isSame (old : RunCommand) :=
      old.written.structRangeEq written && old.rewritten? == rewritten?
    if let some old := earlier[commands.size]?.filter isSame then
      commands := commands.push old
      continue
    earlier := #[]
    let run : CommandElabM Unit := rewritten?.forM (withLogging <| elabCommand ·)
    let state := { before with messages }
    let after := (← (run.run context |>.run state).toBaseIO).toOption.elim state (·.2)
    if ← cancelTk.isSet then break
    let references :=
      if keepsReferences then references input.fileMap after.infoState.trees.toArray else #[]
    commands := commands.push
      { written, rewritten?, before, after := { after with infoState.trees := {} }, references }
  return commands

/--
The commands of the file `text` that parse without an error in `env`, and the errors of the others.
Only what `toRun?` makes of a command is run, and affects how the later ones parse.
-/
public def parseCommands (env : Environment) (text : String) (toRun? : Syntax → Option Syntax) :
    IO (Array Syntax × MessageLog) := do
  let input := Parser.mkInputContext text "input"
  let mut log := {}
  let mut (parser, state, commands) := ((← Parser.parseHeader input).2.1, mkState env, #[])
  repeat
    let { opts, currNamespace, openDecls, .. } := state.scopes.head!
    let (command, next, errors) := Parser.parseCommand input
      { env := state.env, options := opts, currNamespace, openDecls } parser {}
    (parser, log) := (next, log ++ errors)
    if Parser.isTerminalCommand command then break
    if errors.hasErrors then continue
    commands := commands.push command
    if let some command := toRun? command then
      let ran ← runCommandElab (elabCommand command) state "" input.fileMap
      state := ran.toOption.elim state (·.2)
  return (commands, log)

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
