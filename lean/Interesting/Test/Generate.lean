module

public import Interesting.Test.Domain
public import Interesting.Test.Literals
public import Interesting.Test.Random

/-! Generates random values of a domain. -/

open Interesting.Eval

namespace Interesting.Test

/-- How large random values are. -/
public structure Scale where
  /-- How many recursive constructors a value has, such as the length of a list. -/
  size : Nat
  /-- The largest ordinary number. -/
  range : Nat
  /-- What the definitions treat specially. These values and their neighbours are drawn too. -/
  literals : Literals := {}
  /--
  If given, a seed that picks about half of each type's constructors, and no others are used. Many
  faults need a few constructors many times over.
  -/
  swarm? : Option UInt64 := none

/-- A random number: one time in three next to a special number, and else within the range. -/
def Scale.number (scale : Scale) : RandomM Nat := do
  if scale.literals.numbers.isEmpty || !(← oneIn 3) then randomBelow (scale.range + 1)
  else return (← pick scale.literals.numbers) + (← randomBelow 3) - 1

/-- Characters of each kind, and of each length in UTF-8. A small range takes the first few. -/
def characters : Array Char :=
  #['a', 'b', ' ', 'A', '0', 'é', '\n', 'z', '1', '-', ',', '∀', '"', '\\', '/', '𝔽', '\x00']

/-- A random character. It may be one that the definitions mention. -/
def Scale.char (scale : Scale) : RandomM Char := do
  let special := scale.literals.numbers.map Char.ofNat ++
    scale.literals.strings.flatMap (·.toList.toArray)
  if !special.isEmpty && (← oneIn 2) then pick special else pick (characters.take (scale.range + 1))

/-- A random string. It may be, or hold, one that the definitions mention. -/
def Scale.string (scale : Scale) : RandomM String := do
  let length ← if scale.size > 0 then pure scale.size else randomBelow (min scale.range 3 + 1)
  let random := String.ofList (← (List.range length).mapM fun _ => scale.char)
  if scale.literals.strings.isEmpty || (← oneIn 2) then return random
  let special ← pick scale.literals.strings
  pick #[special, special, special ++ random, random ++ special]

/-- Those of the constructors `tags` of `domain` that the swarm allows, or all if it allows none. -/
def Scale.allowed (scale : Scale) (domain : Nat) (tags : Array Nat) : Array Nat := Id.run do
  let some seed := scale.swarm? | return tags
  let allowed := tags.filter fun tag => scramble (mixHash seed (hash (domain, tag))) % 2 == 0
  return if allowed.isEmpty then tags else allowed

/-- The function that maps `keys` to `results`, and all else to `other`. -/
public def mkTable (keys results : Array Value) (other : Value) : Value :=
  .table (Value.fingerprintAll other.fingerprint (keys ++ results)) keys results other

/--
If functions from `source` to `target` are relations or comparisons, the results that `≤`, `<` and
`=`, or `compare`, give for a smaller, an equal and a greater first argument. Tests need these,
since a random relation is hardly ever transitive.
-/
def Tester.orderResults (tester : Tester) (source target : Nat) : Array (Array Value) := Id.run do
  let .function _ second result := tester.domains[target]! | return #[]
  let relations := #[#[true, true, false], #[true, false, false], #[false, true, false]]
  if second != source then return #[]
  match tester.domains[result]! with
  | .prop => return relations.map (·.map .ofBool)
  | .data constructors _ =>
    match constructors[0]?.bind (·.fn.constName?) with
    | some ``Bool.false => return relations.map (·.map .ofBool)
    | some ``Ordering.lt => return #[#[0, 1, 2].map (.mkCtor · #[])]
    | _ => return #[]
  | _ => return #[]

/--
The relation that ranks `keys` by their position, with all other values tied after them. `results`
is one element of `Tester.orderResults`.
-/
def mkOrderTable (keys results : Array Value) : Value :=
  let byRank (result : Nat → Value) :=
    mkTable keys ((Array.range keys.size).map result) (result keys.size)
  byRank fun a => byRank fun b => results[(compare a b).ctorIdx]!

/-- How much deeper than `Scale.size` generation may recurse before it gives up. -/
def maxExtraDepth : Nat := 64

/-- The most keys that are drawn for a generated function. -/
def maxTableKeys : Nat := 24

/-- The largest `Scale.size` of the keys and the results of a generated function. -/
def maxTableEntrySize : Nat := 2

/--
How often generation tries to meet the invariants of a type. Every second try halves the size.
-/
def constructorTries : Nat := 8

