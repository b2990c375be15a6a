module

public import Interesting.Explore.Propose.Proposer

/-!
Proposes the shapes of known theorems, filled with the signature's functions where the types fit.
-/

open Lean

namespace Interesting.Suggest

/-- What a law is made of, and an analogy leaves alone. -/
def logical : List Name := [``Eq, ``And, ``Or, ``Not, ``LE.le, ``LT.lt, ``True, ``False, applyName]

/-- How many ways to fill a shape are followed, and how many steps that may take. -/
def mostFillings : Nat := 300
def heaviestShape : Nat := 9

/-- How many functions of a shape may give way to others. -/
def mostChanges : Nat := 3

/-- A shape that is filled in part. -/
structure Filling where
  /-- What stands for each head, and whether its two arguments change places. -/
  heads : List (Name × Name × Bool) := []
  variables : List (Nat × Term) := []
  /-- How many heads have given way to a function of another name, and to one of the background. -/
  changes : Nat := 0
  strays : Nat := 0
  deriving Inhabited

def isNamesake (a b : Name) : Bool :=
  let last (name : Name) := match name with
    | .str _ "size" => `length
    | .str _ "empty" => `nil
    | .str _ last => .mkSimple last
    | _ => name
  last a == last b

/-- `filling` with `symbol` for `head`, if that is allowed. -/
def Filling.choose (filling : Filling) (head : Name) (symbol : Symbol) (most : Nat) :
    List (Filling × Bool) :=
  match filling.heads.lookup head with
  | some (name, isSwapped) => if name == symbol.name then [(filling, isSwapped)] else []
  | none =>
    let set (filling : Filling) (isSwapped : Bool) :=
      ({ filling with heads := (head, symbol.name, isSwapped) :: filling.heads }, isSwapped)
    if filling.heads.any (·.2.1 == symbol.name) then []
    else if isNamesake head symbol.name then [set filling false]
    else if head ∈ logical || symbol.name ∈ logical || symbol.limit == 0 ||
        symbol.role == .blunt then []
    else
      let strays := filling.strays + (symbol.role != .focus).toNat
      let filling := { filling with changes := filling.changes + 1, strays }
      if filling.changes > most || strays > most - 1 then []
      else set filling false ::
        if symbol.args.size == 2 && symbol.args[0]! != symbol.args[1]! then [set filling true]
        else []

mutual

