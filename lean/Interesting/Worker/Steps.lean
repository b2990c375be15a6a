module

public import Lean.Elab.Command
import Interesting.Base.Text
import Interesting.Compat.Commands
import Interesting.Compat.InfoTrees
import Interesting.Compat.Modules
import Interesting.Extract.Elaborate
import Interesting.Prove
import Interesting.Prove.Kernel
import Interesting.Worker.Sorries

/-!
Works on each `sorry` in one command: tests its goal, searches for a proof, and puts that in its
place. A `sorry` is called a *step* here, since it is often one `have` of a longer proof.
-/

open Lean Meta Elab Command Interesting.Compat Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- How hard the steps of a command are tried. -/
public structure Effort where
  /-- The time for all steps together, in milliseconds. With 0, they are only tested. -/
  millis : Nat
  /-- The seed of the test values. -/
  seed : Nat
  deriving FromJson

/-- What came of one `sorry`. -/
public structure Step where
  /-- The line of the `sorry` in the command's text, counted from 1. -/
  line : Nat
  /-- The target of its goal. -/
  target : String
  /-- `false`, `proved`, `tested` or `untested`. -/
  status : String
  /-- The counterexample, or what the test has shown and why there is no proof. -/
  detail : String
  /-- The goals that the best partial proof leaves open. -/
  goals : Array String := #[]
  /-- The tested lemmas that the best partial proof assumes. -/
  lemmas : Array String := #[]
  /-- Whether the search for a proof has run out of time. -/
  isLate : Bool := false
  deriving ToJson

/-- A command after the work on its steps. -/
public structure Filled where
  /-- The command's text, with each proof that was found in place of its `sorry`. -/
  text : String
  /-- The steps, in order. -/
  steps : Array Step
  /-- Lean's errors in the command. -/
  errors : String
  /-- The axioms beyond the standard ones that the command's declarations depend on. -/
  axioms : Array Name
  deriving ToJson

/-- Runs `k` on the goal of `step`, in the environment and the namespace that its `sorry` had. -/
def withGoal {α : Type} (step : SorryGoal) (k : MVarId → TermElabM α) : CommandElabM α :=
  liftTermElabM <| withoutModifyingElabState do
    let { env, mctx, ngen, currNamespace, openDecls, options, .. } := step.context
    let decls := step.hypotheses.decls.toList.filterMap id
    setEnv env
    setMCtx mctx
    setNGen ngen
    withTheReader Core.Context ({ · with currNamespace, openDecls }) <|
      withOptions (fun _ => options) <| withHeartbeats 0 <| withLCtx step.hypotheses #[] <|
        withLocalInstances decls do k (← mkGoal step.target)

/--
Tests `goal`, whose `sorry` is on `line`. A quantified hypothesis, such as an earlier step, often
cannot be run. Without those the goal can still pass its tests, but cannot be refuted.
-/
def testStep (line seed : Nat) (goal : MVarId) : TermElabM Step := do
  let data ← Goal.of goal
  let target ← Base.ppOneLine data.target
  let untested (why : String) : Step := { line, target, status := "untested", detail := why }
  unless ← isProp data.target do return untested "it is no proposition"
  let statement ← withLCtx {} {} (zetaReduce data.statement)
  if statement.hasExprMVar || statement.hasFVar then return untested "it has a hole"
  if statement.hasSorry then return untested "it has `sorry` or an error in it"
  let { status, detail, .. } ← withLCtx {} {} (testStatement statement seed)
  let hypotheses := data.hypotheses.filter (!·.type.isForall)
  let stronger ← withLCtx {} {} (zetaReduce { data with hypotheses }.statement)
  if status != "untested" || stronger == statement || stronger.hasFVar then
    return { line, target, status, detail }
  match ← withLCtx {} {} (testStatement stronger seed) with
  | { status := "tested", detail, .. } => return { line, target, status := "tested", detail }
  | { status := "false", detail, .. } =>
    return untested s!"it fails for {detail}, unless a quantified hypothesis rules that out"
  | _ => return untested detail

/-- The heartbeat limit of running a script that was found. -/
def scriptHeartbeats : Nat := 100000

/-- Searches for `millis` for a proof of `goal`, which `tested` describes. Gives its tactics too. -/
def proveStep (tested : Step) (millis seed : Nat) (goal : MVarId) :
    TermElabM (Step × Option (Array String)) := do
  let data ← Goal.of goal
  unless (← isProp data.target) && !data.statement.hasExprMVar do return (tested, none)
  let unproved (why : String) := { tested with detail := s!"{tested.detail}; no proof: {why}" }
  let config := { Prove.Config.within (millis / 1000) ((← IO.monoMsNow) + millis) with seed }
  match ← prove config (← Lemmas.around data.statement) goal with
  | .error { counterexample? := some lines, .. } =>
    return ({ tested with status := "false", detail := ← counterexampleText lines }, none)
  | .error failure =>
    return ({ unproved failure.description with
      goals := failure.goals, lemmas := failure.lemmas, isLate := failure.stop == .time }, none)
  | .ok scripts =>
    for script in scripts do
      for lines in ← script.inlineForms do
        if ← closes ("\n".intercalate lines.toList) goal scriptHeartbeats then
          return ({ tested with status := "proved", detail := "" }, lines)
    return (unproved "Lean did not accept the proof that was found", none)

