module

public import Interesting.Explore.Term

/-! Tells what follows from the equations that were found so far, by rewriting with them. -/

public section

namespace Interesting.Suggest

/-- An equation, read from left to right. -/
structure Rule where
  /-- When it holds. -/
  hypotheses : Array Term
  /-- What it replaces. -/
  left : Term
  /-- By what. -/
  right : Term

/-- Equations, in both directions, by the symbol that they start with. -/
abbrev Rules := Std.HashMap Nat (Array Rule)

/-- Adds `a = b`. -/
def Rules.add (rules : Rules) (a b : Term) (hypotheses : Array Term := #[]) : Rules :=
  [(a, b), (b, a)].foldl (init := rules) fun rules (left, right) =>
    match left with
    | .app symbol _ =>
      if right.within left.variables && hypotheses.all (·.within left.variables) then
        rules.alter symbol fun old => (old.getD #[]).push { hypotheses, left, right }
      else rules
    | .var _ => rules

/-- Rules, and a way to tell whether an instance of a hypothesis may be assumed. -/
structure Rewriter where
  /-- What the terms are over. -/
  signature : Signature
  /-- The rules. -/
  rules : Rules
  /-- Whether this may be assumed. -/
  assumes : Term → BaseIO Bool := fun _ => pure false

namespace Rewriter

variable (rewriter : Rewriter)

/-- What one rule makes of `term` as a whole. -/
def atRoot (term : Term) : BaseIO (Array Term) := do
  let .app symbol _ := term | return #[]
  (rewriter.rules.getD symbol #[]).filterMapM fun rule => do
    let some found := rule.left.match? term | return none
    let holds ← rule.hypotheses.allM (rewriter.assumes <| ·.substitute found)
    return if holds then rule.right.substitute found else none

/-- What one rule makes of `term`, anywhere in it. -/
partial def steps (term : Term) : BaseIO (Array Term) := do
  let .app symbol args := term | return #[]
  args.size.foldM (init := ← rewriter.atRoot term) fun place _ found =>
    return found ++ (← steps args[place]).map fun arg => .app symbol (args.set! place arg)

/-- Whether one rule makes a lesser term of `term` as a whole. -/
def reduces (term : Term) : BaseIO Bool :=
  return (← rewriter.atRoot term).any (rewriter.signature.compare · term |>.isLT)

/--
Whether `a` and `b` meet, by rewriting the lightest terms first, and `effort` of them at most.
-/
def joins (a b : Term) (effort : Nat) : BaseIO Bool := do
  let weight := rewriter.signature.weight
  let bound := max (weight a) (weight b) + 4
  let mut sides : Std.HashMap Term Bool := {(a, false), (b, true)}
  let mut queue := #[(0, a), (0, b)]
  if a == b then return true
  for _ in *...effort do
    let some lightest := (queue.map (·.1)).min? | break
    let place := queue.findIdx (·.1 == lightest)
    let term := queue[place]!.2
    queue := queue.eraseIdxIfInBounds place
    let side := sides[term]!
    for next in ← rewriter.steps term do
      match sides[next]? with
      | some other => if other != side then return true
      | none =>
        if weight next ≤ bound then
          (sides, queue) := (sides.insert next side, queue.push (weight next, next))
  return false

end Rewriter

end Interesting.Suggest
