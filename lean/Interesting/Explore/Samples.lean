module

public import Interesting.Test.Domain
public import Interesting.Explore.Term
import Interesting.Test.Generate
import Interesting.Test.Models

/-! Gives all the variables of a signature some values, and evaluates terms on them. -/

open Lean Meta

namespace Interesting.Suggest

/-- How many samples there are. -/
public def sampleCount : Nat := 160

/-- The first samples are of middling size, so that they tell most terms apart at little cost. -/
public def keySamples : Nat := 14

/-- How many steps one call of a function may take. -/
def callSteps : Nat := 500

/-- How many calls are remembered. -/
def mostRemembered : Nat := 400000

/-- Test data for a signature. -/
public structure Samples where
  /-- The definitions. -/
  program : Program
  /-- The code of each symbol. -/
  code : Array Code
  /-- For each sample, the value of each variable. -/
  values : Array (Array Value)
  /-- The results of calls, by a fingerprint of the symbol and its arguments. -/
  results : IO.Ref (Std.HashMap UInt64 Value)

/-- The result of `symbol` on `args`, which is undefined if one of those is or the call fails. -/
public def Samples.call (samples : Samples) (symbol : Nat) (args : Array Value) : BaseIO Value := do
  unless args.all (·.isDefined) do return .nothing
  let key := Value.mix symbol.toUInt64 args
  if let some result := (← samples.results.get)[key]? then return result
  let result := match (samples.program.call samples.code[symbol]! args).run callSteps with
    | .ok result _ => if result.size > 400 then .nothing else result
    | .error .. => .nothing
  if key != 0 then
    samples.results.modify fun all =>
      (if all.size < mostRemembered then all else {}).insert key result
  return result

/-- The value of `term` in a sample. -/
public partial def Samples.eval (samples : Samples) (sample : Nat) : Term → BaseIO Value
  | .var index => return samples.values[sample]![index]!
  | .app symbol args => do samples.call symbol (← args.mapM (samples.eval sample))

/-- In how many samples `law` applies and holds, unless it fails in one. -/
public def Samples.support? (samples : Samples) (law : Law) : BaseIO (Option Nat) := do
  let mut (count, undefined) := (0, 0)
  for sample in *...sampleCount do
    if ← law.hypotheses.allM (Value.holds <$> samples.eval sample ·) then
      let value ← samples.eval sample law.conclusion
      if value.holds then count := count + 1
      else if value.isDefined then return none
      else undefined := undefined + 1
    if count == 0 && undefined > 2 * keySamples then break
  return some count

/-- The samples that meet `hypotheses`. -/
public def Samples.meeting (samples : Samples) (hypotheses : Array Term) : BaseIO (Array Nat) :=
  (Array.range sampleCount).filterM fun sample =>
    hypotheses.allM (Value.holds <$> samples.eval sample ·)

/--
Whether the variable `index` has a real choice in the samples `met`. If not, they are a special
case.
-/
public def Samples.varies (samples : Samples) (met : Array Nat) (index : Nat) : Bool :=
  let count (among : Array Nat) :=
    (Std.HashSet.ofArray (among.map (samples.values[·]![index]!.fingerprint))).size
  count met ≥ min 4 (count (Array.range sampleCount))

/-- Values for the signature's parameters, if a model has the instances. -/
def Signature.model? (signature : Signature) : LabM (Option (Array Expr)) := do
  let models := (← if signature.isAbstract then algebraModels else pure []) ++ (← numberModels)
  models.findSomeM? fun model =>
    OptionT.run <| signature.params.foldlM (init := #[]) fun done param => do
      if done.isEmpty then return #[model.type]
      done.push <$> OptionT.mk
        (model.instance? ((← inferType param).replaceFVars (signature.params.take done.size) done))

def scaleOf (sample : Nat) (isNumber : Bool) : RandomM Scale := do
  if sample < keySamples then return { size := 2 + (← below 3), range := if isNumber then 4 else 5 }
  match sample % 4 with
  | 0 => return { size := ← below 3, range := 2 }
  | 1 => return { size := ← below 5, range := 3 }
  | 2 => return { size := ← below 6, range := 6 }
  | _ => return { size := ← below 9, range := 12 }

/-- A value that meets `predicate`, and is not tiny. Few random ones are sorted, or balanced. -/
def climb (lab : Lab) (predicate : Code) (domain : Nat) (scale : Scale) :
    OptionT RandomM Value := do
  let meets (value : Value) :=
    (lab.compiler.program.call predicate #[value]).run callSteps matches .ok (.ctor 1 ..) _
  let mut best ← lab.generate { scale with size := 0 } domain
  for _ in *...(8 * scale.size) do
    let next ← lab.mutate scale domain best
    if !meets best || next.size ≥ best.size && meets next then best := next
  return best

/-- Makes the samples. A variable that cannot be generated is undefined in them. -/
public def Samples.of (signature : Signature) (seed : Nat) : LabM Samples := do
  let model? ← signature.model?
  let close (e : Expr) := model?.elim e (e.replaceFVars signature.params)
  let code ← signature.symbols.mapM (codeOf <| close ·.fn)
  let domains ← signature.sorts.mapM (domainOf? <| close ·)
  let lab ← get
  let draw (sample index : Nat) : OptionT RandomM Value := do
    let sort := index / slots
    let some domain := domains[sort]! | failure
    let scale ← scaleOf sample (signature.sorts[sort]!.isConstOf ``Nat)
    let predicates := (Array.range code.size).filter fun symbol =>
      let { args, result, role, .. } := signature.symbols[symbol]!
      args == #[sort] && result == truth && role != .blunt
    if sample % 3 == 2 && lab.grows domain && !predicates.isEmpty then
      climb lab code[predicates[sample / 3 % predicates.size]!]! domain scale
    else lab.generate scale domain
  let all : RandomM _ := (Array.range sampleCount).mapM fun sample =>
    (Array.range (slots * domains.size)).mapM fun index =>
      (·.getD .nothing) <$> (draw sample index).run
  let values := all.run' (mixHash 17 (hash seed))
  return { program := lab.compiler.program, code, values, results := ← IO.mkRef {} }

end Interesting.Suggest
