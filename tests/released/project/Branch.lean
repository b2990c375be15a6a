import Peano

/-! The module under review. It has a finding of each kind against `BASE` in `sample.py`. -/

open N

theorem restated (a : N) : add (add a z) z = a := by rw [add_z, add_z]
theorem above_restated : add (add z z) z = z ∧ True := ⟨restated z, trivial⟩
/-- Twice zero is still zero. -/
theorem new_name : double z = z := rfl
theorem repeated (x y : N) : add x y = add y x := by rw [add_comm]
theorem special (a : N) : add (s z) a = add a (s z) := add_comm (s z) a
private theorem lonely : double (s z) = s (s z) := rfl
theorem gap (a : N) : double a ≠ s z := sorry
theorem above_gap : double z ≠ s z ∧ True := ⟨gap z, trivial⟩
