module

public import Lean.Data.Lsp.Basic
public import Lean.Elab.InfoTree.Types
import Lean.Server.References

/-! Finds where a file's text refers to constants. -/

open Lean Elab

namespace Interesting.Compat

/-- The uses of one constant in the source text. -/
public structure Reference where
  /-- The constant's full name. -/
  name : String
  /-- The module that declares the constant. -/
  moduleName : String
  /-- Where each use starts. -/
  positions : Array Lsp.Position

/-- The references to constants in `trees`, as Lean would store them in the `.ilean` file. -/
public def references (text : FileMap) (trees : Array InfoTree) : Array Reference :=
  (Server.findModuleRefs text trees (localVars := false)).foldl (init := #[]) fun
    | found, .const moduleName name, { usages, .. } =>
      found.push { name, moduleName, positions := usages.map (·.range.start) }
    | found, _, _ => found

end Interesting.Compat
