module

import Interesting

/-!
The worked example of `docs/topics.md`: a published conjecture on twin primes, and its refutation.
-/

def IsPrime (p : Nat) : Bool := 2 ≤ p && (List.range' 2 (p - 2)).all (p % · != 0)

def Squarefree (n : Nat) : Bool := (List.range' 2 (n - 1)).all fun d => n % (d * d) != 0

/-- π₂(x): the pairs of twin primes up to `x`. -/
def twins (x : Nat) : Nat := (List.range (x - 1)).countP fun p => IsPrime p && IsPrime (p + 2)

/-- π(x; Q, a). -/
def primesIn (x Q a : Nat) : Nat := (List.range (x + 1)).countP fun p => p % Q == a % Q && IsPrime p

/-- B_Q(x). -/
def pairing (Q x : Nat) : Nat :=
  let residues := (List.range Q).filter fun r => r.gcd Q == 1 && (r + 2).gcd Q == 1
  (residues.map fun r => min (primesIn x Q r) (primesIn x Q (r + 2))).sum

set_option interesting.steps 100000
set_option interesting.tests 3000

/--
warning: This statement is false. A counterexample:
  Q := 390
  x := 13
-/
#guard_msgs (drop info, warning) in
#interesting (∀ Q x, 6 ∣ Q → 7 ≤ x → 0 < Q → Squarefree Q → twins x ≤ pairing Q x + 2)

example : Squarefree 2310 ∧ 6 ∣ 2310 ∧ twins 13 = 3 ∧ pairing 2310 13 = 0 := by decide +kernel
