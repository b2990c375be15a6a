module

public import Interesting.Prove.Axioms
public import Interesting.Prove.Definitions
public import Interesting.Prove.Proof
public import Interesting.Prove.Tactic
public import Interesting.Test.Domain
public import Lean.Meta.DiscrTree
public import Lean.Meta.AppBuilder
public import Lean.Util.CollectFVars
public import Lean.Util.CollectLevelParams
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Interesting.Test

/-! The prover's inputs, and the monad that its rules share. -/

open Lean Meta Elab Interesting.Base

public section

namespace Interesting.Prove

/-- The limits of a search for a proof. -/
structure Config where
  /-- The budget of the whole search, in the unit of `maxHeartbeats`. With 0, there is none. -/
  heartbeats : Nat := 0
  /-- When the search stops, by `IO.monoMsNow`. A search without a deadline is repeatable. -/
  deadline? : Option Nat := none
  /-- The highest cost of a step that is tried, summed along its branch. See `Rule.cost`. -/
  maxCost : Nat := 60
  /-- Whether the prover tries induction. -/
  inducts : Bool := true
  /-- Whether the prover invents lemmas. -/
  inventsLemmas : Bool := true
  /-- Whether `exact?` and Lean's library suggestions are tried, which first index the library. -/
  searchesLibrary : Bool := true
  /-- Whether a search that is about to fail looks hard for a counterexample. -/
  explains : Bool := true
  /-- Whether a search that fails gives its best partial proof. -/
  sketches : Bool := explains
  /-- Whether a proof is minimised with a large budget, and even past the deadline. -/
  minimizesFully : Bool := false
  /-- On how many cases each invented lemma is tested before much work goes into it. -/
  tests : Nat := Test.defaultCases
  /-- The seed of the test values. -/
  seed : Nat := 0

/--
The shortest time limit, in seconds, at which `exact?` is tried. It builds an index of the library
on all cores, and cannot be stopped.
-/
def librarySeconds : Nat := 30

/-- The time that is kept for writing and checking a proof is the time limit divided by this. -/
private def checkingShare : Nat := 10

/-- The limits of a search whose proof is due at `deadline`, the end of a limit of `seconds`. -/
def Config.within (seconds deadline : Nat) : Config :=
  { deadline? := deadline - 1000 * seconds / checkingShare
    searchesLibrary := seconds ≥ librarySeconds }

/-- All that the prover may choose from, beside the `simp` set and the imported tactics. -/
structure Lemmas where
  /-- The user's functions and inductive predicates, which may be unfolded and inducted on. -/
  functions : Array Name
  /-- Those of the `functions` that take one argument, such as a `toList`. See `withObservers`. -/
  observers : Array Name := #[]
  /-- Theorems about those functions that the user already has, the most relevant first. -/
  known : Array Name := #[]
  /-- Theorems that the user has named, which are offered for every goal. -/
  hints : Array Name := #[]
  /-- New lemmas that are already declared in the environment, the simplest first. -/
  proved : Array Name := #[]

/-- How a lemma is used. -/
inductive LemmaKind where
  /-- An equation whose right side is simpler, so that `simp` can always apply it. -/
  | rewrite
  /-- An equation whose sides differ in the order of their variables, such as commutativity. -/
  | permutation
  /-- What an inductive predicate says of a constructor, as an `↔`. -/
  | inversion
  /-- That a predicate holds of a structure if it holds of each element of its list. -/
  | elementwise
  /-- An equation that restates a function on a user's numbers in arithmetic. -/
  | transfer
  /-- The fact that a user's numbers are equal if the numbers that they stand for are. -/
  | injectivity
  /-- Any other fact, which is for `grind`. -/
  | fact
  deriving BEq, Inhabited

/-- An invented lemma. The scratch environment has it as an axiom, so that it can be tried first. -/
structure Lemma where
  /-- The axiom's name. -/
  name : Name
  /-- The closed statement, in the canonical form that `closeStatement` gives. -/
  statement : Expr
  /-- `statement`, and for an equation also the statement with its sides swapped. -/
  variants : Array Expr
  /-- The statement as a goal, with its binders introduced. -/
  goal : Goal
  /-- How the lemma is used. -/
  kind : LemmaKind
  /-- The user's functions that the statement mentions. -/
  functions : Array Name
  /--
  Whether the lemma removes a call on variables from under another function, as in
  `size (mirror t) = size t`. A proof seldom does well without such a lemma.
  -/
  seesThrough : Bool
  /-- The `termSize` of the statement. -/
  size : Nat
  /-- An estimate of how hard the lemma is. Its proof first assumes only easier lemmas. -/
  difficulty : Nat
  deriving Inhabited

/-- What every rule reads. -/
structure Context where
  /-- The limits. -/
  config : Config
  /-- What may be used. -/
  given : Lemmas
  /-- The goal of the whole search. All other goals share its `parameters`. -/
  root : Goal
  /--
  The known theorems about the root's functions, each with the user's functions that it mentions.
  -/
  theorems : Array (Name × Array Name)
  /-- `theorems`, by the calls in their statements. -/
  index : DiscrTree Name
  /-- The user's environment, without the invented lemmas. -/
  environment : Environment

