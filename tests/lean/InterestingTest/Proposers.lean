import InterestingTest.Exploration

/-! What the proposers find with no library to imitate. No prover runs, so a search is short. -/

open Lean Elab Command Interesting.Search

/-- Fails unless a search about `subjects` suggests all `wanted`, and none of `unwanted`. -/
def expect (subjects : Array Name) (wanted : List String) (unwanted : List String := []) :
    CommandElabM Unit := do
  let all := (suggested (← explore subjects)).map (·.statement)
  for law in wanted ++ unwanted do
    if all.any (·.endsWith s!", {law}") != wanted.contains law then
      logError m!"wrong about `{law}` in {all}"

def triangle : Nat → Nat
  | 0 => 0
  | n + 1 => triangle n + n

def pyramid : Nat → Nat
  | 0 => 0
  | n + 1 => pyramid n + (n + 1) * (n + 1)

run_cmd expect #[``triangle, ``pyramid] [
  "2 * triangle n + n = n ^ 2", "6 * pyramid n = n * (n + 1) * (2 * n + 1)"]

inductive Shelf where
  | bare
  | holds (place : Nat) (item : Bool) (rest : Shelf)

def Shelf.look : Shelf → Nat → Option Bool
  | bare, _ => none
  | holds place item rest, n => if place = n then some item else rest.look n

def Shelf.clear : Shelf → Nat → Shelf
  | bare, _ => bare
  | holds place item rest, n => if place = n then rest.clear n else holds place item (rest.clear n)

run_cmd expect #[``Shelf.look, ``Shelf.clear] [
  "(s.clear m).look n = if m = n then none else s.look n"]

def last {α : Type} (a : α) : List α → List α
  | [] => [a]
  | b :: rest => b :: last a rest

def turn {α : Type} : List α → List α
  | [] => []
  | a :: rest => last a (turn rest)

run_cmd expect #[``last, ``turn] [
  "b ∈ last a xs ↔ a = b ∨ b ∈ xs", "turn xs = [] ↔ xs = []", "(turn xs).Perm xs"] [
  "b ∈ last a xs ↔ b ∈ xs ∨ b = a", "turn xs ⊆ xs"]
