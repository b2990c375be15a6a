module

public import Interesting.Eval.Value
import Interesting.Eval.Native
import Lean.PrivateName

/-! The interpreter. It runs code within limits on steps, recursion depth and the size of values. -/

namespace Interesting.Eval

/-- The code of each definition, at the index that `Code.global` refers to. -/
public abbrev Program := Array Code

/-- Why a computation gave no value. -/
public inductive Failure where
  /-- The computation went past a limit on steps, depth or size. -/
  | limitReached
  /-- The computation reached `cause`, a constant that cannot be run. -/
  | stuck (cause : Lean.Name)
  deriving Inhabited, BEq

/-- Why a computation cannot be run, as a clause about "it". -/
public def Failure.describe : Failure → String
  | .limitReached => "it takes too long"
  | .stuck .anonymous => "it needs what cannot be run"
  | .stuck ``Exists | .stuck `«∀» => "it quantifies over too many values"
  | .stuck ``Eq => "it compares functions, or other values that cannot be compared"
  | .stuck cause => s!"it needs `{Lean.privateToUserName cause}`, which cannot be run"

/-- The state of the interpreter. -/
public structure Meter where
  /-- How many steps are left. A call is one step. -/
  steps : Nat
  /-- If comparisons of numbers are recorded, the left operand minus the right one, for each. -/
  differences? : Option (Array Int) := none
  deriving Inhabited

/-- The monad of the interpreter. -/
public abbrev EvalM := EStateM Failure Meter

/-- Runs `computation` for at most `steps` steps. -/
public def EvalM.within {α : Type} (computation : EvalM α) (steps : Nat) :
    EStateM.Result Failure Meter α :=
  computation.run { steps }

/-- The maximum recursion depth, which keeps the interpreter within its thread's stack. -/
def maxDepth : Nat := 6000

/-- The maximum `Value.size` of a value that a computation builds. -/
def maxValueSize : Nat := 20000

/-- How deep `Code.guessedBound` looks for numbers in the values in scope. -/
def guessedBoundDepth : Nat := 64

/-- How far `Code.guessedBound` lies above the largest number in scope. -/
def guessedBoundMargin : Nat := 3

/-- The value of the variable with a de Bruijn index. -/
def lookup : @& List Value → Nat → Value
  | value :: _, 0 => value
  | _ :: env, index + 1 => lookup env index
  | [], _ => .undefined

/-- Uses up `steps` steps, or fails if fewer are left. -/
@[inline] def spend (steps : Nat) : EvalM Unit := do
  let isShort := (← get).steps < steps
  modify fun meter => { meter with steps := meter.steps - steps }
  if isShort then throw .limitReached

/-- Records the comparison of `a` with `b`, if comparisons are recorded. -/
@[inline] def record (a b : Nat) : EvalM Unit := do
  if (← get).differences?.isSome then
    modify fun meter => { meter with differences? := meter.differences?.map (·.push (a - b)) }

/-- The elements of the list `range`, or the numbers below the number `range`. -/
def elementsOf : (range : Value) → EvalM (Array Value)
  | .nat n => do spend n; return Array.ofFn (n := n) (.nat ·)
  | list => do spend list.size; return list.elements

/-- Applies `fn` to the innermost variables of `env`. It takes steps by the size of its data. -/
def NativeFunction.call (fn : NativeFunction) (env : List Value) : EvalM Value := do
  let some result := fn.run env | throw (.stuck fn.name)
  spend ((env.take fn.arity).foldl (· + ·.size) result.size / 8)
  if result.size > maxValueSize then throw .limitReached else return result

/-- Applies a primitive to two operands. -/
def Primitive.run : Primitive → Value → Value → EvalM Value
  | .arithmetic op, .nat a, .nat b => (op a b).elim (throw .limitReached) (pure <| .nat ·)
  | .comparison op, .nat a, .nat b => do record a b; return .ofBool (op a b)
  | .equal, .nat a, .nat b => do record a b; return .ofBool (a == b)
  | .equal, a, b =>
    if a.fingerprint ≤ 1 || b.fingerprint ≤ 1 || a matches .table .. then throw (.stuck ``Eq)
    else return .ofBool (a.fingerprint == b.fingerprint)
  | .permutation, a, b => do
    if a.fingerprint == 0 || b.fingerprint == 0 then throw (.stuck ``List.Perm)
    spend (a.size + b.size)
    return .ofBool (Value.fingerprintUnordered a.elements == Value.fingerprintUnordered b.elements)
  | .multiset, _, list => do
    spend (list.size / 8)
    return .ctor 0 (Value.fingerprintUnordered list.elements) list.size #[list]
  | _, _, _ => throw (.stuck .anonymous)

set_option hygiene false in
/-- Evaluates an operand. Most are variables, and a call would allocate their result. -/
local macro "operand!" code:term:max : term =>
  `(match ($code : Code) with
    | .var index => pure (lookup env index)
    | .value value => pure value
    | code => eval program (depth + 1) env code)

