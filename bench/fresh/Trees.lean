inductive Tree (α : Type) where
  | leaf
  | node (left : Tree α) (value : α) (right : Tree α)

namespace Tree

variable {α β : Type}

def mirror : Tree α → Tree α
  | leaf => leaf
  | node l x r => node r.mirror x l.mirror

def size : Tree α → Nat
  | leaf => 0
  | node l _ r => l.size + r.size + 1

def height : Tree α → Nat
  | leaf => 0
  | node l _ r => max l.height r.height + 1

def leaves : Tree α → Nat
  | leaf => 1
  | node l _ r => l.leaves + r.leaves

def toList : Tree α → List α
  | leaf => []
  | node l x r => l.toList ++ x :: r.toList

def map (f : α → β) : Tree α → Tree β
  | leaf => leaf
  | node l x r => node (l.map f) (f x) (r.map f)

end Tree

-- law: ∀ {α : Type} (t : Tree α), t.mirror.mirror = t
-- law: ∀ {α : Type} (t : Tree α), t.mirror.size = t.size
-- law: ∀ {α : Type} (t : Tree α), t.mirror.height = t.height
-- law: ∀ {α : Type} (t : Tree α), t.mirror.toList = t.toList.reverse
-- law: ∀ {α : Type} (t : Tree α), t.toList.length = t.size
-- law: ∀ {α : Type} (t : Tree α), t.leaves = t.size + 1
-- law: ∀ {α : Type} (t : Tree α), t.height ≤ t.size
-- law: ∀ {α : Type} (t : Tree α), t.size < 2 ^ t.height
-- law: ∀ {α : Type} (t : Tree α), t.map id = t
-- law: ∀ {α β : Type} (f : α → β) (t : Tree α), (t.map f).size = t.size
-- law: ∀ {α β : Type} (f : α → β) (t : Tree α), (t.map f).toList = t.toList.map f
-- law: ∀ {α β γ : Type} (f : α → β) (g : β → γ) (t : Tree α), (t.map f).map g = t.map (g ∘ f)
