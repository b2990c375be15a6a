module

public import Interesting.Test.Domain

/-! Generates random values of a domain, and mutates, rearranges and shrinks given ones. -/

open Interesting.Eval

namespace Interesting.Test

/-- A computation that draws from a seeded stream of random numbers. -/
public abbrev RandomM := StateM UInt64

/-- A random number below `bound`, which must be positive. -/
public def randomBelow (bound : Nat) : RandomM Nat :=
  modifyGet fun state => ((scramble state >>> 16).toNat % bound, state + 1)
where
  /-- Mixes twice, since one round leaves neighbouring states alike. -/
  scramble (state : UInt64) : UInt64 := mixHash (mixHash 7 state) (mixHash state 11)

/-- `true` with the probability `1 / n`. -/
public def oneIn (n : Nat) : RandomM Bool :=
  return (← randomBelow n) == 0

/-- A random element of `choices`, which must not be empty. -/
public def pick {α : Type} [Inhabited α] {m : Type → Type} [Monad m] [MonadLiftT RandomM m]
    (choices : Array α) : m α :=
  return choices[← randomBelow choices.size]!

/-- How large random values are. -/
public structure Scale where
  /-- How many recursive constructors a value has, such as the length of a list. -/
  size : Nat
  /-- The largest ordinary number. -/
  range : Nat
  /-- Numbers that the definitions treat specially. These and their neighbours are drawn too. -/
  specialNumbers : Array Nat := #[]

/-- A random number: one time in three next to a special number, and else within the range. -/
def Scale.number (scale : Scale) : RandomM Nat := do
  if scale.specialNumbers.isEmpty || !(← oneIn 3) then randomBelow (scale.range + 1)
  else return (← pick scale.specialNumbers) + (← randomBelow 3) - 1

/-- The value `n : Fin _`. -/
def mkFin (n : Nat) : Value :=
  .mkCtor 0 #[.nat n, .undefined]

/-- The function that maps `keys` to `results`, and all else to `other`. -/
def mkTable (keys results : Array Value) (other : Value) : Value :=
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

/-- The step limit for checking one proof field of a constructor. -/
def invariantSteps : Nat := 1000

/-- The constructor `tag` applied to `values`, if they meet the invariants in its proof fields. -/
def Tester.construct? (tester : Tester) (constructor : Constructor) (tag : Nat)
    (values : Array Value) : Option Value := do
  for field in constructor.fields, index in 0...values.size do
    if let .proof invariant := field then
      let .ok result _ :=
        (tester.compiler.program.call invariant (values.take index)).run invariantSteps | none
      guard result.isTrue
  return .mkCtor tag values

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
def Tester.isUnary (tester : Tester) (domain : Nat) : Bool :=
  if let .data #[a, b] true := tester.domains[domain]! then
    if let #[.data inner] := a.fields ++ b.fields then inner == domain else false
  else false

/-- The largest unary number inside another value. Arithmetic on larger ones takes many steps. -/
def maxUnaryElement : Nat := 5

