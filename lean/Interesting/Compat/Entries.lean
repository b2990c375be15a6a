module

public import Lean.Data.DeclarationRange
public import Lean.Environment
import Lean.DeclarationRange
import Lean.Elab.PreDefinition.PartialFixpoint.Eqns
import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns
import Lean.Linter.Deprecated

/-!
Reads what a module stored in environment extensions, without importing the module. Every assumption
about the layout of these entries, in Lean and in Mathlib, is in this file.
-/

open Lean

namespace Interesting.Compat

/-- The extension entries of one module, by the name of their extension. -/
public abbrev RawEntries := Array (Name × Array EnvExtensionEntry)

/-- A pair of names that `to_additive` or `to_dual` translates into each other. -/
public structure Translation where
  /-- The attribute that made the pair: 0 for `to_additive`, 1 for `to_dual`. -/
  dictionary : UInt8
  /-- The name that is translated. -/
  source : Name
  /-- The translation of `source`. -/
  target : Name

/-- What the environment extensions record about a module's constants. -/
public structure Entries where
  /-- The source range of each constant that has one. -/
  ranges : Std.HashMap Name DeclarationRanges
  /-- The deprecated constants. -/
  deprecated : Std.HashSet Name
  /-- The axioms that a constant depends on. Lean records these for exported constants only. -/
  axioms : Std.HashMap Name (Array Name)
  /-- The body of each recursive definition, before Lean compiled the recursion away. -/
  recursiveBodies : Std.HashMap Name Expr
  /-- The translations that the module adds, oldest first. -/
  translations : Array Translation
  deriving Nonempty

/-- Mathlib's extensions that hold translations, in the order of `Translation.dictionary`. -/
def translationExtensions : Array Name :=
  #[`Mathlib.Tactic.ToAdditive.translations, `Mathlib.Tactic.ToDual.translations]

/-- The extension that holds the axioms of each exported constant. -/
def axiomsExtension : Name := `Lean.exportedAxiomsExt

/-- An unchecked cast that the compiler cannot see through, and so cannot optimise wrongly. -/
@[noinline] unsafe def reinterpret {α β : Type} (value : α) : β :=
  unsafeCast value

/-- The entries of the extension `name`, which must have the type `Name × α`. -/
unsafe def read (α : Type) (raw : RawEntries) (name : Name) : Array (Name × α) :=
  reinterpret <| (raw.find? (privateToUserName ·.1 == name)).elim #[] (·.2)

/-- The entries of `ext`, at the type that the running Lean gives them. -/
unsafe def readMap {α : Type} (raw : RawEntries) (ext : MapDeclarationExtension α) :
    Array (Name × α) :=
  read α raw ext.name

/--
The target of a stored translation. Mathlib stores a structure that starts with the name, and older
versions store the bare name. A structure has constructor tag 0, which no stored name has.
-/
unsafe def translatedName (stored : NonScalar) : Name :=
  match (reinterpret stored : Name) with
  | .anonymous => (reinterpret stored : Name × NonScalar).1
  | name => name

unsafe def Entries.ofRawUnsafe (raw : RawEntries) : Entries where
  ranges := Std.HashMap.ofArray (readMap raw declRangeExt)
  deprecated := .ofArray <| (read NonScalar raw Linter.deprecatedAttr.ext.name).map (·.1)
  axioms := .ofArray (read (Array Name) raw axiomsExtension)
  recursiveBodies := .ofArray <|
    (readMap raw Elab.Structural.eqnInfoExt).map (fun (name, info) => (name, info.value)) ++
    (readMap raw Elab.WF.eqnInfoExt).map (fun (name, info) => (name, info.value)) ++
    (readMap raw Elab.PartialFixpoint.eqnInfoExt).map (fun (name, info) => (name, info.value))
  translations := translationExtensions.zipIdx.flatMap fun (extension, index) =>
    (read NonScalar raw extension).map fun (source, stored) =>
      { dictionary := index.toUInt8, source, target := translatedName stored }

/-- Decodes the entries of an `.olean` file, or those from `currentEntries`. -/
public def Entries.ofRaw (raw : RawEntries) : Entries :=
  unsafe Entries.ofRawUnsafe raw

/--
The entries that the current file would store if it ended here, for the extensions that
`Entries.ofRaw` reads. The table of axioms is left out, since Lean would walk every proof to make
it.
-/
public def currentEntries (env : Environment) : IO RawEntries := do
  let wanted := translationExtensions ++ #[declRangeExt.name, Linter.deprecatedAttr.ext.name,
    Elab.Structural.eqnInfoExt.name, Elab.WF.eqnInfoExt.name, Elab.PartialFixpoint.eqnInfoExt.name]
  let extensions := (← persistentEnvExtensionsRef.get).filter (wanted.contains ·.name)
  return extensions.map fun ext =>
    -- What only the main thread may write is missing from the state that the kernel has checked.
    let asyncMode := if ext.toEnvExtension.asyncMode matches .mainOnly then .mainOnly else .sync
    (ext.name, (ext.exportEntriesFn env (ext.getState (asyncMode := asyncMode) env)).private)

end Interesting.Compat
