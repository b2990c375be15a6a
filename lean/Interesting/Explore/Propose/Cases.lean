module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.TruthTable

/-!
Proposes laws whose right side depends on a condition, such as
`get (set m k v) j = if k = j then some v else get m j`, and single cases of such laws.
-/

open Lean

namespace Interesting.Explore

/-- How many left sides are tried. -/
def maxLeftSides : Nat := 160

/-- How many right sides are tried for each left side. -/
def maxRightSides : Nat := 2500

/-- How many conditions are tried. Their two cases each, and "always", must fit into 64 bits. -/
def maxConditions : Nat := 31

/-- How many compound arguments of each sort a right side of one or two arguments is built from. -/
def maxInnerTerms : Nat := 24

/-- `maxInnerTerms`, for a right side of three arguments. -/
def maxInnerTermsTernary : Nat := 6

/-- By how much a right side may be heavier than the left side. -/
def maxExtraWeight : Nat := 5

/-- How many samples each case of a condition needs. -/
def minCaseSupport : Nat := 2 * minSupport

/-- How many single cases are proposed for each left side. -/
def maxSingleCases : Nat := 2

/-- The extra cost of a single case. -/
def singleCaseCost : Nat := 2

/-- The extra cost of a left side with a function that is not enumerated, or has extra weight. -/
def remoteFunctionCost : Nat := 2

/-- The extra cost of an `if` whose branches bring in a target that the left side lacks. -/
def newTargetCost : Nat := 5

