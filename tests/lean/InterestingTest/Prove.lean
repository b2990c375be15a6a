module

public meta import Lean.Elab.Tactic.Basic
meta import Interesting.Prove

/-! The prover, called on a tactic goal. No search, tester or explorer is imported. -/

open Lean Elab Tactic Interesting.Prove

/-- Logs the proof that `prove` finds for the main goal, and runs its text. -/
meta def proveMainGoal (lemmas : Lemmas) (config : Config := {}) : TacticM Unit :=
  withMainContext do
    let some script ← prove config lemmas (← getMainGoal) | throwError "no proof"
    let text := "\n".intercalate (← script.lines).toList
    logInfo text
    evalTactic (← ofExcept (Parser.runParserCategory (← getEnv) `tactic text))

def app {α : Type} : List α → List α → List α
  | [], ys => ys
  | x :: xs, ys => x :: app xs ys

def rev {α : Type} : List α → List α
  | [] => []
  | x :: xs => app (rev xs) [x]

/-- info: induction xs <;> simp_all [app] -/
#guard_msgs in
theorem app_eq {α : Type} (xs ys : List α) : app xs ys = xs ++ ys := by
  run_tac proveMainGoal { functions := #[``app] }

-- This law needs a lemma about `app`.
/-- error: no proof -/
#guard_msgs in
example {α : Type} (xs : List α) : rev xs = xs.reverse := by
  run_tac proveMainGoal { functions := #[``app, ``rev] } { efforts := [.quick] }

/-- info: induction xs <;> simp_all [rev, app_eq] -/
#guard_msgs in
example {α : Type} (xs : List α) : rev xs = xs.reverse := by
  run_tac proveMainGoal { functions := #[``app, ``rev], known := #[``app_eq] }

-- A goal in the middle of a proof, with a local hypothesis.
/-- info: simp [app_eq, h] -/
#guard_msgs in
example (xs ys : List Nat) : ys = [] → app xs ys = xs := by
  intro h
  run_tac proveMainGoal { functions := #[``app], known := #[``app_eq] }

/-- error: no proof -/
#guard_msgs in
example (xs ys : List Nat) : app xs ys = app ys xs := by
  run_tac proveMainGoal { functions := #[``app], known := #[``app_eq] }
