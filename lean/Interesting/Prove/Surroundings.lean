module

public import Interesting.Prove.State
import Interesting.Base.Constants
import Interesting.Compat.Modules
import Lean.Meta.Instances

/-!
Finds the user's own functions under a statement, and the theorems that the user has about them.
-/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- How many constants of the user's project are searched for theorems, the latest first. -/
def maxSearched : Nat := 20000

/--
Whether `name` is a function, a predicate, a constant or an instance outside the large libraries.
-/
def isUsersOwn (name : Name) : MetaM Bool := do
  let env ← getEnv
  let some info := env.find? name | return false
  if (Compat.moduleOf? env name).any isLibraryModule || env.isProjectionFn name then return false
  if ← isFunction name then return true
  unless info.isDefinition && !(privateToUserName name).isInternalDetail do return false
  let result := info.type.getForallBody
  -- A derived instance, as of `DecidableEq`, has nothing to unfold.
  if ← isInstance name then
    return !result.getAppFn.constName?.any (· ∈ [``Decidable, ``DecidableEq, ``Repr])
  pure (!info.type.isForall && !result.isSort) <&&> not <$> isProp info.type

/-- `functions`, and the user's own constants that they and `statement` are defined by. -/
public def ownFunctions (statement : Expr) (functions : Array Name := #[]) :
    MetaM (Array Name) := do
  let mentioned ← statement.getUsedConstants.filterM fun name =>
    pure (!functions.contains name) <&&> isUsersOwn name
  return (← withDependencies mentioned isUsersOwn).foldl (init := functions) fun all name =>
    if all.contains name then all else all.push name

/--
What the prover may use for `statement`, going by the environment alone. `hints` are the definitions
and theorems that the user has named.
-/
public def Lemmas.around (statement : Expr) (hints : Array Name := #[]) : MetaM Lemmas := do
  let env ← getEnv
  let theorems ← hints.filterM fun name => do isProp (← getConstInfo name).type
  let named ← withDependencies (hints.filter (!theorems.contains ·)) isUsersOwn
  let functions ← ownFunctions statement named
  if functions.isEmpty then return { functions, hints := theorems }
  let packages := functions.filterMap fun name => (originOf env name).map (·.getRoot)
  let imported := Compat.namesInModules env fun module =>
    !isLibraryModule module && packages.contains module.getRoot
  let candidates := (Compat.localConstants env).map (·.name) ++ imported.reverse.take maxSearched
  let known := candidates.filterMap fun name => do
    guard (wasOriginallyTheorem env name && !(privateToUserName name).isInternalDetail)
    guard (!isReservedName env name && (!isPrivateName name || (Compat.moduleOf? env name).isNone))
    let type := (← env.find? name).type
    guard (type.getUsedConstants.any functions.contains)
    return (type.approxDepth, name)
  -- The order of a file's constants is that of a hash table.
  let sorted := known.qsort fun a b => a.1 < b.1 || a.1 == b.1 && a.2.lt b.2
  return { functions, hints := theorems, known := sorted.map (·.2) }

/-- The head constants of the explicit arguments' types, for a function of the type `type`. -/
def argumentHeads : (type : Expr) → List (Option Name)
  | .forallE _ domain body info =>
    (if info.isExplicit then [domain.getAppFn.constName?] else []) ++ argumentHeads body
  | _ => []

/--
`given` with its `observers`. They are the user's functions of one argument that stand in the same
file as a function of `statement`, and take a type that such a function takes or returns.
-/
public def Lemmas.withObservers (given : Lemmas) (statement : Expr) : MetaM Lemmas := do
  let env ← getEnv
  let anchors ← statement.getUsedConstants.filterM fun name =>
    pure (given.functions.contains name) <&&> isUsersOwn name
  let types ← anchors.toList.flatMapM fun name => do
    let type := (← getConstInfo name).type
    return type.getForallBody.getAppFn.constName? :: argumentHeads type
  let oneForEachFile := anchors.toList.eraseDupsBy fun a b =>
    Compat.moduleOf? env a == Compat.moduleOf? env b
  let neighbours := oneForEachFile.toArray.flatMap (Compat.namesInModuleOf env)
  let observers ← (neighbours.qsort Name.lt).filterM fun name => do
    if wasOriginallyTheorem env name then return false
    let [some head] := argumentHeads (← getConstInfo name).type | return false
    pure (types.contains head && !isPrivateName name) <&&> isUsersOwn name
  let added := (← withDependencies observers isUsersOwn).filter (!given.functions.contains ·)
  return { given with observers, functions := given.functions ++ added }

end Interesting.Prove
