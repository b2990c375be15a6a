module

public import Interesting.Explore.Bank

/-! Tells whether a law is worth proposing, and in which direction an equation is written. -/

open Lean

namespace Interesting.Explore

/-- How many samples must meet the hypotheses of a law. -/
public def minSupport : Nat := 8

/-- The outermost calls of targets in `term`. -/
partial def Signature.targetCalls (signature : Signature) (term : Term) : Array Term :=
  if signature.isTargetCall term then #[term] else term.args.flatMap signature.targetCalls

/-- Replaces the outermost subterms of `term` that `replacements` lists. -/
partial def Term.replace (replacements : List (Term × Term)) (term : Term) : Term :=
  (replacements.lookup term).getD
    (if let .app symbol args := term then .app symbol (args.map (replace replacements)) else term)

/--
Whether `law` still holds with a new variable in place of each call of a target. Such a law says
nothing about the targets.
-/
public def Bank.isGeneric (bank : Bank) (law : Law) : BaseIO Bool := do
  let { signature, samples, .. } := bank
  let terms := law.hypotheses.push law.conclusion
  let mut (taken, fresh) := (terms.foldl (· ||| ·.varSet) 0, ([] : List (Term × Term)))
  for call in (terms.flatMap signature.targetCalls).toList.eraseDups do
    let ofSort := List.range' (signature.sortOf call * varsPerSort) varsPerSort
    let some index := ofSort.find? (!taken.testBit ·) | return false
    (taken, fresh) := (taken ||| 1 <<< index, (call, .var index) :: fresh)
  let general : Law :=
    { hypotheses := law.hypotheses.map (·.replace fresh)
      conclusion := law.conclusion.replace fresh }
  return (← samples.support? general).any (· > 0)

/-- Whether `law` fails without any one of its hypotheses, and those do not fix a variable. -/
public def Bank.needsHypotheses (bank : Bank) (law : Law) : BaseIO Bool := do
  let { samples, .. } := bank
  let met ← samples.satisfying law.hypotheses
  let isFree (index : Nat) := law.conclusion.args.contains (.var index) || samples.varies met index
  pure ((law.hypotheses.flatMap (·.occurrences)).all isFree) <&&>
    (List.range law.hypotheses.size).allM fun dropped =>
      Option.isNone <$> samples.support?
        { law with hypotheses := law.hypotheses.eraseIdxIfInBounds dropped }

/--
The equation between `heavy` and `light`, with the side that a user would rewrite on the left. Gives
`none` if that side cannot be the subject of a law.
-/
public def Signature.orientedEquation? (signature : Signature) (heavy light : Term) :
    Option Term := do
  let root (term : Term) := (signature.head? term).map (·.name)
  let isCall := signature.isTargetCall
  -- As the right side of `f (a + b) = f a * f b` is.
  let isDistributed :=
    heavy.args.size ≥ 2 && heavy.args.all (·.args.all (·.isLeaf)) && root heavy != root light &&
      (heavy.args.countP signature.hasTarget ≥ 2 || !isCall heavy ||
        light.args.size ≥ 2 && light.args.all (·.isLeaf))
  -- As the right side of `run (p ++ q) s = run q (run p s)` is.
  let isSequenced := root heavy == root light &&
    light.args.any (signature.isApp · ``HAppend.hAppend) && heavy.args.any isCall
  let isFlipped := signature.isSubject light && heavy.usesOnly light.varSet &&
    (!signature.isSubject heavy || isDistributed || isSequenced ||
      signature.weight heavy == signature.weight light && isCall light && !isCall heavy)
  let (left, right) := if isFlipped then (light, heavy) else (heavy, light)
  -- `a = max a b` is a poor way to state an inequality.
  guard (signature.isSubject left &&
    !((signature.head? right).any (·.role == .lossy) && right.args.contains left))
  signature.app? ``Eq #[left, right]

end Interesting.Explore
