module

public import Interesting.Test.Domain
public import Interesting.Explore.Term
import Interesting.Test.Models
import Interesting.Test.Mutate

/-!
Draws samples, each with a value for every variable of a signature, and evaluates terms on them.
-/

open Lean Meta Interesting.Eval Interesting.Test

namespace Interesting.Explore

/-- How many samples are drawn. -/
public def sampleCount : Nat := 160

/--
On how many samples terms are first compared. These samples are of medium size, so they tell most
terms apart at little cost.
-/
public def keySamples : Nat := 14

/-- How many interpreter steps one call of a symbol may take. -/
def callSteps : Nat := 500

/-- A result of more than this `Value.size` counts as undefined. -/
def maxResultSize : Nat := 400

/-- How many results are memoised before the table is cleared. -/
def maxMemoized : Nat := 400000

/-- How many distinct values a variable needs for `Samples.varies`, if its type has so many. -/
def minDistinctValues : Nat := 4

/-- How many mutations `climb` tries for each unit of `Scale.size`. -/
def climbsPerSize : Nat := 8

/-- Test data for a signature. -/
public structure Samples where
  /-- The compiled definitions. -/
  program : Program
  /-- The code of each symbol. -/
  code : Array Code
  /-- For each sample, the value of each variable. -/
  values : Array (Array Value)
  /-- The memoised results of calls, by a fingerprint of the symbol and its arguments. -/
  results : IO.Ref (Std.HashMap UInt64 Value)

/-- The result of `symbol` on `args`, which is undefined if an argument is, or the call fails. -/
public def Samples.call (samples : Samples) (symbol : Nat) (args : Array Value) (stepFactor := 1) :
    BaseIO Value := do
  unless args.all (·.isDefined) do return .undefined
  let key := Value.fingerprintAll (hash (symbol, stepFactor)) args
  if let some result := (← samples.results.get)[key]? then return result
  let steps := stepFactor * callSteps
  let result := match (samples.program.call samples.code[symbol]! args).within steps with
    | .ok result _ => if result.size > maxResultSize then .undefined else result
    | .error .. => .undefined
  if key != 0 then
    samples.results.modify fun all =>
      (if all.size < maxMemoized then all else {}).insert key result
  return result

/-- The value of a term in the sample with the index `sample`. -/
public partial def Samples.eval (samples : Samples) (sample : Nat) : Term → BaseIO Value
  | .var index => return samples.values[sample]![index]!
  | .app symbol args => do samples.call symbol (← args.mapM (samples.eval sample))

/-- In how many samples the hypotheses and the conclusion of `law` hold, or `none` if it fails. -/
public def Samples.support? (samples : Samples) (law : Law) : BaseIO (Option Nat) := do
  let mut (count, undefined) := (0, 0)
  for sample in *...sampleCount do
    if ← law.hypotheses.allM (Value.isTrue <$> samples.eval sample ·) then
      let value ← samples.eval sample law.conclusion
      if value.isTrue then count := count + 1
      else if value.isDefined then return none
      else undefined := undefined + 1
    if count == 0 && undefined > 2 * keySamples then break
  return some count

/-- The indices of the samples in which all `hypotheses` hold. -/
public def Samples.satisfying (samples : Samples) (hypotheses : Array Term) : BaseIO (Array Nat) :=
  (Array.range sampleCount).filterM fun sample =>
    hypotheses.allM (Value.isTrue <$> samples.eval sample ·)

/--
Whether the variable `index` takes several values in the samples `met`. If not, the hypotheses that
select those samples only describe a special case.
-/
public def Samples.varies (samples : Samples) (met : Array Nat) (index : Nat) : Bool :=
  let count (among : Array Nat) :=
    (Std.HashSet.ofArray (among.map (samples.values[·]![index]!.fingerprint))).size
  count met ≥ min minDistinctValues (count (Array.range sampleCount))

