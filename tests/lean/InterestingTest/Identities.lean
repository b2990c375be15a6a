import InterestingTest.Exploration

/-! Identities of counting functions, and multisets, with stand-ins for Mathlib's definitions. -/

open Lean Elab Command

def Finset.range (n : Nat) : List Nat := List.range n

def Finset.sum (indices : List Nat) (f : Nat → Nat) : Nat := (indices.map f).sum

def binom : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => binom n k + binom n (k + 1)

def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n

run_cmd expect #[``binom] [
  "k ≤ n → binom n k = binom n (n - k)",
  "k ≤ n → binom n k * fact k * fact (n - k) = fact n",
  "binom n k * (n + 1) = binom (n + 1) (k + 1) * (k + 1)",
  "(Finset.sum (Finset.range (n + 1)) fun i => binom n i) = 2 ^ n",
  "(Finset.sum (Finset.range (k + 1)) fun i => binom n i * binom m (k - i)) = binom (n + m) k"] [
  "k ≤ n → binom n k * (n + 1) = binom (n + 1) (n - k) * (k + 1)"]

def Multiset (α : Type) := Quot (List.Perm (α := α))

def Multiset.ofList {α : Type} (items : List α) : Multiset α := Quot.mk _ items

def Multiset.cons {α : Type} (a : α) : Multiset α → Multiset α :=
  Quot.lift (fun items => .ofList (a :: items)) fun _ _ same => Quot.sound (same.cons a)

instance {α : Type} : EmptyCollection (Multiset α) := ⟨.ofList []⟩

/-- Logs whether the statement of `name` held in its tests. -/
def verdictOn (name : Name) : CommandElabM Unit := liftTermElabM do
  let test := Interesting.Test.test (← getConstInfo name).type 100 0
  logInfo <| match ← test.run' { compiler := { approximateQuantifiers := false } } with
    | .passed _ => "passed"
    | .refuted .. => "refuted"
    | _ => "untested"

axiom swap (a b : Nat) (s : Multiset Nat) : (s.cons a).cons b = (s.cons b).cons a
axiom twice (a : Nat) (s : Multiset Nat) : (s.cons a).cons a = s.cons a
axiom other (a b : Nat) : Quot.mk (fun _ _ : Nat => True) a = Quot.mk _ b

/-- info: passed -/
#guard_msgs in run_cmd verdictOn ``swap

/-- info: refuted -/
#guard_msgs in run_cmd verdictOn ``twice

/-- info: untested -/
#guard_msgs in run_cmd verdictOn ``other
