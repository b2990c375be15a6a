module

public import Interesting.Explore.Propose.Proposer
import Interesting.Base.Constants
import Interesting.Base.Text
import Interesting.Explore.Propose.SplitStatement
import Lean.PrettyPrinter

/-!
Transfers whole theorems from a similar function, such as from `List.erase` to `Array.erase`. A
statement is printed, renamed and elaborated again, so unlike a shape it may contain binders, `if`
and indexing.
-/

open Lean Meta Elab Interesting.Base

namespace Interesting.Explore

/-- How many transfers are proposed, at most. -/
def maxTransfers : Nat := 240

/-- The base cost of a transfer between two functions with the same short name. -/
def sameNameCost : Nat := 4

/-- The base cost of a transfer between two functions that only have the same type. -/
def sameTypeCost : Nat := 6

/-- How many heads are assumed of a statement that has no shape. Each head costs two thirds. -/
def defaultHeadCount : Nat := 12

/-- After each so many transfers, the next ones cost 1 more. -/
def transfersPerCostStep : Nat := 60

/-- Pairs of names that different types use for the same function. -/
def synonyms : List (String × String) := [("length", "size"), ("nil", "empty")]

/-- The new name of each renamed constant. -/
abbrev Renaming := List (Name × Name)

/--
The renaming from the namespace `source` to `target`, if each constant of `used` in `source` has a
counterpart in `target`.
-/
def namespaceRenaming? (env : Environment) (used : Array Name) (source target : Name) :
    Option Renaming := do
  guard (env.contains source && env.contains target && source != target)
  let own := used.filter fun name => name.getPrefix == source && !name.getString!.startsWith "inst"
  let pairs ← own.toList.mapM fun name =>
    let last := name.getString!
    let others := synonyms.filterMap fun (a, b) =>
      if last == a then b else if last == b then a else none
    ((last :: others).map target.str).find? env.contains |>.map (name, ·)
  return (source, target) :: pairs

/-- Whether the constants `a` and `b` have the same type. -/
def haveSameType (a b : Name) : MetaM Bool := withNewMCtxDepth <| withReducible do
  isDefEq (← inferType (← mkConstWithFreshMVarLevels a))
    (← inferType (← mkConstWithFreshMVarLevels b))

/-- The number of explicit arguments of `name`. -/
def arityOf (name : Name) : MetaM Nat :=
  return (← getFunInfo (← mkConstWithLevelParams name)).paramInfo.countP (·.isExplicit)

/-- The classes that `name` needs instances of. -/
def classesOf (name : Name) : MetaM (Array Name) := do
  forallTelescope (← getConstInfo name).type fun xs _ => xs.filterMapM (inferType · >>= isClass?)

/--
Whether the new names need all the classes that the old ones do. If not, a theorem keeps assumptions
that say nothing of them, and may keep the tester from running it.
-/
def Renaming.keepsClasses (renames : Renaming) : MetaM Bool :=
  renames.allM fun (old, new) => return (← classesOf old).all (← classesOf new).contains

/--
The renamings that make `statement` speak of `function`, each with whether it replaces a function of
the same short name. `sameType` are the constants that have the type of `function`.
-/
def renamings (statement : Expr) (function : Name) (sameType : Array Name) :
    MetaM (Array (Renaming × Bool)) := do
  let (env, used) := (← getEnv, statement.getUsedConstants)
  used.filterMapM fun other => do
    if other == function || !other.isStr then return none
    if other.getString! == (privateToUserName function).getString! &&
        (← arityOf other) == (← arityOf function) then
      let target := (privateToUserName function).getPrefix
      if let some all := namespaceRenaming? env used other.getPrefix target then
        return some (all, true)
    unless sameType.contains other do return none
    return some ([(other, function), (function, other)], other.getString! == function.getString!)

/-- Prints `statement`, applies `renames` to the syntax, and elaborates the result. -/
def transfer (statement : Expr) (renames : Renaming) : MetaM Expr := do
  let plain (options : Options) :=
    ((options.setBool `pp.fieldNotation false).setBool `pp.fullNames true).setBool
      `pp.funBinderTypes true
  let written ← withOptions plain (PrettyPrinter.delab statement)
  let renamed ← written.raw.replaceM fun
    | `([$items,*]) => do
      if renames.lookup ``List == ``Array then return some (← `(#[$items,*]))
      return (renames.lookup ``List.nil).filter (fun _ => items.getElems.isEmpty)
        |>.map (mkCIdent ·)
    | stx => return if stx.isIdent then (renames.lookup stx.getId).map (mkCIdent ·) else none
  let read ← (elabTypeStrictly renamed).run'
  guard (!read.hasMVar && !read.hasSorry)
  return (← withSplitStatement read (Array.singleton <$> ·.close)).getD 0 read

/-- Proposes the theorems about similar functions, transferred to the focus, in the second round. -/
public def transfers : Proposer where
  name := "analogy"
  propose sources round := do
    let { focus, analogues, .. } := sources.context
    if round != 1 then return #[]
    let used ← analogues.flatMapM fun name => return (← getConstInfo name).type.getUsedConstants
    let sameType ← focus.mapM fun function =>
      return (function, ← (NameSet.ofArray used).toArray.filterM (haveSameType · function))
    let mut found : Array Candidate := #[]
    for name in analogues do
      if found.size ≥ maxTransfers then break
      Core.checkInterrupted
      let statement ← statementOf name
      -- A theorem about `sizeOf` serves termination proofs, and depends on how its type is built.
      if statement.getUsedConstants.contains ``SizeOf.sizeOf then continue
      if statement.getUsedConstants.any isImplementationName then continue
      let ways ← sameType.flatMapM fun (function, others) => renamings statement function others
      for (renames, isSameName) in ways.toList.eraseDups do
        let size := ((← shapesOf? statement).map (·.flatMap (·.heads) |>.size)).getD
          defaultHeadCount
        let cost := (if isSameName then sameNameCost else sameTypeCost) + 2 * size / 3 +
          found.size / transfersPerCostStep
        let isGuess := !(isSameName && (← renames.keepsClasses))
        found := found.push { statement := transfer statement renames, cost, isGuess }
    return found

end Interesting.Explore
