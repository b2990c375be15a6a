module

public import Lean.Data.Json.Basic
public import Lean.Meta.Basic
import Interesting.Base.Constants
import Interesting.Compat.Declarations
import Lean.Data.Json
import Lean.PrettyPrinter

/-! Prints the definitions and theorems that go into a language model's prompt. -/

open Lean Meta Interesting.Base

namespace Interesting.Worker

/-- The line width of printed declarations. -/
def lineWidth : Nat := 100

/-- The declaration `name` as an object with its `name` and its `text`. Proofs are left out. -/
def printDeclaration (name : Name) : MetaM Json := do
  let signature (name : Name) := return (← PrettyPrinter.ppSignature name).fmt.pretty lineWidth
  let info ← getConstInfo name
  let text ← match info, Compat.writtenBody? (← getEnv) name with
    | .inductInfo { ctors, .. }, _ =>
      pure ("\n  | ".intercalate (s!"inductive {← signature name}" :: (← ctors.mapM signature)))
    | _, some body =>
      let body := (← ppExpr body).pretty lineWidth (indent := 2) (column := 2)
      pure s!"def {← signature name} :=\n  {body}"
    | _, none => pure s!"{if ← isProp info.type then "theorem" else "opaque"} {← signature name}"
  return json% { name: $name, text: $text }

/--
The context of a prompt about `names`. `premises` has the theorems among them, and `functions` the
first `maxFunctions` functions. `definitions` prints those functions, after the types and the
definitions of the same origin that they depend on.
-/
public def promptContext (names : Array Name) (maxFunctions : Nat) : MetaM Json := do
  let env ← getEnv
  let names := names.filter env.contains
  let premises ← names.filterM fun name => do isProp (← getConstInfo name).type
  let functions ← names.filterM fun name => pure (!env.isProjectionFn name) <&&> isFunction name
  let functions := functions.take maxFunctions
  let definitions ← withDependencies functions fun name =>
    pure (sharesOrigin env functions name) <&&>
      (pure (isInductiveCore env name) <||> isFunction name)
  return json% {
    functions: $functions,
    definitions: $(← definitions.reverse.mapM printDeclaration),
    premises: $(← premises.mapM printDeclaration) }

end Interesting.Worker
