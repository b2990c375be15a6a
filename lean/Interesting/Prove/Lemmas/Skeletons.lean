module

public import Interesting.Prove.Lemmas.Patterns

/-!
Many lemmas say that a function sees through a call: `size (mirror t) = size t`, or
`x ∈ merge xs ys ↔ x ∈ xs ∨ x ∈ ys`. Their right sides are made of skeletons: the left side with
something plainer in the place of the call.
-/

open Lean Meta

namespace Interesting.Prove

/-- A pattern in which one call was replaced. -/
public structure Skeleton where
  /-- The variable or the constructor application that stands in the place of the call. -/
  replacement : Expr
  /-- The pattern's term after the replacement. -/
  term : Expr

/-- Whether the type of `x` reduces to `type`. -/
def hasType (type x : Expr) : MetaM Bool :=
  return (← whnfR (← inferType x)) == type

/-- The constructors of `type` that take exactly the `variables`, each applied to them in order. -/
def constructorsOn (type : Expr) (variables : Array Expr) : MetaM (Array Expr) := do
  let .const name levels := type.getAppFn | return #[]
  let some info ← isInductive? name | return #[]
  info.ctors.toArray.filterMapM fun name => OptionT.run do
    guard ((← getConstInfoCtor name).numFields == variables.size && info.numIndices == 0)
    let mut (applied, left) := (mkAppN (.const name levels) type.getAppArgs, variables)
    for _ in variables do
      let wanted ← whnfR (← inferType applied).bindingDomain!
      let some x ← left.findM? (hasType wanted ·) | failure
      (applied, left) := (applied.app x, left.erase x)
    return applied

/-- The skeletons of `pattern`, for each call of a user's function with another type. -/
public def Pattern.skeletons (pattern : Pattern) : RuleM (Array Skeleton) := do
  let (own, functions) := (← inferType pattern.term, (← readThe Context).given.functions)
  (← subterms #[pattern.term]).pop.flatMapM fun call => do
    let type ← whnfR (← inferType call)
    unless type != own && call.getUsedConstants.any functions.contains do return #[]
    let variables := (pattern.variables.map (·.expr)).filter (·.occurs call)
    let plain ← variables.filterM (hasType type ·)
    let built ← if variables.size < 2 then pure #[] else constructorsOn type variables
    return (plain ++ built).map fun replacement =>
      { replacement, term := pattern.term.replace (if · == call then replacement else none) }

end Interesting.Prove
