module

/-!
The values and the code of the interpreter that runs tests. Lean's compiled code could loop, fill
the memory or do I/O, and nothing could stop it. Interpreted code can do none of these.
-/

public section

namespace Interesting.Eval

/-- A binary operation that the interpreter runs natively, and not from its definition. -/
inductive Primitive where
  /-- An operation on natural numbers. It gives `none` if the result would be huge. -/
  | arithmetic (op : Nat → Nat → Option Nat)
  /-- A comparison of natural numbers. -/
  | comparison (op : Nat → Nat → Bool)
  /-- Equality of any data. -/
  | equal
  /-- `List.Perm`. -/
  | permutation
  /-- `Multiset.ofList`, of the second operand. -/
  | multiset

mutual

/-- A value of the interpreter. A proposition is represented as a `Bool`. -/
inductive Value where
  /-- An erased type or proof, or the result of a computation that failed. -/
  | undefined
  /-- A natural number. -/
  | nat (n : Nat)
  /-- A string. -/
  | str (s : String)
  /-- The constructor with the index `tag`. `Value.mkCtor` computes `hash` and `size`. -/
  | ctor (tag : Nat) (hash : UInt64) (size : Nat) (fields : Array Value)
  /-- A function that waits for `arity` more arguments. -/
  | closure (arity : Nat) (body : Code) (env : List Value)
  /-- A generated function, which maps `keys` to `results`, and all else to `other`. -/
  | table (hash : UInt64) (keys results : Array Value) (other : Value)

/-- An expression without types. -/
inductive Code where
  /-- A constant value. -/
  | value (v : Value)
  /-- A variable, by its de Bruijn index. -/
  | var (index : Nat)
  /-- A definition, by its index in the program. -/
  | global (index : Nat)
  /-- A function of `arity` arguments. -/
  | lam (arity : Nat) (body : Code)
  /-- An application. -/
  | app (fn : Code) (args : Array Code)
  /-- The constructor with the index `tag`, applied to all its fields. -/
  | ctor (tag : Nat) (fields : Array Code)
  /-- A field of a structure. -/
  | proj (index : Nat) (struct : Code)
  /-- A case split. For each constructor there is a branch, and the number of fields it binds. -/
  | cases (major : Code) (fieldCounts : Array Nat) (branches : Array Code)
  /-- A `let`. -/
  | letE (value body : Code)
  /-- A primitive operation. -/
  | primitive (op : Primitive) (left right : Code)
  /-- Whether `body` holds for each element of the list `range`, or each number below `range`. -/
  | all (range body : Code)
  /-- The lists that `body` gives for each element of `range`, as in `all`, joined. -/
  | flatMap (range body : Code)
  /-- A function of `nativeFunctions`, by its index, applied to the innermost variables. -/
  | native (index : Nat)
  /-- A number above all numbers in scope, as the range of an unbounded quantifier. -/
  | guessedBound
  /-- Code that cannot be evaluated because of the constant `cause`. -/
  | stuck (cause : Lean.Name)

end

instance : Inhabited Value := ⟨.undefined⟩
instance : Inhabited Code := ⟨.value .undefined⟩

namespace Value

/--
A hash that stands in for the value in comparisons. It is 0 for a value that cannot be compared, 1
for `undefined`, and otherwise at least 2.
-/
def fingerprint : Value → UInt64
  | .undefined => 1
  | .nat n => mixHash (mixHash 2 (hash n)) (hash (n % 2147483647)) ||| 2
  | .str s => hash s ||| 2
  | .ctor _ hash .. | .table hash .. => hash
  | .closure .. => 0

/-- The number of constructors and atoms in a value, with shared parts counted each time. -/
def size : Value → Nat
  | .ctor _ _ size _ => size
  | .str s => s.utf8ByteSize + 1
  | _ => 1

/-- One fingerprint for `salt` and all `values`. It is 0 if one of them cannot be compared. -/
def fingerprintAll (salt : UInt64) (values : Array Value) : UInt64 :=
  values.foldl (init := mixHash 3 salt ||| 2) fun hash value =>
    if hash == 0 || value.fingerprint == 0 then 0 else mixHash hash value.fingerprint ||| 2

