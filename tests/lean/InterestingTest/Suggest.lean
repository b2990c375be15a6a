module

import Interesting

/-! `#suggest_conjectures`, on definitions so small that the search ends long before its time. -/

set_option interesting.seconds 600
set_option interesting.top 3

namespace Parity

inductive Bit where
  | off | on

private def Bit.flip : Bit → Bit
  | .off => .on
  | .on => .off

/--
info: 3 conjectures about Parity.Bit.flip

1. proved, I = 3.70. Try this: [apply]
  private theorem Bit.flip_flip (b : Bit) : b.flip.flip = b := by
    cases b <;> rfl

2. proved, I = 2.56. Try this: [apply]
  private theorem Bit.flip_eq_of_ne (b b' : Bit) (h : b ≠ b') : b.flip = b' := by
    cases b' <;> simp_all [flip] <;> split <;> simp_all

3. proved, I = 2.50. Try this: [apply]
  private theorem Bit.flip_eq (b b' : Bit) : b.flip = b' ↔ b = b'.flip := by
    cases b <;> simp_all [flip] <;> split <;> simp_all

4 more: `set_option interesting.top 0` lists all.
Dropped: 5 covered by another suggestion.
-/
#guard_msgs in
#suggest_conjectures

end Parity

unsafe def unchecked (n : Nat) : Nat := unsafeCast n

/-- error: interesting: `unchecked` is unsafe, so no theorem can mention it. -/
#guard_msgs in
#suggest_conjectures unchecked

/-- error: interesting: unknown name `uncheked`. Did you mean `unchecked`? -/
#guard_msgs in
#suggest_conjectures uncheked

/--
error: interesting: `Nat` is no function, predicate or theorem. Name the functions that use it.
-/
#guard_msgs in
#suggest_conjectures Nat
