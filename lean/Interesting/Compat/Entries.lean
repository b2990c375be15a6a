module

public import Lean.Data.DeclarationRange
public import Lean.Environment
import Lean.DeclarationRange
import Lean.Elab.PreDefinition.PartialFixpoint.Eqns
import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns
import Lean.Linter.Deprecated

/-!
Reads what a module stored in environment extensions, without importing it. All that the extractor
assumes about the layout of these entries, in Lean and in Mathlib, is in this file.
-/

open Lean

namespace Interesting.Extract

/-- The entries of one module, by the name of their extension. -/
public abbrev RawEntries := Array (Name × Array EnvExtensionEntry)

/-- `to_additive` or `to_dual` pairs `source` with `target`. -/
public structure Translation where
  /-- Which attribute made the pair. Each has a dictionary of its own. -/
  dictionary : UInt8
  /-- The name that is translated. -/
  source : Name
  /-- Its translation. -/
  target : Name

/-- What the extensions say about a module's constants. -/
public structure Entries where
  /-- Where each constant stands in the source. -/
  ranges : Std.HashMap Name DeclarationRanges
  /-- The deprecated constants. -/
  deprecated : Std.HashSet Name
  /-- Whether a constant rests on `sorry`. Lean records that for exported constants only. -/
  restsOnSorry : Std.HashMap Name Bool
  /-- The body of a recursive definition, before Lean compiled the recursion away. -/
  recursiveBodies : Std.HashMap Name Expr
  /-- The pairs that this module adds to the dictionaries, oldest first. -/
  translations : Array Translation
  deriving Nonempty

def dictionaries : Array Name :=
  #[`Mathlib.Tactic.ToAdditive.translations, `Mathlib.Tactic.ToDual.translations]

def axiomsExtension : Name := `Lean.exportedAxiomsExt

/-- A cast that the compiler cannot see through, and so draws no conclusions from. -/
@[noinline] unsafe def reinterpret {α β : Type} (value : α) : β :=
  unsafeCast value

/-- The entries of the extension `name`, which must have type `Name × α`. -/
unsafe def read (α : Type) (raw : RawEntries) (name : Name) : Array (Name × α) :=
  reinterpret <| (raw.find? (privateToUserName ·.1 == name)).elim #[] (·.2)

/-- The entries of `ext`, at the type that this Lean gives them. -/
unsafe def readMap {α : Type} (raw : RawEntries) (ext : MapDeclarationExtension α) :
    Array (Name × α) :=
  read α raw ext.name

/--
Mathlib stores a translation as a structure that starts with the name, and once stored the bare
name. A structure has constructor tag 0, which no stored name has.
-/
unsafe def translatedName (stored : NonScalar) : Name :=
  match (reinterpret stored : Name) with
  | .anonymous => (reinterpret stored : Name × NonScalar).1
  | name => name

unsafe def Entries.ofRawUnsafe (raw : RawEntries) : Entries where
  ranges := Std.HashMap.ofArray (readMap raw declRangeExt)
  deprecated := .ofArray <| (read NonScalar raw Linter.deprecatedAttr.ext.name).map (·.1)
  restsOnSorry := .ofArray <| (read (Array Name) raw axiomsExtension).map fun (name, axioms) =>
    (name, axioms.contains ``sorryAx)
  recursiveBodies := .ofArray <|
    (readMap raw Elab.Structural.eqnInfoExt).map (fun (name, info) => (name, info.value)) ++
    (readMap raw Elab.WF.eqnInfoExt).map (fun (name, info) => (name, info.value)) ++
    (readMap raw Elab.PartialFixpoint.eqnInfoExt).map (fun (name, info) => (name, info.value))
  translations := dictionaries.zipIdx.flatMap fun (extension, index) =>
    (read NonScalar raw extension).map fun (source, stored) =>
      { dictionary := index.toUInt8, source, target := translatedName stored }

/-- Interprets the entries of an `.olean` file, or of the open file. -/
public def Entries.ofRaw (raw : RawEntries) : Entries :=
  unsafe Entries.ofRawUnsafe raw

/-- The extensions that `Entries.ofRaw` reads, but for the table of axioms. -/
public def Entries.extensions : Array Name :=
  dictionaries ++ #[declRangeExt.name, Linter.deprecatedAttr.ext.name,
    Elab.Structural.eqnInfoExt.name, Elab.WF.eqnInfoExt.name, Elab.PartialFixpoint.eqnInfoExt.name]

end Interesting.Extract
