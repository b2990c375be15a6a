namespace Heaps

inductive Heap where
  | empty
  | node (x : Nat) (l r : Heap)

def insert (x : Nat) : Heap → Heap
  | .empty => .node x .empty .empty
  | .node y l r => if x ≤ y then .node x (insert y r) l else .node y (insert x r) l

def size : Heap → Nat
  | .empty => 0
  | .node _ l r => size l + size r + 1

def total : Heap → Nat
  | .empty => 0
  | .node x l r => x + total l + total r

def items : Heap → List Nat
  | .empty => []
  | .node x l r => x :: items l ++ items r

def top : Heap → Option Nat
  | .empty => none
  | .node x _ _ => some x

def build (xs : List Nat) : Heap := xs.foldr insert .empty

theorem law1 : size .empty = 0 := by
  simp [Heaps.size]

theorem law2 : ∀ x h, size (Heaps.insert x h) = size h + 1 := by
  intro x h
  induction h generalizing x <;> grind [Heaps.size, Heaps.insert]

theorem law3 : ∀ x h, total (Heaps.insert x h) = total h + x := by
  intro x h
  induction h generalizing x <;> grind [Heaps.total, Heaps.insert]

theorem law4 : ∀ h, (items h).length = size h := by
  intro h
  induction h <;> simp_all [Heaps.items, Heaps.size]

theorem law5 : ∀ h, (items h).sum = total h := by
  intro h
  induction h <;> simp_all [Heaps.items, Heaps.total] <;> omega

theorem law6 : ∀ x h, x ∈ items (Heaps.insert x h) := by
  intro x h
  induction h <;> grind [Heaps.items, Heaps.insert]

theorem law7 : ∀ x y h, y ∈ items (Heaps.insert x h) ↔ y = x ∨ y ∈ items h := by
  intro x y h
  induction h generalizing x <;> grind [Heaps.items, Heaps.insert]

theorem law8 : ∀ x y h, top (Heaps.insert x h) = some y → y ≤ x := by
  intro x y h h₁
  induction h <;> grind [Heaps.top, Heaps.insert]

theorem law9 : ∀ xs, size (build xs) = xs.length := by
  have size_insert (m : Nat) (h : Heaps.Heap) : Heaps.size (Heaps.insert m h) = Heaps.size h + 1 := by
    induction h generalizing m <;> grind [Heaps.size, Heaps.insert]
  intro xs
  simp [Heaps.build]
  induction xs <;> simp_all [Heaps.size]

theorem law10 : ∀ xs, total (build xs) = xs.sum := by
  have total_insert (m : Nat) (h : Heaps.Heap) : Heaps.total (Heaps.insert m h) = m + Heaps.total h := by
    induction h generalizing m <;> grind [Heaps.total, Heaps.insert]
  intro xs
  simp [Heaps.build]
  induction xs <;> simp_all [Heaps.total]

theorem law11 : ∀ h, top h = (items h).head? := by
  intro h
  fun_cases Heaps.top h <;> simp [Heaps.items]

end Heaps
