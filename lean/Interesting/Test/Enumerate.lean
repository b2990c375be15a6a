module

public import Interesting.Test.Generate

/-!
Lists all cases in order of size. With many constructors, random values miss most of the small ones.
-/

open Interesting.Eval

namespace Interesting.Test

/-- The values that were listed so far, by their domain and their size. -/
abbrev Listed := Std.HashMap (Nat × Nat) (Array Value)

/-- The monad in which values are listed. -/
abbrev EnumerateM := StateT Listed RandomM

/-- How many values of a type without constructors are listed. Each is one larger than the last. -/
def plainValues : Nat := 4

/-- The largest size of a case. -/
def maxEnumeratedSize : Nat := 12

mutual

/-- Up to `limit` values of `domain` of exactly `size`, to which each recursive field adds one. -/
partial def valuesOfSize (tester : Tester) (limit domain size : Nat) :
    EnumerateM (Array Value) := do
  if let some known := (← getThe Listed)[(domain, size)]? then return known
  let values ← match tester.domains[domain]! with
    | .data constructors _ => constructors.flatMapM fun constructor => do
      let own := constructor.fields.countP fun
        | .data inner => tester.isRecursive inner
        | .proof _ => false
      if size < own then return #[]
      let tuples ← tuplesOfSize tester limit constructor.fields.toList (size - own)
      return tuples.filterMap (tester.construct? constructor ·.toArray)
    | _ =>
      if size < plainValues then (·[size]?.toArray) <$> tester.smallest domain plainValues
      else pure #[]
  modifyThe Listed (·.insert (domain, size) (values.take limit))
  return values.take limit

/-- Up to `limit` ways to fill `fields` with values whose sizes add up to `size`. -/
partial def tuplesOfSize (tester : Tester) (limit : Nat) (fields : List Field) (size : Nat) :
    EnumerateM (Array (List Value)) := do
  match fields with
  | [] => return if size == 0 then #[[]] else #[]
  | .proof _ :: rest => return (← tuplesOfSize tester limit rest size).map (.undefined :: ·)
  | .data domain :: rest =>
    let mut tuples := #[]
    for own in (if rest.isEmpty then size else 0)...=size do
      let heads ← valuesOfSize tester limit domain own
      if heads.isEmpty || tuples.size ≥ limit then continue
      for tail in ← tuplesOfSize tester limit rest (size - own) do
        if tuples.size < limit then tuples := tuples ++ heads.map (· :: tail)
    return tuples

end

/-- The `count` smallest cases for variables of `domains`, the smallest first. -/
public def casesBySize (tester : Tester) (domains : Array Nat) (count : Nat) :
    RandomM (Array (Array Value)) := StateT.run' (σ := Listed) (s := {}) do
  let mut cases := #[]
  for size in *...=maxEnumeratedSize do
    if cases.size ≥ count then break
    cases := cases ++ (← tuplesOfSize tester count (domains.toList.map .data) size).map (·.toArray)
  return cases.take count

end Interesting.Test
