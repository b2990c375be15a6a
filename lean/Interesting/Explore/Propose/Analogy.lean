module

public import Interesting.Explore.Propose.Proposer

/-!
Proposes analogies: takes the shape of a known theorem, and fills it with the signature's functions
wherever the types fit.
-/

open Lean Interesting.Base Interesting.Eval

namespace Interesting.Explore

/-- The heads that make up the logic of a law. An analogy never replaces them. -/
def logicalHeads : List Name :=
  [``Eq, ``And, ``Or, ``Not, ``LE.le, ``LT.lt, ``True, ``False, applyName]

/-- How many ways to fill one part of a shape are followed. -/
def maxFillings : Nat := 300

/-- How many heads, other than `logicalHeads`, an imitated theorem may have. -/
def maxShapeHeads : Nat := 9

/-- How many hypotheses an imitated theorem may have. -/
def maxShapeHypotheses : Nat := 2

/-- How many functions of a shape may be replaced by others, in the last round. -/
def maxChanges : Nat := 3

/-- A part of a law is not in normal form if one rewrite saves more than this weight. -/
def maxRewriteGain : Nat := 2

/-- The fuel for telling that a law follows at once from known equations, and so is dropped. -/
def trivialJoinFuel : Nat := 2

/-- The fuel for telling that a law follows from known equations, and so costs `derivableCost`. -/
def derivableJoinFuel : Nat := 40

/-- The extra cost of a changed law that follows from known equations. -/
def derivableCost : Nat := 4

/-- The extra cost of a changed law with a hypothesis about a target's result. -/
def resultHypothesisCost : Nat := 4

/-- The extra cost of a law that cannot be run on the samples. -/
def unrunnableCost : Nat := 6

/-- A law with no function changed gets its cost divided by this as a discount. -/
def unchangedDiscountDivisor : Nat := 3

/-- The symbol that stands for a head of a shape. -/
structure Replacement where
  /-- The symbol's name. -/
  name : Name
  /-- Whether the symbol takes the two arguments in the other order. -/
  isSwapped : Bool

/-- The choices made so far in filling a shape. -/
structure Filling where
  /-- What stands for each head of the shape. -/
  heads : List (Name × Replacement) := []
  /-- What stands for each variable of the shape. -/
  variables : List (Nat × Term) := []
  /-- How many heads were replaced by a function of another name. -/
  changes : Nat := 0
  /-- How many of those functions are outside the focus. -/
  offFocus : Nat := 0
  deriving Inhabited

/-- Whether `a` and `b` end in the same word, where `size` is `length` and `empty` is `nil`. -/
def isSameShortName (a b : Name) : Bool :=
  let last (name : Name) := match name with
    | .str _ "size" => `length
    | .str _ "empty" => `nil
    | .str _ last => .mkSimple last
    | _ => name
  last a == last b

/--
The ways to extend `filling` with `symbol` for `head`, within `allowed` changes in all. Each comes
with whether the arguments are swapped.
-/
def Filling.assign (filling : Filling) (head : Name) (symbol : Symbol) (allowed : Nat) :
    List (Filling × Bool) :=
  match filling.heads.lookup head with
  | some { name, isSwapped } => if name == symbol.name then [(filling, isSwapped)] else []
  | none =>
    let extend (filling : Filling) (isSwapped : Bool) :=
      let heads := (head, { name := symbol.name, isSwapped }) :: filling.heads
      ({ filling with heads }, isSwapped)
    if filling.heads.any (·.2.name == symbol.name) then []
    else if isSameShortName head symbol.name then [extend filling false]
    else if head ∈ logicalHeads || symbol.name ∈ logicalHeads || !symbol.isEnumerated ||
        symbol.role == .lossy then []
    else
      let offFocus := filling.offFocus + (symbol.role != .focus).toNat
      let filling := { filling with changes := filling.changes + 1, offFocus }
      if filling.changes > allowed || offFocus > allowed - 1 then []
      else extend filling false ::
        if symbol.args.size == 2 && symbol.args[0]! != symbol.args[1]! then [extend filling true]
        else []

mutual

