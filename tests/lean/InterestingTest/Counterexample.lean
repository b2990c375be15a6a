import Interesting

/-! The tester: it refutes what is false with a small case, and never what is true. -/

/--
warning: This statement is false. A counterexample:
  xs := [1]
  ys := [0]
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ xs ys : List Nat, (xs ++ ys).reverse = xs.reverse ++ ys.reverse)

/--
warning: This statement is false. A counterexample:
  α := Nat
  f := fun x => 1
  xs := [0]
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ {α : Type} (f : α → α) (xs : List α), xs.map f = xs)

/--
warning: This statement is false. A counterexample:
  n := 4000
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ n : Nat, n ≠ 4000)

/--
warning: This statement is false. A counterexample:
  a := 0
  xs := [1, 0]
  ys := [0, 1, 0]
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ (a : Nat) (xs ys : List Nat), xs <:+ ys → xs.erase a <:+ ys.erase a)

/--
warning: This statement is false. A counterexample:
  a := #[0]
  b := 255
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ (a : Array Int) (b : UInt8), a.isEmpty ∨ b < b + 1)

/-- warning: This statement is false. -/
#guard_msgs (warning, error, drop info) in
#interesting (2 + 2 = 5)

inductive Shrub where
  | tip (weight : Int)
  | fork (parts : List Shrub)

structure Span where
  low : Nat
  high : Nat
  ordered : low ≤ high

/--
warning: This statement is false. A counterexample:
  s := Shrub.fork []
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ s : Shrub, s matches .tip _)

#guard_msgs (warning, error, drop info) in
#interesting (∀ s : Span, s.high - s.low + s.low = s.high)

-- No small number is a witness, and that refutes nothing.
#guard_msgs (warning, error, drop info) in
#interesting (∀ n : Nat, ∃ m, n < m ∧ m % 1000 = 0)

class Magma (α : Type) where
  mul : α → α → α
  mul_assoc : ∀ a b c, mul (mul a b) c = mul a (mul b c)

/--
warning: This statement is false. A counterexample:
  α := the 2×2 matrices over ℤ/7, row by row
  a := ((0, 1), 0, 0)
  b := ((0, 0), 0, 1)
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ {α : Type} [Magma α] (a b : α), Magma.mul a b = Magma.mul b a)

#guard_msgs (warning, error, drop info) in
#interesting
  (∀ {α : Type} [Magma α] (a : α), Magma.mul a (Magma.mul a a) = Magma.mul (Magma.mul a a) a)

def subtlyFalse : List Prop := [
  ∀ (a : Nat) (xs ys : List Nat), xs <:+ ys → xs.erase a <:+ ys.erase a,
  ∀ (xs ys : List Nat), xs.Perm ys → xs.drop 3 = ys.drop 3,
  ∀ (xs ys : List Nat), xs.Sublist ys → xs.eraseDups.Sublist ys.eraseDups,
  ∀ (cmp : Nat → Nat → Ordering) (xs : List Nat), (∀ a ∈ xs, ∀ b ∈ xs,
    cmp a b = (cmp b a).swap ∧ (cmp a b = .eq → a = b)) → xs.eraseDups.length < 4,
  ∀ (le : Nat → Nat → Bool) (xs : List Nat),
    (∀ a ∈ xs, ∀ b ∈ xs, le a b = le b a ↔ a = b) → xs.eraseDups.length < 5]

open Lean Interesting.Test in
run_meta do
  for law in (← getConstInfo ``subtlyFalse).value!.listLit?.get!.2 do
    for seed in *...10 do
      let tester : Tester := { compiler := { approximateQuantifiers := false } }
      unless (← (test law 300 seed).run' tester) matches .refuted .. do
        logError m!"with the seed {seed}, the tester misses that {law} is false"

open Lean Interesting.Test in
run_meta do
  let env ← getEnv
  let all := env.header.moduleNames.zip env.header.moduleData |>.flatMap fun (module, data) =>
    if (`Init.Data).isPrefixOf module then data.constants.filter (·.isTheorem) else #[]
  let sample := all.filter fun info => !info.name.isInternalDetail && hash info.name % 40 == 0
  let count : TestM Nat := sample.foldlM (init := 0) fun passed info => withCurrHeartbeats do
    match ← test info.type 30 0 with
    | .refuted .. => logError m!"the theorem {info.name} is refuted"; return passed
    | .passed _ => return passed + 1
    | _ => return passed
  let passed ← count.run' { compiler := { approximateQuantifiers := false } }
  unless 3 * passed > sample.size do throwError "only {passed} of {sample.size} could be tested"

opaque secret : Nat → Nat → Prop

-- Only lists that are too short to have a pair can be run.
open Lean Interesting.Test in
run_elab do
  let law ← Elab.Term.elabType (← `(∀ xs : List Nat, xs.Pairwise secret))
  let verdict ←
    (test (← instantiateMVars law) 300 0).run' { compiler := { approximateQuantifiers := true } }
  unless verdict matches .untested _ do logError "the trivial cases count as a test"

/-! A statement is closed as a `theorem` is, with the hypotheses that are included. -/

section
variable (b : Nat) (hb : 0 < b)

/--
warning: This statement is false. A counterexample:
  b := 0
  k := 0
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ k, k % b < b)

include hb

#guard_msgs (warning, error, drop info) in
#interesting (∀ k, k % b < b)

end

/--
warning: This statement is false. A counterexample:
  n := 3
-/
#guard_msgs (warning, error, drop info) in
#interesting ∀ n : Nat, n < 3

/-! Few random terms are of any one small shape, so all small ones are tried. -/

inductive Pattern | none | empty | letter (b : Bool) | both (p q : Pattern) | either (p q : Pattern)
  | many (p : Pattern)

def Pattern.isSpecial : Pattern → Bool
  | many (either (letter false) (letter true)) => true
  | _ => false

/--
warning: This statement is false. A counterexample:
  p := ((Pattern.letter false).either (Pattern.letter true)).many
-/
#guard_msgs (warning, error, drop info) in
#interesting (∀ p : Pattern, p.isSpecial = false)
