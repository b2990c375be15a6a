module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Carrier
import Interesting.Explore.Propose.Analogy
import Interesting.Explore.Propose.Cases
import Interesting.Explore.Propose.ClosedForms
import Interesting.Explore.Propose.Conditions
import Interesting.Explore.Propose.Criteria
import Interesting.Explore.Propose.Equations
import Interesting.Explore.Propose.Identities
import Interesting.Explore.Propose.Implications
import Interesting.Explore.Propose.Interactions
import Interesting.Explore.Propose.Orders
import Interesting.Explore.Propose.Specifications
import Interesting.Explore.Propose.Transfer
import Interesting.Explore.Propose.Variations
import Interesting.Explore.Vocabulary

/-!
Theory exploration: proposes statements that may be true about some functions. `withExploration`
builds a signature and samples for them, and each of `proposers` then gives candidates.
-/

open Lean Meta Interesting.Base Interesting.Eval Interesting.Test

namespace Interesting.Explore

/-- All proposers, in the order in which they are asked. The first fills the bank for the others. -/
public def proposers : List Proposer :=
  [equations, specifications, closedForms, identities, inequalities, criteria, caseSplits,
   conditionals, implications, interactions, transfers, analogies, variations]

/-- The shapes of how many related theorems are read. -/
def maxRelatedShapes : Nat := 300

/-- The shapes of how many theorems about similar functions are read. -/
def maxAnalogueShapes : Nat := 200

/-- On how many samples a function is run to tell whether it can be tested at all. -/
def probeSamples : Nat := 40

/-- The step limit of each of those runs. -/
def probeSteps : Nat := 3000

/-- Why the function `name` of the signature gives no value on any sample, if it gives none. -/
def untestableReason? (signature : Signature) (samples : Samples) (name : Name) :
    Option String := do
  let index ← signature.symbols.findIdx? (·.name == name)
  let run? (values : Array Value) : Option (EStateM.Result Failure Meter Value) :=
    let args := signature.symbols[index]!.args.mapIdx fun position sort =>
      values[sort * varsPerSort + position % varsPerSort]!
    if args.all (·.isDefined) then
      some ((samples.program.call samples.code[index]! args).within probeSteps)
    else none
  let outcomes := (samples.values.take probeSamples).filterMap run?
  guard (!signature.isAbstract && !outcomes.any (· matches .ok ..))
  return match outcomes.toList with
    | [] => "values of its arguments cannot be generated"
    | .error failure _ :: _ =>
      if failure == .stuck name then
        "its definition is opaque, `partial`, or hidden by its module"
      else failure.describe
    | _ => Failure.limitReached.describe

/--
Prepares to explore `context`, and runs `k` on what proposers need. `k` runs in a local context with
the carrier type and its instances, in which proposers and `Candidate.statement` must run too.
`warn` is told of each function that cannot be explored or tested.
-/
public def withExploration {α : Type} (context : Context) (tester : SharedTester)
    (warn : String → BaseIO Unit) (k : Sources → MetaM α) : MetaM α :=
  withCarrier context fun signature element => do
  let shapesOf (names : Array Name) := names.filterMapM fun name => do
    shapesOf? (← getConstInfo name).type
  let related ← shapesOf (context.related.take maxRelatedShapes)
  let templates ← shapesOf (context.analogues.take maxAnalogueShapes ++ context.templates)
  let (failed, signature) ← (fillSignature context element related templates).run signature
  for name in failed do
    warn s!"No terms are enumerated from `{privateToUserName name}`: its arguments depend on each \
      other, are proofs, or need instances that are missing."
  let samples ← tester.run (Samples.of signature tester.seed)
  for name in context.focus do
    if let some reason := untestableReason? signature samples name then
      warn s!"`{privateToUserName name}` cannot be tested: {reason}."
  let shapes := (related ++ templates).toList.eraseDups.toArray
  k { context, bank := ← IO.mkRef (.start signature samples), shapes, element, tester }

end Interesting.Explore
