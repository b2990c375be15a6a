import InterestingTest.Exploration

/-! What the proposers find with no library to imitate. No prover runs, so a search is short. -/

open Lean Elab Command Interesting.Search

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

/-! The rules of a relation, each in one form. -/

def Apart (m n : Nat) : Bool := m.gcd n == 1

run_cmd expect #[``Apart] [
  "Apart m (n * k) = (Apart m n && Apart m k)", "Apart n n = true ↔ n = 1"] [
  "Apart n n = true ↔ n ∣ 1"]

/-! A function that takes a relation, and needs to decide it. -/

def thin {α : Type} (r : α → α → Prop) [DecidableRel r] : List α → List α
  | [] => []
  | a :: rest => if (thin r rest).all (r a ·) then a :: thin r rest else thin r rest

run_cmd do
  let laws := (suggested (← explore #[``thin])).map (·.statement)
  unless laws.any fun law =>
      law.endsWith "[DecidableRel p] (xs : List α), (thin p xs).Sublist xs" do
    logError m!"{laws}"

/-! What holds only of short lists, or only of one instance, is not suggested. -/

def clip (xs : List Nat) := xs.take 40

run_cmd expect #[``clip] ["clip (clip xs) = clip xs", "clip xs = [] ↔ xs = []"] [
  "clip xs = xs", "(clip xs).length = xs.length", "n ∈ clip xs ↔ n ∈ xs",
  "(clip xs).Nodup ↔ xs.Nodup", "clip xs ⊆ ys ↔ xs ⊆ ys", "xs ⊆ ys → clip xs ⊆ clip ys",
  "xs.Perm ys → (clip xs).Perm (clip ys)", "clip xs <+: ys ↔ xs <+: ys",
  "xs.Sublist ys → (clip xs).Sublist (clip ys)"]

class Weigh (α : Type) where
  w : α → Nat

instance : Weigh Nat := ⟨fun _ => 1⟩

def weight {α : Type} [Weigh α] : List α → Nat
  | [] => 0
  | a :: rest => Weigh.w a + weight rest

run_cmd expect #[``weight] ["weight (xs ++ ys) = weight xs + weight ys"] ["weight xs = xs.length"]

/-! A type with more functions than one search can take. -/

inductive Dial where
  | low | high

run_cmd for index in *...17 do
  elabCommand (← `(def $(mkIdent (.str `Dial s!"read{index}")) (_ : Dial) : Nat := $(quote index)))

/-- info: 16 [Only the last 16 functions were explored. Name others to explore them.] -/
#guard_msgs in
run_cmd do
  let report ← explore #[``Dial]
  logInfo m!"{report.about.size} {report.notes}"
