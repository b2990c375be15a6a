import Interesting

/-! What `suggest_proof` says: proofs, counterexamples, partial proofs and errors. -/

def app {α : Type} : List α → List α → List α
  | [], ys => ys
  | x :: xs, ys => x :: app xs ys

def rev {α : Type} : List α → List α
  | [] => []
  | x :: xs => app (rev xs) [x]

/--
info: Try this:
  [apply] induction xs <;> simp_all [app]
-/
#guard_msgs in
example {α : Type} (xs ys : List α) : app xs ys = xs ++ ys := by suggest_proof

def revOnto {α : Type _} : List α → List α → List α
  | [], acc => acc
  | x :: xs, acc => revOnto xs (x :: acc)

-- A lemma keeps the goal's universe.
/--
info: Try this:
  [apply] have revOnto_eq_append_reverse {α : Type u_1} (xs ys : List α) : revOnto xs ys = xs.reverse ++ ys := by
    induction xs generalizing ys <;> simp_all [revOnto]
  simp [revOnto_eq_append_reverse]
---
info: Or, with the lemmas as theorems above:
  [apply] theorem revOnto_eq_append_reverse {α : Type _} (xs ys : List α) : revOnto xs ys = xs.reverse ++ ys := by
    induction xs generalizing ys <;> simp_all [revOnto]
  
  simp [revOnto_eq_append_reverse]
-/
#guard_msgs in
example {α : Type _} (xs : List α) : revOnto xs [] = xs.reverse := by suggest_proof

/--
info: Try this:
  [apply] have app_eq_append {α : Type} (xs ys : List α) : app xs ys = xs ++ ys := by
    induction xs <;> simp_all [app]
  have rev_eq_reverse {α : Type} (xs : List α) : rev xs = xs.reverse := by
    induction xs <;> simp_all [rev]
  simp [rev_eq_reverse]
---
info: Or, with the lemmas as theorems above:
  [apply] theorem app_eq_append {α : Type} (xs ys : List α) : app xs ys = xs ++ ys := by
    induction xs <;> simp_all [app]
  
  theorem rev_eq_reverse {α : Type} (xs : List α) : rev xs = xs.reverse := by
    induction xs <;> simp_all [rev, app_eq_append]
  
  simp [rev_eq_reverse]
-/
#guard_msgs in
example {α : Type} (xs : List α) : rev (rev xs) = xs := by suggest_proof

-- In the middle of a proof, with inaccessible variables and hypotheses.
/--
info: Try this:
  [apply] rename_i xs _ _
  induction xs <;> simp_all [app]
-/
#guard_msgs in
example : ∀ xs ys : List Nat, ys = [] → app xs ys = xs ∧ True := by
  intros
  constructor
  · suggest_proof
  · trivial

/--
error: suggest_proof: the goal is false. Counterexample:
  xs := [1]
  ys := [0]
-/
#guard_msgs in
example (xs ys : List Nat) : app xs ys = app ys xs := by suggest_proof

/--
error: suggest_proof: no proof was found: the search tried every step within its limits, on 4 goals.

These goals stay open:
  x : Nat
  xs : List Nat
  ih : rev (rev xs) = xs
  ⊢ rev (app (rev xs) [x]) = x :: xs

Hint: The best partial proof:
  [apply] induction xs with
  | nil => simp [rev]
  | cons =>
    simp_all [rev]
    sorry
-/
#guard_msgs in
set_option interesting.prove.lemmas false in
set_option interesting.prove.maxCost 3 in
example (xs : List Nat) : rev (rev xs) = xs := by suggest_proof

/--
error: suggest_proof: the goal has metavariables. Fill them in first.
-/
#guard_msgs in
example : ∃ n : Nat, n + 1 = 3 := by
  apply Exists.intro
  suggest_proof

/--
error: Unknown constant `missing`
-/
#guard_msgs in
example (xs : List Nat) : rev xs = xs.reverse := by suggest_proof [missing]

-- `try?` asks the prover only when its own tactics have failed.
/--
info: Try this:
  [apply] exact
    by
    have app_eq_append (xs ys : List Nat) : app xs ys = xs ++ ys := by induction xs <;> simp_all [app]
    have rev_eq_reverse (xs : List Nat) : rev xs = xs.reverse := by induction xs <;> simp_all [rev]
    simp [rev_eq_reverse]
-/
#guard_msgs in
example (xs : List Nat) : rev (rev xs) = xs := by try?

theorem app_eq {α : Type} (xs ys : List α) : app xs ys = xs ++ ys := by
  induction xs <;> simp_all [app]

-- A theorem of the file takes the place of a new lemma.
/--
info: Try this:
  [apply] induction xs <;> simp_all [rev, app_eq]
-/
#guard_msgs in
example {α : Type} (xs : List α) : rev xs = xs.reverse := by suggest_proof

-- The search has a budget of its own.
#guard_msgs (drop info) in
set_option maxHeartbeats 500 in
example (xs : List Nat) : rev (rev xs) = xs := by suggest_proof

def size : List Nat → Nat
  | [_, _] => 2
  | xs => xs.length

-- `grind` is kept from a definition with overlapping cases, on which it can end the process.
open Lean Interesting.Compat in
run_meta
  let env ← getEnv
  let isKept (name : Name) := (writtenBody? env name).any (mayCrashGrind env)
  unless isKept ``size && !isKept ``app do throwError "the wrong definitions are kept from `grind`"
