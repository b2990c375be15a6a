module

public import Interesting.Explore.Rules
public import Interesting.Explore.Samples

/-!
Enumerates terms by increasing weight, and groups them by their values on the samples, as QuickSpec
does. Two terms in one group give an equation, and only the least term of a group is built upon.
-/

open Lean Interesting.Eval

namespace Interesting.Explore

/-- The term bank: the least term of each group of equal terms that were enumerated so far. -/
public structure Bank where
  /-- The signature of the terms. -/
  signature : Signature
  /-- The samples on which terms are evaluated. -/
  samples : Samples
  /-- The terms that larger ones are built from, by sort and weight. Special cases are left out. -/
  terms : Std.HashMap (Nat × Nat) (Array Term) := {}
  /-- All terms, by a fingerprint of their values on the key samples. -/
  byValues : Std.HashMap UInt64 (Array Term) := {}
  /--
  The light terms by sort and variables, each with whether it is undefined on some key sample. Such
  a term may equal one with another fingerprint.
  -/
  byVariables : Std.HashMap (Nat × Nat) (Array (Term × Bool)) := {}
  /-- The equations that were found, as rewrite rules. -/
  rules : Rules := {}
  /-- The weight up to which terms were enumerated. -/
  reached : Nat := 0

/-- The monad of the enumeration. -/
public abbrev BankM := StateRefT Bank CoreM

