module

public import Interesting.Explore.Term

/-!
Rewrites with the equations that were found so far, to tell whether a new one follows from them.
-/

public section

namespace Interesting.Explore

/-- An equation, used as a rewrite rule from left to right. -/
structure Rule where
  /-- The conditions under which the rule applies. -/
  hypotheses : Array Term
  /-- The pattern that the rule replaces. -/
  left : Term
  /-- The replacement. -/
  right : Term

/-- Rewrite rules, by the head symbol of their left side. -/
abbrev Rules := Std.HashMap Nat (Array Rule)

/-- Adds `a = b` as a rule in each direction in which the left side has all the variables. -/
def Rules.add (rules : Rules) (a b : Term) (hypotheses : Array Term := #[]) : Rules :=
  [(a, b), (b, a)].foldl (init := rules) fun rules (left, right) =>
    match left with
    | .app symbol _ =>
      if right.usesOnly left.varSet && hypotheses.all (·.usesOnly left.varSet) then
        rules.alter symbol fun old => (old.getD #[]).push { hypotheses, left, right }
      else rules
    | .var _ => rules

/-- Rewrite rules, with a test for their conditions. -/
structure Rewriter where
  /-- The signature of the terms. -/
  signature : Signature
  /-- The rules to rewrite with. -/
  rules : Rules
  /-- Whether an instance of a rule's condition may be assumed. -/
  assumes : Term → BaseIO Bool := fun _ => pure false

namespace Rewriter

variable (rewriter : Rewriter)

/-- The results of rewriting `term` once, at its root. -/
def atRoot (term : Term) : BaseIO (Array Term) := do
  let .app symbol _ := term | return #[]
  (rewriter.rules.getD symbol #[]).filterMapM fun rule => do
    let some found := rule.left.match? term | return none
    let holds ← rule.hypotheses.allM (rewriter.assumes <| ·.substitute found)
    return if holds then rule.right.substitute found else none

/-- The results of rewriting `term` once, at any position. -/
partial def steps (term : Term) : BaseIO (Array Term) := do
  let .app symbol args := term | return #[]
  args.size.foldM (init := ← rewriter.atRoot term) fun position _ found =>
    return found ++ (← steps args[position]).map fun arg => .app symbol (args.set! position arg)

/-- Whether one rewrite at the root makes `term` smaller in `Signature.compare`. -/
def reduces (term : Term) : BaseIO Bool :=
  return (← rewriter.atRoot term).any (rewriter.signature.compare · term |>.isLT)

/-- By how much a term that `joins` visits may be heavier than the two that it starts from. -/
private def joinSlack : Nat := 4

/--
Whether `a` and `b` rewrite to a common term. The search goes from both ends, and rewrites at most
`fuel` terms, the lightest first.
-/
def joins (a b : Term) (fuel : Nat) : BaseIO Bool := do
  let weight := rewriter.signature.weight
  let bound := max (weight a) (weight b) + joinSlack
  let mut sides : Std.HashMap Term Bool := {(a, false), (b, true)}
  let mut queue := #[(0, a), (0, b)]
  if a == b then return true
  for _ in *...fuel do
    let some lightest := (queue.map (·.1)).min? | break
    let position := queue.findIdx (·.1 == lightest)
    let term := queue[position]!.2
    queue := queue.eraseIdxIfInBounds position
    let side := sides[term]!
    for next in ← rewriter.steps term do
      match sides[next]? with
      | some other => if other != side then return true
      | none =>
        if weight next ≤ bound then
          (sides, queue) := (sides.insert next side, queue.push (weight next, next))
  return false

end Rewriter

end Interesting.Explore
