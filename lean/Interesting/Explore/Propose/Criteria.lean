module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.TruthTable

/-!
Proposes criteria: when a result of the focus has a property, in terms of the arguments, as in
`a ∈ insert b t ↔ a = b ∨ a ∈ t`. Where there is no criterion, it proposes what the property
implies.
-/

open Lean

namespace Interesting.Explore

/-- How many properties of one call are tried. -/
def maxProperties : Nat := 24

/-- In how many argument positions of a relation the call is tried. For `=`, one is enough. -/
def maxPositions : Nat := 3

/-- Among how many propositions the two sides of an `∧` or an `∨` are chosen. -/
def maxPairedAtoms : Nat := 12

/-- How many propositions are tried as the `a` of `a ∨ b ∧ c`. -/
def maxFirstDisjuncts : Nat := 6

/-- How many consequences of one property are proposed. -/
def maxConsequences : Nat := 2

/-- The extra cost of a law about an ordinary property. One about membership has none. -/
def propertyCost : Nat := 2

/-- The extra cost of a law about a dull property, such as `f n = 1`. -/
def dullPropertyCost : Nat := 5

/-- The extra cost of an implication, compared with an equivalence. -/
def implicationCost : Nat := 1

/-- The weight of a criterion is divided by this in the cost of its law. -/
def criterionWeightDivisor : Nat := 3

/-- The bit set `vars`, with one more variable of each sort. -/
def withExtraVariables (signature : Signature) (vars : Nat) : Nat :=
  signature.sorts.size.fold (init := vars) fun sort _ all =>
    all ||| ((variablesOf sort varsPerSort).find? (!·.usesOnly vars)).elim 0 (·.varSet)

/-- The properties of `call`: the relations between it and `Signature.simpleTerms`. -/
def properties (signature : Signature) (call : Term) : Array Term :=
  let all := signature.relations.flatMap fun relation =>
    let { args, name, .. } := signature.symbols[relation]!
    let positions := (Array.range args.size).filter (args[·]! == signature.sortOf call)
    (positions.take (if name == ``Eq then 1 else maxPositions)).flatMap fun chosen =>
      signature.calls relation fun sort position =>
        if position == chosen then #[call]
        else signature.simpleTerms (withExtraVariables signature call.varSet) sort
  all.filter fun property => property.args.all fun arg =>
    let isNew := !arg.usesOnly call.varSet
    let isBuilt := signature.hasConstructor arg
    if arg == call || arg matches .var _ then true
    else if signature.isApp property ``Eq then
      !signature.isNumeral arg 2 &&
        if isBuilt then arg.args.size ≤ 1 && (isNew || arg.isLeaf) else !isNew
    else !isNew && !isBuilt &&
      (!arg.isLeaf || signature.isNumeral arg 0 && signature.isApp property ``LT.lt)

/-- The truth table of `a ∨ b`. -/
def or? (signature : Signature) (a b : TruthTable) : Option TruthTable :=
  (signature.app? ``Or #[a.term, b.term]).map fun term =>
    { term, holds := a.holds ||| b.holds, fails := a.fails &&& b.fails }

/-- The truth table of `a ∧ b`. -/
def and? (signature : Signature) (a b : TruthTable) : Option TruthTable :=
  (signature.app? ``And #[a.term, b.term]).map fun term =>
    { term, holds := a.holds &&& b.holds, fails := a.fails ||| b.fails }

/-- The first of `a`, `a ∨ b`, `a ∧ b` and `a ∨ b ∧ c` over `atoms` that is equivalent to `goal`. -/
def criterion? (signature : Signature) (goal : TruthTable) (atoms : Array TruthTable) :
    Option TruthTable :=
  let isSufficient (table : TruthTable) := goal.fails &&& table.fails == goal.fails
  let isEquivalent (table : TruthTable) := isSufficient table && table.holdsOn goal.holds
  let pairs (join? : TruthTable → TruthTable → Option TruthTable) (among : Array TruthTable) :=
    (among.take maxPairedAtoms).zipIdx.flatMap fun (b, index) =>
      (among.take index).filterMap (join? · b)
  let sufficient := atoms.filter isSufficient
  atoms.find? isEquivalent <|> (pairs (or? signature) sufficient).find? isEquivalent <|>
    (pairs (and? signature) (atoms.filter (·.holdsOn goal.holds))).find? isEquivalent <|>
    (sufficient.take maxFirstDisjuncts).findSome? fun a =>
      let rest := goal.holds &&& a.fails
      if countSamples rest < minSupport / 2 then none else
        let conjunctions := pairs (and? signature) (atoms.filter (·.holdsOn rest))
        (conjunctions.filterMap (or? signature a)).find? isEquivalent

/-- For each property of `call`, its criterion or else its strongest consequences. -/
def criteriaOf (bank : Bank) (call : Term) : BaseIO (Array Candidate) := do
  let signature := bank.signature
  let goals ← bank.truthTables (properties signature call) minSupport
  (goals.take maxProperties).flatMapM fun goal => do
    let atoms ← bank.atoms goal.term.varSet
    let atoms := atoms ++ (atoms.filterMap (signature.opposite? atoms)).filter fun atom =>
      signature.isApp atom.term ``Not
    -- Fewer variables come first: beside `m = 0`, one writes `0 < n` and not `m < n`.
    let atoms := atoms.insertionSort (·.term.occurrences.size < ·.term.occurrences.size)
    let isDull := (signature.head? goal.term).any (!·.isEnumerated) ||
      goal.term.args.any (signature.isNumeral · 1) ||
      call.args.size == 1 && signature.isArithmetic (signature.head? call).get!
    -- The elements of a result say the most about it.
    let isMembership :=
      signature.isApp goal.term ``Membership.mem && !goal.term.usesOnly call.varSet
    let goalCost := signature.weight goal.term - functionWeight +
      if isDull then dullPropertyCost else if isMembership then 0 else propertyCost
    let candidates (law? : Option Law) (criterion : Term) (extraCost : Nat) := do
      let cost := goalCost + signature.weight criterion / criterionWeightDivisor + extraCost
      let laws ← law?.toArray.filterM (not <$> bank.isGeneric ·)
      return laws.map ({ signature.candidate · with cost })
    if let some { term, .. } := criterion? signature goal atoms then
      let law? := (signature.app? ``Eq #[goal.term, term]).map ({ conclusion := · })
      return ← candidates law? term 0
    let implied := atoms.filter fun atom =>
      goal.holds &&& atom.holds == goal.holds && !atom.term.usesOnly call.varSet &&
        atom.splits (2 * minSupport)
    let strongest := implied.filter fun atom => implied.all fun other =>
      other.holds == atom.holds || other.holds &&& atom.holds != other.holds
    -- A consequence of `f x = y` or `f x ≤ y` is only an indirect form of a law about `f x`.
    let isIndirect := goal.term.args.any fun arg =>
      arg matches .var _ && signature.sortOf arg == signature.sortOf call
    if isIndirect then return #[]
    (strongest.take maxConsequences).flatMapM fun { term, .. } =>
      candidates (some { hypotheses := #[goal.term], conclusion := term }) term implicationCost

/-- Proposes criteria for the results of the focus, in the third round. -/
public def criteria : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 2 || signature.isAbstract then return #[]
    let calls := signature.focusOperations.flatMap (signature.callsOnVariables · (count := 3))
    (calls.filter (·.isCanonical)).flatMapM fun call => do
      Core.checkInterrupted
      criteriaOf bank call

end Interesting.Explore
