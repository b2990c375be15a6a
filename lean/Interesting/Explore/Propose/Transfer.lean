module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.SplitStatement
import Lean.Elab.SyntheticMVars
import Lean.PrettyPrinter

/-!
Proposes whole theorems about a function's kin, reworded for the function: those about `List.erase`
for `Array.erase`. Lean elaborates them anew, so they may hold binders, `if` and indexing, as shapes
cannot.
-/

open Lean Meta Elab

namespace Interesting.Suggest

/-- How many theorems are reworded. -/
def mostTransfers : Nat := 240

/-- The names of `List`'s functions, and those that other types have for them. -/
def synonyms : List (String × String) := [("length", "size"), ("nil", "empty")]

/-- What stands for each constant. -/
abbrev Renaming := List (Name × Name)

/--
What stands for those of `used` in the namespace `source`, in `target`, if each has a namesake
there.
-/
def moved? (env : Environment) (used : Array Name) (source target : Name) : Option Renaming := do
  guard (env.contains source && env.contains target && source != target)
  let own := used.filter fun name => name.getPrefix == source && !name.getString!.startsWith "inst"
  let pairs ← own.toList.mapM fun name =>
    let last := name.getString!
    let others := synonyms.filterMap fun (a, b) =>
      if last == a then b else if last == b then a else none
    ((last :: others).map target.str).find? env.contains |>.map (name, ·)
  return (source, target) :: pairs

def haveOneType (a b : Name) : MetaM Bool := withNewMCtxDepth <| withReducible do
  isDefEq (← inferType (← mkConstWithFreshMVarLevels a))
    (← inferType (← mkConstWithFreshMVarLevels b))

/-- How many arguments of `name` are written. -/
def arityOf (name : Name) : MetaM Nat :=
  return (← getFunInfo (← mkConstWithLevelParams name)).paramInfo.countP (·.isExplicit)

/-- The classes that `name` needs instances of. -/
def classesOf (name : Name) : MetaM (Array Name) := do
  forallTelescope (← getConstInfo name).type fun xs _ => xs.filterMapM (inferType · >>= isClass?)

/--
Whether the new names need all the classes that the old ones do. If not, a theorem keeps assumptions
that say nothing of them, and may keep the tester from running it.
-/
def Renaming.keepsClasses (renaming_ : Renaming) : MetaM Bool :=
  renaming_.allM fun (old, new) => return (← classesOf old).all (← classesOf new).contains

/--
The ways to make `statement` speak of `function`, whose type `twins` have, and whether each keeps
the function's name.
-/
def renamings (statement : Expr) (function : Name) (twins : Array Name) :
    MetaM (Array (Renaming × Bool)) := do
  let (env, used) := (← getEnv, statement.getUsedConstants)
  used.filterMapM fun other => do
    if other == function || !other.isStr then return none
    if other.getString! == (privateToUserName function).getString! &&
        (← arityOf other) == (← arityOf function) then
      if let some all := moved? env used other.getPrefix (privateToUserName function).getPrefix then
        return some (all, true)
    unless twins.contains other do return none
    return some ([(other, function), (function, other)], other.getString! == function.getString!)

def reword (statement : Expr) (renaming_ : Renaming) : MetaM Expr := do
  let plain (options : Options) :=
    ((options.setBool `pp.fieldNotation false).setBool `pp.fullNames true).setBool
      `pp.funBinderTypes true
  let written ← withOptions plain (PrettyPrinter.delab statement)
  let reworded ← written.raw.replaceM fun
    | `([$items,*]) => do
      if renaming_.lookup ``List == ``Array then return some (← `(#[$items,*]))
      return (renaming_.lookup ``List.nil).filter (fun _ => items.getElems.isEmpty)
        |>.map (mkCIdent ·)
    | stx => return if stx.isIdent then (renaming_.lookup stx.getId).map (mkCIdent ·) else none
  let read ←
    Term.TermElabM.run' (Term.withoutErrToSorry (Term.withSynthesize (Term.elabType reworded)))
  let read ← instantiateMVars read
  guard (!read.hasMVar && !read.hasSorry)
  return (← withOpened read (Array.singleton <$> ·.close)).getD 0 read

/-- The theorems about the kin, in the second round. -/
public def transfers : Proposer where
  name := "analogy"
  propose sources round := do
    let { focus, kindred, .. } := sources.context
    if round != 1 then return #[]
    let used ← kindred.flatMapM fun name => return (← getConstInfo name).type.getUsedConstants
    let twins ← focus.mapM fun function =>
      return (function, ← (NameSet.ofArray used).toArray.filterM (haveOneType · function))
    let mut found : Array Candidate := #[]
    for name in kindred do
      if found.size ≥ mostTransfers then break
      Core.checkInterrupted
      let statement ← lowest name
      -- Such a theorem serves a proof of termination, and tells how its own type is built.
      if statement.getUsedConstants.contains ``SizeOf.sizeOf then continue
      let ways ← twins.flatMapM (renamings statement).uncurry
      for (renaming_, isNamesake) in ways.toList.eraseDups do
        let size := ((← shapesOf? statement).map (·.flatMap (·.heads) |>.size)).getD 12
        let cost := (if isNamesake then 4 else 6) + 2 * size / 3 + found.size / 60
        let isGuess := !(isNamesake && (← renaming_.keepsClasses))
        found := found.push { statement := reword statement renaming_, cost, isGuess }
    return found

end Interesting.Suggest
