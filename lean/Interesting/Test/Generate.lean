module

public import Interesting.Test.Domain

/-! Makes random values of a domain, and values near a given one. -/

namespace Interesting.Suggest

/-- A computation that draws from a seeded stream. -/
public abbrev RandomM := StateM UInt64

/-- A number below `bound`, which must be positive. -/
public def below (bound : Nat) : RandomM Nat :=
  modifyGet fun state => ((hash64 state >>> 16).toNat % bound, state + 1)
where
  /-- One round of mixing leaves neighbouring states alike. -/
  hash64 (state : UInt64) : UInt64 := mixHash (mixHash 7 state) (mixHash state 11)

/-- One of `choices`, which must not be empty. -/
public def pick {α : Type} [Inhabited α] {m : Type → Type} [Monad m] [MonadLiftT RandomM m]
    (choices : Array α) : m α :=
  return choices[← below choices.size]!

/-- How large random values are. -/
public structure Scale where
  /-- How many recursive constructors a value has. -/
  size : Nat
  /-- The largest ordinary number. -/
  range : Nat
  /-- Numbers that the definitions treat specially. -/
  landmarks : Array Nat := #[]

def Scale.number (scale : Scale) : RandomM Nat := do
  if scale.landmarks.isEmpty || (← below 3) > 0 then below (scale.range + 1)
  else return (← pick scale.landmarks) + (← below 3) - 1

def fin (n : Nat) : Value :=
  .data 0 #[.nat n, .nothing]

def table (keys results : Array Value) (other : Value) : Value :=
  .table (Value.mix other.fingerprint (keys ++ results)) keys results other

/--
If functions from `source` to `target` are relations or comparisons, what the orderly ones answer
for less, equal and greater. One that is drawn at random is hardly ever transitive.
-/
def Lab.orders (lab : Lab) (source target : Nat) : Array (Array Value) := Id.run do
  let .function _ second answer := lab.domains[target]! | return #[]
  let relations := #[#[true, true, false], #[true, false, false], #[false, true, false]]
  if second != source then return #[]
  match lab.domains[answer]! with
  | .prop => return relations.map (·.map .ofBool)
  | .data constructors _ =>
    match constructors[0]?.bind (·.fn.constName?) with
    | some ``Bool.false => return relations.map (·.map .ofBool)
    | some ``Ordering.lt => return #[#[0, 1, 2].map (.data · #[])]
    | _ => return #[]
  | _ => return #[]

/-- The order in which `keys` stand, with all other values in a tie after them. -/
def orderTable (keys answers : Array Value) : Value :=
  let byRank (result : Nat → Value) :=
    table keys ((Array.range keys.size).map result) (result keys.size)
  byRank fun a => byRank fun b => answers[(compare a b).ctorIdx]!

/-- How many steps the check of an invariant may take. -/
def invariantSteps : Nat := 1000

/-- The constructor `tag` on `values`, if they meet its invariants. -/
def Lab.build? (lab : Lab) (constructor : Constructor) (tag : Nat) (values : Array Value) :
    Option Value := do
  for field in constructor.fields, index in 0...values.size do
    if let .proof holds := field then
      let .ok truth _ :=
        (lab.compiler.program.call holds (values.take index)).run invariantSteps | none
      guard truth.holds
  return .data tag values

