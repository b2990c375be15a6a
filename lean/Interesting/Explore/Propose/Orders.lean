module

public import Interesting.Explore.Propose.Proposer

/-! Proposes the tightest inequalities between light terms, in each order that the signature has. -/

open Lean

namespace Interesting.Suggest

def transitive : List Name := [``LE.le, ``Dvd.dvd, ``List.Perm, ``List.Sublist, ``HasSubset.Subset]

/-- The heaviest side, and how many sides are compared. -/
def heaviestSide : Nat := 6
def mostSides : Nat := 150

/-- How many laws of one order are enough. -/
def mostFound : Nat := 20

/-- Whether `a` and `b` make a law that one would state with the order `name`, if it holds. -/
def isWorthwhile (signature : Signature) (name : Name) (a b : Term) : Bool :=
  let isAbout (a b : Term) := signature.isSubject a && b.within a.variables
  let isCall (term : Term) := (signature.head? term).any (·.role.isOurs)
  let isNumeral (term : Term) (n : Nat) := signature.isApp term (.num .anonymous n)
  -- What the background does to smaller arguments is known.
  let isMonotone := (signature.head? a).map (·.name) == (signature.head? b).map (·.name) &&
    !isCall a && a.args.all (signature.sortOf · == signature.sortOf a)
  let isPart (a b : Term) := !isCall b && b.args.contains a
  -- Steep functions on each other obey no end of inequalities.
  let isPlain (term : Term) := !isCall term || term.args.all (·.isLeaf)
  let isSimple (term : Term) := term.args.all isPlain && isPlain term ||
    (signature.head? term).all (·.args.all (· != signature.sortOf term))
  if name == ``List.Perm then
    isAbout a b && isCall a && !signature.isOurs b && a.variables == b.variables
  else if name == ``List.Sublist then isAbout a b && isCall a && b matches .var _
  else if name == ``HasSubset.Subset && signature.has (·.role == .constructor) a then false
  else if name == ``Dvd.dvd then (isAbout a b || isAbout b a) && [a, b].all fun side =>
    side matches .var _ ||
      side.args.all (· matches .var _) && (isCall side || signature.isApp side ``HMul.hMul)
  else isSimple a && isSimple b && (isCall a || a.isLeaf || isCall b || b.isLeaf) &&
    (isAbout a b || isAbout b a) && !isMonotone && !isPart a b && !isPart b a && !isNumeral b 0 &&
    (a.variables != 0 || isNumeral a 0) && !a.args.any (isNumeral · 1)

def inOrder (bank : Bank) (order : Nat) : CoreM (Array Term) := do
  let { signature, samples, .. } := bank
  let { name, args, .. } := signature.symbols[order]!
  let sides :=
    ((bank.upTo args[0]! heaviestSide).filter (!signature.has (·.role == .blunt) ·)).take mostSides
  let holds (conclusion : Term) : BaseIO Bool :=
    return (← samples.support? { conclusion }).any (· ≥ sampleCount / 4)
  let le (a b : Term) := holds (.app order #[a, b])
  let mut found : Array Term := #[]
  for heavy in sides, place in *...sides.size do
    if found.size ≥ mostFound then break
    Core.checkInterrupted
    for light in sides.take place do
      for (a, b) in [(heavy, light), (light, heavy)] do
        let weak := Term.app order #[a, b]
        let strict? := if name == ``LE.le then signature.app? ``LT.lt #[a, b] else none
        if !isWorthwhile signature name a b ||
            found.any fun old => (old.match? weak <|> strict?.bind old.match?).isSome then
          continue
        let some law ←
          (strict?.toList ++ if a.variables == 0 then [] else [weak]).findM? (holds ·) | continue
        -- A permutation says more than either inclusion.
        if let (``HasSubset.Subset, some same) := (name, signature.app? ``List.Perm #[a, b]) then
          if ← holds same then continue
        let isBetween (c : Term) :=
          pure (c != light && c.variables != 0 && c.within (a.variables ||| b.variables)) <&&>
            le a c <&&> le c b
        unless ← bank.isGeneric { conclusion := law } <||> (sides.take place).anyM (isBetween ·) do
          found := found.push law
  return found

/-- Inequalities, divisibility, permutations and sublists. -/
public def inequalities : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 1 || signature.isAbstract then return #[]
    let orders :=
      (Array.range signature.symbols.size).filter (signature.symbols[·]!.name ∈ transitive)
    orders.flatMapM fun order =>
      return (← inOrder bank order).mapIdx fun place law =>
        signature.candidate { conclusion := law } (2 + place / 3)

end Interesting.Suggest
