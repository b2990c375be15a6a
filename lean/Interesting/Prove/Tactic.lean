module

public import Lean.Elab.Term
import Lean.Elab.SyntheticMVars

/-! Runs a tactic from its text, within a budget. The text is what the user gets. -/

open Lean Meta Elab

public section

namespace Interesting.Suggest

/-- Runs `x` for `heartbeats` thousand allocations at most. If it fails, it leaves no trace. -/
def attempt {α : Type} (heartbeats : Nat) (x : TermElabM α) : TermElabM (Option α) := do
  Core.checkInterrupted
  let saved ← saveState
  let limited := withTheReader Core.Context ({ · with maxHeartbeats := heartbeats * 1000 }) do
    let result ← withCurrHeartbeats x
    if ← MonadLog.hasErrors then throwAbortTactic
    return some result
  tryCatchRuntimeEx limited fun _ => do saved.restore; return none

/-- Runs `x`, and undoes all that it did. -/
def aside {α : Type} (x : TermElabM α) : TermElabM α := do
  let saved ← saveState
  try x finally saved.restore

/-- Whether the user's imports provide the tactic `text`. -/
def isTactic (env : Environment) (text : String) : Bool :=
  (Parser.runParserCategory env `tactic text).isOk

/--
Whether `e` has a power or a shift by a large constant. `omega` computes those, and Lean ends its
process when one does not fit.
-/
def isExplosive (e : Expr) : Bool :=
  let isPower (e : Expr) :=
    [(``HPow.hPow, 6), (``HShiftLeft.hShiftLeft, 6), (``HShiftRight.hShiftRight, 6),
      (``Nat.pow, 2)].any fun (name, arity) => e.isAppOfArity name arity
  let isLarge (e : Expr) := isPower e || e.rawNatLit?.any (· > 4096)
  (e.find? fun e => isPower e && !e.appArg!.hasFVar && !e.appArg!.hasLooseBVars &&
    (e.appArg!.find? isLarge).isSome).isSome

/-- Whether the conclusion or a hypothesis of `goal` is. -/
def isExplosiveGoal (goal : MVarId) : MetaM Bool := do
  let decl ← goal.getDecl
  (decl.lctx.foldl (·.push ·.type) #[decl.type]).anyM (isExplosive <$> instantiateMVars ·)

/-- The goals that the tactic `text` leaves of `goals`, unless it fails on one. -/
def runTactic? (text : String) (goals : List MVarId) (heartbeats : Nat) :
    TermElabM (Option (List MVarId)) := do
  let .ok stx := Parser.runParserCategory (← getEnv) `tactic text | return none
  if ← goals.anyM (isExplosiveGoal ·) then return none
  attempt heartbeats <| Term.withoutErrToSorry <| goals.flatMapM fun goal =>
    Tactic.run goal (Tactic.withoutRecover (Term.withSynthesize (Tactic.evalTactic stx)))

/-- Whether the tactic `text` proves `goal`. The goal stays open. -/
def closes (text : String) (goal : MVarId) (heartbeats : Nat) : TermElabM Bool :=
  aside (return (← runTactic? text [goal] heartbeats).any (·.isEmpty))

end Interesting.Suggest
