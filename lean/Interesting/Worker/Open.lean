module

public import Lean.Elab.Command
import Interesting.Compat.Commands
import Interesting.Compat.Modules
import Interesting.Extract.Elaborate

/-! Elaborates the file at whose end a worker does its jobs. -/

open Lean Elab

namespace Interesting.Worker

/-- A Lean file, as the Rust core sends it. -/
public structure Source where
  /-- The file's text. -/
  text : String
  /-- The name of the file's module. -/
  «module» : Name
  /-- The options that the file is elaborated with. Each is a Boolean, a string or a number. -/
  options : Array (Name × Json)
  deriving FromJson

/-- Sets one of `Source.options`. -/
def setOption (options : Options) : Name × Json → Options
  | (name, .bool value) => options.setBool name value
  | (name, .str value) => options.set name value
  | (name, value) => value.getNat?.toOption.elim options (options.set name)

/-- `command` without `#guard_msgs`, or `none` if it starts with `#` and so declares nothing. -/
partial def withoutQueries? (command : Syntax) : Option Syntax :=
  if command.isOfKind ``Parser.Command.in then (withoutQueries? command[2]).map (command.setArg 2)
  else if command.isOfKind ``guardMsgsCmd then command.getArgs.back? >>= withoutQueries?
  else if (command.find? (·.isAtom)).any (·.getAtomVal.startsWith "#") then none
  else command

/-- A file that was elaborated. -/
public structure OpenFile where
  /-- The text that the positions of the commands refer to. -/
  text : String
  /-- Lean's state at the end of the file. -/
  state : Command.State
  /-- Each command, with Lean's state before it. -/
  commands : Array (Syntax × Command.State)

/-- Elaborates `source`, and gives its errors too. A process can do this once. -/
public def Source.open (source : Source) : IO (OpenFile × String) := do
  Compat.prepareImports
  let options := Elab.async.set (source.options.foldl setOption {}) false
  match ← Compat.elaborateFile source.text source.module options withoutQueries? with
  | .error messages => throw (.userError (← Extract.formatErrors messages))
  | .ok (state, commands) =>
    return ({ text := source.text.crlfToLf, state := { state with messages := {} }, commands },
      ← Extract.formatErrors state.messages)

/-- Runs `action` as a command in `state`. Its changes to the state are dropped. -/
public def runAt {α : Type} (state : Command.State) (action : Command.CommandElabM α) : IO α := do
  match ← Compat.runCommandElab action state (fileName := "suggest") with
  | .ok (value, _) => return value
  | .error error => throw (.userError (← error.toMessageData.toString))

end Interesting.Worker
