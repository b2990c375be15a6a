module

public import Interesting.Prove.Rule
import Interesting.Base.Text

/-! Moves quantifiers into the context, and takes apart the hypotheses that have one shape only. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- `intro` with a name for each binder of the target of `goal`. -/
public def introStep (goal : Goal) : MetaM Step := goal.withContext do
  forallTelescope goal.target fun xs _ => do
    let names ← xs.foldlM (init := #[]) fun names x => do
      let decl ← x.fvarId!.getDecl
      if decl.binderInfo.isInstImplicit then return names.push `_
      let own := if decl.userName.hasMacroScopes then [] else [decl.userName.toString]
      let usual := if ← isProp decl.type then ["h"] else usualNames decl.type
      return names.push (← goal.freshName (own ++ usual) names)
    return { tactic := s!"intro {" ".intercalate (names.toList.map toString)}" }

/-- The step that takes the hypothesis `decl` apart, if that leaves one goal and loses nothing. -/
def destructStep? (goal : Goal) (decl : LocalDecl) : MetaM (Option Step) := do
  let name := decl.userName
  if let some (_, a, b) := decl.type.eq? then
    let isSolved (x value : Expr) := goal.isVariable x && !x.occurs value
    if !isInductionHypothesis decl && (isSolved a b || isSolved b a) then
      return some { tactic := s!"subst {name}" }
  if decl.type.isAppOfArity ``And 2 then
    let rec count : Expr → Nat
      | .app (.app (.const ``And _) _) rest => count rest + 1
      | _ => 1
    let stem := if isInductionHypothesis decl then "ih" else "h"
    let names ← (count decl.type).foldM (init := #[]) fun _ _ names =>
      names.push <$> goal.freshName [stem] (names.push (.mkSimple stem))
    return some { tactic := s!"obtain ⟨{", ".intercalate (names.toList.map toString)}⟩ := {name}" }
  if let some (type, _) := decl.type.app2? ``Exists then
    return some { tactic := s!"obtain ⟨{← goal.freshName (usualNames type)}, {name}⟩ := {name}" }
  -- A recursion on `xs.filter p` has this in its induction hypothesis, and `simp` cannot undo it.
  if (decl.type.find? fun e => e.isAppOf ``List.unattach && e.isApp &&
      e.appArg!.isAppOf ``List.filter).isSome then
    let args := #[.text "List.unattach_filter (hf := fun _ _ => by dsimp only)",
      .known ``List.unattach_attach]
    return some { tactic := "rw", args, rest := s!" at {name}" }
  return none

/-- `intro`, `subst`, and `obtain` for `∧` and `∃`. -/
public def Rules.intro : Rule where
  name := "intro"
  cost := 0
  propose := fun { goal, .. } => do
    let steps ← if goal.target.isForall then pure #[← introStep goal]
      else goal.hypotheses.filterMapM (destructStep? goal ·)
    return if steps.isEmpty then #[] else #[{ steps := steps.toList, defers := safeStep }]

end Interesting.Prove
