module

public import Interesting.Prove.Lemmas.Bank
import Interesting.Compat.Declarations
import Interesting.Prove.Lemmas.Observers
import Interesting.Prove.Lemmas.Order

/-!
The functions that invented equations may use: those of the goal and of its definitions, the
constructors of their types, and the usual operations of Lean's own types.
-/

open Lean Meta

namespace Interesting.Prove

/-- How many functions the vocabulary takes from the goal and its definitions. -/
def maxFunctions : Nat := 40

/-- The constants of logic and control, which are no functions to state laws about. -/
public def isConnective (env : Environment) (name : Name) : Bool :=
  name ∈ [``And, ``Or, ``Not, ``Iff, ``Ne, ``Exists, ``ite, ``dite, ``cond, ``Decidable.decide,
    ``and, ``or, ``not, ``Bind.bind, ``Pure.pure, ``HEq] || isMatcherCore env name

/-- Whether `e` has no variable but the root's parameters. -/
public def isConstant (e : Expr) : ProveM Bool := do
  let parameters := (← read).root.parameters
  return !e.hasLooseBVars && !e.hasAnyFVar fun id => parameters.all (·.fvarId != id)

/-- Whether `call` is an operation of a class, such as `a + b`, with an instance of the user's. -/
public def isUsersNotation (call : Expr) : ProveM Bool := do
  let .const name _ := call.getAppFn | return false
  unless ((← getEnv).getProjectionFnInfo? name).any (·.fromClass) do return false
  let head := call.getBoundedAppFn (← operandPositions call).size
  isConstant head <&&> return !(← functionsIn #[head]).isEmpty

/-- The function that `call` applies to its operands, and their number. -/
def headFunction? (call : Expr) : ProveM (Option (Expr × Nat)) := do
  let positions ← operandPositions call
  -- Only trailing operands leave a function that is a prefix of the call.
  let first := call.getAppNumArgs - positions.size
  let fn := call.getBoundedAppFn positions.size
  unless positions.all (· ≥ first) && (← isConstant fn) do return none
  let type ← whnfR (← inferType fn)
  if type.isSort && !type.isProp || (← isProp type) then return none
  return some (fn, type.getForallArity)

/-- The calls in `e`, also those with bound variables. -/
partial def callsIn (e : Expr) : Array Expr :=
  match e with
  | .app .. =>
    (e.getAppArgs.flatMap callsIn ++ if e.getAppFn.isConst then #[e] else callsIn e.getAppFn)
  | .const .. => #[e]
  | .forallE _ a b _ | .letE _ _ a b _ => callsIn a ++ callsIn b
  | .lam _ _ body _ | .mdata _ body | .proj _ _ body => callsIn body
  | _ => #[]

/-- Adds the functions in `e`, and in the definitions of those that are the user's. -/
partial def collectFunctions (e : Expr) : StateT (Array (Expr × Nat)) ProveM Unit := do
  let env ← getEnv
  for call in callsIn e do
    -- A user's notation stands for the function behind it.
    let call ← if ← isUsersNotation call then withoutInstance call else pure call
    let .const name levels := call.getAppFn | continue
    let isUsers := (← readThe Context).given.functions.contains name
    if isConnective env name || name ∈ [``Eq, ``OfNat.ofNat] || (← get).size ≥ maxFunctions then
      continue
    unless isUsers || call.isApp && !(← isInstance name) && !(← getConstInfo name).isInductive do
      continue
    let some (fn, arity) ← headFunction? call | continue
    if (← get).contains (fn, arity) then continue
    modify (·.push (fn, arity))
    if let (true, some body) := (isUsers, Compat.writtenBody? env name) then
      let params := (← getConstInfo name).levelParams
      collectFunctions ((body.instantiateLevelParams params levels).beta fn.getAppArgs)

/-- The function `fun xs => body xs` on `arity` variables of `type`, if Lean has the instances. -/
def operation? (type : Expr) (arity : Nat) (body : Array Expr → MetaM Expr) :
    MetaM (Option (Expr × Nat)) :=
  observing? <| withLocalDeclsDND (.replicate arity (`x, type)) fun xs =>
    return (← instantiateMVars (← mkLambdaFVars xs (← body xs)), arity)

/-- The `relations` on `type`, as functions to `Prop` and to `Bool`. -/
public def comparisons (type : Expr) (relations : List Name) : MetaM (List (Expr × Nat)) :=
  relations.flatMapM fun name =>
    [mkAppM name, (mkAppM name · >>= mkDecide)].filterMapM (operation? type 2)

/-- The constants `numerals` and the binary `operators` on the number type `type`. -/
public def arithmetic (type : Expr) (numerals : List Nat) (operators : List Name) :
    MetaM (List (Expr × Nat)) :=
  return (← numerals.filterMapM fun n => operation? type 0 fun _ => mkNumeral type n) ++
    (← operators.filterMapM fun name => operation? type 2 (mkAppM name))

/-- The constructors of `type`, and the usual operations if it is one of Lean's own. -/
public def operationsOn (type : Expr) : MetaM (List (Expr × Nat)) := do
  if type.isProp then return [(mkConst ``True, 0), (mkConst ``False, 0), (mkConst ``Not, 1),
    (mkConst ``And, 2), (mkConst ``Or, 2)]
  let equality ← comparisons type [``Eq]
  let .const name levels := type.getAppFn | return if type.isForall then [] else equality
  if name ∈ [``Nat, ``Int] then
    return (← arithmetic type [0, 1] [``HAdd.hAdd, ``HMul.hMul, ``HSub.hSub, ``Max.max]) ++
      equality ++ (← comparisons type [``LE.le, ``LT.lt])
  let .inductInfo info ← getConstInfo name | return []
  if info.numIndices > 0 then return []
  let constructors ← info.ctors.mapM fun name =>
    return (mkAppN (.const name levels) type.getAppArgs, (← getConstInfoCtor name).numFields)
  if name == ``Bool then
    return constructors ++ [(mkConst ``not, 1), (mkConst ``and, 2), (mkConst ``or, 2)]
  let listOperations ← if name != ``List then pure [] else
    [(``HAppend.hAppend, 2), (``List.reverse, 1), (``List.length, 1)].filterMapM
      fun (name, arity) => operation? type arity (mkAppM name)
  return constructors ++ listOperations ++ equality

/-- The symbols for `functions`, each once, without those that cannot be run. -/
public def symbolsOf (functions : Array (Expr × Nat)) : ProveM (Array Symbol) :=
  (functions.toList.map fun (fn, arity) => (fn.eta, arity)).eraseDups.toArray.filterMapM
    fun (fn, arity) => Symbol.of? fn arity

/-- The vocabulary of the root, the simplest functions first. -/
public def rootVocabulary : ProveM (Array Symbol) := do
  let { root, given, .. } ← read
  let hinted ← given.hints.mapM fun name => return (← getConstInfo name).type
  let inverses := (← root.inverseCandidates).map (·.2)
  let (_, functions) ← ((root.propositions ++ hinted ++ inverses).forM collectFunctions).run #[]
  let own ← symbolsOf functions
  let operationsFor (symbols : Array Symbol) : MetaM (List (Expr × Nat)) :=
    (symbols.flatMap fun symbol =>
      symbol.argTypes.push symbol.type).toList.eraseDups.flatMapM operationsOn
  -- The constructors bring in further types, such as the pair in an `Option`.
  let operations ← operationsFor (own ++ (← symbolsOf (← operationsFor own).toArray))
  let ranked ← (← symbolsOf (operations.toArray ++ functions)).mapM fun symbol =>
    return (← rankOf (symbol.fn.getLambdaBody.getAppFn.constName?.getD .anonymous), symbol)
  return (ranked.insertionSort (·.1 < ·.1)).map (·.2)

end Interesting.Prove
