module

public import Interesting.Prove.Script
public import Interesting.Prove.Tactic
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Lean.Meta.Eqns
import Lean.Meta.Tactic.Simp.Attr

/-! Premise selection: chooses the definitions, theorems and lemmas that are passed to tactics. -/

open Lean Meta Elab Interesting.Base

namespace Interesting.Prove

/-- How hard the prover tries. -/
public inductive Effort where
  /-- `simp` and `omega`. -/
  | quick
  /-- Also `grind`, case splits, and the first of the imported tactics, such as `aesop`. -/
  | thorough
  /-- Also the other imported tactics and more inductions, all with higher limits. -/
  | deep
  /-- `exact?`, which searches the whole library. -/
  | library
  deriving BEq, Inhabited

/-- The heartbeat limit of one tactic call at an effort. -/
public def Effort.heartbeats : Effort → Nat
  | .quick => 1000
  | .thorough => 2000
  | .deep => 5000
  | .library => 200000

/-- A closed statement with a name. -/
public structure NamedStatement where
  /-- The name of the statement's theorem. -/
  name : Name
  /-- The statement. -/
  type : Expr

/-- All that the prover may choose from, beside the `simp` set and the imported tactics. -/
public structure Lemmas where
  /-- The user's functions, which may be unfolded and inducted on. -/
  functions : Array Name
  /-- Theorems about those functions that the user already has, the most relevant first. -/
  known : Array Name := #[]
  /-- New lemmas that are already declared in the environment, the simplest first. -/
  proved : Array NamedStatement := #[]

/-- The effort and the tactic arguments for one attempt at a goal. -/
public structure Selection where
  /-- How hard to try. -/
  effort : Effort
  /-- The functions that may be unfolded and inducted on. -/
  definitions : Array Name
  /-- The arguments of `simp` and `simp_all`. -/
  simpArgs : Array TacticArg
  /-- The arguments of `grind`. -/
  grindArgs : Array TacticArg
  /-- Lemmas that may prove the goal by rewriting to other functions, with nothing unfolded. -/
  indirectLemmas : Array TacticArg

/-- `selection` without the tactic arguments that satisfy `isUnwanted`. -/
public def Selection.without (selection : Selection) (isUnwanted : TacticArg → Bool) : Selection :=
  let keep := Array.filter (!isUnwanted ·)
  { selection with
    simpArgs := keep selection.simpArgs, grindArgs := keep selection.grindArgs,
    indirectLemmas := keep selection.indirectLemmas }

/-- A theorem that may help with a goal. -/
public structure Premise where
  /-- The theorem, as a tactic argument. -/
  arg : TacticArg
  /-- Whether the theorem mentions only what is in the goal's `Analysis.vocabulary`. -/
  isClose : Bool
  /-- Whether `simp` can use the theorem. -/
  isRewrite : Bool

/--
What premise selection needs to know about a statement. Proving more lemmas does not change it.
-/
public structure Analysis where
  /-- The user's functions that the statement mentions. -/
  mentioned : Array Name
  /-- `mentioned`, and the user's functions that those are defined by. -/
  reachable : Array Name
  /--
  All functions and relations that the statement mentions, but for logic and basic arithmetic.
  -/
  symbols : Array Name
  /-- `symbols`, and every constant that unfolding `reachable` can bring in. -/
  vocabulary : NameSet
  /-- Whether `simp` can use the statement as a rewrite rule. -/
  isRewrite : Bool
  /-- The best known theorems about `reachable` that are not `simp` lemmas. -/
  known : Array Premise

/-- Results that `select` reuses. A cache is valid for one `Lemmas.functions` and `Lemmas.known`. -/
public structure SelectionCache where
  /-- The analysis of each statement, by its name. -/
  analyses : NameMap Analysis := {}
  /-- Whether `grind` accepts each argument. -/
  grindAccepts : Array (TacticArg × Bool) := #[]

/-- The monad of premise selection. -/
public abbrev SelectM := StateRefT SelectionCache TermElabM

/-- How many of `Lemmas.known` are considered. -/
def maxKnownConsidered : Nat := 300

/-- How many known theorems are passed to a tactic, at most. -/
def maxKnown : Nat := 12

/-- How many new lemmas are passed to a tactic, at most. -/
def maxLemmas : Nat := 16

/-- The first `count` of `premises`, with the close ones first. -/
def closestPremises (premises : Array Premise) (count : Nat) : Array Premise :=
  (premises.filter (·.isClose) ++ premises.filter (!·.isClose)).take count

/-- Whether a theorem that has the user's functions `mentioned` is about `reachable` alone. -/
def isAbout (reachable mentioned : Array Name) : Bool :=
  !mentioned.isEmpty && mentioned.all reachable.contains

