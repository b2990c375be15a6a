module

public import Interesting.Prove.State
import Interesting.Test.Check
import Interesting.Test.Generate

/-!
Enumerates the terms over a few variables by their number of functions, and runs them on sample
values. A term that agrees with a given one on all samples is a guess at an equation.
-/

open Lean Meta Interesting.Eval

namespace Interesting.Prove

/-- A function from which terms are built. -/
public structure Symbol where
  /-- The function, with its types and instances filled in. -/
  fn : Expr
  /-- The types of the function's arguments. -/
  argTypes : Array Expr
  /-- The type of the function's result. -/
  type : Expr
  /-- The compiled function. -/
  code : Code
  /-- A number that no other symbol has. -/
  id : UInt64
  /-- Whether the function is applied to variables and constants only. -/
  takesLeaves : Bool
  deriving Inhabited

/-- A term with its value on each sample. -/
public structure Sampled where
  /-- The term. -/
  expr : Expr
  /-- The term's values. A computation that went past the limits gives `undefined`. -/
  values : Array Value
  deriving Inhabited

/-- The values of a term on the samples, each computed when it is first needed. -/
public inductive LazyValues where
  /-- There is no further sample. -/
  | nil
  /-- The value on one sample, and the rest. -/
  | cons (value : Value) (rest : Thunk LazyValues)
  deriving Inhabited

/-- A symbol applied to terms. Most differ from what is sought on the first sample. -/
public structure Application where
  /-- The function. -/
  symbol : Symbol
  /-- The arguments. -/
  args : Array Sampled
  /-- The values of the application. -/
  values : LazyValues
  deriving Inhabited

/-- The terms over some variables, by their type and their number of functions. -/
public structure Bank where
  /-- The functions that take arguments. -/
  symbols : Array Symbol
  /-- The variables and constants, each with its type. -/
  leaves : Array (Expr × Sampled)
  /-- All applications of `symbols` to `distinct` terms. -/
  applications : Std.HashMap (Expr × Nat) (Array Application) := {}
  /-- The terms whose values differ from those of all smaller and earlier terms. -/
  distinct : Std.HashMap (Expr × Nat) (Array Sampled) := {}
  deriving Inhabited

/-- On how many samples terms are compared. -/
def sampleCount : Nat := 32

/-- On how many samples two terms must both have a value to count as equal. -/
def minSharedSamples : Nat := 12

/-- How many interpreter steps one call may take on one sample. -/
def sampleSteps : Nat := 300

/-- How many applications of one symbol are built at one size. -/
def maxApplications : Nat := 5000

/-- How many terms of one type and size are kept as arguments for larger ones. -/
def maxDistinct : Nat := 600

