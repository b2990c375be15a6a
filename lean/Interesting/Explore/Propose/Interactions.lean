module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.Calls

/-!
Proposes how the focus meets each function that the enumeration has no room for: what one of the two
makes of the other's result, and which properties the focus keeps.
-/

open Lean

namespace Interesting.Suggest

/-- The heaviest argument of a right side, and how many right sides there are of a sort. -/
def heaviestArgument : Nat := 7
def mostRightSides : Nat := 12000

def keyOf (bank : Bank) (term : Term) : BaseIO UInt64 := do
  Value.mix (bank.signature.sortOf term).toUInt64 <$>
    (Array.range keySamples).mapM (bank.samples.eval · term)

def equationsWith (bank : Bank) (focus spares : Array Nat) : CoreM (Array Law) := do
  let { signature, samples, .. } := bank
  let others := spares.filter (!signature.isArithmetic signature.symbols[·]!)
  let both := focus.flatMap fun f => others.flatMap fun g =>
    signature.composites f g ++ signature.composites g f
  let lefts := both.filter fun left => left.isCanonical && signature.sortOf left != truth
  let isEarly (term : Term) := term.occurrences.all (· % slots < 2)
  let pool := (Array.range signature.sorts.size).map fun sort =>
    (bank.upTo sort heaviestArgument).filter isEarly
  let mut groups : Std.HashMap UInt64 (Array Term) := {}
  for sort in (lefts.map signature.sortOf).toList.eraseDups do
    let makers := (spares ++ focus).filter (signature.symbols[·]!.result == sort)
    let calls := makers.flatMap fun symbol =>
      signature.callsOn symbol fun sort => pool[sort]!.take 60
    let rights := pool[sort]! ++
      (calls.toList.mergeSort (signature.weight · ≤ signature.weight ·)).take mostRightSides
    for right in rights ++ both.filter (signature.sortOf · == sort) do
      Core.checkInterrupted
      groups := groups.alter (← keyOf bank right) fun old => (old.getD #[]).push right
  let mut found := #[]
  for left in lefts do
    let rivals := (groups.getD (← keyOf bank left) #[]).filter fun right =>
      right != left && right.within left.variables &&
        (!signature.isOurs right || signature.weight right ≤ signature.weight left) &&
        right.isLinear
    let rivals := (rivals.filter (!signature.isOurs ·) ++ rivals.filter signature.isOurs).filter
      fun right => right.isLeaf || right.variables != 0
    let some right ← (rivals.take 6).findM? (agree samples left ·) | continue
    let some conclusion := signature.app? ``Eq #[left, right] | continue
    unless ← bank.isGeneric { conclusion } do found := found.push { conclusion }
  return found

/--
That `call` keeps a property of an argument or a relation between two. If it makes another sort, the
relation may become any of that sort's, in either direction.
-/
def preservations (signature : Signature) (call : Term) : Array Law :=
  let among (sort : Nat) := signature.relations.filter fun index =>
    let r := signature.symbols[index]!
    r.args.size ≤ 2 && r.args.all (· == sort) &&
      (r.limit == 0 && r.name != ``LT.lt || r.name ∈ [``LE.le, ``Eq])
  call.args.flatMap fun arg =>
    let (sort, result) := (signature.sortOf arg, signature.sortOf call)
    let other? := (variablesOf sort slots).find? (!·.within call.variables)
    let isAlone := call.args.countP (signature.sortOf · == sort) == 1
    (other?.filter fun _ => isAlone).toArray.flatMap fun other =>
      let twin := call.substitute (arg.occurrences.toList.map (·, other))
      let (xs, ys) := (#[arg, other], #[call, twin])
      (among sort).flatMap fun r =>
        let { args, name, .. } := signature.symbols[r]!
        let law (s : Nat) (ys : Array Term) : Law :=
          ⟨#[.app r (xs.take args.size)], .app s (ys.take args.size)⟩
        if name == ``Eq then #[]
        else if sort == result then #[law r ys]
        else if args.size == 1 then #[]
        else (among result).flatMap fun s =>
          let { args, name, .. } := signature.symbols[s]!
          if args.size == 1 then #[]
          else if name ∈ [``Eq, ``List.Perm] then #[law s ys] else #[law s ys, law s ys.reverse]

/-- The laws of two functions, in the last round. -/
public def interactions : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 3 || signature.isAbstract then return #[]
    let focus := signature.functions fun f => f.role == .focus && f.limit > 0
    let spares := signature.functions fun g => g.role == .background && g.limit == 0
    let calls := (focus.flatMap signature.plainCalls).filter (·.isCanonical)
    let kept ← (calls.flatMap (preservations signature)).filterM fun law => do
      let isStrongest : BaseIO Bool := do
        let some equal := signature.app? ``Eq law.conclusion.args | return true
        return equal == law.conclusion ||
          (← bank.samples.support? { law with conclusion := equal }).isNone
      pure ((← bank.samples.support? law).any (· ≥ leastSupport)) <&&>
        bank.needsHypotheses law <&&> isStrongest
    return kept.map (signature.candidate ·) ++
      (← equationsWith bank focus spares).map (signature.candidate · 3)

end Interesting.Suggest
