module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Formula

/-!
Proposes the identities of counting functions, such as binomials and Fibonacci numbers: between
products of their shifted calls, and for their sums. The enumeration cannot reach terms this large.
-/

open Lean Meta

namespace Interesting.Explore

open Formula

/-- The cost of an identity, before that of its size. -/
def identityCost : Nat := 3

/-- The size of an identity is divided by this in its cost. -/
def sizeDivisor : Nat := 4

/-- How many identities between products are proposed for one function and one condition. -/
def maxProductIdentities : Nat := 8

/-- The arguments that calls are tried at, for one variable. -/
def shiftsOfOne : List Formula := [n, n + 1, n + 2, 2 * n, 2 * n + 1]

/-- The arguments that calls are tried at, for two variables. -/
def shiftsOfTwo : List Formula := [n, k, n + 1, k + 1, n - k, n + k, n + 1 - k]

/-- The product of `factors`, of which there is at least one. -/
def product (factors : List Formula) : Formula :=
  factors.tail.foldl (· * ·) factors.head!

/-- `symbol` applied to `n`, or to `n` and `k`. -/
def plainCall (signature : Signature) (symbol : Nat) : Formula :=
  call symbol ([n, k].take signature.symbols[symbol]!.args.size)

/-- Whether `symbol` outgrows the product of its arguments, as a counting function does. -/
def grows (signature : Signature) (samples : Samples) (symbol : Nat) : BaseIO Bool := do
  let plain := plainCall signature symbol
  let some #[value] ← plain.values? samples #[#[9, 4]] | return false
  return (← (product plain.parts).values? samples #[#[9, 4]]).any (·[0]! < value)

/-- All calls of `symbol` on `shifts`. -/
def callsOf (signature : Signature) (shifts : List Formula) (symbol : Nat) : List Formula :=
  if signature.symbols[symbol]!.args.size == 1 then shifts.map (call symbol [·])
  else shifts.flatMap fun a => (shifts.erase a).map fun b => call symbol [a, b]

/-- The products of one to `degree` of `atoms`, each as the list of its factors. -/
def products (atoms : List Formula) : (degree : Nat) → List (List Formula)
  | 0 => []
  | degree + 1 => atoms.zipIdx.flatMap fun (atom, index) =>
    [atom] :: (products (atoms.drop index) degree).map (atom :: ·)

/-- The lightest of `terms` for each table of values on `points`. -/
def byValues (samples : Samples) (points : Array Point) (terms : List Formula) :
    CoreM (Std.HashMap (Array Nat) Formula) :=
  (terms.mergeSort (·.size ≤ ·.size)).foldlM (init := {}) fun table term => do
    Core.checkInterrupted
    return (← term.values? samples points).elim table (table.insertIfNew · term)

/--
The identities `plain * a * b = other * c`, where `plain` is a call on the variables, `other` is a
call of one of `functions`, and the remaining factors are optional. Each `other` gives at most one.
-/
def productIdentities (signature : Signature) (samples : Samples) (plain : Formula)
    (functions : List Nat) (shifts : List Formula) (points : Array Point) :
    CoreM (List (Formula × Formula)) := do
  let unary := functions.filter fun f => signature.symbols[f]!.args.size == 1 && !plain.calls f
  let factors := [] :: products (shifts ++ unary.flatMap (callsOf signature shifts)) 2
  let lefts ← byValues samples points (factors.map fun extra => product (plain :: extra))
  -- Calls that are equal where `k ≤ n`, as those of a symmetric function are, give one identity.
  let calls := functions.flatMap (callsOf signature shifts)
  let distinct := (← byValues samples orderedGrid calls).values
  let mirrored :=
    if let .call symbol [a, b] := plain then [call symbol [a, a - b], call symbol [b, a]] else []
  let found ← (calls.filter (distinct ++ mirrored).contains).filterMapM fun other => do
    Core.checkInterrupted
    ([] :: shifts.map ([·])).findSomeM? fun extra => OptionT.run do
      let right := product (other :: extra)
      let values ← OptionT.mk (right.values? samples points)
      let some left := lefts[values]? | failure
      guard (isVaried values && !left.factors.any right.factors.contains)
      return (left, right)
  let sorted := found.mergeSort fun a b => a.1.size + a.2.size ≤ b.1.size + b.2.size
  -- Any further identity with another function is mostly the first one, shifted.
  let isSameRelation (a b : Formula × Formula) :=
    functions.any fun f => !plain.calls f && a.2.calls f && b.2.calls f
  return (sorted.eraseDupsBy isSameRelation).take maxProductIdentities

/-- The summands that are tried for `symbol`, in the index `i`, each with the sum's last index. -/
def summands (signature : Signature) (symbol : Nat) : List (Formula × Formula) :=
  let f := call symbol
  if signature.symbols[symbol]!.args.size == 1 then
    [f [i], f [i] ^ 2, i * f [i], f [2 * i], f [2 * i + 1], f [i] * f [n - i]].map (·, n)
  else
    [f [n, i], i * f [n, i], f [n, i] ^ 2, 2 ^ i * f [n, i], k ^ i * f [n, i], f [i, k],
      f [k + i, i], f [n - i, i], f [2 * n + 1, i]].map (·, n) ++ [(f [n, i] * f [m, k - i], k)]

/-- The terms that a sum may equal. -/
def closedSums (signature : Signature) (functions : List Nat) : List Formula :=
  let shifts := shiftsOfOne ++ [2 * n + 2, k, k + 1, n + m, n + k + 1]
  let powers := [2 ^ n, 2 ^ (n - 1), 2 ^ (n + 1), 3 ^ n, 4 ^ n, (k + 1) ^ n]
  let simple := [n, n + 1] ++ powers ++
    (functions.filter (signature.symbols[·]!.args.size == 1)).flatMap (callsOf signature [n, n + 1])
  let atoms := powers ++ functions.flatMap (callsOf signature shifts)
  atoms ++ atoms.map (· - 1) ++ (products simple 2).map product

/--
Proposes identities for the functions from one or two numbers to a number, in the second round.
-/
public def identities : Proposer where
  name := "enumeration"
  propose sources round := do
    let { signature, samples, .. } ← sources.bank.get
    if round != 1 then return #[]
    let functions := (List.range signature.symbols.size).filter fun index =>
      let { args, result, name, fn, .. } := signature.symbols[index]!
      (args.size == 1 || args.size == 2) && !fn.hasFVar && name.getRoot ∉ operators &&
        (args.push result).all (signature.sorts[·]! == Nat.mkType)
    let tables ← (← functions.filterM (grows signature samples ·)).mapM fun symbol =>
      return (symbol, ← (plainCall signature symbol).values? samples grid)
    -- A faster version of a function has nothing to add.
    let functions := (tables.eraseDupsBy (·.2 == ·.2)).map (·.1)
    let candidate (left right : Formula) (isOrdered : Bool) : Candidate :=
      { statement := Formula.equation signature left right isOrdered
        cost := identityCost + (left.size + right.size) / sizeDivisor }
    let mut found := #[]
    for symbol in functions.filter (signature.symbols[·]!.role == .focus) do
      let plain := plainCall signature symbol
      let shifts := if plain.parts.length == 1 then shiftsOfOne else shiftsOfTwo
      let always ← productIdentities signature samples plain functions shifts grid
      let ordered ← productIdentities signature samples plain functions shifts orderedGrid
      let isShifted (law : Formula × Formula) := !ordered.contains law &&
        functions.any fun f => f != symbol && law.2.calls f && ordered.any (·.2.calls f)
      let always := always.filter (!isShifted ·)
      found := found ++ always.map (fun (left, right) => candidate left right false) ++
        (ordered.filter (!always.contains ·)).map fun (left, right) => candidate left right true
      unless (← getEnv).contains `Finset.sum do continue
      let closed ← byValues samples grid (closedSums signature functions)
      for (summand, last) in summands signature symbol do
        let some values ← (sum last summand).values? samples grid | continue
        if let some right := closed[values]?.filter fun _ => isVaried values then
          found := found.push (candidate (sum last summand) right false)
    return found

end Interesting.Explore
