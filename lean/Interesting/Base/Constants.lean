module

public import Lean.Meta.Basic
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Lean.Meta.Instances
import Lean.Meta.Match.MatcherInfo
import Lean.Meta.WHNF
import Lean.Util.CollectLevelParams

/-! Questions about the constants of an environment: which are functions, and what they use. -/

open Lean Meta

public section

namespace Interesting.Base

/-- `statement` with its universe parameters fixed, so that its type variables are in `Type`. -/
def atLowestUniverse (statement : Expr) : Expr :=
  let params := (collectLevelParams {} statement).params.toList
  let isSort (param : Name) := (statement.find? (· == .sort (.param param))).isSome
  statement.instantiateLevelParams params
    (params.map fun param => if isSort param then .one else .zero)

/-- The statement of the theorem `name`, with its type variables in `Type`. -/
def statementOf (name : Name) : MetaM Expr :=
  return atLowestUniverse (← getConstInfo name).type

/--
The classical instance, if `type` is `Decidable p`, or such as `DecidableRel r` for a variable.
-/
def classicalDecision? (type : Expr) : MetaM (Option Expr) :=
  withReducible <| forallTelescopeReducing type fun xs body => do
    let some p := (body.app1? ``Decidable).filter (·.headBeta.getAppFn.isFVar) | return none
    mkLambdaFVars xs (mkApp (mkConst ``Classical.propDecidable) p.headBeta)

/-- `name`, or its private form if that is what the current file has declared. -/
def declaredName (env : Environment) (name : Name) : Name :=
  if env.contains name then name else mkPrivateName env name

/-- Whether `module` belongs to one of the large libraries that users build on. -/
def isLibraryModule (module : Name) : Bool :=
  module.getRoot ∈ [`Init, `Std, `Lean, `Mathlib, `Batteries]

/--
Where `name` comes from: its module if that is in a large library, else the root of its package, and
`none` for the current file.
-/
def originOf (env : Environment) (name : Name) : Option Name :=
  (Compat.moduleOf? env name).map fun module =>
    if isLibraryModule module then module else module.getRoot

/--
Whether `name` has the same `originOf` as one of `functions`. For a function of the current file,
the other modules of its package count too.
-/
def sharesOrigin (env : Environment) (functions : Array Name) (name : Name) : Bool :=
  let origin := originOf env name
  functions.any fun function =>
    let own := originOf env function
    origin == own || origin == (own <|> some env.mainModule.getRoot)

/-- Whether `name` is a function or a predicate that an author wrote and theorems can mention. -/
def isFunction (name : Name) : MetaM Bool := do
  let env ← getEnv
  let some info := env.find? name | return false
  if info.isUnsafe || info.isCtor || (← isInstance name) || isAuxRecursor env name ||
    (privateToUserName name).isInternalDetail || isMatcherCore env name ||
    (env.getProjectionFnInfo? name).any (·.fromClass) || (← isProp info.type) then return false
  if name ∈ [``Eq, ``Ne, ``Iff, ``And, ``Or, ``Not, ``Exists, ``ite, ``dite] then return false
  forallTelescope info.type fun xs result => do
    let isSyntax := result.getAppFn.constName?.any fun type =>
      type.getRoot == `Lean || type == ``Std.Format
    return !isSyntax && (← isClass? result).isNone && (result.isProp || !result.isSort) &&
      (← xs.anyM fun x => return (← x.fvarId!.getBinderInfo).isExplicit)

/--
The constants in the body of the definition `name`, or in the constructors of the type `name`.
-/
def constantsOf (env : Environment) (name : Name) : Array Name :=
  let types := if let some (.inductInfo info) := env.find? name
    then info.ctors.filterMap (env.find? · |>.map (·.type)) else []
  (types ++ (Compat.writtenBody? env name).toList).toArray.flatMap (·.getUsedConstants)

/-- `withDependencies` adds no more constants once its result has this many. -/
private def maxDependencies : Nat := 48

/--
`functions`, followed by the constants that their definitions reach through constants that satisfy
`isWanted`, breadth first. The first `start` functions are not looked into.
-/
partial def withDependencies (functions : Array Name) (isWanted : Name → MetaM Bool) (start := 0) :
    MetaM (Array Name) := do
  let some name := functions[start]? | return functions
  let found ← (constantsOf (← getEnv) name).foldlM (init := functions) fun found used =>
    return if found.size < maxDependencies && !found.contains used && (← isWanted used)
      then found.push used else found
  withDependencies found isWanted (start + 1)

end Interesting.Base
