module

public import Interesting.Eval.Compile
public import Lean.Data.Json.FromToJson
import Lean.DeclarationRange
import Lean.Meta.Instances
import Lean.Meta.Match.MatcherInfo
import Lean.Meta.WHNF
import Lean.Util.CollectLevelParams

/-! What a search is about, and what it may draw on. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- The theorems that `rust/src/suggest/background.rs` has picked. -/
structure Background where
  /-- The definitions and theorems that conjectures are wanted about. -/
  subjects : Array Name
  /-- The theorems that mention them, the closest first. -/
  related : Array Name
  /-- The theorems about functions of a like name, or that the subjects are defined by. -/
  kindred : Array Name
  /-- Short theorems whose shapes are worth imitating, the best first. -/
  models : Array Name
  deriving FromJson

/-- What a search is about. -/
structure Context where
  /-- The functions that each conjecture must mention one of. -/
  focus : Array Name
  /-- The user's functions that those are defined by. Laws about them serve as lemmas. -/
  helpers : Array Name
  /-- The other functions of a small module. -/
  siblings : Array Name
  /-- The theorems that were named. -/
  theorems : Array Name
  /-- The theorems to vary, if none were named. -/
  varied : Array Name := #[]
  /-- Those, and the theorems about the focus. -/
  related : Array Name
  /-- The theorems about similar functions. -/
  kindred : Array Name
  /-- The theorems to imitate. -/
  models : Array Name
  /-- The constants in the definitions of the focus and the helpers. -/
  mentioned : NameSet
  /-- What the user should know. -/
  notes : Array String

/-- `statement`, about types of the lowest universe. -/
def lowered (statement : Expr) : Expr :=
  let params := (collectLevelParams {} statement).params.toList
  let isSort (param : Name) := (statement.find? (· == .sort (.param param))).isSome
  statement.instantiateLevelParams params
    (params.map fun param => if isSort param then .one else .zero)

/-- The same for the statement of the theorem `name`. -/
def lowest (name : Name) : MetaM Expr :=
  return lowered (← getConstInfo name).type

/-- The module of `name` if it is in one of the large libraries, and else its package. -/
def homeOf (env : Environment) (name : Name) : Option Name :=
  (env.getModuleIdxFor? name).map fun index =>
    let module := env.header.modules[index.toNat]!.module
    if module.getRoot ∈ [`Init, `Std, `Mathlib, `Batteries] then module else module.getRoot

/-- Whether `name` is declared beside one of `functions`. -/
def isBeside (env : Environment) (functions : Array Name) (name : Name) : Bool :=
  let home := homeOf env name
  functions.any fun function =>
    let own := homeOf env function
    home == own || home == (own <|> some env.mainModule.getRoot)

/-- How many functions a search can be about. -/
def mostFunctions : Nat := 16

/-- Whether `name` is a function or a predicate that an author wrote, and theorems can mention. -/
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

/-- The constants in the definition of `name`, or in its rules. -/
def constantsOf (env : Environment) (name : Name) : Array Name :=
  let types := if let some (.inductInfo info) := env.find? name
    then info.ctors.filterMap (env.find? · |>.map (·.type)) else []
  (types ++ (writtenBody? env name).toList).toArray.flatMap (·.getUsedConstants)

/-- `functions`, and those under them that `wanted` accepts. -/
partial def functionsUnder (functions : Array Name) (wanted : Name → MetaM Bool) (start := 0) :
    MetaM (Array Name) := do
  let some name := functions[start]? | return functions
  let found ← (constantsOf (← getEnv) name).foldlM (init := functions) fun found used =>
    return if found.size < 3 * mostFunctions && !found.contains used && (← wanted used)
      then found.push used else found
  functionsUnder found wanted (start + 1)

/-- The functions of the module of `name`, in their order, if it has few. -/
private def moduleFunctions (name : Name) : MetaM (Array Name) := do
  let env ← getEnv
  let all ← match env.getModuleIdxFor? name with
    | some index => pure env.header.moduleData[index.toNat]!.constNames
    | none => pure (env.toKernelEnv.constants.foldStage2 (fun all name _ => all.push name) #[])
  let written :=
    all.filter fun name => !env.isProjectionFn name && !(env.find? name).all (·.isTheorem)
  if written.size > 600 then return #[]
  let placed ← written.filterMapM fun name => do
    let some ranges := declRangeExt.find? (level := .server) env name | return none
    return if ← isFunction name then some (ranges.range.pos.line, name) else none
  if placed.size > mostFunctions then return #[]
  return (placed.qsort fun a b => a.1 < b.1 || a.1 == b.1 && a.2.lt b.2).map (·.2)

/--
The context of `background`, whose subjects the user has `named`, or else has just defined. Unless
terms are to be `built` from them, they may be any number of any constants.
-/
def Context.of (background : Background) (named built : Bool) : MetaM Context := do
  let env ← getEnv
  let mut (focus, theorems, notes) := ((#[] : Array Name), #[], #[])
  for name in background.subjects do
    let shown := privateToUserName name
    let some info := env.find? name | throwError "`{shown}` is private to another module."
    if ← isProp info.type then
      theorems := theorems.push name
      focus := focus ++ (← info.type.getUsedConstants.filterM isFunction)
    else if ← isFunction name then
      if named || !env.isProjectionFn name then focus := focus.push name
    else if named && built then
      if info.isUnsafe then throwError "`{shown}` is unsafe, so no theorem can mention it."
      -- A type stands for the functions on it.
      let onIt := (← moduleFunctions name).filter fun function =>
        (env.find? function).any (·.type.getUsedConstants.contains name)
      if onIt.isEmpty then
        throwError "`{shown}` is no function, predicate or theorem. Name the functions that use it."
      focus := focus ++ onIt
  focus := focus.toList.eraseDups.toArray
  if built && focus.size > mostFunctions then
    if named && theorems.isEmpty then
      throwError "a search can be about {mostFunctions} functions, and these are {focus.size}."
    notes := notes.push
      s!"Only the last {mostFunctions} functions were explored. Name others to explore them."
    focus := focus.drop (focus.size - mostFunctions)
  if built && focus.isEmpty && theorems.isEmpty then
    throwError "no function is defined here. Name the definitions or theorems to explore."
  let all ← functionsUnder focus fun name =>
    pure (isBeside env focus name && !env.isProjectionFn name) <&&> isFunction name
  let siblings ← focus[0]?.elim (pure #[]) moduleFunctions
  -- An equation between two whole functions only serves the compiler.
  let visible := Array.filter fun name =>
    (env.find? name).any fun info => !(info.type.eq?.any (·.2.1.isConst))
  return {
    focus, theorems, notes
    helpers := all.drop focus.size
    siblings := siblings.filter (!all.contains ·)
    related := theorems ++ (visible background.related).filter (!theorems.contains ·)
    kindred := visible background.kindred
    models := visible background.models
    mentioned := .ofArray (all.flatMap (constantsOf env)) }

end Interesting.Suggest