/-- What the rules have found out so far. -/
structure State where
  /-- The invented lemmas, oldest first. -/
  lemmas : Array Lemma := #[]
  /-- The invented lemmas that have a proof. -/
  proved : NameSet := {}
  /-- The invented lemmas that longer tests have refuted, or that only restate the theorem. -/
  abandoned : NameSet := {}
  /-- The invented functions. -/
  functions : Array NewFunction := #[]
  /-- The state of the tester. -/
  tester : Test.Tester := { compiler := { approximateQuantifiers := true }, isQuick := true }
  /-- The cache of `testStatement`. -/
  verdicts : Std.HashMap Expr (Option Bool) := {}
  /-- The results of calls on sample values, by a hash of the function and its arguments. -/
  calls : Std.HashMap UInt64 Eval.Value := {}
  /-- The cache of `definition?`. -/
  definitions : NameMap (Option Definition) := {}
  /-- The cache of `reachableFrom`, for single functions. -/
  reachable : NameMap (Array Name) := {}
  /-- The cache of `rankOf`. -/
  ranks : NameMap Nat := {}
  /-- The cache of `isTrusted`. -/
  trusted : NameMap Bool := {}
  /-- The cache of `grindAccepts`. -/
  accepted : Std.HashMap Arg Bool := {}

/-- The monad of the prover, without the caches of lemma discovery. -/
abbrev ProveM := ReaderT Context (StateRefT State TermElabM)

/-- Describes `name`, if it is one of the user's functions. -/
def definition? (name : Name) : ProveM (Option Definition) := do
  unless (← read).given.functions.contains name do return none
  if let some known := (← get).definitions.find? name then return known
  let found ← Definition.of? name
  modify fun state => { state with definitions := state.definitions.insert name found }
  return found

/-- The user's functions and the invented ones in `terms`. -/
def functionsIn (terms : Array Expr) : ProveM (Array Name) := do
  let (given, invented) := ((← read).given.functions, (← get).functions)
  let isWanted (name : Name) := given.contains name || invented.any (·.name == name)
  return (terms.flatMap (·.getUsedConstants.filter isWanted)).toList.eraseDups.toArray

/-- `functions`, and the user's functions that they are defined by. -/
def reachableFrom (functions : Array Name) : ProveM (Array Name) := do
  let given := (← read).given.functions
  let invented := (← get).functions.map (·.name)
  let all ← functions.flatMapM fun name => do
    if invented.contains name then return invented
    if let some known := (← get).reachable.find? name then return known
    let found ← withDependencies #[name] (pure <| given.contains ·)
    modify fun state => { state with reachable := state.reachable.insert name found }
    return found
  return (functions ++ all).toList.eraseDups.toArray

/-- The invented lemma `name`. -/
def findLemma? (name : Name) : ProveM (Option Lemma) :=
  return (← get).lemmas.find? (·.name == name)

/-- Whether the theorem `name` rests on the standard axioms alone, and so not on `sorry`. -/
def isTrusted (name : Name) : ProveM Bool := do
  if let some known := (← get).trusted.find? name then return known
  let trusted ← hasStandardAxioms name
  modify fun state => { state with trusted := state.trusted.insert name trusted }
  return trusted

/-- Runs `x` on the prover's tester, in an empty local context. -/
def withTester {α : Type} (x : Test.TestM α) : ProveM α := do
  let (result, tester) ← withLCtx {} {} (x.run (← get).tester)
  modify ({ · with tester })
  return result

/-- On how many cases a candidate is tested while lemmas are being guessed. -/
private def quickTests : Nat := 60

/-- Whether the closed `statement` holds on a few test cases, or `none` if too few could be run. -/
def testStatement (statement : Expr) : ProveM (Option Bool) := do
  if let some known := (← get).verdicts[statement]? then return known
  let seed := (← read).config.seed
  let verdict ← try withTester (Test.testIn { type := Nat.mkType } statement quickTests seed)
    catch _ => pure (.untested .nil)
  let holds? := match verdict with
    | .passed _ | .passedInModel _ => some true
    | .refuted .. => some false
    | _ => none
  modify fun state => { state with verdicts := state.verdicts.insert statement holds? }
  return holds?

/-- What keeps the application `call` from being unfolded. -/
def blockersOf (call : Expr) : ProveM (Array Blocker) := do
  let (env, call) := (← getEnv, ← withoutInstance call)
  let (.const name _, args) := (call.getAppFn, call.getAppArgs) | return #[]
  let unmatched (terms : Array Expr) (isPartial : Bool) : ProveM (Array Blocker) :=
    terms.filterMapM fun term =>
      return if (← constructorFields? term).isNone then some { term, isPartial } else none
  if let some matcher := getMatcherInfoCore? env name then
    return ← unmatched (args.extract matcher.getFirstDiscrPos matcher.getFirstAltPos) true
  if (← get).functions.any (·.name == name) then return ← unmatched args true
  if let some definition ← definition? name then
    if let some (.inductInfo info) := env.find? name then
      return ← unmatched (args.drop info.numParams) false
    if definition.patterns.size > 1 then return ← definition.blockers args
  -- Arithmetic is for `omega` and `grind`, and needs no induction.
  if name.getPrefix == ``Nat && !(← read).given.functions.contains name then return #[]
  let position? := if name == ``List.Mem then some 2 else Compat.structuralArgument? env name
  unmatched (position?.bind (args[·]?)).toArray false

/-- The variables whose constructors must be known before `call` can be unfolded. -/
partial def criticalVariables (call : Expr) : ProveM (Array Expr) := do
  if call.isFVar then return #[call]
  let found ← (← blockersOf call).flatMapM (criticalVariables ·.term)
  return found.toList.eraseDups.toArray

end Interesting.Prove
