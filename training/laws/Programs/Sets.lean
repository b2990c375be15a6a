namespace Sets

def add (x : Nat) (s : List Nat) : List Nat := if x ∈ s then s else x :: s

def union : List Nat → List Nat → List Nat
  | [], t => t
  | x :: s, t => add x (union s t)

def inter (s t : List Nat) : List Nat := s.filter (· ∈ t)

def dedup (s : List Nat) : List Nat := union s []

def subset (s t : List Nat) : Bool := s.all (· ∈ t)

theorem law1 : ∀ x s, x ∈ add x s := by
  have mem_add (m : Nat) (xs : List Nat) (n : Nat) : n ∈ Sets.add m xs ↔ n ∈ m :: xs := by
    fun_cases Sets.add m xs <;> simp_all
  intro x s
  simp [mem_add]

theorem law2 : ∀ x s, add x (add x s) = add x s := by
  intro x s
  grind [Sets.add]

theorem law3 : ∀ x s t, x ∈ union s t ↔ x ∈ s ∨ x ∈ t := by
  have mem_add (m : Nat) (xs : List Nat) (n : Nat) : n ∈ Sets.add m xs ↔ n ∈ m :: xs := by
    fun_cases Sets.add m xs <;> simp_all
  intro x s t
  induction s <;> grind [Sets.union]

theorem law4 : ∀ x s t, x ∈ inter s t ↔ x ∈ s ∧ x ∈ t := by
  intro x s t
  simp [Sets.inter]

theorem law5 : ∀ s, (dedup s).Nodup := by
  have nodup_add (m : Nat) (xs : List Nat) : (Sets.add m xs).Nodup ↔ xs.Nodup := by
    fun_cases Sets.add m xs <;> simp_all
  have nodup_union (xs ys : List Nat) : (Sets.union xs ys).Nodup ↔ ys.Nodup := by
    induction xs <;> simp_all [Sets.union]
  intro s
  simp [Sets.dedup, nodup_union]

theorem law6 : ∀ s, (dedup s).length ≤ s.length := by
  intro s
  simp [Sets.dedup]
  induction s <;> grind [Sets.union, Sets.add]

theorem law7 : ∀ s, subset s s = true := by
  intro s
  simp [Sets.subset]

theorem law8 : ∀ s t u, subset s t = true → subset t u = true → subset s u = true := by
  intro s t u h₁ h₂
  simp_all [Sets.subset]

theorem law9 : ∀ s t, subset s (union s t) = true := by
  intro s t
  simp [Sets.subset]
  intro x h
  induction s <;> grind [Sets.union, Sets.add]

theorem law10 : ∀ s, inter s s = s := by
  intro s
  simp [Sets.inter]

theorem law11 : ∀ s, dedup (dedup s) = dedup s := by
  intro s
  simp [Sets.dedup]
  induction s <;> grind [Sets.union, Sets.add]

theorem law12 : ∀ s t, subset s t = true → union s t = t := by
  intro s t h
  simp_all [Sets.subset]
  induction s <;> simp_all [Sets.union] <;> grind [Sets.add, Sets.union]

end Sets
