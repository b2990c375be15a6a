module

public import Interesting.Explore.Context
public import Interesting.Search.Journal
public import Interesting.Search.Outcome
public import Lean.Elab.Command

/-! The request for a search, as the Rust core sends it, and the monad that the stages share. -/

open Lean Elab

public section

namespace Interesting.Search

/-- A candidate that is given as text: by a language model, the user, or an earlier search. -/
structure TextCandidate where
  /-- The statement's source text. -/
  statement : String
  /-- The name of the statement's proposer. -/
  proposer : String
  /-- How odd the statement looks. See `Candidate.cost`. -/
  cost : Nat
  /-- Whether the statement has no evidence, and so is dropped unless it is tested or proved. -/
  guess : Bool
  /-- Whether an earlier search printed the text, which then need not pass the guard. -/
  trusted : Bool
  deriving FromJson

/-- Which stages a search runs, and its further inputs. The Rust core sends every field. -/
structure Plan where
  /-- The candidates that are given as text. -/
  offers : Array TextCandidate
  /-- Whether the built-in proposers run. -/
  proposes : Bool
  /-- Whether known, trivial, vacuous and irrelevant candidates are dropped, beside false ones. -/
  screens : Bool
  /-- On how many conjectures the prover works at once. With 0, nothing is proved. -/
  provers : Nat
  /-- How many candidates are examined in all. With 0, the rounds' own limits decide. -/
  quota : Nat
  /-- The `statementKey` of each statement that an earlier search has dealt with, to be skipped. -/
  settled : Array Nat
  /-- Functions of which a proposer's candidate must mention one, if there are any. -/
  required : Array Name
  /--
  Whether laws are wanted for their depth. The search then proposes more bounds, drops what is
  routine, and records where the prover gets stuck.
  -/
  deepens : Bool
  /-- The statements of offers in the order in which they deserve the prover's time. -/
  priorities : Array String
  /-- Theorems to propose variations of, without exploring their functions. -/
  varied : Array Name
  /-- Theorems about the subjects that are too new to be in the background. -/
  lemmas : Array Name
  /-- Whether each proof is also wanted as one term that needs no new theorem. -/
  standalone : Bool
  /-- Whether the user's theorems with `sorry` are among the candidates. -/
  finishes : Bool
  /-- The last components of the names that no new theorem may have. -/
  reserved : Array String
  /-- The file of the search's `Journal`. -/
  journal : Option System.FilePath
  /-- The steps that have crashed an earlier run. -/
  skipped : Array String
  deriving FromJson

/-- One of the user's theorems whose own proof has `sorry`. -/
structure Unfinished where
  /-- The theorem's name. -/
  name : Name
  /-- The theorem's statement, with its type variables in `Type`. -/
  type : Expr
  /--
  The first of some proofs that the kernel accepts in the theorem's place. They are asked for with
  the number of binders that the theorem has before its colon.
  -/
  replace? : (Nat → MetaM (List String)) → MetaM (Option Replacement)

/-- What a search is asked to do. -/
structure Request where
  /-- The subjects, and the theorems around them. -/
  background : Explore.Background
  /-- Whether the user named the subjects. -/
  named : Bool
  /-- The time limit, in seconds. -/
  seconds : Nat
  /-- The seed of the test values. -/
  seed : Nat
  /-- On how many cases a candidate is tested, if not on `Test.defaultCases`. -/
  tests? : Option Nat
  /-- The stages to run. -/
  plan : Plan
  deriving FromJson

/-- What the stages of a running search read. -/
structure Context extends Request where
  /-- The functions and theorems that are explored. -/
  explored : Explore.Context
  /-- The user's theorems with `sorry` that are among the candidates. -/
  unfinished : Array Unfinished
  /-- Where the steps are recorded that may crash Lean. -/
  journal : Journal
  /-- The scope in which the new theorems would stand. -/
  scope : Command.Scope
  /-- When the search's time is up, by `IO.monoMsNow`. -/
  deadline : Nat
  /-- What the search has found. Another thread may read this at any time. -/
  outcome : IO.Ref Outcome

/-- The monad of a search. -/
abbrev SearchM := ReaderT Context TermElabM

/-- What the search has found so far. -/
def getOutcome : SearchM Outcome := do
  (← read).outcome.get

/-- Changes what the search has found. -/
def modifyOutcome (f : Outcome → Outcome) : SearchM Unit := do
  (← read).outcome.modify f

/-- Changes the conjecture `name`. -/
def modifyConjecture (name : Name) (f : Conjecture → Conjecture) : SearchM Unit :=
  modifyOutcome fun outcome => { outcome with
    conjectures :=
      outcome.conjectures.map fun other => if other.name == name then f other else other }

/-- Adds a warning for the user, unless it is there already. -/
def addWarning (outcome : IO.Ref Outcome) (text : String) : BaseIO Unit :=
  outcome.modify fun found =>
    if found.warnings.contains text then found
    else { found with warnings := found.warnings.push text }

/-- Warns of `counterexample`, if it refutes the user's theorem `states?`. -/
def warnIfStated (states? : Option Name) (counterexample : String) : SearchM Unit :=
  states?.forM fun name => do
    addWarning (← read).outcome
      s!"`{privateToUserName name}` is false. Counterexample: {counterexample}"

/-- The last part of a search's time, this fraction of it, is kept for its last checks. -/
private def hardTestShare : Nat := 8

/-- When a search stops proposing and proving, by `IO.monoMsNow`. -/
def Context.workDeadline (context : Context) : Nat :=
  let { proposes, deepens, .. } := context.plan
  context.deadline - if proposes || deepens then 1000 * context.seconds / hardTestShare else 0

/-- Whether `Context.workDeadline` has passed. -/
def isLate : SearchM Bool :=
  return (← IO.monoMsNow) ≥ (← read).workDeadline

/-- Starts `work` on a thread of its own. It is cancelled with the search. -/
def inParallel {α : Type} (work : CoreM α) : CoreM (Task (Except Exception α)) := do
  let run ← Core.wrapAsync (fun _ : Unit => work) (← read).cancelTk?
  EIO.asTask (run ()) .dedicated

/-- Records that a candidate was dropped. -/
def recordDropped (dropped : Dropped) : SearchM Unit :=
  modifyOutcome fun outcome => { outcome with dropped := outcome.dropped.push dropped }

/-- Takes `conjecture` off the list, for `reason`. -/
def dropConjecture (conjecture : Conjecture) (reason : Reason) (detail := "") : SearchM Unit :=
  modifyOutcome fun outcome => { outcome with
    conjectures := outcome.conjectures.filter (·.name != conjecture.name)
    dropped := outcome.dropped.push { conjecture.dropped reason with detail } }

/-- The `lines` of a counterexample, as the `detail` of a dropped candidate. -/
def counterexampleText (lines : Array MessageData) : BaseIO String :=
  ", ".intercalate <$> lines.toList.mapM (·.toString)

end Interesting.Search
