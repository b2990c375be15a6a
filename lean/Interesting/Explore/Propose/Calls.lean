module

public import Interesting.Explore.Term

/-! The small terms that a proposer builds for itself, from any function of the signature. -/

public section

namespace Interesting.Suggest

/-- The first `count` variables of `sort`. -/
def variablesOf (sort count : Nat) : Array Term :=
  (Array.range count).map (.var <| sort * slots + ·)

/-- Whether no variable stands twice in it. -/
def Term.isLinear (term : Term) : Bool :=
  term.occurrences.toList.Nodup

/-- Whether it is the first of its renamings. -/
def Term.isCanonical (term : Term) : Bool :=
  term.substitute (renumbering #[term]) == term

namespace Signature

variable (signature : Signature)

/-- The symbols that `wanted` accepts, of one to three arguments. -/
def functions (wanted : Symbol → Bool) : Array Nat :=
  (Array.range signature.symbols.size).filter fun index =>
    let symbol := signature.symbols[index]!
    wanted symbol && !symbol.args.isEmpty && symbol.args.size ≤ 3 &&
      (symbol.role == .focus || !isPlumbing symbol.name)

/-- The symbols that make a proposition of data. A library's tests in `Bool` repeat the others. -/
def relations : Array Nat :=
  signature.functions fun f => f.result == truth && !f.args.contains truth &&
    (f.limit > 0 && f.weight == 2 || f.role == .blunt ||
      (f.name.components.getLast!).toString.front.isUpper)

/-- Whether `symbol` takes only numbers. -/
def isArithmetic (symbol : Symbol) : Bool :=
  symbol.args.all (signature.sorts[·]! |> [Lean.Nat.mkType, Lean.Int.mkType].contains)

/-- The calls of `symbol` on the `choices` for each sort and place. -/
def applied (symbol : Nat) (choices : (sort place : Nat) → Array Term) : Array Term :=
  let all := signature.symbols[symbol]!.args.zipIdx.foldl (init := #[#[]]) fun all (sort, place) =>
    (choices sort place).flatMap fun arg => all.map (·.push arg)
  all.map (.app symbol)

/-- The calls of `symbol` on one of `inners`, and otherwise on the first `count` variables. -/
def callsOn (symbol : Nat) (inners : Nat → Array Term) (count := 2) : Array Term :=
  signature.symbols[symbol]!.args.zipIdx.flatMap fun (sort, chosen) =>
    (inners sort).flatMap fun inner => signature.applied symbol fun sort place =>
      if place == chosen then #[inner] else variablesOf sort count

/-- The calls of `symbol` on different variables, of the first `count`. -/
def plainCalls (symbol : Nat) (count := 2) : Array Term :=
  (signature.applied symbol fun sort _ => variablesOf sort count).filter (·.isLinear)

/-- The calls of `outer` on a plain call of `inner`. -/
def composites (outer inner : Nat) (count := 2) : Array Term :=
  signature.callsOn outer (count := count) fun sort =>
    if signature.symbols[inner]!.result == sort then signature.plainCalls inner count else #[]

/-- The composites in which all variables differ, without their renamings. -/
def generalComposites (outer inner : Nat) : Array Term :=
  (signature.composites outer inner 3).filter fun term => term.isLinear && term.isCanonical

/-- Those of `variables` that are of `sort`, and its constants. -/
def leaves (variables sort : Nat) : Array Term :=
  (variablesOf sort slots).filter (·.within variables) ++
    signature.symbols.zipIdx.filterMap fun (symbol, index) =>
      if symbol.args.isEmpty && symbol.result == sort then some (.app index #[]) else none

/--
The terms of `sort` that a reader takes in at once: leaves, lengths, and what wraps one variable, as
`some a` and `[a]` do.
-/
def glances (variables sort : Nat) : Array Term :=
  let makers := signature.functions fun f =>
    f.result == sort && (f.role == .constructor || f.name ∈ [``List.length, ``Array.size])
  let made := makers.flatMap fun maker => signature.applied maker fun part _ =>
    (signature.leaves variables part).filter fun leaf => (leaf.variables == 0) == (part == sort)
  signature.leaves variables sort ++ made.filter (·.occurrences.size == 1)

end Signature

end Interesting.Suggest