/-- A type and instances for `signature.params`, from the first model that has all the instances. -/
def Signature.model? (signature : Signature) : TestM (Option (Array Expr)) := do
  let models :=
    (← if signature.isAbstract then noncommutativeModels else pure []) ++ (← numberModels)
  models.findSomeM? fun model =>
    OptionT.run <| signature.params.foldlM (init := #[]) fun done param => do
      if done.isEmpty then return #[model.type]
      done.push <$> OptionT.mk
        (model.instance? ((← inferType param).replaceFVars (signature.params.take done.size) done))

/-- The size of a variable's value in a sample. After the key samples, four scales take turns. -/
def scaleOf (sample : Nat) (isNumber : Bool) : RandomM Scale := do
  if sample < keySamples then
    return { size := 2 + (← randomBelow 3), range := if isNumber then 4 else 5 }
  match sample % 4 with
  | 0 => return { size := ← randomBelow 3, range := 2 }
  | 1 => return { size := ← randomBelow 5, range := 3 }
  | 2 => return { size := ← randomBelow 6, range := 6 }
  | _ => return { size := ← randomBelow 9, range := 12 }

/-- The largest literal that the lists of some samples are longer than. -/
def maxLongLiteral : Nat := 100

/--
The scale of every eighth sample, if the definitions have a literal that may be a length. Without
such samples, a function that cuts a list off there would pass for the identity.
-/
def longScale? (literals : Literals) (sample : Nat) : Option Scale := do
  let lengths := literals.numbers.filter (· ≤ maxLongLiteral)
  let length ← if sample % 8 == 7 then lengths[sample / 8 % lengths.size]? else none
  return { size := length + length / 2, range := 2 * length }

/--
Searches by hill climbing for a value that satisfies `predicate` and is not tiny. Few random values
are sorted, or balanced.
-/
def climb (tester : Tester) (predicate : Code) (domain : Nat) (scale : Scale) :
    OptionT RandomM Value := do
  let meets (value : Value) :=
    (tester.compiler.program.call predicate #[value]).within callSteps matches .ok (.ctor 1 ..) _
  let mut best ← tester.generate { scale with size := 0 } domain
  for _ in *...(climbsPerSize * scale.size) do
    let next ← tester.mutate scale domain best
    if !meets best || next.size ≥ best.size && meets next then best := next
  return best

/-- Draws the samples. A variable whose values cannot be generated is undefined in all of them. -/
public def Samples.of (signature : Signature) (seed : Nat) : TestM Samples := do
  let model? ← signature.model?
  let close (e : Expr) := model?.elim e (e.replaceFVars signature.params)
  let code ← signature.symbols.mapM (codeOf <| close ·.fn)
  let domains ← signature.sorts.mapM (domainOf? <| close ·)
  let (tester, targets) := (← get, signature.symbols.filter (·.role.isTarget))
  let literals := Literals.of (← getEnv) (mkAppN default (targets.map (·.fn)))
  let isSequence (type : Expr) := [``List, ``Array].any type.isAppOf
  let draw (sample index : Nat) : OptionT RandomM Value := do
    let sort := index / varsPerSort
    let some domain := domains[sort]! | failure
    let type := signature.sorts[sort]!
    let scale ← scaleOf sample (type.isConstOf ``Nat)
    if let some long := (longScale? literals sample).filter fun _ => isSequence type then
      return ← tester.generate long domain
    let predicates := (Array.range code.size).filter fun symbol =>
      let { args, result, role, .. } := signature.symbols[symbol]!
      args == #[sort] && result == boolSort && role != .lossy
    -- In every third sample, a list or a tree satisfies one of the signature's predicates.
    if sample % 3 == 2 && tester.isRecursive domain && !predicates.isEmpty then
      climb tester code[predicates[sample / 3 % predicates.size]!]! domain scale
    else tester.generate scale domain
  let all : RandomM _ := (Array.range sampleCount).mapM fun sample =>
    (Array.range (varsPerSort * domains.size)).mapM fun index =>
      (·.getD .undefined) <$> (draw sample index).run
  let values := all.run' (mixHash 17 (hash seed))
  return { program := tester.compiler.program, code, values, results := ← IO.mkRef {} }

end Interesting.Explore
