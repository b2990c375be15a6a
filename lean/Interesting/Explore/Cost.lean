module

public import Interesting.Explore.Term

/-!
The cost of a law, which estimates how odd it looks to a reader. Cheap laws are tested, proved and
listed first. Costs are on the scale of term weights.
-/

open Lean

namespace Interesting.Explore

namespace Cost

/-- The cost of each repeated variable in the subject. -/
def repeatedVariable : Nat := 2

/-- The cost of each constructor with arguments in the subject. -/
def constructor : Nat := 3

/-- The cost of each lossy function in the subject of a conditional law. -/
def lossyFunction : Nat := 3

/-- The cost of each constant in the subject. -/
def constant : Nat := 2

/-- The cost of each constant in a subject that is a nested special case. -/
def specialConstant : Nat := 6

/-- How many function calls the subject may have for free. -/
def freeCalls : Nat := 2

/-- The cost of each further function call in the subject. -/
def extraCall : Nat := 3

/-- The cost of another side or a hypothesis that is deep, special or calls a target on data. -/
def oddPart : Nat := 3

/-- The cost of repeating a variable in a call of a target, where the subject repeats none. -/
def doubledArgument : Nat := 8

/--
The cost of feeding one target to another in an inequality, or a number to one under a condition.
-/
def chainedTargets : Nat := 7

/-- The largest discount of an algebraic law, which gets 1 for each variable after the first. -/
def maxAlgebraicDiscount : Nat := 2

/-- The further discount of an algebraic law that is distributive. -/
def distributiveDiscount : Nat := 3

/-- The cost of a specification that says what a function is for, such as a round trip. -/
public def mainSpecification : Nat := 2

/-- The cost of a specification that supports a main one, such as a bound. -/
public def sideSpecification : Nat := 4

/-- The cost of a law that has the form of a specification, and is seldom meant as one. -/
public def minorSpecification : Nat := 7

end Cost

/-- The two sides of `conclusion` if it is a binary relation, and else `conclusion` itself. -/
public def Signature.sides (signature : Signature) (conclusion : Term) : Array Term :=
  if (signature.head? conclusion).any fun f => f.role == .lossy && f.args.size == 2
  then conclusion.args else #[conclusion]

/-- How many symbol occurrences in `term` satisfy `isWanted`. -/
partial def Signature.count (signature : Signature) (isWanted : Symbol → Bool) (term : Term) :
    Nat :=
  term.args.foldl (· + signature.count isWanted ·) ((signature.head? term).any isWanted).toNat

/-- Whether `term` applies a target to the result of another, `inner`, that satisfies `isWanted`. -/
partial def Signature.chainsTargets (signature : Signature) (isWanted : (inner : Symbol) → Bool)
    (term : Term) : Bool :=
  term.args.any fun arg => signature.chainsTargets isWanted arg ||
    (signature.head? term).any fun outer => (signature.head? arg).any fun inner =>
      outer.role.isTarget && inner.role.isTarget && outer.name != inner.name && isWanted inner

/--
The cost of `law`: the weight of its subject, which is the side that the law is about, plus half the
weight of the rest, plus the penalties and minus the discounts in the namespace `Cost`.
-/
public def Signature.cost (signature : Signature) (law : Law) : Nat :=
  let sides := signature.sides law.conclusion
  let isEquation := signature.isApp law.conclusion ``Eq
  let targetSides := sides.filter signature.hasTarget
  let heaviest := targetSides.getMax? (signature.weight · < signature.weight ·)
  let subject := (if isEquation then targetSides[0]? else heaviest).getD sides[0]!
  let repeats (term : Term) := term.occurrences.size - term.occurrences.toList.eraseDups.length
  let others := (targetSides ++ law.hypotheses).filter (· != subject)
  let isOdd := others.any fun term =>
    term.args.any (·.args.any (!·.isLeaf)) || signature.isSpecialCase term ||
      signature.hasConstructor term && signature.isTargetCall term
  let isDoubled := others.any fun term =>
    signature.isTargetCall term && repeats term > 0 && repeats subject == 0
  let isChained := sides.any <| signature.chainsTargets fun inner =>
    !isEquation && sides.size == 2 && sides.all signature.hasTarget ||
      !law.hypotheses.isEmpty && inner.args.all (· == inner.result) &&
        signature.sorts[inner.result]!.isConstOf ``Nat
  let lossy := signature.count (·.role == .lossy) subject * (!law.hypotheses.isEmpty).toNat
  let constructors := signature.count (fun f => f.role == .constructor && !f.args.isEmpty) subject
  let constants := signature.count (fun f => f.args.isEmpty || f.name == twoPowName) subject
  let isNestedSpecialCase := signature.isSpecialCase subject && subject.args.any (!·.isLeaf)
  let calls := signature.count (!·.args.isEmpty) subject
  let penalty := Cost.repeatedVariable * repeats subject + Cost.constructor * constructors +
    Cost.lossyFunction * lossy +
    (if isNestedSpecialCase then Cost.specialConstant else Cost.constant) * constants +
    Cost.extraCall * (calls - Cost.freeCalls) + Cost.oddPart * isOdd.toNat +
    Cost.doubledArgument * isDoubled.toNat + Cost.chainedTargets * isChained.toNat
  -- The laws of algebra have many variables, and each of them once.
  let isAlgebraic :=
    law.hypotheses.isEmpty && isEquation && constants + constructors + repeats subject == 0
  let isDistributive := others.any fun term => term.args.size == 2 && term.args.all fun arg =>
    (signature.head? subject).any (signature.isApp arg ·.name) && arg.args.all (·.isLeaf)
  let discount := if !isAlgebraic || isOdd then 0 else
    min Cost.maxAlgebraicDiscount (subject.occurrences.size - 1) +
      Cost.distributiveDiscount * isDistributive.toNat
  let total := (sides.map signature.weight).sum + (law.hypotheses.map (signature.weight · + 1)).sum
  (total + signature.weight subject) / 2 + penalty - discount

end Interesting.Explore
