def sumTo : Nat → Nat
  | 0 => 0
  | n + 1 => sumTo n + (n + 1)

def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n

def factAcc : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => factAcc n ((n + 1) * acc)

def power (a : Nat) : Nat → Nat
  | 0 => 1
  | n + 1 => power a n * a

-- law: ∀ (n : Nat), 2 * sumTo n = n * (n + 1)
-- law: ∀ (n : Nat), 0 < fact n
-- law: ∀ (n : Nat), n ≤ fact n
-- law: ∀ (n acc : Nat), factAcc n acc = acc * fact n
-- law: ∀ (n : Nat), factAcc n 1 = fact n
-- law: ∀ (n : Nat), power 1 n = 1
-- law: ∀ (a m n : Nat), power a (m + n) = power a m * power a n
-- law: ∀ (a m n : Nat), power a (m * n) = power (power a m) n
-- law: ∀ (a b n : Nat), power (a * b) n = power a n * power b n
