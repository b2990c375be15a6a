namespace Assoc

def lookup (k : Nat) : List (Nat × Nat) → Option Nat
  | [] => none
  | (j, v) :: rest => if j = k then some v else lookup k rest

def erase (k : Nat) : List (Nat × Nat) → List (Nat × Nat)
  | [] => []
  | (j, v) :: rest => if j = k then erase k rest else (j, v) :: erase k rest

def store (k v : Nat) (m : List (Nat × Nat)) : List (Nat × Nat) := (k, v) :: erase k m

def keys (m : List (Nat × Nat)) : List Nat := m.map (·.1)

theorem law1 : ∀ k, lookup k [] = none := by
  intro k
  simp [Assoc.lookup]

theorem law2 : ∀ k v m, lookup k (store k v m) = some v := by
  intro k v m
  simp [Assoc.lookup, Assoc.store]

theorem law3 : ∀ k m, lookup k (erase k m) = none := by
  intro k m
  induction m <;> grind [Assoc.lookup, Assoc.erase]

theorem law4 : ∀ j k m, j ≠ k → lookup j (erase k m) = lookup j m := by
  intro j k m h
  induction m <;> grind [Assoc.lookup, Assoc.erase]

theorem law5 : ∀ j k v m, j ≠ k → lookup j (store k v m) = lookup j m := by
  intro j k v m h
  simp_all [Assoc.lookup, Assoc.store]
  split
  · simp_all
  · induction m <;> grind [Assoc.lookup, Assoc.erase]

theorem law6 : ∀ k m, erase k (erase k m) = erase k m := by
  intro k m
  induction m <;> grind [Assoc.erase]

theorem law7 : ∀ j k m, erase j (erase k m) = erase k (erase j m) := by
  intro j k m
  induction m <;> grind [Assoc.erase]

theorem law8 : ∀ k m, (erase k m).length ≤ m.length := by
  intro k m
  induction m <;> grind [Assoc.erase]

theorem law9 : ∀ k m, k ∉ keys (erase k m) := by
  intro k m
  simp [Assoc.keys]
  induction m <;> grind [Assoc.erase]

theorem law10 : ∀ k m, (lookup k m).isSome ↔ k ∈ keys m := by
  intro k m
  simp [Assoc.keys]
  induction m <;> grind [Assoc.lookup]

theorem law11 : ∀ k a b, erase k (a ++ b) = erase k a ++ erase k b := by
  intro k a b
  induction a with
  | nil => simp [Assoc.erase]
  | cons =>
    simp_all [Assoc.erase]
    split <;> simp_all

theorem law12 : ∀ k v w m, store k v (store k w m) = store k v m := by
  intro k v w m
  simp [Assoc.store, Assoc.erase]
  induction m <;> grind [Assoc.erase]

end Assoc
