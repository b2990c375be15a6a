module

public import Interesting.Compat.Entries
import Interesting.Extract.Mentions
import Lean.Util.FoldConsts

/-!
Turns one module's constants into facts. The module's imports are not read, so the facts depend on
the module's content alone, and a built module gives the same facts as an open file.
-/

open Lean Interesting.Compat

namespace Interesting.Extract

/-- The kind of a constant. Whether an author wrote it is decided later, from the source text. -/
public inductive Kind where
  /-- A theorem. -/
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
  /-- The kind of the constant. -/
  kind : Kind
  /-- The constant's source range, if Lean recorded one. -/
  ranges? : Option DeclarationRanges
  /-- Whether the constant has the attribute `deprecated`. -/
  deprecated : Bool
  /-- Whether Lean recorded a dependency on `sorry`. Without a record, the core follows `uses`. -/
  restsOnSorry : Bool
  /-- Whether Lean split the constant off another declaration, as it does `foo._proof_1`. -/
  auxiliary : Bool
  /-- Whether the constant is an axiom that is neither standard nor `unsafe`. -/
  isAxiom : Bool
  /-- The constant that the value applies. For an alias, this is the original theorem. -/
  head : Name
  /-- The constants that a reader must know to understand this constant. -/
  mentions : Array Name
  /-- Every constant in the type and the value, if `Facts.of` walked them, and else the axioms. -/
  uses : Array Name

/-- The facts about one module. -/
public structure Facts where
  /-- The constants that can matter to a score. -/
  constants : Array Constant
  /-- The module's translations by `to_additive` and `to_dual`. -/
  translations : Array Translation

/-- The constants of one module, by name. -/
public abbrev Constants := Std.HashMap Name ConstantInfo

/--
Whether the definition `name` is one that Lean made for a `match`. Its last component starts with
`match_`, and either it has no source range or its name is an internal one, such as `foo.match_1`.
So a user's `def match_all` is not a matcher.
-/
def isMatcher (name : Name) (hasRange : Bool) : Bool :=
  match name.eraseMacroScopes with
  | .str _ last => last.startsWith "match_" && (!hasRange || name.isInternalDetail)
  | _ => false

/-- Whether `name` is like `foo._proof_1`, `foo._simp_2` or `foo._unary`. -/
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

/-- The body of an `irreducible_def`, which is hidden in `wrapped✝ : Subtype (Eq definition✝)`. -/
def irreducibleBody? (constants : Constants) (value : Expr) : Option Expr := do
  let wrapped ← match value with
    | .proj ``Subtype 0 wrapped => wrapped.constName?
    | _ => none
  guard wrapped.hasMacroScopes
  let definition ← (← constants[wrapped]?).type.getAppArgs[1]?.bind (·.getAppArgs.back?)
  definition.constName?.map mkConst

/-- The kind of the constant `info`, and the constants that a reader must know to understand it. -/
public def classify (constants : Constants) (entries : Entries) (info : ConstantInfo) :
    Kind × Array Name :=
  let hasRange := entries.ranges.contains info.name
  match info with
  | .thmInfo _ => (.theorem, if hasRange then mentions #[info.type] else #[])
  | .ctorInfo ctor => (.generated, (mentions #[info.type]).push ctor.induct)
  | .recInfo recursor => (.generated, recursor.all.toArray)
  | .inductInfo type => (.definition, mentions #[info.type] ++ type.ctors)
  | .defnInfo { value, .. } =>
    if isMatcher info.name hasRange then
      (.generated, mentions (patterns info.type))
    else if let (false, some type) := (hasRange, generatedFor? constants info.name) then
      (.generated, #[type])
    else
      let body := entries.recursiveBodies[info.name]? <|> irreducibleBody? constants value
      (.definition, mentions #[info.type, body.getD value])
  | _ => (.definition, mentions #[info.type])

/-- The constant that `value` applies, looking through `Iff.mp` and `Iff.mpr`. -/
public def headConstant (value : Expr) : Name :=
  let body := value.getLambdaBody
  let isDirection := body.isAppOfArity ``Iff.mp 3 || body.isAppOfArity ``Iff.mpr 3
  (if isDirection then body.appArg! else body).getAppFn.constName

/-- Every constant in the type and value of `info`. -/
public def usedConstants (info : ConstantInfo) : Array Name :=
  match info, info.value? (allowOpaque := true) with
  | .inductInfo type, _ => info.type.getUsedConstants ++ type.ctors
  | _, some value => (mkApp info.type value).getUsedConstants
  | _, none => info.type.getUsedConstants

/--
The constants used by each of `roots`, and by each constant of the module that they reach through
constants whose axioms Lean has not recorded.
-/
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
        constants.contains name && !entries.axioms.contains name
  return uses

/-- Lean's three standard axioms, and that of `sorry`, which is flagged by itself. -/
def expectedAxioms : List Name := [``propext, ``Quot.sound, ``Classical.choice, ``sorryAx]

/--
The facts about a module with these constants and entries. Proof terms are walked if `terms` is
set, and otherwise only as far as needed to tell what rests on an axiom. A caller that asks
repeatedly can pass a memoised `used`.
-/
public def Facts.of (infos : Array ConstantInfo) (raw : RawEntries) (terms : Bool)
    (used : ConstantInfo → Array Name := usedConstants) : Facts :=
  let entries := Entries.ofRaw raw
  let constants : Constants := .ofArray (infos.map fun info => (info.name, info))
  let roots := infos.filterMap fun info =>
    let unrecorded := entries.ranges.contains info.name && !entries.axioms.contains info.name
    -- Lean's record can be incomplete for mutual inductive types (lean4#15226).
    if terms || unrecorded || info.isInductive || info.isCtor then some info.name else none
  let uses := collectUses constants entries roots used
  let fact? (info : ConstantInfo) : Option Constant := do
    let name := info.name
    let recorded := entries.axioms.getD name #[]
    let (restsOnSorry, axioms) := (recorded.contains ``sorryAx, recorded.filter (· ∉ expectedAxioms))
    let auxiliary := isAuxiliary name
    let ranges? := entries.ranges[name]?
    -- Most constants are pieces of proofs, which matter only when premises come from proof terms.
    guard <| !(auxiliary && info matches .thmInfo _) || ranges?.isSome || restsOnSorry ||
      !axioms.isEmpty || uses.contains name
    let (kind, mentions) := classify constants entries info
    return {
      name, kind, ranges?, restsOnSorry, auxiliary, mentions
      deprecated := entries.deprecated.contains name
      head := (info.value? (allowOpaque := true)).elim .anonymous headConstant
      isAxiom := info.isAxiom && !info.isUnsafe && name ∉ expectedAxioms
      uses := uses.getD name axioms }
  { constants := infos.filterMap fact?, translations := entries.translations }

end Interesting.Extract
