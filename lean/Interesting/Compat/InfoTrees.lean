module

public import Lean.Elab.InfoTree.Types
import Lean.Server.InfoUtils

/-! Reads the info trees that Lean records while it elaborates a command. -/

open Lean Elab

namespace Interesting.Compat

/-- The constants that the source text names, in order and with repeats. Macros add none. -/
public def writtenConstants (trees : Array InfoTree) : Array Name :=
  let step (_ : ContextInfo) (info : Info) (names : Array Name) := Id.run do
    let .ofTermInfo { expr, stx, .. } := info | return names
    let .const name _ := expr.consumeMData | return names
    return if stx.getHeadInfo matches .original .. then names.push name else names
  trees.foldl (InfoTree.foldInfo step) #[]

/-- The values of the custom info nodes directly under the root of `tree`. -/
public def customInfos (tree : InfoTree) : List Dynamic := Id.run do
  let .node _ children := tree | return []
  return children.toList.filterMap fun
    | .node (.ofCustomInfo info) _ => some info.value
    | _ => none

end Interesting.Compat
