module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Propose.SplitStatement
import Lean.Meta.AppBuilder
import Lean.Meta.FunInfo
import Lean.Meta.KAbstract

/-!
Proposes converses, dropped hypotheses, generalisations, and chains of two, from known theorems.
-/

open Lean Meta

namespace Interesting.Suggest

/-- How many theorems are varied, and how many of those are chained. -/
def mostVaried : Nat := 40
def mostChained : Nat := 24

def closeAll (all : Array Opened) : MetaM (Array Expr) :=
  all.filterMapM (observing? ·.close)

def converses (opened : Opened) : MetaM (Array Expr) := closeAll <|
  opened.hypotheses.flatMap fun h =>
    let others := opened.hypotheses.erase h
    #[{ opened with hypotheses := others, conclusion := mkIff opened.conclusion h },
      { opened with hypotheses := others.push opened.conclusion, conclusion := h }]

def weakenings (opened : Opened) : MetaM (Array Expr) :=
  closeAll (opened.hypotheses.map fun h => { opened with hypotheses := opened.hypotheses.erase h })

/-- The explicit arguments in `e` that are data, at any depth. -/
partial def operands (e : Expr) : MetaM (Array Expr) := do
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  (e.getAppArgs.zip info.paramInfo).flatMapM fun (arg, param) => do
    unless param.isExplicit && !param.isProp && !arg.isRawNatLit do return #[]
    return (if ← isType arg then #[] else #[arg]) ++ (← operands arg)

/-- A new variable for a constant or a term that occurs twice, or for a repeated variable. -/
def generalizations (opened : Opened) : MetaM (Array Expr) := do
  let all ← operands opened.conclusion
  let chosen := all.toList.eraseDups.filter fun e => all.count e ≥ 2 || !e.hasFVar
  chosen.toArray.flatMapM fun e => do withLocalDeclD `z (← inferType e) fun z => do
    let replaced (occurrences : Occurrences) (p : Expr) :=
      return (← kabstract p e occurrences).instantiate1 z
    let opened := { opened with variables := opened.variables.push z }
    if e.isFVar then
      let choices := if all.count e == 4 then [[1, 3], [2, 4], [2, 3]] else [[1], [2]]
      closeAll (← choices.toArray.mapM fun choice =>
        return { opened with conclusion := ← replaced (.pos choice) opened.conclusion })
    else
      closeAll #[{ opened with
        hypotheses := ← opened.hypotheses.mapM (replaced .all),
        conclusion := ← replaced .all opened.conclusion }]

def sidesOf? (p : Expr) : Option (Expr × Expr) :=
  p.iff? <|> p.eq?.map (·.2)

/--
`second` on the conclusion of `opened`: as the next implication or inequality, or as a rewrite.
-/
def chain? (opened : Opened) (second : Expr) : MetaM (Option Expr) := observing? <| withReducible do
  let (holes, infos, next) ← forallMetaTelescope second
  let proofs ← (holes.zip infos).filterMapM fun (hole, info) =>
    return if !info.isInstImplicit && (← isProof hole) then some hole else none
  let mut needed ← proofs.mapM (inferType ·)
  let mut conclusion := next
  if let some place ← needed.findIdxM? (isDefEq · opened.conclusion) then
    needed := needed.eraseIdxIfInBounds place
  else if let some (left, right) := sidesOf? next then
    guard (!left.getAppFn.isMVar)
    let motive ← kabstract opened.conclusion left
    guard motive.hasLooseBVars
    conclusion := motive.instantiate1 right
  else
    guard (next.isAppOf ``LE.le && opened.conclusion.isAppOf ``LE.le)
    guard (← isDefEq opened.conclusion.appArg! next.appFn!.appArg!)
    conclusion := opened.conclusion.appFn!.app next.appArg!
  for hole in holes, info in infos do
    if info.isInstImplicit then guard (← isDefEq hole (← synthInstance (← inferType hole)))
  Opened.close { opened with
    hypotheses := opened.hypotheses ++ (← needed.mapM instantiateMVars),
    conclusion := ← instantiateMVars conclusion }

def costOf (statement : Expr) : MetaM Nat := do
  let some shapes ← shapesOf? statement | return 18
  return 2 * (shapes.flatMap (·.heads)).size

/-- Varies the theorems that were named in the first round, or else some others later on. -/
public def variations : Proposer where
  name := "variation"
  propose sources round := do
    let { theorems, varied, related, .. } := sources.context
    let around := related.take mostVaried
    let names := match round with
      | 0 => theorems
      | 1 => varied
      | 2 => if theorems.isEmpty && varied.isEmpty then around else #[]
      | _ => #[]
    let seconds ← (related.take (if round == 0 then 200 else mostChained)).mapM lowest
    let mut found := #[]
    for name in names, place in *...names.size do
      Core.checkInterrupted
      let statement ← lowest name
      let chains (opened : Opened) :=
        if place < mostChained then seconds.filterMapM (chain? opened) else pure #[]
      for (vary, extra, isSure) in [(converses, 0, false), (weakenings, 0, false),
          (generalizations, 1, false), (chains, 5, true)] do
        for variant in ← withOpened statement vary do
          let cost := (← costOf variant) + extra
          found := found.push
            { statement := pure variant, cost := if round == 0 then cost / 2 else cost + 2,
              isGuess := round > 0 && !isSure }
    return found

end Interesting.Suggest
