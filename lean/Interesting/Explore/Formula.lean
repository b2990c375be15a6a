module

public import Interesting.Explore.Samples
import Lean.Meta.AppBuilder

/-! Formulas over the natural numbers, with sums: their values on a grid, and their Lean terms. -/

open Lean Meta

public section

namespace Interesting.Explore

/-- A formula in the variables `n`, `k` and `m`, and the index `i` of a sum. -/
inductive Formula where
  /-- A variable, by its place in `n`, `k`, `m`, `i`. -/
  | var (index : Nat)
  /-- A numeral. -/
  | numeral (value : Nat)
  /-- `HAdd.hAdd`, `HSub.hSub`, `HMul.hMul` or `HPow.hPow`, applied. -/
  | operator (name : Name) (left right : Formula)
  /-- A symbol of the signature, applied. -/
  | call (symbol : Nat) (args : List Formula)
  /-- The sum of `summand` for `i` from 0 to `last`. -/
  | sum (last summand : Formula)
  deriving BEq, Inhabited

namespace Formula

/-- The first variable. -/
def n := var 0
/-- The second variable. -/
def k := var 1
/-- The third variable. -/
def m := var 2
/-- The index of a sum. -/
def i := var 3

instance {value : Nat} : OfNat Formula value := ⟨.numeral value⟩
instance : Add Formula := ⟨.operator ``HAdd.hAdd⟩
instance : Sub Formula := ⟨.operator ``HSub.hSub⟩
instance : Mul Formula := ⟨.operator ``HMul.hMul⟩
instance : HomogeneousPow Formula := ⟨.operator ``HPow.hPow⟩

/-- The first components of the names of a signature's arithmetic operators. -/
def operators : List Name := [`HAdd, `HSub, `HMul, `HDiv, `HMod, `HPow, `Min, `Max, twoPowName]

/-- The direct parts of a formula. -/
def parts : Formula → List Formula
  | .operator _ left right | .sum left right => [left, right]
  | .call _ args => args
  | _ => []

/-- The number of symbols in `formula`. -/
partial def size (formula : Formula) : Nat :=
  1 + (formula.parts.map size).sum

/-- Whether `formula` has a part that satisfies `isWanted`. -/
partial def has (formula : Formula) (isWanted : Formula → Bool) : Bool :=
  isWanted formula || formula.parts.any (has · isWanted)

/-- Whether `formula` calls `symbol`. -/
def calls (formula : Formula) (symbol : Nat) : Bool :=
  formula.has fun | .call other _ => other == symbol | _ => false

/-- The factors of a product, or else the formula itself. -/
def factors : Formula → List Formula
  | .operator ``HMul.hMul left right => left.factors ++ [right]
  | formula => [formula]

/-- The values of the variables. -/
abbrev Point := Array Nat

/-- The values of `n`, `k` and `m` at which formulas are compared. Most have `k ≤ n`. -/
def grid : Array Point :=
  #[#[5, 2, 3], #[6, 4, 1], #[7, 3, 4], #[4, 1, 2], #[3, 3, 5], #[4, 0, 4], #[6, 1, 3], #[5, 4, 0],
    #[0, 0, 2], #[1, 0, 1], #[2, 1, 4], #[1, 1, 0], #[2, 3, 2], #[1, 4, 3], #[0, 2, 1]]

/-- The points of `grid` with `k ≤ n`. -/
def orderedGrid : Array Point :=
  grid.filter fun point => point[1]! ≤ point[0]!

/-- Whether `values` are not mostly the same, as those of a formula that is nearly always 0 are. -/
def isVaried (values : Array Nat) : Bool :=
  values.toList.eraseDups.length > 4

/-- The value of a formula at `point`, unless a call fails. -/
private partial def value? (samples : Samples) (point : Point) : Formula → OptionT BaseIO Nat
  | .var index => pure point[index]!
  | .numeral value => pure value
  | .operator name left right => do
    let (a, b) := (← value? samples point left, ← value? samples point right)
    return match name with
      | ``HAdd.hAdd => a + b
      | ``HSub.hSub => a - b
      | ``HMul.hMul => a * b
      | _ => a ^ b
  | .call symbol args => do
    let args ← args.mapM (value? samples point)
    let .nat value ← samples.call symbol (args.toArray.map .nat) (stepFactor := 200) | failure
    return value
  | .sum last summand => do
    let indices := List.range ((← value? samples point last) + 1)
    List.sum <$> indices.mapM fun index => value? samples (point.push index) summand

/-- The values of `formula` at `points`, unless a call fails. -/
def values? (formula : Formula) (samples : Samples) (points : Array Point) :
    BaseIO (Option (Array Nat)) :=
  (points.mapM (value? samples · formula)).run

/-- The Lean term of a formula, with the `variables` in the order of `Formula.var`. -/
private partial def toExpr (signature : Signature) (variables : Array Expr) : Formula → MetaM Expr
  | .var index => pure variables[index]!
  | .numeral value => pure (mkNatLit value)
  | .operator name left right => do mkAppM name (← #[left, right].mapM (toExpr signature variables))
  | .call symbol args =>
    return signature.symbols[symbol]!.fn.beta (← args.toArray.mapM (toExpr signature variables))
  | .sum last summand => withLocalDeclD `i Nat.mkType fun index => do
    mkAppM `Finset.sum #[← mkAppM `Finset.range #[← toExpr signature variables (last + 1)],
      ← mkLambdaFVars #[index] (← toExpr signature (variables.push index) summand)]

/-- The closed statement that `left = right`, where `k ≤ n` if it `isOrdered`. -/
def equation (signature : Signature) (left right : Formula) (isOrdered : Bool) : MetaM Expr :=
  withLocalDeclsDND (#[`n, `k, `m].map (·, Nat.mkType)) fun variables => do
    let claim ← mkEq (← left.toExpr signature variables) (← right.toExpr signature variables)
    let body ← if isOrdered then mkArrow (mkNatLE variables[1]! variables[0]!) claim else pure claim
    mkForallFVars variables body (usedOnly := true)

end Formula

end Interesting.Explore
