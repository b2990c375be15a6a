module

public import Interesting.Explore.Propose.Calls
public import Interesting.Explore.Bank

/-! The plainest propositions about some variables, and the samples in which each holds. -/

public section

namespace Interesting.Suggest

/-- A proposition. Its samples are sets of bits. -/
structure Fact where
  /-- It. -/
  term : Term
  /-- Where it holds. -/
  holds : Nat
  /-- Where it is false. -/
  fails : Nat
  deriving Inhabited

/-- How many `samples` there are. -/
def countOf (samples : Nat) : Nat :=
  sampleCount.fold (fun sample _ count => count + (samples.testBit sample).toNat) 0

/-- Whether it holds in `count` samples, and fails in as many. -/
def Fact.divides (fact : Fact) (count : Nat) : Bool :=
  min (countOf fact.holds) (countOf fact.fails) ≥ count

/-- Tries `term` on all samples. -/
def Bank.fact (bank : Bank) (term : Term) : BaseIO Fact :=
  sampleCount.foldM (init := ⟨term, 0, 0⟩) fun sample _ fact => do
    let value ← bank.samples.eval sample term
    return if value.holds then { fact with holds := fact.holds ||| 1 <<< sample }
      else if value.isDefined then { fact with fails := fact.fails ||| 1 <<< sample } else fact

/-- The lightest of each kind of `terms` that hold in `count` samples, and fail in as many. -/
def Bank.facts (bank : Bank) (terms : Array Term) (count : Nat) : BaseIO (Array Fact) := do
  let order (term : Term) :=
    2 * bank.signature.weight term + (!bank.signature.isApp term ``Eq).toNat
  (terms.toList.mergeSort (order · ≤ order ·)).foldlM (init := #[]) fun found term => do
    let fact ← bank.fact term
    let isNew := fact.divides count && found.all (·.holds != fact.holds)
    return if isNew then found.push fact else found

/-- The relations between `variables`, or between those and one term that is seen at a glance. -/
def Bank.atoms (bank : Bank) (variables : Nat) : BaseIO (Array Fact) := do
  let signature := bank.signature
  let all := signature.relations.flatMap fun relation =>
    signature.applied relation fun sort _ => signature.glances variables sort
  let isPlain (atom : Term) :=
    let fixed := atom.args.filter (!· matches .var _)
    let isSize (arg : Term) := arg.variables != 0 && !signature.has (·.role == .constructor) arg
    let isOriented := !signature.isApp atom ``Eq || atom.args[0]! matches .var _ &&
      (!fixed.isEmpty || atom.args[0]!.variables < atom.args[1]!.variables)
    atom.isLinear && isOriented && fixed.size < atom.args.size && (fixed.all isSize ||
      signature.isApp atom ``Eq && !signature.isApp fixed[0]! (.num .anonymous 2) ||
      signature.isApp atom ``LT.lt && signature.isApp fixed[0]! (.num .anonymous 0))
  bank.facts (all.filter isPlain) 2

/-- The opposite of `fact`: one of `atoms` if there is such, and else its negation. -/
def Signature.opposite? (signature : Signature) (atoms : Array Fact) (fact : Fact) : Option Fact :=
  atoms.find? (·.holds == fact.fails) <|>
    (signature.app? ``Not #[fact.term]).map (⟨·, fact.fails, fact.holds⟩)

end Interesting.Suggest
