module

public import Interesting.Suggest.Propose.Proposer

/-!
Proposes how the focus meets each function that the enumeration has no room for: what one of the two
makes of the other's result, and which properties the focus keeps.
-/

open Lean

namespace Interesting.Suggest

/-- The heaviest argument of a right side, and how many right sides there are of a sort. -/
def heaviestArgument : Nat := 7
def mostRightSides : Nat := 12000

/-- The first `count` variables of `sort`. -/
def variablesOf (sort count : Nat) : Array Term :=
  (Array.range count).map (.var <| sort * slots + ·)

/--
The calls of `symbol` that have `inner` at `place`, and one of the first two variables at each
other.
-/
def around (signature : Signature) (symbol place : Nat) (inner : Term) : Array Term :=
  let all := signature.symbols[symbol]!.args.zipIdx.foldl (init := #[#[]]) fun all (sort, index) =>
    (if index == place then #[inner] else variablesOf sort 2).flatMap fun arg =>
      all.map (·.push arg)
  all.map (.app symbol)

/-- The calls of `symbol` on one of `inners` and variables. -/
def callsOn (signature : Signature) (symbol : Nat) (inners : Nat → Array Term) : Array Term :=
  signature.symbols[symbol]!.args.zipIdx.flatMap fun (sort, place) =>
    (inners sort).flatMap (around signature symbol place)

/-- The calls of `symbol` on different variables. -/
def plainCalls (signature : Signature) (symbol : Nat) : Array Term :=
  (around signature symbol signature.symbols[symbol]!.args.size default).filter
    (·.occurrences.toList.Nodup)

def composites (signature : Signature) (outer inner : Nat) : Array Term :=
  callsOn signature outer fun sort =>
    if signature.symbols[inner]!.result == sort then plainCalls signature inner else #[]

def keyOf (bank : Bank) (term : Term) : BaseIO UInt64 := do
  Value.mix (bank.signature.sortOf term).toUInt64 <$>
    (Array.range keySamples).mapM (bank.samples.eval · term)

def equationsWith (bank : Bank) (focus spares : Array Nat) : CoreM (Array Law) := do
  let { signature, samples, .. } := bank
  let isArithmetic (g : Nat) :=
    signature.symbols[g]!.args.all (signature.sorts[·]! |> [Nat.mkType, Int.mkType].contains)
  let both := focus.flatMap fun f => (spares.filter (!isArithmetic ·)).flatMap fun g =>
    composites signature f g ++ composites signature g f
  let lefts := both.filter fun left =>
    (Law.mk #[] left).canonical.conclusion == left && signature.sortOf left != truth
  let isEarly (term : Term) := term.occurrences.all (· % slots < 2)
  let pool := (Array.range signature.sorts.size).map fun sort =>
    (bank.upTo sort heaviestArgument).filter isEarly
  let mut groups : Std.HashMap UInt64 (Array Term) := {}
  for sort in (lefts.map signature.sortOf).toList.eraseDups do
    let makers := (spares ++ focus).filter (signature.symbols[·]!.result == sort)
    let calls := makers.flatMap fun symbol =>
      callsOn signature symbol fun sort => pool[sort]!.take 60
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
        right.occurrences.toList.Nodup
    let rivals := (rivals.filter (!signature.isOurs ·) ++ rivals.filter signature.isOurs).filter
      fun right => right.isLeaf || right.variables != 0
    let some right ← (rivals.take 6).findM? (agree samples left ·) | continue
    let some conclusion := signature.app? ``Eq #[left, right] | continue
    unless ← bank.isGeneric { conclusion } do found := found.push { conclusion }
  return found

/-- That `f` keeps the property or the relation `r`. -/
def preservations (signature : Signature) (f r : Nat) : Array Law :=
  let (sorts, { args, result, .. }) := (signature.symbols[r]!.args, signature.symbols[f]!)
  let call? := (plainCalls signature f)[0]?.filter fun _ => args.count result == 1
  call?.toArray.filterMap fun call => do
    guard (signature.symbols[r]!.result == truth && !sorts.isEmpty && sorts.all (· == result))
    let xs := variablesOf result sorts.size
    return ⟨#[.app r xs], .app r (xs.map fun x => call.substitute [(result * slots, x)])⟩

/-- The laws of two functions, in the last round. -/
public def interactions : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 3 || signature.isAbstract then return #[]
    let among (wanted : Symbol → Bool) := (Array.range signature.symbols.size).filter fun index =>
      let symbol := signature.symbols[index]!
      wanted symbol && !symbol.args.isEmpty && symbol.args.size ≤ 3
    let focus := among fun f => f.role == .focus && f.limit > 0
    let spares := among fun g => g.role == .background && g.limit == 0
    let laws := focus.flatMap fun f => (among (·.limit == 0)).flatMap (preservations signature f)
    let kept ← laws.filterM fun law => do
      pure ((← bank.samples.support? law).any (· ≥ leastSupport)) <&&> bank.needsHypotheses law
    return kept.map (signature.candidate ·) ++
      (← equationsWith bank focus spares).map (signature.candidate · 3)

end Interesting.Suggest
