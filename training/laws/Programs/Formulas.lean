namespace Formulas

inductive Formula where
  | var (n : Nat)
  | neg (p : Formula)
  | conj (p q : Formula)
  | disj (p q : Formula)

def eval (v : Nat → Bool) : Formula → Bool
  | .var n => v n
  | .neg p => !eval v p
  | .conj p q => eval v p && eval v q
  | .disj p q => eval v p || eval v q

def dual : Formula → Formula
  | .var n => .var n
  | .neg p => .neg (dual p)
  | .conj p q => .disj (dual p) (dual q)
  | .disj p q => .conj (dual p) (dual q)

def push (sign : Bool) : Formula → Formula
  | .var n => if sign then .var n else .neg (.var n)
  | .neg p => push (!sign) p
  | .conj p q => if sign then .conj (push sign p) (push sign q) else .disj (push sign p) (push sign q)
  | .disj p q => if sign then .disj (push sign p) (push sign q) else .conj (push sign p) (push sign q)

def vars : Formula → List Nat
  | .var n => [n]
  | .neg p => vars p
  | .conj p q | .disj p q => vars p ++ vars q

theorem law1 : ∀ v p, eval v (.neg (.neg p)) = eval v p := by
  intro v p
  simp [Formulas.eval]

theorem law2 : ∀ v p q, eval v (.conj p q) = eval v (.conj q p) := by
  intro v p q
  grind [Formulas.eval]

theorem law3 : ∀ p, dual (dual p) = p := by
  intro p
  induction p <;> simp_all [Formulas.dual]

theorem law4 : ∀ p, vars (dual p) = vars p := by
  intro p
  induction p <;> simp_all [Formulas.vars, Formulas.dual]

theorem law5 : ∀ s p, vars (push s p) = vars p := by
  intro s p
  induction p generalizing s with
  | neg =>
    simp_all [Formulas.vars, Formulas.push]
    cases h : !s <;> simp_all
  | _ => grind [Formulas.vars, Formulas.push]

theorem law6 : ∀ v p, eval v (push false p) = !eval v p := by
  have eval_push (p : Nat → Bool) (a : Bool) (f : Formulas.Formula) : Formulas.eval p (Formulas.push a f) = (a && Formulas.eval p f || !(a || Formulas.eval p f)) := by
    induction f generalizing a <;> grind [Formulas.eval, Formulas.push]
  intro v p
  simp [eval_push]

theorem law7 : ∀ v p, eval (fun n => !v n) (dual p) = !eval v p := by
  intro v p
  induction p <;> simp_all [Formulas.eval, Formulas.dual]

theorem law8 : ∀ p, vars p ≠ [] := by
  intro p
  induction p <;> simp_all [Formulas.vars]

theorem law9 : ∀ v w p, (∀ n ∈ vars p, v n = w n) → eval v p = eval w p := by
  intro v w p h
  induction p <;> simp_all [Formulas.eval, Formulas.vars]

end Formulas
