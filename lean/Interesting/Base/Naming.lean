module

public import Interesting.Base.Shape

/-! Names a theorem as Mathlib would: after what its conclusion applies, from the outside in. -/

open Lean

namespace Interesting.Base

/-- The word for a head in a theorem's name, such as `add` for `+`. -/
def word : Name → Option String
  | ``HAdd.hAdd => "add" | ``HMul.hMul => "mul" | ``HSub.hSub => "sub" | ``HDiv.hDiv => "div"
  | ``HMod.hMod => "mod" | ``HPow.hPow => "pow" | ``HAppend.hAppend => "append"
  | ``HasSubset.Subset => "subset" | ``EmptyCollection.emptyCollection => "empty"
  | .num .anonymous n => ["zero", "one", "two", "three"][n]?
  | name@(.str _ last) => if name == applyName then none else
    some (String.ofList (last.decapitalize.toList.filter fun c => isIdRest c))
  | _ => none

/-- The words for a shape. The word of a relation stands between those of its sides. -/
partial def words : Shape → List String
  | .var _ => []
  | .app head args =>
    match args with
    | #[a, b] =>
      if head ∈ [``Eq, ``LE.le, ``LT.lt, ``Dvd.dvd] then
        if head == ``LT.lt && a == .app (numeralName 0) #[] then words b ++ ["pos"]
        else words a ++ (word head).toList ++ words b
      else (word head).toList ++ words a ++ if words a == words b then [] else words b
    | #[.app ``Eq #[a, b]] =>
      if head == ``Not then words a ++ "ne" :: words b
      else (word head).toList ++ args.toList.flatMap words
    | _ => (word head).toList ++ args.toList.flatMap words

/-- Whether `part` is a subterm of `shape`. -/
partial def occurs (part shape : Shape) : Bool :=
  part == shape || if let .app _ args := shape then args.any (occurs part) else false

/-- The words of a standard law's name: `f_self`, `f_comm` or `f_assoc`. -/
def standardName? : Shape → Option (List String)
  | .app ``Eq #[.app f #[a@(.var _), b@(.var _)], right] =>
    if a == b then (word f).map ([·, "self"])
    else if right == .app f #[b, a] then (word f).map ([·, "comm"]) else none
  | .app ``Eq #[.app f #[.app g #[a, b], c], right] =>
    if f == g && right == .app f #[a, .app f #[b, c]] then (word f).map ([·, "assoc"]) else none
  | _ => none

/-- The word for `f`, if the two shapes are `f xs = f ys` and `x = y`. -/
def injectiveFunction? : Shape → Shape → Option String
  | .app ``Eq #[.app f xs, .app g ys], .app ``Eq #[.var _, .var _] =>
    if f == g && (xs ++ ys).all (· matches .var _) then word f else none
  | _, _ => none

/--
Names for a theorem whose hypotheses and conclusion have `shapes`: the best first, and then numbered
ones. `isIff` tells `↔` from `=`.
-/
def namesForShapes (shapes : Array Shape) (isIff : Bool) : List String :=
  let conclusion := shapes.back?.getD (.var 0)
  let (short, long) := match conclusion with
    | .app ``Eq #[left, right] =>
      let rest := if (words right).isEmpty && occurs right left then ["self"] else words right
      let long := words left ++ (if isIff then "iff" else "eq") :: rest
      (if (words left).length < 2 then long else words left, long)
    | _ => (words conclusion, words conclusion)
  let conditions := shapes.pop.toList.eraseDups.map words |>.eraseDups.flatMap ("of" :: ·)
  -- A law such as `Sorted xs → Sorted (insert a xs)` needs no `_of_sorted`.
  let isPreserved := shapes.pop.all fun h => (words h).head? == short.head? && short.length > 1
  let all := (if isPreserved then [short] else []) ++ [short ++ conditions, long ++ conditions]
  let injective := match shapes with
    | #[.app ``Eq #[left, right]] => (injectiveFunction? left right).map ([·, "inj"])
    | #[hypothesis, conclusion] => (injectiveFunction? hypothesis conclusion).map ([·, "injective"])
    | _ => none
  let standard := (standardName? conclusion).toList.map (· ++ conditions)
  let names := (injective.toList ++ standard ++ all).map fun words =>
    if words.length < 2 then "_".intercalate (words ++ ["law"]) else "_".intercalate words
  names ++ (List.range 99).map fun count => s!"{names.getLast!}_{count + 2}"

/--
Names for a theorem that states `statement`, the best first. A statement that is not first-order is
named after those of `functions` that it mentions.
-/
public def theoremNames (statement : Expr) (functions : Array Name) : MetaM (List String) := do
  let heads := statement.getUsedConstants.filter fun name =>
    name == ``Exists || functions.contains name
  let fallback : Shape := heads.foldr (fun head inner => .app head #[inner]) (.var 0)
  return namesForShapes ((← shapesOf? statement).getD #[fallback])
    (isIff := statement.getForallBody.isAppOf ``Iff)

end Interesting.Base
