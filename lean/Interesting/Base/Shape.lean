module

public import Lean.Meta.Basic
import Lean.Meta.FunInfo

/-! Reads a statement as a tree of names, without its types and instances. -/

open Lean Meta

public section

namespace Interesting.Base

/-- A first-order term without types or implicit arguments. -/
inductive Shape where
  /-- A variable, numbered in the order of first occurrence. -/
  | var (index : Nat)
  /-- A constant applied to its explicit arguments. A numeral has the head `numeralName n`. -/
  | app (head : Name) (args : Array Shape)
  deriving Inhabited, BEq, Hashable

/-- The head of `f x` where `f` is a variable. Its first argument is `f`. -/
def applyName : Name := `apply

/-- The head of the numeral `n`. -/
def numeralName (n : Nat) : Name := .num .anonymous n

/-- The heads in a shape, from left to right and with repeats. -/
partial def Shape.heads : Shape → Array Name
  | .var _ => #[]
  | .app head args => #[head] ++ args.flatMap heads

/--
The shape of `e`. The state lists the variables seen so far. `Bool` and `Prop` are not told apart,
and `≥` and `>` become `≤` and `<`.
-/
private partial def shapeOf (e : Expr) : StateT (Array Expr) (OptionT MetaM) Shape := do
  let e := e.consumeMData
  if let some n := e.nat? then return .app (numeralName n) #[]
  let node (head : Name) (args : List Expr) := Shape.app head <$> args.toArray.mapM shapeOf
  let .const head _ := e.getAppFn | do
    guard e.getAppFn.isFVar
    if e.isApp then return ← node applyName (e.getAppFn :: e.getAppArgs.toList)
    modifyGet fun seen => (.var (seen.idxOf e), if seen.contains e then seen else seen.push e)
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  let args := (e.getAppArgs.zip info.paramInfo).filter fun (_, param) =>
    param.isExplicit && !param.isProp
  match head, (args.toList.map (·.1) : List Expr) with
  | ``Eq, [a, Expr.const ``true _] | ``Decidable.decide, [a] => shapeOf a
  | ``Eq, [a, Expr.const ``false _] | ``Bool.not, [a] => node ``Not [a]
  | ``Iff, args | ``BEq.beq, args => node ``Eq args
  | ``Ne, args => return .app ``Not #[← node ``Eq args]
  | ``Bool.and, args => node ``And args
  | ``Bool.or, args => node ``Or args
  | ``GE.ge, args => node ``LE.le args.reverse
  | ``GT.gt, args => node ``LT.lt args.reverse
  | ``Nat.succ, [a] => return .app ``HAdd.hAdd #[← shapeOf a, .app (numeralName 1) #[]]
  | ``List.toArray, [.app (.const ``List.nil _) _] => node ``Array.empty []
  | _, args => node head args

/-- The shapes of the hypotheses of `statement` and then of its conclusion, if it is first-order. -/
def shapesOf? (statement : Expr) : MetaM (Option (Array Shape)) :=
  forallTelescope statement fun xs conclusion => do
    let hypotheses ← xs.filterMapM fun x => do
      let decl ← x.fvarId!.getDecl
      return if !decl.binderInfo.isInstImplicit && (← isProp decl.type)
        then some decl.type else none
    (((hypotheses.push conclusion).mapM shapeOf).run' #[]).run

end Interesting.Base
