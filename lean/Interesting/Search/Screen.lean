module

public import Interesting.Search.Outcome
public import Lean.Meta.DiscrTree.Types
import Interesting.Prove.Tactic
import Lean.Elab.Tactic.Omega.Frontend
import Lean.Meta.DiscrTree.Main
import Lean.Meta.Tactic.Util

/-! Tells what is not new or not worth stating. -/

open Lean Meta Elab

namespace Interesting.Suggest

/-- Statements, by what they conclude. -/
public structure Index where
  /-- A statement is the type of a constant, or a closed term itself. -/
  tree : DiscrTree (Name ⊕ Expr) := {}

/-- `p`, and the other orders of the sides of its `=`, `≠`, `↔`, `∧` and `∨`, to some `depth`. -/
def readings (p : Expr) (depth := 3) : Array Expr :=
  let isConnective := [``Iff, ``And, ``Or].any (p.isAppOfArity · 2)
  match depth, p with
  | depth + 1, .app (.app join left) right =>
    let inner (side : Expr) := if isConnective then readings side depth else #[side]
    if isConnective || p.isAppOfArity ``Eq 3 || p.isAppOfArity ``Ne 3 then
      (inner left).flatMap fun a => (inner right).flatMap fun b =>
        #[mkApp2 join a b, mkApp2 join b a]
    else #[p]
  | _, _ => #[p]

/-- What a statement with this conclusion gives, each with what it needs for that. -/
def consequences (p : Expr) : Array (Expr × Array Expr) :=
  let weaker := match p.getAppFnArgs with
    | (``LT.lt, #[.const ``Nat _, _, a, b]) =>
      #[mkNatLE a b, mkApp3 (mkConst ``Ne [.one]) Nat.mkType a b]
    | _ => #[]
  (#[p] ++ weaker).map (·, #[]) ++ p.iff?.elim #[] fun (a, b) => #[(a, #[b]), (b, #[a])]

def typeOf : Name ⊕ Expr → MetaM Expr
  | .inl name => do inferType (← mkConstWithFreshMVarLevels name)
  | .inr statement => pure statement

/-- Adds a statement. -/
public def Index.add (index : Index) (entry : Name ⊕ Expr) : MetaM Index :=
  withNewMCtxDepth <| withReducible do
    let (_, _, conclusion) ← forallMetaTelescope (← typeOf entry)
    (consequences conclusion).foldlM (init := index) fun index (p, _) =>
      return ⟨← index.tree.insert p entry⟩

/-- Whether `omega` proves the comparison `p` from the hypotheses in scope. -/
def isLinearConsequence (p : Expr) : MetaM Bool := do
  let p ← instantiateMVars p
  if p.hasExprMVar || !([``LE.le, ``LT.lt, ``GE.ge, ``GT.gt, ``Ne].any p.isAppOf) then return false
  let goal := (← mkFreshExprMVar p).mvarId!
  if ← isExplosiveGoal goal then return false
  Option.isSome <$> observing? (withDefault do
    let some goal ← goal.falseOrByContra | return
    goal.withContext do Tactic.Omega.omega (← getLocalHyps).toList goal)

/-- Whether `general` gives `conclusion` from `hypotheses` at once. -/
def gives (general conclusion : Expr) (hypotheses : Array Expr) : MetaM Bool := do
  let (holes, infos, own) ← forallMetaTelescope general
  (consequences own).anyM fun (p, needs) => withoutModifyingState do
    unless ← isDefEq p conclusion do return false
    let isAssumed (need : Expr) :=
      hypotheses.anyM (fun h => (readings h).anyM (isDefEq need)) <||> isLinearConsequence need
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
    (readings conclusion).anyM fun conclusion => do
      (← index.tree.getMatch conclusion).anyM fun entry => do
        gives (← typeOf entry) conclusion hypotheses

/-- What a simple tactic may take, in thousands of allocations. -/
def simpleHeartbeats : Nat := 400

/--
The tactics of the paper's appendix C.1.2. `tauto` is Mathlib's, and counts only where it is
imported.
-/
def simpleTactics : List String := ["assumption", "rfl", "simp", "simp_all", "tauto"]

def goalOf (p : Expr) : MetaM MVarId :=
  Expr.mvarId! <$> mkFreshExprSyntheticOpaqueMVar p

/-- The first simple tactic that proves `statement`. -/
public def simpleProof? (statement : Expr) : TermElabM (Option String) := aside do
  withBinders statement fun xs conclusion => do
    let isConditional ← xs.anyM (isProof ·)
    let tactics := simpleTactics.filter (isConditional || · ∉ ["assumption", "simp_all"])
    tactics.findM? (closes · (← goalOf conclusion) simpleHeartbeats)

/-- Whether a simple tactic proves `statement`, or, if no test has, shows it vacuous or false. -/
public def idleness? (statement : Expr) (isTested : Bool) : TermElabM (Option Reason) := do
  let isAbsurd : TermElabM Bool := do
    ["simp_all", "omega", "grind"].anyM (closes · (← goalOf (mkConst ``False)) simpleHeartbeats)
  let flaw? ← if isTested then pure none else aside <| withBinders statement fun xs conclusion => do
    if ← xs.anyM (isProof ·) <&&> isAbsurd then return some Reason.vacuous
    return if ← withLocalDeclD `claim conclusion fun _ => isAbsurd then some .false else none
  if flaw?.isSome then return flaw?
  return (← simpleProof? statement).map fun _ => .trivial

end Interesting.Suggest
