module

public import Lean.Environment
import Interesting.Compat.Commands
import Lean.Elab.BuiltinCommand
import Lean.Parser.Command
import Lean.Parser.Syntax

/-! Finds where the proofs of a file start, with Lean's own parser. -/

open Lean Elab Parser

namespace Interesting.Extract

/-- The offsets in bytes at which the declarations in `stx` have their `:=`, `where` or first `|`. -/
partial def valueStarts (stx : Syntax) : Array Nat :=
  let values := [``Command.declValSimple, ``Command.declValEqns, ``Command.whereStructInst]
  if stx.getKind ∈ values then stx.getPos?.toArray.map (·.byteIdx)
  else if stx.isQuot then #[]
  else stx.getArgs.flatMap valueStarts

/-- Whether `command` changes how later ones parse, beyond what its compiled module holds. -/
def changesParsing (command : Syntax) : Bool :=
  let kind := command.getKind
  kind ∈ [``Command.open, ``Command.namespace, ``Command.section, ``Command.end] ||
    kind ∈ [``Command.notation, ``Command.mixfix, ``Command.macro, ``Command.syntax] &&
      (command.find? (·.isOfKind ``Term.local)).isSome

/--
The offsets in bytes at which the proofs in the file `text` start. `env` has imported the file's
module, and so has its notation. A command that does not parse is left out.
-/
public def proofStarts (env : Environment) (text : String) : IO (Array Nat) := do
  let input := mkInputContext text ""
  let mut (_, position, _) ← parseHeader input
  let mut (state, starts) := (Command.mkState env, #[])
  repeat
    let { opts, currNamespace, openDecls, .. } := state.scopes.head!
    let (command, next, errors) :=
      parseCommand input { env := state.env, options := opts, currNamespace, openDecls } position {}
    position := next
    if isTerminalCommand command then break
    if changesParsing command then
      let ran ← Compat.runCommandElab (Command.elabCommand command) state "" input.fileMap
      state := ran.toOption.elim state (·.2)
    else unless errors.hasErrors do starts := starts ++ valueStarts command
  return starts

end Interesting.Extract