/--
The tactics for each `sorry` all of whose goals have a proof among those `found`. A `sorry` has
several goals after `<;>` or `all_goals`.
-/
def proofOfEachSorry (found : Array (SorryGoal × Option (Array String))) :
    Array (SorryGoal × Array String) :=
  (found.toList.splitBy (·.1.range == ·.1.range)).toArray.filterMap fun group => do
    let alternative (lines : Array String) := #[s!"| {lines[0]!}"] ++ indented (lines.drop 1)
    match (← group.mapM (·.2)).eraseDups with
    | [lines] => return ((← group.head?).1, lines)
    | all => return ((← group.head?).1, #["solve"] ++ all.toArray.flatMap alternative)

/--
The text that takes the place of the `sorry` of `step` in `text`. Unless `isBracketed`, it reads
better, and is right only if no other tactic or term is joined to the `sorry`.
-/
def replacement (text : FileMap) (step : SorryGoal) (lines : Array String) (isBracketed : Bool) :
    String :=
  let { line, column } := text.toPosition step.range.start
  let before := String.Pos.Raw.extract text.source (text.ofPosition ⟨line, 0⟩) step.range.start
  let joined (column : Nat) :=
    ("\n".intercalate lines.toList).replace "\n" ("\n".pushn ' ' column)
  let margin := (before.toList.takeWhile (" ·".contains ·)).length + 2
  let ownLines := "\n".pushn ' ' margin ++ joined margin
  if isBracketed then
    if step.isTactic then s!"({joined (column + 1)})" else s!"(by {joined (column + 4)})"
  else if lines.size == 1 then if step.isTactic then joined column else s!"by {joined (column + 3)}"
  else if !step.isTactic then "by" ++ ownLines
  else if before.endsWith "by " then ownLines
  else joined column

/-- `text` with each of `proofs` in place of its `sorry`. -/
def withProofs (text : String) (proofs : Array (SorryGoal × Array String)) (isBracketed : Bool) :
    String :=
  let map := text.toFileMap
  let (start, done) := proofs.foldl (init := ("", 0)) fun (start, done) (step, lines) =>
    (start ++ String.Pos.Raw.extract text done step.range.start ++
      replacement map step lines isBracketed, step.range.stop)
  (start ++ String.Pos.Raw.extract text done text.rawEndPos).replace "by \n" "by\n"

/--
The state after the command `text`, as `prepare` changes it, or why it was not run. Its changes to
the current state are dropped.
-/
def runText (prepare : Syntax → Except String Syntax) (text : String) :
    ExceptT String CommandElabM Command.State := do
  let stx ← ExceptT.mk (pure (Parser.runParserCategory (← getEnv) `command text >>= prepare))
  let state := { ← getThe Command.State with messages := {}, infoState := {} }
  let .ok (_, after) ← runCommandElab (withLogging (elabCommand stx)) state "input" text.toFileMap
      (← read).cancelTk?
    | throwThe String "Lean gave up on this"
  return after

/--
Tests each step of the command `text`, and unless one is false, searches for their proofs. `prepare`
gets each parsed form of the command before it is run, and may refuse it.
-/
public def fillSteps (prepare : Syntax → Except String Syntax) (text : String) (effort : Effort) :
    ExceptT String CommandElabM Filled := do
  let (deadline, before) := ((← IO.monoMsNow) + effort.millis, ← getEnv)
  let filled (text : String) (steps : Array Step) (after : Command.State) :
      CommandElabM Filled := do
    let added := ((localConstants after.env).map (·.name)).filter (!before.contains ·)
    let axioms ← liftCoreM (otherAxioms after.env added)
    return { text, steps, errors := ← Extract.formatErrors after.messages, axioms }
  let first ← runText prepare text
  let goals := sorryGoals first.infoState.trees.toArray
  let tested ← ExceptT.lift <| goals.mapM fun goal =>
    withGoal goal (testStep (text.toFileMap.toPosition goal.range.start).line effort.seed)
  if effort.millis == 0 || tested.any (·.status == "false") then return ← filled text tested first
  let mut (steps, found) := (#[], #[])
  for goal in goals, step in tested do
    let millis := (deadline - (← IO.monoMsNow)) / (goals.size - steps.size)
    let (step, lines?) ← ExceptT.lift (withGoal goal (proveStep step millis effort.seed))
    steps := steps.push step
    found := found.push (goal, lines?)
  let proofs := proofOfEachSorry found
  let unchecked (why : String) (step old : Step) :=
    if step.status == "proved" then { old with detail := s!"{old.detail}; no proof: {why}" }
    else step
  steps := (steps.zip (tested.zip goals)).map fun (step, old, goal) =>
    if proofs.any (·.1.range == goal.range) then step
    else unchecked "another goal of the same `sorry` stays open" step old
  if proofs.isEmpty then return ← filled text steps first
  -- The kernel sees nothing of a declaration with errors, so then no step counts as proved.
  for isBracketed in [false, true] do
    let text := withProofs text proofs isBracketed
    if let .ok after ← ExceptT.lift (runText prepare text).run then
      unless after.messages.hasErrors do return ← filled text steps after
  let why := if first.messages.hasErrors then "the errors around it must be corrected first"
    else "Lean did not accept the proof in its place"
  filled text (steps.zipWith (unchecked why) tested) first

end Interesting.Worker
