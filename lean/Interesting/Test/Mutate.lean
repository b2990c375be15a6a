module

public import Interesting.Test.Generate
import Interesting.Test.Simpler

/-!
Makes new test values from given ones. A value close to one that meets a rare hypothesis often meets
it too.
-/

open Interesting.Eval

namespace Interesting.Test

/-- A part of a value. -/
public structure Site where
  /-- The indices of the fields that lead to the part, the last first. -/
  path : List Nat := []
  /-- The part's domain. -/
  domain : Nat
  /-- The part. -/
  value : Value
  deriving Inhabited

/-- `site` and all parts under it, appended to `found`. -/
public partial def Tester.sites (tester : Tester) (site : Site) (found : Array Site := #[]) :
    Array Site := Id.run do
  let mut found := found.push site
  let some ({ fields, .. }, values) := tester.view? site.domain site.value | return found
  for field in fields, value in values, index in *...values.size do
    if let .data domain := field then
      found := tester.sites { path := index :: site.path, domain, value } found
  return found

/-- `value` with `new` in place of its part `site`, if that keeps the invariants of its type. -/
public def Tester.replace? (tester : Tester) (domain : Nat) (value : Value) (site : Site)
    (new : Value) : Option Value :=
  go domain value site.path.reverse
where
  /-- Follows the path from the outside in. -/
  go (domain : Nat) (value : Value) : List Nat → Option Value
    | [] => new
    | index :: path => do
      let (constructor, values) ← tester.view? domain value
      let .data inner ← constructor.fields[index]? | none
      tester.construct? constructor (values.set! index (← go inner values[index]! path))

/-- The value of `domain` for the number `n`, if `domain` is a type of numbers that has it. -/
public def Tester.number? (tester : Tester) (domain : Nat) (n : Int) : Option Value :=
  match tester.domains[domain]! with
  | .nat => n.toNat?.map .nat
  | .int => some (.ofInt n)
  | .fin bound => some (.ofFin (n % bound).toNat)
  | _ => none

/-- The number that `site` holds, if it is in a type of numbers. -/
public def Site.number? (site : Site) (tester : Tester) : Option Int :=
  if tester.domains[site.domain]! matches .nat | .int | .fin _ then site.value.toInt? else none

/-- `value` with one part generated anew, or wrapped in one more constructor. -/
public partial def Tester.mutate (tester : Tester) (scale : Scale) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  if let some (constructor, values) := tester.view? domain value then
    let isSameDomain : Field → Bool := fun | .data inner => inner == domain | _ => false
    -- Without a bias towards the recursive field, a change would rarely reach the end of a list.
    let recursive? := constructor.fields.findIdx? isSameDomain
    let anyIndex := randomBelow values.size.succ
    let index ← if ← oneIn 3 then recursive?.getDM anyIndex else anyIndex
    if let some (.data inner) := constructor.fields[index]? then
      let values := values.set! index (← tester.mutate scale inner values[index]!)
      return ← OptionT.mk (pure (tester.construct? constructor values))
    -- Otherwise `value` becomes a field of a new value.
    let fresh ← tester.generate { scale with size := 1 } domain
    let some (outer, values) := tester.view? domain fresh | return fresh
    let values := values.setIfInBounds (outer.fields.findIdx isSameDomain) value
    return (tester.construct? outer values).getD fresh
  tester.generate { scale with size := 1 } domain

/-- Above this power of two, `Tester.jitter` moves no number. -/
def maxJitterBits : Nat := 7

/-- The number at `site` moved up or down by a small power of two. Other values stay as they are. -/
def Tester.jitter (tester : Tester) (site : Site) : RandomM Value := do
  let some n := site.number? tester | return site.value
  let step : Int := 2 ^ (← randomBelow (← randomBelow maxJitterBits).succ)
  return (tester.number? site.domain (← pick #[n + step, n - step])).getD site.value

/--
`value` with one of its leaves replaced by a node like the leaf's parent, or with one of its numbers
moved. A sorted list or a search tree grows this way, and often stays sorted. With `deepens`, the
leaf is one of the deepest.
-/
public def Tester.grow (tester : Tester) (domain : Nat) (value : Value) (deepens := false) :
    OptionT RandomM Value := do
  let sites := tester.sites { domain, value }
  let replace (site : Site) (new : Value) :=
    OptionT.mk (pure (tester.replace? domain value site new))
  if ← oneIn 4 then
    let site ← pickOrFail (sites.filter (·.number? tester |>.isSome))
    return ← replace site (← tester.jitter site)
  let leaves := sites.filter fun { domain, value, path } =>
    tester.isRecursive domain && value.size == 1 && !path.isEmpty
  let depth := if deepens then leaves.foldl (max · ·.path.length) 0 else 0
  let leaf ← pickOrFail (leaves.filter (·.path.length ≥ depth))
  let some parent := sites.find? (·.path == leaf.path.tail) | failure
  let some (constructor, values) := tester.view? parent.domain parent.value | failure
  guard (parent.domain == leaf.domain)
  let values ← (constructor.fields.zip values).mapM fun
    | (.data domain, value) =>
      if domain == leaf.domain then pure leaf.value else do
        let site ← pickOrFail (tester.sites { domain, value })
        return (tester.replace? domain value site (← tester.jitter site)).getD value
    | (_, value) => pure value
  replace leaf (← OptionT.mk (pure (tester.construct? constructor values)))

/-- `value` with the data of two adjacent nodes swapped. For a list, that is a permutation. -/
partial def Tester.rearrange (tester : Tester) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  let some (constructor, values) := tester.view? domain value | failure
  let domainAt? (index : Nat) : Option Nat :=
    if let some (.data inner) := constructor.fields[index]? then some inner else none
  let recursive := (Array.range values.size).filter fun i => (domainAt? i).any tester.isRecursive
  let index ← pickOrFail recursive
  let construct (values : Array Value) := OptionT.mk (pure (tester.construct? constructor values))
  let swap : OptionT RandomM Value := do
    let .ctor childTag _ _ child := values[index]! | failure
    guard (domainAt? index == domain && childTag == constructor.tag)
    let withDataOf (node other : Array Value) := node.mapIdx fun i field =>
      if recursive.contains i then field else other[i]!
    construct ((withDataOf values child).set! index (← construct (withDataOf child values)))
  let descend : OptionT RandomM Value := do
    construct (values.set! index (← tester.rearrange (domainAt? index).get! values[index]!))
  if ← oneIn 3 then swap <|> descend else descend <|> swap

/-- A value that is related to `value` by one to three rearrangements, shrinks or mutations. -/
public def Tester.related (tester : Tester) (scale : Scale) (domain : Nat) (value : Value) :
    OptionT RandomM Value := do
  let way ← randomBelow 4
  (1 + (← randomBelow 3)).foldM (init := value) fun _ _ value => do
    if way == 0 then tester.rearrange domain value <|> pure value
    else if way == 1 then pick ((tester.shrink domain value).push value)
    else tester.mutate scale domain value

end Interesting.Test
