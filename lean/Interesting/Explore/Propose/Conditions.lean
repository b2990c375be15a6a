module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.Calls

/-!
Proposes conditional equations: groups the light terms again by their values, on only those samples
that meet a condition.
-/

open Lean Interesting.Eval

namespace Interesting.Explore

/-- The largest weight of a condition. -/
def maxConditionWeight : Nat := 6

/-- The largest weight of a side of an equation. -/
def maxSideWeight : Nat := 6

/-- The largest weight of a side that is linear and can be the subject of a law. -/
def maxSubjectWeight : Nat := 7

/-- The largest weight of a side where only the condition mentions a target. -/
def maxConsequenceWeight : Nat := 5

/-- How many terms of each sort are grouped. -/
def maxTerms : Nat := 400

/-- How many conditions are tried. -/
def maxConditions : Nat := 40

/-- How many samples must meet a condition, and have a value for a term. -/
def minSamples : Nat := 14

/-- How many samples must fail a condition. -/
def minFailingSamples : Nat := 5

/-- The fuel for deriving an equation from earlier ones. -/
def joinFuel : Nat := 30

/-- The extra cost of an equation with variables that its condition does not mention. -/
def unconstrainedVariableCost : Nat := 1

/-- Some hypotheses, and the samples that meet them. -/
structure Condition where
  /-- The hypotheses. -/
  hypotheses : Array Term
  /-- The indices of the samples in which all hypotheses hold. -/
  samples : Array Nat

/-- The condition of `hypotheses`, if enough varied samples meet it, and some do not. -/
def Bank.condition? (bank : Bank) (hypotheses : Array Term) : BaseIO (Option Condition) := do
  let samples ← bank.samples.satisfying hypotheses
  let isUseful := minSamples ≤ samples.size && samples.size + minFailingSamples ≤ sampleCount
  return if isUseful && (hypotheses.flatMap (·.occurrences)).all (bank.samples.varies samples)
    then some { hypotheses, samples } else none

/-- The simple conditions, the weakest first: atoms, negations, and a predicate on two variables. -/
def Bank.conditions (bank : Bank) : BaseIO (Array Condition) := do
  let signature := bank.signature
  let isGeneral (term : Term) := term.isLinear && !term.isGround && term.isCanonical
  let isSimple (atom : Term) := !signature.hasSymbol (fun f => f.args.contains boolSort) atom &&
    !signature.hasSymbol (fun f => f.role == .constructor && !f.args.isEmpty) atom &&
    atom.args.all fun arg =>
      arg.isLeaf || signature.isApp arg ``List.length || signature.isApp arg ``Array.size
  let atoms := (bank.upTo boolSort maxConditionWeight).filter fun atom =>
    isGeneral atom && isSimple atom && !atom.isLeaf
  let all := atoms.flatMap fun atom =>
    let isOrder := signature.isApp atom ``LE.le || signature.isApp atom ``LT.lt
    let twice := match atom with
      | .app symbol #[.var index] => #[#[atom, .app symbol #[.var (index + 1)]]]
      | _ => #[]
    (if signature.isApp atom ``Eq then #[] else #[#[atom]]) ++ twice ++
      if isOrder then #[] else (signature.app? ``Not #[atom]).toArray.map (#[·])
  let found ← (all.filterMapM bank.condition?)
  return (found.take maxConditions).insertionSort (·.samples.size > ·.samples.size)

/-- The law that `term` equals the lighter term `equal` under `hypotheses`, unless that is dull. -/
def conditionalLaw? (signature : Signature) (hypotheses : Array Term) (term equal : Term) :
    Option Law := do
  let restatesHypothesis := hypotheses.any fun h => h.args.contains term || h.args == term.args
  guard (!restatesHypothesis || signature.hasTarget term)
  let isConsequence := hypotheses.any signature.hasTarget && !signature.hasTarget term &&
    !signature.hasTarget equal && signature.weight term ≤ maxConsequenceWeight
  let conclusion ←
    if isConsequence then signature.app? ``Eq #[term, equal]
    else signature.orientedEquation? term equal
  return { hypotheses, conclusion }

/-- Proposes equations that hold under one of `Bank.conditions`, in the third round. -/
public def conditionals : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let { signature, samples, .. } := bank
    if round != 2 || signature.isAbstract then return #[]
    let valuesBySort ← (Array.range signature.sorts.size).mapM fun sort => do
      let terms := (bank.upTo sort maxSubjectWeight).filter fun term =>
        signature.weight term ≤ maxSideWeight || signature.isSubject term && term.isLinear
      (terms.take maxTerms).mapM fun term => do
        Core.checkInterrupted
        return (term, ← (Array.range sampleCount).mapM (samples.eval · term))
    let mut (rules, found) := (bank.rules, #[])
    for { hypotheses, samples := met } in ← bank.conditions do
      let constrained := hypotheses.foldl (· ||| ·.varSet) 0
      let assumes (term : Term) := met.allM (Value.isTrue <$> samples.eval · term)
      for terms in valuesBySort do
        Core.checkInterrupted
        let mut groups : Std.HashMap UInt64 Term := {}
        for (term, values) in terms do
          let values := met.map (values[·]!)
          let key := Value.fingerprintAll 0 values
          if key == 0 || values.countP (·.isDefined) < minSamples then continue
          let some equal := groups[key]? | groups := groups.insert key term; continue
          let vars := term.varSet ||| equal.varSet
          if hypotheses.contains term || !hypotheses.all (·.usesOnly vars) then continue
          if ← Rewriter.joins { signature, rules, assumes } term equal joinFuel then continue
          rules := rules.add term equal hypotheses
          let some law := conditionalLaw? signature hypotheses term equal | continue
          if ← bank.isGeneric law then continue
          let extraCost : Nat := if constrained == vars then 0 else unconstrainedVariableCost
          found := found.push (signature.candidate law extraCost)
    return found

end Interesting.Explore
