namespace Machines

inductive Op where
  | push (n : Nat)
  | pop
  | swap
  | add

def step : Op → List Nat → Option (List Nat)
  | .push n, s => some (n :: s)
  | .pop, _ :: s => some s
  | .swap, a :: b :: s => some (b :: a :: s)
  | .add, a :: b :: s => some ((a + b) :: s)
  | _, _ => none

def run : List Op → List Nat → Option (List Nat)
  | [], s => some s
  | op :: ops, s => (step op s).bind (run ops)

def load (ns : List Nat) : List Op := ns.map .push

theorem law1 : ∀ s, run [] s = some s := by
  intro s
  simp [Machines.run]

theorem law2 : ∀ n s, run [.push n, .pop] s = some s := by
  intro n s
  simp [Machines.run, Machines.step]

theorem law3 : ∀ s, run [.swap, .add] s = run [.add] s := by
  intro s
  simp [Machines.run]
  cases s with
  | nil => rfl
  | cons x s =>
    induction s generalizing x with
    | nil => rfl
    | cons =>
      simp_all [Machines.step.eq_1, Machines.step.eq_2, Machines.step.eq_3, Machines.step.eq_4]
      omega

theorem law4 : ∀ p q s, run (p ++ q) s = (run p s).bind (run q) := by
  intro p q s
  cases p with
  | nil => simp [Machines.run]
  | cons x p => induction p generalizing q s x <;> simp_all [Machines.run] <;> grind [Machines.run]

theorem law5 : ∀ ns s, run (load ns) s = some (ns.reverse ++ s) := by
  intro ns s
  simp [Machines.load]
  induction ns generalizing s <;> simp_all [Machines.run, Machines.step]

theorem law6 : ∀ op s t, step op s = some t → t.length ≤ s.length + 1 := by
  intro op s t h
  fun_cases Machines.step op s with
  | case1 =>
    simp_all [Machines.step]
    subst h
    simp
  | case2 => simp_all [Machines.step] <;> omega
  | case3 =>
    simp_all [Machines.step]
    subst h
    simp
  | case4 =>
    simp_all [Machines.step]
    subst h
    simp
  | case5 => simp_all [Machines.step]

theorem law7 : ∀ s t, step .add s = some t → t.sum = s.sum := by
  have step_add_nil : Machines.step Machines.Op.add [] = none := by
    rfl
  have step_add_cons_nil (m : Nat) : Machines.step Machines.Op.add [m] = none := by
    rfl
  intro s t h
  cases s with
  | nil => simp_all
  | cons x s =>
    induction s generalizing t x with
    | nil => simp_all
    | cons =>
      simp_all [Machines.step]
      subst h
      simp_all <;> omega

theorem law8 : ∀ op s t u, step op s = some t → step op (s ++ u) = some (t ++ u) := by
  intro op s t u h
  fun_cases Machines.step op s with
  | case1 =>
    simp_all [Machines.step]
    subst h
    simp
  | case3 =>
    simp_all [Machines.step]
    subst h
    simp
  | case4 =>
    simp_all [Machines.step]
    subst h
    simp
  | _ => simp_all [Machines.step]

theorem law9 : ∀ s t, step .swap s = some t → step .swap t = some s := by
  have step_swap_nil : Machines.step Machines.Op.swap [] = none := by
    rfl
  have step_swap_cons_nil (m : Nat) : Machines.step Machines.Op.swap [m] = none := by
    rfl
  intro s t h
  cases s with
  | nil => simp_all
  | cons x s =>
    cases s with
    | nil => simp_all
    | cons =>
      simp_all [Machines.step]
      subst h
      simp [Machines.step]

end Machines
