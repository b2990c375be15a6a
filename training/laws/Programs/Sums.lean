namespace Sums

def triangle : Nat → Nat
  | 0 => 0
  | n + 1 => triangle n + n + 1

def odds : Nat → Nat
  | 0 => 0
  | n + 1 => odds n + 2 * n + 1

def squares : Nat → Nat
  | 0 => 0
  | n + 1 => squares n + (n + 1) * (n + 1)

def hanoi : Nat → Nat
  | 0 => 0
  | n + 1 => 2 * hanoi n + 1

theorem law1 : triangle 4 = 10 := by
  simp [Sums.triangle]

theorem law2 : ∀ n, hanoi (n + 1) = 2 * hanoi n + 1 := by
  intro n
  simp [Sums.hanoi]

theorem law3 : ∀ n, 2 * triangle n = n * (n + 1) := by
  intro n
  induction n <;> grind [Sums.triangle]

theorem law4 : ∀ n, odds n = n * n := by
  intro n
  induction n <;> grind [Sums.odds]

theorem law5 : ∀ n, n ≤ triangle n := by
  intro n
  induction n <;> simp_all [Sums.triangle]

theorem law6 : ∀ n, hanoi n + 1 = 2 ^ n := by
  intro n
  induction n <;> simp_all [Sums.hanoi] <;> omega

theorem law7 : ∀ n, triangle n ≤ squares n := by
  intro n
  induction n <;> grind [Sums.triangle, Sums.squares]

theorem law8 : ∀ n, triangle n + triangle (n + 1) = odds (n + 1) := by
  intro n
  induction n <;> simp_all [Sums.triangle, Sums.odds] <;> omega

theorem law9 : ∀ n, 6 * squares n = n * (n + 1) * (2 * n + 1) := by
  intro n
  induction n <;> grind [Sums.squares]

theorem law10 : ∀ n, n ≤ hanoi n := by
  intro n
  induction n <;> simp_all [Sums.hanoi] <;> omega

theorem law11 : ∀ m n, triangle (m + n) = triangle m + triangle n + m * n := by
  intro m n
  induction m <;> grind [Sums.triangle]

end Sums
