module

public import Interesting.Test.Check
import Lean.Elab.SyntheticMVars
import Lean.Structure

/-!
The models that replace type variables in tests. Numbers commute, so a ring and a group that do not
are written out here: the user's imports may have none.
-/

open Lean Meta Elab

namespace Interesting.Test

/-- A type with operations, as source text, since the user's file need not import this package. -/
structure Algebra where
  /-- How a counterexample describes the type. -/
  description : String
  /-- The type. -/
  type : String
  /-- Each operation, by its field name in Mathlib's classes. In the text, `T` is the type. -/
  operations : List (String × String)

/-- The field names of a group's operations, in multiplicative or in additive notation. -/
structure GroupNames where
  (mul one inv npow zpow div : String)

/-- `operations`, with the powers and the division that follow from `mul`, `one` and `inv`. -/
def withDerived (names : GroupNames) (operations : List (String × String)) :
    List (String × String) :=
  let { mul, one, inv, npow, zpow, div } := names
  let text (name : String) := (operations.lookup name).map fun text => s!"({text})"
  let powers := do
    return s!"fun (n : Nat) (x : T) => Nat.repeat (fun y => {← text mul} y x) n {← text one}"
  let quotients := do return [
    (zpow,
      s!"fun (n : Int) (x : T) => ({← powers}) n.natAbs (if n < 0 then {← text inv} x else x)"),
    (div, s!"fun (x y : T) => {← text mul} x ({← text inv} y)")]
  operations ++ powers.toList.map (npow, ·) ++ quotients.getD []

/-- Adds the derived operations of a multiplicative group. -/
def multiplicative := withDerived
  { mul := "mul", one := "one", inv := "inv", npow := "npow", zpow := "zpow", div := "div" }

/-- Adds the derived operations of an additive group. -/
def additive := withDerived
  { mul := "add", one := "zero", inv := "neg", npow := "nsmul", zpow := "zsmul", div := "sub" }

/-- A ring that does not commute. -/
def matrices : Algebra where
  description := "the 2×2 matrices over ℤ/7, row by row"
  type := "(Fin 7 × Fin 7) × Fin 7 × Fin 7"
  operations := multiplicative <| additive [
    ("zero", "(((0, 0), 0, 0) : T)"), ("one", "(((1, 0), 0, 1) : T)"),
    ("add", "fun (x y : T) => ((x.1.1 + y.1.1, x.1.2 + y.1.2), x.2.1 + y.2.1, x.2.2 + y.2.2)"),
    ("neg", "fun (x : T) => ((0 - x.1.1, 0 - x.1.2), 0 - x.2.1, 0 - x.2.2)"),
    ("mul", "fun (x y : T) => ((x.1.1 * y.1.1 + x.1.2 * y.2.1, x.1.1 * y.1.2 + x.1.2 * y.2.2), \
      x.2.1 * y.1.1 + x.2.2 * y.2.1, x.2.1 * y.1.2 + x.2.2 * y.2.2)"),
    ("natCast", "fun (n : Nat) => (((Fin.ofNat 7 n, 0), 0, Fin.ofNat 7 n) : T)"),
    ("intCast",
      "fun (n : Int) => (((Fin.ofNat 7 (n % 7).toNat, 0), 0, Fin.ofNat 7 (n % 7).toNat) : T)")]

/-- A group that does not commute, in both notations. -/
def affineMaps : Algebra :=
  let compose := "fun (f g : T) => (f.1 + g.1, Fin.ofNat 11 (2 ^ f.1.val) * g.2 + f.2)"
  let invert := "fun (f : T) => (0 - f.1, 0 - Fin.ofNat 11 (2 ^ (10 - f.1.val)) * f.2)"
  let unit := "((0, 0) : T)"
  { description := "the maps x ↦ 2ⁱ·x + b on ℤ/11, as pairs (i, b)", type := "Fin 10 × Fin 11"
    operations := multiplicative <| additive
      [("mul", compose), ("inv", invert), ("one", unit),
       ("add", compose), ("neg", invert), ("zero", unit)] }

/-- Elaborates `text`, outside the user's namespaces and `open` declarations. -/
def elabText (text : String) (type? : Option Expr) : MetaM Expr :=
  withTheReader Core.Context ({ · with currNamespace := .anonymous, openDecls := [] }) do
    let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
    instantiateMVars (← Term.TermElabM.run'
      (Term.withoutErrToSorry (Term.withSynthesize (Term.elabTermEnsuringType stx type?))))

/-- On how many cases each axiom of a class is tested. -/
def axiomCases : Nat := 40

/--
Builds an instance of the class `type`, if `algebra` has all its operations, and all its axioms are
equations that pass tests.
-/
partial def Algebra.instance? (algebra : Algebra) (type : Expr) :
    OptionT TestM Expr := OptionT.mk do
  if let some known := (← get).instances[type]? then return known
  let made ← (try build.run catch _ => pure none)
  modify fun tester => { tester with instances := tester.instances.insert type made }
  return made
where
  build : OptionT TestM Expr := do
    let (env, .const name levels) := (← getEnv, type.getAppFn) | failure
    guard (isStructure env name)
    let constructor := getStructureCtor env name
    let init := mkAppN (.const constructor.name levels) type.getAppArgs
    constructor.numFields.foldM (init := init) fun _ _ done => do
      let .forallE field written _ _ ← whnfD (← inferType done) | failure
      let needed := written.cleanupAnnotations
      if (← isClass? needed).isSome then return done.app (← algebra.instance? needed)
      if ← isProp needed then
        guard (← forallTelescope needed fun xs law =>
          pure law.isEq <&&> xs.allM (not <$> isProof ·))
        let .passed _ ← testIn { type := Nat.mkType } needed axiomCases (seed := 0) | failure
        return done.app (mkApp (mkConst ``lcProof) needed)
      let some text := algebra.operations.lookup field.toString | failure
      return done.app (← elabText (text.replace ": T)" s!": {algebra.type})") needed)

/-- `algebra` as a model, if its type elaborates in the user's environment. -/
def Algebra.model? (algebra : Algebra) : MetaM (Option Model) := observing? do
  let instance? (type : Expr) : TestM (Option Expr) := do
    if type.isAppOf ``DecidableEq then return (← trySynthInstance type).toOption
    else (algebra.instance? type).run
  return { type := ← elabText algebra.type none, description := algebra.description, instance? }

/-- The models `Nat` and `Int`, and `Multiplicative Int` if Mathlib is imported. -/
public def numberModels : MetaM (List Model) := do
  let group := mkApp (mkConst `Multiplicative [.zero]) Int.mkType
  return ([Nat.mkType, Int.mkType] ++
    if (← getEnv).contains `Multiplicative then [group] else []).map ({ type := · })

/-- A ring and a group that do not commute, as models. -/
public def noncommutativeModels : TestM (List Model) :=
  [matrices, affineMaps].filterMapM (·.model?)

end Interesting.Test
