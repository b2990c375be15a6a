module

public import Lean.Environment
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Lean.Util.FoldConsts
import Lean.Util.ForEachExprWhere

/-! Finds the literals of a statement and its definitions. Tests draw values at and around them. -/

open Lean

namespace Interesting.Test

/-- The numbers and strings that some code treats specially. -/
public structure Literals where
  /-- The numbers, but for the small ones that tests draw anyway. Characters count too. -/
  numbers : Array Nat := #[]
  /-- The strings. -/
  strings : Array String := #[]

/-- Literals up to this number are not special, since the ordinary ranges cover them. -/
def maxOrdinaryLiteral : Nat := 3

/-- How many definitions under a statement are searched for literals. -/
def maxSearchedDefinitions : Nat := 96

/--
The literals of `statement`, of the definitions that it mentions, and of those under them that are
not part of Lean's core.
-/
public def Literals.of (env : Environment) (statement : Expr) : Literals := runST fun σ => do
  let found : ST.Ref σ Literals ← ST.mkRef {}
  let search (e : Expr) := e.forEachWhere (ω := σ) (m := ST σ) (·.isLit) fun literal =>
    found.modify fun found => match literal with
      | .lit (.strVal s) => { found with strings := found.strings.push s }
      | .lit (.natVal n) =>
        if n > maxOrdinaryLiteral then { found with numbers := found.numbers.push n } else found
      | _ => found
  search statement
  let mut names := statement.getUsedConstants
  for index in *...maxSearchedDefinitions do
    let some name := names[index]? | break
    let some body := Compat.writtenBody? env name | continue
    search body
    names := names ++ body.getUsedConstants.filter fun name =>
      (Compat.moduleOf? env name).all (·.getRoot ∉ [`Init, `Std]) && !names.contains name
  found.get

end Interesting.Test
