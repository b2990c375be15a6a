module

/-!
The values and the code of the tester's own interpreter. Lean's compiled code could loop, fill the
memory or do I/O, and nothing could stop it. This code can do none of these.
-/

public section

namespace Interesting.Suggest

/-- An operation that the interpreter does not take from its definition. -/
inductive Primitive where
  | /-- On numbers. It has no result if that would be huge. -/
    arithmetic (op : Nat → Nat → Option Nat)
  | /-- On numbers. -/ comparison (op : Nat → Nat → Bool)
  | /-- On any data. -/ equal
  | /-- `List.Perm`. -/ permutation
  | /-- `String.append`. -/ append
  | /-- `String.length`. -/ length

mutual

/-- A value. A proposition is a `Bool`. -/
inductive Value where
  | /-- A type, a proof, or the outcome of a computation that failed. -/ nothing
  | /-- A natural number. -/ nat (n : Nat)
  | /-- A string. -/ str (s : String)
  | /-- A constructor, by its index. -/
    ctor (tag : Nat) (hash : UInt64) (size : Nat) (fields : Array Value)
  | /-- A function that waits for `arity` arguments. -/
    closure (arity : Nat) (body : Code) (env : List Value)
  | /-- A generated function. -/ table (hash : UInt64) (keys results : Array Value) (other : Value)

/-- An expression without types. Variables are de Bruijn indices. -/
inductive Code where
  | /-- A constant. -/ value (v : Value)
  | /-- A variable. -/ var (index : Nat)
  | /-- A definition, by its place in the program. -/ global (index : Nat)
  | /-- A function. -/ lam (arity : Nat) (body : Code)
  | /-- An application. -/ app (fn : Code) (args : Array Code)
  | /-- A constructor. -/ ctor (tag : Nat) (fields : Array Code)
  | /-- A field. -/ proj (index : Nat) (of : Code)
  | /-- A branch for each constructor, and how many fields it binds. -/
    cases (of : Code) (fields : Array Nat) (branches : Array Code)
  | /-- A `let`. -/ bind (value body : Code)
  | /-- A primitive. -/ primitive (op : Primitive) (left right : Code)
  | /-- Whether `body` holds of all the members of a list, or of the numbers below a bound. -/
    all (range body : Code)
  | /-- A number above all those in scope. -/ bound
  | /-- What cannot be evaluated, by the constant that is to blame. -/ stuck (cause : Lean.Name)

end

instance : Inhabited Value := ⟨.nothing⟩
instance : Inhabited Code := ⟨.value .nothing⟩

namespace Value

/-- Equal values have one fingerprint. It is 0 for what cannot be compared. -/
def fingerprint : Value → UInt64
  | .nothing => 1
  | .nat n => mixHash (mixHash 2 (hash n)) (hash (n % 2147483647)) ||| 2
  | .str s => hash s ||| 2
  | .ctor _ hash .. | .table hash .. => hash
  | .closure .. => 0

/-- How many constructors and atoms it would have as a tree. -/
def size : Value → Nat
  | .ctor _ _ size _ => size
  | .str s => s.utf8ByteSize + 1
  | _ => 1

/-- One fingerprint for `values`, which is 0 if one of theirs is. -/
def mix (start : UInt64) (values : Array Value) : UInt64 :=
  values.foldl (init := mixHash 3 start ||| 2) fun hash value =>
    if hash == 0 || value.fingerprint == 0 then 0 else mixHash hash value.fingerprint ||| 2

/-- A constructor with its fields. Different tables may be one function, so none is compared. -/
def data (tag : Nat) (fields : Array Value) : Value :=
  .ctor tag (if fields.any (· matches .table ..) then 0 else mix tag.toUInt64 fields)
    (fields.foldl (· + ·.size) 1) fields

/-- A truth value. It serves as a `Decidable` too. -/
def ofBool (holds : Bool) : Value :=
  if holds then data 1 #[] else data 0 #[]

/-- Whether it is `true`. -/
def holds (value : Value) : Bool :=
  value matches .ctor 1 ..

/-- Whether a computation gave it. -/
def isDefined (value : Value) : Bool :=
  !(value matches .nothing)

/-- The members of a list. -/
partial def members (list : Value) (found : Array Value := #[]) : Array Value :=
  if let .ctor 1 _ _ fields := list then members fields[1]! (found.push fields[0]!) else found

/-- The largest number in it, as far as `depth`. -/
def largest : (depth : Nat) → Value → Nat
  | _, .nat n => n
  | depth + 1, .ctor _ _ size fields =>
    if size > 1000 then size else fields.foldl (max · <| largest depth ·) 0
  | depth + 1, .table _ keys results other =>
    (keys ++ results).foldl (max · <| largest depth ·) (largest depth other)
  | _, _ => 0

end Value

/-- `if condition then yes else no`. -/
def Code.ite (condition yes no : Code) : Code :=
  .cases condition #[0, 0] #[no, yes]

/-- A truth value. -/
def Code.ofBool (holds : Bool) : Code :=
  .value (.ofBool holds)

/-- The negation. -/
def Code.not (code : Code) : Code :=
  code.ite (.ofBool false) (.ofBool true)

end Interesting.Suggest