/-- The terms of depth two or less that `left` may equal, the lightest first. -/
def rightSides (signature : Signature) (left : Term) : Array Term :=
  let isFamiliar (f : Symbol) := f.role.isTarget || signature.hasSymbol (·.fn == f.fn) left
  let isAddOrSub (f : Symbol) := f.name ∈ [``HAdd.hAdd, ``HSub.hSub]
  let leaves := signature.leaves left.varSet
  let inners := (Array.range signature.sorts.size).map fun sort =>
    let heads := signature.functions fun f =>
      f.result == sort && (isFamiliar f || isAddOrSub f || f.args.size == 1 && f.isEnumerated ||
        f.name == ``Function.comp)
    (heads.flatMap (signature.calls · fun sort _ => leaves sort)).filter fun term =>
      !term.isGround && term.isLinear && !signature.isSpecialCase term &&
        !term.args.any (signature.isNumeral · 0)
  let outers := signature.functions fun f =>
    f.result == signature.sortOf left && !f.args.contains boolSort
  let calls := outers.flatMap fun outer =>
    let f := signature.symbols[outer]!
    let takesInners := isFamiliar f || isAddOrSub f || f.name ∈ [``Min.min, ``Max.max] ||
      f.isEnumerated && f.role != .lossy
    let count := if f.args.size > 2 then maxInnerTermsTernary else maxInnerTerms
    signature.calls outer fun sort _ =>
      if takesInners then leaves sort ++ inners[sort]!.take count else leaves sort
  let heads (term : Term) := (#[term] ++ term.args).filterMap fun part =>
    (signature.head? part).map (·.name) |>.filter fun _ => !part.isLeaf
  let weighted := (leaves (signature.sortOf left) ++ calls).filterMap fun right =>
    let weight := signature.weight right
    let isNatural := right.isLeaf || !right.isGround && heads right != heads left &&
      !(signature.hasTarget right && signature.isSpecialCase right) &&
      (right.isLinear || right.args.all signature.hasTarget)
    if isNatural && weight ≤ signature.weight left + maxExtraWeight then some (weight, right)
    else none
  ((weighted.toList.mergeSort (·.1 ≤ ·.1)).take maxRightSides).toArray.map (·.2)

/--
For each of `cases`, which are bit sets of samples, the first of `rights` that equals `left` on all
its samples. A sample that tells two terms apart rules out all its cases at once, so most terms are
evaluated on few samples.
-/
def matchingRightSides (samples : Samples) (left : Term) (rights : Array Term) (cases : Array Nat) :
    BaseIO (Array (Option Term)) := do
  let casesWhere (test : Nat → Bool) : UInt64 := cases.size.fold (init := 0) fun case _ bits =>
    if test case then bits ||| 1 <<< case.toUInt64 else bits
  -- Each sample in which `left` is defined, with its value and the cases that it belongs to.
  let defined ← (Array.range sampleCount).filterMapM fun sample => do
    let value := (← samples.eval sample left).fingerprint
    return if value > 1 then some (sample, value, casesWhere (cases[·]!.testBit sample)) else none
  let mut found := Array.replicate cases.size none
  let mut unmatched := casesWhere fun case =>
    defined.countP (cases[case]!.testBit ·.1) ≥ minCaseSupport
  for right in rights do
    let mut alive := unmatched
    for (sample, value, met) in defined do
      if alive == 0 then break
      if alive &&& met != 0 then
        if (← samples.eval sample right).fingerprint != value then alive := alive &&& ~~~met
    if alive != 0 then
      unmatched := unmatched &&& ~~~alive
      found := found.mapIdx fun case old => if alive.toNat.testBit case then some right else old
  return found

/-- The laws for `left` with one of `atoms` as their condition. -/
def caseLaws (bank : Bank) (atoms : Array TruthTable) (left : Term) : BaseIO (Array Candidate) := do
  let { signature, samples, .. } := bank
  let conditions :=
    (atoms.filter fun atom => ![``LE.le, noMemberName].any (signature.isApp atom.term)).take
      maxConditions
  let branches := conditions.flatMap fun atom =>
    #[atom, (signature.opposite? atoms atom).getD atom]
  let cases := (branches.map (·.holds)).push (1 <<< sampleCount - 1)
  let rights ← matchingRightSides samples left (rightSides signature left) cases
  let law? (hypotheses : Array Term) (right : Term) : Option Law :=
    (signature.app? ``Eq #[left, right]).map ({ hypotheses, conclusion := · })
  let isNew (law : Law) := not <$> bank.isGeneric law
  let isRemote := signature.hasSymbol (fun f => !f.isEnumerated || f.weight > functionWeight) left
  let remoteCost : Nat := if isRemote then remoteFunctionCost else 0
  -- The last case is that of all samples. If one right side fits there, no condition is needed.
  if rights.back!.isSome then return #[]
  -- A law with an `if` costs as much as the equation with its heavier branch.
  let withIf := conditions.zipIdx.filterMap fun (condition, index) => do
    let (yes, no) := (← rights[2 * index]!, ← rights[2 * index + 1]!)
    let law ← law? #[] (← signature.app? ``ite #[condition.term, yes, no])
    return (law, ← law? #[] (if signature.weight yes < signature.weight no then no else yes))
  let withIf ← (withIf.take 1).filterM (isNew ·.1)
  -- If an argument of `left` equals a leaf in some case, the law is really about that argument.
  let arguments ← (left.args.filter (!·.isLeaf)).mapM fun arg =>
    matchingRightSides samples arg (signature.leaves left.varSet (signature.sortOf arg)) cases
  let singles ← branches.zipIdx.filterMapM fun (branch, index) => do
    let some law := rights[index]!.bind (law? #[branch.term]) | return none
    let isWeakest := branches.zipIdx.all fun (other, rival) =>
      rights[rival]!.isNone || branch.holds &&& other.holds != branch.holds ||
        branch.holds == other.holds && index ≤ rival
    -- A condition on a whole list mostly makes the law an instance of a simpler one.
    let isGeneral := !signature.isApp branch.term ``Eq &&
      (!signature.hasSymbol (!·.role.isTarget) left || branch.term.occurrences.all fun x =>
        !signature.symbols.any fun f => f.role == .constructor && f.result == x / varsPerSort &&
          f.args.contains f.result)
    let isWanted ← pure (isWeakest && isGeneral && arguments.all (·[index]!.isNone)) <&&>
      bank.needsHypotheses law <&&> isNew law
    return if isWanted then some law else none
  let singleCost := remoteCost + singleCaseCost + withIf.size
  return (singles.take maxSingleCases).map (signature.candidate · singleCost) ++
    withIf.map fun (law, heavierBranch) =>
      let hasNewTarget := law.conclusion |> signature.hasSymbol fun f =>
        f.role.isTarget && f.result == signature.sortOf left &&
          !signature.hasSymbol (·.name == f.name) left
      let cost := signature.cost heavierBranch + remoteCost + newTargetCost * hasNewTarget.toNat
      { signature.candidate law with cost }

/-- Proposes laws with a condition for the focus composed with another function, in round three. -/
public def caseSplits : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 2 || signature.isAbstract then return #[]
    let focus := signature.focusOperations
    let others := signature.functions fun g =>
      g.role != .lossy && g.result != boolSort && (g.role.isTarget || !signature.isArithmetic g)
    let lefts := others.flatMap fun g => focus.flatMap fun f =>
      signature.generalComposites f g ++ signature.generalComposites g f
    let lefts ← lefts.toList.eraseDups.filterM (not <$> bank.rewriter.reduces ·)
    let mut (atomsByVars, found) := (({} : Std.HashMap Nat (Array TruthTable)), #[])
    for left in lefts.take maxLeftSides do
      Core.checkInterrupted
      let atoms ← atomsByVars[left.varSet]?.getDM (bank.atoms left.varSet)
      atomsByVars := atomsByVars.insert left.varSet atoms
      found := found ++ (← caseLaws bank atoms left)
    return found

end Interesting.Explore
