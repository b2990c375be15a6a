module

public import Interesting.Worker.InPlace
import Interesting.Base.Text
import Interesting.Prove
import Interesting.Test

/-! The worker's jobs on a theorem with `sorry`: to test it, and to prove it in its own place. -/

open Lean Meta Elab Interesting.Base Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- What is known of a theorem with `sorry`. The fields' names are those of the JSON. -/
public structure SorryStatus where
  /-- `false`, `proved`, `tested` or `untested`. -/
  status : String
  /-- The counterexample, the number of cases, or what stood in the way. -/
  detail : String
  /-- The text to put after the theorem's `:=`. -/
  proof : Option String := none
  deriving ToJson

/-- Tests the closed `statement`. -/
public def testStatement (statement : Expr) (seed : Nat) : TermElabM SorryStatus := do
  let run : Test.TestM SorryStatus := do
    match ← Test.test statement Test.defaultCases seed with
    | .refuted property values =>
      let lines ← property.counterexample values
      return { status := "false", detail := ← counterexampleText lines }
    | verdict =>
      let status := if verdict matches .passed _ then "tested" else "untested"
      return { status, detail := ← verdict.summary.toString }
  run.run' { compiler := { approximateQuantifiers := false } }

/-- Tests the statement of the theorem `name`. -/
public def testTheorem (name : Name) (seed : Nat) : TermElabM SorryStatus := do
  let some info := (← getEnv).find? name
    | return { status := "untested", detail := "its source file no longer declares it" }
  testStatement info.type seed

/--
Searches for a proof of the theorem `name` at `place`. The status `unproved` leaves the result of
the test standing.
-/
def searchInPlace (place : Place) (name : Name) (config : Prove.Config) :
    TermElabM SorryStatus := do
  let unproved (detail : String) : SorryStatus := { status := "unproved", detail }
  let some (.thmInfo info) := (← place.declare? "sorry").bind (·.find? name)
    | return unproved "its statement does not stand without its proof"
  unless info.type.getUsedConstants.all place.state.env.contains do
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
            if ← place.accepts name proof then return { status := "proved", detail := "", proof }
        return unproved "Lean did not accept the proof that was found"

/-- Searches for `seconds` for a proof of the theorem `name` of `file`. -/
public def proveInPlace (file : OpenFile) (name : Name) (seconds seed : Nat) : IO SorryStatus := do
  let some place := file.place? name
    | return { status := "unproved", detail := "it is not declared by a command of its own" }
  let config := { Prove.Config.within seconds ((← IO.monoMsNow) + 1000 * seconds) with seed }
  runAt place.state <| Command.liftTermElabM <| withHeartbeats 0 (searchInPlace place name config)

end Interesting.Worker
