namespace Chunks

def evens : List Nat → List Nat
  | [] => []
  | [x] => [x]
  | x :: _ :: xs => x :: evens xs

def weave : List Nat → List Nat → List Nat
  | [], ys => ys
  | x :: xs, [] => x :: xs
  | x :: xs, y :: ys => x :: y :: weave xs ys

def double : List Nat → List Nat
  | [] => []
  | x :: xs => x :: x :: double xs

def prefixSums (acc : Nat) : List Nat → List Nat
  | [] => []
  | x :: xs => (acc + x) :: prefixSums (acc + x) xs

def rotate : List Nat → List Nat
  | [] => []
  | x :: xs => xs ++ [x]

theorem law1 : ∀ xs, evens (double xs) = xs := by
  intro xs
  induction xs <;> simp_all [Chunks.evens, Chunks.double]

theorem law2 : ∀ xs, weave xs xs = double xs := by
  intro xs
  induction xs <;> simp_all [Chunks.weave, Chunks.double]

theorem law3 : ∀ xs, (evens xs).length = (xs.length + 1) / 2 := by
  intro xs
  fun_induction Chunks.evens xs <;> simp_all <;> omega

theorem law4 : ∀ xs ys, (weave xs ys).length = xs.length + ys.length := by
  intro xs ys
  induction xs generalizing ys with
  | nil => simp [Chunks.weave]
  | cons => cases ys <;> simp_all [Chunks.weave] <;> omega

theorem law5 : ∀ xs, weave (evens xs) (evens xs.tail) = xs := by
  have evens_tail (xs : List Nat) : Chunks.evens xs.tail = (Chunks.evens (0 :: xs)).tail := by
    cases xs <;> simp [Chunks.evens]
  have weave_evens_tail_evens_cons (xs : List Nat) (m : Nat) : Chunks.weave (Chunks.evens xs) (Chunks.evens (m :: xs)).tail = xs := by
    cases xs with
    | nil => simp [Chunks.weave, Chunks.evens]
    | cons x xs => fun_induction Chunks.evens xs generalizing x <;> simp_all [Chunks.weave, Chunks.evens]
  intro xs
  simp [evens_tail]
  exact weave_evens_tail_evens_cons _ _

theorem law6 : ∀ xs, (double xs).sum = 2 * xs.sum := by
  intro xs
  induction xs <;> simp_all [Chunks.double] <;> omega

theorem law7 : ∀ xs, (double xs).reverse = double xs.reverse := by
  have double_append (xs ys : List Nat) : Chunks.double (xs ++ ys) = Chunks.double xs ++ Chunks.double ys := by
    induction xs <;> simp_all [Chunks.double]
  intro xs
  induction xs <;> simp_all [Chunks.double]

theorem law8 : ∀ a xs, (prefixSums a xs).length = xs.length := by
  intro a xs
  induction xs generalizing a <;> simp_all [Chunks.prefixSums]

theorem law9 : ∀ a xs, ∀ y ∈ prefixSums a xs, a ≤ y := by
  intro a xs y h
  induction xs generalizing a y <;> grind [Chunks.prefixSums]

theorem law10 : ∀ xs, (rotate xs).Perm xs := by
  have count_rotate (m : Nat) (xs : List Nat) : List.count m (Chunks.rotate xs) = List.count m xs := by
    fun_cases Chunks.rotate xs <;> grind
  intro xs
  simp [List.perm_iff_count, count_rotate]

theorem law11 : ∀ xs, (rotate xs).sum = xs.sum := by
  intro xs
  fun_cases Chunks.rotate xs <;> simp <;> omega

theorem law12 : ∀ xs, (evens xs).Sublist xs := by
  intro xs
  fun_induction Chunks.evens xs <;> simp_all

end Chunks
