module

public import Interesting.Explore.Propose.Proposer
import Interesting.Base.Constants
import Interesting.Explore.Propose.SplitStatement
import Lean.Meta.AppBuilder
import Lean.Meta.FunInfo
import Lean.Meta.KAbstract

/-!
Proposes variations of known theorems: converses, dropped hypotheses, generalisations, and chains of
two theorems.
-/

open Lean Meta Interesting.Base

namespace Interesting.Explore

/-- How many related theorems are varied, if the user named none. -/
def maxVaried : Nat := 40

/-- How many of the varied theorems start a chain, and how many related ones may continue it. -/
def maxChained : Nat := 24

/-- How many related theorems may continue a chain from a theorem that the user named. -/
def maxChainedToNamed : Nat := 200

/-- The cost of each head in a variation. -/
def headCost : Nat := 2

/-- The cost of a variation that has no shape. -/
def shapelessCost : Nat := 18

/-- The extra cost of varying a theorem that the user did not name. A named one costs half. -/
def unnamedCost : Nat := 2

/-- The closed statements of those of `all` that are well typed. -/
def closeAll (all : Array SplitStatement) : MetaM (Array Expr) :=
  all.filterMapM (observing? ·.close)

/-- For each hypothesis, the converse, and the equivalence with the conclusion. -/
def converses (parts : SplitStatement) : MetaM (Array Expr) := closeAll <|
  parts.hypotheses.flatMap fun h =>
    let others := parts.hypotheses.erase h
    #[{ parts with hypotheses := others, conclusion := mkIff parts.conclusion h },
      { parts with hypotheses := others.push parts.conclusion, conclusion := h }]

/-- The statement without each one of its hypotheses in turn. -/
def withoutHypotheses (parts : SplitStatement) : MetaM (Array Expr) :=
  closeAll (parts.hypotheses.map fun h => { parts with hypotheses := parts.hypotheses.erase h })

/-- The explicit arguments in `e` that are data, at any depth. -/
partial def operands (e : Expr) : MetaM (Array Expr) := do
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  (e.getAppArgs.zip info.paramInfo).flatMapM fun (arg, param) => do
    unless param.isExplicit && !param.isProp && !arg.isRawNatLit do return #[]
    return (if ← isType arg then #[] else #[arg]) ++ (← operands arg)

/-- The statement with a new variable for a constant, a repeated term, or a repeated variable. -/
def generalizations (parts : SplitStatement) : MetaM (Array Expr) := do
  let all ← operands parts.conclusion
  let chosen := all.toList.eraseDups.filter fun e => all.count e ≥ 2 || !e.hasFVar
  chosen.toArray.flatMapM fun e => do withLocalDeclD `z (← inferType e) fun z => do
    let replaced (occurrences : Occurrences) (p : Expr) :=
      return (← kabstract p e occurrences).instantiate1 z
    let parts := { parts with variables := parts.variables.push z }
    if e.isFVar then
      let choices := if all.count e == 4 then [[1, 3], [2, 4], [2, 3]] else [[1], [2]]
      closeAll (← choices.toArray.mapM fun choice =>
        return { parts with conclusion := ← replaced (.pos choice) parts.conclusion })
    else
      closeAll #[{ parts with
        hypotheses := ← parts.hypotheses.mapM (replaced .all),
        conclusion := ← replaced .all parts.conclusion }]

/-- The two sides of an equation or an equivalence. -/
def sidesOf? (p : Expr) : Option (Expr × Expr) :=
  p.iff? <|> p.eq?.map (·.2)

/--
Applies the theorem `second` to the conclusion of `parts`: as a further implication, as a rewrite,
or by the transitivity of `≤`.
-/
def chain? (parts : SplitStatement) (second : Expr) :
    MetaM (Option Expr) := observing? <| withReducible do
  let (holes, infos, next) ← forallMetaTelescope second
  let proofs ← (holes.zip infos).filterMapM fun (hole, info) =>
    return if !info.isInstImplicit && (← isProof hole) then some hole else none
  let mut needed ← proofs.mapM (inferType ·)
  let mut conclusion := next
  if let some index ← needed.findIdxM? (isDefEq · parts.conclusion) then
    needed := needed.eraseIdxIfInBounds index
  else if let some (left, right) := sidesOf? next then
    guard (!left.getAppFn.isMVar)
    let motive ← kabstract parts.conclusion left
    guard motive.hasLooseBVars
    conclusion := motive.instantiate1 right
  else
    guard (next.isAppOf ``LE.le && parts.conclusion.isAppOf ``LE.le)
    guard (← isDefEq parts.conclusion.appArg! next.appFn!.appArg!)
    conclusion := parts.conclusion.appFn!.app next.appArg!
  for hole in holes, info in infos do
    if info.isInstImplicit then guard (← isDefEq hole (← synthInstance (← inferType hole)))
  SplitStatement.close { parts with
    hypotheses := parts.hypotheses ++ (← needed.mapM instantiateMVars),
    conclusion := ← instantiateMVars conclusion }

/-- The cost of a variation, from the number of its heads. -/
def costOf (statement : Expr) : MetaM Nat := do
  let some shapes ← shapesOf? statement | return shapelessCost
  return headCost * (shapes.flatMap (·.heads)).size

/-- One way to vary a theorem. -/
structure Variation where
  /-- The varied statements. -/
  vary : SplitStatement → MetaM (Array Expr)
  /-- What each of them costs beyond `costOf`. -/
  extraCost : Nat := 0
  /-- Whether they follow from the theorem. -/
  isSound : Bool := false

/--
Varies the theorems that the user named in the first round, and `Context.varied` in the second. If
there are none of either, it varies related theorems in the third.
-/
public def variations : Proposer where
  name := "variation"
  propose sources round := do
    let { theorems, varied, related, .. } := sources.context
    let around := related.take maxVaried
    let names := match round with
      | 0 => theorems
      | 1 => varied
      | 2 => if theorems.isEmpty && varied.isEmpty then around else #[]
      | _ => #[]
    let seconds ←
      (related.take (if round == 0 then maxChainedToNamed else maxChained)).mapM statementOf
    let mut found := #[]
    for name in names, index in *...names.size do
      Core.checkInterrupted
      let statement ← statementOf name
      let chains (parts : SplitStatement) :=
        if index < maxChained then seconds.filterMapM (chain? parts) else pure #[]
      let ways : List Variation := [{ vary := converses }, { vary := withoutHypotheses },
        { vary := generalizations, extraCost := 1 },
        { vary := chains, extraCost := 5, isSound := true }]
      for { vary, extraCost, isSound } in ways do
        for variant in ← withSplitStatement statement vary do
          let cost := (← costOf variant) + extraCost
          let cost := if round == 0 then cost / 2 else cost + unnamedCost
          found := found.push { statement := pure variant, cost, isGuess := round > 0 && !isSound }
    return found

end Interesting.Explore
