module

public import Interesting.Eval.Value

/-!
The constants of Lean's core that are run directly, since their definitions are slow or opaque.
-/

open Lean

namespace Interesting.Suggest

def mostBits : Nat := 512

def bounded (n : Nat) : Option Nat :=
  if n.log2 ≤ mostBits then some n else none

def arithmetic (op : Nat → Nat → Nat) : Primitive :=
  .arithmetic fun a b => bounded (op a b)

def power (base exponent : Nat) : Option Nat :=
  if exponent == 0 then some 1
  else if base ≤ 1 then some base
  else if base.log2 * exponent ≤ mostBits then some (base ^ exponent)
  else none

/-- The primitive for a constant whose last two arguments it takes, and how many it has in all. -/
public def binaryPrimitive? : Name → Option (Primitive × Nat)
  | ``Nat.add => (arithmetic (· + ·), 2)
  | ``Nat.sub => (arithmetic (· - ·), 2)
  | ``Nat.mul => (arithmetic (· * ·), 2)
  | ``Nat.div => (arithmetic (· / ·), 2)
  | ``Nat.mod => (arithmetic (· % ·), 2)
  | ``Nat.gcd => (arithmetic Nat.gcd, 2)
  | ``Nat.land => (arithmetic (· &&& ·), 2)
  | ``Nat.lor => (arithmetic (· ||| ·), 2)
  | ``Nat.xor => (arithmetic (· ^^^ ·), 2)
  | ``Nat.pow => (Primitive.arithmetic power, 2)
  | ``Nat.le | ``Nat.ble | ``Nat.decLe => (Primitive.comparison (· ≤ ·), 2)
  | ``Nat.lt | ``Nat.decLt => (Primitive.comparison (· < ·), 2)
  | ``Nat.beq | ``Nat.decEq | ``instDecidableEqNat | ``String.decEq => (Primitive.equal, 2)
  | ``String.append => (Primitive.append, 2)
  | ``Eq => (Primitive.equal, 3)
  | ``List.Perm => (Primitive.permutation, 3)
  | _ => none

/-- The code of a constant that takes its arguments like any other function. -/
public def builtin? : Name → Option Code
  | ``Nat.zero => some (.value (.nat 0))
  | ``Nat.succ => some (.lam 1 (.primitive (arithmetic (· + ·)) (.var 0) (.value (.nat 1))))
  | ``Nat.log2 => some (.lam 1 (.primitive (arithmetic fun n _ => n.log2) (.var 0) (.var 0)))
  | ``String.length => some (.lam 1 (.primitive .length (.var 0) (.var 0)))
  | ``True => some (.ofBool true)
  | ``False => some (.ofBool false)
  | ``Iff => some (.lam 2 (.primitive .equal (.var 1) (.var 0)))
  -- A class is a closure, so that no two are compared by their representatives.
  | ``Quot.mk => some (.lam 4 (.var 1))
  | ``Quot.lift => some (.lam 6 (.app (.var 2) #[.app (.var 0) #[default]]))
  | _ => none

/-- The functions that are, to the logic, the default value in their second argument. -/
public def panics : List Name :=
  [``panic, ``panicCore, ``panicWithPos, ``panicWithPosWithDecl]

end Interesting.Suggest
