module

import Interesting

/-! What `#interesting (statement)` says whatever the model's weights are. -/

/--
info: This statement held in 300 cases.
---
info: Predicted interestingness given Nat.gcd_mul_lcm: 0.00
above 0.0% of the 24,854 theorems in this file and its imports, which are given nothing
V = 0 proof lines: it restates Nat.gcd_mul_lcm
L = 40 characters, exact
same as Nat.gcd_mul_lcm: V = 0, 2 its own
near Nat.lcm_mul_gcd: V = 25, 1 its own
near Nat.lcm_mul_left_left_eq_mul_of_lcm_eq_mul: V = 441, 1 its own
-/
#guard_msgs in
#interesting (∀ x y : Nat, y * x = y.gcd x * y.lcm x) given [Nat.gcd_mul_lcm]

/--
error: This is not a proposition. It has the type
  Nat
-/
#guard_msgs in
#interesting (1 + 1)

/--
error: This is not a proposition. It has the type
  Type
-/
#guard_msgs in
#interesting (Nat → Nat)

/-- error: Unknown identifier `unknown` -/
#guard_msgs in
#interesting (∀ n : Nat, unknown n)

/--
error: don't know how to synthesize placeholder
context:
n : Nat
⊢ Nat
-/
#guard_msgs in
#interesting (∀ n : Nat, n = _)

/-- error: This statement has a hole or a `sorry` in it. Fill that in first. -/
#guard_msgs in
#interesting (∀ n : Nat, n = sorry)

/--
error: interesting: the option `interesting.provider` is "gpu". Set it to "auto", "cuda", "webgpu", "cpu" or "embedded".
-/
#guard_msgs in
set_option interesting.provider "gpu" in
#interesting (1 = 1)

/-- info: (0.000000, 40, some `Nat.gcd_mul_lcm, true) -/
#guard_msgs in
open Nat in
run_cmd
  let statement := "∀ x y : Nat, y * x = gcd y x * lcm y x"
  let restated ← Interesting.predict statement #[``gcd_mul_lcm]
  let alone ← Interesting.predict statement
  let (low, high) := alone.interval
  let isInside := 1 ≤ low && low ≤ alone.proofLines && alone.proofLines ≤ high
  let shown := (restated.proofLines, restated.descriptionLength, restated.restates?, isInside)
  Lean.logInfo (repr shown)

/-- error: interesting: statement:1:11: Unknown identifier `unknown` -/
#guard_msgs in
run_cmd discard <| Interesting.predict "∀ n : Nat, unknown n"
