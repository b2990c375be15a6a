inductive Exp where
  | num (n : Nat)
  | var (name : String)
  | add (a b : Exp)
  | mul (a b : Exp)

inductive Instr where
  | push (n : Nat)
  | load (name : String)
  | add
  | mul

def eval (env : String → Nat) : Exp → Nat
  | .num n => n
  | .var x => env x
  | .add a b => eval env a + eval env b
  | .mul a b => eval env a * eval env b

def size : Exp → Nat
  | .add a b | .mul a b => size a + size b + 1
  | _ => 1

def swap : Exp → Exp
  | .add a b => .add (swap b) (swap a)
  | .mul a b => .mul (swap b) (swap a)
  | e => e

def optimize : Exp → Exp
  | .add (.num 0) b => optimize b
  | .add a b => .add (optimize a) (optimize b)
  | .mul (.num 1) b => optimize b
  | .mul a b => .mul (optimize a) (optimize b)
  | e => e

def compile : Exp → List Instr
  | .num n => [.push n]
  | .var x => [.load x]
  | .add a b => compile a ++ compile b ++ [.add]
  | .mul a b => compile a ++ compile b ++ [.mul]

def step (env : String → Nat) : Instr → List Nat → List Nat
  | .push n, stack => n :: stack
  | .load x, stack => env x :: stack
  | .add, b :: a :: stack => (a + b) :: stack
  | .mul, b :: a :: stack => (a * b) :: stack
  | _, stack => stack

def run (env : String → Nat) : List Instr → List Nat → List Nat
  | [], stack => stack
  | i :: rest, stack => run env rest (step env i stack)

-- law: ∀ (env : String → Nat) (e : Exp), eval env (optimize e) = eval env e
-- law: ∀ (env : String → Nat) (e : Exp), eval env (swap e) = eval env e
-- law: ∀ (e : Exp), swap (swap e) = e
-- law: ∀ (e : Exp), size (optimize e) ≤ size e
-- law: ∀ (e : Exp), (compile e).length = size e
-- law: ∀ (env : String → Nat) (e : Exp) (s : List Nat), run env (compile e) s = eval env e :: s
-- law: ∀ (env : String → Nat) (p q : List Instr) (s : List Nat), run env (p ++ q) s = run env q (run env p s)
