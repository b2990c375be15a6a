inductive Tree (α : Type) where
  | leaf
  | node (l : Tree α) (x : α) (r : Tree α)

namespace Tree

variable {α : Type}

def size : Tree α → Nat
  | leaf => 0
  | node l _ r => l.size + r.size + 1

def height : Tree α → Nat
  | leaf => 0
  | node l _ r => max l.height r.height + 1

def mirror : Tree α → Tree α
  | leaf => leaf
  | node l x r => node r.mirror x l.mirror

def toList : Tree α → List α
  | leaf => []
  | node l x r => l.toList ++ x :: r.toList

end Tree
