module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.Calls

/-!
Proposes conditional laws: it groups the light terms again, on the samples that meet a condition.
-/

open Lean

namespace Interesting.Suggest

def heaviestTerm : Nat := 7
def mostTerms : Nat := 400
def mostConditions : Nat := 40

/-- How many samples must meet a condition. -/
def leastSamples : Nat := 14

/-- Some hypotheses, and the samples that meet them. -/
structure Condition where
  hypotheses : Array Term
  samples : Array Nat

def Bank.condition? (bank : Bank) (hypotheses : Array Term) : BaseIO (Option Condition) := do
  let samples ← bank.samples.meeting hypotheses
  let isUseful := leastSamples ≤ samples.size && samples.size + 4 < sampleCount
  return if isUseful && (hypotheses.flatMap (·.occurrences)).all (bank.samples.varies samples)
    then some { hypotheses, samples } else none

/-- The simple conditions, the weakest first. -/
def Bank.conditions (bank : Bank) : BaseIO (Array Condition) := do
  let signature := bank.signature
  let isPlain (term : Term) := term.isLinear && term.variables != 0 && term.isCanonical
  let isSimple (atom : Term) := !signature.has (fun f => f.args.contains truth) atom &&
    !signature.has (fun f => f.role == .constructor && !f.args.isEmpty) atom &&
    atom.args.all fun arg =>
      arg.isLeaf || signature.isApp arg ``List.length || signature.isApp arg ``Array.size
  let atoms := (bank.upTo truth 6).filter fun atom => isPlain atom && isSimple atom && !atom.isLeaf
  let all := atoms.flatMap fun atom =>
    let isOrder := signature.isApp atom ``LE.le || signature.isApp atom ``LT.lt
    let twice := match atom with
      | .app symbol #[.var index] => #[#[atom, .app symbol #[.var (index + 1)]]]
      | _ => #[]
    (if signature.isApp atom ``Eq then #[] else #[#[atom]]) ++ twice ++
      if isOrder then #[] else (signature.app? ``Not #[atom]).toArray.map (#[·])
  let found ← (all.filterMapM bank.condition?)
  return (found.take mostConditions).insertionSort (·.samples.size > ·.samples.size)

/-- Laws with one hypothesis, or with one predicate on two variables. -/
public def conditionals : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let { signature, samples, .. } := bank
    if round != 2 || signature.isAbstract then return #[]
    let columns ← (Array.range signature.sorts.size).mapM fun sort => do
      let terms := (bank.upTo sort heaviestTerm).filter fun term =>
        signature.weight term ≤ 6 || signature.isSubject term && term.isLinear
      (terms.take mostTerms).mapM fun term => do
        Core.checkInterrupted
        return (term, ← (Array.range sampleCount).mapM (samples.eval · term))
    let mut (rules, found) := (bank.rules, #[])
    for { hypotheses, samples := met } in ← bank.conditions do
      let assumed := hypotheses.foldl (· ||| ·.variables) 0
      let assumes (term : Term) := met.allM (Value.holds <$> samples.eval · term)
      for terms in columns do
        Core.checkInterrupted
        let mut groups : Std.HashMap UInt64 Term := {}
        for (term, values) in terms do
          let values := met.map (values[·]!)
          let key := Value.mix 0 values
          if key == 0 || values.countP (·.isDefined) < leastSamples then continue
          let some equal := groups[key]? | groups := groups.insert key term; continue
          let all := term.variables ||| equal.variables
          if hypotheses.contains term || !hypotheses.all (·.within all) then continue
          if ← Rewriter.joins { signature, rules, assumes } term equal 30 then continue
          rules := rules.add term equal hypotheses
          let isRestated := hypotheses.any fun h => h.args.contains term || h.args == term.args
          let isAboutOurs :=
            hypotheses.any signature.isOurs && !signature.isOurs term && !signature.isOurs equal
          let equation? :=
            if isAboutOurs && signature.weight term ≤ 5 then signature.app? ``Eq #[term, equal]
            else signature.equation? term equal
          if let (some conclusion, false) := (equation?, isRestated && !signature.isOurs term) then
            if ← bank.isGeneric { hypotheses, conclusion } then continue
            found := found.push
              (signature.candidate { hypotheses, conclusion } (if assumed == all then 0 else 1))
    return found

end Interesting.Suggest
