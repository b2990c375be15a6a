module

public import Interesting.Test.Check
import Lean.Elab.SyntheticMVars
import Lean.Structure

/-!
The types that stand in for type variables. In numbers everything commutes, so a ring and a group in
which it does not are written out here: the user's imports may have none.
-/

open Lean Meta Elab

namespace Interesting.Suggest

/-- A type with operations, as text, since the user's environment need not hold this package. -/
structure Algebra where
  description : String
  type : String
  /-- By the names that the fields of Mathlib's classes have. -/
  operations : List (String × String)

/--
`operations`, and the powers and quotients that follow from `mul`, `one` and `inv`, under these
names.
-/
def withDerived (operations : List (String × String)) (mul one inv npow zpow div : String) :
    List (String × String) :=
  let text (name : String) := (operations.lookup name).map fun text => s!"({text})"
  let powers := do
    return s!"fun (n : Nat) (x : T) => Nat.repeat (fun y => {← text mul} y x) n {← text one}"
  let quotients := do return [
    (zpow,
      s!"fun (n : Int) (x : T) => ({← powers}) n.natAbs (if n < 0 then {← text inv} x else x)"),
    (div, s!"fun (x y : T) => {← text mul} x ({← text inv} y)")]
  operations ++ powers.toList.map (npow, ·) ++ quotients.getD []

def multiplicative (operations : List (String × String)) :=
  withDerived operations "mul" "one" "inv" "npow" "zpow" "div"
def additive (operations : List (String × String)) :=
  withDerived operations "add" "zero" "neg" "nsmul" "zsmul" "sub"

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

def affineMaps : Algebra :=
  let compose := "fun (f g : T) => (f.1 + g.1, Fin.ofNat 11 (2 ^ f.1.val) * g.2 + f.2)"
  let invert := "fun (f : T) => (0 - f.1, 0 - Fin.ofNat 11 (2 ^ (10 - f.1.val)) * f.2)"
  let unit := "((0, 0) : T)"
  { description := "the maps x ↦ 2ⁱ·x + b on ℤ/11, as pairs (i, b)", type := "Fin 10 × Fin 11"
    operations := multiplicative <| additive
      [("mul", compose), ("inv", invert), ("one", unit),
       ("add", compose), ("neg", invert), ("zero", unit)] }

/-- The term `text`, away from the user's namespaces. -/
def termOf (text : String) (type? : Option Expr) : MetaM Expr :=
  withTheReader Core.Context ({ · with currNamespace := .anonymous, openDecls := [] }) do
    let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
    instantiateMVars (← Term.TermElabM.run'
      (Term.withoutErrToSorry (Term.withSynthesize (Term.elabTermEnsuringType stx type?))))

/-- On how many cases an axiom is tested. -/
def axiomTests : Nat := 40

/--
The instance `type`, if the algebra has its operations, and its axioms are equations that tests bear
out.
-/
partial def Algebra.instance? (algebra : Algebra) (type : Expr) : OptionT LabM Expr := OptionT.mk do
  if let some known := (← get).instances[type]? then return known
  let made ← (try build.run catch _ => pure none)
  modify fun lab => { lab with instances := lab.instances.insert type made }
  return made
where
  build : OptionT LabM Expr := do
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
        let .passed _ ← testIn { type := Nat.mkType } needed axiomTests 0 | failure
        return done.app (mkApp (mkConst ``lcProof) needed)
      let some text := algebra.operations.lookup field.toString | failure
      return done.app (← termOf (text.replace ": T)" s!": {algebra.type})") needed)

def Algebra.model? (algebra : Algebra) : MetaM (Option Model) := observing? do
  let instance? (type : Expr) : LabM (Option Expr) := do
    if type.isAppOf ``DecidableEq then return (← trySynthInstance type).toOption
    else (algebra.instance? type).run
  return { type := ← termOf algebra.type none, description := algebra.description, instance? }

/-- The models that Lean has itself. -/
public def numberModels : MetaM (List Model) := do
  let group := mkApp (mkConst `Multiplicative [.zero]) Int.mkType
  return ([Nat.mkType, Int.mkType] ++
    if (← getEnv).contains `Multiplicative then [group] else []).map ({ type := · })

/-- The models that do not commute. -/
public def algebraModels : LabM (List Model) :=
  [matrices, affineMaps].filterMapM (·.model?)

/-- Tests the closed `statement`. If no model speaks for it, each gets the chance to refute it. -/
public def test (statement : Expr) (tests : Nat) (seed : Nat) : LabM Verdict := do
  let isAlgebraic := (statement.find? fun e => e.isForall && e.binderInfo.isInstImplicit).isSome
  let mut best := Verdict.untested
  for models in [(numberModels : LabM _), algebraModels] do
    for model in ← models do
      match ← testIn model statement tests seed with
      | .untested => unless isAlgebraic do return .untested
      | .plausible => best := .plausible
      | verdict => return verdict
  return best

end Interesting.Suggest
