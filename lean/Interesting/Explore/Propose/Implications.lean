module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.TruthTable

/-!
Proposes the rules of a predicate: implications with one or two hypotheses, such as transitivity,
`k.Coprime m → k.Coprime n → k.Coprime (m * n)` and `k.Coprime m → k ∣ m * n → k ∣ n`.
-/

open Lean

namespace Interesting.Explore

/-- How many variables of each sort a rule may have. -/
def ruleVariables : Nat := 3

/-- How many propositions about variables alone are combined. -/
def maxPlainAtoms : Nat := 60

/-- How many propositions about one compound term are tried. -/
def maxCompoundAtoms : Nat := 150

/-- How many rules are proposed. -/
def maxRules : Nat := 14

/-- The cost of a rule with no compound term, all of whose parts are about the focus. -/
def ruleCost : Nat := 4

/-- The extra cost of each part of a rule that is not about the focus. -/
def foreignAtomCost : Nat := 2

/-- The extra cost of a compound term, and again if its function loses much of its arguments. -/
def compoundCost : Nat := 2

/-- Whether `hypotheses` imply `conclusion` in the samples, and no fewer of them do. -/
def isMinimalRule (hypotheses : List TruthTable) (conclusion : TruthTable) : Bool :=
  let met (tables : List TruthTable) := tables.foldl (· &&& ·.holds) (1 <<< sampleCount - 1)
  conclusion.holdsOn (met hypotheses) && countSamples (met hypotheses) ≥ 2 * minSupport &&
    (hypotheses.length == 1 || hypotheses.all fun one => !conclusion.holdsOn one.holds)

