namespace Ropes

inductive Rope where
  | text (cs : List Char)
  | join (l r : Rope)

def flatten : Rope → List Char
  | .text cs => cs
  | .join l r => flatten l ++ flatten r

def length : Rope → Nat
  | .text cs => cs.length
  | .join l r => length l + length r

def charAt (i : Nat) : Rope → Option Char
  | .text cs => cs[i]?
  | .join l r => if i < length l then charAt i l else charAt (i - length l) r

def reversed : Rope → Rope
  | .text cs => .text cs.reverse
  | .join l r => .join (reversed r) (reversed l)

def rotateLeft : Rope → Rope
  | .join a (.join b c) => .join (.join a b) c
  | r => r

def flattenOnto : Rope → List Char → List Char
  | .text cs, acc => cs ++ acc
  | .join l r, acc => flattenOnto l (flattenOnto r acc)

theorem law1 : ∀ l r, length (.join l r) = length l + length r := by
  intro l r
  simp [Ropes.length]

theorem law2 : ∀ r, (flatten r).length = length r := by
  intro r
  induction r <;> simp_all [Ropes.flatten, Ropes.length]

theorem law3 : ∀ r, flatten (reversed r) = (flatten r).reverse := by
  intro r
  induction r <;> simp_all [Ropes.flatten, Ropes.reversed]

theorem law4 : ∀ r, reversed (reversed r) = r := by
  intro r
  induction r <;> simp_all [Ropes.reversed]

theorem law5 : ∀ r, length (reversed r) = length r := by
  intro r
  induction r <;> simp_all [Ropes.length, Ropes.reversed] <;> omega

theorem law6 : ∀ r, flatten (rotateLeft r) = flatten r := by
  intro r
  fun_cases Ropes.rotateLeft r <;> simp_all [Ropes.flatten]

theorem law7 : ∀ r, flattenOnto r [] = flatten r := by
  have flattenOnto_eq_append_flatten (r : Ropes.Rope) (xs : List Char) : Ropes.flattenOnto r xs = Ropes.flatten r ++ xs := by
    induction r generalizing xs <;> simp_all [Ropes.flattenOnto, Ropes.flatten]
  intro r
  simp [flattenOnto_eq_append_flatten]

theorem law8 : ∀ i r, length r ≤ i → charAt i r = none := by
  intro i r h
  induction r generalizing i <;> grind [Ropes.charAt, Ropes.length]

theorem law9 : ∀ i r, charAt i (rotateLeft r) = charAt i r := by
  intro i r
  fun_cases Ropes.rotateLeft r <;> grind [Ropes.charAt, Ropes.length]

end Ropes
