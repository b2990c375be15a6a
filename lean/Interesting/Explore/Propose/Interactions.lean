module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.Calls

/-!
Proposes how the focus interacts with the functions that are not enumerated: equations for their
compositions, and the properties and relations that the focus preserves.
-/

open Lean Interesting.Eval

namespace Interesting.Explore

/-- The largest weight of an enumerated term that is used as a right side, or inside one. -/
def maxArgumentWeight : Nat := 7

/-- How many enumerated terms of each sort are used inside right sides. -/
def maxArguments : Nat := 60

/-- How many right sides of each sort are built. -/
def maxRightSides : Nat := 12000

/--
How many right sides that agree with a left side on the key samples are compared with it fully.
-/
def maxRivals : Nat := 6

/-- The extra cost of an equation for a composition. -/
def compositionCost : Nat := 3

/-- A fingerprint of the sort of `term`, and of its values on the key samples. -/
def keyOf (bank : Bank) (term : Term) : BaseIO UInt64 := do
  Value.fingerprintAll (bank.signature.sortOf term).toUInt64 <$>
    (Array.range keySamples).mapM (bank.samples.eval · term)

/-- An equation, where there is one, for each composition of one of `focus` with one of `others`. -/
def compositionLaws (bank : Bank) (focus others : Array Nat) : CoreM (Array Law) := do
  let { signature, samples, .. } := bank
  let partners := others.filter (!signature.isArithmetic signature.symbols[·]!)
  let composites := focus.flatMap fun f => partners.flatMap fun g =>
    signature.composites f g ++ signature.composites g f
  let lefts := composites.filter fun left => left.isCanonical && signature.sortOf left != boolSort
  let usesFirstTwoVariables (term : Term) := term.occurrences.all (· % varsPerSort < 2)
  let pool := (Array.range signature.sorts.size).map fun sort =>
    (bank.upTo sort maxArgumentWeight).filter usesFirstTwoVariables
  let mut groups : Std.HashMap UInt64 (Array Term) := {}
  for sort in (lefts.map signature.sortOf).toList.eraseDups do
    let heads := (others ++ focus).filter (signature.symbols[·]!.result == sort)
    let calls := heads.flatMap fun symbol =>
      signature.callsOn symbol fun sort => pool[sort]!.take maxArguments
    let rights := pool[sort]! ++
      (calls.toList.mergeSort (signature.weight · ≤ signature.weight ·)).take maxRightSides
    for right in rights ++ composites.filter (signature.sortOf · == sort) do
      Core.checkInterrupted
      groups := groups.alter (← keyOf bank right) fun old => (old.getD #[]).push right
  let mut found := #[]
  for left in lefts do
    let rivals := (groups.getD (← keyOf bank left) #[]).filter fun right =>
      right != left && right.usesOnly left.varSet &&
        (!signature.hasTarget right || signature.weight right ≤ signature.weight left) &&
        right.isLinear
    let rivals := rivals.filter (!signature.hasTarget ·) ++ rivals.filter signature.hasTarget
    let rivals := rivals.filter fun right => right.isLeaf || !right.isGround
    let some right ← (rivals.take maxRivals).findM? (samples.agree left ·) | continue
    let some conclusion := signature.app? ``Eq #[left, right] | continue
    unless ← bank.isGeneric { conclusion } do found := found.push { conclusion }
  return found

/--
The laws that `call` preserves a predicate on one argument, or a relation between two values of it.
If the result has another sort, the relation may become any relation on that sort, in either
direction.
-/
def preservationLaws (signature : Signature) (call : Term) : Array Law :=
  let relationsOn (sort : Nat) := signature.relations.filter fun index =>
    let r := signature.symbols[index]!
    r.args.size ≤ 2 && r.args.all (· == sort) &&
      (!r.isEnumerated && r.name != ``LT.lt || r.name ∈ [``LE.le, ``Eq])
  call.args.flatMap fun arg =>
    let (sort, result) := (signature.sortOf arg, signature.sortOf call)
    let other? := (variablesOf sort varsPerSort).find? (!·.usesOnly call.varSet)
    let isOnlyOfSort := call.args.countP (signature.sortOf · == sort) == 1
    (other?.filter fun _ => isOnlyOfSort).toArray.flatMap fun other =>
      let otherCall := call.substitute (arg.occurrences.toList.map (·, other))
      let (xs, ys) := (#[arg, other], #[call, otherCall])
      (relationsOn sort).flatMap fun r =>
        let { args, name, .. } := signature.symbols[r]!
        let law (s : Nat) (ys : Array Term) : Law :=
          { hypotheses := #[.app r (xs.take args.size)], conclusion := .app s (ys.take args.size) }
        if name == ``Eq then #[]
        else if sort == result then #[law r ys]
        else if args.size == 1 then #[]
        else (relationsOn result).flatMap fun s =>
          let { args, name, .. } := signature.symbols[s]!
          let isOtherInclusion := name == ``HasSubset.Subset && signature.symbols[r]!.name != name
          if args.size == 1 || isOtherInclusion then #[]
          else if name ∈ [``Eq, ``List.Perm] then #[law s ys] else #[law s ys, law s ys.reverse]

/-- Proposes preservation laws, and equations for compositions, in the fourth round. -/
public def interactions : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 3 || signature.isAbstract then return #[]
    let focus := signature.functions fun f => f.role == .focus && f.isEnumerated
    let others := signature.functions fun g => g.role == .background && !g.isEnumerated
    let calls := (focus.flatMap signature.callsOnVariables).filter (·.isCanonical)
    let preserved ← (calls.flatMap (preservationLaws signature)).filterM fun law => do
      let isStrongest : BaseIO Bool := do
        let some equal := signature.app? ``Eq law.conclusion.args | return true
        return equal == law.conclusion ||
          (← bank.samples.support? { law with conclusion := equal }).isNone
      pure ((← bank.samples.support? law).any (· ≥ minSupport)) <&&>
        bank.needsHypotheses law <&&> isStrongest
    return preserved.map (signature.candidate ·) ++
      (← compositionLaws bank focus others).map (signature.candidate · compositionCost)

end Interesting.Explore
