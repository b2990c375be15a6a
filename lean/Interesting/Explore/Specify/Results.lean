module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Specify.Values
import Lean.Meta.AppBuilder

/-! Proposes how the result of one function relates to its input, and to a longer input. -/

open Lean Meta

namespace Interesting.Explore

/-- Proposes what is known of the outputs of a function that can fail, once it has succeeded. -/
public def postconditions : SpecifyM Unit := do
  for op in (← operations).filter (successType? ·.result |>.isSome) do
    op.withCall [] fun args call => withOutputs call fun succeeds outputs => do
      let conditions ← invariantsOf args
      for output in outputs do
        for input in args do
          let (type, inputType) := (← typeOf output, ← typeOf input)
          if inputType.app1? ``List == some type then
            let member ← mkAppM ``Membership.mem #[input, output]
            offer { conclusions := #[member], assumed := succeeds } Cost.sideSpecification
          if type.isConstOf ``Nat && inputType.isConstOf ``Nat then continue
          for after in ← measures output do
            for before in ← measures input do
              -- Between different types, only an exact count is a specification.
              let conclusions ← if type != inputType then pure #[← mkEq after before]
                else if after.getAppFn != before.getAppFn then pure #[]
                else pure #[← mkEq after before, ← mkEq (mkNatAdd after (mkNatLit 1)) before,
                  ← mkLt after before, ← mkLe after before]
              offer { conclusions, assumed := succeeds, conditions } Cost.sideSpecification

/-- Proposes that a function which threads a state through `xs ++ ys` runs `xs`, and then `ys`. -/
def sequencing (op : Operation) (slot : Nat) (args : Array Expr) (call more : Expr) :
    SpecifyM Unit := do
  let state := valueType op.result
  let longer := op.fn.beta (args.set! slot (← mkAppM ``HAppend.hAppend #[args[slot]!, more]))
  for position in (op.slots state).filter (· != slot) do
    let goOn (next : Expr) := op.fn.beta ((args.set! slot more).set! position next)
    let right ← if state == op.result then pure (goOn call) else withVariable state fun next => do
      let continuation := (← mkLambdaFVars #[next] (goOn next)).eta
      mkAppM (op.result.getAppFn.constName! ++ `bind) #[call, continuation]
    offer { conclusions := #[← mkEq longer right] } Cost.sideSpecification

/-- Proposes that a parser which has succeeded leaves any further input unread. -/
def extension (op : Operation) (slot : Nat) (args : Array Expr) (call more : Expr) :
    SpecifyM Unit :=
  withOutputs call fun succeeds outputs => do
    let (#[equation], some rest) := (succeeds, (← ofType op.params[slot]! outputs).back?) | return
    if outputs.size == 1 then return
    let extended (e : Expr) : MetaM Expr := do
      return equation.replaceFVar e (← mkAppM ``HAppend.hAppend #[e, more])
    let conclusion ← mkEq (← extended args[slot]!).appFn!.appArg! (← extended rest).appArg!
    offer { conclusions := #[conclusion], assumed := succeeds } Cost.minorSpecification

/-- Proposes what a function does on `xs ++ ys`. -/
public def concatenations : SpecifyM Unit := do
  for op in (← operations).filter (!·.takesProof) do
    op.withCall [] fun args call => do
      for (type, slot) in op.params.zipIdx.filter (isSequence ·.1) do
        withVariable type fun more => do
          sequencing op slot args call more
          extension op slot args call more

end Interesting.Explore
