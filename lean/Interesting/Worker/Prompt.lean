module

public import Interesting.Explore.Context
import Interesting.Search.Wording
import Lean.PrettyPrinter

/-! Prints what a language model must know of a context. -/

open Lean Meta

namespace Interesting.Suggest

def printed (name : Name) : MetaM Json := do
  let signature (name : Name) := return (← PrettyPrinter.ppSignature name).fmt.pretty 100
  let info ← getConstInfo name
  let text ← match info, writtenBody? (← getEnv) name with
    | .inductInfo { ctors, .. }, _ =>
      pure ("\n  | ".intercalate (s!"inductive {← signature name}" :: (← ctors.mapM signature)))
    | _, some body => pure s!"def {← signature name} :=\n  {(← ppExpr body).pretty 100 2 2}"
    | _, none => pure s!"{if ← isProp info.type then "theorem" else "opaque"} {← signature name}"
  return json% { name: $name, text: $text }

/--
Of `names`, the theorems as `premises`, and the first `most` functions as `functions`. `definitions`
has those, with the types and the definitions beside them that they rest on.
-/
public def brief (names : Array Name) (most : Nat) : MetaM Json := do
  let env ← getEnv
  let names := names.filter env.contains
  let premises ← names.filterM fun name => do isProp (← getConstInfo name).type
  let functions :=
    (← names.filterM fun name => pure (!env.isProjectionFn name) <&&> isFunction name).take most
  let under ← functionsUnder functions fun name =>
    pure (isBeside env functions name) <&&> (pure (isInductiveCore env name) <||> isFunction name)
  return json% {
    functions: $functions,
    definitions: $(← under.reverse.mapM printed),
    premises: $(← premises.mapM printed) }

end Interesting.Suggest