/-- `e` with `Nat` for each type variable of the root, or `none` if `Nat` lacks an instance. -/
def monomorphic? (e : Expr) : ProveM (Option Expr) := OptionT.run do
  let root := (← read).root
  let lowest (e : Expr) :=
    let params := (collectLevelParams {} e).params.toList
    e.instantiateLevelParams params <| params.map fun param =>
      if root.parameters.any (·.type == .sort (.param param)) then .one else .zero
  let mut (xs, values) := (#[], #[])
  for decl in root.parameters do
    let type := lowest (decl.type.replaceFVars xs values)
    let value? ← if type.isSort then pure (some Nat.mkType)
      else if type.hasFVar || type.getForallBody.isSort then pure none
      else LOption.toOption <$> withLCtx {} {} (trySynthInstance type)
    if let some value := value? then (xs, values) := (xs.push decl.toExpr, values.push value)
  let result := lowest (e.replaceFVars xs values)
  guard !result.hasFVar
  return result

/-- The function `fn` of `arity` arguments as a symbol, unless its types depend on its arguments. -/
public def Symbol.of? (fn : Expr) (arity : Nat) : ProveM (Option Symbol) := OptionT.run do
  let closed ← OptionT.mk (monomorphic? fn)
  let types? ← liftM <| show MetaM _ from do
    forallBoundedTelescope (← inferType fn) arity fun xs type => do
      let types := (← xs.mapM inferType).push type
      let isDependent := types.any (·.hasAnyFVar (xs.contains <| .fvar ·))
      if isDependent || xs.size != arity then return none
      some <$> types.mapM fun type => whnfR type.cleanupAnnotations
  let some types := types? | failure
  let code ← OptionT.lift (withTester (Test.codeOf closed))
  -- `f x ↔ g x = x` is seldom an easier way to say `f x`.
  let body := fn.getLambdaBody
  let relation := if body.isAppOf ``Decidable.decide then body.getArg! 0 else body
  let takesLeaves := relation.isAppOf ``Eq && !types[0]!.isConstOf ``Nat
  return { fn, argTypes := types.pop, type := types.back!, code, takesLeaves
           id := hash (← mkFreshId) }

/-- The value of `symbol` on the sample `index` of `args`. -/
def Symbol.valueAt (symbol : Symbol) (program : Program) (args : Array Sampled) (index : Nat) :
    Value :=
  let values := args.map (·.values[index]!)
  if !values.all (·.isDefined) then .undefined else
    if let .ok value _ := (program.call symbol.code values).within sampleSteps then value
    else .undefined

/-- `Symbol.valueAt` with a cache, since many terms have the same value on one sample. -/
def Symbol.cachedValueAt (symbol : Symbol) (args : Array Sampled) (index : Nat) : ProveM Value := do
  let key := Value.fingerprintAll symbol.id (args.map (·.values[index]!))
  if let some known := (← get).calls[key]? then return known
  let value := symbol.valueAt (← get).tester.compiler.program args index
  if key != 0 then modify fun state => { state with calls := state.calls.insert key value }
  return value

/-- `symbol` applied to `args`, with all its values. -/
public def Symbol.apply (symbol : Symbol) (args : Array Sampled) : ProveM Sampled := do
  let values ← (Array.range sampleCount).mapM (symbol.cachedValueAt args)
  return { expr := symbol.fn.beta (args.map (·.expr)), values }

/-- Sample values for the variable `x`. Variables with another `seed` get other values. -/
public def Sampled.ofVariable? (x : Expr) (seed : Nat) : ProveM (Option Sampled) := OptionT.run do
  let type ← OptionT.mk (do monomorphic? (← inferType x))
  let domain ← OptionT.mk (withTester (Test.domainOf? type))
  let tester := (← get).tester
  let special := Test.Literals.of (← getEnv) (← read).root.statement
  let draw : Test.RandomM (Array Value) := (Array.range sampleCount).mapM fun index => do
    -- The first sample decides most comparisons, so it avoids the base cases.
    let size ← if index == 0 then pure (2 + seed % 2) else Test.randomBelow (3 + index / 10)
    let range := if index == 0 then 9 else #[1, 2, 3, 5][index % 4]!
    let literals := if index % 3 == 1 then special else {}
    return (← (tester.generate { size, range, literals } domain).run).getD .undefined
  return { expr := x, values := (draw.run (mixHash 17 (hash seed))).1 }

/-- The values of `symbol` on `args`, from the sample `index` on. -/
partial def lazyValues (program : Program) (symbol : Symbol) (args : Array Sampled) (index : Nat) :
    LazyValues :=
  if index == sampleCount then .nil else
    .cons (symbol.valueAt program args index) (.mk fun _ =>
      lazyValues program symbol args (index + 1))

/--
Whether `values` are `wanted` from `index` on, wherever both are defined. `shared` already were.
-/
partial def LazyValues.agree (values : LazyValues) (wanted : Array Value) (index shared : Nat) :
    Bool :=
  match values with
  | .nil => shared ≥ minSharedSamples
  | .cons value rest =>
    let (a, b) := (value.fingerprint, wanted[index]!.fingerprint)
    if a ≤ 1 || b ≤ 1 then
      -- A term that outgrows the limits on the first sample is costly, and seldom the one sought.
      (index > 0 || b ≤ 1) && shared + sampleCount - index > minSharedSamples &&
        rest.get.agree wanted (index + 1) shared
    else a == b && rest.get.agree wanted (index + 1) (shared + 1)

/-- Whether two terms have the same values, wherever both are defined. -/
public def Sampled.agrees (a b : Sampled) : Bool :=
  (a.values.foldr (fun value rest => .cons value (.pure rest)) LazyValues.nil).agree b.values 0 0

/-- The term of `application`. -/
def Application.expr (application : Application) : Expr :=
  application.symbol.fn.beta (application.args.map (·.expr))

mutual

/-- The terms of `type` with `size` functions that differ from all smaller terms. -/
public partial def distinctTerms (type : Expr) (size : Nat) :
    StateRefT Bank ProveM (Array Sampled) := do
  if size == 0 then return (← getThe Bank).leaves.filterMap fun (own, leaf) =>
    if own == type then some leaf else none
  if let some known := (← getThe Bank).distinct[(type, size)]? then return known
  let key (values : Array Value) := Value.fingerprintAll 0 values
  let smaller ← (Array.range size).flatMapM (distinctTerms type)
  let mut (seen, found) := (Std.HashSet.ofArray (smaller.map (key ·.values)), #[])
  for application in ← applications type size do
    if found.size == maxDistinct then break
    if application.values matches .cons .undefined _ then continue
    let term@{ values, .. } ← application.symbol.apply application.args
    if seen.contains (key values) || values.countP (·.isDefined) < minSharedSamples then continue
    (seen, found) := (seen.insert (key values), found.push term)
  modifyThe Bank fun bank => { bank with distinct := bank.distinct.insert (type, size) found }
  return found

/-- The ways to choose terms of `types` with `size` functions in all. -/
partial def argumentLists (types : List Expr) (size : Nat) :
    StateRefT Bank ProveM (Array (List Sampled)) := do
  let type :: others := types | return if size == 0 then #[[]] else #[]
  let mut found := #[]
  -- An even share of the size comes first, since the list may be cut short.
  let shares := if others.isEmpty then #[size] else (Array.range (size + 1)).insertionSort
    fun a b => max a (size - a) < max b (size - b)
  for share in shares do
    let rests ← argumentLists others (size - share)
    if rests.isEmpty then continue
    for first in ← distinctTerms type share do
      if found.size ≥ maxApplications then break
      found := found ++ rests.map (first :: ·)
  return found

/-- The applications of `type` with `size` functions. -/
partial def applications (type : Expr) (size : Nat) :
    StateRefT Bank ProveM (Array Application) := do
  if let some known := (← getThe Bank).applications[(type, size)]? then return known
  let program := (← getThe State).tester.compiler.program
  let found ← ((← getThe Bank).symbols.filter (·.type == type)).flatMapM fun symbol => do
    Core.checkInterrupted
    if symbol.takesLeaves && size > 1 then return #[]
    (← argumentLists symbol.argTypes.toList (size - 1)).mapM fun args => do
      let args := args.toArray
      let rest := Thunk.mk fun _ => lazyValues program symbol args 1
      return { symbol, args, values := .cons (← symbol.cachedValueAt args 0) rest }
  modifyThe Bank fun bank =>
    { bank with applications := bank.applications.insert (type, size) found }
  return found

end

/-- The terms of `type` with `size` functions that agree with `target` on the samples. -/
public def agreeingTerms (target : Sampled) (type : Expr) (size : Nat) :
    StateRefT Bank ProveM (Array Expr) := do
  if size == 0 then return ((← distinctTerms type 0).filter target.agrees).map (·.expr)
  return (← applications type size).filterMap fun application =>
    if application.values.agree target.values 0 0 then some application.expr else none

end Interesting.Prove
