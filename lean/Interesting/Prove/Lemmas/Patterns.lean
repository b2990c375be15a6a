module

public import Interesting.Prove.Lemmas.Explorer

/-!
Finds the left sides for which an equation would help a goal: its subterms, cut off below a few
functions. In `rev (app (rev xs) [x])`, these include `rev (app a b)` and `app (rev a) b`.
-/

open Lean Meta

namespace Interesting.Prove

/-- A term over variables of the pool. -/
public structure Pattern where
  /-- The term. -/
  term : Expr
  /-- The term's variables, from left to right. -/
  variables : Array Sampled
  /-- How many functions and constructors the term has. -/
  size : Nat
  deriving Inhabited

/-- How many variables a pattern may have. -/
def maxVariables : Nat := 6

/-- Marks `e` as a part that a variable will replace. -/
def hole (e : Expr) : Expr :=
  mkAnnotation `hole e

/-- The ways to keep the top of `e` with at most `budget` functions, each with their number. -/
partial def tops (e : Expr) (budget : Nat) : ProveM (Array (Expr × Nat)) := do
  if budget == 0 then return #[]
  if e.isLambda then
    let variables ← (collectFVars {} e).fvarIds.map Expr.fvar |>.filterM (not <$> isConstant ·)
    return #[(e.replaceFVars variables (variables.map hole), 1)]
  let .const name _ := e.getAppFn | return #[]
  if isConnective (← getEnv) name then return #[]
  let (args, positions) := (e.getAppArgs, ← operandPositions e)
  let mut partials := #[(e.getAppFn, 1)]
  for arg in args, index in *...args.size do
    unless positions.contains index do
      unless ← isConstant arg do return #[]
      partials := partials.map fun (fn, size) => (fn.app arg, size)
      continue
    let choices := #[(hole arg, 0)] ++ (← tops arg (budget - 1))
    partials := partials.flatMap fun (fn, size) => choices.filterMap fun (top, more) =>
      if size + more ≤ budget then some (fn.app top, size + more) else none
  return partials

/-- Replaces the holes of `e` from left to right by `fill`. -/
def fillHoles {m : Type → Type} [Monad m] (fill : Expr → m Expr) : Expr → m Expr
  | e@(.mdata _ inner) => if (annotation? `hole e).isSome then fill inner else fillHoles fill inner
  | .app fn arg => return .app (← fillHoles fill fn) (← fillHoles fill arg)
  | .lam name type body info => return .lam name type (← fillHoles fill body) info
  | .proj name index struct => .proj name index <$> fillHoles fill struct
  | e => pure e

/-- `top` with variables for its holes. Equal holes get one variable, unless `isLinear` is set. -/
def Pattern.of? (top : Expr) (size : Nat) (isLinear : Bool) : RuleM (Option Pattern) := do
  let (_, all) :=
    (fillHoles (m := StateM (Array Expr)) (fun e => do modify (·.push e); pure e) top).run #[]
  let holes := if isLinear then all else all.toList.eraseDups.toArray
  if holes.size > maxVariables then return none
  let some variables ← poolVariables? (← holes.mapM (inferType ·)) | return none
  let fill (e : Expr) : StateM Nat Expr := modifyGet fun count =>
    (variables[if isLinear then count else holes.idxOf e]!.expr, count + 1)
  return some { term := (fillHoles fill top).run' 0, variables, size }

/-- The patterns in `terms` that have one of the user's functions, the most general first. -/
public def patternsIn (terms : Array Expr) (maxSize : Nat) : RuleM (Array Pattern) := do
  let env ← getEnv
  let invented := (← getThe State).functions
  let isInvented (e : Expr) := invented.any (e.isAppOf ·.name)
  let mut (found, seen) := (#[], ({} : ExprSet))
  for term in ← subterms terms do
    let isConstructor := term.getAppFn.constName?.any fun name => (env.find? name).any (·.isCtor)
    let isTruth := term.isEq && term.getArg! 0 == mkConst ``Bool
    if isConstructor || isTruth || !term.isApp || (← inferType term).isForall then continue
    for (top, size) in ← tops term maxSize do
      for isLinear in [true, false] do
        let some pattern ← Pattern.of? top size isLinear | continue
        if pattern.term.eq?.any fun (_, a, b) =>
            a.isFVar || b.isFVar || isInvented a && isInvented b then
          continue
        if seen.contains pattern.term || (← functionsIn #[pattern.term]).isEmpty then continue
        (found, seen) := (found.push pattern, seen.insert pattern.term)
  return found.insertionSort fun a b =>
    a.size < b.size || a.size == b.size && a.variables.size > b.variables.size

/--
Extends `found` so that `pattern` becomes `term`, where `isVariable` tells what may be replaced.
-/
public def matchTerm (isVariable : Expr → Bool) (found : Array (Expr × Expr)) :
    (pattern term : Expr) → Option (Array (Expr × Expr))
  | .app f a, .app g b => matchTerm isVariable found f g >>= (matchTerm isVariable · a b)
  | pattern, term =>
    if !isVariable pattern then if pattern == term then some found else none
    else match found.find? (·.1 == pattern) with
      | some (_, old) => if old == term then some found else none
      | none => some (found.push (pattern, term))

end Interesting.Prove