/-- A random value of `domain`. Fails if the type is empty, or its invariants are hard to meet. -/
public partial def Tester.generate (tester : Tester) (scale : Scale) (domain : Nat) (depth := 0) :
    OptionT RandomM Value := do
  guard (depth < scale.size + maxExtraDepth)
  match tester.domains[domain]! with
  | .nat => .nat <$> scale.number
  | .int => return .mkCtor (← randomBelow 2) #[.nat (← scale.number)]
  | .prop => return .ofBool (← oneIn 2)
  | .string => return .str (← pick (#["x", "y", "", "z", "xy", "A b"].take (scale.range + 1)))
  | .char =>
    let char ← pick (#['a', 'b', ' ', 'A', '0', 'z', '\n', 'é'].take (scale.range + 1))
    -- A `Char` wraps a `UInt32`, which wraps a `BitVec`, which wraps a `Fin`.
    return .mkCtor 0 #[.mkCtor 0 #[.mkCtor 0 #[mkFin char.toNat]], .undefined]
  | .fin bound =>
    let small := (← scale.number) % bound
    return mkFin (← pick #[small, small, bound - 1 - small, ← randomBelow bound])
  | .function _ source target =>
    let entry (domain : Nat) :=
      tester.generate { scale with size := min scale.size maxTableEntrySize } domain (depth + 1)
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
        values := values.push (← tester.generate { scale with size } domain (depth + 1))
      if let some value := tester.construct? constructors[tag]! tag values then return value
    failure

/--
`value` with one part generated anew, or wrapped in one more constructor. A mutation of a value that
meets a rare hypothesis often meets it too.
-/
public partial def Tester.mutate (tester : Tester) (scale : Scale) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  if let (.data constructors _, .ctor tag _ _ values) := (tester.domains[domain]!, value) then
    let isSameDomain : Field → Bool := fun | .data inner => inner == domain | _ => false
    -- Without a bias towards the recursive field, a change would rarely reach the end of a list.
    let recursive? := constructors[tag]!.fields.findIdx? isSameDomain
    let anyIndex := randomBelow values.size.succ
    let index ← if ← oneIn 3 then recursive?.getDM anyIndex else anyIndex
    if let some (.data inner) := constructors[tag]!.fields[index]? then
      let values := values.set! index (← tester.mutate scale inner values[index]!)
      return ← OptionT.mk (pure (tester.construct? constructors[tag]! tag values))
    -- Otherwise `value` becomes a field of a new value.
    if let fresh@(.ctor tag _ _ values) ← tester.generate { scale with size := 1 } domain then
      let values := values.setIfInBounds (constructors[tag]!.fields.findIdx isSameDomain) value
      return (tester.construct? constructors[tag]! tag values).getD fresh
  tester.generate { scale with size := 1 } domain

/-- `value` with the data of two adjacent nodes swapped. For a list, that is a permutation. -/
public partial def Tester.rearrange (tester : Tester) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  let (.data constructors _, .ctor tag _ _ values) := (tester.domains[domain]!, value) | failure
  let fields := constructors[tag]!.fields
  let domainAt? (index : Nat) : Option Nat :=
    if let some (.data inner) := fields[index]? then some inner else none
  let recursive := (Array.range values.size).filter fun i => (domainAt? i).any tester.isRecursive
  guard !recursive.isEmpty
  let index ← pick recursive
  let construct (values : Array Value) :=
    OptionT.mk (pure (tester.construct? constructors[tag]! tag values))
  let swap : OptionT RandomM Value := do
    let .ctor childTag _ _ child := values[index]! | failure
    guard (domainAt? index == domain && childTag == tag)
    let withDataOf (node other : Array Value) := node.mapIdx fun i field =>
      if recursive.contains i then field else other[i]!
    construct ((withDataOf values child).set! index (← construct (withDataOf child values)))
  let descend : OptionT RandomM Value := do
    construct (values.set! index (← tester.rearrange (domainAt? index).get! values[index]!))
  if ← oneIn 3 then swap <|> descend else descend <|> swap

/-- Up to this number, shrinking tries every smaller number. -/
def maxExhaustiveShrink : Nat := 64

/-- The numbers that shrinking tries in place of `n`. -/
def smallerNumbers (n : Nat) : Array Nat :=
  if n ≤ maxExhaustiveShrink then Array.range n else #[0, n / 2, n - 1]

/-- The values that are one step simpler than `value`, the simplest first. -/
public partial def Tester.shrink (tester : Tester) (domain : Nat) (value : Value) : Array Value :=
  match tester.domains[domain]!, value with
  | .nat, .nat n => (smallerNumbers n).map .nat
  | .int, .ctor tag _ _ #[.nat n] =>
    (if tag == 1 then #[Value.mkCtor 0 #[.nat n]] else #[]) ++
      (smallerNumbers n).map (.mkCtor tag #[.nat ·])
  | .string, .str s => if s.isEmpty then #[] else #[.str "", .str (s.drop 1).copy]
  | .fin _, _ => (smallerNumbers (value.largestNat 1)).map mkFin
  | .function _ _ target, .table _ keys results other =>
    (if keys.isEmpty then #[] else results.map (mkTable #[] #[])) ++
      keys.mapIdx (fun i _ =>
        mkTable (keys.eraseIdxIfInBounds i) (results.eraseIdxIfInBounds i) other) ++
      (tester.shrink target other).map (mkTable keys results) ++
      (results.mapIdx fun i result => (tester.shrink target result).map fun simpler =>
        mkTable keys (results.set! i simpler) other).flatten
  | .data constructors _, .ctor tag _ _ values => Id.run do
    let constants := (Array.range constructors.size).filter fun other =>
      constructors[other]!.fields.isEmpty && (other < tag || !values.isEmpty)
    let mut (parts, changed) := (constants.map (Value.mkCtor · #[]), #[])
    for field in constructors[tag]!.fields, part in values, index in *...values.size do
      let .data inner := field | continue
      if inner == domain then parts := parts.push part
      changed := changed ++ (tester.shrink inner part).filterMap fun simpler =>
        tester.construct? constructors[tag]! tag (values.set! index simpler)
    return parts ++ changed
  | _, _ => #[]

/-- A value that is related to `value` by one to three rearrangements, shrinks or mutations. -/
public def Tester.related (tester : Tester) (scale : Scale) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  let way ← randomBelow 4
  (1 + (← randomBelow 3)).foldM (init := value) fun _ _ value => do
    if way == 0 then tester.rearrange domain value <|> pure value
    else if way == 1 then pick ((tester.shrink domain value).push value)
    else tester.mutate scale domain value

/-- How many values `Tester.smallest` draws. -/
def smallDraws : Nat := 48

/-- The `count` smallest among many values of `domain`, drawn with sizes to 2 and numbers to 3. -/
public def Tester.smallest (tester : Tester) (domain count : Nat) : RandomM (Array Value) := do
  let mut found := #[]
  for draw in *...smallDraws do
    let scale := { size := draw % 3, range := 4 * draw / smallDraws }
    if let some value ← (tester.generate scale domain).run then
      unless found.any (Value.fingerprint · == value.fingerprint) do found := found.push value
  let measure (value : Value) := value.size + value.largestNat wrapperDepth
  return (found.insertionSort (measure · < measure ·)).take count

end Interesting.Test
