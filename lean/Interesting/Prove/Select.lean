module

public import Interesting.Prove.Closers
public import Interesting.Search.State
import Lean.Elab.PreDefinition.WF.Eqns
import Lean.Meta.Tactic.Simp.Attr

/-! Chooses the definitions, theorems and lemmas that the tactics are told of. -/

open Lean Meta Elab

namespace Interesting.Suggest

/-- A theorem that may help with a goal. -/
public structure Help where
  /-- It. -/
  cite : Cite
  /-- Whether it keeps to the goal's vocabulary. -/
  isClose : Bool
  /-- Whether `simp` can use it. -/
  isRewrite : Bool

/-- What does not change about a conjecture while others are proved. -/
public structure Surroundings where
  /-- The user's functions that it mentions. -/
  mentioned : Array Name
  /-- Those, and the ones under them. -/
  reach : Array Name
  /-- The functions and relations that it mentions, the library's too. -/
  notions : Array Name
  /-- Those, and all that unfolding can bring. -/
  vocabulary : NameSet
  /-- Whether `simp` can use it. -/
  isRewrite : Bool
  /-- The theorems about its reach that `simp` does not know. -/
  known : Array Help

/-- What the prover remembers. -/
public structure Ledger where
  /-- For each conjecture, what it was tried with. -/
  tried : NameMap (List Toolkit) := {}
  /-- The surroundings of each. -/
  surroundings : NameMap Surroundings := {}
  /-- Whether `grind` can use a cite. -/
  usable : Array (Cite × Bool) := #[]

/-- The prover's work. -/
public abbrev ProveM := StateRefT Ledger SearchM

/-- How many known theorems, and how many lemmas, a tactic is told of. -/
def mostKnown : Nat := 12
def mostLemmas : Nat := 16

def closeFirst (theorems : Array Help) (most : Nat) : Array Help :=
  (theorems.filter (·.isClose) ++ theorems.filter (!·.isClose)).take most

def isWithin (reach mentioned : Array Name) : Bool :=
  !mentioned.isEmpty && mentioned.all reach.contains

/-- The functions and relations in `statement`, but for constructors, logic and arithmetic. -/
def notionsOf (statement : Expr) : MetaM (Array Name) := do
  let env ← getEnv
  let isPlain (name : Name) := name ∈ [``HAdd.hAdd, ``LE.le, ``LT.lt, ``OfNat.ofNat]
  statement.getUsedConstants.filterM fun name => pure (!isPlain name) <&&>
    (pure (env.isProjectionFn name) <||> isFunction name)

/-- Whether `simp` can use `statement` without guessing a variable, or trying it on every term. -/
def isRewrite (statement : Expr) : MetaM Bool :=
  forallTelescope statement fun xs conclusion => do
    let left := ((conclusion.eq?.map (·.2.1)) <|> conclusion.iff?.map (·.1)).getD conclusion
    pure (!left.getAppFn.isFVar) <&&> xs.allM fun x =>
      pure (left.containsFVar x.fvarId!) <||> isProof x <||>
        return !(← x.fvarId!.getBinderInfo).isExplicit && (← isType x) ||
          (← x.fvarId!.getBinderInfo).isInstImplicit

def surroundingsOf (conjecture : Conjecture) : ProveM Surroundings := do
  if let some surroundings := (← get).surroundings.find? conjecture.name then return surroundings
  let (search, env, simps) := (← read, ← getEnv, ← getSimpTheorems)
  let isOurs := (search.focus ++ search.helpers ++ search.siblings).contains
  let mentioned := conjecture.type.getUsedConstants.filter isOurs
  let reach ← functionsUnder mentioned (pure <| isOurs ·)
  let notions ← notionsOf conjecture.type
  let vocabulary := NameSet.ofArray (notions ++ reach ++ reach.flatMap (constantsOf env))
  let known ← (search.related.take 300).filterMapM fun name => do
    let type := (← getConstInfo name).type
    if simps.isLemma (.decl name) || !isWithin reach (type.getUsedConstants.filter isOurs) then
      return none
    return some {
      cite := .known name, isClose := (← notionsOf type).all vocabulary.contains,
      isRewrite := ← isRewrite type }
  let surroundings :=
    { mentioned, reach, notions, vocabulary, isRewrite := ← isRewrite conjecture.type,
      known := closeFirst known mostKnown }
  modify fun ledger =>
    { ledger with surroundings := ledger.surroundings.insert conjecture.name surroundings }
  return surroundings

def isUsable (cite : Cite) : ProveM Bool := do
  if let some (_, usable) := (← get).usable.find? (·.1 == cite) then return usable
  let usable ← aside do
    closes (← Step.text ⟨"grind", #[cite]⟩) (← mkFreshExprMVar (mkConst ``True)).mvarId!
      Effort.thorough.heartbeats
  modify fun ledger => { ledger with usable := ledger.usable.push (cite, usable) }
  return usable

/-- What `simp` is told of the definition `name`. -/
def unfoldings (name : Name) : MetaM (Array Cite) := do
  if let .inductInfo info ← getConstInfo name then return info.ctors.toArray.map Cite.known
  -- With one equation, a recursive function would unfold for ever.
  let loops ← pure (WF.eqnInfoExt.find? (← getEnv) name).isSome <&&>
    return (← getEqnsFor? name).any (·.size == 1)
  return if loops then #[] else #[.definition name]

/--
What may help to prove `conjecture`: what is about its functions and those under them. `grind`
follows every fact, and so gets only those that bring no new notion.
-/
public def toolkitFor (conjecture : Conjecture) (effort : Effort) : ProveM Toolkit := do
  let env ← getEnv
  let { mentioned, reach, vocabulary, known, .. } ← surroundingsOf conjecture
  let proved := ((← found).conjectures.filter (·.proof?.isSome)).insertionSort (·.cost < ·.cost)
  let proved ← proved.mapM fun other => return (other.name, ← surroundingsOf other)
  let lemmas := proved.filterMap fun (name, other) =>
    if isWithin reach other.mentioned then
      some ⟨.lemma name, other.notions.all vocabulary.contains, other.isRewrite⟩
    else none
  let theorems := closeFirst lemmas mostLemmas ++ known
  let definitions := reach.filter fun name =>
    (env.find? name).any fun info => info.isDefinition || info.isInductive
  let facts := definitions.map .definition ++ (theorems.filter (·.isClose)).map (·.cite)
  let bridges := proved.filter fun (_, other) =>
    effort == .deep && other.isRewrite && other.mentioned.any mentioned.contains
  return {
    effort, definitions
    rewrites := (← definitions.flatMapM (unfoldings ·)) ++
      (theorems.filter (·.isRewrite)).map (·.cite)
    facts := ← if effort == .quick then pure #[] else facts.filterM isUsable
    bridges := (bridges.take mostLemmas).map (.lemma ·.1) }

end Interesting.Suggest
