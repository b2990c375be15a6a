module

public import Lean.Meta.Basic
import Lean.Meta.FunInfo

/-! Reads a statement as a tree of names, without its types and instances. -/

open Lean Meta

public section

namespace Interesting.Suggest

/-- A term without types. -/
inductive Shape where
  | /-- A variable. -/ var (index : Nat)
  | /-- A constant on its explicit arguments. A numeral's name is a number. -/
    app (head : Name) (args : Array Shape)
  deriving Inhabited, BEq, Hashable

/-- The head that stands for the application of a variable. -/
def applyName : Name := `apply

/-- The heads in it, from left to right. -/
partial def Shape.heads : Shape → Array Name
  | .var _ => #[]
  | .app head args => #[head] ++ args.flatMap heads

/-- `Bool` and `Prop` are one here, and each relation has one direction. -/
private partial def read (e : Expr) : StateT (Array Expr) (OptionT MetaM) Shape := do
  let e := e.consumeMData
  if let some n := e.nat? then return .app (.num .anonymous n) #[]
  let node (head : Name) (args : List Expr) := Shape.app head <$> args.toArray.mapM read
  let .const head _ := e.getAppFn | do
    guard e.getAppFn.isFVar
    if e.isApp then return ← node applyName (e.getAppFn :: e.getAppArgs.toList)
    modifyGet fun seen => (.var (seen.idxOf e), if seen.contains e then seen else seen.push e)
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  let args := (e.getAppArgs.zip info.paramInfo).filter fun (_, param) =>
    param.isExplicit && !param.isProp
  match head, (args.toList.map (·.1) : List Expr) with
  | ``Eq, [a, Expr.const ``true _] | ``Decidable.decide, [a] => read a
  | ``Eq, [a, Expr.const ``false _] | ``Bool.not, [a] => node ``Not [a]
  | ``Iff, args | ``BEq.beq, args => node ``Eq args
  | ``Ne, args => return .app ``Not #[← node ``Eq args]
  | ``Bool.and, args => node ``And args
  | ``Bool.or, args => node ``Or args
  | ``GE.ge, args => node ``LE.le args.reverse
  | ``GT.gt, args => node ``LT.lt args.reverse
  | ``Nat.succ, [a] => return .app ``HAdd.hAdd #[← read a, .app (.num .anonymous 1) #[]]
  | ``List.toArray, [.app (.const ``List.nil _) _] => node ``Array.empty []
  | _, args => node head args

/-- The hypotheses of `statement` and then its conclusion, if it is of the first order. -/
def shapesOf? (statement : Expr) : MetaM (Option (Array Shape)) :=
  forallTelescope statement fun xs conclusion => do
    let hypotheses ← xs.filterMapM fun x => do
      let decl ← x.fvarId!.getDecl
      return if !decl.binderInfo.isInstImplicit && (← isProp decl.type)
        then some decl.type else none
    (((hypotheses.push conclusion).mapM read).run' #[]).run

end Interesting.Suggest
