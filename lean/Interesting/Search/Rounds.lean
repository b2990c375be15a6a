module

public import Interesting.Search.State
import Interesting.Search.TextCandidates
import Interesting.Explore.Propose.Analogy
import Interesting.Explore.Propose.Cases
import Interesting.Explore.Propose.ClosedForms
import Interesting.Explore.Propose.Conditions
import Interesting.Explore.Propose.Criteria
import Interesting.Explore.Propose.Equations
import Interesting.Explore.Propose.Interactions
import Interesting.Explore.Propose.Orders
import Interesting.Explore.Propose.Transfer
import Interesting.Explore.Propose.Variations
import Interesting.Search.Schedule
import Interesting.Explore.Carrier
import Interesting.Explore.Vocabulary
import Lean.Elab.PreDefinition.WF.Eqns

/-!
Propose, screen, test, prove: in rounds, so that the plainest laws come first. Each stage is bounded
by counts and not by the clock, which only cuts the search short.
-/

open Lean Meta Elab

namespace Interesting.Suggest

/-- In the order in which they are asked. Later ones use the terms that the first has grouped. -/
def proposers : List Proposer :=
  [equations, closedForms, inequalities, criteria, caseSplits, conditionals, interactions,
   transfers, analogies, variations]

/-- The bounds of a round. -/
structure Round where
  /-- How many conjectures it admits. -/
  count : Nat
  /-- What they may cost. -/
  cost : Nat
  /-- What a try to prove one may cost. -/
  price : Nat

def rounds : List Round := [⟨8, 8, 0⟩, ⟨24, 12, 8⟩, ⟨40, 15, 8⟩, ⟨40, 20, 16⟩]

/-- After those, the guesses are admitted, and the prover does all that it can. -/
def lastRound : Round := ⟨30, 20, 40⟩

/-- What the candidates may cost that fill up a quota. -/
def quotaCost : Nat := 24

def note (text : String) : SearchM Unit :=
  update fun outcome => { outcome with notes := outcome.notes.push text }