/-- An empty bank, whose only rules say that `=`, `∧` and `∨` commute. -/
public def Bank.start (signature : Signature) (samples : Samples) : Bank :=
  let rules := signature.symbols.size.fold (init := ({} : Rules)) fun index _ rules =>
    let { name, args, .. } := signature.symbols[index]
    let first := args[0]?.getD 0 * varsPerSort
    let (a, b) := (Term.var first, Term.var (first + 1))
    if name ∈ [``Eq, ``And, ``Or] then rules.add (.app index #[a, b]) (.app index #[b, a])
    else rules
  { signature, samples, rules }

/-- A rewriter with the equations of `bank`. -/
public def Bank.rewriter (bank : Bank) : Rewriter :=
  { signature := bank.signature, rules := bank.rules }

/-- The bank's terms of `sort` up to `weight`, the lightest first. -/
public def Bank.upTo (bank : Bank) (sort weight : Nat) : Array Term :=
  (Array.range (weight + 1)).flatMap fun weight => bank.terms.getD (sort, weight) #[]

/-- Up to this weight, all terms are enumerated. Beyond it, only those of depth two. -/
public def fullWeight : Nat := 8

/-- The largest weight of a term in `Bank.byVariables`. -/
def maxLightWeight : Nat := 7

/-- From this weight on, only one renaming of each term is enumerated. -/
def canonicalWeight : Nat := 7

/-- Above this weight, an `=` needs a ground side, and a connective may have no ground argument. -/
def maxFreeLogicWeight : Nat := 4

/-- How many terms of one weight are enumerated, at most. -/
def maxTermsPerWeight : Nat := 25000

/-- In how many samples both sides of an equation must be defined. -/
def minDefined : Nat := sampleCount / 8

/-- On how many samples propositions are first compared. Each sample tells only one bit. -/
def boolKeySamples : Nat := 4 * keySamples

/-- With how many terms of the same fingerprint a new term is compared. -/
def maxSameKeyRivals : Nat := 12

/--
With how many terms of the same variables a new term is compared, if either has missing values.
-/
def maxPartialRivals : Nat := 60

/-- The fuel for deriving an equation about a target from earlier equations. -/
def targetJoinFuel : Nat := 60

/-- The fuel for deriving an equation between background terms. -/
def backgroundJoinFuel : Nat := 8

/-- Whether `a` and `b` are equal wherever both are defined, and both are defined often enough. -/
public def Samples.agree (samples : Samples) (a b : Term) : BaseIO Bool := do
  let mut defined := 0
  -- The key samples mostly agree already, so they come last.
  for step in *...sampleCount do
    let sample := (step + keySamples) % sampleCount
    let (x, y) := (← samples.eval sample a, ← samples.eval sample b)
    if x.isDefined && y.isDefined then
      if x.fingerprint != y.fingerprint then return false
      defined := defined + 1
  return defined ≥ minDefined

/-- Returns an earlier term that equals `term`, or else adds `term` to the bank. -/
def findOrInsert (term : Term) (weight : Nat) : BankM (Option Term) := do
  let { signature, samples, .. } ← get
  let sort := signature.sortOf term
  let count := if sort == boolSort then boolKeySamples else keySamples
  let values ← (Array.range count).mapM (samples.eval · term)
  let missing := values.countP (!·.isDefined)
  -- A term that is undefined in over two thirds of the samples is dropped.
  if 3 * missing > 2 * count then return none
  let key := Value.fingerprintAll sort.toUInt64 values
  let sameVariables := (← get).byVariables.getD (sort, term.varSet) #[]
  if key != 0 then
    let rivals := ((← get).byValues.getD key #[]).take maxSameKeyRivals ++
      (sameVariables.filterMap fun (rival, isPartial) =>
        if isPartial || missing > 0 then some rival else none).take maxPartialRivals
    if let some equal ← rivals.findM? (samples.agree · term) then return equal
  if weight ≤ fullWeight then
    let push {α : Type} (item : α) (old : Option (Array α)) := some ((old.getD #[]).push item)
    modify fun bank => { bank with
      terms :=
        if signature.isSpecialCase term || term.isGround && !term.isLeaf then bank.terms
        else bank.terms.alter (sort, weight) (push term)
      byValues := bank.byValues.alter key (push term)
      byVariables := if key == 0 || weight > maxLightWeight then bank.byVariables else
        bank.byVariables.alter (sort, term.varSet) (push (term, decide (missing > 0))) }
  return none

/-- The argument lists of `sorts` whose weights add up to `weight`, from `pool sort weight`. -/
def argumentLists (pool : Nat → Nat → Array Term) :
    (sorts : List Nat) → (weight : Nat) → Array (List Term)
  | [], weight => if weight == 0 then #[[]] else #[]
  | sort :: others, weight => (Array.range' 1 weight).foldl (init := #[]) fun found first =>
    let choices := pool sort first
    if choices.isEmpty then found else
      (argumentLists pool others (weight - first)).foldl (init := found) fun found rest =>
        if found.size ≥ maxTermsPerWeight then found else found ++ choices.map (· :: rest)

/-- Whether the bit set `vars` holds, of each sort, the first few variables and no others. -/
partial def isGapless (vars : Nat) : Bool :=
  let first := vars % (1 <<< varsPerSort)
  vars == 0 || (first &&& (first + 1)) == 0 && isGapless (vars >>> varsPerSort)

/-- The variables of the enumeration: three of each sort that is an argument, or two functions. -/
def Bank.variables (bank : Bank) : Array Term :=
  (Array.range bank.signature.sorts.size).flatMap fun sort =>
    let isArgument := bank.signature.symbols.any fun f => f.args.contains sort && f.role != .lossy
    let count := if !isArgument then 0 else if bank.signature.sorts[sort]!.isArrow then 2 else 3
    (Array.range count).map (.var <| sort * varsPerSort + ·)

/-- The new terms of exactly `weight` that are built from the bank's terms, in increasing order. -/
def Bank.termsOfWeight (bank : Bank) (weight : Nat) : Array Term := Id.run do
  let { signature, .. } := bank
  let isShallowOnly := weight > fullWeight
  let shallow := Std.HashMap.ofList <| bank.terms.toList.map fun (key, terms) =>
    (key, terms.filter (·.args.all (·.isLeaf)))
  -- A heavy term is of use only as the other side of an equation about a lighter one.
  let subjectVars : Std.HashSet Nat := bank.terms.fold (init := {}) fun found _ terms =>
    if isShallowOnly then
      found.insertMany ((terms.filter signature.isSubject).map (·.varSet) |>.filter isGapless)
    else found
  let mut terms := if weight == leafWeight then bank.variables else #[]
  for symbol in signature.symbols, index in *...signature.symbols.size do
    if weight < symbol.weight || weight > symbol.weightLimit then continue
    let isConnective := symbol.role == .lossy && symbol.args.contains boolSort
    if symbol.name == ``Eq && isConnective then continue
    let pool (sort weight : Nat) :=
      (if isShallowOnly || isConnective then shallow else bank.terms).getD (sort, weight) #[]
    for args in argumentLists pool symbol.args.toList (weight - symbol.weight) do
      if terms.size ≥ maxTermsPerWeight then break
      let term := Term.app index args.toArray
      let isHeavyLogic := weight > maxFreeLogicWeight
      let isPruned := symbol.name == ``Eq && isHeavyLogic && args.all (!·.isGround) ||
        (isShallowOnly || isConnective && isHeavyLogic || symbol.name == ``Function.comp) &&
          args.any (·.isGround)
      -- The heaviest terms are not built upon, so one of their renamings is enough.
      let isUseful := if isShallowOnly then subjectVars.contains term.varSet
        else weight < canonicalWeight || isGapless term.varSet
      if isUseful && !isPruned then terms := terms.push term
  let ranked := terms.map fun term => (signature.rank term, term)
  return (ranked.qsort fun a b =>
    a.1 < b.1 || a.1 == b.1 && (signature.compare a.2 b.2).isLT).map (·.2)

/--
The function with an accumulator that `heavy = light` expresses by other functions, as in
`rev xs ++ ys = revAcc xs ys`. If the enumeration kept it, it would replace `heavy` in all the laws
about those other functions.
-/
def accumulatorFunction? (signature : Signature) (heavy light : Term) : Option Nat := do
  let .app symbol args := light | none
  let { role, result, args := sorts, .. } ← signature.head? light
  let outer ← signature.head? heavy
  guard (role.isTarget && sorts.size ≥ 2 && sorts.contains result &&
    args.all (· matches .var _) && !signature.isSpecialCase light)
  guard (outer.args.size == 2 && outer.role != .lossy &&
    heavy.args.any signature.hasTarget && !signature.isSpecialCase heavy)
  guard (!signature.hasSymbol (·.name == signature.symbols[symbol]!.name) heavy)
  return symbol

/--
Enumerates terms up to `weight`, and returns the equations that do not follow from earlier ones,
each with its heavier side first. Once a function with an accumulator is expressed by others, the
enumeration starts again without it.
-/
public def enumerate (weight : Nat) : BankM (Array (Term × Term)) := do
  let mut found := #[]
  while (← get).reached < min weight maxWeight do
    let weight := (← get).reached + 1
    let mut retired := #[]
    for term in (← get).termsOfWeight weight do
      Core.checkInterrupted
      if ← (← get).rewriter.reduces term then continue
      let some equal ← findOrInsert term weight | continue
      let hasTarget := (← get).signature.hasTarget
      let isAboutTarget := hasTarget term || hasTarget equal
      if !isAboutTarget && weight > fullWeight then continue
      let fuel := if isAboutTarget then targetJoinFuel else backgroundJoinFuel
      unless ← (← get).rewriter.joins term equal fuel do
        found := found.push (term, equal)
        retired := retired ++ (accumulatorFunction? (← get).signature term equal).toArray
        modify fun bank => { bank with rules := bank.rules.add term equal }
    modify fun bank@{ signature, samples, .. } =>
      let symbols := retired.foldl (·.modify · ({ · with weightLimit := 0 })) signature.symbols
      if retired.isEmpty then { bank with reached := weight }
      else .start { signature with symbols } samples
  return found

end Interesting.Explore
