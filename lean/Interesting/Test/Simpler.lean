module

public import Interesting.Test.Domain
import Interesting.Test.Generate

/-! Lists the values that are one step simpler than a given one. -/

open Interesting.Eval

namespace Interesting.Test

/-- Up to this number, shrinking tries every smaller number. -/
def maxExhaustiveShrink : Nat := 64

/-- The numbers that shrinking tries in place of `n`: the small ones, and then a binary search. -/
def smallerNumbers (n : Nat) : Array Nat :=
  if n ≤ maxExhaustiveShrink then Array.range n
  else Array.range 4 ++ (Array.range n.log2).map fun halvings => n - n >>> (halvings + 1)

/-- Shrinking changes no part of a value that lies under more constructors than this. -/
def maxShrinkDepth : Nat := 48

/-- Above this `Value.size`, a list is first cut down and made uniform as a whole. -/
def longListSize : Nat := 24

/-- The values that are one step simpler than `value`, the simplest first. -/
public partial def Tester.shrink (tester : Tester) (domain : Nat) (value : Value) (depth := 0) :
    Array Value :=
  match tester.domains[domain]!, value with
  | .nat, .nat n => (smallerNumbers n).map .nat
  | .int, .ctor tag _ _ #[.nat n] =>
    (if tag == 1 then #[Value.mkCtor 0 #[.nat n]] else #[]) ++
      (smallerNumbers n).map (.mkCtor tag #[.nat ·])
  | .char, _ => if value.wrappedNat == 'a'.toNat then #[] else #[.ofChar 'a']
  | .string, .str s =>
    let chars := s.toList
    let first := Array.range (min chars.length maxShrinkDepth)
    let shorter := (smallerNumbers chars.length).map chars.take ++ first.map chars.eraseIdx
    let plainer := (first.filter (chars[·]! != 'a')).map (chars.set · 'a')
    (shorter ++ plainer).map (.str <| .ofList ·)
  | .fin _, _ => (smallerNumbers value.wrappedNat).map .ofFin
  | .function _ _ target, .table _ keys results other =>
    (if keys.isEmpty then #[] else results.map (mkTable #[] #[])) ++
      keys.mapIdx (fun i _ =>
        mkTable (keys.eraseIdxIfInBounds i) (results.eraseIdxIfInBounds i) other) ++
      (tester.shrink target other).map (mkTable keys results) ++
      (results.mapIdx fun i result => (tester.shrink target result).map fun simpler =>
        mkTable keys (results.set! i simpler) other).flatten
  | .data constructors _, _ => Id.run do
    let some (constructor, values) := tester.view? domain value | return #[]
    if depth > maxShrinkDepth then return #[]
    let constants := constructors.filter fun other =>
      other.fields.isEmpty && (other.tag < constructor.tag || !values.isEmpty)
    let mut (parts, changed) := (constants.map (Value.mkCtor ·.tag #[]), #[])
    if constructor.fn.isAppOf ``List.cons && value.size > longListSize && depth < 2 then
      let elements := value.elements
      let uniform := Value.ofList (.replicate elements.size elements[0]!)
      parts := parts ++ (smallerNumbers elements.size).map (.ofList <| elements.take ·)
      if uniform.fingerprint != value.fingerprint then
        if elements.all (·.size ≥ elements[0]!.size) then parts := parts.push uniform
      else if let some (Field.data element) := constructor.fields[0]? then
        parts := parts ++
          (tester.shrink element elements[0]!).map (.ofList <| .replicate elements.size ·)
    for field in constructor.fields, part in values, index in *...values.size do
      let .data inner := field | continue
      if inner == domain then parts := parts.push part
      changed := changed ++ (tester.shrink inner part (depth + 1)).filterMap fun simpler =>
        tester.construct? constructor (values.set! index simpler)
    return parts ++ changed
  | _, _ => #[]

end Interesting.Test
