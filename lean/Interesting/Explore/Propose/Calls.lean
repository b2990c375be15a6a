module

public import Interesting.Explore.Term

/-! Builds small terms directly from a signature, also with functions that are not enumerated. -/

public section

namespace Interesting.Explore

/-- The first `count` variables of `sort`. -/
def variablesOf (sort count : Nat) : Array Term :=
  (Array.range count).map (.var <| sort * varsPerSort + ·)

/-- Whether no variable occurs twice in `term`. -/
def Term.isLinear (term : Term) : Bool :=
  term.occurrences.toList.Nodup

/-- Whether the variables of `term` are numbered in order. One of its renamings is. -/
def Term.isCanonical (term : Term) : Bool :=
  term.substitute (renumbering #[term]) == term

/-- How many arguments a function may take for terms to be built from it here. -/
private def maxArity : Nat := 3

namespace Signature

variable (signature : Signature)

/-- The indices of the symbols with one to three arguments that satisfy `isWanted`. -/
def functions (isWanted : Symbol → Bool) : Array Nat :=
  (Array.range signature.symbols.size).filter fun index =>
    let symbol := signature.symbols[index]!
    isWanted symbol && !symbol.args.isEmpty && symbol.args.size ≤ maxArity &&
      (symbol.role == .focus || !isImplementationName symbol.name)

/-- The enumerated functions of the focus that return data, and not a truth value. -/
def focusOperations : Array Nat :=
  signature.functions fun f => f.role == .focus && f.isEnumerated && f.result != boolSort

/--
The predicates and relations on data. A library's `Bool` tests, which repeat them, are left out.
-/
def relations : Array Nat :=
  signature.functions fun f => f.result == boolSort && !f.args.contains boolSort &&
    (f.isEnumerated && f.weight == functionWeight || f.role == .lossy ||
      (f.name.components.getLast!).toString.front.isUpper)

/-- Whether all arguments of `symbol` are of type `Nat` or `Int`. -/
def isArithmetic (symbol : Symbol) : Bool :=
  symbol.args.all (signature.sorts[·]! |> [Lean.Nat.mkType, Lean.Int.mkType].contains)

/-- All calls of `symbol` whose arguments are among the `choices` for their sort and position. -/
def calls (symbol : Nat) (choices : (sort position : Nat) → Array Term) : Array Term :=
  let sorts := signature.symbols[symbol]!.args
  let all := sorts.zipIdx.foldl (init := #[#[]]) fun all (sort, position) =>
    (choices sort position).flatMap fun arg => all.map (·.push arg)
  all.map (.app symbol)

/-- The calls of `symbol` with one argument from `inners`, and the rest among `count` variables. -/
def callsOn (symbol : Nat) (inners : (sort : Nat) → Array Term) (count := 2) : Array Term :=
  signature.symbols[symbol]!.args.zipIdx.flatMap fun (sort, chosen) =>
    (inners sort).flatMap fun inner => signature.calls symbol fun sort position =>
      if position == chosen then #[inner] else variablesOf sort count

/-- The calls of `symbol` on distinct variables, from the first `count` of each sort. -/
def callsOnVariables (symbol : Nat) (count := 2) : Array Term :=
  (signature.calls symbol fun sort _ => variablesOf sort count).filter (·.isLinear)

/-- The calls of `outer` in which one argument is a call of `inner`, and the rest are variables. -/
def composites (outer inner : Nat) (count := 2) : Array Term :=
  signature.callsOn outer (count := count) fun sort =>
    if signature.symbols[inner]!.result == sort then signature.callsOnVariables inner count else #[]

/-- The `composites` in which all variables are distinct, with one renaming of each. -/
def generalComposites (outer inner : Nat) : Array Term :=
  (signature.composites outer inner (count := 3)).filter fun term =>
    term.isLinear && term.isCanonical

/-- The variables of `sort` in the bit set `vars`, and the constants of `sort`. -/
def leaves (vars sort : Nat) : Array Term :=
  (variablesOf sort varsPerSort).filter (·.usesOnly vars) ++
    signature.symbols.zipIdx.filterMap fun (symbol, index) =>
      if symbol.args.isEmpty && symbol.result == sort then some (.app index #[]) else none

/--
The simplest terms of `sort` over the variables `vars`: leaves, lengths, and constructors around one
variable, such as `some a` and `[a]`.
-/
def simpleTerms (vars sort : Nat) : Array Term :=
  let heads := signature.functions fun f =>
    f.result == sort && (f.role == .constructor || f.name ∈ [``List.length, ``Array.size])
  let built := heads.flatMap fun head => signature.calls head fun argSort _ =>
    (signature.leaves vars argSort).filter fun leaf => leaf.isGround == (argSort == sort)
  signature.leaves vars sort ++ built.filter (·.occurrences.size == 1)

end Signature

end Interesting.Explore