/-- The terms of `sort` that have `shape`. -/
partial def fill (signature : Signature) (most : Nat) (shape : Shape) (sort : Nat)
    (filling : Filling) : Array (Term × Filling) :=
  match shape with
  | .var index =>
    match filling.variables.lookup index with
    | some term => if signature.sortOf term == sort then #[(term, filling)] else #[]
    | none =>
      let slot := filling.variables.countP (signature.sortOf ·.2 == sort)
      let term := Term.var (sort * slots + slot)
      if slot < slots then
        #[(term, { filling with variables := (index, term) :: filling.variables })]
      else #[]
  | .app head parts => signature.symbols.size.fold (init := #[]) fun index _ found =>
    let symbol := signature.symbols[index]
    if found.size ≥ mostFillings || symbol.result != sort || symbol.args.size != parts.size then
      found
    else
      (filling.choose head symbol most).foldl (init := found) fun found (filling, isSwapped) =>
        let order {α : Type} (items : Array α) := if isSwapped then items.reverse else items
        found ++ (fillAll signature most (parts.zip (order symbol.args)) filling).map
          fun (args, filling) => (.app index (order args), filling)

partial def fillAll (signature : Signature) (most : Nat) (parts : Array (Shape × Nat))
    (filling : Filling) : Array (Array Term × Filling) :=
  parts.foldl (init := #[(#[], filling)]) fun partials (shape, sort) =>
    partials.foldl (init := #[]) fun found (done, filling) =>
      if found.size ≥ mostFillings then found
      else found ++ (fill signature most shape sort filling).map
        fun (term, filling) => (done.push term, filling)

end

/-- Whether a known equation makes a part of `law` lighter, or gives all of it in a step. -/
def isRedundant (bank : Bank) (law : Law) : BaseIO Bool := do
  let { signature, .. } := bank
  let sides := signature.sides law.conclusion
  let isLoose (term : Term) : BaseIO Bool :=
    return (← bank.rewriter.steps term).any (signature.weight · + 2 < signature.weight term)
  let parts :=
    if signature.isApp law.conclusion ``Eq then sides.flatMap (·.args)
    else sides.filter (· != law.conclusion) ++ law.conclusion.args
  (parts ++ law.hypotheses).anyM isLoose <||>
    pure (signature.isApp law.conclusion ``Eq) <&&> bank.rewriter.joins sides[0]! sides[1]! 2

/--
What `law` costs beyond its weight, and whether the samples could run it, if the samples do not
speak against it.
-/
def judge (bank : Bank) (law : Law) (filling : Filling) : BaseIO (Option (Int × Bool)) := do
  let { signature, samples, .. } := bank
  let terms := law.hypotheses.push law.conclusion
  unless terms.any (signature.has (·.role == .focus)) && law.conclusion.variables != 0 do
    return none
  let isIdle := signature.isApp law.conclusion ``LE.le && law.conclusion.args[0]!.variables == 0 ||
    (terms ++ law.conclusion.args).any (fun term =>
      [``LE.le, ``HAdd.hAdd, ``HSub.hSub].any (signature.isApp term) &&
        signature.isApp term.args[1]! (.num .anonymous 0)) ||
    terms.any fun term => signature.isSpecial term ||
      term.args.any (signature.has fun f => f.role == .blunt && f.limit == 0)
  if filling.changes > 0 && isIdle then return none
  let some support ← samples.support? law | return none
  let extra : Int := if filling.changes == 0 then -(signature.cost law / 3 : Nat) else
    -- What a hypothesis says of a result is mostly a law about that result in disguise.
    filling.changes + filling.strays +
      if law.hypotheses.any (·.args.any signature.isOurs) then 4 else 0
  let isRun ← terms.allM fun term =>
    (List.range keySamples).anyM (Value.isDefined <$> samples.eval · term)
  unless isRun do return if filling.changes ≤ 1 then some (extra + 6, false) else none
  if support < leastSupport then return none
  unless ← bank.needsHypotheses law do return none
  if ← isRedundant bank law <||> bank.isGeneric law then return none
  let sides := signature.sides law.conclusion
  if let (some equal, false) :=
      (signature.app? ``Eq sides, signature.isApp law.conclusion ``Eq) then
    if (← samples.support? { law with conclusion := equal }).isSome then return none
  let follows ←
    pure (signature.isApp law.conclusion ``Eq) <&&> bank.rewriter.joins sides[0]! sides[1]! 40
  return some (extra + if follows && filling.changes > 0 then 4 else 0, true)

/-- Analogies with one function changed in the third round, and with more in the last. -/
public def analogies : Proposer where
  name := "analogy"
  propose sources round := do
    let bank ← sources.bank.get
    let signature := bank.signature
    if round < 2 then return #[]
    let mut seen : Std.HashSet Law := {}
    let mut found := #[]
    for shapes in sources.shapes do
      if ((shapes.flatMap (·.heads)).filter (· ∉ logical)).size > heaviestShape ||
          shapes.size > 3 then
        continue
      -- The conclusion first, since it rules out most.
      let parts := (#[shapes.back!] ++ shapes.pop).map (·, truth)
      for (terms, filling) in fillAll signature (if round == 2 then 1 else mostChanges) parts {} do
        let law := Law.canonical ⟨terms.drop 1, terms[0]!⟩
        if round > 2 && filling.changes ≤ 1 || seen.contains law then continue
        Core.checkInterrupted
        seen := seen.insert law
        if let some (extra, isRun) ← judge bank law filling then
          found := found.push
            { signature.candidate law extra with isGuess := !isRun && filling.changes > 0 }
    return found

end Interesting.Suggest
