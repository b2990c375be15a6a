module

public import Interesting.Base.Shape

/-! Names a theorem as Mathlib would: after what its conclusion applies, from the outside in. -/

open Lean

namespace Interesting.Suggest

def word : Name → Option String
  | ``HAdd.hAdd => "add" | ``HMul.hMul => "mul" | ``HSub.hSub => "sub" | ``HDiv.hDiv => "div"
  | ``HMod.hMod => "mod" | ``HPow.hPow => "pow" | ``HAppend.hAppend => "append"
  | ``HasSubset.Subset => "subset" | ``EmptyCollection.emptyCollection => "empty"
  | .num .anonymous n => ["zero", "one", "two", "three"][n]?
  | name@(.str _ last) => if name == applyName then none else
    some (String.ofList (last.decapitalize.toList.filter fun c => isIdRest c))
  | _ => none

/-- The words for `shape`. A relation stands between its sides. -/
partial def words : Shape → List String
  | .var _ => []
  | .app head args =>
    match args with
    | #[a, b] =>
      if head ∈ [``Eq, ``LE.le, ``LT.lt, ``Dvd.dvd] then
        if head == ``LT.lt && a == .app (.num .anonymous 0) #[] then words b ++ ["pos"]
        else words a ++ (word head).toList ++ words b
      else (word head).toList ++ words a ++ if words a == words b then [] else words b
    | #[.app ``Eq #[a, b]] =>
      if head == ``Not then words a ++ "ne" :: words b
      else (word head).toList ++ args.toList.flatMap words
    | _ => (word head).toList ++ args.toList.flatMap words

partial def occurs (part shape : Shape) : Bool :=
  part == shape || if let .app _ args := shape then args.any (occurs part) else false

/-- The law's own name, if it has a usual one. -/
def classic? : Shape → Option (List String)
  | .app ``Eq #[.app f #[a@(.var _), b@(.var _)], right] =>
    if a == b then (word f).map ([·, "self"])
    else if right == .app f #[b, a] then (word f).map ([·, "comm"]) else none
  | .app ``Eq #[.app f #[.app g #[a, b], c], right] =>
    if f == g && right == .app f #[a, .app f #[b, c]] then (word f).map ([·, "assoc"]) else none
  | _ => none

/-- The function that the law says is injective, if it says so. -/
def injected? : Shape → Shape → Option String
  | .app ``Eq #[.app f xs, .app g ys], .app ``Eq #[.var _, .var _] =>
    if f == g && (xs ++ ys).all (· matches .var _) then word f else none
  | _, _ => none

/-- Names for a theorem with these `shapes`, the shortest first. `isIff` tells `↔` from `=`. -/
public def namesFor (shapes : Array Shape) (isIff : Bool) : List String :=
  let conclusion := shapes.back?.getD (.var 0)
  let (short, long) := match conclusion with
    | .app ``Eq #[left, right] =>
      let rest := if (words right).isEmpty && occurs right left then ["self"] else words right
      let long := words left ++ (if isIff then "iff" else "eq") :: rest
      (if (words left).length < 2 then long else words left, long)
    | _ => (words conclusion, words conclusion)
  let conditions := shapes.pop.toList.eraseDups.map words |>.eraseDups.flatMap ("of" :: ·)
  let isInherited := shapes.pop.all fun h => (words h).head? == short.head? && short.length > 1
  let all := (if isInherited then [short] else []) ++ [short ++ conditions, long ++ conditions]
  let injective := match shapes with
    | #[.app ``Eq #[left, right]] => (injected? left right).map ([·, "inj"])
    | #[hypothesis, conclusion] => (injected? hypothesis conclusion).map ([·, "injective"])
    | _ => none
  let names :=
    (injective.toList ++ (classic? conclusion).toList.map (· ++ conditions) ++ all).map fun words =>
      if words.length < 2 then "_".intercalate (words ++ ["law"]) else "_".intercalate words
  names ++ (List.range 99).map fun count => s!"{names.getLast!}_{count + 2}"

end Interesting.Suggest
