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

/-- info: x -/
#guard_msgs in
#eval showInventions #[``Tree.toList, ``Tree.height, ``Tree.size] 5

/-- info: x -/
#guard_msgs in
#eval showInventions #[``factorial] 3
