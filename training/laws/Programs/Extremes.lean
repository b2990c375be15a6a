namespace Extremes

def largest : List Nat → Nat
  | [] => 0
  | x :: xs => max x (largest xs)

def occurrences (x : Nat) : List Nat → Nat
  | [] => 0
  | y :: ys => (if x = y then 1 else 0) + occurrences x ys

def position (x : Nat) : List Nat → Option Nat
  | [] => none
  | y :: ys => if x = y then some 0 else (position x ys).map (· + 1)

def ascending : List Nat → Bool
  | x :: y :: rest => x ≤ y && ascending (y :: rest)
  | _ => true

def countUp (start : Nat) : Nat → List Nat
  | 0 => []
  | n + 1 => start :: countUp (start + 1) n

theorem law1 : ∀ xs, ∀ x ∈ xs, x ≤ largest xs := by
  intro xs x h
  induction xs <;> grind [Extremes.largest]

theorem law2 : ∀ xs ys, largest (xs ++ ys) = max (largest xs) (largest ys) := by
  intro xs ys
  induction xs <;> simp_all [Extremes.largest]

theorem law3 : ∀ xs, largest xs ≤ xs.sum := by
  intro xs
  induction xs <;> simp_all [Extremes.largest] <;> omega

theorem law4 : ∀ xs, xs.sum ≤ xs.length * largest xs := by
  intro xs
  induction xs with
  | nil => simp [Extremes.largest]
  | cons x xs ih =>
    simp_all [Extremes.largest]
    have : xs.length * Extremes.largest xs ≤ xs.length * Max.max x (Extremes.largest xs) := Nat.mul_le_mul_left _ (by omega)
    grind

theorem law5 : ∀ xs, largest xs.reverse = largest xs := by
  have largest_append (xs ys : List Nat) : Extremes.largest (xs ++ ys) = max (Extremes.largest xs) (Extremes.largest ys) := by
    induction xs <;> simp_all [Extremes.largest]
  intro xs
  induction xs <;> simp_all [Extremes.largest] <;> omega

theorem law6 : ∀ x xs, occurrences x xs = xs.count x := by
  intro x xs
  induction xs <;> grind [Extremes.occurrences]

theorem law7 : ∀ x xs, position x xs = none ↔ occurrences x xs = 0 := by
  intro x xs
  induction xs with
  | nil => simp [Extremes.position, Extremes.occurrences]
  | cons =>
    simp_all [Extremes.position, Extremes.occurrences]
    split <;> simp_all

theorem law8 : ∀ x xs i, position x xs = some i → xs[i]? = some x := by
  intro x xs i h
  induction xs generalizing i with
  | nil => simp_all [Extremes.position]
  | cons =>
    simp_all [Extremes.position]
    split at h
    · simp_all
      subst h
      simp_all
    · simp_all
      obtain ⟨m, h⟩ := h
      obtain ⟨h₂, h₃⟩ := h
      subst h₃
      simp_all

theorem law9 : ∀ s n, ascending (countUp s n) = true := by
  intro s n
  induction n generalizing s with
  | zero => simp [Extremes.ascending, Extremes.countUp]
  | succ n ih => cases n <;> simp_all [Extremes.ascending, Extremes.countUp]

theorem law10 : ∀ s n, countUp s n = List.range' s n := by
  intro s n
  induction n generalizing s <;> simp_all [Extremes.countUp] <;> rfl

theorem law11 : ∀ x xs, ascending (x :: xs) = true → ascending xs = true := by
  intro x xs h
  cases xs <;> simp_all [Extremes.ascending]

end Extremes
