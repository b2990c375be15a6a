module

public import Interesting.Explore.Context
public import Interesting.Explore.Bank
public import Interesting.Base.Shape
import Interesting.Explore.Render

/-! What a proposer is given, and what it returns. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- A statement that may be true. -/
structure Candidate where
  /-- Makes the closed statement. Most candidates never get that far. -/
  statement : MetaM Expr
  /-- How intricate it is, on the scale of the weights of terms. The least go first. -/
  cost : Nat
  /-- Whether only a test or a proof could speak for it. -/
  isGuess : Bool := false
  /-- The text that it was offered as. -/
  text? : Option String := none

/-- What all proposers share. -/
structure Sources where
  /-- What the search is about. -/
  context : Context
  /-- The terms over its signature. -/
  bank : IO.Ref Bank
  /-- The shapes of the theorems around, the closest first. -/
  shapes : Array (Array Shape)

/-- A way to come up with candidates. -/
structure Proposer where
  /-- What it is called in the output. -/
  name : String
  /-- Its candidates. The search asks once in each round, which counts from 0. -/
  propose : Sources → (round : Nat) → MetaM (Array Candidate)

/-- The parts of a conclusion that a reader takes in one by one. -/
def Signature.sides (signature : Signature) (conclusion : Term) : Array Term :=
  if (signature.head? conclusion).any fun f => f.role == .blunt && f.args.size == 2
  then conclusion.args else #[conclusion]

/-- How often `term` has a symbol that `wanted` accepts. -/
private partial def Signature.count (signature : Signature) (wanted : Symbol → Bool) (term : Term) :
    Nat :=
  term.args.foldl (· + signature.count wanted ·) ((signature.head? term).any wanted).toNat

/--
A law costs the weight of the side that it is about, half of the rest, and more if it is a special
case.
-/
def Signature.cost (signature : Signature) (law : Law) : Nat :=
  let sides := signature.sides law.conclusion
  let ours := sides.filter signature.isOurs
  let heaviest := ours.getMax? (signature.weight · < signature.weight ·)
  let subject := (if signature.isApp law.conclusion ``Eq then ours[0]? else heaviest).getD sides[0]!
  let repeats (term : Term) := term.occurrences.size - term.occurrences.toList.eraseDups.length
  let others := (ours ++ law.hypotheses).filter (· != subject)
  let isOdd := others.any fun term =>
    term.args.any (·.args.any (!·.isLeaf)) || signature.isSpecial term ||
      signature.has (·.role == .constructor) term && (signature.head? term).any (·.role.isOurs)
  let isDoubled := others.any fun term =>
    (signature.head? term).any (·.role.isOurs) && repeats term > 0 && repeats subject == 0
  let blunt := signature.count (·.role == .blunt) subject * (!law.hypotheses.isEmpty).toNat
  let built := signature.count (fun f => f.role == .constructor && !f.args.isEmpty) subject
  let constants := signature.count (fun f => f.args.isEmpty || f.name == `two_pow) subject
  let fixed :=
    constants * if signature.isSpecial subject && subject.args.any (!·.isLeaf) then 6 else 2
  -- The laws of algebra have many variables, and each once.
  let isAlgebraic := law.hypotheses.isEmpty && signature.isApp law.conclusion ``Eq &&
    constants + built + repeats subject == 0
  let isDistributed := others.any fun term => term.args.size == 2 && term.args.all fun arg =>
    (signature.head? subject).any (signature.isApp arg ·.name) && arg.args.all (·.isLeaf)
  let ease := if !isAlgebraic || isOdd then 0
    else min 2 (subject.occurrences.size - 1) + 3 * isDistributed.toNat
  let all := (sides.map signature.weight).sum + (law.hypotheses.map (signature.weight · + 1)).sum
  let depth := signature.count (!·.args.isEmpty) subject
  (all + signature.weight subject) / 2 + 2 * repeats subject + 3 * (built + blunt) + fixed +
    3 * (depth - 2) + 3 * isOdd.toNat + 8 * isDoubled.toNat - ease

/-- The candidate for `law`, at `extra` more than its cost. -/
def Signature.candidate (signature : Signature) (law : Law) (extra : Int := 0) : Candidate :=
  { statement := signature.statement law.canonical, cost := (signature.cost law + extra).toNat }

/-- The outermost calls of the focus and the helpers in `term`. -/
private partial def Signature.calls (signature : Signature) (term : Term) : Array Term :=
  if (signature.head? term).any (·.role.isOurs) then #[term] else term.args.flatMap signature.calls

private partial def Term.replace (by_ : List (Term × Term)) (term : Term) : Term :=
  (by_.lookup term).getD
    (if let .app symbol args := term then .app symbol (args.map (replace by_)) else term)

/--
Whether `law` still holds with variables in place of the calls of the focus, and so says nothing of
it.
-/
def Bank.isGeneric (bank : Bank) (law : Law) : BaseIO Bool := do
  let { signature, samples, .. } := bank
  let terms := law.hypotheses.push law.conclusion
  let mut (taken, fresh) := (terms.foldl (· ||| ·.variables) 0, ([] : List (Term × Term)))
  for call in (terms.flatMap signature.calls).toList.eraseDups do
    let some index := (List.range' (signature.sortOf call * slots) slots).find? (!taken.testBit ·)
      | return false
    (taken, fresh) := (taken ||| 1 <<< index, (call, .var index) :: fresh)
  return (← samples.support?
    ⟨law.hypotheses.map (·.replace fresh), law.conclusion.replace fresh⟩).any (· > 0)

/-- How many samples must meet the hypotheses. -/
def leastSupport : Nat := 8

/-- Whether `law` fails without any one of its hypotheses, and they leave its variables a choice. -/
def Bank.needsHypotheses (bank : Bank) (law : Law) : BaseIO Bool := do
  let { samples, .. } := bank
  let met ← samples.meeting law.hypotheses
  let isFree (index : Nat) := law.conclusion.args.contains (.var index) || samples.varies met index
  pure ((law.hypotheses.flatMap (·.occurrences)).all isFree) <&&>
    (List.range law.hypotheses.size).allM fun place =>
      Option.isNone <$> samples.support?
        { law with hypotheses := law.hypotheses.eraseIdxIfInBounds place }

/-- `heavy = light` or its reverse, with the side on the left that one would rewrite. -/
def Signature.equation? (signature : Signature) (heavy light : Term) : Option Term := do
  let root (term : Term) := (signature.head? term).map (·.name)
  let isCall (term : Term) := (signature.head? term).any (·.role.isOurs)
  let isSpread :=
    heavy.args.size ≥ 2 && heavy.args.all (·.args.all (·.isLeaf)) && root heavy != root light &&
      (heavy.args.countP signature.isOurs ≥ 2 || !isCall heavy ||
        light.args.size ≥ 2 && light.args.all (·.isLeaf))
  let isFused := root heavy == root light &&
    light.args.any (signature.isApp · ``HAppend.hAppend) && heavy.args.any isCall
  let isFlipped := signature.isSubject light && heavy.within light.variables &&
    (!signature.isSubject heavy || isSpread || isFused ||
      signature.weight heavy == signature.weight light && isCall light && !isCall heavy)
  let (left, right) := if isFlipped then (light, heavy) else (heavy, light)
  -- `a = max a b` is a poor way to state an inequality.
  guard (signature.isSubject left &&
    !((signature.head? right).any (·.role == .blunt) && right.args.contains left))
  signature.app? ``Eq #[left, right]

end Interesting.Suggest
