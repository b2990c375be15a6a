module

public import Interesting.Explore.Propose.Proposer

/-! Proposes the tightest inequalities between light terms, in each order that the signature has. -/

open Lean

namespace Interesting.Explore

/-- The transitive relations for which inequalities are proposed. -/
def orderNames : List Name := [``LE.le, ``Dvd.dvd, ``List.Perm, ``List.Sublist, ``HasSubset.Subset]

/-- The largest weight of a side. -/
def maxSideWeight : Nat := 6

/-- How many terms are compared with each other. -/
def maxSides : Nat := 150

/-- After how many laws for one order the search for more stops. -/
def maxLaws : Nat := 20

/-- In how many samples both sides of an inequality must be defined. -/
def minDefinedSamples : Nat := sampleCount / 4

/-- The extra cost of an inequality. -/
def inequalityCost : Nat := 2

/-- After each so many laws for one order, the next ones cost 1 more. -/
def lawsPerCostStep : Nat := 3

/-- Whether a user would care for a law that relates `a` to `b` by the order `name`. -/
def isWorthwhile (signature : Signature) (name : Name) (a b : Term) : Bool :=
  let isAbout (a b : Term) := signature.isSubject a && b.usesOnly a.varSet
  let isCall := signature.isTargetCall
  let isNumeral := signature.isNumeral
  -- The library knows which background functions are monotone.
  let isMonotone := (signature.head? a).map (·.name) == (signature.head? b).map (·.name) &&
    !isCall a && a.args.all (signature.sortOf · == signature.sortOf a)
  let isPart (a b : Term) := !isCall b && b.args.contains a
  -- Nested calls of fast-growing functions satisfy endless inequalities.
  let isFlat (term : Term) := !isCall term || term.args.all (·.isLeaf)
  let isSimple (term : Term) := term.args.all isFlat && isFlat term ||
    (signature.head? term).all (·.args.all (· != signature.sortOf term))
  if name == ``List.Perm then
    isAbout a b && isCall a && !signature.hasTarget b && a.occurrences.all fun x =>
      signature.sorts[x / varsPerSort]!.isArrow || b.varSet.testBit x
  else if name == ``List.Sublist then isAbout a b && isCall a && b matches .var _
  else if name == ``HasSubset.Subset && (signature.hasConstructor a ||
    signature.sorts[signature.sortOf a]!.isAppOf ``List && !a.isLeaf && !b.isLeaf) then false
  else if name == ``Dvd.dvd then (isAbout a b || isAbout b a) && [a, b].all fun side =>
    side matches .var _ ||
      side.args.all (· matches .var _) && (isCall side || signature.isApp side ``HMul.hMul)
  else isSimple a && isSimple b && (isCall a || a.isLeaf || isCall b || b.isLeaf) &&
    (isAbout a b || isAbout b a) && !isMonotone && !isPart a b && !isPart b a && !isNumeral b 0 &&
    (!a.isGround || isNumeral a 0) && !a.args.any (isNumeral · 1)

/-- The inequalities for the symbol `order` that have no lighter term between their sides. -/
def tightInequalities (bank : Bank) (order : Nat) : CoreM (Array Term) := do
  let { signature, samples, .. } := bank
  let { name, args, .. } := signature.symbols[order]!
  let terms := bank.upTo args[0]! maxSideWeight
  let sides := (terms.filter (!signature.hasSymbol (·.role == .lossy) ·)).take maxSides
  let holds (conclusion : Term) : BaseIO Bool :=
    return (← samples.support? { conclusion }).any (· ≥ minDefinedSamples)
  let le (a b : Term) := holds (.app order #[a, b])
  let mut found : Array Term := #[]
  for heavy in sides, index in *...sides.size do
    if found.size ≥ maxLaws then break
    Core.checkInterrupted
    for light in sides.take index do
      for (a, b) in [(heavy, light), (light, heavy)] do
        let weak := Term.app order #[a, b]
        let strict? := if name == ``LE.le then signature.app? ``LT.lt #[a, b] else none
        if !isWorthwhile signature name a b ||
            found.any fun old => (old.match? weak <|> strict?.bind old.match?).isSome then
          continue
        let some law ←
          (strict?.toList ++ if a.isGround then [] else [weak]).findM? (holds ·) | continue
        -- A permutation says more than either inclusion.
        if let (``HasSubset.Subset, some same) := (name, signature.app? ``List.Perm #[a, b]) then
          if ← holds same then continue
        if name == ``List.Perm && found.any (·.args[0]!.match? a |>.isSome) then continue
        let isOther (c : Term) := c != light && !c.isGround && c.usesOnly (a.varSet ||| b.varSet)
        let isBetween (c : Term) := pure (name != ``List.Perm && isOther c) <&&> le a c <&&> le c b
        unless ← bank.isGeneric { conclusion := law } <||> (sides.take index).anyM (isBetween ·) do
          found := found.push law
  return found

/-- Proposes inequalities, divisibility, permutations, sublists and subsets, in the second round. -/
public def inequalities : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 1 || signature.isAbstract then return #[]
    let orders :=
      (Array.range signature.symbols.size).filter (signature.symbols[·]!.name ∈ orderNames)
    orders.flatMapM fun order =>
      return (← tightInequalities bank order).mapIdx fun index law =>
        signature.candidate { conclusion := law } (inequalityCost + index / lawsPerCostStep : Nat)

end Interesting.Explore