/--
The rules with parts among `plain`, and one more part, `chosen`, as a hypothesis or the conclusion.
-/
def rulesWith (signature : Signature) (plain : Array TruthTable) (chosen : TruthTable) :
    Array Law :=
  let pairs := plain.zipIdx.flatMap fun (b, index) => (plain.take index).map ([·, b])
  let law (hypotheses : List TruthTable) (conclusion : Term) : Law :=
    { hypotheses := hypotheses.toArray.map (·.term), conclusion }
  let sufficient := (plain.map ([·]) ++ pairs).filter (isMinimalRule · chosen)
  let equivalences := sufficient.filterMap fun parts => do
    let [a, b] := parts | none
    guard (parts.all (·.holdsOn chosen.holds))
    return law [] (← signature.app? ``Eq #[chosen.term, ← signature.app? ``And #[a.term, b.term]])
  let consequences := plain.flatMap fun conclusion =>
    (#[[chosen]] ++ plain.map ([·, chosen])).filterMap fun parts =>
      if isMinimalRule parts conclusion then law parts conclusion.term else none
  if equivalences.isEmpty then sufficient.map (law · chosen.term) ++ consequences else equivalences

/-- The atomic propositions of `law`. -/
def Signature.atomsOf (signature : Signature) (law : Law) : Array Term :=
  let split (term : Term) :=
    if (signature.head? term).any (·.args.contains boolSort) then term.args else #[term]
  law.hypotheses ++ (split law.conclusion).flatMap split

/-- Whether `law` is about the focus, and its parts hang together by their variables. -/
def isConnected (signature : Signature) (law : Law) : Bool :=
  let atoms := signature.atomsOf law
  -- Two hypotheses about the same variables mostly describe a special case.
  let isSpecial :=
    law.hypotheses.size == 2 && law.hypotheses[0]!.varSet == law.hypotheses[1]!.varSet
  let isTied (atom : Term) :=
    let others := (atoms.erase atom).foldl (· ||| ·.varSet) 0
    atoms.count atom == 1 && atom.args.all fun arg => arg.varSet &&& others != 0
  atoms.any signature.hasTarget && !isSpecial && atoms.all isTied

/-- The cost of the rule `law`. -/
def Signature.ruleCostOf (signature : Signature) (law : Law) : Nat :=
  let atoms := signature.atomsOf law
  let compounds := (atoms.flatMap (·.args)).filter (!·.isLeaf)
  ruleCost + law.hypotheses.size + foreignAtomCost * atoms.countP (!signature.isTargetCall ·) +
    compoundCost * (compounds.size + compounds.countP (signature.hasSymbol (·.role == .lossy)))

/-- In how many places the variables of `law` stand. A rule reads best if each keeps its side. -/
def Signature.placeCount (signature : Signature) (law : Law) : Nat :=
  let places := (signature.atomsOf law).flatMap fun atom =>
    atom.args.zipIdx.flatMap fun (arg, place) => arg.occurrences.map (·, place)
  places.toList.eraseDups.length

/-- The orders of `items`. -/
def orderings {α : Type} : (items : List α) → List (List α)
  | [] => [[]]
  | first :: others => (orderings others).flatMap fun rest =>
    (List.range (rest.length + 1)).map (rest.insertIdx · first)

/-- A number that laws share if they differ only in names, and in the sides of what is symmetric. -/
def Bank.meaningOf (bank : Bank) (law : Law) : BaseIO Nat := do
  let parts := law.hypotheses.push law.conclusion
  let atoms := bank.signature.atomsOf law
  let variables := (parts.flatMap (·.occurrences)).toList.eraseDups
  let keys ← (orderings variables).filterMapM fun others => do
    let pairs := variables.zip others
    unless pairs.all fun (a, b) => a / varsPerSort == b / varsPerSort do return none
    let tables ←
      atoms.mapM fun atom => bank.truthTable (atom.substitute (pairs.map (·.map id .var)))
    let weight (index : Nat) := if index < law.hypotheses.size then 1 else 3
    return some (tables.mapIdx fun index table => weight index * table.holds).sum
  return keys.min?.getD 0

/-- Proposes the rules of the focus's predicates of several arguments, in the third round. -/
public def implications : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    let own :=
      signature.functions fun f => f.role == .focus && f.result == boolSort && f.args.size ≥ 2
    if round != 2 || signature.isAbstract || own.isEmpty then return #[]
    let sorts := own.flatMap (signature.symbols[·]!.args)
    let relations := own ++ signature.relations.filter fun index =>
      let { args, name, .. } := signature.symbols[index]!
      !own.contains index && args.all sorts.contains && name ∉ [``Eq, ``LT.lt]
    let tables (terms : Array Term) (count : Nat) : BaseIO (Array TruthTable) := do
      let all ← (terms.take count).mapM bank.truthTable
      return all.filter (·.splits minSupport)
    let plain ←
      tables (relations.flatMap (signature.callsOnVariables · ruleVariables)) maxPlainAtoms
    let operations := signature.functions fun f =>
      f.isEnumerated && f.result != boolSort && sorts.contains f.result && f.args.size ≤ 2
    let compounds ← tables (count := maxCompoundAtoms) <|
      relations.flatMap fun relation => operations.flatMap (signature.generalComposites relation)
    let mut laws : Std.HashSet Law := {}
    for chosen in plain.filter (·.term.isCanonical) ++ compounds do
      Core.checkInterrupted
      let near := plain.filter fun atom =>
        atom.term != chosen.term && atom.term.varSet &&& chosen.term.varSet != 0
      let rules := (rulesWith signature near chosen).filter (isConnected signature)
      laws := laws.insertMany (rules.map (·.canonical))
    let order (law : Law) :=
      (16 * signature.ruleCostOf law + signature.placeCount law, (hash law).toNat)
    let sorted := laws.toArray.qsort fun a b => Prod.lexLt (order a) (order b)
    let mut (found, meanings) := (#[], #[])
    for law in sorted do
      if found.size ≥ maxRules then break
      let meaning ← bank.meaningOf law
      if meanings.contains meaning then continue
      meanings := meanings.push meaning
      if ← bank.needsHypotheses law <&&> not <$> bank.isGeneric law then
        found := found.push { signature.candidate law with cost := signature.ruleCostOf law }
    return found

end Interesting.Explore
