module

public import Interesting.Explore.Propose.Proposer
import Lean.Meta.AppBuilder

/-! Proposes a polynomial closed form for a function of one number: `2 * sum n = n * (n + 1)`. -/

open Lean Meta

namespace Interesting.Explore

/-- The highest degree of a closed form. -/
def maxDegree : Nat := 6

/-- On how many arguments, from 0 on, the polynomial must equal the function. -/
def fittedValues : Nat := 12

/-- The cost of a closed form. -/
def closedFormCost : Nat := 4

/-- The pairs `(a, b)` for which the factor `a * x + b` is looked for. -/
def linearFactors : List (Int × Int) :=
  [(1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)]

/-- A polynomial as its coefficients, the constant one first. -/
abbrev Polynomial := List Int

/-- The product `p * (a * x + b)`. -/
def Polynomial.mulLinear (p : Polynomial) (a b : Int) : Polynomial :=
  List.zipWith (a * · + b * ·) (0 :: p) (p ++ [0])

/-- The quotient `p / (a * x + b)`, if there is no remainder. -/
def Polynomial.divLinear? (p : Polynomial) (a b : Int) : Option Polynomial :=
  let quotient := (p.drop 1).foldr (fun c done => (c - b * done.headD 0) / a :: done) []
  if Polynomial.mulLinear quotient a b == p then some quotient else none

/--
A denominator `d` and a polynomial `p` in lowest terms, such that `p / d` takes `values` at 0, 1, ….
Uses Newton's forward differences.
-/
def interpolate? (values : List Int) : Option (Nat × Polynomial) := do
  let mut (differences, sum, basis, scale) := (values, ([] : Polynomial), ([1] : Polynomial), 1)
  for degree in *...(maxDegree + 1) do
    sum := List.zipWith (max degree 1 * · + differences.headD 0 * ·) (sum ++ [0]) basis
    scale := scale * max degree 1
    differences := List.zipWith (· - ·) (differences.drop 1) differences
    basis := Polynomial.mulLinear basis 1 (-degree)
    if differences.all (· == 0) then
      let common := sum.foldl (Int.gcd · ·) scale
      return (scale / common, sum.map (· / (common : Int)))
  none

/-- The sum in `x` of the monomials of `p` with a positive coefficient, the highest first. -/
def Polynomial.toExpr? (p : Polynomial) (x : Expr) : MetaM (Option Expr) := do
  let terms ← (p.zipIdx.reverse.filter (·.1 > 0)).mapM fun (c, degree) => do
    let (c, power) :=
      (c.toNat, ← if degree ≤ 1 then pure x else mkAppM ``HPow.hPow #[x, mkNatLit degree])
    return if degree == 0 then mkNatLit c else if c == 1 then power else mkNatMul (mkNatLit c) power
  return terms.head?.map (terms.tail.foldl mkNatAdd ·)

/-- `p` as a product in `x`, with its `linearFactors` taken out. No coefficient may be negative. -/
def Polynomial.factored (p : Polynomial) (x : Expr) : MetaM Expr := do
  let mut (rest, factors) := (p, ([] : List Expr))
  for (a, b) in linearFactors do
    let mut count := 0
    for _ in p do
      let some quotient := (rest.divLinear? a b).filter (·.all (· ≥ 0)) | break
      if quotient.isEmpty then break
      (rest, count) := (quotient, count + 1)
    let some factor ← Polynomial.toExpr? [b, a] x | continue
    if count > 0 then
      factors := factors ++
        [← if count == 1 then pure factor else mkAppM ``HPow.hPow #[factor, mkNatLit count]]
  let other := ((← rest.toExpr? x).filter fun _ => rest != [1]).toList
  let all := if rest.length == 1 then other ++ factors else factors ++ other
  return all.tail.foldl mkNatMul (all.headD (mkNatLit 1))

/-- The statement `∀ n, scale * fn n = p`, with the negative monomials of `p` moved to the left. -/
def closedForm (fn : Expr) (scale : Nat) (p : Polynomial) : MetaM Expr :=
  withLocalDeclD `n Nat.mkType fun n => do
    let call := if scale == 1 then fn.beta #[n] else mkNatMul (mkNatLit scale) (fn.beta #[n])
    let law ← match ← Polynomial.toExpr? (p.map (-·)) n with
      | none => mkEq call (← p.factored n)
      | some moved => mkEq (mkNatAdd call moved) (← Polynomial.factored (p.map (max 0)) n)
    mkForallFVars #[n] law

/-- Proposes closed forms in the first round. The enumeration finds linear ones and `n * n`. -/
public def closedForms : Proposer where
  name := "enumeration"
  propose sources round := do
    let { signature, samples, .. } ← sources.bank.get
    if round != 0 then return #[]
    signature.symbols.zipIdx.filterMapM fun ({ role, args, result, fn, .. }, index) => do
      unless role.isTarget && args == #[result] && signature.sorts[result]! == Nat.mkType &&
          !fn.hasFVar do
        return none
      let values ← (List.range fittedValues).mapM (samples.call index #[.nat ·])
      let numbers? := values.mapM fun | .nat n => some (Int.ofNat n) | _ => none
      let some (scale, p) := numbers? >>= interpolate? | return none
      if p.length ≤ 2 || (scale, p) == (1, [0, 0, 1]) then return none
      return some { statement := closedForm fn scale p, cost := closedFormCost }

end Interesting.Explore