mutual

/-- Evaluates `code`, where `env` holds the values of the variables, the innermost first. -/
partial def eval (program : @& Program) (depth : Nat) (env : List Value) (code : @& Code) :
    EvalM Value := do
  if depth > maxDepth then throw .limitReached
  match code with
  | .value value => return value
  | .var index => return lookup env index
  | .global index => eval program (depth + 1) [] program[index]!
  | .lam arity body => return .closure arity body env
  | .app fn args =>
    spend 1
    apply program depth (← operand! fn) (← evalAll program depth env args (.mkEmpty args.size)) 0
  | .ctor tag fields =>
    let value := Value.mkCtor tag (← evalAll program depth env fields (.mkEmpty fields.size))
    if value.size > maxValueSize then throw .limitReached else return value
  | .proj index struct =>
    match ← eval program (depth + 1) env struct with
    | .ctor _ _ _ fields => return fields.getD index .undefined
    | .str s => spend s.utf8ByteSize; return (stringFields s).getD index .undefined
    | _ => throw (.stuck .anonymous)
  | .cases major counts branches =>
    match ← operand! major with
    | .nat 0 => eval program depth env branches[0]!
    | .nat (n + 1) => eval program depth (.nat n :: env) (branches.getD 1 (.stuck ``Nat))
    | .ctor tag _ _ fields =>
      let env := (counts.getD tag 0).fold (init := env) fun i _ env =>
        fields.getD i .undefined :: env
      eval program depth env (branches.getD tag (.stuck .anonymous))
    | .str s =>
      spend s.utf8ByteSize
      eval program depth ((stringFields s).toList.reverseAux env) branches[0]!
    | _ => throw (.stuck .anonymous)
  | .letE value body => eval program depth ((← eval program (depth + 1) env value) :: env) body
  | .primitive op left right =>
    op.run (← operand! left) (← operand! right)
  | .all range body =>
    .ofBool <$> (← elementsOf (← eval program (depth + 1) env range)).allM fun element =>
      (·.isTrue) <$> eval program (depth + 1) (element :: env) body
  | .flatMap range body =>
    .ofList <$> (← elementsOf (← eval program (depth + 1) env range)).flatMapM fun element => do
      elementsOf (← eval program (depth + 1) (element :: env) body)
  | .native index => nativeFunctions[index]!.call env
  | .guessedBound =>
    return .nat (env.foldl (max · <| ·.largestNat guessedBoundDepth) 0 + guessedBoundMargin)
  | .stuck cause => throw (.stuck cause)

/-- Evaluates `codes`, of which the first have the values `done`. -/
partial def evalAll (program : @& Program) (depth : Nat) (env : @& List Value)
    (codes : @& Array Code) (done : Array Value) : EvalM (Array Value) := do
  if h : done.size < codes.size then
    evalAll program depth env codes (done.push (← operand! codes[done.size]))
  else return done

/-- Applies `fn` to the `args` from the index `start` on. -/
partial def apply (program : @& Program) (depth : Nat) (fn : Value) (args : @& Array Value)
    (start : Nat) : EvalM Value := do
  if start ≥ args.size then return fn
  match fn with
  | .closure arity body env =>
    let stop := min (start + arity) args.size
    let env := args.foldl (fun env arg => arg :: env) env start stop
    if stop < start + arity then return .closure (start + arity - stop) body env
    if stop == args.size then eval program (depth + 1) env body
    else apply program depth (← eval program (depth + 1) env body) args stop
  | .table _ keys results other =>
    let first := args[start]!
    if first.fingerprint == 0 then throw (.stuck ``Eq)
    let index := keys.findIdx (·.fingerprint == first.fingerprint)
    apply program depth (results.getD index other) args (start + 1)
  | _ => throw (.stuck .anonymous)

end

/-- Evaluates the closed code `fn`, and applies the result to `args`. -/
public def Program.call (program : Program) (fn : Code) (args : Array Value) : EvalM Value := do
  apply program 0 (← eval program 0 [] fn) args 0

end Interesting.Eval
