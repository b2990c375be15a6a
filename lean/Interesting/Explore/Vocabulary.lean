module

public import Interesting.Explore.Context
public import Interesting.Explore.Symbols
import Interesting.Explore.Carrier
import Lean.Meta.AppBuilder
import Lean.ProjFns
import Lean.Structure

/-!
Fills a signature with the focus, and with the background functions that its types, its definitions
and the theorems around it suggest. A `weightLimit` keeps the enumeration from building large terms
with a function that gives many dull laws.
-/

open Lean Meta Interesting.Base

namespace Interesting.Explore

/-- How many helpers are added to a signature. -/
def maxHelpers : Nat := 6

/-- How many other functions of the same module are added. -/
def maxSiblings : Nat := 6

/-- How many constructors of one type are added. -/
def maxConstructors : Nat := 12

/-- How many functions from the definitions and the related theorems are enumerated. -/
def maxCompanions : Nat := 4

/-- How many more functions from theorems are added, but not enumerated. -/
def maxUnenumerated : Nat := 40

/-- Among how many of the most frequent functions those are looked for. -/
def maxFrequentFunctions : Nat := 150

/-- How often a function must occur in the theorems to be added. -/
def minOccurrences : Nat := 2

/-- The options of a function that the enumeration leaves out, and only other proposers use. -/
def unenumerated : SymbolOptions := { weightLimit := 0 }

/-- The options of a relation that the enumeration leaves out. -/
def unenumeratedRelation : SymbolOptions := { unenumerated with role := .lossy }

/-- The options of a constructor. -/
def asConstructor : SymbolOptions := { role := .constructor, addsSorts := true }

/-- Adds the numeral `n` of `type`, if the type has numerals. -/
def addNumeral (type : Expr) (n : Nat) (options : SymbolOptions := {}) : SignatureM Unit :=
  addTerm (numeralName n) #[] (fun _ => mkNumeral type n) options

/-- Adds those of the constants `names` that fit, with `element` for their type variables. -/
def addAll (names : List Name) (element : Expr) (options : SymbolOptions := {}) : SignatureM Unit :=
  names.forM (discard <| addConstant · element options)

/-- The symbols of the focus and the helpers. -/
def targets : SignatureM (Array Symbol) :=
  return (← get).symbols.filter (·.role.isTarget)

/-- Whether the definitions of the focus and the helpers mention one of `names`. -/
def Context.mentions (context : Context) (names : List Name) : Bool :=
  names.any context.mentioned.contains

/-- The constants with which a definition compares two values. -/
def comparisons : List Name := [``LE.le, ``LT.lt, ``GE.ge, ``GT.gt, ``Ord.compare, ``Nat.ble]

/-- Adds the truth values, the connectives, and `=` at each sort. -/
def addLogic : SignatureM Unit := do
  addTerm ``True #[] fun _ => pure (mkConst ``True)
  addTerm ``False #[] fun _ => pure (mkConst ``False)
  addAll [``Not] default { role := .lossy, weightLimit := 7 }
  addAll [``And, ``Or] default { role := .lossy }
  for type in (← get).sorts.filter (!·.isArrow) do
    addAll [``Eq] type { role := .lossy, weightLimit := 8 }

