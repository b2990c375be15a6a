module

public import Interesting.Search.Outcome
public import Lean.Meta.DiscrTree.Types
import Interesting.Base.Text
import Interesting.Prove.Tactic
import Lean.Elab.Tactic.Omega.Frontend
import Lean.Meta.DiscrTree.Main
import Lean.Meta.Tactic.Util

/-! Screens a statement: tells whether a known one covers it, or a simple tactic decides it. -/

open Lean Meta Elab Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- A statement in an `Index`. -/
public inductive IndexEntry where
  /-- The type of the constant `name`, at any universe levels. -/
  | constant (name : Name)
  /-- A closed proposition. -/
  | statement (type : Expr)
  deriving BEq

/-- A set of statements, indexed by their conclusions. -/
public structure Index where
  /-- Each statement, under each of the `consequences` of its conclusion. -/
  tree : DiscrTree IndexEntry := {}

/-- `p` with the sides of its `=`, `≠`, `~`, `↔`, `∧` and `∨` in every order, to `depth` levels. -/
def commutations (p : Expr) (depth := 3) : Array Expr :=
  let isConnective := [``Iff, ``And, ``Or].any (p.isAppOfArity · 2)
  match depth, p with
  | depth + 1, .app (.app op left) right =>
    let inner (side : Expr) := if isConnective then commutations side depth else #[side]
    if isConnective || [``Eq, ``Ne, ``List.Perm].any (p.isAppOfArity · 3) then
      (inner left).flatMap fun a => (inner right).flatMap fun b => #[mkApp2 op a b, mkApp2 op b a]
    else #[p]
  | _, _ => #[p]

/--
What the conclusion `p` gives at once, each with the hypotheses that it needs: `p` itself, `≤` and
`≠` for a `<` on `Nat`, and each side of an `↔` given the other.
-/
def consequences (p : Expr) : Array (Expr × Array Expr) :=
  let weaker := match p.getAppFnArgs with
    | (``LT.lt, #[.const ``Nat _, _, a, b]) =>
      #[mkNatLE a b, mkApp3 (mkConst ``Ne [.one]) Nat.mkType a b]
    | _ => #[]
  (#[p] ++ weaker).map (·, #[]) ++ p.iff?.elim #[] fun (a, b) => #[(a, #[b]), (b, #[a])]

/-- The statement of an entry, with new metavariables for the universe levels of a constant. -/
def IndexEntry.type : IndexEntry → MetaM Expr
  | .constant name => do inferType (← mkConstWithFreshMVarLevels name)
  | .statement type => pure type

/-- Adds a statement to `index`. -/
public def Index.add (index : Index) (entry : IndexEntry) : MetaM Index :=
  withNewMCtxDepth <| withReducible do
    let (_, _, conclusion) ← forallMetaTelescope (← entry.type)
    (consequences conclusion).foldlM (init := index) fun index (p, _) =>
      return { tree := ← index.tree.insert p entry }

/-- Whether `omega` proves the comparison `p` from the hypotheses in scope. -/
def isLinearConsequence (p : Expr) : MetaM Bool := do
  let p ← instantiateMVars p
  if p.hasExprMVar || !([``LE.le, ``LT.lt, ``GE.ge, ``GT.gt, ``Ne].any p.isAppOf) then return false
  let goal := (← mkFreshExprMVar p).mvarId!
  if ← goalHasHugePower goal then return false
  Option.isSome <$> observing? (withDefault do
    let some goal ← goal.falseOrByContra | return
    goal.withContext do Tactic.Omega.omega (← getLocalHyps).toList goal)

/-- Whether one instance of the statement `general` gives `conclusion` from `hypotheses`. -/
def implies (general conclusion : Expr) (hypotheses : Array Expr) : MetaM Bool := do
  let (holes, infos, own) ← forallMetaTelescope general
  (consequences own).anyM fun (p, needs) => withoutModifyingState do
    unless ← isDefEq p conclusion do return false
    let isAssumed (need : Expr) :=
      hypotheses.anyM (fun h => (commutations h).anyM (isDefEq need)) <||> isLinearConsequence need
    needs.allM isAssumed <&&> (holes.zip infos).allM fun (hole, info) => do
      if ← hole.mvarId!.isAssigned then return true
      let type ← inferType hole
      if info.isInstImplicit then return (← trySynthInstance type) matches .some _
      else not <$> isProp type <||> isAssumed type

/--
Whether `statement` is an instance of one in `index`, up to the order of sides and hypotheses.
-/
public def Index.covers (index : Index) (statement : Expr) : MetaM Bool :=
  withNewMCtxDepth <| withReducible <| forallTelescope statement fun xs conclusion => do
    let hypotheses ← (← xs.filterM (isProof ·)).mapM (inferType ·)
    (commutations conclusion).anyM fun conclusion => do
      (← index.tree.getMatch conclusion).anyM fun entry => do
        implies (← entry.type) conclusion hypotheses

/-- The heartbeat limit for screening one statement. -/
public def screenHeartbeats : Nat := 20000

/-- The heartbeat limit of each simple tactic. -/
public def simpleHeartbeats : Nat := 400

/-- The tactics that look for a contradiction among hypotheses. -/
public def contradictionTactics : List String := ["simp_all", "omega", "grind"]

/--
The tactics that make a statement trivial, from appendix C.1.2 of the paper. `tauto` is Mathlib's,
and counts only where it is imported.
-/
def simpleTactics : List String := ["assumption", "rfl", "simp", "simp_all", "tauto"]

/-- The first of the simple tactics that proves `statement`. -/
public def simpleProof? (statement : Expr) : TermElabM (Option String) :=
  withoutModifyingElabState <| withNamedBinders statement fun xs conclusion => do
    let isConditional ← xs.anyM (isProof ·)
    let tactics := simpleTactics.filter (isConditional || · ∉ ["assumption", "simp_all"])
    tactics.findM? (closes · (← mkGoal conclusion) simpleHeartbeats)

/-- `vacuous` if tactics refute the hypotheses of `statement`, and `false` if its conclusion. -/
public def contradictedPart? (statement : Expr) : TermElabM (Option Reason) :=
  let isContradictory : TermElabM Bool := do
    contradictionTactics.anyM (closes · (← mkGoal (mkConst ``False)) simpleHeartbeats)
  withoutModifyingElabState <| withNamedBinders statement fun xs conclusion => do
    if ← xs.anyM (isProof ·) <&&> isContradictory then return some .vacuous
    let isFalse ← withLocalDeclD `claim conclusion fun _ => isContradictory
    return if isFalse then some .false else none

/--
`trivial` if a simple tactic proves `statement`. Unless the statement `wasRun` in tests, tactics
also try to show that it is `vacuous` or `false`.
-/
public def rejectReason? (statement : Expr) (wasRun : Bool) : TermElabM (Option Reason) := do
  unless wasRun do
    if let some flaw ← contradictedPart? statement then return flaw
  return (← simpleProof? statement).map fun _ => .trivial

end Interesting.Search
