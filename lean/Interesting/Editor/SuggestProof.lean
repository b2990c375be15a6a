module

public meta import Interesting.Compat.Declarations
public meta import Interesting.Editor.Options
public meta import Interesting.Editor.ProofEdit
public meta import Interesting.Prove
public meta import Interesting.Prove.Kernel
public meta import Lean.Elab.Tactic.Try

/-! The tactic `suggest_proof`, and its place among the tactics that `try?` tries. -/

open Lean Meta Elab Tactic Interesting.Prove

meta section

namespace Interesting

/--
`suggest_proof` searches for a proof of the main goal, by induction if need be, and invents the
lemmas that the proof needs. It closes the goal, and offers a script that works without
`Interesting`. If the goal is false, it shows a counterexample. Otherwise it offers the best partial
proof, and the tested lemmas that would finish it.

`suggest_proof [foo, bar]` also uses the theorems, and unfolds the definitions, that are named. See
the options `interesting.prove.*`, and `trace.interesting.prove`.
-/
syntax (name := suggestProof) "suggest_proof" (" [" withoutPosition(ident,*,?) "]")? : tactic

/-- What `try?` runs in place of `suggest_proof`, once all else has failed. Internal. -/
syntax (name := suggestProofForTry) "suggest_proof_for_try?" : tactic

namespace Editor

/-- The heartbeat limit of running a script that was found. It is half of Lean's default. -/
def scriptHeartbeats : Nat := 100000

/-- Runs `x` so that its work does not count against the `maxHeartbeats` of the user's theorem. -/
def withOwnBudget {α : Type} (x : TacticM α) : TacticM α := do
  let spent ← IO.getNumHeartbeats
  try withHeartbeats 0 x finally IO.setNumHeartbeats spent

/-- Throws that the goal is false, with the `lines` of a counterexample. -/
def throwFalse (lines : Array MessageData) : MetaM Unit :=
  let values := m!" Counterexample:{indentD (MessageData.joinSep lines.toList "\n")}"
  throwError "suggest_proof: the goal is false.{if lines.isEmpty then m!"" else values}"

/-- Searches for a proof of `goal`, with the limits that the options set. -/
def searchProof (goal : MVarId) (hints : Array Name) :
    TermElabM (Except Failure (List Script)) := do
  let (options, data) := (← getOptions, ← Goal.of goal)
  if data.statement.hasMVar then
    throwError "suggest_proof: the goal has metavariables. Fill them in first."
  let (tests, seed) := (interesting.tests.get options, interesting.seed.get options)
  let trial : Trial := { cases := tests, steps := interesting.steps.get options, seed }
  if let some lines ← data.counterexample? trial then throwFalse lines
  let config : Prove.Config := {
    heartbeats := interesting.prove.heartbeats.get options
    maxCost := interesting.prove.maxCost.get options
    inventsLemmas := interesting.prove.lemmas.get options
    searchesLibrary := interesting.prove.library.get options
    tests, seed }
  prove config (← Lemmas.around data.statement hints) goal

/-- Runs the tactics `lines` on `goal`, and tells whether they have closed it. They log nothing. -/
def closeWith (goal : MVarId) (lines : Array String) : TermElabM Bool := do
  let (saved, messages) := (← saveState, ← Core.getAndEmptyMessageLog)
  let left? ←
    withEnableInfoTree false (runTactic? ("\n".intercalate lines.toList) [goal] scriptHeartbeats)
  unless left? matches some [] do saved.restore
  Core.setMessageLog messages
  return left? matches some []

