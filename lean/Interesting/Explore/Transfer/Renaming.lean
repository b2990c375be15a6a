module

public import Lean.Meta.Basic
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Lean.Meta.FunInfo
import Lean.ProjFns
import Lean.Structure

/-!
Tells when one function is the analogue of another, as `Vector.zip` is of `Array.zip`, and what the
other constants of a theorem then correspond to.
-/

open Lean Meta Interesting.Base

namespace Interesting.Explore

/-- Why two functions may have the same laws. -/
public inductive Likeness where
  /-- They have the same name in two namespaces, or one only wraps the other. -/
  | namesake
  /-- Their names differ in one word, as `toList` and `toArray` do. -/
  | similarName
  /-- They have the same type. -/
  | sameType
  deriving BEq

/-- How the constants of a theorem about one function turn into those for another. -/
public structure Renaming where
  /-- Why the functions may have the same laws. -/
  likeness : Likeness
  /-- The constants whose counterparts are fixed. -/
  pairs : List (Name × Name)
  /-- The types and namespaces that correspond, each with all its members of the same name. -/
  namespaces : List (Name × Name) := []
  /-- A word that is replaced in every name, if that gives a constant. -/
  word? : Option (String × String) := none

/-- Groups of names that different types use for the same function. -/
def synonyms : List (List String) :=
  [["length", "size", "card"], ["nil", "empty"], ["getLast?", "back?"], ["getLast", "back"],
   ["dropLast", "pop"], ["concat", "push"], ["map", "image"], ["flatMap", "bind", "biUnion"]]

/-- The counterpart of the constant `name`, which is `name` itself if it has none. -/
public def Renaming.apply (renames : Renaming) (env : Environment) (name : Name) : Name :=
  let swapped (name : Name) : List Name := renames.word?.toList.map fun (old, new) =>
    name.components.foldl (init := .anonymous) fun done part => done.str <|
      [String.capitalize, String.decapitalize].foldl (init := part.toString false) fun text cased =>
        text.replace (cased old) (cased new)
  let moved := renames.namespaces.filterMap fun (old, new) =>
    if old.isPrefixOf name then some (name.replacePrefix old new) else none
  let candidates := (moved.flatMap swapped ++ moved ++ swapped name).flatMap fun
    | name@(.str space last) => name :: ((synonyms.find? (·.contains last)).getD []).map space.str
    | name => [name]
  let isFree (new : Name) := env.contains new && !renames.pairs.any (·.2 == new)
  (renames.pairs.lookup name <|> candidates.find? isFree).getD name

/-- The head constants of the types of the explicit data arguments of `name`, and of its result. -/
def typeHeads (name : Name) : MetaM (List (Option Name)) := do
  forallTelescope (← getConstInfo name).type fun xs result => do
    let data ← xs.toList.filterM fun x =>
      return (← x.fvarId!.getBinderInfo).isExplicit && !(← isProof x)
    return ((← data.mapM (inferType ·)) ++ [result]).map (·.cleanupAnnotations.getAppFn.constName?)

/-- Whether the constants `a` and `b` have the same type. -/
def haveSameType (a b : Name) : MetaM Bool := withNewMCtxDepth <| withReducible do
  isDefEq (← inferType (← mkConstWithFreshMVarLevels a))
    (← inferType (← mkConstWithFreshMVarLevels b))

/-- The words of a name in camel case. -/
def camelWords (name : String) : List String :=
  (name.toList.splitBy fun _ next => next.isLower || next.isDigit).map String.ofList

/-- The one word in which the names `a` and `b` differ, if they have several. -/
def differingWord? (a b : String) : Option (String × String) := do
  let (a, b) := (camelWords a, camelWords b)
  guard (a.length == b.length && a.length > 1)
  let [pair] := (a.zip b).filter fun (a, b) => a != b | none
  return pair

/--
If `function` belongs to a structure around another type, as those of `HashSet` do: that type, and
for each of its functions the one of the structure that does nothing but call it.
-/
def wrappers? (function : Name) : OptionT MetaM (Name × List (Name × Name)) := do
  let (env, space) := (← getEnv, function.getPrefix)
  guard (isStructure env space)
  let some field := (getStructureFields env space)[0]? | failure
  let some inner := (env.find? (space ++ field)).bind (·.type.getForallBody.getAppFn.constName?)
    | failure
  let own := (Compat.namesInModuleOf env function).filter (·.getPrefix == space)
  let pairs ← (own.qsort Name.lt).toList.filterMapM fun name => do
    let some body := (Compat.writtenBody? env name).map (·.getLambdaBody) | return none
    let constructor := getStructureCtor env space
    let call :=
      if body.isAppOf constructor.name then body.getArgD constructor.numParams body else body
    let some callee := call.getAppFn.constName? | return none
    let isWrapper ← pure (inner.isPrefixOf callee) <&&> isFunction callee <&&> isFunction name
    return if isWrapper && !env.isProjectionFn callee then some (callee, name) else none
  return (inner, pairs)

/-- For each of `others` that is an analogue of `function`, the renaming from it. -/
public def renamingsTo (function : Name) (others : Array Name) : MetaM (NameMap Renaming) := do
  let .str space short := privateToUserName function | return {}
  let (wrapped?, heads) := (← (wrappers? function).run, ← typeHeads function)
  others.foldlM (init := {}) fun found other => do
    let .str otherSpace otherShort := other | return found
    if other == function || !(← isFunction other) then return found
    let wrapped? := wrapped?.filter (·.1.isPrefixOf other)
    let pairs := (other, function) :: wrapped?.elim [] (·.2)
    if let some (inner, wrappers) := wrapped?.filter (·.2.any (·.2 == function)) then
      return if wrappers.contains (other, function)
        then found.insert other { likeness := .namesake, pairs, namespaces := [(inner, space)] }
        else found
    let otherHeads ← typeHeads other
    if otherHeads.length != heads.length then return found
    let types := (otherHeads.zip heads).filterMap fun (old, new) => do pure (← old, ← new)
    let namespaces := ((otherSpace, space) :: types).eraseDups.filter fun (old, new) =>
      old != new && !old.isAnonymous
    if otherShort == short || synonyms.any ([short, otherShort].all ·.contains) then
      return found.insert other { likeness := .namesake, pairs, namespaces }
    if let (word?@(some _), true) := (differingWord? otherShort short, otherSpace == space) then
      return found.insert other { likeness := .similarName, pairs, namespaces, word? }
    unless ← haveSameType other function do return found
    let swap := [(other, function), (function, other)]
    return found.insert other { likeness := .sameType, pairs := swap }

end Interesting.Explore
