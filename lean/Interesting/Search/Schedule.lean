module

public import Interesting.Prove.Select
import Interesting.Prove.Induction
import Interesting.Prove.Kernel

/-! Works through the open conjectures. Each that is proved is a lemma for the rest. -/

open Lean Meta Elab

namespace Interesting.Suggest

def search? (conjecture : Conjecture) (toolkit : Toolkit) : TermElabM (Option Script) :=
  inside conjecture.name <| Term.withDeclName conjecture.name <| aside do
    withBinders conjecture.type fun _ conclusion => do
      let goal := (← mkFreshExprSyntheticOpaqueMVar conclusion).mvarId!
      let some script ← prove? toolkit goal | do
        -- Theorems may rewrite in circles.
        let bare := toolkit.without (!· matches .definition _)
        if toolkit.effort != .thorough || bare.rewrites == toolkit.rewrites then return none
        prove? { bare with effort := .quick } goal
      -- A lemma counts towards V, so it is cited only if that is needed.
      if script.lemmas.isEmpty || script.opening?.isSome then return script
      return (← prove? (toolkit.without (· matches .lemma _)) goal).getD script

/-- The tactics for `conjecture`, with each lemma proved in place. -/
partial def inlined (outcome : Outcome) (conjecture : Conjecture) (script : Script) :
    MetaM String := do
  let lemmas ← (script.lemmas.filterMap outcome.find?).toArray.mapM fun next => do
    let proof := (next.proof?.bind (·.standalone?)).getD ""
    return s!"have {Name.mkSimple next.name.getString!} : {next.statement} := {proof}"
  let names := conjecture.binders.toList.map fun name =>
    if name.hasMacroScopes then "_" else name.toString
  let intro := if names.isEmpty then #[] else #[s!"intro {" ".intercalate names}"]
  return block (lemmas ++ intro ++ (← script.lines (areLocal := true)))

/-- Makes a theorem of `conjecture`, if Lean accepts `script`. -/
def accept (conjecture : Conjecture) (script : Script) : SearchM Bool := do
  let { scope, plan, .. } ← read
  let { name, type, .. } := conjecture
  let text ← block <$> inside name (withBinders type fun _ _ => script.lines)
  let .ok (env, cites) ← declare scope (conjecture.declaration text) name type | return false
  let outcome ← found
  -- Library search can come upon a conjecture, which would then be missing from what is inserted.
  if cites.any fun cite => (outcome.find? cite).isSome && !script.lemmas.contains cite then
    return false
  let mut standalone? := none
  if plan.standalone then
    let term ← withBinders type fun _ _ => inlined outcome conjecture script
    let probe := `interesting_standalone
    let .ok _ ← declare scope s!"theorem {probe} : {conjecture.statement} := {term}" probe type
      | return false
    standalone? := term
  setEnv env
  update fun outcome => { outcome with conjectures := outcome.conjectures.map fun other =>
    if other.name == name then
      { other with proof? := some { script, text, standalone?, cites } }
    else other }
  return true

/-- Whether `script` just applies one theorem of the library. -/
def isQuotation (script : Script) : Bool :=
  script.opening?.isNone && script.cases.all fun case =>
    case.chain.all (·.tactic.startsWith "exact ")

/--
What an effort adds to the cost of a conjecture. So a plain law gets more effort before an odd one
gets any.
-/
def Effort.price : Effort → Nat
  | .quick => 0
  | .thorough => 4
  | .deep => 9
  | .library => 24

/-- What each earlier try at the same effort adds. -/
def Effort.retryPrice (effort : Effort) : Nat :=
  if effort == .quick then 3 else 5

/-- Whether a try with `toolkit` would bring too little that the `old` one lacked. -/
def Toolkit.repeats (toolkit old : Toolkit) : Bool :=
  match toolkit.effort with
  | .quick => old.rewrites == toolkit.rewrites
  | .thorough => old.effort == .thorough && old.facts == toolkit.facts
  | .deep =>
    old.effort == .deep && old.facts == toolkit.facts && toolkit.bridges.size < old.bridges.size + 4
  | .library => old.effort == .library

/-- Makes the cheapest tries that are new and cost `limit` at most. Tells whether there were any. -/
def wave (efforts : List Effort) (limit : Nat) : ProveM Bool := do
  let (tried, plan) := ((← get).tried, (← read).plan)
  let earlier (conjecture : Conjecture) := tried.getD conjecture.name []
  let tries := ((← found).conjectures.filter (·.proof?.isNone)).toList.flatMap fun conjecture =>
    efforts.map fun effort =>
      (conjecture.price + effort.price +
        effort.retryPrice * (earlier conjecture).countP (·.effort == effort), conjecture, effort)
  let mut jobs : Array (Conjecture × _) := #[]
  for (price, conjecture, effort) in tries.mergeSort (·.1 ≤ ·.1) do
    if jobs.size == plan.provers || price > limit then break
    if jobs.any (·.1.name == conjecture.name) then continue
    let toolkit ← toolkitFor conjecture effort
    if (earlier conjecture).any toolkit.repeats then continue
    modify fun ledger =>
      { ledger with tried := ledger.tried.insert conjecture.name (toolkit :: earlier conjecture) }
    let run ← Core.wrapAsync (fun _ : Unit => (search? conjecture toolkit).run'.run')
      (← readThe Core.Context).cancelTk?
    jobs := jobs.push (conjecture, ← EIO.asTask (run ()) .dedicated)
  for (conjecture, job) in jobs do
    let .ok (some script) ← IO.wait job | continue
    if plan.screens && isQuotation script then
      update fun outcome => { outcome with
        conjectures := outcome.conjectures.filter (·.name != conjecture.name),
        dropped := outcome.dropped.push (conjecture.drop .known) }
    else discard <| accept conjecture script
  Core.checkInterrupted
  return !jobs.isEmpty

/--
Lean's library search builds an index on all cores and cannot be stopped, so it needs this many
seconds.
-/
def librarySeconds : Nat := 30

/-- Makes all the tries that cost `limit` at most. -/
public def proveAll (limit : Nat) : ProveM Unit := do
  let isSearched := (← read).seconds ≥ librarySeconds
  let efforts := [.quick, .thorough, .deep] ++ if isSearched then [.library] else []
  while ← wave efforts limit do pure ()

end Interesting.Suggest
