import Interesting
import Std.Data.HashMap

/-! Statements that are false only for large, long or special values, and what the tester says. -/

open Lean Elab Interesting.Test

/-- Logs what the tester says of a statement, and fails unless all seeds agree on its truth. -/
elab "#test " statement:term : command => Command.liftTermElabM do
  let statement ← instantiateMVars (← Term.withSynthesize (Term.elabType statement))
  let run : TestM Unit := do
    let verdicts ← #[0, 1, 2].mapM (test statement 300)
    unless verdicts.all (·.ctorIdx == verdicts[0]!.ctorIdx) do logError "the seeds disagree"
    logInfo (← verdicts[0]!.describe)
  run.run' { compiler := { approximateQuantifiers := false } }

def clip (xs : List Nat) := xs.take 40

class Weigh (α : Type) where
  weight : α → Nat

inductive Heap where
  | leaf
  | node (left : Heap) (key : Nat) (right : Heap)

def Heap.depth : Heap → Nat
  | leaf => 0
  | node l _ r => max l.depth r.depth + 1

inductive Heap.Below : Nat → Heap → Prop
  | leaf {n} : Below n leaf
  | node {n l k r} : k < n → Below k l → Below k r → Below n (node l k r)

inductive Heap.Even : Heap → Prop
  | leaf : Even leaf
  | node {l k r} : Even l → Even r → l.depth ≤ r.depth + 1 → r.depth ≤ l.depth + 1 →
    Even (node l k r)

inductive Sums : List Nat → Nat → Prop
  | nil : Sums [] 0
  | cons {x xs n} : Sums xs n → Sums (x :: xs) (x + n)

partial def spin (n : Nat) : Nat := spin (n + 1)

/--
info: This statement is false. A counterexample:
  s := "root"
-/
#guard_msgs in
#test ∀ s : String, s ≠ "root"

/--
info: This statement is false. A counterexample:
  xs := List.replicate 17 0
-/
#guard_msgs in
#test ∀ xs : List Nat, xs.take 16 = xs

/--
info: This statement is false. A counterexample:
  xs := List.replicate 21 0
-/
#guard_msgs in
#test ∀ xs, clip (xs ++ xs) = clip xs ++ clip xs

/--
info: This statement is false. A counterexample:
  n := 65536
-/
#guard_msgs in
#test ∀ n : Nat, n < 64 * 1024

/--
info: This statement is false. A counterexample:
  n := 256
-/
#guard_msgs in
#test ∀ n : Nat, n.toUInt8.toNat = n

/--
info: This statement is false. A counterexample:
  n := 1004
-/
#guard_msgs in
#test ∀ n : Nat, 1000 ≤ n → n % 7 ≠ 3

/--
info: This statement is false. A counterexample:
  n := 41150
-/
#guard_msgs in
#test ∀ n : Nat, 3 * n + 7 ≠ 123457

/--
info: This statement is false. A counterexample:
  x := 2147483647
-/
#guard_msgs in
#test ∀ x : Int32, x < x + 1

/--
info: This statement is false. A counterexample:
  x := -9223372036854775808
-/
#guard_msgs in
#test ∀ x : Int64, 0 ≤ x.abs

/--
info: This statement is false. A counterexample:
  x := -128
-/
#guard_msgs in
#test ∀ x : Int8, x ≠ 0 → -x ≠ x

/--
info: This statement is false. A counterexample:
  q := -1
-/
#guard_msgs in
#test ∀ q : Rat, 0 ≤ q

/--
info: This statement is false. A counterexample:
  s := "é"
-/
#guard_msgs in
#test ∀ s : String, s.utf8ByteSize = s.length

/--
info: This statement is false. A counterexample:
  s := "A"
-/
#guard_msgs in
#test ∀ s : String, s.toLower = s

/--
info: This statement is false. A counterexample:
  n := 10
-/
#guard_msgs in
#test ∀ n : Nat, (toString n).length < 2

/--
info: This statement is false. A counterexample:
  m := Std.HashMap.ofList []
  k := 0
-/
#guard_msgs in
#test ∀ (m : Std.HashMap Nat Nat) k, (m.insert k 0).size = m.size

/--
info: This statement is false. A counterexample:
  w := 8
  x := 0
-/
#guard_msgs in
#test ∀ (w : Nat) (x : BitVec w), x + 8#w = x

/--
info: This statement is false. A counterexample:
  xs := [0, 1]
  i := 1
-/
#guard_msgs in
#test ∀ (xs : List Nat) (i : Fin xs.length), xs[i] ≤ xs[0]'(by have := i.2; omega)

/--
info: This statement is false. A counterexample:
  α := Nat
  inst := { weight := fun x => if x = 4 then 1 else 0 }
  a := 0
  b := 4
-/
#guard_msgs in
#test ∀ {α : Type} [Weigh α] (a b : α), Weigh.weight a = Weigh.weight b

/--
info: This statement is false. A counterexample:
  t := (((Heap.leaf.node 0 Heap.leaf).node 1 Heap.leaf).node 2 (Heap.leaf.node 0 Heap.leaf)).node 3
  ((Heap.leaf.node 0 Heap.leaf).node 1 Heap.leaf)
  n := 4
-/
#guard_msgs in
#test ∀ (t : Heap) n, t.Even → t.Below n → t.depth < 4

/--
info: This statement is false. A counterexample:
  xs := [200]
  n := 200
-/
#guard_msgs in
#test ∀ xs n, Sums xs n → n < 200

/-- info: This statement held in 300 cases. -/
#guard_msgs in
#test ∀ xs n, Sums xs n → n = xs.sum

/-- info: This statement held in 300 cases. -/
#guard_msgs in
#test ∀ (m : Std.HashMap Nat Nat) k, (m.insert k 0)[k]? = some 0

/-- info: This statement held in 2 cases. -/
#guard_msgs in
#test ∀ b : Bool, b = !!b

/-- info: This statement could not be tested: it needs `spin`, which cannot be run. -/
#guard_msgs in
#test ∀ n, spin n = 0

/-- info: This statement could not be tested: none of 60 cases met its hypotheses. -/
#guard_msgs in
#test ∀ n : Nat, n * n = 2 → False

/-- info: This statement could not be tested: it quantifies over too many values. -/
#guard_msgs in
#test ∀ f : Nat → Nat, ∀ n, ∃ g : Nat → Nat, g n = f n
