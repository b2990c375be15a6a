module

public import Interesting.Prove.Rule
import Interesting.Base.Text
import Interesting.Prove.Lemmas.Generalize
import Interesting.Prove.Lemmas.Patterns

/-!
Proves a stuck goal from a more general lemma, which is then proved by an induction of its own.
-/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- The steps that may prove `goal` from `lemma`, which states `g`. The nicest is first. -/
def stepsWith (goal : Goal) (g : Generalization) (lemma : Lemma) : RuleM (List Step) := do
  let (_, variables) ← withLCtx' g.context g.toClaim.binders
  let variables ← withLCtx' g.context <| variables.filterM fun x =>
    return (← isClass? (← inferType x)).isNone
  let terms ← variables.toList.mapM fun x => do
    let text ← ppFullNames (g.original x)
    return if text.contains ' ' then s!" ({text})" else s!" {text}"
  let proofs := g.hypotheses.toList.map fun hypothesis =>
    (goal.hypotheses.find? (·.type == g.original hypothesis)).elim " ‹_›" (s!" {·.userName}")
  let applied (tactic rest : String) : Step :=
    { tactic, args := #[.lemma lemma.name], takesTerm := true, rest }
  return [applied "exact" (String.join (terms.map (fun _ => " _") ++ proofs)),
    simpStep goal #[.lemma lemma.name],
    applied "have :=" (String.join terms ++ "\ngrind"),
    ← grindStep goal #[.lemma lemma.name]]

/-- The attempt to prove the goal from the generalisation of `start`, if that passes tests. -/
def generalizeFrom (task : Task) (start : Generalization) : RuleM (Array Attempt) := do
  let some start ← start.testable? | return #[]
  let g ← start.generalized
  -- Lean would read a definition's `match` back as a new function, which no goal mentions.
  let (env, root) := (← getEnv, (← readThe Context).root.statement)
  let isForeign (name : Name) := isMatcherCore env name && !root.getUsedConstants.contains name
  if g.propositions.any (·.getUsedConstants.any isForeign) then return #[]
  let lemma ← withLCtx' g.context g.toClaim.declare
  unless ← task.mayAssume lemma do return #[]
  -- The same goal as a lemma is only a second induction.
  let isSame := g.replaced.isEmpty && g.conclusion == task.goal.target
  if isSame && task.inductions == 0 && g.hypotheses.size == task.goal.hypotheses.size then
    return #[]
  return #[{ steps := ← stepsWith task.goal g lemma, closes := true, cost := if isSame then 2
               else 0 }]

/-- A goal with more symbols than this takes long to generalise, and seldom gives a good lemma. -/
def maxGeneralizedSize : Nat := 160

/-- A rule that generalises each of the claims that `starts` derives from the goal. -/
def generalization (name : String) (cost : Nat)
    (starts : Task → Generalization → RuleM (Array Generalization)) : Rule :=
  { name, cost, propose := fun task => do
      unless (← readThe Context).config.inventsLemmas do return #[]
      -- A goal that can be split gives better lemmas afterwards.
      let canBeSplit := task.goal.target.isAppOf ``And ||
        task.goal.hypotheses.any fun decl => decl.type.isAppOf ``Or || decl.type.isAppOf ``And
      if canBeSplit || (← termSize task.goal.statement) > maxGeneralizedSize then return #[]
      (← starts task (← Generalization.of task.goal)).flatMapM (generalizeFrom task) }

/-- Generalises the goal as it stands. -/
public def Rules.generalize : Rule :=
  generalization "generalize" 5 fun _ g => return #[g]

/-- Generalises the goal without its induction hypotheses, which may not be of help. -/
public def Rules.generalizeAlone : Rule :=
  generalization "generalize without the hypothesis" 8 fun _ g => do
    unless g.isInductive.contains true do return #[]
    let kept := (g.hypotheses.zip g.isInductive).filter (!·.2)
    return #[{ g with hypotheses := kept.map (·.1), isInductive := kept.map (·.2) }]

/-- The equations that give `left = right` by congruence, the innermost first. -/
partial def innerEquations (left right : Expr) : MetaM (Array Expr) := do
  unless left.isApp && left.getAppFn == right.getAppFn do return #[]
  let #[(a, b)] := (left.getAppArgs.zip right.getAppArgs).filter fun (a, b) => a != b | return #[]
  return (← innerEquations a b).push (← mkEq a b)

/-- Generalises the one place at which the two sides of an equation differ. -/
public def Rules.generalizeDifference : Rule :=
  generalization "generalize the difference" 4 fun _ g => do
    let some (_, left, right) := g.conclusion.eq? | return #[]
    let inner := (← innerEquations left right).map ({ g with conclusion := · })
    return (← inner.findM? (·.passes)).toArray

/-- Generalises the goal after an induction hypothesis has rewritten one of its sides. -/
public def Rules.generalizeFertilized : Rule :=
  generalization "generalize after fertilizing" 8 fun _ g => do
    let some (_, left, right) := g.conclusion.eq? | return #[]
    let equations := (g.hypotheses.zip g.isInductive).filterMap fun (hypothesis, isInductive) =>
      hypothesis.eq?.filter fun _ => isInductive
    let rewritten := equations.flatMap fun (_, a, b) => #[(a, b), (b, a)].flatMap fun (old, new) =>
      let rewrite (side : Expr) := side.replace (if · == old then new else none)
      #[(rewrite left, right), (left, rewrite right)].filter (· != (left, right))
    return (rewritten.take 2).map fun (left, right) =>
      { g with conclusion := mkApp2 g.conclusion.appFn!.appFn! left right }

/--
Turns a claim about a loop's result into an invariant: if the accumulator has the property, so has
the result. So `Sorted (foldl insert [] xs)` becomes `Sorted acc → Sorted (foldl insert acc xs)`.
-/
public def Rules.invariant : Rule :=
  generalization "invariant" 5 fun _ g => do
    (← subterms #[g.conclusion]).flatMapM fun call => do
      let .const name _ := call.getAppFn | return #[]
      let (type, blockers) := (← inferType call, ← blockersOf call)
      (← changingPositions name).filterMapM fun position => do
        let some start := call.getAppArgs[position]? | return none
        if start.isFVar || blockers.any (·.term == start) || (← inferType start) != type then
          return none
        let id ← mkFreshFVarId
        let stating (e : Expr) := g.conclusion.replace (if · == call then e else none)
        return some {
          context := g.context.mkLocalDecl id `acc type, replaced := #[(.fvar id, start)]
          conclusion := stating (mkAppN call.getAppFn (call.getAppArgs.set! position (.fvar id)))
          hypotheses := g.hypotheses.push (stating (.fvar id)), isInductive :=
            g.isInductive.push true }

end Interesting.Prove
