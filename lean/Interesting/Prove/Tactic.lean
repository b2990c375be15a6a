module

public import Lean.Elab.Tactic.Basic
import Lean.Elab.SyntheticMVars

/-!
Runs a tactic from its source text, within a heartbeat limit. So the text that the user gets is
exactly what was tried. All limits are in the unit of `maxHeartbeats`, a thousand allocations.
-/

open Lean Meta Elab

public section

namespace Interesting.Prove

/-- Runs `x` with a limit of `heartbeats` of its own. With 0, there is no limit. -/
def withHeartbeats {m : Type → Type} [Monad m] [MonadControlT CoreM m] {α : Type} (heartbeats : Nat)
    (x : m α) : m α :=
  mapCoreM (withReader ({ · with maxHeartbeats := heartbeats * 1000 }) <| withCurrHeartbeats ·) x

/--
Runs `x` within `heartbeats`. If it throws, logs an error or reaches the limit, the state is
restored and the result is `none`.
-/
def tryWithin {α : Type} (heartbeats : Nat) (x : TermElabM α) : TermElabM (Option α) := do
  Core.checkInterrupted
  let saved ← saveState
  let limited := withHeartbeats heartbeats do
    let result ← x
    if ← MonadLog.hasErrors then throwAbortTactic
    return some result
  tryCatchRuntimeEx limited fun _ => do saved.restore; return none

/--
Runs `x`, and then restores the state. One copy for `TermElabM` keeps the callers' code small.
-/
def withoutModifyingElabState {α : Type} (x : TermElabM α) : TermElabM α := do
  let saved ← saveState
  try x finally saved.restore

/-- Whether `text` parses as a tactic with the user's imports. -/
def isTactic (env : Environment) (text : String) : Bool :=
  (Parser.runParserCategory env `tactic text).isOk

/-- The largest literal in an exponent that tactics are allowed to see. -/
private def maxExponent : Nat := 4096

/--
Whether `e` has a power or a shift by a large constant. `omega` computes those, and Lean ends its
process when the result does not fit in memory.
-/
def hasHugePower (e : Expr) : Bool :=
  let isPower (e : Expr) := e.isAppOfArity ``Nat.pow 2 ||
    [``HPow.hPow, ``HShiftLeft.hShiftLeft, ``HShiftRight.hShiftRight].any (e.isAppOfArity · 6)
  let isLarge (e : Expr) := isPower e || e.rawNatLit?.any (· > maxExponent)
  (e.find? fun e => isPower e && !e.appArg!.hasFVar && !e.appArg!.hasLooseBVars &&
    (e.appArg!.find? isLarge).isSome).isSome

/-- Whether the target or a hypothesis of `goal` satisfies `hasHugePower`. -/
def goalHasHugePower (goal : MVarId) : MetaM Bool := do
  let decl ← goal.getDecl
  (decl.lctx.foldl (·.push ·.type) #[decl.type]).anyM (hasHugePower <$> instantiateMVars ·)

/-- `text`, which may be a sequence of tactics on several lines, as one tactic. -/
def parseTactics (env : Environment) (text : String) : Except String Syntax :=
  Parser.runParserCategory env `tactic <|
    if text.contains '\n' then s!"({text.replace "\n" "\n "})" else text

/--
Runs the tactics `text` on each of `goals`, with `eval` as their elaborator. Gives the goals that
are left, or `none` if the tactics fail.
-/
def runTactic? (text : String) (goals : List MVarId) (heartbeats : Nat)
    (eval : Syntax → Tactic.TacticM Unit := Tactic.evalTactic) :
    TermElabM (Option (List MVarId)) := do
  let .ok stx := parseTactics (← getEnv) text | return none
  if ← goals.anyM (goalHasHugePower ·) then return none
  tryWithin heartbeats <| Term.withoutErrToSorry <| goals.flatMapM fun goal =>
    Tactic.run goal (Tactic.withoutRecover (Term.withSynthesize (eval stx)))

/-- Whether the tactic `text` proves `goal`. The goal stays open. -/
def closes (text : String) (goal : MVarId) (heartbeats : Nat) : TermElabM Bool :=
  withoutModifyingElabState (return (← runTactic? text [goal] heartbeats).any (·.isEmpty))

/-- A new goal with the target `p`, in the current local context. -/
def mkGoal (p : Expr) : MetaM MVarId :=
  Expr.mvarId! <$> mkFreshExprSyntheticOpaqueMVar p

end Interesting.Prove
