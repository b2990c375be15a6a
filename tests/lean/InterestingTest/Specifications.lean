import InterestingTest.Exploration

/-! The specifications and near misses that are proposed from the types of a program. -/

open Lean Elab Command Interesting.Search

/-- Logs the specifications and the near misses of a search in which no prover runs. -/
def specify (subjects : Array Name) : CommandElabM Unit := do
  let report ← explore subjects
  let laws := ((suggested report).filter (·.specification)).map (·.statement)
  let misses := report.misses.map fun miss => s!"near miss: {miss.statement}"
  logInfo ("\n".intercalate (laws ++ misses).toList)

/-! ## A parser -/

def unary : Nat → List Bool
  | 0 => [false]
  | n + 1 => true :: unary n

def readUnary : List Bool → Option (Nat × List Bool)
  | [] => none
  | false :: rest => some (0, rest)
  | true :: rest => (readUnary rest).map fun (n, rest) => (n + 1, rest)

/--
info: ∀ (m : Nat), readUnary (unary m) = some (m, [])
∀ (m : Nat) (rest : List Bool), readUnary (unary m ++ rest) = some (m, rest)
∀ (m n : Nat), unary m = unary n → m = n
∀ (xs : List Bool) (m : Nat) (ys : List Bool), readUnary xs = some (m, ys) → ys.length < xs.length
-/
#guard_msgs in
run_cmd specify #[``unary, ``readUnary]

/-! No law is listed that holds only because both sides fail. -/

def readMany : Nat → List Bool → Option (List Nat)
  | 0, _ => some []
  | k + 1, bits => do let (n, rest) ← readUnary bits; return n :: (← readMany k rest)

/-- info: [true, true, false] -/
#guard_msgs in
run_cmd liftTermElabM do
  let tester ← Interesting.Test.SharedTester.new 300 0 true
  let laws := [
    ← `(∀ m n, 1 < m → readMany m (unary n) = readMany m (unary m)),
    ← `(∀ m n, readMany (m * m) (unary n) = readMany m (unary n)),
    ← `(∀ bits, readMany 1 (bits ++ bits) = readMany 1 bits)]
  let statements ← laws.mapM (Interesting.Base.elabTypeStrictly ·.raw)
  logInfo m!"{← statements.mapM (bothSidesFail tester ·)}"

/-! ## A search tree, with a checker and a relation -/

inductive Keys | tip | fork (left : Keys) (key : Nat) (right : Keys)

namespace Keys

def toList : Keys → List Nat
  | tip => []
  | fork l k r => l.toList ++ k :: r.toList

def add : Keys → Nat → Keys
  | tip, n => fork tip n tip
  | fork l k r, n =>
    if n < k then fork (l.add n) k r else if k < n then fork l k (r.add n) else fork l k r

def has : Keys → Nat → Bool
  | tip, _ => false
  | fork l k r, n => if n < k then l.has n else if k < n then r.has n else true

def valid : Keys → Bool
  | tip => true
  | fork l k r => l.toList.all (· < k) && r.toList.all (k < ·) && l.valid && r.valid

inductive Valid : Keys → Prop
  | tip : Valid tip
  | fork {l k r} : (∀ n ∈ l.toList, n < k) → (∀ n ∈ r.toList, k < n) → Valid l → Valid r →
    Valid (fork l k r)

end Keys

/--
info: ∀ (k : Keys) (m : Nat), k.valid = true → (k.add m).valid = true
∀ (k : Keys) (m : Nat), k.Valid → (k.add m).Valid
∀ (k : Keys) (m : Nat), (k.add m).has m = true
∀ (k : Keys) (m n : Nat), n ≠ m → (k.add m).has n = k.has n
∀ (k : Keys), k.valid = true ↔ k.Valid
∀ (k : Keys) (m n : Nat), n ∈ (k.add m).toList ↔ n = m ∨ n ∈ k.toList
∀ (k : Keys) (m : Nat), k.valid = true → (k.has m = true ↔ m ∈ k.toList)
∀ (k : Keys), k.valid = true ↔ List.Pairwise (fun a b => a < b) k.toList
∀ (k : Keys), k.Valid ↔ List.Pairwise (fun a b => a < b) k.toList
-/
#guard_msgs in
run_cmd specify #[``Keys.toList, ``Keys.add, ``Keys.has, ``Keys.valid, ``Keys.Valid]

/-! ## A compiler -/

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

/--
info: ∀ (s : Sum') (xs : List Nat), exec s.code xs = some (s.value :: xs)
∀ (s : Sum') (rest : List Op) (xs : List Nat), exec (s.code ++ rest) xs = exec rest (s.value :: xs)
∀ (xs : List Op) (ys : List Nat) (zs : List Op), exec (xs ++ zs) ys = (exec xs ys).bind (exec zs)
-/
#guard_msgs in
run_cmd specify #[``Sum'.value, ``Sum'.code, ``exec]

/-! ## A bug: one number is read wrongly -/

def toDigits (n : Nat) : List Nat := if n < 10 then [n] else n % 10 :: toDigits (n / 10)

def ofDigits : List Nat → Nat
  | [] => 0
  | [1, 1] => 0
  | d :: ds => d + 10 * ofDigits ds

/--
info: ∀ (n k : Nat), n < 10 ^ (k + 1) → (toDigits n).length ≤ k + 1
near miss: ∀ (n : Nat), ofDigits (toDigits n) = n
-/
#guard_msgs in
run_cmd specify #[``toDigits, ``ofDigits]

/-! ## Widths, and a keyword that is a usual name for a variable -/

syntax "compass" ("m" <|> "n") : term

def pack {w : Nat} (x : BitVec w) : Nat := x.toNat
def unpack (w k : Nat) : BitVec w := .ofNat w k
def twice : Nat → Nat
  | 0 => 0
  | k + 1 => twice k + 2
def half : Nat → Nat
  | k + 2 => half k + 1
  | _ => 0

/--
info: ∀ {w : Nat} (x : BitVec w), unpack w (pack x) = x
∀ {w : Nat} (x b : BitVec w), pack x = pack b → x = b
near miss: ∀ {w : Nat} (k : Nat), pack (unpack w k) = k
-/
#guard_msgs in
run_cmd specify #[``pack, ``unpack]

/-- info: ∀ (k : Nat), half (twice k) = k -/
#guard_msgs in
run_cmd specify #[``twice, ``half]
