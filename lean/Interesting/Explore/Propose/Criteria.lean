module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.TruthTable

/-!
Proposes when a result of the focus has a property, in terms of its arguments:
`a ∈ insert b t ↔ a = b ∨ a ∈ t`. Failing that, it proposes what the property implies.
-/

open Lean

namespace Interesting.Suggest

/-- How many properties of one call are looked at. -/
def mostProperties : Nat := 24

/-- `variables`, and one more of each sort. -/
def widened (signature : Signature) (variables : Nat) : Nat :=
  signature.sorts.size.fold (init := variables) fun sort _ all =>
    all ||| ((variablesOf sort slots).find? (!·.within variables)).elim 0 (·.variables)

/-- The relations between `call` and terms that are seen at a glance. -/
def properties (signature : Signature) (call : Term) : Array Term :=
  let all := signature.relations.flatMap fun relation =>
    let { args, name, .. } := signature.symbols[relation]!
    let places := (Array.range args.size).filter (args[·]! == signature.sortOf call)
    (places.take (if name == ``Eq then 1 else 3)).flatMap fun chosen =>
      signature.applied relation fun sort place =>
        if place == chosen then #[call]
        else signature.glances (widened signature call.variables) sort
  all.filter fun property => property.args.all fun arg =>
    let isNew := !arg.within call.variables
    let isNumeral (n : Nat) := signature.isApp arg (.num .anonymous n)
    let isBuilt := signature.has (·.role == .constructor) arg
    if arg == call || arg matches .var _ then true
    else if signature.isApp property ``Eq then
      !isNumeral 2 && if isBuilt then arg.args.size ≤ 1 && (isNew || arg.isLeaf) else !isNew
    else !isNew && !isBuilt && (!arg.isLeaf || isNumeral 0 && signature.isApp property ``LT.lt)

def join? (signature : Signature) (isOr : Bool) (a b : Fact) : Option Fact :=
  (signature.app? (if isOr then ``Or else ``And) #[a.term, b.term]).map fun term =>
    if isOr then ⟨term, a.holds ||| b.holds, a.fails &&& b.fails⟩
    else ⟨term, a.holds &&& b.holds, a.fails ||| b.fails⟩

/-- The first of `a`, `a ∨ b`, `a ∧ b` and `a ∨ b ∧ c` that holds just when `goal` does. -/
def criterion? (signature : Signature) (goal : Fact) (facts : Array Fact) : Option Fact :=
  let covers (holds : Nat) (fact : Fact) := holds &&& fact.holds == holds
  let isSufficient (fact : Fact) := covers goal.fails { fact with holds := fact.fails }
  let isExact (fact : Fact) := isSufficient fact && covers goal.holds fact
  let pairs (isOr : Bool) (among : Array Fact) := (among.take 12).zipIdx.flatMap fun (b, place) =>
    (among.take place).filterMap (join? signature isOr · b)
  let sufficient := facts.filter isSufficient
  facts.find? isExact <|> (pairs true sufficient).find? isExact <|>
    (pairs false (facts.filter (covers goal.holds))).find? isExact <|>
    (sufficient.take 6).findSome? fun a =>
      let rest := goal.holds &&& a.fails
      if countOf rest < leastSupport / 2 then none else
        let both := pairs false (facts.filter (covers rest))
        (both.filterMap (join? signature true a)).find? isExact

def criteriaOf (bank : Bank) (call : Term) : BaseIO (Array Candidate) := do
  let signature := bank.signature
  let goals ← bank.facts (properties signature call) leastSupport
  (goals.take mostProperties).flatMapM fun goal => do
    let atoms ← bank.atoms goal.term.variables
    let facts := atoms ++ (atoms.filterMap (signature.opposite? atoms)).filter fun fact =>
      signature.isApp fact.term ``Not
    -- Beside `m = 0`, one says `0 < n` and not `m < n`.
    let facts := facts.insertionSort (·.term.occurrences.size < ·.term.occurrences.size)
    let isDull := (signature.head? goal.term).any (·.limit == 0) ||
      goal.term.args.any (signature.isApp · (.num .anonymous 1)) ||
      call.args.size == 1 && signature.isArithmetic (signature.head? call).get!
    -- What is in a result says most about it.
    let isMember := signature.isApp goal.term ``Membership.mem && !goal.term.within call.variables
    let remote := if isDull then 5 else if isMember then 0 else 2
    let candidates (laws : Array Law) (rest : Term) (extra : Nat) := do
      let cost := signature.weight goal.term + signature.weight rest / 3 + remote + extra - 2
      return (← laws.filterM (not <$> bank.isGeneric ·)).map ({ signature.candidate · with cost })
    if let some { term, .. } := criterion? signature goal facts then
      return ← candidates ((signature.app? ``Eq #[goal.term, term]).toArray.map (⟨#[], ·⟩)) term 0
    let implied := facts.filter fun fact =>
      goal.holds &&& fact.holds == goal.holds && !fact.term.within call.variables &&
        fact.divides (2 * leastSupport)
    let strongest := implied.filter fun fact => implied.all fun other =>
      other.holds == fact.holds || other.holds &&& fact.holds != other.holds
    -- Of `f x = y` and `f x ≤ y`, such a law is one about `f x` in disguise.
    let isDisguise := goal.term.args.any fun arg =>
      arg matches .var _ && signature.sortOf arg == signature.sortOf call
    if isDisguise then return #[]
    (strongest.take 2).flatMapM fun { term, .. } => candidates #[⟨#[goal.term], term⟩] term 1

/-- The criteria, in the third round. -/
public def criteria : Proposer where
  name := "enumeration"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round != 2 || signature.isAbstract then return #[]
    let focus := signature.functions fun f => f.role == .focus && f.limit > 0 && f.result != truth
    (focus.flatMap (signature.plainCalls · 3) |>.filter (·.isCanonical)).flatMapM fun call => do
      Core.checkInterrupted
      criteriaOf bank call

end Interesting.Suggest
