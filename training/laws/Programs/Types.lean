namespace Types

inductive Ty where
  | nat | bool
  deriving DecidableEq

inductive Expr where
  | num (n : Nat)
  | truth (b : Bool)
  | isZero (e : Expr)
  | plus (a b : Expr)

def typeOf : Expr → Option Ty
  | .num _ => some .nat
  | .truth _ => some .bool
  | .isZero e => if typeOf e = some .nat then some .bool else none
  | .plus a b => if typeOf a = some .nat ∧ typeOf b = some .nat then some .nat else none

def number : Expr → Option Nat
  | .num n => some n
  | .plus a b => do (← number a) + (← number b)
  | _ => none

def commute : Expr → Expr
  | .isZero e => .isZero (commute e)
  | .plus a b => .plus (commute b) (commute a)
  | e => e

inductive Step : Expr → Expr → Prop where
  | sum (m n) : Step (.plus (.num m) (.num n)) (.num (m + n))
  | left {a a'} (b) : Step a a' → Step (.plus a b) (.plus a' b)
  | right {b b'} (a) : Step b b' → Step (.plus a b) (.plus a b')

theorem law1 : ∀ n, typeOf (.num n) = some .nat := by
  intro n
  simp [Types.typeOf]

theorem law2 : ∀ e, typeOf (commute e) = typeOf e := by
  intro e
  induction e with
  | isZero => simp_all [Types.typeOf, Types.commute]
  | plus =>
    simp_all [Types.typeOf, Types.commute]
    grind
  | _ => simp [Types.typeOf, Types.commute]

theorem law3 : ∀ e, number (commute e) = number e := by
  have __law (o o' : Option Nat) : (o.bind fun __do_lift => o'.bind fun __do_lift_1 => some (__do_lift + __do_lift_1)) = o'.bind fun __do_lift => o.bind fun __do_lift_1 => some (__do_lift + __do_lift_1) := by
    cases o <;> simp <;> grind
  intro e
  induction e with
  | isZero => simp_all [Types.number, Types.commute]
  | plus =>
    simp_all [Types.number, Types.commute]
    exact __law _ _
  | _ => simp [Types.number, Types.commute]

theorem law4 : ∀ e, commute (commute e) = e := by
  intro e
  induction e <;> simp_all [Types.commute]

theorem law5 : ∀ e, typeOf e = some .nat → (number e).isSome := by
  have law_6 (o : Option Nat) (m : Nat) : (o.bind fun __do_lift => some (__do_lift + m)).isSome = o.isSome := by
    induction m <;> grind
  have law_5 (o o' : Option Nat) (h : o.isSome = true) : (o.bind fun __do_lift => o'.bind fun __do_lift_1 => some (__do_lift + __do_lift_1)).isSome = o'.isSome := by
    cases o' <;> simp_all
  intro e h
  induction e <;> simp_all [Types.number, Types.typeOf]

theorem law6 : ∀ e n, number e = some n → typeOf e = some .nat := by
  intro e n h
  induction e generalizing n with
  | num => simp_all [Types.typeOf, Types.number]
  | plus =>
    simp [Types.typeOf]
    simp_all [Types.number, Option.bind_eq_some_iff]
    obtain ⟨m, h⟩ := h
    obtain ⟨h₁, h₂⟩ := h
    obtain ⟨k, h₂⟩ := h₂
    simp_all
  | _ => simp_all [Types.number]

theorem law7 : ∀ a b, Step a b → typeOf b = typeOf a := by
  intro a b h
  induction h <;> simp_all [Types.typeOf]

theorem law8 : ∀ a b, Step a b → number b = number a := by
  intro a b h
  induction h <;> simp_all [Types.number]

theorem law9 : ∀ n e, ¬ Step (.num n) e := by
  have step_num (m : Nat) (e : Types.Expr) : Types.Step (Types.Expr.num m) e ↔ False := by
    grind [Types.Step]
  intro n e
  simp [step_num]

end Types
