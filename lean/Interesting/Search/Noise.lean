module

public import Interesting.Search.Screen
public import Interesting.Test
public import Lean.Meta.Tactic.Simp.SimpTheorems
import Lean.Meta.Tactic.Simp.Main

/-! Recognises laws that are true, and that nobody would write down. -/

open Lean Meta Interesting.Test

namespace Interesting.Search

/-- The proposition that `e` succeeds, if it is a call that returns an `Option` or an `Except`. -/
def succeeds? (e : Expr) : OptionT MetaM Expr := do
  guard (← not <$> isConstructorApp e)
  let type ← whnfR (← inferType e)
  guard (type.isAppOf ``Option || type.isAppOf ``Except)
  mkEq (← mkAppM (if type.isAppOf ``Option then ``Option.isSome else ``Except.isOk) #[e])
    (toExpr true)

/-- The proposition that the arguments of `a` and `b` differ, if these call one function. -/
def argumentsDiffer? (a b : Expr) : OptionT MetaM Expr := do
  guard (a.getAppFn == b.getAppFn && a.getAppNumArgs == b.getAppNumArgs)
  let #[(x, y)] := (a.getAppArgs.zip b.getAppArgs).filter fun (x, y) => x != y | failure
  guard (← not <$> isProof x <&&> not <$> isType x <&&> (!·.isForall) <$> inferType x)
  return mkNot (← mkEq x y)

/--
Whether `statement` equates two calls that can fail, and hardly any test case has them succeed on
different arguments.
-/
public def bothSidesFail (tester : SharedTester) (statement : Expr) : MetaM Bool := do
  let some restricted ← forallTelescope statement fun xs conclusion => OptionT.run do
      let some (_, left, right) := conclusion.eq? | failure
      let succeeds ← succeeds? right *> succeeds? left
      let hypotheses := (← optional (argumentsDiffer? left right)).toArray.push succeeds
      mkForallFVars xs (← mkArrowN hypotheses conclusion)
    | return false
  return (← tester.testLightly restricted) matches .tooFewCases ..

/-- The least value at which a sharp bound must be met exactly. -/
def minSharpValue : Nat := 4

/--
Whether `statement` is an inequality of numbers that tests find met exactly only on the smallest
values, such as `height < 2 ^ size`. With `onlyPowers`, its bound must be a power.
-/
public def isSlackBound (tester : SharedTester) (statement : Expr) (onlyPowers : Bool) :
    MetaM Bool := do
  let some slack ← forallTelescope statement fun xs conclusion => OptionT.run do
      guard (conclusion.isAppOfArity ``LE.le 4 || conclusion.isAppOfArity ``LT.lt 4)
      let (low, high) := (conclusion.appFn!.appArg!, conclusion.appArg!)
      guard (conclusion.getArg! 0 == Nat.mkType && low.hasFVar)
      guard (!onlyPowers || high.isAppOfArity ``HPow.hPow 6)
      let stronger := mkApp2 conclusion.appFn!.appFn! (mkNatAdd low (mkNatLit 1)) high
      mkForallFVars xs (← mkArrow (mkNatLE (mkNatLit minSharpValue) high) stronger)
    | return false
  return (← tester.testLightly slack) matches .passed _

/--
Whether `statement` assumes that two variables are equal, and so is a simpler one in disguise.
-/
public def equatesVariables (statement : Expr) : MetaM Bool :=
  forallTelescope statement fun xs _ => xs.anyM fun x =>
    return (← inferType x).eq?.any fun (_, a, b) => a.isFVar && b.isFVar

/-- The sides of `p`, if it is an equation or an equivalence. -/
public def sides? (p : Expr) : Option (Expr × Expr) :=
  p.iff? <|> p.eq?.map (·.2)

/-- The conjectures that serve as rewrite rules. -/
public structure RewriteRules where
  /-- The rules, each under the name of its conjecture. -/
  theorems : SimpTheorems := {}
  /-- The names of those that are equivalences. -/
  equivalences : NameSet := {}

/-- `rules` with `statement`, if that is an equation or an equivalence without hypotheses. -/
public def RewriteRules.add (rules : RewriteRules) (name : Name) (statement : Expr) :
    MetaM RewriteRules := do
  let isRule ← forallTelescope statement fun xs conclusion => do
    let some (left, right) := sides? conclusion | return false
    pure (!left.isFVar && !left.occurs right) <&&> xs.allM fun x =>
      pure (x.occurs left || !x.occurs right) <&&> not <$> isProof x <||>
        return (← x.fvarId!.getBinderInfo).isInstImplicit
  unless isRule do return rules
  let isEquivalence := statement.getForallBody.isAppOf ``Iff
  return {
    -- No term that these rules build is kept, so they need no proofs.
    theorems := ← rules.theorems.add (.other name) #[] (mkApp (mkConst ``lcProof) statement)
    equivalences := if isEquivalence then rules.equivalences.insert name else rules.equivalences }

/-- How many steps rewriting one statement may take. -/
def maxRewriteSteps : Nat := 300

/--
Whether one of `rules` rewrites `statement` to `a = a`, or to an instance of `accepted`, or to one
that mentions none of `functions`. The last counts only if the rule is an equivalence, or
`statement` has hypotheses: an equation with a library's function would otherwise leave no other
law.
-/
public def followsByRewriting (rules : RewriteRules) (accepted : Index) (functions : Array Name)
    (statement : Expr) : MetaM Bool := do
  let context ←
    Simp.mkContext { Simp.neutralConfig with maxSteps := maxRewriteSteps } #[rules.theorems]
  let some (rewritten, rule) ← observing? <| forallTelescope statement fun xs conclusion => do
      let (result, { usedTheorems, .. }) ← simp conclusion context
      let #[rule] := usedTheorems.toArray | failure
      return (← mkForallFVars xs result.expr, rule.key)
    | return false
  let isReflexive := (sides? rewritten.getForallBody).any fun (a, b) => a == b
  let isAboutOthers := pure (!rewritten.getUsedConstants.any functions.contains) <&&>
    (pure (rules.equivalences.contains rule) <||> forallTelescope rewritten fun xs _ =>
      xs.anyM fun x => return !(← x.fvarId!.getBinderInfo).isInstImplicit && (← isProof x))
  pure (rewritten != statement) <&&>
    (pure isReflexive <||> isAboutOthers <||> accepted.covers rewritten)

end Interesting.Search
