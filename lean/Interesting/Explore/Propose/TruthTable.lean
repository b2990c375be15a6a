module

public import Interesting.Explore.Bank
public import Interesting.Explore.Propose.Calls

/-! Simple propositions about some variables, each with the samples in which it holds. -/

public section

namespace Interesting.Explore

/-- A proposition with its truth value in each sample. In some samples it may be undefined. -/
structure TruthTable where
  /-- The proposition. -/
  term : Term
  /-- The samples in which the proposition is true, as a bit set. -/
  holds : Nat
  /-- The samples in which the proposition is false, as a bit set. -/
  fails : Nat
  deriving Inhabited

/-- The size of the bit set `samples`. -/
def countSamples (samples : Nat) : Nat :=
  sampleCount.fold (fun sample _ count => count + (samples.testBit sample).toNat) 0

/-- Whether the proposition holds in at least `count` samples, and fails in at least as many. -/
def TruthTable.splits (table : TruthTable) (count : Nat) : Bool :=
  min (countSamples table.holds) (countSamples table.fails) ≥ count

/-- Whether the proposition holds in all of the bit set `samples`. -/
def TruthTable.holdsOn (table : TruthTable) (samples : Nat) : Bool :=
  samples &&& table.holds == samples

/-- Evaluates the proposition `term` on all samples. -/
def Bank.truthTable (bank : Bank) (term : Term) : BaseIO TruthTable :=
  sampleCount.foldM (init := { term, holds := 0, fails := 0 }) fun sample _ table => do
    let value ← bank.samples.eval sample term
    return if value.isTrue then { table with holds := table.holds ||| 1 <<< sample }
      else if value.isDefined then { table with fails := table.fails ||| 1 <<< sample } else table

/--
The truth tables of those `terms` that hold in `count` samples and fail in as many, the lightest
first. Of equivalent terms only the lightest is kept, and an equation is preferred.
-/
def Bank.truthTables (bank : Bank) (terms : Array Term) (count : Nat) :
    BaseIO (Array TruthTable) := do
  let order (term : Term) :=
    2 * bank.signature.weight term + (!bank.signature.isApp term ``Eq).toNat
  (terms.toList.mergeSort (order · ≤ order ·)).foldlM (init := #[]) fun found term => do
    let table ← bank.truthTable term
    let isNew := table.splits count && found.all (·.holds != table.holds)
    return if isNew then found.push table else found

/-- In how many samples an atom must hold, and in how many it must fail. -/
private def minAtomSamples : Nat := 2

/-- The atomic propositions over `vars`: relations between variables, lengths and simple terms. -/
def Bank.atoms (bank : Bank) (vars : Nat) : BaseIO (Array TruthTable) := do
  let signature := bank.signature
  let all := signature.relations.flatMap fun relation =>
    signature.calls relation fun sort _ => signature.simpleTerms vars sort
  let isNatural (atom : Term) :=
    let fixed := atom.args.filter (!· matches .var _)
    let isSize (arg : Term) := !arg.isGround && !signature.hasConstructor arg
    let isOriented := !signature.isApp atom ``Eq || atom.args[0]! matches .var _ &&
      (!fixed.isEmpty || atom.args[0]!.varSet < atom.args[1]!.varSet)
    atom.isLinear && isOriented && fixed.size < atom.args.size && (fixed.all isSize ||
      signature.isApp atom ``Eq && !signature.isNumeral fixed[0]! 2 ||
      signature.isApp atom ``LT.lt && signature.isNumeral fixed[0]! 0)
  bank.truthTables (all.filter isNatural) minAtomSamples

/-- The opposite of `table`: one of `atoms` if there is such an atom, and else a negation. -/
def Signature.opposite? (signature : Signature) (atoms : Array TruthTable) (table : TruthTable) :
    Option TruthTable :=
  atoms.find? (·.holds == table.fails) <|> (signature.app? ``Not #[table.term]).map fun term =>
    { term, holds := table.fails, fails := table.holds }

end Interesting.Explore
