import Interesting

/-!
The prover's floor: goals that it must prove, each for the technique in the heading above it.
`proves` fails unless `suggest_proof` closes the goal, and the kernel then checks the theorem.
-/

/-- Elaborates a theorem, and hides the suggestions that its proof makes. -/
macro "proves " theorem':command : command => `(#guard_msgs (drop info) in $theorem')

set_option interesting.prove.library false

/-! ## Equations that are found by testing -/

def cat {α : Type} : List α → List α → List α
  | [], ys => ys
  | x :: xs, ys => x :: cat xs ys

def flip' {α : Type} : List α → List α
  | [] => []
  | x :: xs => cat (flip' xs) [x]

def flipOnto {α : Type} : List α → List α → List α
  | [], acc => acc
  | x :: xs, acc => flipOnto xs (x :: acc)

proves example {α : Type} (xs : List α) : flip' (flip' xs) = xs := by suggest_proof
proves example {α : Type} (xs : List α) : flipOnto xs [] = flip' xs := by suggest_proof
proves example {α : Type} (xs : List α) : (flip' xs).length = xs.length := by suggest_proof

inductive Bush (α : Type) | tip | fork (left : Bush α) (item : α) (right : Bush α)

namespace Bush
variable {α : Type}

def items : Bush α → List α
  | tip => []
  | fork l x r => l.items ++ x :: r.items

def collect : Bush α → List α → List α
  | tip, acc => acc
  | fork l x r, acc => l.collect (x :: r.collect acc)

def swap : Bush α → Bush α
  | tip => tip
  | fork l x r => fork r.swap x l.swap

def depth : Bush α → Nat
  | tip => 0
  | fork l _ r => max l.depth r.depth + 1

def add (n : Nat) : Bush Nat → Bush Nat
  | tip => fork tip n tip
  | fork l x r => if n ≤ x then fork (l.add n) x r else fork l x (r.add n)

end Bush

proves example {α : Type} (t : Bush α) : t.collect [] = t.items := by suggest_proof
proves example {α : Type} (t : Bush α) : (t.swap.collect []).reverse = t.items := by suggest_proof
proves example {α : Type} (t : Bush α) : t.depth ≤ t.items.length := by suggest_proof
proves example (t : Bush Nat) (n : Nat) : n ∈ (t.add n).items := by suggest_proof

/-! ## Accumulators, helpers and loops -/

def total (xs : List Nat) : Nat := go xs 0
where go : List Nat → Nat → Nat
  | [], acc => acc
  | x :: xs, acc => go xs (acc + x)

def power (b n : Nat) : Nat := go n 1
where go : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => go n (acc * b)

proves example (xs ys : List Nat) : total (xs ++ ys) = total xs + total ys := by suggest_proof
proves example (xs : List Nat) : total xs = xs.sum := by suggest_proof
proves example (b n : Nat) : power b n = b ^ n := by suggest_proof

def slot (n : Nat) : List Nat → List Nat
  | [] => [n]
  | x :: xs => if n ≤ x then n :: x :: xs else x :: slot n xs

def ascends : List Nat → Bool
  | x :: y :: rest => x ≤ y && ascends (y :: rest)
  | _ => true

proves example (xs : List Nat) : ascends (xs.foldr slot []) = true := by suggest_proof
proves example (xs : List Nat) : ascends (xs.foldl (fun acc x => slot x acc) []) = true := by
  suggest_proof
proves example (xs : List Nat) : (xs.foldl (fun acc x => slot x acc) []).length = xs.length := by
  suggest_proof

/-! ## A user's own numbers -/

inductive Tally | none | more (rest : Tally)

namespace Tally

def sum : Tally → Tally → Tally
  | none, b => b
  | more a, b => sum a (more b)

def product : Tally → Tally → Tally
  | none, _ => none
  | more a, b => sum b (product a b)

def atMost : Tally → Tally → Bool
  | none, _ => true
  | more _, none => false
  | more a, more b => atMost a b

instance : Add Tally := ⟨sum⟩

end Tally

proves example (a b : Tally) : a.product b = b.product a := by suggest_proof
proves example (a b : Tally) : a.atMost (b.sum a) = true := by suggest_proof
proves example (a b : Tally) : a + b = b + a := by suggest_proof

/-! ## A compiler, and `do` blocks -/

inductive Sum' | lit (n : Nat) | plus (a b : Sum')
inductive Op | push (n : Nat) | add

def Sum'.value : Sum' → Nat
  | lit n => n
  | plus a b => a.value + b.value

def Sum'.code : Sum' → List Op
  | lit n => [.push n]
  | plus a b => a.code ++ b.code ++ [.add]

def exec : List Op → List Nat → Option (List Nat)
  | [], stack => some stack
  | .push n :: ops, stack => exec ops (n :: stack)
  | .add :: ops, b :: a :: stack => exec ops ((a + b) :: stack)
  | .add :: _, _ => none

