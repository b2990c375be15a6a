inductive Stack where
  | empty
  | push (top : Nat) (rest : Stack)

namespace Stack

/-- The first stack on top of the second. -/
def glue : Stack → Stack → Stack
  | empty, t => t
  | push a s, t => push a (s.glue t)

/-- The stack upside down. -/
def turn : Stack → Stack
  | empty => empty
  | push a s => s.turn.glue (push a empty)

/-- The number of items on the stack. -/
def depth : Stack → Nat
  | empty => 0
  | push _ s => s.depth + 1

/-- The empty stack is neutral on the right. -/
theorem glue_empty (s : Stack) : s.glue empty = s := by induction s <;> simp_all [glue]

/-- Concatenation is associative: brackets never matter. -/
theorem glue_assoc (s t u : Stack) : (s.glue t).glue u = s.glue (t.glue u) := by
  induction s <;> simp_all [glue]

/-- Reversal swaps the two halves of a concatenation. -/
theorem turn_glue (s t : Stack) : (s.glue t).turn = t.turn.glue s.turn := by
  induction s <;> simp_all [glue, turn, glue_empty, glue_assoc]

/-- Reversal of stacks is an involution. -/
theorem turn_turn (s : Stack) : s.turn.turn = s := by
  induction s <;> simp_all [glue, turn, turn_glue]

end Stack
