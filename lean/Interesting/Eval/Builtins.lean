module

public import Interesting.Eval.Value
import Interesting.Eval.Native

/-!
The constants of Lean's core that the interpreter runs natively, since their definitions are slow or
opaque.
-/

open Lean

namespace Interesting.Eval

/-- A computation is given up when a number needs more than about this many bits. -/
def maxBits : Nat := 512

/-- `n`, unless it is too large. -/
def bounded (n : Nat) : Option Nat :=
  if n.log2 ≤ maxBits then some n else none

/-- The primitive for `op`, which fails if the result is too large. -/
def arithmetic (op : Nat → Nat → Nat) : Primitive :=
  .arithmetic fun a b => bounded (op a b)

/-- `base ^ exponent`, unless that would be too large. The size is estimated first. -/
def power (base exponent : Nat) : Option Nat :=
  if exponent == 0 then some 1
  else if base ≤ 1 then some base
  else if base.log2 * exponent ≤ maxBits then some (base ^ exponent)
  else none

/-- The primitive for a constant, and the constant's arity. The operands are the last two. -/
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
  | ``Nat.shiftRight => (arithmetic (fun a b => a >>> min b (a.log2 + 1)), 2)
  | ``Nat.shiftLeft => (Primitive.arithmetic fun a b => (power 2 b).bind (bounded <| a * ·), 2)
  | ``Nat.pow => (Primitive.arithmetic power, 2)
  | ``Nat.le | ``Nat.ble | ``Nat.decLe => (Primitive.comparison (· ≤ ·), 2)
  | ``Nat.lt | ``Nat.decLt => (Primitive.comparison (· < ·), 2)
  | ``Nat.beq | ``Nat.decEq | ``instDecidableEqNat | ``String.decEq => (Primitive.equal, 2)
  | ``Eq => (Primitive.equal, 3)
  | ``List.Perm => (Primitive.permutation, 3)
  | `Multiset.ofList => (Primitive.multiset, 2)
  | _ => none

/-- The code of a built-in constant that is called like any other function. -/
public def builtin? : Name → Option Code
  | ``Nat.zero => some (.value (.nat 0))
  | ``Nat.succ => some (.lam 1 (.primitive (arithmetic (· + ·)) (.var 0) (.value (.nat 1))))
  | ``Nat.log2 => some (.lam 1 (.primitive (arithmetic fun n _ => n.log2) (.var 0) (.var 0)))
  | ``System.Platform.numBits => some (.value (.nat System.Platform.numBits))
  | ``True => some (.ofBool true)
  | ``False => some (.ofBool false)
  | ``Iff => some (.lam 2 (.primitive .equal (.var 1) (.var 0)))
  -- An equivalence class holds a closure too, so that classes are never compared by representative.
  | ``Quot.mk => some (.lam 3 (.ctor 0 #[.var 0, .lam 1 default]))
  | ``Quot.lift => some (.lam 6 (.app (.var 2) #[.proj 0 (.var 0)]))
  | name => (nativeFunctions.findIdx? (·.name == name)).map fun index =>
    .lam nativeFunctions[index]!.arity (.native index)

/-- The variants of `panic`. Logically each is the `default` of the instance in argument two. -/
public def panicFunctions : List Name :=
  [``panic, ``panicCore, ``panicWithPos, ``panicWithPosWithDecl]

end Interesting.Eval
