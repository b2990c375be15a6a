module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.TruthTable

/-!
Proposes what the focus and another function come to where that depends on a condition:
`get (set m k v) j = if k = j then some v else get m j`, or one case of such a law.
-/

open Lean

namespace Interesting.Suggest

/-- How many left sides are looked at, and how many right sides and conditions for each. -/
def mostLefts : Nat := 160
def mostRights : Nat := 2500
def mostSplits : Nat := 31

/-- The terms of depth two or less that `left` may come to, the lightest first. -/
def rightSides (signature : Signature) (left : Term) : Array Term :=
  let isOwn (f : Symbol) := f.role.isOurs || signature.has (·.fn == f.fn) left
  let isStep (f : Symbol) := f.name ∈ [``HAdd.hAdd, ``HSub.hSub]
  let leaves := signature.leaves left.variables
  let inners := (Array.range signature.sorts.size).map fun sort =>
    let makers := signature.functions fun f =>
      f.result == sort && (isOwn f || isStep f || f.args.size == 1 && f.limit > 0 ||
        f.name == ``Function.comp)
    (makers.flatMap (signature.applied · fun sort _ => leaves sort)).filter fun term =>
      term.variables != 0 && term.isLinear && !signature.isSpecial term &&
        !term.args.any (signature.isApp · (.num .anonymous 0))
  let outers := signature.functions fun f =>
    f.result == signature.sortOf left && !f.args.contains truth
  let calls := outers.flatMap fun outer =>
    let f := signature.symbols[outer]!
    let isDeep := isOwn f || isStep f || f.name ∈ [``Min.min, ``Max.max] ||
      f.limit > 0 && f.role != .blunt
    signature.applied outer fun sort _ =>
      if isDeep then leaves sort ++ inners[sort]!.take (if f.args.size > 2 then 6 else 24)
      else leaves sort
  let heads (term : Term) := (#[term] ++ term.args).filterMap fun part =>
    (signature.head? part).map (·.name) |>.filter fun _ => !part.isLeaf
  let weighed := (leaves (signature.sortOf left) ++ calls).filterMap fun right =>
    let weight := signature.weight right
    let isApt := right.isLeaf || right.variables != 0 && heads right != heads left &&
      !(signature.isOurs right && signature.isSpecial right) &&
      (right.isLinear || right.args.all signature.isOurs)
    if isApt && weight ≤ signature.weight left + 5 then some (weight, right) else none
  ((weighed.toList.mergeSort (·.1 ≤ ·.1)).take mostRights).toArray.map (·.2)

/--
For each of `cases`, the first of `rights` that equals `left` wherever the case holds. A sample that
tells two terms apart rules out all its cases at once, so most terms take few samples.
-/
def fitting (samples : Samples) (left : Term) (rights : Array Term) (cases : Array Nat) :
    BaseIO (Array (Option Term)) := do
  let bits (test : Nat → Bool) : UInt64 := cases.size.fold (init := 0) fun case _ bits =>
    if test case then bits ||| 1 <<< case.toUInt64 else bits
  let rows ← (Array.range sampleCount).filterMapM fun sample => do
    let value := (← samples.eval sample left).fingerprint
    return if value > 1 then some (sample, value, bits (cases[·]!.testBit sample)) else none
  let mut found := Array.replicate cases.size none
  let mut wanted := bits fun case =>
    rows.countP (cases[case]!.testBit ·.1) ≥ 2 * leastSupport
  for right in rights do
    let mut alive := wanted
    for (sample, value, met) in rows do
      if alive == 0 then break
      if alive &&& met != 0 then
        if (← samples.eval sample right).fingerprint != value then alive := alive &&& ~~~met
    if alive != 0 then
      wanted := wanted &&& ~~~alive
      found := found.mapIdx fun case old => if alive.toNat.testBit case then some right else old
  return found

def casesOf (bank : Bank) (atoms : Array Fact) (left : Term) : BaseIO (Array Candidate) := do
  let { signature, samples, .. } := bank
  let splits := (atoms.filter fun fact => ![``LE.le, `no_mem].any (signature.isApp fact.term)).take
    mostSplits
  let sides := splits.flatMap fun fact => #[fact, (signature.opposite? atoms fact).getD fact]
  let cases := (sides.map (·.holds)).push (1 <<< sampleCount - 1)
  let fits ← fitting samples left (rightSides signature left) cases
  let law? (hypotheses : Array Term) (right : Term) : Option Law :=
    (signature.app? ``Eq #[left, right]).map (⟨hypotheses, ·⟩)
  let isNew (law : Law) := not <$> bank.isGeneric law
  let remote : Nat := if signature.has (fun f => f.limit == 0 || f.weight > 2) left then 2 else 0
  if fits.back!.isSome then return #[]
  let whole := splits.zipIdx.filterMap fun (fact, place) => do
    let (yes, no) := (← fits[2 * place]!, ← fits[2 * place + 1]!)
    let law ← law? #[] (← signature.app? ``ite #[fact.term, yes, no])
    return (law, ← law? #[] (if signature.weight yes < signature.weight no then no else yes))
  let whole ← (whole.take 1).filterM (isNew ·.1)
  -- Where a part of `left` comes to a leaf, the law is about that part.
  let parts ← (left.args.filter (!·.isLeaf)).mapM fun part =>
    fitting samples part (signature.leaves left.variables (signature.sortOf part)) cases
  let halves ← sides.zipIdx.filterMapM fun (fact, place) => do
    let some law := fits[place]!.bind (law? #[fact.term]) | return none
    let isWeakest := sides.zipIdx.all fun (other, rival) =>
      fits[rival]!.isNone || fact.holds &&& other.holds != fact.holds ||
        fact.holds == other.holds && place ≤ rival
    -- What is assumed of a whole list mostly makes the law an instance of a plainer one.
    let isSharp := !signature.isApp fact.term ``Eq &&
      (!signature.has (!·.role.isOurs) left || fact.term.occurrences.all fun index =>
        !signature.symbols.any fun f => f.role == .constructor && f.result == index / slots &&
          f.args.contains f.result)
    let isApt ← pure (isWeakest && isSharp && parts.all (·[place]!.isNone)) <&&>
      bank.needsHypotheses law <&&> isNew law
    return if isApt then some law else none
  return (halves.take 2).map (signature.candidate · (remote + 2 + whole.size)) ++
    whole.map fun (law, like) =>
      let isStray := signature.has (fun f => f.role.isOurs && f.result == signature.sortOf left &&
        !signature.has (·.name == f.name) left) law.conclusion
      { signature.candidate law with cost := signature.cost like + remote + 5 * isStray.toNat }

/-- The laws with cases, in the third round. Those about the user's own functions come first. -/
public def caseSplits : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 2 || signature.isAbstract then return #[]
    let focus := signature.functions fun f => f.role == .focus && f.limit > 0 && f.result != truth
    let others := signature.functions fun g =>
      g.role != .blunt && g.result != truth && (g.role.isOurs || !signature.isArithmetic g)
    let lefts := others.flatMap fun g => focus.flatMap fun f =>
      signature.generalComposites f g ++ signature.generalComposites g f
    let lefts ← lefts.toList.eraseDups.filterM (not <$> bank.rewriter.reduces ·)
    let mut (atoms, found) := (({} : Std.HashMap Nat (Array Fact)), #[])
    for left in lefts.take mostLefts do
      Core.checkInterrupted
      let own ← atoms[left.variables]?.getDM (bank.atoms left.variables)
      atoms := atoms.insert left.variables own
      found := found ++ (← casesOf bank own left)
    return found

end Interesting.Suggest
