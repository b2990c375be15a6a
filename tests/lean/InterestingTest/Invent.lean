import Interesting.Worker.Invent

/-! The definitions that `discover` makes out of a theory's functions. -/

open Lean Elab Command

namespace Inventions

inductive Tree (α : Type) where
  | leaf
  | node (l : Tree α) (x : α) (r : Tree α)

def Tree.size {α : Type} : Tree α → Nat
  | leaf => 0
  | node l _ r => l.size + r.size + 1

def Tree.height {α : Type} : Tree α → Nat
  | leaf => 0
  | node l _ r => max l.height r.height + 1

def Tree.toList {α : Type} : Tree α → List α
  | leaf => []
  | node l x r => l.toList ++ x :: r.toList

def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n

end Inventions

def showInventions (functions : Array Name) (count : Nat) : CommandElabM Unit := do
  let scope ← getScope
  let found ← liftTermElabM (Interesting.Worker.invent scope functions #[] count)
  for { name, kind, text, law } in found do
    IO.println s!"{kind}: def {name}{text}{law.elim "" ("\n  -- " ++ ·)}"

open Inventions

/--
info: iterate: def Inventions.Tree.perfect {α : Type} : α → Nat → Tree α
  | _, 0 => leaf
  | a, n + 1 => (perfect a n).node a (perfect a n)
sum: def Inventions.Tree.heightSum {α : Type} : Tree α → Nat
  | .leaf => 0
  | .node l x r => heightSum l + heightSum r + (l.node x r).height
invariant: def Inventions.Tree.HeightEqual {α : Type} : Tree α → Prop
  | .leaf => True
  | .node l _ r => l.height = r.height ∧ HeightEqual l ∧ HeightEqual r
  -- ∀ {α : Type} (t : Tree α), t.HeightEqual → t.size + 1 = 2 ^ t.height
accumulator: def Inventions.Tree.toListAcc {α : Type} : Tree α → List α → List α
  | .leaf, acc => acc
  | .node l x r, acc => toListAcc l (x :: toListAcc r acc)
  -- ∀ {α : Type} (t : Tree α) (xs : List α), t.toListAcc xs = t.toList ++ xs
sum: def Inventions.Tree.sizeSum {α : Type} : Tree α → Nat
  | .leaf => 0
  | .node l x r => sizeSum l + sizeSum r + (l.node x r).size
-/
#guard_msgs in
#eval showInventions #[``Tree.toList, ``Tree.height, ``Tree.size] 5

/--
info: iterate: def Inventions.factorialIter : Nat → Nat → Nat
  | m, 0 => m
  | m, n + 1 => factorial (factorialIter m n)
  -- ∀ (m n k : Nat), factorialIter (factorialIter m n) k = factorialIter m (n + k)
sum: def Inventions.factorialSum : Nat → Nat
  | 0 => 0
  | n + 1 => factorialSum n + factorial n
accumulator: def Inventions.factorialAcc : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => factorialAcc n ((n + 1) * acc)
  -- ∀ (m n : Nat), factorialAcc m n = factorial m * n
-/
#guard_msgs in
#eval showInventions #[``factorial] 3
