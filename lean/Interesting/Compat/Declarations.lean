module

public import Lean.Data.DeclarationRange
public import Lean.Environment
import Lean.DeclarationRange
import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns

/-! Looks up how and where a declaration was written, in the extensions of an environment. -/

open Lean Elab

namespace Interesting.Compat

/-- The body of the definition `name` as its author wrote it, with recursive calls by name. -/
public def writtenBody? (env : Environment) (name : Name) : Option Expr := do
  let .defnInfo info ← env.find? name | none
  (Structural.eqnInfoExt.find? env name).map (·.value) <|>
    (WF.eqnInfoExt.find? env name).map (·.value) <|> info.value

/-- The position of the decreasing argument, if `name` is defined by structural recursion. -/
public def structuralArgument? (env : Environment) (name : Name) : Option Nat :=
  (Structural.eqnInfoExt.find? env name).map (·.recArgPos)

/-- Whether `name` is defined by well-founded recursion. -/
public def isWellFounded (env : Environment) (name : Name) : Bool :=
  (WF.eqnInfoExt.find? env name).isSome

/-- The functions that are defined by mutual recursion with `name`, and `name` itself. -/
public def mutualGroup (env : Environment) (name : Name) : Array Name :=
  ((Structural.eqnInfoExt.find? env name).map (·.declNames) <|>
    (WF.eqnInfoExt.find? env name).map (·.declNames)).getD #[name]

/--
`env` as a scratch environment, which takes declarations of any name. While a theorem's proof is
elaborated, Lean otherwise takes only names under the theorem's own.
-/
public def scratchEnvironment (env : Environment) : Environment :=
  env.unlockAsync

/--
Whether `e` has a `match` with a case that overlaps an earlier one, such as `| _ =>`. Lean's `grind`
overflows the stack, and ends the process, when it meets such a case beside an equation like
`t = node t t`.
-/
public def mayCrashGrind (env : Environment) (e : Expr) : Bool :=
  e.getUsedConstants.any fun name => (Meta.getMatcherInfoCore? env name).any (!·.overlaps.isEmpty)

/-- Where the declaration `name` starts, if Lean has loaded its source range. -/
public def declarationStart? (env : Environment) (name : Name) : Option Position :=
  (declRangeExt.find? (level := .server) env name).map (·.range.pos)

/-- The line of `declarationStart?`. -/
public def declarationLine? (env : Environment) (name : Name) : Option Nat :=
  (declarationStart? env name).map (·.line)

/--
Whether `env` stores this very `ranges` object for `name`. Each elaboration of a declaration makes
its own object, so this tells it from an equal declaration that stood there before an edit.
-/
public def storesSameRanges (env : Environment) (name : Name) (ranges : DeclarationRanges) : Bool :=
  let stored := declRangeExt.toPersistentEnvExtension.getState (asyncMode := .sync) env
  (stored.find? name).any fun stored => unsafe ptrEq stored ranges

end Interesting.Compat