/-- Whether `domain` is a user's own natural numbers: a constant and a successor. -/
public def Tester.isUnary (tester : Tester) (domain : Nat) : Bool :=
  if let .data #[a, b] true := tester.domains[domain]! then
    if let #[.data inner] := a.fields ++ b.fields then inner == domain else false
  else false

/-- The largest unary number inside another value. Arithmetic on larger ones takes many steps. -/
def maxUnaryElement : Nat := 5

/-- A random value of `domain`. Fails if the type is empty, or its invariants are hard to meet. -/
public partial def Tester.generate (tester : Tester) (scale : Scale) (domain : Nat)
    (fuel? : Option Nat := none) : OptionT RandomM Value := do
  let fuel + 1 := fuel?.getD (scale.size + maxExtraDepth) | failure
  match tester.domains[domain]! with
  | .nat => .nat <$> scale.number
  | .int => return .mkCtor (← randomBelow 2) #[.nat (← scale.number)]
  | .prop => return .ofBool (← oneIn 2)
  | .string => .str <$> scale.string
  | .char => .ofChar <$> scale.char
  | .fin bound =>
    let small := (← scale.number) % bound
    -- The middle of the range holds the least and the greatest signed integer.
    let middle ← pick #[(bound / 2 + small) % bound, bound / 2 - 1 - small]
    return .ofFin (← pick #[small, small, bound - 1 - small, middle, ← randomBelow bound])
  | .function _ source target =>
    let entry (domain : Nat) :=
      tester.generate { scale with size := min scale.size maxTableEntrySize } domain fuel
    let mut keys := #[]
    for _ in *...(min maxTableKeys (3 * scale.range + 3)) do
      let key ← entry source
      guard (key.fingerprint > 1 && !(key matches .table ..))
      unless keys.any (Value.fingerprint · == key.fingerprint) do keys := keys.push key
    let orders := tester.orderResults source target
    if !orders.isEmpty then
      if ← oneIn 2 then return mkOrderTable keys (← pick orders)
    -- A random predicate holds of all elements of hardly any list, so some hold nearly everywhere.
    if tester.domains[target]! matches .prop then
      if ← oneIn 2 then
        return mkTable keys (← keys.mapM fun _ => return .ofBool !(← oneIn 8)) (.ofBool true)
    return mkTable keys (← keys.mapM fun _ => entry target) (← entry target)
  | .data constructors _ =>
    -- A unary number is an element like any other number, and takes none of its container's size.
    let isElement (inner : Nat) := inner != domain && tester.isUnary inner
    let isRecursive : Field → Bool := fun
      | .data inner => tester.isRecursive inner && !isElement inner
      | _ => false
    let branching (tag : Nat) := constructors[tag]!.fields.countP isRecursive
    let tags := Array.range constructors.size
    let fewest := tags.foldl (min · <| branching ·) (branching 0)
    let tags := tags.filter fun tag =>
      if scale.size == 0 then branching tag == fewest
      else branching tag > 0 || tags.all (branching · == 0)
    let tags := if constructors.size > 2 then scale.allowed domain tags else tags
    for attempt in *...constructorTries do
      let tag ← pick tags
      -- The recursive fields share the size that this constructor leaves.
      let mut sizeLeft := scale.size >>> (attempt / 2) - min 1 (constructors.size - 1)
      let mut (fieldsLeft, values) := (branching tag, #[])
      for field in constructors[tag]!.fields do
        let .data domain := field | values := values.push .undefined
        let size ← if isElement domain then randomBelow (min scale.range maxUnaryElement + 1)
          else if !isRecursive field then pure 0
          else if fieldsLeft == 1 then pure sizeLeft else randomBelow (sizeLeft + 1)
        if isRecursive field then (sizeLeft, fieldsLeft) := (sizeLeft - size, fieldsLeft - 1)
        values := values.push (← tester.generate { scale with size } domain fuel)
      if let some value := tester.construct? constructors[tag]! values then return value
    failure

/-- How many values `Tester.smallest` draws. -/
def smallDraws : Nat := 48

/-- The `count` smallest among many values of `domain`, drawn with sizes to 2 and numbers to 3. -/
public def Tester.smallest (tester : Tester) (domain count : Nat) : RandomM (Array Value) := do
  let mut found := #[]
  for draw in *...smallDraws do
    let scale := { size := draw % 3, range := 4 * draw / smallDraws }
    if let some value ← (tester.generate scale domain).run then
      unless found.any (Value.fingerprint · == value.fingerprint) do found := found.push value
  let measure (value : Value) := value.size + value.wrappedNat
  return (found.insertionSort (measure · < measure ·)).take count

end Interesting.Test
