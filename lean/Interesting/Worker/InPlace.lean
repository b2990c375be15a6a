module

public import Interesting.Search.State
public import Interesting.Worker.Open
import Interesting.Base.Constants
import Interesting.Compat.Modules
import Interesting.Prove.Kernel

/-!
Checks a proof of a theorem with `sorry` at the theorem's own place in its file. So the proof uses
only what is declared above, and can be pasted there.
-/

open Lean Meta Elab Interesting.Base Interesting.Compat Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- The command that declares one theorem, in an open file. -/
public structure Place where
  /-- Lean's state before the command. -/
  state : Command.State
  /-- The command's source text. -/
  text : String
  /-- The start of `text`, up to the proof. -/
  signature : String

/-- The place of the theorem `name` in `file`, if it has a command of its own there. -/
public def OpenFile.place? (file : OpenFile) (name : Name) : Option Place := do
  let { written, before, .. } ← (file.commands ++ file.below).find? fun command =>
    command.after.env.contains name && !command.before.env.contains name
  guard (written.find? (·.isOfKind ``Parser.Command.mutual)).isNone
  let kinds := [``Parser.Command.declValSimple, ``Parser.Command.declValEqns,
    ``Parser.Command.whereStructInst]
  let proof ← written.find? (kinds.contains ·.getKind)
  let upTo := String.Pos.Raw.extract file.text (← written.getPos?)
  let text := upTo (← written.getTailPos?)
  return { state := before, text, signature := upTo (← proof.getPos?) }

/-- The command at `place` with the proof term `proof`. -/
def Place.withProof (place : Place) (proof : String) : String :=
  s!"{place.signature}:= {proof}"

/-- The environment after the command at `place` with `proof`, unless Lean reports an error. -/
public def Place.declare? (place : Place) (proof : String) : IO (Option Environment) := do
  let text := place.withProof proof
  let .ok stx := Parser.runParserCategory place.state.env `command text | return none
  let outcome ← runCommandElab (Command.elabCommand stx) { place.state with messages := {} }
    "input" text.toFileMap
  let .ok (_, after) := outcome | return none
  return if after.messages.hasErrors then none else after.env

/-- Whether `proof` proves the theorem `name` at `place`, on the standard axioms alone. -/
public def Place.accepts (place : Place) (name : Name) (proof : String) : CoreM Bool := do
  let some env ← place.declare? proof | return false
  withEnv env (hasStandardAxioms name)

/-- The theorem `info`, whose proof has `sorry`, for a search in `file`. -/
def OpenFile.unfinished (file : OpenFile) (info : ConstantInfo) : Unfinished where
  name := info.name
  type := atLowestUniverse info.type
  replace? proofs := do
    let some place := file.place? info.name | return none
    let some (.thmInfo stub) := (← place.declare? "sorry").bind (·.find? info.name) | return none
    -- The search's lemmas are about `Type`, and the theorem may have a universe.
    let lifted (proof : String) := stub.levelParams.map fun level =>
      proof.replace " : Type}" s!" : Type {level}}"
    for proof in ← proofs stub.value.getNumHeadLambdas do
      if let some proof ← (proof :: lifted proof).eraseDups.findM? (place.accepts info.name ·) then
        return some { old := place.text, new := place.withProof proof }
    return none

/-- How many theorems with `sorry` one search takes up. -/
def maxUnfinished : Nat := 12

/--
The theorems with `sorry` that a search in `file` takes up: those of `names`, and those below whose
statements can be written where it runs.
-/
public def OpenFile.unfinishedTheorems (file : OpenFile) (names : Array Name) : Array Unfinished :=
  let env := file.state.env
  let above := (names.filter (hasOwnSorry env ·)).filterMap (env.find? ·)
  let commands := file.below.filter (isWrittenUnfinished ·.written)
  let below := commands.flatMap fun { before, after, .. } =>
    (localConstants after.env).filter fun info =>
      info.isTheorem && !before.env.contains info.name &&
        !(privateToUserName info.name).isInternalDetail &&
        info.type.getUsedConstants.all env.contains
  ((above ++ below).take maxUnfinished).map file.unfinished

end Interesting.Worker
