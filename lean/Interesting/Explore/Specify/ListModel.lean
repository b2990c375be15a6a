module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Render
import Interesting.Explore.Specify.Agreements
import Interesting.Explore.Specify.Values
import Lean.Meta.AppBuilder

/-!
Describes a data structure by its list of elements. A view is a function such as `toList`, and each
other function on the structure is compared with what the library does on lists.
-/

open Lean Meta

namespace Interesting.Explore

/-- The functions on lists that a function on a data structure may stand for. -/
def listFunctions : Array Name :=
  #[``List.length, ``List.isEmpty, ``List.head?, ``List.getLast?, ``List.sum, ``List.min?,
    ``List.max?, ``List.count, ``List.lookup, ``List.find?, ``List.all, ``List.any, ``List.foldl,
    ``List.foldr, ``List.tail, ``List.dropLast, ``List.reverse, ``List.map, ``List.filter,
    ``List.erase, ``List.take, ``List.drop, ``List.set]

/-- The library's functions on `list` and all of `others` that give a value of `type`. -/
def listCalls (list : Expr) (others : Array Expr) (type : Expr) : MetaM (Array Expr) := do
  let orders := [others.push list, #[list] ++ others].eraseDups.toArray
  let calls ← listFunctions.flatMapM fun name => orders.filterMapM (observing? <| mkAppM name ·)
  let indexed ← others.filterMapM (observing? <| mkAppM ``GetElem?.getElem? #[list, ·])
  ofType type (calls ++ indexed)

/-- The elements of `list` that are made of all of `parts`. -/
def elementsFrom (list : Expr) (parts : Array Expr) : MetaM (Array Expr) :=
  return (← constructions (← typeOf list).appArg! parts).filter fun element =>
    !parts.isEmpty && parts.all (·.occurs element)

/-- The claims about `list` that a predicate with the further arguments `others` may make. -/
def listClaims (list : Expr) (others : Array Expr) : MetaM (Array Expr) := do
  let element := (← typeOf list).appArg!
  withLocalDeclD `a element fun a => withLocalDeclD `b element fun b => do
    let keys := (← components a).zip (← components b)
    let member ← mkAppM ``Membership.mem #[list, a]
    let orders := #[``LT.lt, ``LE.le, ``GT.gt, ``GE.ge, ``Ne]
    let claims : Array (MetaM Expr) := match others with
      | #[] => keys.flatMap fun (x, y) => orders.map fun order => do
        mkAppM ``List.Pairwise #[← mkLambdaFVars #[a, b] (← mkAppM order #[x, y]), list]
      | #[other] => #[mkAppM ``Membership.mem #[list, other]] ++ keys.flatMap fun (x, _) => #[
        do mkForallFVars #[a] (← mkArrow member (← asProp (← mkAppM' other #[x]))),
        do mkAppM ``Exists #[← mkLambdaFVars #[a] (mkAnd member (← mkEq x other))]]
      | _ => #[]
    claims.filterMapM fun claim => observing? do
      let claim ← claim
      check claim
      return claim

/-- Proposes what `observer`, whose result is no such structure, says of the list of `view`. -/
def observerModel (view observer : Operation) (slot : Nat) : SpecifyM Unit :=
  observer.withCall [] fun args call => do
    let (list, others) := (view.fn.beta #[args[slot]!], args.eraseIdxIfInBounds slot)
    let conditions := (← invariantsOf #[args[slot]!]).filter (!·.any (call.occurs ·))
    let equations ← (← listCalls list others observer.result).mapM (mkSame call ·)
    if observer.isPredicate then
      let forms ← (← listClaims list others).mapM (equivalenceForms call ·)
      -- Under another invariant, a predicate of one argument would mean something else.
      let conditions := if others.isEmpty then #[] else conditions
      offer { conclusions := forms.map (·[0]!) ++ equations ++ forms.map (·[1]!), conditions }
        Cost.mainSpecification
    else withOutputs call fun succeeds outputs => do
      let memberships ← succeeds.flatMapM fun found => do
        (← elementsFrom list (others ++ outputs)).mapM fun element =>
          return mkIff found (← mkAppM ``Membership.mem #[list, element])
      offer { conclusions := memberships ++ equations, conditions } Cost.mainSpecification

/-- A part of a list. -/
inductive Piece where
  /-- One element. -/
  | element (e : Expr)
  /-- A list of elements. -/
  | list (e : Expr)

/-- The list of the type `type` that consists of `pieces`. -/
def concatenation (type : Expr) : List Piece → MetaM Expr
  | [] => mkListLit type.appArg! []
  | [.list e] => pure e
  | .list e :: rest => do mkAppM ``HAppend.hAppend #[e, ← concatenation type rest]
  | .element e :: rest => do mkAppM ``List.cons #[e, ← concatenation type rest]

/-- The ways to put one of `elements` among `lists`, which keep their order. -/
def arrangements (lists elements : Array Expr) : Array (List Piece) :=
  let pieces := lists.toList.map Piece.list
  if elements.isEmpty then #[pieces] else elements.flatMap fun element =>
    (Array.range (lists.size + 1)).map (pieces.insertIdx · (.element element))

/-- Proposes what `op`, which returns a structure, does to the list of `view`. -/
def operationModel (view op : Operation) : SpecifyM Unit :=
  op.withCall [] fun args call => do
    let inputs ← ofType op.result args
    let (after, before) := (view.fn.beta #[call], inputs.map (view.fn.beta #[·]))
    let others := args.filter (!inputs.contains ·)
    let elements ← elementsFrom after others
    let joined ← (arrangements before elements).mapM (concatenation view.result ·)
    let changed ← if let #[list] := before then listCalls list others view.result
      else if before.isEmpty then ofType view.result others else pure #[]
    let equations ← (joined ++ changed).mapM (mkEq after ·)
    let permutations ← ((joined.take 1) ++ changed).mapM (mkAppM ``List.Perm #[after, ·])
    withVariable view.result.appArg! fun x => do
      let member (list : Expr) := mkAppM ``Membership.mem #[list, x]
      let sources := (← elements.mapM (mkEq x ·)) ++ (← before.mapM (member ·))
      let memberships ← sources.back?.toArray.mapM fun last =>
        return mkIff (← member after) (sources.pop.foldr mkOr last)
      offer {
          conclusions := equations ++ permutations ++ memberships
          conditions := ← invariantsOf inputs }
        (if ← op.isInternal then Cost.sideSpecification else Cost.mainSpecification)

/-- Proposes how each function on a structure of the user's acts on the structure's list. -/
public def listModels : SpecifyM Unit := do
  for view in ← operations do
    let (#[type], some _) := (view.params, view.result.app1? ``List) | continue
    if view.takesProof || isSequence type || type.isConstOf ``Nat then continue
    for op in (← operations).filter (·.name != view.name) do
      if op.result == type then operationModel view op
      else if let some slot := op.onlySlot? type then observerModel view op slot

end Interesting.Explore
