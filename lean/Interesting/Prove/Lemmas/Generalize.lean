module

public import Interesting.Prove.Lemmas.Declare
import Interesting.Prove.Lemmas.Patterns

/-!
Turns a stuck goal into the most general lemma that still passes tests. It replaces subterms by
variables, drops hypotheses, and renames the occurrences of a variable or a constant apart.
-/

open Lean Meta

namespace Interesting.Prove

/-- A claim that implies a goal, on its way to a lemma. -/
public structure Generalization extends Claim where
  /-- The goal's local context, with the new variables. -/
  context : LocalContext
  /-- Whether each hypothesis comes from an induction. Those are dropped last. -/
  isInductive : Array Bool := #[]
  /-- The new variables, oldest first, each with the term that it stands for. -/
  replaced : Array (Expr × Expr) := #[]
  deriving Inhabited

/-- How many subterms are tried as variables. -/
def maxSubterms : Nat := 24

/-- A term with more occurrences than this is not renamed apart. -/
def maxOccurrences : Nat := 6

/-- How many instances of one induction hypothesis are taken. -/
def maxInstances : Nat := 3

/-- The instances of the quantified `hypothesis` that have a call in common with `calls`. -/
public def instancesOf (hypothesis : Expr) (calls : Array Expr) : ProveM (Array Expr) := do
  forallTelescope hypothesis fun xs conclusion => do
    let (premises, variables) := (← xs.filterM (isProof ·), ← xs.filterM (not <$> isProof ·))
    let body ← mkForallFVars premises conclusion
    let triggers := (← subterms #[conclusion]).filter fun part =>
      variables.all (part.containsFVar ·.fvarId!)
    let found := triggers.flatMap fun trigger => calls.filterMap fun call => do
      let pairs ← matchTerm variables.contains #[] trigger call
      guard (pairs.size == variables.size)
      return (body.replaceFVars (pairs.map (·.1)) (pairs.map (·.2))).headBeta
    return found.toList.eraseDups.toArray.take maxInstances

/-- Whether `e` starts with a quantifier over data. -/
public def isQuantified : Expr → Bool
  | .forallE _ _ body _ => body.hasLooseBVars || isQuantified body
  | _ => false

/-- `goal` as a claim, with instances in place of its quantified induction hypotheses. -/
public def Generalization.of (goal : Goal) : ProveM Generalization := do
  let ground := (goal.hypotheses.map (·.type)).filter (!isQuantified ·)
  let calls ← subterms (#[goal.target] ++ ground)
  let mut result : Generalization :=
    { context := goal.context, conclusion := ← zetaReduce goal.target }
  for decl in goal.hypotheses do
    let (type, isInductive) := (← zetaReduce decl.type, isInductionHypothesis decl)
    let types ← if isInductive && isQuantified type then instancesOf type calls else pure #[type]
    result := { result with
      hypotheses := result.hypotheses ++ types
      isInductive := result.isInductive ++ types.map fun _ => isInductive }
  return result

namespace Generalization

variable (g : Generalization)

/-- Whether the claim passes tests. -/
public def passes : ProveM Bool :=
  return (← withLCtx' g.context g.toClaim.test) == some true

/-- The claim without its hypothesis `index`. -/
def dropping (index : Nat) : Generalization :=
  { g with hypotheses := g.hypotheses.eraseIdxIfInBounds index,
           isInductive := g.isInductive.eraseIdxIfInBounds index }

/--
An equivalent or stronger claim that passes tests. If the hypotheses contradict each other, no test
reaches the conclusion, so the negation of one of them takes its place.
-/
public def testable? : ProveM (Option Generalization) := do
  match ← withLCtx' g.context g.toClaim.test with
  | some true => return g
  | some false => return none
  | none =>
    let indices := (List.range g.hypotheses.size).reverse
    let negated := indices.map fun index =>
      { g.dropping index with conclusion := negation g.hypotheses[index]! }
    let ground := indices.foldl (init := g) fun g index =>
      if isQuantified g.hypotheses[index]! then g.dropping index else g
    (ground :: negated ++ indices.map g.dropping).findM? (·.passes)
where
  negation (p : Expr) : Expr :=
    match p.not?, p.eq? with
    | some q, _ => q
    | _, some (_, _, .const ``true _) => p.appFn!.app (mkConst ``false)
    | _, some (_, _, .const ``false _) => p.appFn!.app (mkConst ``true)
    | _, _ => mkNot p

/-- Drops each hypothesis that tests do not need. Those of an induction go only with `all`. -/
def dropHypotheses (all : Bool) : ProveM Generalization :=
  g.hypotheses.size.foldRevM (init := g) fun index _ g => do
    if !all && g.isInductive[index]! then return g
    return if ← (g.dropping index).passes then g.dropping index else g

/-- Replaces the occurrences of `term` whose numbers satisfy `isChosen`, and counts them all. -/
partial def replaceSome (term x : Expr) (isChosen : Nat → Bool) (e : Expr) :
    StateT Nat MetaM Expr := do
  if e == term then return ← modifyGet fun count => (if isChosen count then x else e, count + 1)
  match e with
  | .app .. =>
    -- The condition of an `if` also stands in its instance, and the two must change together.
    if e.isAppOf ``ite || e.isAppOf ``Decidable.decide || e.isAppOf ``dite then
      unless term.occurs e do return e
      return ← modifyGet fun count =>
        (if isChosen count then e.replace (if · == term then x else none) else e, count + 1)
    let positions ← operandPositions e
    mkAppN e.getAppFn <$> e.getAppArgs.mapIdxM fun index arg =>
      if positions.contains index then replaceSome term x isChosen arg else pure arg
  | .forallE name type body info =>
    return .forallE name (← replaceSome term x isChosen type)
      (← replaceSome term x isChosen body) info
  | .lam name type body info => return .lam name type (← replaceSome term x isChosen body) info
  | _ => return e

/--
The claim with a new variable for `term`: at the occurrences that `isChosen?` selects, or else
everywhere. Gives `none` unless the result is well typed and passes tests.
-/
public def abstract? (term : Expr) (isChosen? : Option (Nat → Bool) := none) :
    ProveM (Option Generalization) := withLCtx' g.context do
  let id ← mkFreshFVarId
  let context := g.context.mkLocalDecl id `x (← inferType term)
  withLCtx' context do
    let replaced ← match isChosen? with
      | some isChosen => (g.propositions.mapM (replaceSome term (.fvar id) isChosen)).run' 0
      | none => pure (g.propositions.map (·.replace (if · == term then some (.fvar id) else none)))
    let result := { g with
      context, hypotheses := replaced.pop, conclusion := replaced.back!
      replaced := g.replaced.push (.fvar id, term) }
    unless replaced != g.propositions && (← replaced.allM (isTypeCorrect ·)) do return none
    return if ← result.passes then result else none

/-- The subterms of the claim that are data and no truth values, the largest first. -/
def dataTerms : ProveM (Array Expr) := withLCtx' g.context do
  (← subterms g.propositions).reverse.filterM fun term => do
    let type ← inferType term
    return !type.isSort && !type.isForall && !type.isConstOf ``Bool && !(← isProp type)

/--
Replaces each subterm that tests allow by a variable. Without `all`, only those of the conclusion
are tried: to replace a part of a hypothesis alone is to give up what it says.
-/
def abstractSubterms (all : Bool) : ProveM Generalization := do
  (((← g.dataTerms).filter (all || ·.occurs g.conclusion)).take maxSubterms).foldlM
    (init := g) fun g term =>
    return (← g.abstract? term).getD g

/-- Substitutes each hypothesis that gives the value of a variable. -/
partial def substitute (g : Generalization) : ProveM Generalization := do
  for hypothesis in g.hypotheses, index in *...g.hypotheses.size do
    let some (_, a, b) := hypothesis.eq? | continue
    for (x, value) in [(b, a), (a, b)] do
      if x.isFVar && !x.occurs value then
        let g := g.dropping index
        return ← substitute { g with
          hypotheses := g.hypotheses.map (·.replaceFVar x value)
          conclusion := g.conclusion.replaceFVar x value }
  return g

/--
Gives some occurrences of a variable or a constant a variable of their own, where tests allow.
-/
def renameApart : ProveM Generalization := do
  let variables ← (g.propositions.foldl collectFVars {}).fvarIds.map Expr.fvar
    |>.filterM (not <$> isConstant ·)
  let constants ← (← g.dataTerms).filterM (isConstant ·)
  (variables ++ constants).foldlM (init := g) fun g term => do
    let (_, count) ← withLCtx' g.context
      ((g.propositions.mapM (replaceSome term term fun _ => false)).run 0)
    if count < 2 || count > maxOccurrences then return g
    -- For a variable, a choice and its complement give the same claim.
    let choices := (List.range (if term.isFVar then 2 ^ (count - 1) else 2 ^ count - 1)).drop 1
    return (← choices.findSomeM? fun choice => g.abstract? term (some choice.testBit)).getD g

/-- The most general claim that is found from this one, which must pass tests. -/
public def generalized : ProveM Generalization := do
  let g ← (← g.dropHypotheses (all := false)).abstractSubterms (all := false)
  let g ← (← g.dropHypotheses (all := true)).substitute
  (← (← g.abstractSubterms (all := true)).renameApart).dropHypotheses (all := true)

/-- The term of the goal that `e`, a term of the claim, stands for. -/
public def original (e : Expr) : Expr :=
  g.replaced.foldr (fun (x, term) e => e.replaceFVar x term) e

end Generalization

end Interesting.Prove