/-- A random value. There may be none, if invariants are hard to meet or the type is empty. -/
public partial def Lab.generate (lab : Lab) (scale : Scale) (domain : Nat) (depth := 0) :
    OptionT RandomM Value := do
  guard (depth < scale.size + 64)
  match lab.domains[domain]! with
  | .nat => .nat <$> scale.number
  | .int => return .data (← below 2) #[.nat (← scale.number)]
  | .prop => return .ofBool ((← below 2) == 0)
  | .string => return .str (← pick (#["x", "y", "", "z", "xy", "A b"].take (scale.range + 1)))
  | .char =>
    let char ← pick (#['a', 'b', ' ', 'A', '0', 'z', '\n', 'é'].take (scale.range + 1))
    return .data 0 #[.data 0 #[.data 0 #[fin char.toNat]], .nothing]
  | .fin bound =>
    let small := (← scale.number) % bound
    return fin (← pick #[small, small, bound - 1 - small, ← below bound])
  | .function _ source target =>
    let part (domain : Nat) :=
      lab.generate { scale with size := min scale.size 2 } domain (depth + 1)
    let mut keys := #[]
    for _ in *...(min 24 (3 * scale.range + 3)) do
      let key ← part source
      guard (key.fingerprint > 1 && !(key matches .table ..))
      unless keys.any (Value.fingerprint · == key.fingerprint) do keys := keys.push key
    let orders := lab.orders source target
    if !orders.isEmpty then
      if (← below 2) == 0 then return orderTable keys (← pick orders)
    return table keys (← keys.mapM fun _ => part target) (← part target)
  | .data constructors _ =>
    let grows : Field → Bool := fun | .data domain => lab.grows domain | _ => false
    let branching (tag : Nat) := constructors[tag]!.fields.countP grows
    let tags := Array.range constructors.size
    let fewest := tags.foldl (min · <| branching ·) (branching 0)
    let tags := tags.filter fun tag =>
      if scale.size == 0 then branching tag == fewest else branching tag > 0 || !lab.grows domain
    for attempt in *...8 do
      let tag ← pick tags
      let mut left := scale.size >>> (attempt / 2) - min 1 (constructors.size - 1)
      let mut (sharing, values) := (branching tag, #[])
      for field in constructors[tag]!.fields do
        let .data domain := field | values := values.push .nothing
        let size ←
          if !grows field then pure 0 else if sharing == 1 then pure left else below (left + 1)
        if grows field then (left, sharing) := (left - size, sharing - 1)
        values := values.push (← lab.generate { scale with size } domain (depth + 1))
      if let some value := lab.build? constructors[tag]! tag values then return value
    failure

/-- `value` with one part made anew. What is near a rare case is often one too. -/
public partial def Lab.mutate (lab : Lab) (scale : Scale) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  if let (.data constructors _, .ctor tag _ _ values) := (lab.domains[domain]!, value) then
    -- Mostly the change goes on down a long value, or it would hardly ever reach the end.
    let deep? :=
      constructors[tag]!.fields.findIdx? fun | .data inner => inner == domain | _ => false
    let place ←
      if (← below 3) == 0 then deep?.getDM (below values.size.succ) else below values.size.succ
    if let some (.data inner) := constructors[tag]!.fields[place]? then
      let values := values.set! place (← lab.mutate scale inner values[place]!)
      return ← OptionT.mk (pure (lab.build? constructors[tag]! tag values))
    -- Or it becomes a part of a new value.
    if let fresh@(.ctor tag _ _ values) ← lab.generate { scale with size := 1 } domain then
      let own := constructors[tag]!.fields.findIdx fun | .data inner => inner == domain | _ => false
      return (lab.build? constructors[tag]! tag (values.setIfInBounds own value)).getD fresh
  lab.generate { scale with size := 1 } domain

/-- `value`, where two neighbours have traded their data. It is a list's permutation. -/
public partial def Lab.rearrange (lab : Lab) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  let (.data constructors _, .ctor tag _ _ values) := (lab.domains[domain]!, value) | failure
  let fields := constructors[tag]!.fields
  let inner? (place : Nat) : Option Nat :=
    if let some (.data inner) := fields[place]? then some inner else none
  let places := (Array.range values.size).filter fun place => (inner? place).any lab.grows
  guard !places.isEmpty
  let place ← pick places
  let build (values : Array Value) := OptionT.mk (pure (lab.build? constructors[tag]! tag values))
  let trade : OptionT RandomM Value := do
    let .ctor own _ _ below := values[place]! | failure
    guard (inner? place == domain && own == tag)
    let mix (rest data : Array Value) := rest.mapIdx fun place part =>
      if places.contains place then part else data[place]!
    build ((mix values below).set! place (← build (mix below values)))
  let descend : OptionT RandomM Value := do
    build (values.set! place (← lab.rearrange (inner? place).get! values[place]!))
  if (← below 3) == 0 then trade <|> descend else descend <|> trade

def smallerNumbers (n : Nat) : Array Nat :=
  if n ≤ 64 then Array.range n else #[0, n / 2, n - 1]

/-- Values that are a step simpler than `value`, the simplest first. -/
public partial def Lab.shrink (lab : Lab) (domain : Nat) (value : Value) : Array Value :=
  match lab.domains[domain]!, value with
  | .nat, .nat n => (smallerNumbers n).map .nat
  | .int, .ctor tag _ _ #[.nat n] =>
    (if tag == 1 then #[Value.data 0 #[.nat n]] else #[]) ++
      (smallerNumbers n).map (.data tag #[.nat ·])
  | .string, .str s => if s.isEmpty then #[] else #[.str "", .str (s.drop 1).copy]
  | .fin _, _ => (smallerNumbers (value.largest 1)).map fin
  | .function _ _ target, .table _ keys results other =>
    (if keys.isEmpty then #[] else results.map (table #[] #[])) ++
      keys.mapIdx (fun i _ =>
        table (keys.eraseIdxIfInBounds i) (results.eraseIdxIfInBounds i) other) ++
      (lab.shrink target other).map (table keys results) ++
      (results.mapIdx fun i result =>
        (lab.shrink target result).map fun less => table keys (results.set! i less) other).flatten
  | .data constructors _, .ctor tag _ _ values => Id.run do
    let bare := (Array.range constructors.size).filter fun other =>
      constructors[other]!.fields.isEmpty && (other < tag || !values.isEmpty)
    let mut (parts, changed) := (bare.map (Value.data · #[]), #[])
    for field in constructors[tag]!.fields, part in values, place in *...values.size do
      let .data inner := field | continue
      if inner == domain then parts := parts.push part
      changed := changed ++ (lab.shrink inner part).filterMap fun less =>
        lab.build? constructors[tag]! tag (values.set! place less)
    return parts ++ changed
  | _, _ => #[]

/-- A value that is like `value`: a part of it, a rearrangement, or it with a change. -/
public def Lab.relative (lab : Lab) (scale : Scale) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  let way ← below 4
  (1 + (← below 3)).foldM (init := value) fun _ _ value => do
    if way == 0 then lab.rearrange domain value <|> pure value
    else if way == 1 then pick ((lab.shrink domain value).push value)
    else lab.mutate scale domain value

/-- The `count` smallest values of `domain` that turn up among many small ones. -/
public def Lab.smallest (lab : Lab) (domain count : Nat) : RandomM (Array Value) := do
  let mut found := #[]
  for draw in *...48 do
    if let some value ← (lab.generate { size := draw % 3, range := draw / 12 } domain).run then
      unless found.any (Value.fingerprint · == value.fingerprint) do found := found.push value
  let bulk (value : Value) := value.size + value.largest 8
  return (found.insertionSort (bulk · < bulk ·)).take count

end Interesting.Suggest
