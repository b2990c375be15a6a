module

public import Interesting.Prove.Lemmas.Explorer
import Interesting.Base.Text
import Interesting.Prove.Layout
import Interesting.Prove.Lemmas.Declare
import Lean.Elab.SyntheticMVars

/-!
Recognises a user's own type of numbers, and invents the function from it to `Nat` or `Int`. Each
constructor is read as `scale * field + offset`. A type with a zero and a successor is unary. For
any other, the coefficients are those under which one of the user's operations adds or multiplies.
-/

open Lean Meta Elab Interesting.Base Interesting.Eval

namespace Interesting.Prove

/-- A type with more constructors than this is not taken for numbers. -/
def maxConstructors : Nat := 4

/-- The constructors of `type`, each with the type of its field, if none has more than one. -/
def simpleConstructors? (type : Expr) :
    MetaM (Option (Array (Name × Option Expr))) := OptionT.run do
  let .const name [] := type | failure
  let .inductInfo info ← getConstInfo name | failure
  guard (name ∉ [``Nat, ``Int] && info.ctors.length ≤ maxConstructors && info.all.length == 1)
  info.ctors.toArray.mapM fun constructor => do
    match (← getConstInfo constructor).type with
    | .forallE _ field result .default => guard (result == type); return (constructor, some field)
    | result => guard (result == type); return (constructor, none)

/-- Whether `type` has a constant, a successor, and no other constructor. -/
def isUnary (type : Expr) : MetaM Bool := do
  let fields := ((← simpleConstructors? type).getD #[]).map (·.2)
  return fields == #[none, some type] || fields == #[some type, none]

/--
The number that `value` stands for under `readings`. A field of another type is a unary number.
-/
partial def numberOf (readings : Array Reading) : Value → Int
  | .ctor tag _ _ fields =>
    let { field, scale, offset, .. } := readings[tag]!
    offset + scale * match field, fields with
      | .recursive, #[inner] => numberOf readings inner
      | .unary _, #[inner] => (inner.size - 1 : Nat)
      | _, _ => 0
  | _ => 0

/-- The readings that are tried for `constructor`, whose field is `field`. -/
def readingsOf (constructor : Name) (field : NumeralField) : List Reading :=
  let (scales, offsets) : List Int × List Int := match field with
    | .none => ([0], [0, 1])
    | .recursive => ([2, 1], [0, 1, 2])
    | .unary _ => ([1, -1], [0, 1, -1])
  scales.flatMap fun scale => offsets.map fun offset => { constructor, field, scale, offset }

/-- The first of `choices` that is injective on samples, and makes an operation add or multiply. -/
def fittingReadings? (type : Expr) (choices : List (Array Reading)) :
    RuleM (Option (Array Reading)) := do
  let some #[x, y] ← poolVariables? #[type, type] | return none
  let operations :=
    (← vocabulary).filter fun symbol => symbol.type == type && symbol.argTypes == #[type, type]
  let results ← operations.mapM (·.apply #[x, y])
  let distinct := (x.values ++ y.values).toList.eraseDupsBy (·.fingerprint == ·.fingerprint)
  return choices.find? fun readings =>
    let number := numberOf readings
    (distinct.map number).eraseDups.length == distinct.length && results.any fun result =>
      [Int.add, Int.mul].any fun op =>
        (result.values.zip (x.values.zip y.values)).all fun (c, a, b) =>
        !c.isDefined || number c == op (number a) (number b)

/-- Declares the function with `readings` on the type `type`, and its equations, as axioms. -/
def declareFunction (type : Name) (readings : Array Reading) : ProveM NewFunction := do
  let isSigned := readings.any fun reading => reading.scale < 0 || reading.offset < 0
  let name ← freshGlobalName (if isSigned then ["toInt", "asInt"] else ["toNat", "asNat"])
  addAxiom name (← mkArrow (mkConst type) (if isSigned then Int.mkType else Nat.mkType))
  let readings ← readings.mapM fun reading => return { reading with
    equation := ← freshGlobalName [s!"{name}_{reading.constructor.getString!.decapitalize}"] }
  let function : NewFunction := { name, type, isSigned, readings }
  let read (text : String) : TermElabM Expr := withLCtx {} {} do
    let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
    instantiateMVars (← Term.withoutErrToSorry (Term.withSynthesize (Term.elabTerm stx none)))
  for reading in readings do addAxiom reading.equation (← read (← function.equationText reading))
  let branches := readings.map fun reading =>
    s!" ({if reading.field matches .none then "" else "fun n => "}{function.valueText reading})"
  let body ← read s!"fun x => {← constantText (mkCasesOnName type)} \
    (motive := fun _ => {function.resultText}) x{String.join branches.toList}"
  modify fun state => { state with
    functions := state.functions.push function
    tester.compiler.bodies := state.tester.compiler.bodies.insert name body }
  return function

/--
The function from `type` to `Nat` or `Int`, if `type` is numbers. It is declared on first use.
-/
public partial def numeralFunction? (type : Expr) : RuleM (Option NewFunction) := OptionT.run do
  if let some known := (← getThe State).functions.find? (type.isConstOf ·.type) then return known
  let constructors ← OptionT.mk (simpleConstructors? type)
  guard (constructors.any (·.2.isSome))
  let fields ← constructors.mapM fun (constructor, field?) => do
    let some field := field? | return (constructor, NumeralField.none)
    if field == type then return (constructor, .recursive)
    guard (← isUnary field)
    return (constructor, .unary (← OptionT.mk (numeralFunction? field)).name)
  let readings ← if ← isUnary type then
      pure <| fields.map fun (constructor, field) =>
        let step := if field matches .none then 0 else 1
        { constructor, field, scale := step, offset := step }
    else OptionT.mk <| fittingReadings? type <|
      fields.foldl (init := [#[]]) fun choices (constructor, field) =>
      choices.flatMap fun chosen => (readingsOf constructor field).map chosen.push
  OptionT.lift (declareFunction type.constName! readings)

end Interesting.Prove
