module

public import Interesting.Explore.Context
public import Interesting.Base.Shape
public import Interesting.Explore.Symbols
import Interesting.Explore.Carrier
import Lean.Meta.AppBuilder
import Lean.ProjFns
import Lean.Structure

/-! Fills a signature: the focus, and the background that its types and its neighbours suggest. -/

open Lean Meta

namespace Interesting.Suggest

/-- A function that only analogies use. -/
def spare : Entry := { limit := 0 }

def numeral (type : Expr) (n : Nat) (entry : Entry := {}) : SignatureM Unit :=
  addTerm (.num .anonymous n) #[] (fun _ => mkNumeral type n) entry

def addAll (names : List Name) (element : Expr) (entry : Entry := {}) : SignatureM Unit :=
  names.forM (discard <| addConstant · element entry)

def ours : SignatureM (Array Symbol) :=
  return (← get).symbols.filter (·.role.isOurs)

def mentions (context : Context) (names : List Name) : Bool :=
  names.any context.mentioned.contains

def orders : List Name := [``LE.le, ``LT.lt, ``GE.ge, ``GT.gt, ``Ord.compare, ``Nat.ble]

def addLogic : SignatureM Unit := do
  addTerm ``True #[] fun _ => pure (mkConst ``True)
  addTerm ``False #[] fun _ => pure (mkConst ``False)
  addAll [``Not] default { role := .blunt, limit := 7 }
  addAll [``And, ``Or] default { role := .blunt }
  for type in (← get).sorts.filter (!·.isArrow) do addAll [``Eq] type { role := .blunt, limit := 8 }

