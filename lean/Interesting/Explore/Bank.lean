module

public import Interesting.Explore.Rules
public import Interesting.Explore.Samples
import Interesting.Explore.Symbols

/-!
Enumerates terms from the lightest on, and groups them by their values. Only the least term of a
group is built upon, and two terms in one group are an equation.
-/

open Lean

namespace Interesting.Suggest

/-- The terms that were enumerated so far. -/
public structure Bank where
  /-- What they are over. -/
  signature : Signature
  /-- What they are evaluated on. -/
  samples : Samples
  /-- The least term of each group, by its sort and its weight, unless it is a special case. -/
  terms : Std.HashMap (Nat × Nat) (Array Term) := {}
  /-- The same, by a fingerprint of their first values. -/
  groups : Std.HashMap UInt64 (Array Term) := {}
  /--
  The light ones by their sort and their variables, and whether one of those values is missing.
  -/
  light : Std.HashMap (Nat × Nat) (Array (Term × Bool)) := {}
  /-- All the equations. -/
  rules : Rules := {}
  /-- The weight that the enumeration has reached. -/
  reached : Nat := 0

/-- Work on the bank. -/
public abbrev BankM := StateRefT Bank CoreM

/-- A bank that knows only that the sides of `=`, `∧` and `∨` can change places. -/
public def Bank.start (signature : Signature) (samples : Samples) : Bank :=
  let rules := signature.symbols.size.fold (init := ({} : Rules)) fun index _ rules =>
    let { name, args, .. } := signature.symbols[index]
    let (a, b) := (Term.var (args[0]?.getD 0 * slots), Term.var (args[0]?.getD 0 * slots + 1))
    if name ∈ [``Eq, ``And, ``Or] then rules.add (.app index #[a, b]) (.app index #[b, a])
    else rules
  { signature, samples, rules }

/-- Rewrites with the equations. -/
public def Bank.rewriter (bank : Bank) : Rewriter :=
  { signature := bank.signature, rules := bank.rules }

/-- The terms of `sort` up to `weight`, the lightest first. -/
public def Bank.upTo (bank : Bank) (sort weight : Nat) : Array Term :=
  (Array.range (weight + 1)).flatMap fun weight => bank.terms.getD (sort, weight) #[]

/-- Up to this weight, all terms are enumerated. Beyond it, only those of depth two. -/
public def fullWeight : Nat := 8

/-- How many terms of one weight are looked at. -/
def mostTerms : Nat := 25000

/-- The least share of the samples in which both sides of an equation must have a value. -/
def leastDefined : Nat := sampleCount / 8

/-- Whether `a` and `b` have the same values, in enough samples. -/
public def agree (samples : Samples) (a b : Term) : BaseIO Bool := do
  let mut defined := 0
  -- The first samples are known to agree, mostly.
  for step in *...sampleCount do
    let sample := (step + keySamples) % sampleCount
    let (x, y) := (← samples.eval sample a, ← samples.eval sample b)
    if x.isDefined && y.isDefined then
      if x.fingerprint != y.fingerprint then return false
      defined := defined + 1
  return defined ≥ leastDefined

/-- Files `term`, or returns the lesser term that it equals. -/
def consider (term : Term) (weight : Nat) : BankM (Option Term) := do
  let { signature, samples, .. } ← get
  let sort := signature.sortOf term
  let count := if sort == truth then 4 * keySamples else keySamples
  let values ← (Array.range count).mapM (samples.eval · term)
  let missing := values.countP (!·.isDefined)
  if 3 * missing > 2 * count then return none
  let key := Value.mix sort.toUInt64 values
  let alike := (← get).light.getD (sort, term.variables) #[]
  if key != 0 then
    let rivals := ((← get).groups.getD key #[]).take 12 ++
      (alike.filterMap fun (rival, isPatchy) =>
        if isPatchy || missing > 0 then some rival else none).take 60
    if let some equal ← rivals.findM? (agree samples · term) then return equal
  if weight ≤ fullWeight then
    let push {α : Type} (item : α) (old : Option (Array α)) := some ((old.getD #[]).push item)
    modify fun bank => { bank with
      terms :=
        if signature.isSpecial term || term.variables == 0 && !term.isLeaf then bank.terms
        else bank.terms.alter (sort, weight) (push term)
      groups := bank.groups.alter key (push term)
      light := if key == 0 || weight > 7 then bank.light else
        bank.light.alter (sort, term.variables) (push (term, decide (missing > 0))) }
  return none

/-- The ways to give `sorts` arguments of `weight` in all, from `pool`. -/
def arguments (pool : Nat → Nat → Array Term) :
    (sorts : List Nat) → (weight : Nat) → Array (List Term)
  | [], weight => if weight == 0 then #[[]] else #[]
  | sort :: others, weight => (Array.range' 1 weight).foldl (init := #[]) fun found first =>
    let choices := pool sort first
    if choices.isEmpty then found else
      (arguments pool others (weight - first)).foldl (init := found) fun found rest =>
        if found.size ≥ mostTerms then found else found ++ choices.map (· :: rest)

/-- Whether no variable of `term` has a later slot than one of its sort that is missing. -/
partial def isGapless (variables : Nat) : Bool :=
  variables == 0 ||
    (variables % 16 &&& (variables % 16 + 1)) == 0 && isGapless (variables >>> slots)

def Bank.variables (bank : Bank) : Array Term :=
  (Array.range bank.signature.sorts.size).flatMap fun sort =>
    let isTaken := bank.signature.symbols.any fun f => f.args.contains sort && f.role != .blunt
    let count := if !isTaken then 0 else if bank.signature.sorts[sort]!.isArrow then 2 else 3
    (Array.range count).map (.var <| sort * slots + ·)

def Bank.level (bank : Bank) (weight : Nat) : Array Term := Id.run do
  let { signature, .. } := bank
  let isFlat := weight > fullWeight
  let shallow := Std.HashMap.ofList <| bank.terms.toList.map fun (key, terms) =>
    (key, terms.filter (·.args.all (·.isLeaf)))
  let wanted : Std.HashSet Nat := bank.terms.fold (init := {}) fun wanted _ terms =>
    if isFlat then
      wanted.insertMany ((terms.filter signature.isSubject).map (·.variables) |>.filter isGapless)
    else wanted
  let mut terms := if weight == 1 then bank.variables else #[]
  for symbol in signature.symbols, index in *...signature.symbols.size do
    if weight < symbol.weight || weight > symbol.limit then continue
    let isConnective := symbol.role == .blunt && symbol.args.contains truth
    if symbol.name == ``Eq && isConnective then continue
    let pool (sort weight : Nat) :=
      (if isFlat || isConnective then shallow else bank.terms).getD (sort, weight) #[]
    for args in arguments pool symbol.args.toList (weight - symbol.weight) do
      if terms.size ≥ mostTerms then break
      let term := Term.app index args.toArray
      let isIdle := symbol.name == ``Eq && weight > 4 && args.all (·.variables != 0) ||
        (isFlat || isConnective && weight > 4 || symbol.name == ``Function.comp) &&
          args.any (·.variables == 0)
      -- The heaviest are not built upon, so of their renamings one is enough.
      let isUseful :=
        if isFlat then wanted.contains term.variables else weight < 7 || isGapless term.variables
      if isUseful && !isIdle then terms := terms.push term
  let ranked := terms.map fun term => (signature.rank term, term)
  return (ranked.qsort fun a b =>
    a.1 < b.1 || a.1 == b.1 && (signature.compare a.2 b.2).isLT).map (·.2)

/--
The function that `heavy = light` explains, if it is one with an accumulator. Kept, it would stand
in for `heavy` in all the laws of the functions that explain it.
-/
def explained? (signature : Signature) (heavy light : Term) : Option Nat := do
  let .app symbol args := light | none
  let { role, result, args := sorts, .. } ← signature.head? light
  let outer ← signature.head? heavy
  guard (role.isOurs && sorts.size ≥ 2 && sorts.contains result &&
    args.all (· matches .var _) && !signature.isSpecial light)
  guard (outer.args.size == 2 && outer.role != .blunt &&
    heavy.args.any signature.isOurs && !signature.isSpecial heavy)
  guard (!signature.has (·.name == signature.symbols[symbol]!.name) heavy)
  return symbol

/-- Enumerates up to `weight`, and returns the equations that follow from none before them. -/
public def enumerate (weight : Nat) : BankM (Array (Term × Term)) := do
  let mut found := #[]
  while (← get).reached < min weight heaviest do
    let weight := (← get).reached + 1
    let mut retired := #[]
    for term in (← get).level weight do
      Core.checkInterrupted
      if ← (← get).rewriter.reduces term then continue
      let some equal ← consider term weight | continue
      let isOurs := (← get).signature.isOurs
      let matters := isOurs term || isOurs equal
      if !matters && weight > fullWeight then continue
      unless ← (← get).rewriter.joins term equal (if matters then 60 else 8) do
        found := found.push (term, equal)
        retired := retired ++ (explained? (← get).signature term equal).toArray
        modify fun bank => { bank with rules := bank.rules.add term equal }
    modify fun bank@{ signature, samples, .. } =>
      let symbols := retired.foldl (·.modify · ({ · with limit := 0 })) signature.symbols
      if retired.isEmpty then { bank with reached := weight }
      else .start { signature with symbols } samples
  return found

end Interesting.Suggest
