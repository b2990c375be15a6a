import Interesting

/-! Each form of each command, each option, and each function of the API, as a user writes them. -/

def twice : Nat → Nat
  | 0 => 0
  | n + 1 => twice n + 2

theorem twice_succ (n : Nat) : twice (n + 1) = twice n + 2 := rfl

theorem twice_eq (n : Nat) : twice n = n + n := by
  induction n with
  | zero => rfl
  | succ n ih => rw [twice_succ]; omega

set_option interesting.premises "cited"
set_option interesting.model ""
set_option interesting.provider "embedded"
set_option interesting.seconds 1
set_option interesting.offline true
set_option interesting.seed 1
set_option interesting.tests 20
set_option interesting.steps 1000
set_option interesting.top 2

#interesting
#interesting given [twice_succ]
#interesting twice
#interesting twice_eq
#interesting twice_eq given [twice_succ, twice]
#interesting (∀ n, n ≤ twice n)
#interesting (∀ n, n ≤ twice n) given [twice_eq]
#suggest_conjectures
#suggest_conjectures twice twice_eq

set_option interesting.premises "term" in
#interesting twice_succ

run_cmd
  let alone ← Interesting.score ``twice_eq
  let helped ← Interesting.score (name := ``twice_eq) (given := #[``twice_succ])
  let both ← Interesting.scores #[``twice_succ, ``twice_eq]
  let file ← Interesting.scoreFile
  let description ← Interesting.describe ``twice
  let marks : Interesting.Marks := alone.toMarks
  let found := (alone.proofLines, helped.proofLines, both.map (·.ownLines), file.size,
    alone.premises, description.name, marks.restsOnSorry)
  unless found == (4, 3, #[1, 3], 2, #[``twice_succ], ``twice, false) do
    throwError "the API answered {repr found}"
  discard <| pure (repr alone, repr description, repr marks)
  discard <| pure (default : Interesting.Score × Interesting.Description × Interesting.Marks)
