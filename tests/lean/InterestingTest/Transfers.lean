import InterestingTest.Exploration

/-! Theorems that are restated for a similar function. -/

/-! A width appears, and the hypothesis about sizes goes. -/

def Array.weave (xs ys : Array Nat) := xs.zipWith (· + 2 * ·) ys
def Vector.weave {n : Nat} (xs ys : Vector Nat n) := xs.zipWith (· + 2 * ·) ys

axiom Array.weave_push (xs ys : Array Nat) (a b : Nat) (h : xs.size = ys.size) :
  (xs.push a).weave (ys.push b) = (xs.weave ys).push (a + 2 * b)

run_cmd
  expect #[``Vector.weave] ["(xs.push a).weave (ys.push b) = (xs.weave ys).push (a + 2 * b)"]
    (analogues := #[``Array.weave_push])

/-! A wrapper has other names, fewer arguments, and needs an instance. -/

structure Table (α β : Type) where
  rows : List (α × β)

def Table.put {α β : Type} (t : Table α β) (a : α) (b : β) : Table α β := ⟨(a, b) :: t.rows⟩
def Table.hasKey {α β : Type} [DecidableEq α] (t : Table α β) (a : α) := t.rows.any (·.1 = a)

axiom Table.hasKey_put {α β : Type} [DecidableEq α] (t : Table α β) (a b : α) (v : β) :
  (∃ c, c = a ∧ t.hasKey c = false) → (t.put b v).hasKey a = true → b = a

structure Bag (α : Type) where
  table : Table α Unit

def Bag.add {α : Type} (s : Bag α) (a : α) : Bag α := ⟨s.table.put a ()⟩
def Bag.has {α : Type} [DecidableEq α] (s : Bag α) (a : α) := s.table.hasKey a

run_cmd
  expect #[``Bag.has] ["(∃ c, c = a ∧ t.has c = false) → (t.add b).has a = true → b = a"]
    (analogues := #[``Table.hasKey_put])

/-! One word of the name differs, and so does the type that it stands for. -/

def Option.twiceList (o : Option Nat) : List Nat := o.toList ++ o.toList
def Option.twiceArray (o : Option Nat) : Array Nat := o.toArray ++ o.toArray

axiom Option.twiceList_map (o : Option Nat) : (o.map (· + 7)).twiceList = o.twiceList.map (· + 7)

run_cmd
  expect #[``Option.twiceArray]
    ["(Option.map (fun x => x + 7) o).twiceArray = Array.map (fun x => x + 7) o.twiceArray"]
    (analogues := #[``Option.twiceList_map])
