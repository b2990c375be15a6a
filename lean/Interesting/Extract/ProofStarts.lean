module

public import Lean.Environment
import Interesting.Compat.Commands
import Lean.Parser.Command
import Lean.Parser.Syntax

/-! Finds where the proofs of a file start, with Lean's own parser. -/

open Lean Parser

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
  return (← Compat.parseCommands env text (Option.guard changesParsing)).1.flatMap valueStarts

end Interesting.Extract
