module

public import Interesting.Guard.Trust
import Interesting.Guard
import Lean.Parser.Command

/-! Changes a command of a file before a worker runs it: to save its work, or to make it safe. -/

open Lean

namespace Interesting.Worker

/-- `command` without `#guard_msgs`, or `none` if it starts with `#` and so declares nothing. -/
public partial def withoutQueries? (command : Syntax) : Option Syntax :=
  if command.isOfKind ``Parser.Command.in then (withoutQueries? command[2]).map (command.setArg 2)
  else if command.isOfKind ``guardMsgsCmd then command.getArgs.back? >>= withoutQueries?
  else if (command.find? (·.isAtom)).any (·.getAtomVal.startsWith "#") then none
  else command

/-- Whether `command` has a word that leaves a goal open. -/
public def isWrittenUnfinished (command : Syntax) : Bool :=
  (command.find? (·.getAtomVal ∈ ["sorry", "admit", "stop", "suggest_proof"])).isSome

/--
`command` with `proof` in place of the tactic proof of its theorem. A theorem that declares more,
with `where` or `let rec`, stays as it is.
-/
public def withProof (command proof : Syntax) : Syntax :=
  let has (kinds : List Name) := (command.find? (kinds.contains ·.getKind)).isSome
  if has [``Parser.Command.mutual, ``Parser.Term.letRecDecl, ``Parser.Term.quot,
    ``Parser.Command.quot] then command
  else Id.run <| command.replaceM fun node => do
    unless node.isOfKind ``Parser.Command.theorem || node[0].getAtomVal == "lemma" do return none
    return some <| Id.run <| node.replaceM fun value => do
      unless value.isOfKind ``Parser.Command.declValSimple &&
        value[1].isOfKind ``Parser.Term.byTactic do return none
      -- The declaration keeps its range, and loses its `termination_by`.
      let proof := proof.setInfo (.fromRef value[1] (canonical := true))
      return some ((value.setArg 1 proof).setArg 2 (value[2].setArgs #[mkNullNode, mkNullNode]))

/-- `command` with `sorry` for the tactic proof of its theorem. -/
public def withSorry (command : Syntax) : Syntax :=
  withProof command (mkNode ``Parser.Term.sorry #[mkAtom "sorry"])

/-- What the guard leaves of a command. -/
public structure Admitted where
  /-- What may be run in the command's place. -/
  command? : Option Syntax
  /-- What was left out, and why. -/
  warning? : Option String := none

/-- What may be run of the untrusted `command`. A proof that the guard refuses becomes `sorry`. -/
public def guarded (trust : Guard.Trust) (env : Environment) (command : Syntax) : Admitted :=
  match (withoutQueries? command).map (Guard.command env · trust) with
  | none => { command? := none }
  | some (.ok safe) => { command? := safe }
  | some (.error refusal) =>
    match Guard.command env (withSorry command) trust with
    | .ok stub => { command? := stub, warning? := s!"the proof was left out: {refusal.message}" }
    | .error _ => { command? := none, warning? := s!"the command was left out: {refusal.message}" }

end Interesting.Worker