/-- Says which functions of the focus give no values, and why. -/
def explainSilence (bank : Bank) : SearchM Unit := do
  let { signature, samples, .. } := bank
  for name in (← read).focus do
    let some index := signature.symbols.findIdx? (·.name == name) | continue
    let outcomes := (samples.values.take 40).filterMap fun values =>
      let args := signature.symbols[index]!.args.mapIdx fun place sort =>
        values[sort * slots + place % slots]!
      if args.all (·.isDefined) then
        some ((samples.program.call samples.code[index]! args).run 3000)
      else none
    if signature.isAbstract || outcomes.any (· matches .ok ..) then continue
    let cause := match outcomes[0]? with
      | none => "values of its arguments cannot be generated"
      | some (.error (.stuck cause) _) =>
        if cause == name then "its definition is opaque, `partial`, or hidden by its module"
        else if cause ∈ [``Exists, `«∀»] then "it quantifies over too many values"
        else if cause.isAnonymous then "it needs what cannot be run"
        else s!"it needs `{privateToUserName cause}`, which cannot be run"
      | _ => "it takes too long"
    note s!"`{privateToUserName name}` cannot be tested: {cause}."

/-- The theorems that define `name`, unless `rfl` proves them. -/
def rulesOf (name : Name) : MetaM (Array Name) := do
  if let .inductInfo info ← getConstInfo name then return info.ctors.toArray
  if (WF.eqnInfoExt.find? (← getEnv) name).isNone then return #[]
  return (← getEqnsFor? name).getD #[]

/-- The queue at the start, which holds the offers. -/
def firstQueue (lab : Lab) : SearchM Queue := withLCtx {} {} do
  let search ← read
  let rules ← (search.focus ++ search.helpers).flatMapM (rulesOf ·)
  let library ← (search.related ++ rules).foldlM (init := ({} : Index)) (·.add <| .inl ·)
  Queue.withOffers { library, lab }

/-- What a try to prove an offer may cost. -/
def offerPrice : Nat := 60

/-- A search with no proposers. -/
def workThrough : SearchM Unit := do
  let offers := (← read).plan.offers
  let queue ← firstQueue { compiler := { mayGuess := false } }
  discard <| (admit offers.size (offers.foldl (max · ·.cost) 0)).run { queue with guesses? := none }
  discard <| (proveAll offerPrice).run {}

def explore (signature : Signature) (element : Expr) : SearchM Unit := do
  let search ← read
  let shapesOf (names : Array Name) := names.filterMapM fun name => do
    shapesOf? (← getConstInfo name).type
  let (related, models) :=
    (← shapesOf (search.related.take 300), ← shapesOf (search.kindred.take 200 ++ search.models))
  let (left, signature) ← (fillSignature search.toContext element related models).run signature
  for name in left do
    note s!"No terms are built from `{privateToUserName name}`: its arguments depend on each \
      other, are proofs, or need instances that are missing."
  let (samples, lab) ← (Samples.of signature search.seed).run { compiler := { mayGuess := true } }
  explainSilence { signature, samples }
  let shapes := (related ++ models).toList.eraseDups.toArray
  let sources : Sources :=
    { context := search.toContext, bank := ← IO.mkRef (.start signature samples), shapes }
  let mut (queue, ledger) := (← firstQueue lab, ({} : Ledger))
  -- A statement is closed, and so must not find the signature's instances.
  let closed {α : Type} (x : SearchM α) := withLCtx {} {} x
  let (context, instances) := (← getLCtx, ← getLocalInstances)
  for { count, cost, price } in rounds, round in *...rounds.length do
    for proposer in proposers do
      let candidates ← proposer.propose sources round
      queue := queue.add proposer.name <| candidates.map fun candidate =>
        { candidate with statement := withLCtx context instances candidate.statement }
    (_, queue) ← closed ((admit count cost).run queue)
    (_, ledger) ← closed ((proveAll price).run ledger)
  (_, queue) ← closed ((admit search.plan.quota quotaCost).run queue)
  discard <| closed ((admit lastRound.count lastRound.cost).run queue.ofGuesses)
  discard <| closed ((proveAll lastRound.price).run ledger)

/-- A search on a thread of its own. -/
public structure Job where
  /-- What it has found. -/
  outcome : IO.Ref Outcome
  /-- Its end, or its error. -/
  task : Task (Except Exception Unit)
  /-- Stops it. -/
  token : IO.CancelToken
  /-- When its time is up, by `IO.monoMsNow`. -/
  deadline : Nat

/-- Starts a search where the command stands. It leaves the environment as it is. -/
public def Job.start (request : Request) : Command.CommandElabM Job := do
  let deadline := (← IO.monoMsNow) + 1000 * request.seconds
  let (outcome, token, scope) :=
    (← IO.mkRef ({} : Outcome), ← IO.CancelToken.new, ← Command.getScope)
  let search (_ : Unit) : Command.CommandElabM Unit := do
    modify fun state => { state with messages := {}, infoState.enabled := false }
    Command.modifyScope fun scope =>
      { scope with opts := Elab.async.set (maxHeartbeats.set scope.opts 0) false }
    Command.liftTermElabM do
      let { background, named, plan, .. } := request
      let related := plan.varied ++ plan.lemmas ++ background.related
      let context ← Context.of { background with related := related.toList.eraseDups.toArray }
        named plan.proposes
      let about :=
        (if context.theorems.isEmpty then context.focus else request.background.subjects).map
          privateToUserName
      outcome.set { about, notes := context.notes }
      let search : Search := { request, context with scope, outcome, varied := plan.varied }
      if plan.proposes then
        controlAt MetaM fun run => withCarrier context fun signature element =>
          run ((explore signature element).run search)
      else workThrough.run search
      outcome.modify ({ · with isComplete := true })
  let run ← Command.wrapAsync search token
  return { outcome, token, deadline, task := ← EIO.asTask (run ()) .dedicated }

/--
The outcome, once the search has ended or its time is up. A tactic that hangs cannot hold this up.
-/
public def Job.poll (job : Job) : IO (Option Outcome) := do
  if ← IO.hasFinished job.task then
    if let .error error := job.task.get then
      unless error.isInterrupt do throw (.userError (← error.toMessageData.toString))
  else if (← IO.monoMsNow) < job.deadline then
    IO.sleep 10
    return none
  job.token.set
  job.outcome.get

end Interesting.Suggest
