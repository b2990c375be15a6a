module

public import Interesting.Test.Domain
import Lean.Meta.AppBuilder
import Lean.Meta.LitValues
import Lean.ToExpr

/-! Turns test values into Lean terms, written as a user would write them. -/

open Lean Meta Interesting.Eval

namespace Interesting.Test

/-- The integer `n` as a numeral of `type`. -/
def mkSigned (type : Expr) (n : Int) : MetaM Expr := do
  let numeral ← mkNumeral type n.natAbs
  if n < 0 then mkAppM ``Neg.neg #[numeral] else return numeral

/-- The signed integer types, and their widths. -/
def signedTypes : List (Name × Nat) :=
  [(``Int8, 8), (``Int16, 16), (``Int32, 32), (``Int64, 64), (``ISize, System.Platform.numBits)]

/-- `value` as a numeral or a fraction, if `type` is a type of numbers. -/
def numeral? (type : Expr) (value : Value) : OptionT MetaM Expr := do
  let .const name _ := type.getAppFn | failure
  if name ∈ [``BitVec, ``UInt8, ``UInt16, ``UInt32, ``UInt64, ``USize] then
    return ← mkNumeral type value.wrappedNat
  if let some width := signedTypes.lookup name then
    return ← mkSigned type (BitVec.ofNat width value.wrappedNat).toInt
  guard (name == ``Rat)
  let (some numerator, .nat denominator) := (value.fields[0]!.toInt?, value.fields[1]!) | failure
  let numerator ← mkSigned type numerator
  if denominator == 1 then return numerator
  mkAppM ``HDiv.hDiv #[numerator, ← mkNumeral type denominator]

/-- Whether `fn` builds a `Finset` or a `Multiset` from a list. -/
def isSetBuilder (fn : Expr) : Bool :=
  [`List.toFinset, `Multiset.ofList].any fn.getLambdaBody.isAppOf

/-- The term `{a, b}` or `∅` of `type`, with these `items`. -/
def setLiteral (type : Expr) (items : Array Expr) : MetaM Expr := do
  let items := if type.isAppOf `Finset then items.toList.eraseDups.toArray else items
  let some last := items.back? | mkAppOptM ``EmptyCollection.emptyCollection #[type, none]
  items.pop.foldrM (mkAppM ``Insert.insert #[·, ·])
    (← mkAppOptM ``Singleton.singleton #[none, type, none, last])

/-- From this length on, a list of one repeated element is written with `List.replicate`. -/
def minReplicated : Nat := 8

/-- The Lean term for `value`, which was generated in `domain`. -/
public partial def valueToExpr (domain : Nat) (value : Value) : TestM Expr := do
  let tester ← get
  match tester.domains[domain]!, value with
  | .int, _ => return toExpr (value.toInt?.getD 0)
  | .char, _ => return toExpr (Char.ofNat value.wrappedNat)
  | .prop, _ => return mkConst (if value.isTrue then ``True else ``False)
  | .fin bound, _ => mkNumeral (mkApp (mkConst ``Fin) (mkNatLit bound)) value.wrappedNat
  | _, .nat n => return mkNatLit n
  | _, .str s => return mkStrLit s
  | .function type source target, .table _ keys results other =>
    withLocalDeclD `x type fun x => do
      let last ← valueToExpr target other
      let body ← (keys.zip results).foldrM (init := last) fun (key, result) rest => do
        let test ← mkEq x (← valueToExpr source key)
        let decision := mkApp (mkConst ``Classical.propDecidable) test
        mkAppOptM ``ite #[none, test, decision, ← valueToExpr target result, rest]
      mkLambdaFVars #[x] body
  | _, _ =>
    let some ({ fn, fields, .. }, values) := tester.view? domain value
      | throwError "a value does not fit its type"
    if let some numeral ← (numeral? (← inferType fn).getForallBody value).run then return numeral
    if let (true, some (Field.data element)) := (fn.isAppOf ``List.cons, fields[0]?) then
      let elements := value.elements
      if elements.size ≥ minReplicated &&
          elements.all (·.fingerprint == values[0]!.fingerprint) then
        return ← mkAppM ``List.replicate #[mkNatLit elements.size, ← valueToExpr element values[0]!]
    if let (true, #[.data list]) := (isSetBuilder fn, fields) then
      let items ← getListLit? (← valueToExpr list values[0]!)
      if let some items := items then return ← setLiteral (← inferType fn).getForallBody items
    let fn := if fn.isAppOf ``Array.mk then
      mkAppN (.const ``List.toArray fn.getAppFn.constLevels!) fn.getAppArgs else fn
    let applied ← (fields.zip values).foldlM (init := fn) fun fn (field, value) => do
      match field with
      | .data domain => return fn.app (← valueToExpr domain value)
      | .proof _ =>
        return fn.app (mkApp (mkConst ``lcProof) (← whnfD (← inferType fn)).bindingDomain!)
    return applied.headBeta

end Interesting.Test