/-- The first way to write `script` with its lemmas as theorems that Lean accepts for `goal`. -/
def separateForm? (script : Script) (goal : MVarId) : TermElabM (Option SeparateForm) := do
  if script.lemmas.isEmpty then return none
  let scope : Command.Scope := {
    header := "", opts := ← getOptions, currNamespace := ← getCurrNamespace, openDecls := ←
      getOpenDecls
    levelNames := (← Term.getLevelNames).filter (!isGeneratedLevel ·) }
  (← script.separateForms (← Term.getLevelNames)).findM? fun form => withoutModifyingElabState do
    modifyEnv Compat.scratchEnvironment
    for text in form.declarations do
      let .ok stx := Parser.runParserCategory (← getEnv) `command text | return false
      let .ok after ← (runCommand scope text stx).run | return false
      setEnv after.env
    closeWith goal form.lines

/--
Closes `goal` with the first text of `scripts` that Lean accepts. Gives that script and its text.
-/
def closeWithScripts (goal : MVarId) (scripts : List Script) :
    TermElabM (Script × Array String) := do
  for script in scripts do
    if let some lines ← (← script.inlineForms).findM? (closeWith goal) then return (script, lines)
  throwError "suggest_proof: a proof was found, but Lean does not accept its text:{
    indentD ("\n".intercalate ((← scripts.head!.inlineForms).headD #[]).toList)}"

/--
Throws what the search for `goal` has left: its open goals, its lemmas, and the partial proof.
-/
def throwFailure {α : Type} (goal : MVarId) (failure : Failure) : TermElabM α := do
  if let some lines := failure.counterexample? then throwFalse lines
  let part (title : String) (items : Array String) (gap : String) : MessageData :=
    if items.isEmpty then m!"" else m!"\n\n{title}{indentD (gap.intercalate items.toList)}"
  let advice :=
    if failure.stop == .time then " Raise `interesting.prove.heartbeats` to search longer." else ""
  let mut message := m!"suggest_proof: no proof was found: {failure.description}.{advice}"
  unless failure.sketch.proof matches .open _ do
    message := message ++ part "These goals stay open:" failure.goals "\n\n" ++
      part "These lemmas passed tests, and are not proved. The partial proof assumes them:"
        failure.lemmas "\n"
    let lines? ← (← failure.sketch.inlineForms).findM? fun lines =>
      withoutModifyingElabState (closeWith goal lines)
    if let (some lines, some range) := (lines?, (← getRef).getRange?) then
      message := message ++ (← MessageData.hint "The best partial proof:"
        #[← inlineSuggestion range lines "Try this: the partial proof"])
  throwError message

/-- The elaborator of `suggest_proof`. -/
@[tactic suggestProof]
public def evalSuggestProof : Tactic := fun stx => withMainContext <| withOwnBudget do
  let names := stx[1][1].getSepArgs
  -- Every local hypothesis is used anyway.
  let globals ← names.filterM fun name => return ((← getLCtx).findFromUserName? name.getId).isNone
  let goal ← getMainGoal
  let scripts ← match ←
    searchProof goal (← globals.mapM (realizeGlobalConstNoOverloadWithInfo ·)) with
    | .ok scripts => pure scripts
    | .error failure => throwFailure goal failure
  let copy ← (← Goal.of goal).toMVar
  let (script, lines) ← closeWithScripts goal scripts
  replaceMainGoal []
  let some range := stx.getRange? | return
  let offer (title : String) (suggestion : Hint.Suggestion) : TacticM Unit := do
    logInfo m!"{title}{← Hint.mkSuggestionsMessage #[suggestion] stx none (forceList := false)}"
  let title := if lines.size == 1 then s!"Try this: {lines[0]!}" else "Try this: the proof"
  offer "Try this:" (← inlineSuggestion range lines title)
  if let some form ← separateForm? script copy then
    offer "Or, with the lemmas as theorems above:" (← separateSuggestion range form)

/--
`try?` runs each registered tactic once before its own, to read its suggestions. This one fails
then, so that a goal which `try?` can prove costs no search.
-/
@[tactic suggestProofForTry]
public def evalOutsideTry : Tactic := fun _ => throwError "this is for `try?`: use `suggest_proof`"

/-- Runs the search when its turn in `try?` has come, and gives the script as the suggestion. -/
@[try_tactic suggestProofForTry]
public def evalInsideTry : Try.TryTactic := fun _ => liftM <| withMainContext <| withOwnBudget do
  let goal ← getMainGoal
  let .ok scripts ← searchProof goal #[] | throwError "suggest_proof: no proof was found"
  let (_, lines) ← closeWithScripts goal scripts
  replaceMainGoal []
  -- `try?` would join a sequence with `;`, and a `have … := by` would swallow what follows it.
  let text := if let #[line] := lines then line else s!"exact {byBlock lines}"
  return ⟨← ofExcept (Parser.runParserCategory (← getEnv) `tactic text)⟩

/-- Registers the search with `try?`. -/
@[try_suggestion]
public def suggestionForTry (_ : MVarId) (_ : Try.Info) : MetaM (Array (TSyntax `tactic)) :=
  return #[← `(tactic| suggest_proof_for_try?)]

end Interesting.Editor
