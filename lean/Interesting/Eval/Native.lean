module

public import Interesting.Eval.Value

/-!
The functions that the interpreter runs natively. Those on strings go through UTF-8 byte by byte, or
are opaque. Those on lists are what each access to an array would otherwise spend its steps on.
-/

namespace Interesting.Eval

/-- A type whose elements native functions can take and return. -/
class NativeType (α : Type) where
  /-- The interpreter's value for an element. -/
  toValue : α → Value
  /-- The element that a value represents. -/
  ofValue? : Value → Option α

open NativeType

instance : NativeType Nat := ⟨.nat, fun value => value.toInt?.map (·.toNat)⟩
instance : NativeType Int := ⟨.ofInt, Value.toInt?⟩
instance : NativeType Bool := ⟨.ofBool, (some ·.isTrue)⟩
instance : NativeType String := ⟨.str, fun | .str s => some s | _ => none⟩
instance : NativeType Char := ⟨.ofChar, (some <| .ofNat ·.wrappedNat)⟩
instance : NativeType UInt8 := ⟨(.ofUInt ·.toNat), (some <| .ofNat ·.wrappedNat)⟩
instance : NativeType UInt64 := ⟨(.ofUInt ·.toNat), (some <| .ofNat ·.wrappedNat)⟩

instance {α : Type} [NativeType α] : NativeType (List α) where
  toValue list := .ofList (list.toArray.map toValue)
  ofValue? value := value.elements.toList.mapM ofValue?

instance {α : Type} [NativeType α] : NativeType (Option α) where
  toValue option := .mkCtor option.isSome.toNat (option.toArray.map toValue)
  ofValue? value := value.fields[0]?.mapM ofValue?

instance : NativeType ByteArray where
  toValue bytes := .mkCtor 0 #[.mkCtor 0 #[toValue bytes.toList]]
  ofValue? value := do List.toByteArray <$> ofValue? (← (← value.fields[0]?).fields[0]?)

/-- A function that the interpreter does not run from its definition. -/
public structure NativeFunction where
  /-- The function's constant. -/
  name : Lean.Name
  /-- How many arguments the function takes. -/
  arity : Nat
  /-- Applies the function to its arguments, the last first. -/
  run : List Value → Option Value
  deriving Inhabited

variable {α β γ : Type} [NativeType α] [NativeType β] [NativeType γ]

/-- The native function of one argument. -/
def unary (name : Lean.Name) (f : α → β) : NativeFunction :=
  { name, arity := 1, run args := return toValue (f (← ofValue? (← args[0]?))) }

/-- The native function of two arguments. -/
def binary (name : Lean.Name) (f : α → β → γ) : NativeFunction where
  name
  arity := 2
  run args := return toValue (f (← ofValue? (← args[1]?)) (← ofValue? (← args[0]?)))

/-- The length of the list `list`, plus `done`. -/
partial def lengthOf (list : Value) (done := 0) : Nat :=
  if let .ctor 1 _ _ fields := list then lengthOf fields[1]! (done + 1) else done

/-- The element of the list `list` at `index`. -/
def elementAt? (list : Value) : (index : Nat) → Option Value
  | 0 => list.fields[0]?
  | index + 1 => list.fields[1]?.bind (elementAt? · index)

/-- The native functions, at the index that `Code.native` refers to. -/
public def nativeFunctions : Array NativeFunction := #[
  binary ``String.append String.append, binary ``String.push String.push,
  unary ``String.length String.length, unary ``String.utf8ByteSize String.utf8ByteSize,
  unary ``String.toList String.toList, unary ``String.ofList String.ofList,
  unary ``String.toLower String.toLower, unary ``String.toUpper String.toUpper,
  unary ``String.capitalize String.capitalize, unary ``String.decapitalize String.decapitalize,
  binary ``String.splitOn (String.splitOn · ·), binary ``String.intercalate String.intercalate,
  binary ``String.isPrefixOf String.isPrefixOf, unary ``String.isNat String.isNat,
  unary ``String.toNat? String.toNat?, unary ``String.toInt? String.toInt?,
  unary ``Nat.repr Nat.repr, unary ``Int.repr Int.repr,
  binary ``String.decidableLT fun a b : String => decide (a < b),
  unary ``String.hash String.hash, binary ``mixHash mixHash,
  { name := ``List.length, arity := 2, run args := return .nat (lengthOf (← args[0]?)) },
  { name := ``List.get, arity := 3
    run args := do elementAt? (← args[1]?) (← args[0]?).wrappedNat },
  { name := ``List.concat, arity := 3
    run args := return .ofList ((← args[1]?).elements.push (← args[0]?)) },
  { name := ``String.ofByteArray, arity := 2
    run args := return .str (← String.fromUTF8? (← ofValue? (← args[1]?))) }]

/-- The fields of a string as a structure: its bytes, and the proof that they are UTF-8. -/
public def stringFields (s : String) : Array Value :=
  #[toValue s.toByteArray, .undefined]

end Interesting.Eval
