module

public import Interesting.Prove.Run
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Lean.Meta.Tactic.Simp.Attr

/-! Premise selection: chooses the definitions, theorems and lemmas that are passed to tactics. -/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- How many known theorems are indexed. -/
def maxIndexed : Nat := 300

/-- How many known theorems, and how many invented lemmas, are passed to one tactic. -/
def maxPremises : Nat := 16

/--
Those of the theorems in `given` that mention a function which `statement` reaches, with theirs.
-/
public def relevantTheorems (given : Lemmas) (statement : Expr) :
    MetaM (Array (Name × Array Name)) := do
  let isUsers := given.functions.contains
  let reachable ← withDependencies (statement.getUsedConstants.filter isUsers) (pure <| isUsers ·)
  (given.proved ++ given.known.take maxIndexed).filterMapM fun name => do
    let mentioned := (← getConstInfo name).type.getUsedConstants.filter isUsers
    return if mentioned.any reachable.contains then some (name, mentioned) else none

/-- Indexes each of `theorems` by the calls of the user's `functions` in its statement. -/
public def indexTheorems (functions theorems : Array Name) : MetaM (DiscrTree Name) :=
  theorems.foldlM (init := {}) fun index name => withoutModifyingMCtx do
    let (xs, _, conclusion) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels name))
    let hypotheses ← (← xs.filterM isProof).mapM inferType
    let calls := (← subterms (hypotheses.push conclusion)).filter fun call =>
      call.isApp && call.getAppFn.constName?.any functions.contains
    calls.foldlM (init := index) fun index call => withReducible (index.insert call name)

/-- The left side of an equation or an equivalence, or else the whole `conclusion`. -/
public def leftSide (conclusion : Expr) : Expr :=
  ((conclusion.eq?.map (·.2.1)) <|> conclusion.iff?.map (·.1)).getD conclusion

/-- Whether `simp` can use `statement` without guessing a variable, or trying it on every term. -/
public def isRewriteRule (statement : Expr) : MetaM Bool :=
  forallTelescope statement fun xs conclusion => do
    let left := leftSide conclusion
    pure (!left.getAppFn.isFVar) <&&> xs.allM fun x =>
      pure (left.containsFVar x.fvarId!) <||> isProof x <||>
        return !(← x.fvarId!.getBinderInfo).isExplicit && (← isType x) ||
          (← x.fvarId!.getBinderInfo).isInstImplicit

/-- The user's functions in `goal`, and those that they are defined by. -/
public def Goal.reachable (goal : Goal) : ProveM (Array Name) := do
  reachableFrom (← functionsIn goal.propositions)

/--
The hints, and the known theorems that match a call in `goal`. Those that bring in no function
outside `Goal.reachable` come first, and with `onlyClose` the others are left out.
-/
public def knownTheorems (goal : Goal) (onlyClose : Bool) : ProveM (Array Arg) := do
  let { index, given, theorems, .. } ← read
  if theorems.isEmpty then return given.hints.map .known
  let matched ← (← subterms goal.propositions).flatMapM fun call =>
    withReducible (index.getMatch call)
  let reachable ← goal.reachable
  -- Rewriting with one theorem can bring up the calls that another is about.
  let close := (theorems.filter (·.2.all reachable.contains)).map (·.1)
  let ranked := close.filter matched.contains ++ close.filter (!matched.contains ·) ++
    if onlyClose then #[] else matched.filter (!close.contains ·)
  let simps ← getSimpTheorems
  let mut chosen := #[]
  for name in ranked do
    if chosen.size == maxPremises then break
    if !chosen.contains name && !simps.isLemma (.decl name) && !given.hints.contains name then
      if ← isTrusted name then chosen := chosen.push name
  return given.hints.map .known ++ chosen.map fun name =>
    if given.proved.contains name then .lemma name else .known name

/-- Those of the theorems `args` that `simp` can use. -/
public def rewriteRules (args : Array Arg) : ProveM (Array Arg) :=
  args.filterM fun
    | .known name | .lemma name => do isRewriteRule (← getConstInfo name).type
    | _ => pure true

