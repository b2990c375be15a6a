module

public import Interesting.Eval.Compile
import Lean.Meta.AppBuilder
import Lean.Meta.CtorRecognizer
import Lean.ToExpr

/-! Describes the values of a type from its constructors, so that no `deriving` is needed. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- A field of a constructor. -/
inductive Field where
  | /-- Data, by the index of its domain. -/ data (domain : Nat)
  | /-- A proof, of this predicate on the fields before it. -/ proof (holds : Code)
  deriving Inhabited

/-- A constructor of an inductive type. -/
structure Constructor where
  /-- It, applied to the type's parameters. -/
  fn : Expr
  /-- Its fields. -/
  fields : Array Field
  deriving Inhabited

/-- The values of a type. -/
inductive Domain where
  | /-- `Nat`. -/ nat
  | /-- `Int`. -/ int
  | /-- `Char`. -/ char
  | /-- `String`. -/ string
  | /-- `Prop`, as `True` and `False`. -/ prop
  | /-- `Fin bound`. -/ fin (bound : Nat)
  | /-- Functions. -/ function (type : Expr) (source target : Nat)
  | /-- An inductive type. It `grows` if its values can be of any size. -/
    data (constructors : Array Constructor) (grows : Bool)
  deriving Inhabited

/-- How many steps one case may take, unless the user says otherwise. -/
def usualSteps : Nat := 6000

/-- All that the tester has found out about the environment. -/
structure Lab where
  /-- The definitions. -/
  compiler : Compiler
  /-- How many steps one case may take. -/
  steps : Nat := usualSteps
  /-- The domains. -/
  domains : Array Domain := #[]
  /-- The index of each type's domain, if it has one. -/
  known : Std.HashMap Expr (Option Nat) := {}
  /-- The instances that were made for models. -/
  instances : Std.HashMap Expr (Option Expr) := {}

/-- Work that evaluates terms. -/
abbrev LabM := StateRefT Lab MetaM

/-- The code of the closed term `e`. -/
def codeOf (e : Expr) : LabM Code := do
  let (code, compiler) ← (compile e).run (← get).compiler
  modify ({ · with compiler })
  return code

/-- Whether the values of `domain` can be of any size. -/
def Lab.grows (lab : Lab) (domain : Nat) : Bool :=
  lab.domains[domain]! matches .data _ true

/-- A type that leads to more types than this is taken to lead to ever new ones. -/
private def deepestType : Nat := 24

private partial def domainAt (depth : Nat) (type : Expr) : OptionT LabM Nat := do
  let type ← whnfD type
  if let some known := (← get).known[type]? then return ← OptionT.mk (pure known)
  guard (depth < deepestType && !type.hasFVar)
  let before ← get
  let index := before.domains.size
  -- A type that meets itself grows.
  set { before with
    domains := before.domains.push (.data #[] true), known := before.known.insert type index }
  let some domain ← (monadLift (describe type).run : OptionT LabM (Option Domain))
    | modify ({ · with domains := before.domains, known := before.known.insert type none }); failure
  modify fun lab => { lab with domains := lab.domains.set! index domain }
  return index
where
  describe (type : Expr) : OptionT LabM Domain := do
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
      let .ok (.nat bound) _ := ((← get).compiler.program.call code #[]).run 1000 | failure
      guard (bound > 0)
      return .fin bound
    | _ =>
      let .const name levels := type.getAppFn | failure
      let .inductInfo info ← getConstInfo name | failure
      guard (info.numIndices == 0 && !info.ctors.isEmpty && !info.isUnsafe)
      let constructors ← info.ctors.toArray.mapM fun name =>
        constructor (mkAppN (.const name levels) type.getAppArgs)
      let lab ← get
      return .data constructors <| constructors.any (·.fields.any fun
        | .data domain => lab.grows domain
        | .proof _ => false)
  constructor (fn : Expr) : OptionT LabM Constructor := do
    forallTelescopeReducing (← inferType fn) fun xs _ => do
      let fields ← xs.mapIdxM fun index x => do
        let type ← inferType x
        if ← isProp type then
          return .proof (← codeOf (← mkLambdaFVars (xs.take index) type.cleanupAnnotations))
        .data <$> domainAt (depth + 1) type
      return { fn, fields }

/-- The domain of the closed `type`, unless its values cannot be generated. -/
def domainOf? (type : Expr) : LabM (Option Nat) :=
  (domainAt 0 type).run

/-- The term for `value`, which was generated in `domain`. -/
partial def Value.toExpr (domain : Nat) (value : Value) : LabM Expr := do
  match (← get).domains[domain]!, value with
  | .int, .ctor tag _ _ #[.nat n] =>
    return Lean.toExpr (if tag == 0 then Int.ofNat n else .negSucc n)
  | .char, _ => return Lean.toExpr (Char.ofNat (value.largest 8))
  | .prop, _ => return mkConst (if value.holds then ``True else ``False)
  | .fin bound, _ => mkNumeral (mkApp (mkConst ``Fin) (mkNatLit bound)) (value.largest 1)
  | _, .nat n => return mkNatLit n
  | _, .str s => return mkStrLit s
  | .function type source target, .table _ keys results other =>
    withLocalDeclD `x type fun x => do
      let last ← other.toExpr target
      let body ← (keys.zip results).foldrM (init := last) fun (key, result) rest => do
        let test ← mkEq x (← key.toExpr source)
        let decision := mkApp (mkConst ``Classical.propDecidable) test
        mkAppOptM ``ite #[none, test, decision, ← result.toExpr target, rest]
      mkLambdaFVars #[x] body
  | .data constructors _, .ctor tag _ _ values =>
    let { fn, fields } := constructors[tag]!
    let home := fn.getAppFn.constName!.getPrefix
    if home ∈ [``BitVec, ``UInt8, ``UInt16, ``UInt32, ``UInt64] then
      return ← mkNumeral (← inferType fn).getForallBody (value.largest 8)
    let fn :=
      if home == ``Array then mkAppN (.const ``List.toArray fn.getAppFn.constLevels!) fn.getAppArgs
      else fn
    (fields.zip values).foldlM (init := fn) fun fn (field, value) => do
      match field with
      | .data domain => return fn.app (← value.toExpr domain)
      | .proof _ =>
        return fn.app (mkApp (mkConst ``lcProof) (← whnfD (← inferType fn)).bindingDomain!)
  | _, _ => throwError "a value does not fit its type"

end Interesting.Suggest
