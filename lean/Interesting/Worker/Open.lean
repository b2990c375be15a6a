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

/--
Elaborates `source`, and gives the state at its end and its errors. A process can do this once.
-/
public def Source.open (source : Source) : IO (Command.State × String) := do
  Compat.prepareImports
  let options := Elab.async.set (source.options.foldl setOption {}) false
  match ← Compat.elaborateFile source.text source.module options withoutQueries? with
  | .error messages => throw (.userError (← Extract.formatErrors messages))
  | .ok state => return ({ state with messages := {} }, ← Extract.formatErrors state.messages)

end Interesting.Worker
