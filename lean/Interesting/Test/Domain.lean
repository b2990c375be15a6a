module

public import Interesting.Eval.Compile
public import Interesting.Test.Defaults
import Lean.Meta.AppBuilder
import Lean.Meta.CtorRecognizer
import Lean.ToExpr

/-!
Describes the values of a type from its constructors, so that test values can be generated with no
`deriving` clause. The tester's state, which caches these descriptions, is here too.
-/

open Lean Meta Interesting.Eval

public section

namespace Interesting.Test

/-- A field of a constructor. -/
inductive Field where
  /-- A data field, with the index of its type's domain. -/
  | data (domain : Nat)
  /-- A proof field. `invariant` is the predicate on the earlier fields that it proves. -/
  | proof (invariant : Code)
  deriving Inhabited

/-- A constructor of an inductive type. -/
structure Constructor where
  /-- The constructor, applied to the type's parameters. -/
  fn : Expr
  /-- The constructor's fields. -/
  fields : Array Field
  deriving Inhabited

/-- The values of a type. Domains refer to each other by their index in `Tester.domains`. -/
inductive Domain where
  /-- `Nat`. -/
  | nat
  /-- `Int`. -/
  | int
  /-- `Char`. -/
  | char
  /-- `String`. -/
  | string
  /-- `Prop`, with the values `True` and `False`. -/
  | prop
  /-- `Fin bound`. -/
  | fin (bound : Nat)
  /-- Functions from the domain `source`, whose type is `sourceType`, to the domain `target`. -/
  | function (sourceType : Expr) (source target : Nat)
  /-- An inductive type. `isRecursive` is set if the type, or the type of a field, is recursive. -/
  | data (constructors : Array Constructor) (isRecursive : Bool)
  deriving Inhabited

/-- The tester's state: its step limit, and what it has cached about the environment. -/
structure Tester where
  /-- The definitions that were compiled so far. -/
  compiler : Compiler
  /-- How many interpreter steps one test case may take. -/
  steps : Nat := defaultSteps
  /--
  Whether tests are short. They then run only some of the small cases, and make the random ones
  smaller once some have gone past `steps`.
  -/
  isQuick : Bool := false
  /-- The domains that were described so far. -/
  domains : Array Domain := #[]
  /-- The index of each type's domain, or `none` if its values cannot be generated. -/
  domainIndices : Std.HashMap Expr (Option Nat) := {}
  /-- The instances that were built for models, by their type. `none` records a failure. -/
  instances : Std.HashMap Expr (Option Expr) := {}

/-- The monad of the tester. -/
abbrev TestM := StateRefT Tester MetaM

/-- Compiles the closed term `e` into the tester's program. -/
def codeOf (e : Expr) : TestM Code := do
  let (code, compiler) ← (compile e).run (← get).compiler
  modify ({ · with compiler })
  return code

/-- Whether the values of `domain` can have any number of constructors, as lists and trees can. -/
def Tester.isRecursive (tester : Tester) (domain : Nat) : Bool :=
  tester.domains[domain]! matches .data _ true

/-- How deeply types may nest. A deeper chain of field types is assumed never to end. -/
private def maxTypeDepth : Nat := 24

/-- The step limit for computing the `n` of `Fin n`. -/
private def finBoundSteps : Nat := 1000

private partial def domainAt (depth : Nat) (type : Expr) : OptionT TestM Nat := do
  let type ← whnfD type
  if let some known := (← get).domainIndices[type]? then return ← OptionT.mk (pure known)
  guard (depth < maxTypeDepth && !type.hasFVar)
  let before ← get
  let index := before.domains.size
  -- A field that refers back to this type finds the placeholder, which is marked as recursive.
  set { before with
    domains := before.domains.push (.data #[] true)
    domainIndices := before.domainIndices.insert type index }
  let some domain ← (monadLift (describe type).run : OptionT TestM (Option Domain)) | do
    let domainIndices := before.domainIndices.insert type none
    modify ({ · with domains := before.domains, domainIndices })
    failure
  modify fun tester => { tester with domains := tester.domains.set! index domain }
  return index
where
  describe (type : Expr) : OptionT TestM Domain := do
    if type.isProp then return .prop
    if let some (source, target) := type.arrow? then
      return .function source (← domainAt (depth + 1) source) (← domainAt (depth + 1) target)
    match_expr type with
    | Nat => return .nat
    | Int => return .int
    | Char => return .char
    | String => return .string
    | Fin bound =>
      let code ← codeOf bound
      let .ok (.nat bound) _ := ((← get).compiler.program.call code #[]).run finBoundSteps | failure
      guard (bound > 0)
      return .fin bound
    | _ =>
      let .const name levels := type.getAppFn | failure
      let .inductInfo info ← getConstInfo name | failure
      guard (info.numIndices == 0 && !info.ctors.isEmpty && !info.isUnsafe)
      let constructors ← info.ctors.toArray.mapM fun name =>
        constructor (mkAppN (.const name levels) type.getAppArgs)
      let tester ← get
      return .data constructors <| constructors.any (·.fields.any fun
        | .data domain => tester.isRecursive domain
        | .proof _ => false)
  constructor (fn : Expr) : OptionT TestM Constructor := do
    forallTelescopeReducing (← inferType fn) fun xs _ => do
      let fields ← xs.mapIdxM fun index x => do
        let type ← inferType x
        if ← isProp type then
          return .proof (← codeOf (← mkLambdaFVars (xs.take index) type.cleanupAnnotations))
        .data <$> domainAt (depth + 1) type
      return { fn, fields }

/-- The index of the domain of the closed `type`, or `none` if its values cannot be generated. -/
def domainOf? (type : Expr) : TestM (Option Nat) :=
  (domainAt 0 type).run

/-- Within how many constructors a `Char`, a `BitVec` or a `UInt64` holds its number. -/
def wrapperDepth : Nat := 8

/-- The Lean term for `value`, which was generated in `domain`. -/
partial def valueToExpr (domain : Nat) (value : Value) : TestM Expr := do
  match (← get).domains[domain]!, value with
  | .int, .ctor tag _ _ #[.nat n] => return toExpr (if tag == 0 then Int.ofNat n else .negSucc n)
  | .char, _ => return toExpr (Char.ofNat (value.largestNat wrapperDepth))
  | .prop, _ => return mkConst (if value.isTrue then ``True else ``False)
  | .fin bound, _ => mkNumeral (mkApp (mkConst ``Fin) (mkNatLit bound)) (value.largestNat 1)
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
  | .data constructors _, .ctor tag _ _ values =>
    let { fn, fields } := constructors[tag]!
    let type := fn.getAppFn.constName!.getPrefix
    if type ∈ [``BitVec, ``UInt8, ``UInt16, ``UInt32, ``UInt64] then
      return ← mkNumeral (← inferType fn).getForallBody (value.largestNat wrapperDepth)
    let fn :=
      if type == ``Array then mkAppN (.const ``List.toArray fn.getAppFn.constLevels!) fn.getAppArgs
      else fn
    (fields.zip values).foldlM (init := fn) fun fn (field, value) => do
      match field with
      | .data domain => return fn.app (← valueToExpr domain value)
      | .proof _ =>
        return fn.app (mkApp (mkConst ``lcProof) (← whnfD (← inferType fn)).bindingDomain!)
  | _, _ => throwError "a value does not fit its type"

end Interesting.Test
