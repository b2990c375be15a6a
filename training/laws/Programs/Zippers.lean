namespace Zippers

structure Zipper where
  before : List Nat
  after : List Nat

def toList (z : Zipper) : List Nat := z.before.reverse ++ z.after

def right : Zipper → Zipper
  | ⟨b, x :: a⟩ => ⟨x :: b, a⟩
  | z => z

def left : Zipper → Zipper
  | ⟨x :: b, a⟩ => ⟨b, x :: a⟩
  | z => z

def write (z : Zipper) (x : Nat) : Zipper := ⟨x :: z.before, z.after⟩

def flipped (z : Zipper) : Zipper := ⟨z.after, z.before⟩

def advance : Nat → Zipper → Zipper
  | 0, z => z
  | n + 1, z => advance n (right z)

theorem law1 : ∀ z, toList (right z) = toList z := by
  intro z
  simp [Zippers.toList]
  fun_cases Zippers.right z <;> simp_all

theorem law2 : ∀ z, toList (left z) = toList z := by
  intro z
  simp [Zippers.toList]
  fun_cases Zippers.left z <;> simp_all

theorem law3 : ∀ z : Zipper, z.after ≠ [] → left (right z) = z := by
  intro z h
  cases z with
  | mk before after => cases after <;> simp_all [Zippers.left, Zippers.right]

theorem law4 : ∀ z, flipped (flipped z) = z := by
  intro z
  simp [Zippers.flipped]

theorem law5 : ∀ z, toList (flipped z) = (toList z).reverse := by
  intro z
  simp [Zippers.toList, Zippers.flipped]

theorem law6 : ∀ z, flipped (left z) = right (flipped z) := by
  have right_eq_flipped_left_flipped (z : Zippers.Zipper) : Zippers.right z = Zippers.flipped (Zippers.left (Zippers.flipped z)) := by
    simp [Zippers.flipped]
    cases z with
    | mk before after => cases after <;> simp [Zippers.right, Zippers.left]
  intro z
  simp [Zippers.flipped, right_eq_flipped_left_flipped]

theorem law7 : ∀ z x, (toList (write z x)).length = (toList z).length + 1 := by
  intro z x
  simp [Zippers.toList, Zippers.write] <;> rfl

theorem law8 : ∀ z x, x ∈ toList (write z x) := by
  intro z x
  simp [Zippers.toList, Zippers.write]

theorem law9 : ∀ n z, toList (advance n z) = toList z := by
  intro n z
  simp [Zippers.toList]
  induction n generalizing z with
  | zero => simp [Zippers.advance]
  | succ =>
    simp_all [Zippers.advance]
    fun_cases Zippers.right z <;> simp_all

theorem law10 : ∀ m n z, advance m (advance n z) = advance (m + n) z := by
  have advance_right (m : Nat) (z : Zippers.Zipper) : Zippers.advance m (Zippers.right z) = Zippers.right (Zippers.advance m z) := by
    induction m generalizing z <;> simp_all [Zippers.advance]
  intro m n z
  induction n <;> simp_all [Zippers.advance]

theorem law11 : ∀ n z, (advance n z).after = z.after.drop n := by
  have after_right (z : Zippers.Zipper) : (Zippers.right z).after = List.drop 1 z.after := by
    cases z with
    | mk before after => cases after <;> simp [Zippers.right]
  intro n z
  induction n generalizing z <;> simp_all [Zippers.advance]

end Zippers
