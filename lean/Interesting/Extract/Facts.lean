module

public import Interesting.Compat.Entries
import Interesting.Extract.Mentions
import Lean.Util.FoldConsts

/-!
Turns one module's constants into facts. It sees nothing of the module's imports, so the facts
depend on that module's content alone, and a built module gives the same ones as an open file.
-/

open Lean

namespace Interesting.Extract

/-- What Lean's data says a constant is. The source decides whether an author wrote it. -/
public inductive Kind where
  /-- A constant of theorem kind. -/
  | theorem
  /-- A definition, inductive type, opaque constant or axiom. -/
  | definition
  /-- A constructor, recursor, matcher or the like. -/
  | generated
  deriving BEq

/-- The facts about one constant. -/
public structure Constant where
  /-- The full name, with its `_private` prefix if it has one. -/
  name : Name
  /-- What it is. -/
  kind : Kind
  /-- Where it stands in the source. -/
  ranges? : Option DeclarationRanges
  /-- Whether it has the attribute `deprecated`. -/
  deprecated : Bool
  /-- Whether Lean recorded that it rests on `sorry`. Where Lean has no record, `uses` tells. -/
  restsOnSorry : Bool
  /-- Whether it is a piece that Lean split off some other proof. -/
  auxiliary : Bool
  /-- The constant at the head of its value, which is the original if it proves to be an alias. -/
  head : Name
  /-- The constants that a reader must know to understand it. -/
  mentions : Array Name
  /-- Every constant in its type and value, where that was needed. -/
  uses : Array Name

/-- The facts about one module. -/
public structure Facts where
  /-- The constants that can matter to a score. -/
  constants : Array Constant
  /-- What the module adds to the dictionaries of `to_additive` and `to_dual`. -/
  translations : Array Translation

/-- Constants by name. -/
public abbrev Constants := Std.HashMap Name ConstantInfo

def isMatcher (name : Name) : Bool :=
  match name.eraseMacroScopes with
  | .str _ last => last.startsWith "match_"
  | _ => false

/-- Names such as `foo._proof_1`, `foo._simp_2` and `foo._unary`. -/
def isAuxiliary (name : Name) : Bool :=
  (privateToUserName name).isInternal

/-- The inductive type that Lean made `name` for, as it makes `casesOn` or `noConfusion`. -/
def generatedFor? (constants : Constants) : Name → Option Name
  | .str parent _ =>
    match constants[parent]? with
    | some (.inductInfo _) => some parent
    | some (.ctorInfo info) => some info.induct
    | some _ => none
    | none => generatedFor? constants parent
  | _ => none

/-- The patterns of a matcher: its type without the `Unit` that delays an alternative. -/
def patterns : Expr → Array Expr
  | .forallE _ (.forallE _ (.const ``Unit _) pattern _) rest _
  | .forallE _ pattern rest _ => (patterns rest).push pattern
  | _ => #[]

/-- `irreducible_def` hides the body in `wrapped✝ : Subtype (Eq definition✝)`. -/
def sealedBody? (constants : Constants) (value : Expr) : Option Expr := do
  let wrapped ← match value with
    | .proj ``Subtype 0 wrapped => wrapped.constName?
    | _ => none
  guard wrapped.hasMacroScopes
  let definition ← (← constants[wrapped]?).type.getAppArgs[1]?.bind (·.getAppArgs.back?)
  definition.constName?.map mkConst

/-- What `info` is, and what it mentions. -/
public def describe (constants : Constants) (entries : Entries) (info : ConstantInfo) :
    Kind × Array Name :=
  let located := entries.ranges.contains info.name
  match info with
  | .thmInfo _ => (.theorem, if located then mentions #[info.type] else #[])
  | .ctorInfo ctor => (.generated, (mentions #[info.type]).push ctor.induct)
  | .recInfo recursor => (.generated, recursor.all.toArray)
  | .inductInfo type => (.definition, mentions #[info.type] ++ type.ctors)
  | .defnInfo { value, .. } =>
    if isMatcher info.name && (!located || info.name.isInternalDetail) then
      (.generated, mentions (patterns info.type))
    else if let (false, some type) := (located, generatedFor? constants info.name) then
      (.generated, #[type])
    else
      let body := entries.recursiveBodies[info.name]? <|> sealedBody? constants value
      (.definition, mentions #[info.type, body.getD value])
  | _ => (.definition, mentions #[info.type])

/-- The constant that `value` applies, or takes one direction of. -/
public def headOf (value : Expr) : Name :=
  let body := value.getLambdaBody
  let isDirection := body.isAppOfArity ``Iff.mp 3 || body.isAppOfArity ``Iff.mpr 3
  (if isDirection then body.appArg! else body).getAppFn.constName

/-- Every constant in the type and value of `info`. -/
public def usedConstants (info : ConstantInfo) : Array Name :=
  match info, info.value? (allowOpaque := true) with
  | .inductInfo type, _ => info.type.getUsedConstants ++ type.ctors
  | _, some value => (mkApp info.type value).getUsedConstants
  | _, none => info.type.getUsedConstants

/-- Walks from `roots` through the module's constants whose axioms Lean has not recorded. -/
def collectUses (constants : Constants) (entries : Entries) (roots : Array Name)
    (used : ConstantInfo → Array Name) : Std.HashMap Name (Array Name) := Id.run do
  let mut uses := {}
  let mut todo := roots
  while let some name := todo.back? do
    todo := todo.pop
    if let (false, some info) := (uses.contains name, constants[name]?) then
      let names := used info
      uses := uses.insert name names
      todo := todo ++ names.filter fun name =>
        constants.contains name && !entries.restsOnSorry.contains name
  return uses

/--
The facts about a module with these constants and entries. Proof terms are walked if `terms` is
set, and otherwise only as far as needed to tell what rests on `sorry`. A caller that asks again
and again can pass a `used` that remembers.
-/
public def Facts.of (infos : Array ConstantInfo) (raw : RawEntries) (terms : Bool)
    (used : ConstantInfo → Array Name := usedConstants) : Facts :=
  let entries := Entries.ofRaw raw
  let constants : Constants := .ofArray (infos.map fun info => (info.name, info))
  let roots := infos.filterMap fun info =>
    let unrecorded := entries.ranges.contains info.name && !entries.restsOnSorry.contains info.name
    let isProof := info matches .thmInfo _ || isAuxiliary info.name
    if unrecorded || terms && isProof then some info.name else none
  let uses := collectUses constants entries roots used
  let fact? (info : ConstantInfo) : Option Constant := do
    let name := info.name
    let restsOnSorry := entries.restsOnSorry.getD name false
    let auxiliary := isAuxiliary name
    let ranges? := entries.ranges[name]?
    -- Most constants are pieces of proofs, which only the proof-term view looks at.
    guard <| !(auxiliary && info matches .thmInfo _) || ranges?.isSome || restsOnSorry ||
      uses.contains name
    let (kind, mentions) := describe constants entries info
    return {
      name, kind, ranges?, restsOnSorry, auxiliary, mentions
      deprecated := entries.deprecated.contains name
      head := (info.value? (allowOpaque := true)).elim .anonymous headOf
      uses := uses.getD name #[] }
  { constants := infos.filterMap fact?, translations := entries.translations }

end Interesting.Extract