/--
The constructor `tag` applied to `fields`. With a table among the fields, the result cannot be
compared, since different tables may be the same function.
-/
def mkCtor (tag : Nat) (fields : Array Value) : Value :=
  .ctor tag (if fields.any (· matches .table ..) then 0 else fingerprintAll tag.toUInt64 fields)
    (fields.foldl (· + ·.size) 1) fields

/-- A hash of `elements` that does not depend on their order. It is 0 if one cannot be compared. -/
def fingerprintUnordered (elements : Array Value) : UInt64 :=
  if elements.any (·.fingerprint == 0) then 0
  else elements.foldl (· + mixHash 5 ·.fingerprint) 0 ||| 2

/-- A `Bool` as a value. The same value represents a proposition and a `Decidable` instance. -/
def ofBool (b : Bool) : Value :=
  if b then mkCtor 1 #[] else mkCtor 0 #[]

/-- The list of `elements` as a value. -/
def ofList (elements : Array Value) : Value :=
  elements.foldr (mkCtor 1 #[·, ·]) (mkCtor 0 #[])

/-- An `Int` as a value. -/
def ofInt : Int → Value
  | .ofNat n => mkCtor 0 #[.nat n]
  | .negSucc n => mkCtor 1 #[.nat n]

/-- The value `n : Fin _`. -/
def ofFin (n : Nat) : Value :=
  mkCtor 0 #[.nat n, .undefined]

/-- The value `n : UInt8`, or of another width. It wraps a `BitVec`, which wraps a `Fin`. -/
def ofUInt (n : Nat) : Value :=
  mkCtor 0 #[mkCtor 0 #[ofFin n]]

/-- A `Char` as a value. -/
def ofChar (char : Char) : Value :=
  mkCtor 0 #[ofUInt char.toNat, .undefined]

/-- The fields of a constructor value. Other values have none. -/
def fields : Value → Array Value
  | .ctor _ _ _ fields => fields
  | _ => #[]

/-- The number that a `Nat`, an `Int` or a `Fin` value represents. -/
def toInt? : Value → Option Int
  | .nat n | .ctor 0 _ _ #[.nat n] | .ctor 0 _ _ #[.nat n, .undefined] => some n
  | .ctor 1 _ _ #[.nat n] => some (.negSucc n)
  | _ => none

/-- Whether `value` is the truth value `true`. -/
def isTrue (value : Value) : Bool :=
  value matches .ctor 1 ..

/-- Whether `value` is anything but `undefined`. -/
def isDefined (value : Value) : Bool :=
  !(value matches .undefined)

/-- The elements of the list value `list`, appended to `found`. -/
partial def elements (list : Value) (found : Array Value := #[]) : Array Value :=
  if let .ctor 1 _ _ fields := list then elements fields[1]! (found.push fields[0]!) else found

/-- `largestNat` does not look into data of more than this size, and takes the size instead. -/
private def maxSearchedSize : Nat := 1000

/-- The largest number in a value, looking `depth` constructors deep. -/
def largestNat : (depth : Nat) → Value → Nat
  | _, .nat n => n
  | depth + 1, .ctor _ _ size fields =>
    if size > maxSearchedSize then size else fields.foldl (max · <| largestNat depth ·) 0
  | depth + 1, .table _ keys results other =>
    (keys ++ results).foldl (max · <| largestNat depth ·) (largestNat depth other)
  | _, _ => 0

/-- Within how many constructors a `Char`, a `BitVec` or an `Int64` holds its number. -/
private def wrapperDepth : Nat := 8

/-- The number inside a value such as a `Char`, a `Fin` or a `UInt8`. -/
def wrappedNat (value : Value) : Nat :=
  value.largestNat wrapperDepth

end Value

/-- The code for `if condition then yes else no`. -/
def Code.ite (condition yes no : Code) : Code :=
  .cases condition #[0, 0] #[no, yes]

/-- The code for `fn` applied to `args`, which may be empty. -/
def Code.mkApp (fn : Code) (args : Array Code) : Code :=
  if args.isEmpty then fn else .app fn args

/-- The code for a constant truth value. -/
def Code.ofBool (b : Bool) : Code :=
  .value (.ofBool b)

/-- The code for the negation of `code`. -/
def Code.not (code : Code) : Code :=
  code.ite (.ofBool false) (.ofBool true)

end Interesting.Eval
