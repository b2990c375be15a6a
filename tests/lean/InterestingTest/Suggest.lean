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
    cases b <;> simp [flip]

2. proved, I = 3.03. Try this: [apply]
  private theorem Bit.flip_eq_off (b : Bit) : b.flip = off ↔ b = on := by
    cases b <;> simp [flip]

3. proved, I = 3.03. Try this: [apply]
  private theorem Bit.flip_eq_on (b : Bit) : b.flip = on ↔ b = off := by
    cases b <;> simp [flip]

3 more: `set_option interesting.top 0` lists all.
Dropped: 7 covered by another suggestion.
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
