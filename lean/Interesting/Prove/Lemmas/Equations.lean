module

public import Interesting.Prove.Lemmas.Patterns
public import Interesting.Prove.Lemmas.Declare
import Interesting.Prove.Lemmas.Order
import Interesting.Prove.Lemmas.Skeletons
import Interesting.Prove.Premises
import Interesting.Test.Literals

/-! Theory exploration that is aimed at a goal: guesses equations whose left sides occur in it. -/

open Lean Meta

namespace Interesting.Prove

/-- How far an exploration goes. -/
public structure Reach where
  /-- How many functions a left side may have. -/
  left : Nat
  /-- How many functions a right side may have. -/
  right : Nat

/-- How many right sides of one size are tested for one pattern. -/
public def maxTested : Nat := 3

/-- How many patterns of one goal are explored. -/
def maxPatterns : Nat := 80

/-- The claim `left = right`, or `left ↔ right` for propositions. -/
public def equation (left right : Expr) : MetaM Claim :=
  return { conclusion := ← if ← isProp left then pure (mkIff left right) else mkEq left right }

/-- The sizes in tests stay below this number. -/
def maxTestedSize : Nat := 16

/--
Whether `claim` owes its tests to a count that was always small, as `encode xs.length = […]` may. It
then fails for a large number in that place, and for no small one.
-/
def needsSmallCount (claim : Claim) : ProveM Bool := do
  (← subterms #[leftSide claim.conclusion]).pop.anyM fun count => do
    let isNat (e : Expr) : MetaM Bool := return (← inferType e) == Nat.mkType
    let isCount := count.hasFVar && (← isNat count) && !(← (← operands count).anyM (isNat ·))
    unless isCount && count.occurs claim.conclusion.appArg! do return false
    withLocalDeclD `n Nat.mkType fun n => do
      let conclusion := claim.conclusion.replace (if · == count then n else none)
      let isSmall ← mkLT n (mkNatLit maxTestedSize)
      return (← Claim.test { conclusion }) == some false &&
        (← Claim.test { conclusion, hypotheses := #[isSmall] }) == some true

/-- Declares `left = right` if it passes tests. -/
public def tested? (left right : Expr) (kind? : Option LemmaKind := none) :
    ProveM (Option Lemma) := do
  let claim ← equation left right
  -- The samples have agreed, so a function that outgrows the tester's limits needs no more cases,
  -- unless it may act differently on large numbers. A predicate may loop just where it is false.
  let verdict ← claim.test
  let hasSpecialNumbers := !(Test.Literals.of (← getEnv) (← claim.statement)).numbers.isEmpty
  if verdict == some false || verdict.isNone && (hasSpecialNumbers || (← isProp left)) then
    return none
  if ← pure hasSpecialNumbers <&&> needsSmallCount claim then return none
  claim.declare kind?

/-- The laws by which two variables of `pattern` can be swapped, such as commutativity. -/
def permutations (pattern : Pattern) (values : Sampled) : RuleM (Array Lemma) := do
  let xs := pattern.variables.map (·.expr)
  let mut found := #[]
  for j in *...xs.size do
    for i in *...j do
      let type ← inferType xs[j]!
      -- The swaps of neighbours give all others.
      unless (← inferType xs[i]!) == type &&
        (← (xs.extract (i + 1) j).allM fun x => return (← inferType x) != type) do continue
      -- A law about a part of the pattern needs no copy in each context.
      let parts := (← subterms #[pattern.term]).pop
      if parts.any fun part => [i, j].all (part.containsFVar xs[·]!.fvarId!) then continue
      let swapped := pattern.term.replaceFVars #[xs[i]!, xs[j]!] #[xs[j]!, xs[i]!]
      if (← sample? swapped pattern.variables).any values.agrees then
        found := found ++ (← tested? pattern.term swapped (some .permutation)).toArray
  return found

/--
What an inductive predicate says of a constructor, as in `Sorted (x :: xs) ↔ …`, if at most one rule
applies and that rule has no further variables.
-/
def inversion? (pattern : Pattern) : ProveM (Option Lemma) := OptionT.run do
  let .const name levels := pattern.term.getAppFn | failure
  let .inductInfo info ← getConstInfo name | failure
  guard ((← readThe Context).given.functions.contains name)
  let indices := pattern.term.getAppArgs.drop info.numParams
  guard (← (← subterms indices).allM fun part => return (← constructorFields? part).isSome)
  guard (indices.any (!·.isFVar) && (pattern.term.getAppArgs.take info.numParams).all (!·.isLambda))
  let cases ← info.ctors.filterMapM fun rule => OptionT.lift <| withoutModifyingMCtx do
    let (fields, _, conclusion) ← forallMetaTelescope (← inferType (.const rule levels))
    unless ← withReducible (isDefEq conclusion pattern.term) do return none
    let premises ← (← fields.filterM (isProof ·)).mapM (inferType ·)
    some <$> Core.betaReduce (← instantiateMVars (mkAndN premises.toList))
  guard (cases.all (!·.hasMVar))
  let right := if cases.isEmpty then mkConst ``False else cases.tail.foldl mkOr cases.head!
  let claim ← equation pattern.term right
  claim.declare (some .inversion)

/-- Whether a part of `term` is an instance of a pattern that a simpler term can replace. -/
def isReducible (term : Expr) : RuleM Bool := do
  let (parts, { laws, .. }) := (← subterms #[term], ← get)
  let parameters := (← readThe Context).root.parameters
  let isVariable (e : Expr) := e.isFVar && parameters.all (·.toExpr != e)
  return laws.fold (init := false) fun found left { isReduced, .. } =>
    found || isReduced && left != term && parts.any (matchTerm isVariable #[] left · |>.isSome)

/-- The leaves of the right sides for `pattern`: its variables, and its skeletons. -/
def leavesFor (pattern : Pattern) : RuleM (Array Sampled) := do
  let skeletons ← (← pattern.skeletons).filterMapM (sample? ·.term pattern.variables)
  return pattern.variables ++ skeletons

/-- The vocabulary without the functions that an equation states in terms of others. -/
def irreducibleSymbols : RuleM (Array Symbol) := do
  (← vocabulary).filterM fun symbol => do
    let some variables ← poolVariables? symbol.argTypes | return true
    return !((← get).laws[symbol.fn.beta (variables.map (·.expr))]?.any (·.isReduced))

/--
Whether `left = right` is no help: it only moves the user's calls about inside the library's
functions, or it brings in a function that must be unfolded into cases.
-/
def isPointless (left right : Expr) : ProveM Bool := do
  let (before, after) := (← functionsIn #[left], ← functionsIn #[right])
  let calls := (← subterms #[left]).filter (·.getAppFn.constName?.any before.contains)
  pure (!calls.contains left && calls.all (·.occurs right) && !calls.isEmpty) <||>
    after.anyM fun name => pure (!before.contains name) <&&>
      return (← definition? name).any fun { kind, equations, .. } =>
        kind == .branching && equations.isEmpty

/-- Looks for right sides of `pattern` with up to `maxSize` functions, unless that was done. -/
def explore (pattern : Pattern) (maxSize : Nat) : RuleM PatternLaws := inPool do
  let { term, variables, .. } := pattern
  let mut laws := (← get).laws.getD term {}
  if laws.isReduced || laws.triedBelow > maxSize then return laws
  if ← isReducible term then return {}
  let record (laws : PatternLaws) : RuleM PatternLaws :=
    modifyGet fun explorer => (laws, { explorer with laws := explorer.laws.insert term laws })
  let some values ← sample? term variables | record { triedBelow := maxSize + 1 }
  -- An equation that always holds is found from its sides.
  if term.isEq && values.values.all (·.isTrue) then return ← record { triedBelow := maxSize + 1 }
  let (type, leaves) := (← whnfR (← inferType term), ← leavesFor pattern)
  let isFirst := laws.triedBelow == 0
  let mut others := #[]
  for size in laws.triedBelow...=maxSize do
    let rights ← withBank leaves irreducibleSymbols (agreeingTerms values type size)
    let mut tested := 0
    for right in rights do
      if tested == maxTested then break
      if ← isPointless term right then continue
      if ← isSimplerThan right term then
        tested := tested + 1
        if let some lemma ← tested? term right (some .rewrite) then
          return ← record { laws with isReduced := true, lemmas := laws.lemmas.push lemma.name }
      else if others.size < maxTested then others := others.push right
  if isFirst && pattern.size ≤ 2 then
    laws := { laws with lemmas := (← permutations pattern values).map (·.name) }
  -- `go xs acc = go xs [] ++ acc` would rewrite for ever, but `grind` can use it.
  if pattern.size == 1 && laws.lemmas.isEmpty then
    let moved ← others.filterM fun right => return right.getAppFn != term.getAppFn &&
      (right.find? (·.getAppFn == term.getAppFn)).isSome && !term.occurs right
    if let some lemma ← moved.findSomeM? (tested? term · (some .fact)) then
      laws := { laws with lemmas := #[lemma.name] }
  record { laws with triedBelow := maxSize + 1 }

/--
The further patterns that `simp` needs to sort the operands of a commutative `pattern`: the function
on itself and on each constructor.
-/
def companions (pattern : Pattern) : RuleM (Array Pattern) := inPool do
  let (#[x, y], type) := (pattern.variables.map (·.expr), ← inferType pattern.term) | return #[]
  unless type == (← inferType x) && pattern.size == 1 do return #[]
  let apply (a b : Expr) := pattern.term.replaceFVars #[x, y] #[a, b]
  let constructed ← (← vocabulary).filterMapM fun symbol => do
    unless symbol.type == type && (← constructorFields? symbol.fn).isSome do return none
    let some fields ← poolVariables? symbol.argTypes | return none
    return symbol.fn.beta (fields.map (·.expr))
  let terms := #[apply pattern.term x, apply x pattern.term] ++
    constructed.flatMap fun built => #[apply x built, apply built x]
  let all ← inPool (patternsIn terms 2)
  let isStuck (candidate : Pattern) : RuleM Bool := return !(← blockersOf candidate.term).isEmpty
  all.filterM fun candidate =>
    pure (candidate.size == 2 && candidate.term.getAppFn == pattern.term.getAppFn) <&&>
      isStuck candidate

/--
States what each inductive predicate in `terms` says of each constructor that it is applied to.
-/
public def guessInversions (terms : Array Expr) : RuleM Unit := do
  let predicates ←
    (← functionsIn terms).filterM fun name => return (← definition? name).any (·.kind == .predicate)
  if predicates.isEmpty then return
  for pattern in ← patternsIn terms 3 do
    unless predicates.any pattern.term.isAppOf && !(← get).laws.contains pattern.term do continue
    if ← inPool (isReducible pattern.term) then continue
    if let some lemma ← inPool (inversion? pattern) then
      modify fun explorer => { explorer with
        laws := explorer.laws.insert pattern.term { isReduced := true, lemmas := #[lemma.name] } }

/-- Guesses which of the user's functions are operations that Lean already has, such as `++`. -/
def guessBuiltins : RuleM Unit := do
  let functions := (← readThe Context).given.functions
  for symbol in ← vocabulary do
    unless symbol.fn.getAppFn.constName?.any functions.contains do continue
    let some variables ← poolVariables? symbol.argTypes | continue
    discard (explore { term := symbol.fn.beta (variables.map (·.expr)), variables, size := 1 } 1)

/-- Guesses equations for the patterns in `terms`. Gives those that have passed tests. -/
public def guessEquations (terms : Array Expr) (reach : Reach) : RuleM (Array Lemma) := do
  if (← get).banks.isEmpty then guessBuiltins
  let mut names := #[]
  for pattern in (← patternsIn terms reach.left).take maxPatterns do
    let lemmas := (← explore pattern reach.right).lemmas
    names := names ++ lemmas
    if ← lemmas.anyM fun name => return (← findLemma? name).any (·.kind == .permutation) then
      for companion in ← companions pattern do
        if companion.variables.size == (← inPool (termSize companion.term)) - 2 then
          names := names ++ (← explore companion reach.right).lemmas
  liftM (names.toList.eraseDups.toArray.filterMapM findLemma?)

end Interesting.Prove
