module

public import Lean.Elab.Command
import Interesting.Extract.Elaborate
import Interesting.Extract.Serve
import Lean.Elab.Import

/-! Elaborates the file at whose end a worker works. -/

open Lean Elab

namespace Interesting.Suggest

/-- A Lean file. -/
public structure Source where
  /-- Its text. -/
  text : String
  /-- Its module's name. -/
  «module» : Name
  /-- The options that it is elaborated with. -/
  options : Array (Name × Json)
  deriving FromJson, ToJson

def setOption (options : Options) : Name × Json → Options
  | (name, .bool value) => options.setBool name value
  | (name, .str value) => options.set name value
  | (name, value) => value.getNat?.toOption.elim options (options.set name)

/-- What of `command` can declare anything. One that starts with `#` only asks. -/
partial def effective? (command : Syntax) : Option Syntax :=
  if command.isOfKind ``Parser.Command.in then (effective? command[2]).map (command.setArg 2)
  else if command.isOfKind ``guardMsgsCmd then command.getArgs.back? >>= effective?
  else if (command.find? (·.isAtom)).any (·.getAtomVal.startsWith "#") then none
  else command

/-- The state at the end of `source`, and its errors. A process can do this only once. -/
public def Source.open (source : Source) : IO (Command.State × String) := do
  Extract.prepareImports
  let input := Parser.mkInputContext source.text source.module.toString
  let options := Elab.async.set (source.options.foldl setOption {}) false
  let (header, start, messages) ← Parser.parseHeader input
  let (env, messages) ← processHeader header options messages input (leakEnv := true)
    (mainModule := source.module)
  if messages.hasErrors then throw (.userError (← Extract.describeErrors messages))
  let mut (state, parser) := (Command.mkState env {} options, start)
  repeat
    let { opts, currNamespace, openDecls, .. } := state.scopes.head!
    let (command, next, messages) := Parser.parseCommand input
      { env := state.env, options := opts, currNamespace, openDecls } parser state.messages
    if Parser.isTerminalCommand command then break
    let context : Command.Context :=
      { input with cmdPos := parser.pos, snap? := none, cancelTk? := none }
    (state, parser) := ({ state with messages }, next)
    let some command := effective? command | continue
    let run : Command.CommandElabM Unit := withLogging (Command.elabCommand command)
    if let .ok (_, after) ← (run.run context |>.run state).toBaseIO then state := after
  return ({ state with messages := {} }, ← Extract.describeErrors state.messages)

end Interesting.Suggest
