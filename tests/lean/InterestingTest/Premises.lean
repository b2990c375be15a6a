import Interesting

/-! What counts as a theorem and as a premise, through the API, in a plain file. -/

open Lean Interesting

def even : Nat → Bool
  | 0 => true
  | n + 1 => !even n

theorem base : even 0 = true := rfl

@[simp] theorem found : even 1 = false := rfl

theorem by_simp : even 1 = false := by simp

@[deprecated base (since := "2026-01-01")] theorem old : even 0 = true := rfl

theorem with_helper : even 0 = true ∧ True := ⟨helper, trivial⟩
where helper : even 0 = true := base

mutual
theorem ping : ∀ _ : Nat, even 0 = true
  | 0 => base
  | n + 1 => pong n
theorem pong : ∀ _ : Nat, even 0 = true
  | 0 => rfl
  | n + 1 => ping n
end

@[ext] structure Box where
  content : Nat
  fits : content < 9 := by decide
  deriving DecidableEq

instance : Nonempty Box := ⟨{ content := 0 }⟩

theorem «𝕜 wide» (𝕜 : True) : True ∧ even 0 := ⟨𝕜, base⟩ theorem beside : True := by simp

example : even 0 = true := base

/--
info: base: own 1, V 1, users 3, #[]
beside: own 1, V 1, users 0, #[]
by_simp: own 1, V 1, users 0, #[]
found: own 1, V 1, users 0, #[]
instNonemptyBox: own 1, V 1, users 0, #[]
ping: own 2, V 5, users 1, #[base, pong]
pong: own 2, V 5, users 1, #[ping]
with_helper: own 2, V 4, users 0, #[base, trivial]
«𝕜 wide»: own 1, V 2, users 0, #[base]
-/
#guard_msgs in
run_cmd
  for s in (← scoreFile).qsort (·.name.toString < ·.name.toString) do
    IO.println s!"{s.name}: own {s.ownLines}, V {s.proofLines}, users {s.users}, {s.premises}"

/-- info: #[(Box, 72), (Nonempty, 56), (instOfNatNat, 40), (OfNat, 38)] -/
#guard_msgs in
run_cmd IO.println (← describe ``instNonemptyBox (given := #[``Nat.lt_irrefl])).vocabulary

/-- info: #[(true, 1), (false, 4)] -/
#guard_msgs in
run_cmd IO.println ((← scores #[``old, ``ping] (given := #[``base])).map fun s =>
  (s.deprecated, s.proofLines))

/-- error: interesting: `even` is not a theorem. -/
#guard_msgs in
run_cmd discard <| score ``even
