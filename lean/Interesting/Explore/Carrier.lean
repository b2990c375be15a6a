module

public import Interesting.Explore.Context
public import Interesting.Explore.Term
import Interesting.Compat.Modules
import Interesting.Test.Property
import Lean.Meta.AppBuilder

/-!
Chooses the carrier: the one type that stands for all the type variables of the focus. Few laws hold
for an arbitrary `LE` or `Ord`, so functions that need such a class are explored on `Nat`.
-/

open Lean Meta
open Interesting.Test (genericClasses)

namespace Interesting.Explore

/-- In how many related theorems the assumed classes are counted. -/
def maxTheoremsForClasses : Nat := 200

/-- How many of the most often assumed classes are tried as the carrier's structure. -/
def maxClassesTried : Nat := 8

/-- The classes that the constant `name` assumes of its type variables. -/
public def classesOf (name : Name) : MetaM (Array Name) := do
  forallTelescope (← getConstInfo name).type fun xs _ => xs.filterMapM fun x => do
    let decl ← x.fvarId!.getDecl
    unless decl.binderInfo.isInstImplicit && decl.type.getAppNumArgs ≥ 1 do return none
    if [``DecidablePred, ``DecidableRel].any decl.type.isAppOf then return none
    return if decl.type.getAppArgs[0]!.isFVar then decl.type.getAppFn.constName? else none

/-- Whether `name` is declared in `Init` or `Std`. -/
def isCore (env : Environment) (name : Name) : Bool :=
  (Compat.moduleOf? env name).any (·.getRoot ∈ [`Init, `Std])

/-- The class `name` applied to `type`, if its other arguments are instances that Lean finds. -/
public def classAt? (name : Name) (type : Expr) : MetaM (Option Expr) := observing? do
  let fn ← mkConstWithFreshMVarLevels name
  let (xs, infos, _) ← forallMetaTelescope (← inferType fn)
  guard (← pure (!xs.isEmpty) <&&> isDefEq xs[0]! type)
  for x in xs.drop 1, info in infos.drop 1 do
    guard info.isInstImplicit
    guard (← isDefEq x (← synthInstance (← inferType x)))
  instantiateMVars (mkAppN fn xs)

/-- Whether Lean finds an instance of the class `type`. -/
public def hasInstance (type : Expr) : MetaM Bool :=
  return (← trySynthInstance type) matches .some _

/-- Assumes each of the listed classes that `type` lacks, and runs `k` on `params` and those. -/
public def withClasses {α : Type} (type : Expr) (params : Array Expr) (k : Array Expr → MetaM α) :
    List Name → MetaM α
  | [] => k params
  | name :: others => do
    let some needed ← classAt? name type | withClasses type params k others
    if ← hasInstance needed then withClasses type params k others
    else withLocalDecl (← mkFreshUserName `inst) .instImplicit needed fun inst =>
      withClasses type (params.push inst) k others

/-- The distinct `items` with their counts, the most frequent first. Ties keep their order. -/
public def byFrequency (items : Array Name) : Array (Name × Nat) :=
  let counts := items.foldl (fun counts item => counts.alter item (some <| ·.getD 0 + 1))
    ({} : Std.HashMap Name Nat)
  let (all, _) := items.foldl (init := (#[], counts)) fun (all, counts) item =>
    counts[item]?.elim (all, counts) fun count => (all.push (item, count), counts.erase item)
  (all.toList.mergeSort (·.2 ≥ ·.2)).toArray

/-- Runs `k` on an empty signature for `context`, and on the carrier type. -/
public def withCarrier {α : Type} (context : Context) (k : Signature → Expr → MetaM α) :
    MetaM α := do
  let env ← getEnv
  let needed := (← (context.focus ++ context.theorems).flatMapM classesOf).toList.eraseDups
  let isMathlibs (name : Name) := (Compat.moduleOf? env name).any (·.getRoot == `Mathlib)
  let special := needed.filter (· ∉ genericClasses)
  withLocalDecl `α .implicit (.sort .one) fun type => do
    let go (isAbstract : Bool) := withClasses type #[type] (k { params := ·, isAbstract } type)
    if special.isEmpty then
      return ← go false (needed ++ if ``BEq ∈ needed then [``LawfulBEq] else [``DecidableEq])
    -- The class that related theorems assume most often gives more laws than the definition's own.
    let usual := byFrequency (← (context.related.take maxTheoremsForClasses).flatMapM classesOf)
    let covers (name : Name) := withClasses type #[] (fun _ => special.allM fun other => do
      (← classAt? other type).elim (pure false) hasInstance) [name]
    if let some (name, _) ← (usual.take maxClassesTried).findM? fun (name, _) =>
        pure (!isCore env name) <&&> covers name then
      go (name ∉ genericClasses) (name :: needed)
    else if special.all (isCore env) && !context.focus.any isMathlibs then
      k { params := #[], isAbstract := false } Nat.mkType
    else go true needed

end Interesting.Explore
