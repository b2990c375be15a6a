namespace Tries

inductive Trie where
  | nil
  | node (value : Option Nat) (zero one : Trie)

def find : List Bool → Trie → Option Nat
  | _, .nil => none
  | [], .node v _ _ => v
  | b :: key, .node _ z o => if b then find key o else find key z

def put (v : Nat) : List Bool → Trie → Trie
  | [], .nil => .node (some v) .nil .nil
  | [], .node _ z o => .node (some v) z o
  | b :: key, .nil => if b then .node none .nil (put v key .nil) else .node none (put v key .nil) .nil
  | b :: key, .node w z o => if b then .node w z (put v key o) else .node w (put v key z) o

def count : Trie → Nat
  | .nil => 0
  | .node v z o => v.toList.length + count z + count o

def mapValues (f : Nat → Nat) : Trie → Trie
  | .nil => .nil
  | .node v z o => .node (v.map f) (mapValues f z) (mapValues f o)

theorem law1 : ∀ key, find key .nil = none := by
  intro key
  simp [Tries.find]

theorem law2 : ∀ v key t, find key (put v key t) = some v := by
  intro v key t
  induction key generalizing t with
  | nil => cases t <;> simp [Tries.find, Tries.put]
  | cons => cases t <;> grind [Tries.put, Tries.find]

theorem law3 : ∀ v j k t, j ≠ k → find j (put v k t) = find j t := by
  have __find_node_nil_nil_of_ne_nil (xs : List Bool) (o : Option Nat) (h : ¬xs = []) : Tries.find xs (Tries.Trie.node o Tries.Trie.nil Tries.Trie.nil) = none := by
    cases xs <;> simp_all [Tries.find]
  intro v j k t h
  fun_induction Tries.put v k t generalizing j with
  | case1 =>
    simp_all [Tries.find]
    exact __find_node_nil_nil_of_ne_nil _ _ h
  | _ => cases j <;> simp_all [Tries.find]

theorem law4 : ∀ v w key t, put v key (put w key t) = put v key t := by
  intro v w key t
  induction key generalizing t with
  | nil => cases t <;> simp [Tries.put]
  | cons => cases t <;> grind [Tries.put]

theorem law5 : ∀ v key t, count (put v key t) ≤ count t + 1 := by
  intro v key t
  induction key generalizing t with
  | nil => cases t <;> simp [Tries.count, Tries.put] <;> omega
  | cons => cases t <;> grind [Tries.count, Tries.put]

theorem law6 : ∀ v key t, 0 < count (put v key t) := by
  intro v key t
  induction key generalizing t with
  | nil => cases t <;> simp [Tries.count, Tries.put] <;> omega
  | cons => cases t <;> grind [Tries.put, Tries.count]

theorem law7 : ∀ f t, count (mapValues f t) = count t := by
  intro f t
  induction t <;> grind [Tries.count, Tries.mapValues]

theorem law8 : ∀ f key t, find key (mapValues f t) = (find key t).map f := by
  intro f key t
  induction t generalizing key with
  | nil => simp [Tries.find, Tries.mapValues]
  | node =>
    simp_all [Tries.mapValues]
    cases key <;> grind [Tries.find]

theorem law9 : ∀ t, mapValues id t = t := by
  intro t
  induction t <;> simp_all [Tries.mapValues]

theorem law10 : ∀ f v key t, mapValues f (put v key t) = put (f v) key (mapValues f t) := by
  intro f v key t
  induction key generalizing t with
  | nil => cases t <;> simp [Tries.mapValues, Tries.put]
  | cons => cases t <;> grind [Tries.mapValues, Tries.put]

end Tries