/-- The functions and relations in `statement`, but for constructors, logic and basic arithmetic. -/
def symbolsOf (statement : Expr) : MetaM (Array Name) := do
  let env ← getEnv
  let isBasic (name : Name) := name ∈ [``HAdd.hAdd, ``LE.le, ``LT.lt, ``OfNat.ofNat]
  statement.getUsedConstants.filterM fun name => pure (!isBasic name) <&&>
    (pure (env.isProjectionFn name) <||> isFunction name)

/-- Whether `simp` can use `statement` without guessing a variable, or trying it on every term. -/
def isRewriteRule (statement : Expr) : MetaM Bool :=
  forallTelescope statement fun xs conclusion => do
    let left := ((conclusion.eq?.map (·.2.1)) <|> conclusion.iff?.map (·.1)).getD conclusion
    pure (!left.getAppFn.isFVar) <&&> xs.allM fun x =>
      pure (left.containsFVar x.fvarId!) <||> isProof x <||>
        return !(← x.fvarId!.getBinderInfo).isExplicit && (← isType x) ||
          (← x.fvarId!.getBinderInfo).isInstImplicit

/-- The analysis of `statement`, from the cache if it is there. -/
def analyze (lemmas : Lemmas) (statement : NamedStatement) : SelectM Analysis := do
  if let some analysis := (← get).analyses.find? statement.name then return analysis
  let (env, simps) := (← getEnv, ← getSimpTheorems)
  let isUsers := lemmas.functions.contains
  let mentioned := statement.type.getUsedConstants.filter isUsers
  let reachable ← withDependencies mentioned (pure <| isUsers ·)
  let symbols ← symbolsOf statement.type
  let vocabulary := NameSet.ofArray (symbols ++ reachable ++ reachable.flatMap (constantsOf env))
  let known ← (lemmas.known.take maxKnownConsidered).filterMapM fun name => do
    let type := (← getConstInfo name).type
    if simps.isLemma (.decl name) || !isAbout reachable (type.getUsedConstants.filter isUsers) then
      return none
    return some {
      arg := .known name, isClose := (← symbolsOf type).all vocabulary.contains,
      isRewrite := ← isRewriteRule type }
  let analysis :=
    { mentioned, reachable, symbols, vocabulary, isRewrite := ← isRewriteRule statement.type,
      known := closestPremises known maxKnown }
  modify fun cache => { cache with analyses := cache.analyses.insert statement.name analysis }
  return analysis

/-- Whether `grind` accepts `arg`. It fails on a theorem for which it finds no pattern. -/
def grindAccepts (arg : TacticArg) : SelectM Bool := do
  if let some (_, accepts) := (← get).grindAccepts.find? (·.1 == arg) then return accepts
  let accepts ← withoutModifyingElabState do
    closes (← Step.text { tactic := "grind", args := #[arg] })
      (← mkFreshExprMVar (mkConst ``True)).mvarId! Effort.thorough.heartbeats
  modify fun cache => { cache with grindAccepts := cache.grindAccepts.push (arg, accepts) }
  return accepts

/-- The arguments with which `simp` unfolds the definition or the inductive predicate `name`. -/
def unfoldingArgs (name : Name) : MetaM (Array TacticArg) := do
  if let .inductInfo info ← getConstInfo name then return info.ctors.toArray.map TacticArg.known
  -- With a single equation, a recursive function would unfold for ever.
  let loops ← pure (Compat.isWellFounded (← getEnv) name) <&&>
    return (← getEqnsFor? name).any (·.size == 1)
  return if loops then #[] else #[.definition name]

/--
Chooses from `lemmas` what may help to prove `goal`: whatever is about its functions, and about the
functions that those are defined by. `grind` follows every fact that it gets, so it gets only those
that bring in no new symbol.
-/
public def select (lemmas : Lemmas) (goal : NamedStatement) (effort : Effort) :
    SelectM Selection := do
  let env ← getEnv
  let { mentioned, reachable, vocabulary, known, .. } ← analyze lemmas goal
  let proved ← lemmas.proved.mapM fun other => return (other.name, ← analyze lemmas other)
  let relevant : Array Premise := proved.filterMap fun (name, other) =>
    if isAbout reachable other.mentioned then some {
      arg := .lemma name, isClose := other.symbols.all vocabulary.contains,
      isRewrite := other.isRewrite }
    else none
  let premises := closestPremises relevant maxLemmas ++ known
  let definitions := reachable.filter fun name =>
    (env.find? name).any fun info => info.isDefinition || info.isInductive
  let facts := definitions.map .definition ++ (premises.filter (·.isClose)).map (·.arg)
  let indirect := proved.filter fun (_, other) =>
    effort == .deep && other.isRewrite && other.mentioned.any mentioned.contains
  return {
    effort, definitions
    simpArgs := (← definitions.flatMapM (unfoldingArgs ·)) ++
      (premises.filter (·.isRewrite)).map (·.arg)
    grindArgs := ← if effort == .quick then pure #[] else facts.filterM grindAccepts
    indirectLemmas := (indirect.take maxLemmas).map (.lemma ·.1) }

end Interesting.Prove