/-- The terms of `sort` that have `shape`, each with the extension of `filling` that gives it. -/
partial def fill (signature : Signature) (allowed : Nat) (shape : Shape) (sort : Nat)
    (filling : Filling) : Array (Term × Filling) :=
  match shape with
  | .var index =>
    match filling.variables.lookup index with
    | some term => if signature.sortOf term == sort then #[(term, filling)] else #[]
    | none =>
      let taken := filling.variables.countP (signature.sortOf ·.2 == sort)
      let term := Term.var (sort * varsPerSort + taken)
      if taken < varsPerSort then
        #[(term, { filling with variables := (index, term) :: filling.variables })]
      else #[]
  | .app head parts => signature.symbols.size.fold (init := #[]) fun index _ found =>
    let symbol := signature.symbols[index]
    if found.size ≥ maxFillings || symbol.result != sort || symbol.args.size != parts.size then
      found
    else
      (filling.assign head symbol allowed).foldl (init := found) fun found (filling, isSwapped) =>
        let order {α : Type} (items : Array α) := if isSwapped then items.reverse else items
        found ++ (fillAll signature allowed (parts.zip (order symbol.args)) filling).map
          fun (args, filling) => (.app index (order args), filling)

/-- Fills several shapes in turn, each at its sort. -/
partial def fillAll (signature : Signature) (allowed : Nat) (parts : Array (Shape × Nat))
    (filling : Filling) : Array (Array Term × Filling) :=
  parts.foldl (init := #[(#[], filling)]) fun partials (shape, sort) =>
    partials.foldl (init := #[]) fun found (done, filling) =>
      if found.size ≥ maxFillings then found
      else found ++ (fill signature allowed shape sort filling).map
        fun (term, filling) => (done.push term, filling)

end

/-- Whether a known equation simplifies a part of `law`, or proves all of it at once. -/
def isRedundant (bank : Bank) (law : Law) : BaseIO Bool := do
  let { signature, .. } := bank
  let sides := signature.sides law.conclusion
  let isEquation := signature.isApp law.conclusion ``Eq
  let isReducible (term : Term) : BaseIO Bool :=
    return (← bank.rewriter.steps term).any
      (signature.weight · + maxRewriteGain < signature.weight term)
  let parts := if isEquation then sides.flatMap (·.args)
    else sides.filter (· != law.conclusion) ++ law.conclusion.args
  (parts ++ law.hypotheses).anyM isReducible <||>
    pure isEquation <&&> bank.rewriter.joins sides[0]! sides[1]! trivialJoinFuel

/-- Whether `law` is a special case, such as one with `0 ≤ _` or `_ + 0`, or is otherwise dull. -/
def isDegenerate (signature : Signature) (law : Law) : Bool :=
  let terms := law.hypotheses.push law.conclusion
  signature.isApp law.conclusion ``LE.le && law.conclusion.args[0]!.isGround ||
    (terms ++ law.conclusion.args).any (fun term =>
      [``LE.le, ``HAdd.hAdd, ``HSub.hSub].any (signature.isApp term) &&
        signature.isNumeral term.args[1]! 0) ||
    terms.any fun term => signature.isSpecialCase term ||
      term.args.any (signature.hasSymbol fun f => f.role == .lossy && !f.isEnumerated)

/-- The candidate for `law`, which `filling` gave, unless the samples refute it or it is dull. -/
def analogy? (bank : Bank) (law : Law) (filling : Filling) : BaseIO (Option Candidate) := do
  let { signature, samples, .. } := bank
  let terms := law.hypotheses.push law.conclusion
  let isChanged : Bool := filling.changes > 0
  unless terms.any (signature.hasSymbol (·.role == .focus)) && !law.conclusion.isGround do
    return none
  if isChanged && isDegenerate signature law then return none
  let some support ← samples.support? law | return none
  -- A hypothesis about a result mostly makes the law an indirect form of one about that result.
  let changeCost := filling.changes + filling.offFocus +
    if law.hypotheses.any (·.args.any signature.hasTarget) then resultHypothesisCost else 0
  let extraCost : Int :=
    if isChanged then changeCost else -(signature.cost law / unchangedDiscountDivisor : Nat)
  let isRunnable ← terms.allM fun term =>
    (List.range keySamples).anyM (Value.isDefined <$> samples.eval · term)
  unless isRunnable do
    if filling.changes > 1 then return none
    return some { signature.candidate law (extraCost + unrunnableCost) with isGuess := isChanged }
  if support < minSupport then return none
  unless ← bank.needsHypotheses law do return none
  if ← isRedundant bank law <||> bank.isGeneric law then return none
  let sides := signature.sides law.conclusion
  let isEquation := signature.isApp law.conclusion ``Eq
  -- A relation between two sides that are equal is weaker than their equation.
  if let (some equal, false) := (signature.app? ``Eq sides, isEquation) then
    if (← samples.support? { law with conclusion := equal }).isSome then return none
  let isDerivable ←
    pure (isEquation && isChanged) <&&> bank.rewriter.joins sides[0]! sides[1]! derivableJoinFuel
  return signature.candidate law (if isDerivable then extraCost + derivableCost else extraCost)

/-- Proposes analogies with one function changed in the third round, and with more in the fourth. -/
public def analogies : Proposer where
  name := "analogy"
  propose sources round := do
    let bank ← sources.bank.get
    if round < 2 then return #[]
    let allowed := if round == 2 then 1 else maxChanges
    let mut seen : Std.HashSet Law := {}
    let mut found := #[]
    for shapes in sources.shapes do
      if ((shapes.flatMap (·.heads)).filter (· ∉ logicalHeads)).size > maxShapeHeads ||
          shapes.size > maxShapeHypotheses + 1 then
        continue
      -- The conclusion is filled first, since it rules out the most.
      let parts := (#[shapes.back!] ++ shapes.pop).map (·, boolSort)
      for (terms, filling) in fillAll bank.signature allowed parts {} do
        let law := Law.canonical { hypotheses := terms.drop 1, conclusion := terms[0]! }
        if round > 2 && filling.changes ≤ 1 || seen.contains law then continue
        Core.checkInterrupted
        seen := seen.insert law
        if let some candidate ← analogy? bank law filling then found := found.push candidate
    return found

end Interesting.Explore
