module

public import Interesting.Worker.Open
import Interesting.Base.Text
import Interesting.Compat.Commands
import Interesting.Compat.Declarations
import Interesting.Prove
import Interesting.Prove.Kernel
import Interesting.Prove.Layout
import Interesting.Prove.Tactic
import Interesting.Search.State
import Interesting.Test

/-!
The worker's jobs on a theorem with `sorry`. A proof is searched for at the theorem's own place in
its file, so it uses only what is declared above, and can be pasted there.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- Whether the proof of the theorem `name` has `sorry`, itself or in a part that Lean split off. -/
public partial def hasOwnSorry (env : Environment) (name : Name) (part := name) : Bool :=
  let isPart (used : Name) := used != part &&
    (privateToUserName name).isPrefixOf (privateToUserName used) &&
    ((privateToUserName used).isInternalDetail ||
      (Compat.declarationLine? env part).getD 0 < (Compat.declarationLine? env used).getD 0)
  ((env.find? part).bind (·.value? (allowOpaque := true))).any fun proof =>
    proof.hasSorry ||
      proof.getUsedConstants.any fun used => isPart used && hasOwnSorry env name used

/-- What is known of a theorem with `sorry`. The fields' names are those of the JSON. -/
public structure SorryStatus where
  /-- `false`, `proved`, `tested` or `untested`. -/
  status : String
  /-- The counterexample, the number of cases, or what stood in the way. -/
  detail : String
  /-- The text to put after the theorem's `:=`. -/
  proof : Option String := none
  deriving ToJson

/-- Tests the statement of the theorem `name`. -/
public def testTheorem (name : Name) (seed : Nat) : TermElabM SorryStatus := do
  let some info := (← getEnv).find? name
    | return { status := "untested", detail := "its source file no longer declares it" }
  let run : Test.TestM SorryStatus := do
    match ← Test.test info.type Test.defaultCases seed with
    | .refuted property values =>
      let lines ← property.counterexample values
      return { status := "false", detail := ← counterexampleText lines }
    | verdict =>
      let status := if verdict matches .passed _ then "tested" else "untested"
      return { status, detail := ← verdict.summary.toString }
  run.run' { compiler := { approximateQuantifiers := false } }

/-- The source text of `command` before its proof, if it declares a single theorem. -/
def signatureText? (source : String) (command : Syntax) : Option String := do
  guard (command.find? (·.isOfKind ``Parser.Command.mutual)).isNone
  let kinds := [``Parser.Command.declValSimple, ``Parser.Command.declValEqns,
    ``Parser.Command.whereStructInst]
  let proof ← command.find? (kinds.contains ·.getKind)
  return String.Pos.Raw.extract source (← command.getPos?) (← proof.getPos?)

/-- The environment after the command `text` in `state`, unless Lean reports an error. -/
def declared? (state : Command.State) (text : String) : IO (Option Environment) := do
  let .ok stx := Parser.runParserCategory state.env `command text | return none
  let outcome ← Compat.runCommandElab (Command.elabCommand stx) { state with messages := {} }
    "input" text.toFileMap
  let .ok (_, after) := outcome | return none
  return if after.messages.hasErrors then none else after.env

/--
Searches for a proof of the theorem `name`, whose source text up to its proof is `signature`, and
which is declared in `state`. The status `unproved` leaves the result of the test standing.
-/
def searchInPlace (state : Command.State) (signature : String) (name : Name)
    (config : Prove.Config) : TermElabM SorryStatus := do
  let unproved (detail : String) : SorryStatus := { status := "unproved", detail }
  let withProof (proof : String) := declared? state s!"{signature}:= {proof}"
  let some (.thmInfo info) := (← withProof "sorry").bind (·.find? name)
    | return unproved "its statement does not stand without its proof"
  unless info.type.getUsedConstants.all state.env.contains do
    return unproved "its statement needs a `match` or a proof of its own"
  Term.withDeclName name <| Term.withLevelNames info.levelParams <|
    inNamespaceOf (privateToUserName name) <| lambdaTelescope info.value fun xs _ => do
      let goal ← mkGoal (← instantiateForall info.type xs)
      match ← prove config (← Lemmas.around info.type) goal with
      | .error { counterexample? := some lines, .. } =>
        return { status := "false", detail := ← counterexampleText lines }
      | .error failure => return unproved failure.description
      | .ok scripts =>
        for script in scripts do
          for proof in (← script.inlineForms).map byBlock do
            let some env ← withProof proof | continue
            if (← (checkAxioms env name).run).isOk then
              return { status := "proved", detail := "", proof }
        return unproved "Lean did not accept the proof that was found"

/-- Searches for `seconds` for a proof of the theorem `name` of `file`. -/
public def proveInPlace (file : OpenFile) (name : Name) (seconds seed : Nat) : IO SorryStatus := do
  let some (command, state) := file.commands.findRev? (!·.2.env.contains name)
    | throw (.userError s!"{name} is not declared in this file")
  let some signature := signatureText? file.text command
    | return { status := "unproved", detail := "it is not declared by a command of its own" }
  let config := { Prove.Config.within seconds ((← IO.monoMsNow) + 1000 * seconds) with seed }
  runAt state <| Command.liftTermElabM <| withHeartbeats 0 <|
    searchInPlace state signature name config

end Interesting.Worker
