module

public import Lean.Elab.InfoTree.Types
public import Lean.Syntax
-- `InfoTree.foldInfo` comes with this in every version. Its own module moved in Lean 4.35.
import Lean.Server.References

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

/-- The goal that a `sorry` in the source text stands for. -/
public structure SorryGoal where
  /-- Where the `sorry` is written. -/
  range : Syntax.Range
  /-- Whether it is a tactic, and not a term. -/
  isTactic : Bool
  /-- The environment, the namespace, the options and the metavariables at that place. -/
  context : ContextInfo
  /-- The goal's variables and hypotheses. -/
  hypotheses : LocalContext
  /-- The goal's target. -/
  target : Expr

/-- The goals of each `sorry` and `admit` that is written in the source of `trees`, in order. -/
public def sorryGoals (trees : Array InfoTree) : Array SorryGoal :=
  let goal? (context : ContextInfo) (info : Info) : Option SorryGoal := do
    guard (info.stx.getNumArgs == 1 && info.stx[0].getAtomVal ∈ ["sorry", "admit"])
    guard (info.stx.getHeadInfo matches .original ..)
    let range ← info.stx.getRange?
    match info with
    | .ofTacticInfo { mctxBefore, goalsBefore := goal :: _, .. } =>
      guard (info.stx.getKind.getPrefix == `Lean.Parser.Tactic)
      let { lctx, type, .. } ← mctxBefore.findDecl? goal
      return { range, isTactic := true, context, hypotheses := lctx, target := type }
    | .ofTermInfo { lctx, expectedType? := some target, .. } =>
      return { range, isTactic := false, context, hypotheses := lctx, target }
    | _ => none
  let step (context : ContextInfo) (info : Info) (goals : Array SorryGoal) :=
    (goal? context info).elim goals fun new =>
      let isSame (old : SorryGoal) :=
        old.range == new.range && (!new.isTactic || old.target == new.target &&
          old.hypotheses.getFVarIds == new.hypotheses.getFVarIds)
      if goals.any isSame then goals else goals.push new
  (trees.foldl (InfoTree.foldInfo step) #[]).insertionSort (·.range.start < ·.range.start)

/-- The values of the custom info nodes directly under the root of `tree`. -/
public def customInfos (tree : InfoTree) : List Dynamic := Id.run do
  let .node _ children := tree | return []
  return children.toList.filterMap fun
    | .node (.ofCustomInfo info) _ => some info.value
    | _ => none

end Interesting.Compat
