module

public import Interesting.Test.Property
import Interesting.Test.Print
import Interesting.Test.Simpler
import Interesting.Test.Stress

/-! Shrinks a counterexample, and prints it. -/

open Lean Interesting.Eval

namespace Interesting.Test

/-- How many simpler cases are tried for one counterexample, at most. -/
def maxShrinks : Nat := 4000

/-- How many shrinks of one variable are paired with a shrink of another, at most. -/
def maxPairedShrinks : Nat := 400

/-- The number of constructors in a value, plus the numbers in it. -/
partial def magnitude : Value → Nat
  | .nat n => n + 1
  | .ctor _ _ _ fields => fields.foldl (· + magnitude ·) 1
  | _ => 1

/-- A simpler value for one variable. -/
structure Shrink where
  /-- The variable's index. -/
  index : Nat
  /-- The simpler value. -/
  value : Value
  /-- By how much the `magnitude` falls. -/
  loss : Nat

/--
The cases in which one of `values` is a step simpler, and then those in which two shrink by the same
amount, since a list and its suffix can only shrink together.
-/
def simplerCases (tester : Tester) (domains : Array Nat) (values : Array Value) :
    Array (Array Value) :=
  let shrinks : Array Shrink := (values.zip domains).zipIdx.flatMap fun ((old, domain), index) =>
    (tester.shrink domain old).map fun value =>
      { index, value, loss := magnitude old - magnitude value }
  let recursive := shrinks.filter fun shrink => tester.isRecursive domains[shrink.index]!
  shrinks.map (fun shrink => values.set! shrink.index shrink.value) ++
    (recursive.take maxPairedShrinks).flatMap fun a => recursive.filterMap fun b =>
      if a.index < b.index && a.loss == b.loss then
        (values.set! a.index a.value).set! b.index b.value
      else none

/-- Shrinks the counterexample `values`, and gives a line `x := value` for each variable. -/
public def Property.counterexample (property : Property) (values : Array Value) :
    TestM (Array MessageData) := do
  let tester ← get
  let refutes (values : Array Value) : TestM Bool := do
    Core.checkInterrupted
    let outcome := property.run tester.compiler.program values
    return outcome.within (longCaseFactor * tester.steps) matches .ok (some false) _
  let mut (values, tries) := (values, 0)
  repeat
    let simpler := (simplerCases tester property.domains values).take (maxShrinks - tries)
    let some (index, next) ← simpler.zipIdx.findSomeM? fun (case, index) => do
        let case := property.derive tester case
        let isNew := property.derivations.isEmpty ||
          Value.fingerprintAll 0 case != Value.fingerprintAll 0 values
        return if ← pure isNew <&&> refutes case then some (index, case) else none
      | break
    (values, tries) := (next, tries + index + 1)
  let terms ← (property.domains.zip values).mapM fun (domain, value) =>
    toMessageData <$> valueToExpr domain value
  (property.fixed ++ property.names.zip terms).mapM fun (name, term) =>
    addMessageContext m!"{name.eraseMacroScopes} := {term}"

end Interesting.Test
