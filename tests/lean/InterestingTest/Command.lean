module

import Interesting

/-! The messages of `#interesting`, in a `module` file. -/

/-- info: No theorem stands above this command. -/
#guard_msgs in
#interesting

/--
info: Nat.gcd_mul_lcm: interestingness 6.88
above 82.7% of the 24,854 theorems in this file and its imports
V = 266 proof lines: 2 its own, 242 through Nat.gcd_dvd_left
L = 3,864 characters: 39 its own, 339 in Nat.div, 322 in Nat.modCore, 218 in Bool.decEq, 2,946 in 52 other definitions
2 users, utility 532, significance 0.92
-/
#guard_msgs in
#interesting Nat.gcd_mul_lcm

/--
info: Nat.gcd_mul_lcm given Nat.gcd_dvd_left, Nat.dvd_trans: interestingness 20.82
above 98.8% of the 24,854 theorems in this file and its imports, which are given nothing
V = 162 proof lines: 2 its own, 158 through Nat.mul_div_cancel'
L = 778 characters: 39 its own, 339 in Nat.div, 72 in HAdd, 72 in HDiv, 256 in 7 other definitions
2 users, utility 532, significance 0.85
-/
#guard_msgs in
#interesting Nat.gcd_mul_lcm given [Nat.gcd_dvd_left, Nat.dvd_trans]

/--
info: Nat.gcd_mul_lcm given Nat.gcd_mul_lcm: interestingness 0.00
above 0.0% of the 24,854 theorems in this file and its imports, which are given nothing
V = 0 proof lines: it is given
L = 39 characters: 39 its own
2 users, utility 532, significance 0.00
-/
#guard_msgs in
#interesting Nat.gcd_mul_lcm given [Nat.gcd_mul_lcm]

/--
info: List.reverse: description length 190
L = 190 characters: 42 its own, 76 in List, 72 in List.reverseAux
-/
#guard_msgs in
#interesting List.reverse

namespace Twice

def twice (n : Nat) := n + n

theorem twice_eq (n : Nat) : twice n = 2 * n := by
  rw [twice, Nat.two_mul]

private theorem twice_even (n : Nat) : 2 ∣ twice n :=
  ⟨n, twice_eq n⟩

#guard_msgs (drop warning) in
theorem unfinished : twice 1 = 3 := sorry

/--
info: Twice.twice_even given Twice.twice_eq: interestingness 0.52
above 49.9% of the 24,857 theorems in this file and its imports, which are given nothing
V = 1 proof line: 1 its own
L = 191 characters: 23 its own, 77 in Exists, 54 in Nat.instDvd, 37 in Dvd
0 users, utility 0, significance 0.06
-/
#guard_msgs in
#interesting twice_even given [twice_eq]

/--
info: Twice.unfinished: interestingness 0.20
above 37.8% of the 24,857 theorems in this file and its imports
V = 1 proof line: 1 its own
L = 494 characters: 13 its own, 88 in Nat.add, 72 in HAdd, 50 in instHAdd, 271 in 8 other definitions
0 users, utility 0, significance 0.06
It rests on `sorry`.

Predicted interestingness:
-/
#guard_msgs (substring := true) in
#interesting unfinished

/--
info: 3 theorems in this file by interestingness, among the 24,857 in it and its imports
1. Twice.twice_eq: 3.61, above 73.5%; V 28 (1 own, 27 through Nat.two_mul), L 776, significance 0.04
2. Twice.twice_even: 3.09, above 71.3%; V 29 (1 own, 28 through Twice.twice_eq), L 940, significance 0.11
3. Twice.unfinished [sorry]: 0.20, above 37.8%; V 1 (1 own), L 494, significance 0.06
-/
#guard_msgs in
#interesting

set_option interesting.top 1 in
/--
info: 3 theorems in this file by interestingness given Twice.twice, among the 24,857 in it and its imports
1. Twice.twice_eq: 6.71, above 82.3%; V 28 (1 own, 27 through Nat.two_mul), L 417, significance 0.04
and 2 more: `set_option interesting.top 0` lists all
-/
#guard_msgs in
#interesting given [twice]

/-- error: interesting: unknown name `twice_eqq`. Did you mean `Twice.twice_eq`? -/
#guard_msgs in
#interesting twice_eqq

/-- error: interesting: `Iff.mp` has no score: it was generated, or is part of another declaration. -/
#guard_msgs in
#interesting Iff.mp

set_option interesting.premises "all" in
/-- error: interesting: the option `interesting.premises` is "all". Set it to "cited" or "term". -/
#guard_msgs in
#interesting twice_eq

/-- The word `given` stays a name. -/
def given := 1

end Twice
