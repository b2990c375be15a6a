module

public import Interesting.Eval.Value

/-!
The functions on strings that the interpreter runs natively. Their definitions go through UTF-8 byte
by byte, or are opaque.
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
  { name := ``String.ofByteArray, arity := 2
    run args := return .str (← String.fromUTF8? (← ofValue? (← args[1]?))) }]

/-- The fields of a string as a structure: its bytes, and the proof that they are UTF-8. -/
public def stringFields (s : String) : Array Value :=
  #[toValue s.toByteArray, .undefined]

end Interesting.Eval
