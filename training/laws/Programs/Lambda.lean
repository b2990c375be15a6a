namespace Lambda

inductive Term where
  | var (n : Nat)
  | app (f a : Term)
  | lam (body : Term)

def shift (d c : Nat) : Term → Term
  | .var n => if n < c then .var n else .var (n + d)
  | .app f a => .app (shift d c f) (shift d c a)
  | .lam b => .lam (shift d (c + 1) b)

def size : Term → Nat
  | .var _ => 1
  | .app f a => size f + size a + 1
  | .lam b => size b + 1

def closedAt (k : Nat) : Term → Bool
  | .var n => n < k
  | .app f a => closedAt k f && closedAt k a
  | .lam b => closedAt (k + 1) b

def depth : Term → Nat
  | .var _ => 0
  | .app f a => max (depth f) (depth a)
  | .lam b => depth b + 1

theorem law1 : ∀ d c b, shift d c (.lam b) = .lam (shift d (c + 1) b) := by
  intro d c b
  simp [Lambda.shift]

theorem law2 : ∀ c t, shift 0 c t = t := by
  intro c t
  induction t generalizing c <;> simp_all [Lambda.shift]

theorem law3 : ∀ d c t, size (shift d c t) = size t := by
  intro d c t
  induction t generalizing c <;> grind [Lambda.size, Lambda.shift]

theorem law4 : ∀ d e c t, shift d c (shift e c t) = shift (d + e) c t := by
  intro d e c t
  induction t generalizing c <;> grind [Lambda.shift]

theorem law5 : ∀ d c t, closedAt c t = true → shift d c t = t := by
  intro d c t h
  induction t generalizing c <;> simp_all [Lambda.shift, Lambda.closedAt]

theorem law6 : ∀ j k t, j ≤ k → closedAt j t = true → closedAt k t = true := by
  intro j k t h₁ h₂
  induction t generalizing j k <;> grind [Lambda.closedAt]

theorem law7 : ∀ t, depth t < size t := by
  intro t
  induction t <;> simp_all [Lambda.depth, Lambda.size] <;> omega

theorem law8 : ∀ d c k t, closedAt k t = true → closedAt (k + d) (shift d c t) = true := by
  intro d c k t h
  induction t generalizing d c k <;> grind [Lambda.closedAt, Lambda.shift]

theorem law9 : ∀ t, 0 < size t := by
  intro t
  induction t <;> simp_all [Lambda.size]

end Lambda
