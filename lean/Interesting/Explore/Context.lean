module

public import Lean.Data.Json.FromToJson
public import Lean.Meta.Basic
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Lean.Meta.InferType
import Lean.ProjFns
import Lean.Util.Recognizers

/-! Decides which functions are explored, and which theorems the exploration may draw on. -/

open Lean Meta Interesting.Base

public section

namespace Interesting.Explore

/-- The names that an exploration starts from. The Rust core picks them from the library. -/
structure Background where
  /-- The definitions and theorems that conjectures are wanted about. -/
  subjects : Array Name
  /-- The theorems that mention the subjects, the most relevant first. -/
  related : Array Name
  /-- Theorems about functions with a similar name, or that the subjects are defined by. -/
  analogues : Array Name
  /-- Short theorems whose shapes are worth imitating, the best first. -/
  templates : Array Name
  /-- The theorems that mention the subjects and rest on `sorry`, the most relevant first. -/
  unproved : Array Name := #[]

instance : FromJson Background where
  fromJson? json := return {
    subjects := ← json.getObjValAs? _ "subjects"
    related := ← json.getObjValAs? _ "related"
    analogues := ← json.getObjValAs? _ "kindred"
    templates := ← json.getObjValAs? _ "models"
    unproved := ← json.getObjValAs? _ "unproved" }

/-- The functions and theorems of one exploration. -/
structure Context where
  /-- The functions that are explored. Each suggestion must mention one of them. -/
  focus : Array Name
  /-- The user's functions that the focus is defined by. Laws about them serve as lemmas. -/
  helpers : Array Name
  /-- The other functions in the module of the focus, if that module has few. -/
  siblings : Array Name
  /-- The theorems among the subjects. -/
  theorems : Array Name
  /-- Further theorems to propose variations of. -/
  varied : Array Name := #[]
  /-- Whether laws are wanted for their depth, as in `discover`, and not only for their use. -/
  deepens : Bool := false
  /-- `theorems`, and then the other theorems about the focus. -/
  related : Array Name
  /-- The theorems about similar functions. -/
  analogues : Array Name
  /-- The theorems whose shapes are imitated. -/
  templates : Array Name
  /-- The constants in the definitions of the focus and the helpers. -/
  mentioned : NameSet
  /-- Warnings for the user. -/
  warnings : Array String

/-- How many functions one exploration can be about. -/
private def maxFunctions : Nat := 16

/-- A module with more definitions than this is not searched for functions. -/
private def maxModuleDefinitions : Nat := 600

/-- The functions in the module of `name`, in source order. -/
private def moduleFunctions (name : Name) : MetaM (Array Name) := do
  let env ← getEnv
  let definitions := (Compat.namesInModuleOf env name).filter fun name =>
    !env.isProjectionFn name && !(env.find? name).all (·.isTheorem)
  if definitions.size > maxModuleDefinitions then return #[]
  let byLine ← definitions.filterMapM fun name => do
    let some line := Compat.declarationLine? env name | return none
    return if ← isFunction name then some (line, name) else none
  return (byLine.qsort fun a b => a.1 < b.1 || a.1 == b.1 && a.2.lt b.2).map (·.2)

/--
The context for `background`. `isNamed` says that the user named the subjects, which are otherwise
the file's last definitions. `buildsTerms` says that proposers will run: without them the subjects
may be any number of any constants, and no error is thrown about them.
-/
def Context.of (background : Background) (isNamed buildsTerms : Bool) : MetaM Context := do
  let env ← getEnv
  let mut (focus, theorems, warnings) := ((#[] : Array Name), #[], #[])
  let mut hasType := false
  for name in background.subjects do
    let shown := privateToUserName name
    let some info := env.find? name | throwError "`{shown}` is private to another module."
    if ← isProp info.type then
      theorems := theorems.push name
      focus := focus ++ (← info.type.getUsedConstants.filterM isFunction)
    else if ← isFunction name then
      if isNamed || !env.isProjectionFn name then focus := focus.push name
    else if isNamed && buildsTerms then
      if info.isUnsafe then throwError "`{shown}` is unsafe, so no theorem can mention it."
      -- A type stands for the functions on it.
      let users := (← moduleFunctions name).filter fun function =>
        (env.find? function).any (·.type.getUsedConstants.contains name)
      if users.isEmpty then
        throwError "`{shown}` is no function, predicate or theorem. Name the functions that use it."
      (focus, hasType) := (focus ++ users, true)
  focus := focus.toList.eraseDups.toArray
  if buildsTerms && focus.size > maxFunctions then
    if isNamed && theorems.isEmpty && !hasType then
      throwError "a search can be about {maxFunctions} functions, and these are {focus.size}."
    warnings := warnings.push
      s!"Only the last {maxFunctions} functions were explored. Name others to explore them."
    focus := focus.drop (focus.size - maxFunctions)
  if buildsTerms && focus.isEmpty && theorems.isEmpty then
    throwError "no function is defined here. Name the definitions or theorems to explore."
  let all ← withDependencies focus fun name =>
    pure (sharesOrigin env focus name && !env.isProjectionFn name) <&&> isFunction name
  let siblings ← focus[0]?.elim (pure #[]) moduleFunctions
  let siblings := if siblings.size > maxFunctions then #[] else siblings
  -- An equation between two whole functions, such as a `csimp` lemma, only serves the compiler.
  let usable := Array.filter fun name =>
    (env.find? name).any fun info => !(info.type.eq?.any (·.2.1.isConst))
  return {
    focus, theorems, warnings
    helpers := all.drop focus.size
    siblings := siblings.filter (!all.contains ·)
    related := theorems ++ (usable background.related).filter (!theorems.contains ·)
    analogues := usable background.analogues
    templates := usable background.templates
    mentioned := .ofArray (all.flatMap (constantsOf env)) }

end Interesting.Explore