proves example (e : Sum') : exec e.code [] = some [e.value] := by suggest_proof

def halves : List Nat → Except String (List Nat)
  | [] => pure []
  | x :: xs => do
    if x % 2 = 1 then throw "odd"
    return x / 2 :: (← halves xs)

def heads {α : Type} : List (List α) → Option (List α)
  | [] => pure []
  | xs :: rest => do return (← xs.head?) :: (← heads rest)

def tick : Nat → StateM Nat Unit
  | 0 => pure ()
  | n + 1 => do modify (· + 2); tick n

proves example (xs : List Nat) : halves (xs.map (2 * ·)) = .ok xs := by suggest_proof
proves example (xss : List (List Nat)) (xs : List Nat) (h : heads xss = some xs) :
    xs.length = xss.length := by suggest_proof
proves example (n s : Nat) : ((tick n).run s).2 = s + 2 * n := by suggest_proof

/-! ## Recursion that is not structural, arrays and fixed widths -/

def bits (n : Nat) : List Bool := if n = 0 then [] else (n % 2 == 1) :: bits (n / 2)

def ofBits : List Bool → Nat
  | [] => 0
  | b :: bs => b.toNat + 2 * ofBits bs

def pushAll (acc : Array Nat) : List Nat → Array Nat
  | [] => acc
  | x :: xs => pushAll (acc.push x) xs

def checksum : List UInt8 → UInt8
  | [] => 0
  | b :: bs => b + checksum bs

proves example (n : Nat) : ofBits (bits n) = n := by suggest_proof
proves example (xs : List Nat) : (pushAll #[] xs).size = xs.length := by suggest_proof
proves example (xs : List UInt8) : checksum xs.reverse = checksum xs := by suggest_proof

/-! ## Inverses, list models and powers -/

def pivotSort : List Nat → List Nat
  | [] => []
  | x :: xs => pivotSort (xs.filter (· < x)) ++ x :: pivotSort (xs.filter (x ≤ ·))
termination_by xs => xs.length
decreasing_by all_goals simp; grind

proves example (m n : Nat) (h : bits m = bits n) : m = n := by suggest_proof
proves example (xs : List Nat) : (xs.foldr slot []).Perm xs := by suggest_proof
proves example {α : Type} (t : Bush α) : t.items.length < 2 ^ t.depth := by suggest_proof
proves example (xs : List Nat) (n : Nat) : n ∈ pivotSort xs ↔ n ∈ xs := by suggest_proof

/-! ## Binders in the goal, and the user's own `have` -/

proves example : ∀ (α : Type) (xs ys : List α), flip' (cat xs ys) = cat (flip' ys) (flip' xs) := by
  suggest_proof
proves example (f : Nat → Nat) (h : ∀ n, f (n + 1) = f n + 2 ∧ f 0 = 0) (n : Nat) : f n = 2 * n := by
  have step (n : Nat) : f (n + 1) = f n + 2 := (h n).1
  have base : f 0 = 0 := (h 0).2
  clear h
  suggest_proof

/-! ## Derivations and witnesses -/

inductive Evenly : Nat → Prop
  | zero : Evenly 0
  | step {n} : Evenly n → Evenly (n + 2)

inductive Reaches (r : Nat → Nat → Prop) : Nat → Nat → Prop
  | refl (a) : Reaches r a a
  | step {a b c} : r a b → Reaches r b c → Reaches r a c

proves example (m n : Nat) (hm : Evenly m) (hn : Evenly n) : Evenly (m + n) := by suggest_proof
proves example (n : Nat) (h : Evenly n) : ∃ k, n = 2 * k := by suggest_proof
proves example (r : Nat → Nat → Prop) (a b c : Nat) (h : Reaches r a b) (k : Reaches r b c) :
    Reaches r a c := by suggest_proof
proves example (xs : List Nat) : ∃ ys, flip' ys = xs := by suggest_proof

/-! ## Nested and mutual types -/

inductive Rose | node (children : List Rose)

mutual
def Rose.count : Rose → Nat
  | .node children => countAll children + 1
def countAll : List Rose → Nat
  | [] => 0
  | t :: ts => t.count + countAll ts
end

mutual
def Rose.height : Rose → Nat
  | .node children => heightAll children + 1
def heightAll : List Rose → Nat
  | [] => 0
  | t :: ts => max t.height (heightAll ts)
end

proves example (t : Rose) : t.height ≤ t.count := by suggest_proof

mutual
inductive Call | var | app (args : Args)
inductive Args | nil | cons (first : Call) (rest : Args)
end

mutual
def Call.copy : Call → Call
  | .var => .var
  | .app args => .app args.copy
def Args.copy : Args → Args
  | .nil => .nil
  | .cons first rest => .cons first.copy rest.copy
end

proves example (c : Call) : c.copy = c := by suggest_proof

/-! ## A theorem that rests on `sorry` is not used -/

def tri : Nat → Nat
  | 0 => 0
  | n + 1 => tri n + 3

#guard_msgs (drop warning) in
@[simp] theorem tri_eq (n : Nat) : tri n = 3 * n := sorry

proves theorem tri_again (n : Nat) : tri n = 3 * n := by suggest_proof

/-- info: 'tri_again' depends on axioms: [propext] -/
#guard_msgs in
#print axioms tri_again
