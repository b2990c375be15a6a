module

public import Interesting.Prove.Goal
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Lean.Meta.CtorRecognizer
import Lean.Meta.Eqns
import Lean.Meta.Instances
import Lean.Meta.Match.MatcherInfo
import Lean.Meta.WHNF

/-! What the prover reads from a function's definition: how it recurses, and what it matches on. -/

open Lean Meta Interesting.Base

public section

namespace Interesting.Prove

/-- How a definition computes. -/
inductive DefinitionKind where
  /-- The function recurses, and its equations say when. -/
  | recursive
  /-- The function recurses with a single equation, which `simp` would unfold for ever. -/
  | looping
  /-- The function only calls others. -/
  | wrapper
  /-- The function does not recurse, but has an `if` or a `match`. -/
  | branching
  /-- The constant is an inductive predicate. -/
  | predicate
  deriving BEq, Inhabited

/-- A function or an inductive predicate that the prover may look into. -/
structure Definition where
  /-- How the definition computes. -/
  kind : DefinitionKind
  /-- The arguments on the left of each of the definition's equations. -/
  patterns : Array (Array Expr) := #[]
  /--
  The equations, if `simp` should get them in place of the definition. It would unfold a function
  that does not recurse, or has a nested `match`, half way, and no lemma would apply to the rest.
  -/
  equations : Array Name := #[]
  deriving Inhabited

/-- Whether `e` has an `if` or a `match`. -/
def hasBranch (env : Environment) (e : Expr) : Bool :=
  e.getUsedConstants.any fun name => name ∈ [``ite, ``dite, ``cond] || isMatcherCore env name

/-- Whether the function `name` calls itself. -/
def isRecursiveFunction (env : Environment) (name : Name) : Bool :=
  (Compat.structuralArgument? env name).isSome || Compat.isWellFounded env name

/-- Describes the constant `name`, if it is a definition or an inductive predicate. -/
def Definition.of? (name : Name) : MetaM (Option Definition) := do
  let env ← getEnv
  if (← getConstInfo name).isInductive then return some { kind := .predicate }
  let some body := Compat.writtenBody? env name | return none
  if ← isInstance name then return none
  let equations := (← try getEqnsFor? name catch _ => pure none).getD #[]
  let patterns ← equations.filterMapM fun equation =>
    return (← getConstInfo equation).type.getForallBody.eq?.map (·.2.1.getAppArgs)
  let kind :=
    if Compat.isWellFounded env name && equations.size == 1 then .looping
    else if isRecursiveFunction env name then .recursive
    else if hasBranch env body then .branching else .wrapper
  let alternatives? :=
    (body.getLambdaBody.getAppFn.constName?.bind (getMatcherInfoCore? env)).map (·.numAlts)
  let isByEquations := kind == .recursive && alternatives?.any (· < equations.size) ||
    kind == .branching && equations.size > 1
  -- `simp` is slow to find that a catch-all case does not apply.
  let equations ← equations.filterM fun equation => do
    forallTelescope (← getConstInfo equation).type fun xs _ =>
      pure (kind == .recursive) <||> xs.allM (not <$> isProof ·)
  return some { kind, patterns, equations := if isByEquations then equations else #[] }

/-- `e` with the instance at its head unfolded, so that `xs ++ ys` is `List.append xs ys`. -/
partial def withoutInstance (e : Expr) : MetaM Expr := do
  let some unfolded ← unfoldProjInst? e | return e
  withoutInstance unfolded.headBeta

/--
The positions of the arguments that change when the function `name` calls itself. A variable at such
a position must be generalised in an induction.
-/
def changingPositions (name : Name) : MetaM (Array Nat) := do
  let env ← getEnv
  let some body := (Compat.writtenBody? env name).filter fun _ => isRecursiveFunction env name
    | return #[]
  let arity := (← getConstInfo name).type.getForallArity
  lambdaTelescope body fun xs body => return (Array.range arity).filter fun index =>
    (Compat.mutualGroup env name).size > 1 || Option.isSome (body.find? fun call =>
      call.isAppOfArity name arity && some (call.getArg! index) != xs[index]?)

/-- The constructor of `e` and its fields. `n + 1` counts as `n.succ`. -/
def constructorFields? (e : Expr) : MetaM (Option (Name × Array Expr)) := do
  if e.isBVar || e.isFVar then return none
  if e.isAppOfArity ``HAdd.hAdd 6 && e.getArg! 0 == Nat.mkType then
    let (n, some (offset + 1)) := (e.getArg! 4, e.appArg!.nat?) | return none
    return some (``Nat.succ, #[if offset == 0 then n else mkNatAdd n (mkNatLit offset)])
  if let some n := e.nat? then
    unless e.getArg! 0 == Nat.mkType do return none
    return some (if n == 0 then (``Nat.zero, #[]) else (``Nat.succ, #[mkNatLit (n - 1)]))
  let some (.ctorInfo info) := e.getAppFn.constName?.bind (← getEnv).find? | return none
  return some (info.name, e.getAppArgs.drop info.numParams)

/-- A subterm whose constructor must be known before a call can be unfolded. -/
structure Blocker where
  /-- The subterm. -/
  term : Expr
  /-- Whether other parts of the call already match the equation that `term` blocks. -/
  isPartial : Bool := false
  deriving Inhabited

/-- The subterms of `term` that keep it from matching `pattern`, or `none` if it never can. -/
private partial def mismatches (pattern term : Expr) :
    OptionT (StateT Bool MetaM) (Array Expr) := do
  let some (wanted, patterns) ← constructorFields? pattern | return #[]
  let some (found, fields) ← constructorFields? term | return #[term]
  guard (wanted == found)
  set true
  (patterns.zip fields).flatMapM fun (pattern, field) => mismatches pattern field

/-- What blocks a call of `definition` with `args`, in the order in which it is matched. -/
def Definition.blockers (definition : Definition) (args : Array Expr) : MetaM (Array Blocker) :=
  definition.patterns.flatMapM fun patterns => do
    let (terms?, isPartial) ←
      ((patterns.zip args).flatMapM fun (pattern, arg) => mismatches pattern arg).run.run false
    return (terms?.getD #[]).map ({ term := ·, isPartial })

/-- The inductive type of `e`, if it has one. -/
def inductiveTypeOf? (e : Expr) : MetaM (Option InductiveVal) := do
  let some (.inductInfo info) := (← whnfR (← inferType e)).getAppFn.constName?.bind (← getEnv).find?
    | return none
  return info

end Interesting.Prove
