module

public import Interesting.Eval.Value

/-! Runs code within limits on its steps, its depth, and the size of its values. -/

namespace Interesting.Suggest

/-- The code of each definition. -/
public abbrev Program := Array Code

/-- Why a computation gave no value. -/
public inductive Failure where
  | /-- It went past a limit. -/ exhausted
  | /-- It met a constant that has no definition to run. -/ stuck (cause : Lean.Name)
  deriving Inhabited

/-- A computation, with the steps that it has left. A step is a call. -/
public abbrev EvalM := EStateM Failure Nat

def deepest : Nat := 6000
def largestValue : Nat := 20000

def lookup : @& List Value → Nat → Value
  | value :: _, 0 => value
  | _ :: env, index + 1 => lookup env index
  | [], _ => .nothing

@[inline] def spend (steps : Nat) : EvalM Unit := do
  if (← get) < steps then set 0; throw .exhausted
  modify (· - steps)

def Primitive.run : Primitive → Value → Value → EvalM Value
  | .arithmetic op, .nat a, .nat b => (op a b).elim (throw .exhausted) (pure <| .nat ·)
  | .comparison op, .nat a, .nat b => return .ofBool (op a b)
  | .equal, a, b =>
    if a.fingerprint ≤ 1 || b.fingerprint ≤ 1 || a matches .table .. then throw (.stuck ``Eq)
    else return .ofBool (a.fingerprint == b.fingerprint)
  | .permutation, a, b => do
    if a.fingerprint == 0 || b.fingerprint == 0 then throw (.stuck ``List.Perm)
    spend (a.size + b.size)
    let sum (list : Value) := list.members.foldl (· + mixHash 5 ·.fingerprint) 0
    return .ofBool (sum a == sum b)
  | .append, .str a, .str b => do
    spend (a.utf8ByteSize + b.utf8ByteSize)
    return .str (a ++ b)
  | .length, .str s, _ => return .nat s.length
  | _, _, _ => throw (.stuck .anonymous)

set_option hygiene false in
/-- Evaluates an operand. Most are variables, and a call would allocate their result. -/
local macro "operand!" code:term:max : term =>
  `(match ($code : Code) with
    | .var index => pure (lookup env index)
    | .value value => pure value
    | code => eval program (depth + 1) env code)

mutual

partial def eval (program : @& Program) (depth : Nat) (env : List Value) (code : @& Code) :
    EvalM Value := do
  if depth > deepest then throw .exhausted
  match code with
  | .value value => return value
  | .var index => return lookup env index
  | .global index => eval program (depth + 1) [] program[index]!
  | .lam arity body => return .closure arity body env
  | .app fn args =>
    spend 1
    apply program depth (← operand! fn) (← evalAll program depth env args (.mkEmpty args.size)) 0
  | .ctor tag fields =>
    let value := Value.data tag (← evalAll program depth env fields (.mkEmpty fields.size))
    if value.size > largestValue then throw .exhausted else return value
  | .proj index of =>
    let .ctor _ _ _ fields ← eval program (depth + 1) env of | throw (.stuck .anonymous)
    return fields.getD index .nothing
  | .cases of counts branches =>
    match ← operand! of with
    | .nat 0 => eval program depth env branches[0]!
    | .nat (n + 1) => eval program depth (.nat n :: env) (branches.getD 1 (.stuck ``Nat))
    | .ctor tag _ _ fields =>
      let env := (counts.getD tag 0).fold (init := env) fun i _ env => fields.getD i .nothing :: env
      eval program depth env (branches.getD tag (.stuck .anonymous))
    | _ => throw (.stuck .anonymous)
  | .bind value body => eval program depth ((← eval program (depth + 1) env value) :: env) body
  | .primitive op left right =>
    op.run (← operand! left) (← operand! right)
  | .all range body =>
    let members ← match ← eval program (depth + 1) env range with
      | .nat n => do spend n; pure (Array.ofFn (n := n) (.nat ·))
      | list => do spend list.size; pure list.members
    .ofBool <$> members.allM fun member =>
      (·.holds) <$> eval program (depth + 1) (member :: env) body
  | .bound => return .nat (env.foldl (max · <| ·.largest 64) 0 + 3)
  | .stuck cause => throw (.stuck cause)

partial def evalAll (program : @& Program) (depth : Nat) (env : @& List Value)
    (codes : @& Array Code) (done : Array Value) : EvalM (Array Value) := do
  if h : done.size < codes.size then
    evalAll program depth env codes (done.push (← operand! codes[done.size]))
  else return done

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
    let place := keys.findIdx (·.fingerprint == first.fingerprint)
    apply program depth (results.getD place other) args (start + 1)
  | _ => throw (.stuck .anonymous)

end

/-- Applies `fn` to `args`. -/
public def Program.call (program : Program) (fn : Code) (args : Array Value) : EvalM Value := do
  apply program 0 (← eval program 0 [] fn) args 0

end Interesting.Suggest