/--
What `simp` needs beyond its own set, by a constant that shows the need: it must unfold a monad to
run a `do` block, and split a claim about all elements of a list along the list.
-/
def libraryRules : List (Name × List Name) := [
  (``Membership.mem, [``or_imp, ``forall_and]),
  (``List.Pairwise, [``List.pairwise_append, ``or_imp, ``forall_and]),
  (``List.Nodup, [``List.nodup_append]),
  (``Except, [``bind, ``Except.bind, ``pure, ``Except.pure, ``Functor.map, ``Except.map, ``throw,
    ``throwThe, ``MonadExceptOf.throw]),
  (``instMonadOption, [``Option.bind_eq_some_iff]),
  (``StateT, [``StateT.run, ``StateT.run', ``bind, ``StateT.bind, ``pure, ``StateT.pure,
    ``Functor.map, ``StateT.map, ``get, ``getThe, ``MonadStateOf.get, ``StateT.get, ``set,
    ``StateT.set, ``modify, ``modifyGet, ``MonadStateOf.modifyGet, ``StateT.modifyGet, ``Id.run])]

/-- The `libraryRules` for `goal` and its `functions`. -/
def libraryArgs (goal : Goal) (functions : Array Name) : MetaM (Array Arg) := do
  let env ← getEnv
  let used := goal.propositions.flatMap (·.getUsedConstants) ++ functions.flatMap (constantsOf env)
  let names := libraryRules.flatMap fun (sign, names) =>
    if used.contains sign || sign == ``StateT && used.contains ``StateT.instMonad then names else []
  return names.eraseDups.toArray.map fun name =>
    if wasOriginallyTheorem env name then .known name else .definition name

/-- The functions that `goal` reaches whose definitions are of one of the `kinds`. -/
public def definitionsOf (goal : Goal) (kinds : List DefinitionKind) : ProveM (Array Name) := do
  (← goal.reachable).filterM fun name => return (← definition? name).any (kinds.contains ·.kind)

/-- The equations of all invented functions, if `goal` mentions one. -/
def inventedEquations (goal : Goal) : ProveM (Array Arg) := do
  let (mentioned, functions) := (← functionsIn goal.propositions, (← get).functions)
  unless functions.any (mentioned.contains ·.name) do return #[]
  return (functions.flatMap (·.equations)).map .lemma

/-- The invented lemmas that satisfy `isWanted`, and are about the functions that `goal` reaches. -/
public def lemmasAbout (goal : Goal) (isWanted : Lemma → Bool) : ProveM (Array Lemma) := do
  let (reachable, state) := (← goal.reachable, ← get)
  return state.lemmas.filter fun lemma =>
    isWanted lemma && !state.abandoned.contains lemma.name &&
      if lemma.kind matches .rewrite | .inversion then
        (leftSide lemma.goal.target).getUsedConstants.all fun name =>
          reachable.contains name || !lemma.functions.contains name
      else lemma.functions.all reachable.contains

/-- The arguments with which `simp` computes in `goal`: definitions, but no theorems. -/
public def unfoldingArgs (goal : Goal) : ProveM (Array Arg) := do
  let definitions ← (← goal.reachable).flatMapM fun name => do
    let some { kind, equations, .. } ← definition? name | return #[]
    return if equations.isEmpty && kind matches .recursive | .wrapper then #[.definition name]
      else equations.map .equation
  return definitions ++ (← libraryArgs goal (← goal.reachable)) ++ (← inventedEquations goal)

/-- The arguments that bring `goal` into its normal form: `unfoldingArgs`, and proved equations. -/
public def simpArgs (goal : Goal) : ProveM (Array Arg) := do
  let proved := (← get).proved
  let lemmas ← lemmasAbout goal fun lemma =>
    proved.contains lemma.name && lemma.kind matches .rewrite | .inversion | .transfer
  return (← unfoldingArgs goal) ++ lemmas.map (.lemma ·.name) ++
    (← rewriteRules (← knownTheorems goal (onlyClose := true)))

/-- The definitions that `grind` gets for `goal`. -/
public def grindDefinitions (goal : Goal) : ProveM (Array Arg) := do
  let names ← definitionsOf goal [.recursive, .looping, .wrapper, .branching, .predicate]
  return (← (names.map Arg.definition).filterM grindAccepts) ++ (← inventedEquations goal)

/--
The theorems and proved lemmas that `grind` gets for `goal`. It follows every fact that it has, so
it gets only those that bring in no new function.
-/
public def grindFacts (goal : Goal) : ProveM (Array Arg) := do
  let (proved, reachable) := ((← get).proved, ← goal.reachable)
  let lemmas ← lemmasAbout goal fun lemma => proved.contains lemma.name &&
    !(lemma.kind matches .permutation | .injectivity) && lemma.functions.all reachable.contains
  let known ← (← knownTheorems goal (onlyClose := true)).filterM fun arg =>
    pure (arg matches .lemma _) <||> grindAccepts arg
  return (lemmas.reverse.take maxPremises).map (.lemma ·.name) ++ known

end Interesting.Prove
