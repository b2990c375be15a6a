namespace Bits

def toNat : List Bool → Nat
  | [] => 0
  | b :: bs => (if b then 1 else 0) + 2 * toNat bs

def increment : List Bool → List Bool
  | [] => [true]
  | false :: bs => true :: bs
  | true :: bs => false :: increment bs

def invert (bs : List Bool) : List Bool := bs.map (!·)

def ones : List Bool → Nat
  | [] => 0
  | b :: bs => (if b then 1 else 0) + ones bs

def ofNat : Nat → List Bool
  | 0 => []
  | n + 1 => increment (ofNat n)

theorem law1 : ∀ bs, toNat (false :: bs) = 2 * toNat bs := by
  intro bs
  simp [Bits.toNat]

theorem law2 : ∀ bs, toNat (increment bs) = toNat bs + 1 := by
  intro bs
  induction bs <;> grind [Bits.toNat, Bits.increment]

theorem law3 : ∀ n, toNat (ofNat n) = n := by
  have toNat_increment (xs : List Bool) : Bits.toNat (Bits.increment xs) = Bits.toNat xs + 1 := by
    induction xs <;> grind [Bits.toNat, Bits.increment]
  intro n
  induction n <;> simp_all [Bits.toNat, Bits.ofNat]

theorem law4 : ∀ bs, toNat bs < 2 ^ bs.length := by
  intro bs
  induction bs <;> grind [Bits.toNat]

theorem law5 : ∀ bs, invert (invert bs) = bs := by
  intro bs
  simp [Bits.invert]
  induction bs <;> simp_all

theorem law6 : ∀ bs, ones bs + ones (invert bs) = bs.length := by
  intro bs
  simp [Bits.invert]
  induction bs <;> grind [Bits.ones]

theorem law7 : ∀ bs, toNat bs + toNat (invert bs) + 1 = 2 ^ bs.length := by
  intro bs
  simp [Bits.invert]
  induction bs <;> grind [Bits.toNat]

theorem law8 : ∀ bs, ones bs ≤ toNat bs := by
  intro bs
  induction bs <;> simp_all [Bits.ones, Bits.toNat] <;> omega

theorem law9 : ∀ bs, ones (increment bs) ≤ ones bs + 1 := by
  intro bs
  induction bs <;> grind [Bits.ones, Bits.increment]

theorem law10 : ∀ bs, toNat (bs ++ [false]) = toNat bs := by
  intro bs
  induction bs <;> simp_all [Bits.toNat]

theorem law11 : ∀ m n, ofNat m = ofNat n → m = n := by
  have toNat_increment (xs : List Bool) : Bits.toNat (Bits.increment xs) = Bits.toNat xs + 1 := by
    induction xs <;> grind [Bits.toNat, Bits.increment]
  have toNat_ofNat (m : Nat) : Bits.toNat (Bits.ofNat m) = m := by
    induction m <;> simp_all [Bits.toNat, Bits.ofNat]
  intro m n h
  replace h := congrArg Bits.toNat h
  simp_all

theorem law12 : ∀ bs, ones bs.reverse = ones bs := by
  have ones_append (xs ys : List Bool) : Bits.ones (xs ++ ys) = Bits.ones xs + Bits.ones ys := by
    induction xs <;> simp_all [Bits.ones] <;> omega
  intro bs
  induction bs <;> simp_all [Bits.ones] <;> omega

end Bits
