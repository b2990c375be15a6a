structure Queue (α : Type) where
  front : List α
  back : List α

namespace Queue

variable {α : Type}

def toList (q : Queue α) : List α := q.front ++ q.back.reverse

def size (q : Queue α) : Nat := q.front.length + q.back.length

def isEmpty (q : Queue α) : Bool := q.front.isEmpty && q.back.isEmpty

def push (q : Queue α) (x : α) : Queue α := ⟨q.front, x :: q.back⟩

def pop (q : Queue α) : Queue α :=
  match q.front with
  | _ :: front => ⟨front, q.back⟩
  | [] => ⟨q.back.reverse.tail, []⟩

def peek (q : Queue α) : Option α :=
  match q.front with
  | x :: _ => some x
  | [] => q.back.reverse.head?

end Queue

-- law: ∀ {α : Type} (q : Queue α) (x : α), (q.push x).toList = q.toList ++ [x]
-- law: ∀ {α : Type} (q : Queue α), q.pop.toList = q.toList.tail
-- law: ∀ {α : Type} (q : Queue α), q.peek = q.toList.head?
-- law: ∀ {α : Type} (q : Queue α), q.toList.length = q.size
-- law: ∀ {α : Type} (q : Queue α) (x : α), (q.push x).size = q.size + 1
-- law: ∀ {α : Type} (q : Queue α), q.pop.size = q.size - 1
-- law: ∀ {α : Type} (q : Queue α) (x : α), (q.push x).isEmpty = false
