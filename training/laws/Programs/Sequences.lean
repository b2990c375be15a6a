namespace Sequences

def fib : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fib n + fib (n + 1)

def fibLoop : Nat → Nat → Nat → Nat
  | 0, a, _ => a
  | n + 1, a, b => fibLoop n b (a + b)

def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n

def factLoop : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => factLoop n ((n + 1) * acc)

def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => choose n k + choose n (k + 1)

theorem law1 : ∀ n, fib (n + 2) = fib n + fib (n + 1) := by
  intro n
  simp [Sequences.fib]

theorem law2 : ∀ n, fib n ≤ fib (n + 1) := by
  intro n
  cases n <;> simp [Sequences.fib]

theorem law3 : ∀ n, fib n < 2 ^ n := by
  intro n
  fun_induction Sequences.fib n <;> simp_all <;> omega

theorem law4 : ∀ n, 0 < fact n := by
  intro n
  induction n <;> simp_all [Sequences.fact]

theorem law5 : ∀ n, factLoop n 1 = fact n := by
  have factLoop_eq_mul_fact (m n : Nat) : Sequences.factLoop m n = n * Sequences.fact m := by
    induction m generalizing n <;> grind [Sequences.factLoop, Sequences.fact]
  intro n
  simp [factLoop_eq_mul_fact]

theorem law6 : ∀ n, n ≤ fact n := by
  have le_mul_fact (m n : Nat) : m ≤ m * Sequences.fact n ↔ m ≤ m := by
    induction n <;> simp_all [Sequences.fact] <;> grind [Sequences.fact]
  intro n
  induction n <;> simp_all [Sequences.fact]

theorem law7 : ∀ n, choose n 1 = n := by
  intro n
  induction n <;> simp_all [Sequences.choose] <;> omega

theorem law8 : ∀ n k, n < k → choose n k = 0 := by
  intro n k h
  fun_induction Sequences.choose n k <;> simp_all <;> omega

theorem law9 : ∀ n k, choose n k ≤ 2 ^ n := by
  intro n k
  fun_induction Sequences.choose n k <;> grind

end Sequences
