namespace Polynomials

def value (x : Int) : List Int → Int
  | [] => 0
  | c :: cs => c + x * value x cs

def plus : List Int → List Int → List Int
  | [], q => q
  | p, [] => p
  | a :: p, b :: q => (a + b) :: plus p q

def scale (k : Int) (p : List Int) : List Int := p.map (k * ·)

def times : List Int → List Int → List Int
  | [], _ => []
  | a :: p, q => plus (scale a q) (0 :: times p q)

theorem law1 : ∀ x c, value x [c] = c := by
  intro x c
  simp [Polynomials.value]

theorem law2 : ∀ p, plus p [] = p := by
  intro p
  induction p <;> simp_all [Polynomials.plus]

theorem law3 : ∀ p q, plus p q = plus q p := by
  have plus_nil (xs : List Int) : Polynomials.plus xs [] = xs := by
    induction xs <;> simp_all [Polynomials.plus]
  intro p q
  induction p generalizing q with
  | nil => simp [Polynomials.plus, plus_nil]
  | cons => cases q <;> simp_all [Polynomials.plus] <;> omega

theorem law4 : ∀ p q r, plus (plus p q) r = plus p (plus q r) := by
  have plus_nil (xs : List Int) : Polynomials.plus xs [] = xs := by
    induction xs <;> simp_all [Polynomials.plus]
  have plus_comm (xs ys : List Int) : Polynomials.plus xs ys = Polynomials.plus ys xs := by
    induction xs generalizing ys with
    | nil => simp [Polynomials.plus, plus_nil]
    | cons => cases ys <;> simp_all [Polynomials.plus] <;> omega
  have plus_plus_eq_plus_plus (xs ys zs : List Int) : Polynomials.plus xs (Polynomials.plus ys zs) = Polynomials.plus ys (Polynomials.plus xs zs) := by
    fun_induction Polynomials.plus ys zs generalizing xs with
    | case1 => simp [Polynomials.plus]
    | case2 => simp_all
    | case3 => cases xs <;> simp_all [Polynomials.plus] <;> omega
  intro p q r
  simp [plus_comm, plus_plus_eq_plus_plus]

theorem law5 : ∀ x p q, value x (plus p q) = value x p + value x q := by
  intro x p q
  induction p generalizing q with
  | nil => simp [Polynomials.value, Polynomials.plus]
  | cons =>
    simp_all [Polynomials.value]
    cases q with
    | nil => simp_all [Polynomials.value, Polynomials.plus]
    | cons =>
      simp_all [Polynomials.value, Polynomials.plus]
      grind

theorem law6 : ∀ x k p, value x (scale k p) = k * value x p := by
  intro x k p
  simp [Polynomials.scale]
  induction p <;> grind [Polynomials.value]

theorem law7 : ∀ x p q, value x (times p q) = value x p * value x q := by
  have value_plus (a : Int) (xs ys : List Int) : Polynomials.value a (Polynomials.plus xs ys) = Polynomials.value a xs + Polynomials.value a ys := by
    induction xs generalizing ys with
    | nil => simp [Polynomials.value, Polynomials.plus]
    | cons =>
      simp_all [Polynomials.value]
      cases ys with
      | nil => simp_all [Polynomials.value, Polynomials.plus]
      | cons =>
        simp_all [Polynomials.value, Polynomials.plus]
        grind
  have value_law (a b : Int) (xs : List Int) : Polynomials.value a (List.map (fun x => b * x) xs) = b * Polynomials.value a xs := by
    clear value_plus
    induction xs <;> grind [Polynomials.value]
  intro x p q
  induction p <;> simp_all [Polynomials.value, Polynomials.times, Polynomials.scale] <;> grind [Polynomials.value, Polynomials.times, Polynomials.scale]

theorem law8 : ∀ p q, (plus p q).length = max p.length q.length := by
  intro p q
  induction p generalizing q with
  | nil => simp [Polynomials.plus]
  | cons => cases q <;> simp_all [Polynomials.plus]

theorem law9 : ∀ p, value 1 p = p.sum := by
  intro p
  induction p <;> simp_all [Polynomials.value]

theorem law10 : ∀ p, scale 1 p = p := by
  intro p
  simp [Polynomials.scale]

theorem law11 : ∀ k p q, scale k (plus p q) = plus (scale k p) (scale k q) := by
  intro k p q
  simp [Polynomials.scale]
  induction p generalizing q with
  | nil => simp [Polynomials.plus]
  | cons =>
    simp_all
    cases q with
    | nil => simp_all [Polynomials.plus]
    | cons =>
      simp_all [Polynomials.plus]
      grind

theorem law12 : ∀ x p q, value x (p ++ q) = value x p + x ^ p.length * value x q := by
  intro x p q
  induction p <;> simp_all [Polynomials.value] <;> grind [Polynomials.value]

end Polynomials