/--
Adds the usual functions on `list`, the type `List element`. `isResult` if a target makes one.
-/
def addList (context : Context) (list element : Expr) (isResult : Bool) : SignatureM Unit := do
  addAll [``List.nil, ``List.cons] element asConstructor
  addAll [``HAppend.hAppend, ``Membership.mem] list
  addAll [``List.length, ``List.reverse] element { addsSorts := true }
  addAll [``List.map, ``List.filter] element
  addAll [``HasSubset.Subset] list unenumeratedRelation
  if element.isConstOf ``Nat && context.mentions [``HAdd.hAdd] then addAll [``List.sum] element
  if isResult then addAll [``List.Perm, ``List.Sublist] element unenumeratedRelation
  let hasPredicate := (← targets).any fun f => f.result == boolSort && f.args.size == 1
  if isResult && context.mentions comparisons && !hasPredicate then
    addTerm `sorted #[list] fun xs => do
      let le ← withLocalDeclsDND #[(`a, element), (`b, element)] fun ys => do
        mkLambdaFVars ys (← mkAppM ``LE.le ys)
      mkAppM ``List.Pairwise #[le, xs[0]!]

/-- Adds the constructors and the usual functions of the type of `sort`, except for arithmetic. -/
def addTypeFunctions (context : Context) (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  if type.isArrow then
    let arity := type.getForallArity
    let sources := (List.range arity).toArray.map (type.getForallBodyMaxDepth · |>.bindingDomain!)
    addTerm applyName (#[type] ++ sources) (fun xs => pure (mkAppN xs[0]! (xs.drop 1)))
      { addsSorts := true }
    if arity == 1 then
      addTerm ``Function.comp #[type, ← mkArrow sources[0]! sources[0]!] (mkAppM ``Function.comp)
        { weightLimit := 4 }
      if type.bindingBody! == sources[0]! then
        addTerm ``id #[] fun _ => mkAppOptM ``id #[sources[0]!]
    return
  match_expr type with
  | List element => addList context type element (isResult := (← targets).any (·.result == sort))
  | Array element =>
    addAll [``Array.empty, ``Array.push] element asConstructor
    addAll [``Array.size] element { addsSorts := true }
    addAll [``HAppend.hAppend, ``Membership.mem] type
    addAll [``Array.reverse, ``Array.toList] element
  | Option element =>
    addAll [``Option.none, ``Option.some] element asConstructor
    addAll [``Option.isSome, ``Option.map] element
  | Prod _ _ =>
    for name in [``Prod.fst, ``Prod.snd] do addTerm name #[type] (mkAppM name) { addsSorts := true }
  | String => addAll [``HAppend.hAppend] type; addAll [``String.length] type
  | _ =>
    let env ← getEnv
    if let some (.inductInfo info) := type.getAppFn.constName?.bind (env.find? ·) then
      unless info.name ∈ [``Nat, ``Int, ``Bool] || isStructure env info.name do
        addAll (info.ctors.take maxConstructors) (type.getAppArgs.getD 0 type) asConstructor
    addAll [``Membership.mem, ``Union.union, ``Inter.inter, ``EmptyCollection.emptyCollection] type
    addAll [``HasSubset.Subset] type unenumeratedRelation

/-- Adds arithmetic on the type of `sort`. Only what the definitions suggest is enumerated. -/
def addArithmetic (context : Context) (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  let isAbstract := (← get).isAbstract && type.isFVar
  let isArgument := (← targets).any (·.args.contains sort)
  let isResult := (← targets).any (·.result == sort)
  -- Whether a target is an operation on these numbers, as `gcd` is, or about their divisors.
  let divides := context.mentions [``HMod.hMod, ``HDiv.hDiv, ``Dvd.dvd, ``Nat.gcd]
  let computes := isAbstract || (← targets).any fun f =>
    (f.result == sort || f.result == boolSort && divides) && f.args.all (· == sort)
  -- Whether the numbers are only compared, as the elements of a sorted list are.
  let isElement := context.mentions comparisons && !isResult && (← get).params.isEmpty
  let isIndex := isArgument && !isElement && !computes
  let lossyIf (isWanted : Bool) (weightLimit : Nat) : SymbolOptions :=
    { role := .lossy, weightLimit := if isWanted then weightLimit else 0 }
  let enumeratedIf (isWanted : Bool) : SymbolOptions := if isWanted then {} else unenumerated
  addNumeral type 0
  addNumeral type 1
  addNumeral type 2
    { enumeratedIf (computes || context.mentions [``HMod.hMod]) with extraWeight := 1 }
  addAll [``HAdd.hAdd] type
  addAll [``HMul.hMul] type (enumeratedIf (computes || context.mentions [``HMul.hMul]))
  addAll [``Neg.neg, ``Inv.inv] type
  addAll [``LE.le, ``LT.lt] type (lossyIf isArgument (weightLimit := 6))
  addAll [``HSub.hSub] type <| lossyIf (weightLimit := 8)
    (isIndex || !isArgument && !isResult || context.mentions [``HSub.hSub])
  addAll [``Min.min] type (lossyIf (isIndex || context.mentions [``Min.min]) (weightLimit := 8))
  addAll [``Max.max] type (lossyIf (context.mentions [``Max.max]) (weightLimit := 8))
  addAll [``HMod.hMod, ``HDiv.hDiv] type (lossyIf divides (weightLimit := 5))
  if divides || computes then addAll [``Dvd.dvd] type (lossyIf divides (weightLimit := 4))
  if (← sortOf? Nat.mkType).isSome then
    addTerm ``HPow.hPow #[type, Nat.mkType] (mkAppM ``HPow.hPow) <|
      if computes && context.mentions [``HMul.hMul, ``HPow.hPow] then
        { extraWeight := 1, weightLimit := 6 }
      else unenumerated
  if type.isConstOf ``Nat && isResult then
    addTerm twoPowName #[type] (fun xs => mkAppM ``HPow.hPow #[mkNatLit 2, xs[0]!])
      { weightLimit := 5 }

/-- Whether `sort` is a type of lists or arrays that a target takes. -/
def isSequence (sort : Nat) : SignatureM Bool := do
  let type := (← get).sorts[sort]!
  return (type.isAppOf ``List || type.isAppOf ``Array) && (← targets).any (·.args.contains sort)

/--
Adds the functions, such as `head?`, `take` and `xs[i]?`, that a library relates to every function
on lists or arrays.
-/
def addSequenceFunctions (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  unless ← isSequence sort do return
  let names := ["head?", "getLast?", "back?", "tail", "replicate", "take", "drop", "Nodup",
    "IsPrefix", "IsSuffix"]
  addAll (names.map type.getAppFn.constName!.str) type.appArg!
    { unenumerated with addsSorts := true }
  addAll [``Option.none] type.appArg! unenumerated
  addTerm ``GetElem?.getElem? #[type, Nat.mkType] (mkAppM ``GetElem?.getElem?) unenumerated

/--
Adds `map`, `filter` and quantifiers over the elements of the lists or arrays of `sort`. This comes
after `addCompanions`, so that no companion is chosen for the function sorts that it adds.
-/
def addHigherOrderFunctions (sort : Nat) : SignatureM Unit := do
  let type := (← get).sorts[sort]!
  unless ← isSequence sort do return
  let element := type.appArg!
  let (predicate, function) := (← mkArrow element (mkConst ``Bool), ← mkArrow element element)
  let hasPredicates := (← sortOf? predicate).isSome
  addAll (["map", "filter"].map type.getAppFn.constName!.str) element
    { unenumerated with addsSorts := true }
  addTerm ``Function.comp #[predicate, function] (mkAppM ``Function.comp) unenumerated
  addAll [``List.Perm, ``List.Sublist] element unenumeratedRelation
  let addQuantifier (name : Name) (quantify : Expr → Expr → Expr → MetaM Expr) :=
    addTerm name #[type, predicate] (options := unenumeratedRelation) fun xs =>
      withLocalDeclD `x element fun x => do
        quantify x (← mkAppM ``Membership.mem #[xs[0]!, x]) (← mkEq (xs[1]!.app x) (toExpr true))
  if hasPredicates then
    addQuantifier `all_mem fun x isIn holds => do mkForallFVars #[x] (← mkArrow isIn holds)
    addQuantifier noMemberName fun x isIn holds => do
      mkForallFVars #[x] (← mkArrow isIn (mkNot holds))
    addQuantifier `some_mem fun x isIn holds => do
      mkAppM ``Exists #[← mkLambdaFVars #[x] (mkAnd isIn holds)]

/--
Adds up to `count` of the functions `heads` that fit the sorts. For `List.take`, the functions
`take` in the namespaces of the sorts are tried too.
-/
def addCompanions (element : Expr) (heads : Array Name) (count : Nat) (options : SymbolOptions) :
    SignatureM Unit := do
  let stop := (← get).symbols.size + count
  let namespaces := (← get).sorts.filterMap (·.getAppFn.constName?)
  for head in heads do
    let .str _ last := head | continue
    let isOperator := ((← getEnv).getProjectionFnInfo? head).any (·.fromClass)
    for name in #[head] ++ if isOperator then #[] else namespaces.map (.str · last) do
      if (← get).symbols.size < stop && (!isOperator || (← get).isAbstract) &&
          !isImplementationName name && name.getRoot ∉ [`Bool, `Nat] &&
          !(← get).symbols.any (·.name == name) then
        discard <| addConstant name element options

/--
Fills the signature for `context`, with the carrier `element`. `related` and `templates` are the
shapes of the theorems around. Returns the functions of the focus that could not be added.
-/
public def fillSignature (context : Context) (element : Expr)
    (related templates : Array (Array Shape)) : SignatureM (Array Name) := do
  let addTargets (element : Expr) (addsSorts : Bool) : SignatureM (Array Name) := do
    let failed ← context.focus.filterM (not <$> addConstant · element { role := .focus, addsSorts })
    for name in context.focus do
      discard <| addConstant name element { role := .focus, addsSorts } (usesDefaults := false)
    addAll (context.helpers.take maxHelpers).toList element { role := .helper, addsSorts }
    return failed
  let failed ← addTargets element (addsSorts := true)
  -- Polymorphic targets are also added at concrete types, so that they compose with the others.
  for type in (← get).sorts do
    if type.isApp && type.appArg! != element && !type.hasFVar then
      discard <| sortOf? type.appArg! (addsSorts := true)
      discard <| addTargets type.appArg! (addsSorts := false)
  addAll (context.siblings.take maxSiblings).toList element { addsSorts := true }
  let frequent (shapes : Array (Array Shape)) :=
    (byFrequency (shapes.flatten.flatMap (·.heads))).filter (·.2 ≥ minOccurrences) |>.map (·.1)
  if (← get).isAbstract then discard <| sortOf? element (addsSorts := true)
  -- The functions of one sort may add further sorts.
  let mut done := 1
  while done < (← get).sorts.size do
    addTypeFunctions context done
    done := done + 1
  for type in (← get).sorts, sort in *...(← get).sorts.size do
    if type.isConstOf ``Nat || type.isConstOf ``Int || type.isFVar then addArithmetic context sort
  for sort in *...(← get).sorts.size do addSequenceFunctions sort
  addLogic
  let used := context.mentioned.toArray.filter fun name =>
    name.getPrefix ∈ [``List, ``Array, ``Option]
  let isWritten (name : Name) := !name.isInternalDetail && !(name.getString!.startsWith "inst")
  addCompanions element ((used.filter isWritten).qsort Name.lt ++ frequent related)
    maxCompanions { extraWeight := 1 }
  addCompanions element ((frequent (related ++ templates)).take maxFrequentFunctions)
    maxUnenumerated unenumerated
  for sort in *...(← get).sorts.size do addHigherOrderFunctions sort
  for type in (← get).sorts.drop 1 |>.filter (!·.isArrow) do
    let choose (xs : Array Expr) := do mkAppM ``ite #[← mkEq xs[0]! (toExpr true), xs[1]!, xs[2]!]
    addTerm ``ite #[mkConst ``Bool, type, type] choose { unenumerated with role := .lossy }
  return failed

end Interesting.Explore
