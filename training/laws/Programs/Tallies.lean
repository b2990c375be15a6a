namespace Tallies

inductive Tally where
  | none
  | more (t : Tally)

def join : Tally → Tally → Tally
  | s, .none => s
  | s, .more t => .more (join s t)

def repeated (s : Tally) : Tally → Tally
  | .none => .none
  | .more t => join (repeated s t) s

def twice : Tally → Tally
  | .none => .none
  | .more t => .more (.more (twice t))

def half : Tally → Tally
  | .more (.more t) => .more (half t)
  | _ => .none

def odd : Tally → Bool
  | .none => false
  | .more t => !odd t

def fewer : Tally → Tally → Bool
  | _, .none => false
  | .none, .more _ => true
  | .more s, .more t => fewer s t

theorem law1 : ∀ s, join s .none = s := by
  intro s
  simp [Tallies.join]

theorem law2 : ∀ s, join .none s = s := by
  intro s
  induction s <;> simp_all [Tallies.join]

theorem law3 : ∀ s t, join s t = join t s := by
  have join_none (t : Tallies.Tally) : Tallies.join Tallies.Tally.none t = t := by
    induction t <;> simp_all [Tallies.join]
  have join_more_eq_more_join (t t' : Tallies.Tally) : Tallies.join t.more t' = (Tallies.join t t').more := by
    induction t' <;> simp_all [Tallies.join]
  intro s t
  induction s <;> simp_all [Tallies.join]

theorem law4 : ∀ s t u, join (join s t) u = join s (join t u) := by
  intro s t u
  induction u <;> simp_all [Tallies.join]

theorem law5 : ∀ s, twice s = join s s := by
  obtain ⟨toNat, toNat_none, toNat_more⟩ : ∃ toNat : Tallies.Tally → Nat,
      (toNat Tallies.Tally.none = 0) ∧ (∀ n, toNat (Tallies.Tally.more n) = toNat n + 1) :=
    ⟨Tallies.Tally.rec 0 (fun _ k => k + 1), rfl, fun _ => rfl⟩
  have toNat_twice (t : Tallies.Tally) : toNat (Tallies.twice t) = toNat t + toNat t := by
    induction t <;> simp_all [Tallies.twice] <;> omega
  have toNat_join (t t' : Tallies.Tally) : toNat (Tallies.join t t') = toNat t + toNat t' := by
    induction t' <;> simp_all [Tallies.join] <;> rfl
  have eq_iff_toNat_eq_toNat (t t' : Tallies.Tally) : t = t' ↔ toNat t = toNat t' := by
    induction t generalizing t' <;> cases t' <;> simp_all
  intro s
  simp [toNat_twice, toNat_join, eq_iff_toNat_eq_toNat]

theorem law6 : ∀ s, half (twice s) = s := by
  intro s
  induction s <;> simp_all [Tallies.half, Tallies.twice]

theorem law7 : ∀ s, half (join s s) = s := by
  have join_more_eq_more_join (t t' : Tallies.Tally) : Tallies.join t.more t' = (Tallies.join t t').more := by
    induction t' <;> simp_all [Tallies.join]
  intro s
  induction s <;> simp_all [Tallies.half, Tallies.join]

theorem law8 : ∀ s t, odd (join s t) = (odd s ^^ odd t) := by
  intro s t
  induction t <;> simp_all [Tallies.odd, Tallies.join]

theorem law9 : ∀ s t, repeated s t = repeated t s := by
  obtain ⟨toNat, toNat_none, toNat_more⟩ : ∃ toNat : Tallies.Tally → Nat,
      (toNat Tallies.Tally.none = 0) ∧ (∀ n, toNat (Tallies.Tally.more n) = toNat n + 1) :=
    ⟨Tallies.Tally.rec 0 (fun _ k => k + 1), rfl, fun _ => rfl⟩
  have toNat_join (t t' : Tallies.Tally) : toNat (Tallies.join t t') = toNat t + toNat t' := by
    induction t' <;> simp_all [Tallies.join] <;> rfl
  have toNat_repeated (t t' : Tallies.Tally) : toNat (Tallies.repeated t t') = toNat t * toNat t' := by
    induction t' <;> simp_all [Tallies.repeated] <;> rfl
  have eq_iff_toNat_eq_toNat (t t' : Tallies.Tally) : t = t' ↔ toNat t = toNat t' := by
    induction t generalizing t' <;> cases t' <;> simp_all
  intro s t
  grind

theorem law10 : ∀ s t u, repeated s (join t u) = join (repeated s t) (repeated s u) := by
  have join_assoc (t t' t'' : Tallies.Tally) : Tallies.join (Tallies.join t t') t'' = Tallies.join t (Tallies.join t' t'') := by
    induction t'' <;> simp_all [Tallies.join]
  intro s t u
  induction u <;> simp_all [Tallies.repeated, Tallies.join]

theorem law11 : ∀ s t, fewer (join s t) s = false := by
  obtain ⟨toNat, toNat_none, toNat_more⟩ : ∃ toNat : Tallies.Tally → Nat,
      (toNat Tallies.Tally.none = 0) ∧ (∀ n, toNat (Tallies.Tally.more n) = toNat n + 1) :=
    ⟨Tallies.Tally.rec 0 (fun _ k => k + 1), rfl, fun _ => rfl⟩
  have toNat_join (t t' : Tallies.Tally) : toNat (Tallies.join t t') = toNat t + toNat t' := by
    induction t' <;> simp_all [Tallies.join] <;> rfl
  have fewer_eq_toNat_lt_toNat (t t' : Tallies.Tally) : Tallies.fewer t t' = decide (toNat t < toNat t') := by
    induction t' generalizing t with
    | none => simp [Tallies.fewer, toNat_none]
    | more => cases t <;> simp_all [Tallies.fewer]
  have fewer_join (t t' : Tallies.Tally) : Tallies.fewer (Tallies.join t t') t = Tallies.fewer t t := by
    simp [toNat_join, fewer_eq_toNat_lt_toNat]
  have not_fewer (t : Tallies.Tally) : Tallies.fewer t t = false := by
    induction t <;> simp_all [Tallies.fewer]
  intro s t
  simp [fewer_join, not_fewer]

theorem law12 : ∀ s t u, fewer s t = true → fewer t u = true → fewer s u = true := by
  obtain ⟨toNat, toNat_none, toNat_more⟩ : ∃ toNat : Tallies.Tally → Nat,
      (toNat Tallies.Tally.none = 0) ∧ (∀ n, toNat (Tallies.Tally.more n) = toNat n + 1) :=
    ⟨Tallies.Tally.rec 0 (fun _ k => k + 1), rfl, fun _ => rfl⟩
  have fewer_eq_toNat_lt_toNat (t t' : Tallies.Tally) : Tallies.fewer t t' = decide (toNat t < toNat t') := by
    induction t' generalizing t with
    | none => simp [Tallies.fewer, toNat_none]
    | more => cases t <;> simp_all [Tallies.fewer]
  intro s t u h₁ h₂
  simp_all <;> omega

end Tallies
