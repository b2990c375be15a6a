module

public import Interesting.Compat.Commands
public import Interesting.Worker.Rewrite
import Interesting.Compat.Modules
import Interesting.Extract.Elaborate
import Interesting.Prove.Axioms

/-!
Elaborates the file in which a worker does its jobs. A file from the editor comes with what the
language server knows of it, and its tactic proofs are then not run again. Unsaved text from an
agent passes the guard.
-/

open Lean Elab Interesting.Compat

namespace Interesting.Worker

/-- What the language server knows of the file that it has open. Places are offsets in bytes. -/
public structure Elaborated where
  /-- The place of the command that asks. Jobs run there, and not at the end of the file. -/
  position : Nat
  /-- The places of the declarations above that rest on the standard axioms alone. -/
  trusted : Array Nat
  /-- The places of the other declarations above. -/
  untrusted : Array Nat
  deriving FromJson

/-- What is known of a file whose text cannot be trusted. Places are offsets in bytes. -/
public structure Unsaved where
  /-- Up to where the text is that of the project's own source, and so needs no guard. -/
  saved : Nat
  /-- The commands that start before this place are run. -/
  position : Nat
  deriving FromJson

/-- Whether `command` lies in the part of the text that is the project's own. -/
public def Unsaved.isSaved (unsaved : Unsaved) (command : Syntax) : Bool :=
  command.getTailPos?.any (·.byteIdx ≤ unsaved.saved)

/-- A Lean file, as the Rust core sends it. -/
public structure Source where
  /-- The file's text. -/
  text : String
  /-- The name of the file's module. -/
  «module» : Name
  /-- The options that the file is elaborated with. Each is a Boolean, a string or a number. -/
  options : Array (Name × Json)
  /-- What the language server knows, if the file is open in it. -/
  elaborated : Option Elaborated
  /-- How much of the text is saved, if it comes from an agent. -/
  unsaved : Option Unsaved
  /-- What the user trusts beyond the guard's lists. -/
  trust : Guard.Trust
  deriving FromJson

/-- Sets one of `Source.options`. -/
def setOption (options : Options) : Name × Json → Options
  | (name, .bool value) => options.setBool name value
  | (name, .str value) => options.set name value
  | (name, value) => value.getNat?.toOption.elim options (options.set name)

/-- `command` without the work that the language server has done, or `none` if that is all. -/
def Elaborated.shorten? (known : Elaborated) (command : Syntax) : Option Syntax := do
  let range ← command.getRange?
  let isHere (place : Nat) := range.contains ⟨place⟩
  let (isTrusted, isUntrusted) := (known.trusted.any isHere, known.untrusted.any isHere)
  guard (!command[1].isOfKind ``Parser.Command.example)
  let command ← withoutQueries? command <|> if isTrusted || isUntrusted then some command else none
  if isWrittenUnfinished command || range.start.byteIdx ≥ known.position then
    return withSorry command
  return if isTrusted && !isUntrusted then withProof command (mkCIdent Prove.checkedInEditor)
    else command

/-- A file that was elaborated. -/
public structure OpenFile where
  /-- The text that the positions of the commands refer to. -/
  text : String
  /-- Lean's state where the jobs run. -/
  state : Command.State
  /-- The commands above that place. -/
  commands : Array RunCommand
  /-- The commands below it, up to the last `sorry`, or as far as there was time for. -/
  below : Array RunCommand
  /-- How much of the text is saved, if it comes from an agent. -/
  unsaved? : Option Unsaved
  /-- What the user trusts beyond the guard's lists. -/
  trust : Guard.Trust

/-- Runs `action` as a command in `state`. Its changes to the state are dropped. -/
public def runAt {α : Type} (state : Command.State) (action : Command.CommandElabM α)
    (cancelTk? : Option IO.CancelToken := none) : IO α := do
  match ← runCommandElab action state (fileName := "suggest") (cancelTk? := cancelTk?) with
  | .ok (value, _) => return value
  | .error error => throw (.userError (← error.toMessageData.toString))

/-- Lean's state after the imports of `source`. A process can do this once. -/
public def Source.import (source : Source) : IO Command.State := do
  prepareImports
  let options := Elab.async.set (source.options.foldl setOption {}) false
  match ← importHeader source.text source.module options with
  | .error messages => throw (.userError (← Extract.formatErrors messages))
  | .ok state =>
    if source.elaborated.isNone then return state
    let type := .forallE `p (.sort .zero) (.bvar 0) .implicit
    let declaration := { name := Prove.checkedInEditor, levelParams := [], type, isUnsafe := false }
    let declare : CoreM Environment := addDecl (.axiomDecl declaration) *> getEnv
    return { state with env := ← runAt state (Command.liftCoreM declare) }

/-- What is run in place of the `command` of `source`, which was parsed in `env`. -/
def Source.rewrite? (source : Source) (env : Environment) (command : Syntax) : Option Syntax :=
  match source.elaborated, source.unsaved.all (·.isSaved command) with
  | some known, _ => known.shorten? command
  | none, true => withoutQueries? command
  | none, false => (guarded source.trust env command).command?

/-- For how many milliseconds the commands below the one that asks are elaborated, at most. -/
def belowMillis : UInt32 := 3000

/--
Elaborates `source` from the state `imported`, until `cancelTk` is set. Those of the `earlier`
commands that are unchanged are not run again.
-/
public def Source.open (source : Source) (imported : Command.State) (earlier : Array RunCommand)
    (cancelTk : IO.CancelToken) : IO OpenFile := do
  let text := source.text.crlfToLf
  let position :=
    (source.elaborated.map (·.position) <|> source.unsaved.map (·.position)).getD text.utf8ByteSize
  let elaborate :=
    elaborateCommands text source.module imported source.rewrite? source.unsaved.isSome
  let commands ← elaborate position earlier cancelTk
  let state := commands.back?.elim imported (·.after)
  let file : OpenFile :=
    { text, state, commands, below := #[], unsaved? := source.unsaved, trust := source.trust }
  let afterLastSorry := text.utf8ByteSize - ((text.splitOn "sorry").getLastD "").utf8ByteSize
  if afterLastSorry ≤ position || source.unsaved.isSome || (← cancelTk.isSet) then return file
  -- The text below may be half typed, and an edit there does not start the command again.
  let timeout ← IO.CancelToken.new
  discard <| BaseIO.asTask (IO.sleep belowMillis *> timeout.set) .dedicated
  let all ← elaborate afterLastSorry commands timeout
  return { file with below := all.drop commands.size }

end Interesting.Worker