def addList (context : Context) (list element : Expr) (isMade : Bool) : SignatureM Unit := do
  addAll [``List.nil, ``List.cons] element { role := .constructor, isNew := true }
  addAll [``HAppend.hAppend, ``Membership.mem] list
  addAll [``List.length, ``List.reverse] element { isNew := true }
  addAll [``List.map, ``List.filter] element
  addAll [``HasSubset.Subset] list { spare with role := .blunt }
  if element.isConstOf ``Nat && mentions context [``HAdd.hAdd] then addAll [``List.sum] element
  if isMade then addAll [``List.Perm, ``List.Sublist] element { spare with role := .blunt }
  let hasPredicate := (← ours).any fun symbol => symbol.result == truth && symbol.args.size == 1
  if isMade && mentions context orders && !hasPredicate then
    addTerm `sorted #[list] fun xs => do
      let le ← withLocalDeclsDND #[(`a, element), (`b, element)] fun ys => do
        mkLambdaFVars ys (← mkAppM ``LE.le ys)
      mkAppM ``List.Pairwise #[le, xs[0]!]

/-- What the type of `sort` suggests, unless it is one of numbers. -/
def addStructure (context : Context) (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  if type.isArrow then
    let arity := type.getForallArity
    let sources := (List.range arity).toArray.map (type.getForallBodyMaxDepth · |>.bindingDomain!)
    addTerm applyName (#[type] ++ sources) (fun xs => pure (mkAppN xs[0]! (xs.drop 1)))
      { isNew := true }
    if arity == 1 then
      addTerm ``Function.comp #[type, ← mkArrow sources[0]! sources[0]!] (mkAppM ``Function.comp)
        { limit := 4 }
      if type.bindingBody! == sources[0]! then
        addTerm ``id #[] fun _ => mkAppOptM ``id #[sources[0]!]
    return
  match_expr type with
  | List element => addList context type element ((← ours).any (·.result == sort))
  | Array element =>
    addAll [``Array.empty, ``Array.push] element { role := .constructor, isNew := true }
    addAll [``Array.size] element { isNew := true }
    addAll [``HAppend.hAppend, ``Membership.mem] type
    addAll [``Array.reverse, ``Array.toList] element
  | Option element =>
    addAll [``Option.none, ``Option.some] element { role := .constructor, isNew := true }
    addAll [``Option.isSome, ``Option.map] element
  | Prod _ _ =>
    for name in [``Prod.fst, ``Prod.snd] do addTerm name #[type] (mkAppM name) { isNew := true }
  | String => addAll [``HAppend.hAppend] type; addAll [``String.length] type
  | _ =>
    let env ← getEnv
    if let some (.inductInfo info) := type.getAppFn.constName?.bind (env.find? ·) then
      unless info.name ∈ [``Nat, ``Int, ``Bool] || isStructure env info.name do
        addAll (info.ctors.take 12) (type.getAppArgs.getD 0 type)
          { role := .constructor, isNew := true }
    addAll [``Membership.mem, ``Union.union, ``Inter.inter, ``EmptyCollection.emptyCollection] type
    addAll [``HasSubset.Subset] type { spare with role := .blunt }

/-- The operations on the type of `sort`, as far as the definitions suggest them. -/
def addArithmetic (context : Context) (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  let isAbstract := (← get).isAbstract && type.isFVar
  let (isTaken, isMade) := ((← ours).any (·.args.contains sort), (← ours).any (·.result == sort))
  let computes := isAbstract || (← ours).any fun f => f.result == sort && f.args.all (· == sort)
  let blunt (wanted : Bool) (limit := heaviest) : Entry :=
    { role := .blunt, limit := if wanted then limit else 0 }
  let usual (wanted : Bool) : Entry := if wanted then {} else spare
  let isElement := mentions context orders && !isMade && (← get).params.isEmpty
  numeral type 0
  numeral type 1
  numeral type 2 { usual (computes || mentions context [``HMod.hMod]) with extra := 1 }
  addAll [``HAdd.hAdd] type
  addAll [``HMul.hMul] type (usual (computes || mentions context [``HMul.hMul]))
  addAll [``Neg.neg, ``Inv.inv] type
  addAll [``LE.le, ``LT.lt] type (blunt isTaken 6)
  addAll [``HSub.hSub] type
    (blunt (isTaken && !isElement && !computes || !isTaken && !isMade ||
      mentions context [``HSub.hSub]) 8)
  addAll [``Min.min] type
    (blunt (isTaken && !isElement && !computes || mentions context [``Min.min]) 8)
  addAll [``Max.max] type (blunt (mentions context [``Max.max]) 8)
  let divides := mentions context [``HMod.hMod, ``HDiv.hDiv, ``Dvd.dvd, ``Nat.gcd]
  addAll [``HMod.hMod, ``HDiv.hDiv] type (blunt divides 5)
  if divides || computes then addAll [``Dvd.dvd] type (blunt divides 4)
  if (← sortOf? Nat.mkType).isSome then
    addTerm ``HPow.hPow #[type, Nat.mkType] (mkAppM ``HPow.hPow) <|
      if computes && mentions context [``HMul.hMul, ``HPow.hPow] then { extra := 1, limit := 6 }
      else spare
  if type.isConstOf ``Nat && isMade then
    addTerm `two_pow #[type] (fun xs => mkAppM ``HPow.hPow #[mkNatLit 2, xs[0]!]) { limit := 5 }

/-- Whether `sort` is one of lists or arrays that the focus or a helper takes. -/
def isSequence (sort : Nat) : SignatureM Bool := do
  let type := (← get).sorts[sort]!
  return (type.isAppOf ``List || type.isAppOf ``Array) && (← ours).any (·.args.contains sort)

/--
What a library has laws about for each function on sequences, so that `head?` and `l[i]?` get their
sort.
-/
def addSequence (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  unless ← isSequence sort do return
  let names := ["head?", "getLast?", "back?", "tail", "replicate", "take", "drop", "Nodup",
    "IsPrefix", "IsSuffix"]
  addAll (names.map type.getAppFn.constName!.str) type.appArg! { spare with isNew := true }
  addAll [``Option.none] type.appArg! spare
  addTerm ``GetElem?.getElem? #[type, Nat.mkType] (mkAppM ``GetElem?.getElem?) spare

/--
How the members of the sequences of `sort` are mapped, filtered and spoken of. The sorts of
functions come last, so that no companion is chosen for their sake.
-/
def addMembers (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  unless ← isSequence sort do return
  let member := type.appArg!
  let (test, change) := (← mkArrow member (mkConst ``Bool), ← mkArrow member member)
  let isTested := (← sortOf? test).isSome
  addAll (["map", "filter"].map type.getAppFn.constName!.str) member { spare with isNew := true }
  addTerm ``Function.comp #[test, change] (mkAppM ``Function.comp) spare
  addAll [``List.Perm, ``List.Sublist] member { spare with role := .blunt }
  let quantified (name : Name) (close : Expr → Expr → Expr → MetaM Expr) :=
    addTerm name #[type, test] (entry := { spare with role := .blunt }) fun xs =>
      withLocalDeclD `x member fun x => do
        close x (← mkAppM ``Membership.mem #[xs[0]!, x]) (← mkEq (xs[1]!.app x) (toExpr true))
  if isTested then
    quantified `all_mem fun x isIn holds => do mkForallFVars #[x] (← mkArrow isIn holds)
    quantified `no_mem fun x isIn holds => do mkForallFVars #[x] (← mkArrow isIn (mkNot holds))
    quantified `some_mem fun x isIn holds => do
      mkAppM ``Exists #[← mkLambdaFVars #[x] (mkAnd isIn holds)]

/-- How many of the functions in the theorems around join the enumeration, and the analogies. -/
def mostCompanions : Nat := 4
def mostSpares : Nat := 40

/-- Adds those of `heads` that fit the sorts, or whose namesakes for the sorts do. -/
def addCompanions (element : Expr) (heads : Array Name) (most : Nat) (entry : Entry) :
    SignatureM Unit := do
  let stop := (← get).symbols.size + most
  let homes := (← get).sorts.filterMap (·.getAppFn.constName?)
  for head in heads do
    let .str _ last := head | continue
    let isOperator := ((← getEnv).getProjectionFnInfo? head).any (·.fromClass)
    for name in #[head] ++ if isOperator then #[] else homes.map (.str · last) do
      if (← get).symbols.size < stop && (!isOperator || (← get).isAbstract) && !isPlumbing name &&
          name.getRoot ∉ [`Bool, `Nat] &&
          !(← get).symbols.any (·.name == name) then
        discard <| addConstant name element entry

/--
Fills the signature for `context`, whose theorems around have the shapes `related` and `models`.
Returns the functions of the focus that have no place in it.
-/
public def fillSignature (context : Context) (element : Expr)
    (related models : Array (Array Shape)) : SignatureM (Array Name) := do
  let addOurs (element : Expr) (isNew : Bool) : SignatureM (Array Name) := do
    let left ← context.focus.filterM (not <$> addConstant · element { role := .focus, isNew })
    addAll (context.helpers.take 6).toList element { role := .helper, isNew }
    return left
  let left ← addOurs element true
  -- So that a function on any list meets one on lists of numbers.
  for type in (← get).sorts do
    if type.isApp && type.appArg! != element && !type.hasFVar then
      discard <| sortOf? type.appArg! (isNew := true)
      discard <| addOurs type.appArg! false
  addAll (context.siblings.take 6).toList element { isNew := true }
  let frequent (shapes : Array (Array Shape)) :=
    (byFrequency (shapes.flatten.flatMap (·.heads))).filter (·.2 ≥ 2) |>.map (·.1)
  if (← get).isAbstract then discard <| sortOf? element (isNew := true)
  let mut done := 1
  while done < (← get).sorts.size do
    addStructure context done
    done := done + 1
  for type in (← get).sorts, sort in *...(← get).sorts.size do
    if type.isConstOf ``Nat || type.isConstOf ``Int || type.isFVar then addArithmetic context sort
  for sort in *...(← get).sorts.size do addSequence sort
  addLogic
  let used := context.mentioned.toArray.filter fun name =>
    name.getPrefix ∈ [``List, ``Array, ``Option]
  let isPlain (name : Name) := !name.isInternalDetail && !(name.getString!.startsWith "inst")
  addCompanions element ((used.filter isPlain).qsort Name.lt ++ frequent related)
    mostCompanions { extra := 1 }
  addCompanions element ((frequent (related ++ models)).take 150) mostSpares spare
  for sort in *...(← get).sorts.size do addMembers sort
  for type in (← get).sorts.drop 1 |>.filter (!·.isArrow) do
    let choose (xs : Array Expr) := do mkAppM ``ite #[← mkEq xs[0]! (toExpr true), xs[1]!, xs[2]!]
    addTerm ``ite #[mkConst ``Bool, type, type] choose { spare with role := .blunt }
  return left

end Interesting.Suggest
