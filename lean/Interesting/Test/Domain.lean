module

public import Interesting.Eval.Compile
public import Interesting.Test.Defaults
import Interesting.Base.Constants
import Lean.Meta.AppBuilder
import Lean.Structure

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

/-- A constructor of an inductive type, or a function that builds all its values. -/
structure Constructor where
  /-- The constructor's index in its type. -/
  tag : Nat
  /-- The constructor, applied to the type's parameters. -/
  fn : Expr
  /-- The constructor's fields. -/
  fields : Array Field
  /--
  The code of `fn`, if that is a function such as `Std.HashMap.ofList`. The values that it builds
  keep its arguments in an extra field, by which they are printed and shrunk.
  -/
  build? : Option Code := none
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
  /-- The hard round of a test is shortened by this factor. -/
  stressDivisor : Nat := 1
  /-- Whether a test throws at Lean's heartbeat limit. If not, only its own limits end it. -/
  obeysHeartbeats : Bool := isQuick
  /-- The domains that were described so far. -/
  domains : Array Domain := #[]
  /-- The index of each type's domain, or `none` if its values cannot be generated. -/
  domainIndices : Std.HashMap Expr (Option Nat) := {}
  /-- The instances that were built for models, by their type. `none` records a failure. -/
  instances : Std.HashMap Expr (Option Expr) := {}

/-- The monad of the tester. -/
abbrev TestM := StateRefT Tester MetaM

/-- Throws if the test is cancelled, or has passed a heartbeat limit that it obeys. -/
def Tester.checkLimits (tester : Tester) : CoreM Unit :=
  if tester.obeysHeartbeats then Core.checkSystem "test" else Core.checkInterrupted

/-- Compiles the closed term `e` into the tester's program. -/
def codeOf (e : Expr) : TestM Code := do
  let (code, compiler) ← (compile e).run (← get).compiler
  modify ({ · with compiler })
  return code

/-- Whether the values of `domain` can have any number of constructors, as lists and trees can. -/
def Tester.isRecursive (tester : Tester) (domain : Nat) : Bool :=
  tester.domains[domain]! matches .data _ true

/-- The constructor of `value`, which is in `domain`, and its arguments. -/
def Tester.view? (tester : Tester) (domain : Nat) (value : Value) :
    Option (Constructor × Array Value) := do
  let (.data constructors _, .ctor tag _ _ values) := (tester.domains[domain]!, value) | none
  let constructor ← constructors[tag]?
  return (constructor, if constructor.build?.isSome then values.back!.fields else values)

/-- The step limit for checking one proof field of a constructor. -/
private def invariantSteps : Nat := 1000

/-- The step limit for building a value with a function. -/
private def buildSteps : Nat := 20000

/-- `constructor` applied to `values`, if they meet the invariants in its proof fields. -/
def Tester.construct? (tester : Tester) (constructor : Constructor) (values : Array Value) :
    Option Value := do
  let program := tester.compiler.program
  if let some build := constructor.build? then
    let .ok (.ctor tag hash size fields) _ := (program.call build values).within buildSteps | none
    return .ctor tag hash size (fields.push (.mkCtor 0 values))
  for field in constructor.fields, index in 0...values.size do
    if let .proof invariant := field then
      let .ok result _ := (program.call invariant (values.take index)).within invariantSteps | none
      guard result.isTrue
  return .mkCtor constructor.tag values

/--
Whether every value of `domain` that a program computes can be printed and shrunk. A function cannot
be, nor a value that must be built with one.
-/
partial def Tester.isPlain (tester : Tester) (domain : Nat) (outer : List Nat := []) : Bool :=
  match tester.domains[domain]! with
  | .function .. => false
  | .data constructors _ => domain ∈ outer || constructors.all fun { fields, build?, .. } =>
    build?.isNone && fields.all fun
      | .data inner => tester.isPlain inner (domain :: outer)
      | .proof _ => true
  | _ => true

/--
The function that builds the values of `type`, if that is a library's structure whose invariants
random fields would hardly ever meet.
-/
private def builder? (type : Expr) : OptionT MetaM Expr := do
  let (env, .const name _) := (← getEnv, type.getAppFn) | failure
  if name == ``Rat then return mkConst ``mkRat
  let builder := if name == `Finset then `List.toFinset
    else if name == ``Quot then `Multiset.ofList else name ++ `ofList
  guard <| name == ``Quot ||
    isStructure env name && (Base.originOf env name).any Base.isLibraryModule
  guard (name != ``Array && env.contains builder)
  let fn ← mkConstWithFreshMVarLevels builder
  let (args, infos, result) ← forallMetaTelescope (← inferType fn)
  guard (← isDefEq result type)
  for arg in args, info in infos do
    if info.isInstImplicit && !(← arg.mvarId!.isAssigned) then
      arg.mvarId!.assign (← OptionT.mk (synthInstance? (← inferType arg)))
  let #[list] ← args.filterM (not <$> ·.mvarId!.isAssigned) | failure
  instantiateMVars (← mkLambdaFVars #[list] (mkAppN fn args) (binderInfoForMVars := .default))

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
      let .ok (.nat bound) _ := ((← get).compiler.program.call code #[]).within finBoundSteps
        | failure
      guard (bound > 0)
      return .fin bound
    | _ =>
      let .const name levels := type.getAppFn | failure
      let constructors ← if let some fn ← (builder? type).run then
          pure #[{ ← constructor 0 fn with build? := ← codeOf fn }]
        else
          let .inductInfo info ← getConstInfo name | failure
          guard (info.numIndices == 0 && !info.ctors.isEmpty && !info.isUnsafe)
          info.ctors.toArray.mapIdxM fun tag name =>
            constructor tag (mkAppN (.const name levels) type.getAppArgs)
      let tester ← get
      return .data constructors <| constructors.any (·.fields.any fun
        | .data domain => tester.isRecursive domain
        | .proof _ => false)
  constructor (tag : Nat) (fn : Expr) : OptionT TestM Constructor := do
    forallTelescopeReducing (← inferType fn) fun xs _ => do
      let fields ← xs.mapIdxM fun index x => do
        let type ← inferType x
        if ← isProp type then
          return .proof (← codeOf (← mkLambdaFVars (xs.take index) type.cleanupAnnotations))
        .data <$> domainAt (depth + 1) type
      return { tag, fn, fields }

/-- The index of the domain of the closed `type`, or `none` if its values cannot be generated. -/
def domainOf? (type : Expr) : TestM (Option Nat) :=
  (domainAt 0 type).run

end Interesting.Test
