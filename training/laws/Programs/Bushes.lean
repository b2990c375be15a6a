namespace Bushes

inductive Bush where
  | twig
  | fork (l : Bush) (x : Nat) (r : Bush)

def grow (y : Nat) : Bush → Bush
  | .twig => .fork .twig y .twig
  | .fork l x r => if y < x then .fork (grow y l) x r else .fork l x (grow y r)

def plant : List Nat → Bush
  | [] => .twig
  | y :: ys => grow y (plant ys)

def gather : Bush → List Nat → List Nat
  | .twig, acc => acc
  | .fork l x r, acc => gather l (x :: gather r acc)

def holds (y : Nat) : Bush → Bool
  | .twig => false
  | .fork l x r => y == x || holds y l || holds y r

def swapped : Bush → Bush
  | .twig => .twig
  | .fork l x r => .fork (swapped r) x (swapped l)

def levels : Bush → Nat
  | .twig => 0
  | .fork l _ r => max (levels l) (levels r) + 1

theorem law1 : ∀ y b, holds y (grow y b) = true := by
  intro y b
  induction b <;> grind [Bushes.holds, Bushes.grow]

theorem law2 : ∀ y ys, holds y (plant ys) = true ↔ y ∈ ys := by
  have holds_grow (m n : Nat) (b : Bushes.Bush) : Bushes.holds m (Bushes.grow n b) = (Bushes.holds m b || decide (m = n)) := by
    induction b <;> grind [Bushes.holds, Bushes.grow]
  intro y ys
  induction ys <;> grind [Bushes.holds, Bushes.plant]

theorem law3 : ∀ ys, (gather (plant ys) []).length = ys.length := by
  have gather_eq_append_gather_nil (b : Bushes.Bush) (xs : List Nat) : Bushes.gather b xs = Bushes.gather b [] ++ xs := by
    induction b generalizing xs <;> grind [Bushes.gather]
  have length_gather_grow (m : Nat) (b : Bushes.Bush) (xs : List Nat) : (Bushes.gather (Bushes.grow m b) xs).length = (Bushes.gather b xs).length + 1 := by
    induction b <;> grind [Bushes.gather, Bushes.grow]
  have length_gather_plant (xs ys : List Nat) : (Bushes.gather (Bushes.plant xs) ys).length = xs.length + ys.length := by
    clear gather_eq_append_gather_nil
    induction xs <;> simp_all [Bushes.gather, Bushes.plant] <;> omega
  intro ys
  simp [length_gather_plant]

theorem law4 : ∀ ys, (gather (plant ys) []).sum = ys.sum := by
  have gather_eq_append_gather_nil (b : Bushes.Bush) (xs : List Nat) : Bushes.gather b xs = Bushes.gather b [] ++ xs := by
    induction b generalizing xs <;> grind [Bushes.gather]
  have sum_gather_grow (m : Nat) (b : Bushes.Bush) (xs : List Nat) : (Bushes.gather (Bushes.grow m b) xs).sum = m + (Bushes.gather b xs).sum := by
    induction b <;> grind [Bushes.gather, Bushes.grow]
  have sum_gather_plant (xs ys : List Nat) : (Bushes.gather (Bushes.plant xs) ys).sum = xs.sum + ys.sum := by
    clear gather_eq_append_gather_nil
    induction xs <;> simp_all [Bushes.gather, Bushes.plant] <;> omega
  intro ys
  simp [sum_gather_plant]

theorem law5 : ∀ y b, y ∈ gather b [] ↔ holds y b = true := by
  have gather_eq_append_gather_nil (b : Bushes.Bush) (xs : List Nat) : Bushes.gather b xs = Bushes.gather b [] ++ xs := by
    induction b generalizing xs <;> grind [Bushes.gather]
  intro y b
  induction b <;> grind [Bushes.gather, Bushes.holds]

theorem law6 : ∀ b, gather (swapped b) [] = (gather b []).reverse := by
  have __gather_eq_append_gather_nil (b : Bushes.Bush) (xs : List Nat) : Bushes.gather b xs = Bushes.gather b [] ++ xs := by
    induction b generalizing xs <;> grind [Bushes.gather]
  have __gather_swapped (b : Bushes.Bush) (xs : List Nat) : Bushes.gather (Bushes.swapped b) xs = (Bushes.gather b []).reverse ++ xs := by
    induction b generalizing xs
    all_goals
      simp_all [Bushes.gather, Bushes.swapped]
      all_goals
        have := @__gather_eq_append_gather_nil
        grind [Bushes.gather, Bushes.swapped]
  intro b
  simp [__gather_swapped]

theorem law7 : ∀ b, levels (swapped b) = levels b := by
  intro b
  induction b <;> simp_all [Bushes.levels, Bushes.swapped] <;> omega

theorem law8 : ∀ b, levels b ≤ (gather b []).length := by
  have gather_eq_append_gather_nil (b : Bushes.Bush) (xs : List Nat) : Bushes.gather b xs = Bushes.gather b [] ++ xs := by
    induction b generalizing xs <;> grind [Bushes.gather]
  have levels_le_length_gather_2 (b : Bushes.Bush) (xs : List Nat) : Bushes.levels b ≤ (Bushes.gather b xs).length := by
    induction b <;> grind [Bushes.levels, Bushes.gather]
  intro b
  exact levels_le_length_gather_2 _ _

theorem law9 : ∀ ys, levels (plant ys) ≤ ys.length := by
  have law (m n k l m₁ m₂ m₃ : Nat) (h₁ : l ≤ max l m₁ → m ≤ max m₂ n + m₃) (h₂ : max m₂ n + m₃ ≤ k) : max m n ≤ k := by
    omega
  have law_2 (m n k l m₁ m₂ m₃ : Nat) (h₁ : l ≤ max m₁ l → n ≤ max m m₂ + m₃) (h₂ : max m m₂ + m₃ ≤ k) : max m n ≤ k := by
    omega
  have levels_grow_le_add_one (m : Nat) (b : Bushes.Bush) (n : Nat) (h : Bushes.levels b ≤ n) : Bushes.levels (Bushes.grow m b) ≤ n + 1 := by
    induction b generalizing n with
    | twig => simp_all [Bushes.levels, Bushes.grow]
    | fork l k r ih ih₁ =>
      simp_all [Bushes.levels, Bushes.grow]
      split
      · simp_all [Bushes.levels]
        have := law (Bushes.levels (Bushes.grow m l)) (Bushes.levels r) n (Bushes.levels l) (Bushes.levels r) (Bushes.levels l) 1
        grind
      · simp_all [Bushes.levels]
        have := law_2 (Bushes.levels l) (Bushes.levels (Bushes.grow m r)) n (Bushes.levels r) (Bushes.levels l) (Bushes.levels r) 1
        grind
  intro ys
  induction ys with
  | nil => simp [Bushes.levels, Bushes.plant]
  | cons x ys ih => exact levels_grow_le_add_one _ _ _ ih

theorem law10 : ∀ y b, levels b ≤ levels (grow y b) := by
  intro y b
  induction b <;> grind [Bushes.levels, Bushes.grow]

theorem law11 : ∀ b acc, gather b acc = gather b [] ++ acc := by
  intro b acc
  induction b generalizing acc <;> grind [Bushes.gather]

theorem law12 : ∀ y b, holds y (swapped b) = holds y b := by
  intro y b
  induction b <;> grind [Bushes.holds, Bushes.swapped]

end Bushes
