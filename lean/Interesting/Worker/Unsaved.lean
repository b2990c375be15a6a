module

public import Interesting.Worker.Open
public import Interesting.Worker.Steps
import Interesting.Extract.OpenFile
import Interesting.Extract.Uses
import Interesting.Extract.Wire
import Interesting.Guard
import Interesting.Worker.Checks

/-! The worker's jobs on a file that an agent is writing. -/

open Lean Elab Interesting.Compat

namespace Interesting.Worker

/-- The declaration in `command`: its keyword, name, signature and value. -/
def declarationIn? (command : Syntax) : Option Syntax :=
  command.find? fun node =>
    node[0].getAtomVal ∈ ["theorem", "lemma", "example", "def", "abbrev"] ||
      node.isOfKind ``Parser.Command.instance

/-- A command with `sorry`. -/
public structure UnfinishedCommand where
  /-- The name that it declares, as it is written. -/
  name : String
  /-- The line of its keyword, counted from 1. -/
  line : Nat
  /-- Where it starts, in bytes. -/
  position : Nat
  deriving ToJson

/-- What an agent should know of a file that was elaborated. -/
public structure Outline where
  /-- The commands that have `sorry`. -/
  unfinished : Array UnfinishedCommand
  /-- What the guard has left out, and Lean's errors, each after its line. -/
  warnings : Array String
  deriving ToJson

/-- Whether `command` is the project's own, and so needs no guard. -/
def OpenFile.isSaved (file : OpenFile) (command : RunCommand) : Bool :=
  file.unsaved?.all (·.isSaved command.written)

/-- The outline of `file`. -/
public def OpenFile.outline (file : OpenFile) : IO Outline := do
  let map := file.text.toFileMap
  let lineOf (stx : Syntax) := (map.toPosition (stx.getPos?.getD 0)).line
  let unfinished := file.commands.filterMap fun { written, rewritten?, .. } => do
    guard (rewritten?.isSome && isWrittenUnfinished written)
    let declaration ← declarationIn? written
    let name := (declaration.find? (·.isOfKind ``Parser.Command.declId)).elim
      (Guard.label declaration) (·[0].getId.toString)
    return { name, line := lineOf declaration, position := (← written.getPos?).byteIdx }
  let refusals := (file.commands.filter (!file.isSaved ·)).filterMap fun { written, before, .. } =>
    (guarded file.trust before.env written).warning?.map (s!"line {lineOf written}: {·}")
  let errors ← (file.state.messages.toArray.filter (·.severity matches .error)).mapM fun error =>
    return s!"line {error.pos.line}: {((← error.data.toString).splitOn "\n").head!}"
  return { unfinished, warnings := refusals ++ errors }

/-- The facts, the citations and the text of `file`, and its theorems' statements, for the core. -/
public def OpenFile.encode (file : OpenFile) : IO Json := do
  let read ← Extract.OpenFile.read file.state.env (terms := false) {}
  let bytes := Extract.encodeFile read.facts (.of (file.commands.flatMap (·.references))) file.text
  let statements := read.statements.get
  return toJson ((Extract.Wire.number bytes statements.size ++ statements).data.map (·.toNat))

/-- `command`, with a definition for each `example`, whose axioms could not be read otherwise. -/
def withNamedExample (command : Syntax) : Syntax :=
  command.rewriteBottomUp fun node =>
    if node.isOfKind ``Parser.Command.declaration && node[1].isOfKind ``Parser.Command.example then
      let name := mkNode ``Parser.Command.declId #[mkIdentFrom node[1][0] `example_, mkNullNode]
      node.setArg 1 <| mkNode ``Parser.Command.definition
        #[mkAtomFrom node[1][0] "def", name, node[1][1], node[1][2], mkNullNode]
    else node

/--
Works on each `sorry` in the last command of `file` that starts before the byte `position`. If it
has none, or the guard refuses its proof, the whole proof counts as one. Replies with a `Filled`,
and with the `first` and the `last` line of the command.
-/
public def fillCommand (file : OpenFile) (position : Nat) (effort : Effort) :
    Command.CommandElabM Json := do
  let noTheorem := rejected .malformed "there is no theorem at that line"
  let some command := file.commands.findRev? (·.written.getPos?.any (·.byteIdx < position))
    | return noTheorem
  let { written, before, .. } := command
  let kinds := [``Parser.Command.declValSimple, ``Parser.Command.declValEqns,
    ``Parser.Command.whereStructInst]
  let (some range, some declaration) := (written.getRange?, declarationIn? written)
    | return noTheorem
  let isWhole := isWrittenUnfinished written && !written.hasMissing &&
    (file.isSaved command || (guarded file.trust before.env written).warning?.isNone)
  unless isWhole || declaration[0].getAtomVal ∈ ["theorem", "lemma", "example"] do return noTheorem
  let map := file.text.toFileMap
  let { line := first, column } := map.toPosition range.start
  -- Empty lines keep the command in its place, for the lines of steps and errors.
  let upTo (stop : String.Pos.Raw) :=
    ("".pushn '\n' (first - 1)).pushn ' ' column ++
      String.Pos.Raw.extract file.text range.start stop
  let proof? := (declaration.find? (kinds.contains ·.getKind)).bind (·.getPos?)
  let text := if isWhole then upTo range.stop
    else s!"{(upTo (proof?.getD range.stop)).trimAsciiEnd} := by\n{"".pushn ' ' column}  sorry"
  let prepare (stx : Syntax) : Except String Syntax :=
    withNamedExample <$>
      if file.isSaved command then pure stx
      else (Guard.command before.env stx file.trust).mapError (·.message)
  set before
  match ← (fillSteps prepare text effort).run with
  | .error message => return rejected .refused message
  | .ok filled =>
    return (toJson { filled with text := (filled.text.drop (first - 1)).copy }).mergeObj
      (json% { first: $first, last: $((map.toPosition range.stop).line) })

end Interesting.Worker
