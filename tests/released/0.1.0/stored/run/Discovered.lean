import Stacks

/-!
# Discovered theorems

I is 100 · V / L. V counts the lines of a proof, and of the lemmas under it that
are new in its round. L counts the characters of the statement.
-/

/-! ## Round 1 -/

theorem Stack.depth_glue (s s' : Stack) : (s.glue s').depth = s.depth + s'.depth := by
  induction s <;> simp_all [depth, glue] <;> omega

-- Promoted, with I = 5.56 (V = 2, L = 36).
theorem Stack.depth_turn (s : Stack) : s.turn.depth = s.depth := by
  induction s <;> simp_all [depth, turn, depth_glue]

-- Promoted, with I = 4.55 (V = 2, L = 44).
theorem Stack.depth_le_depth_glue_2 (s s' : Stack) : s.depth ≤ (s'.glue s).depth := by
  simp [depth_glue]
