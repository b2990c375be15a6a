def ins (x : Nat) : List Nat → List Nat
  | [] => [x]
  | y :: ys => if x ≤ y then x :: y :: ys else y :: ins x ys

def isort : List Nat → List Nat
  | [] => []
  | x :: xs => ins x (isort xs)

inductive Sorted : List Nat → Prop where
  | nil : Sorted []
  | single (x : Nat) : Sorted [x]
  | cons {x y : Nat} {ys : List Nat} : x ≤ y → Sorted (y :: ys) → Sorted (x :: y :: ys)

-- law: ∀ (xs : List Nat), Sorted (isort xs)
-- law: ∀ (x : Nat) (xs : List Nat), Sorted xs → Sorted (ins x xs)
-- law: ∀ (xs : List Nat), (isort xs).Perm xs
-- law: ∀ (xs : List Nat), (isort xs).length = xs.length
-- law: ∀ (x : Nat) (xs : List Nat), (ins x xs).length = xs.length + 1
-- law: ∀ (x : Nat) (xs : List Nat), x ∈ isort xs ↔ x ∈ xs
-- law: ∀ (x y : Nat) (xs : List Nat), x ∈ ins y xs ↔ x = y ∨ x ∈ xs
-- law: ∀ (xs : List Nat), isort (isort xs) = isort xs
-- law: ∀ (xs : List Nat), Sorted xs → isort xs = xs
