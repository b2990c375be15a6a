module

public import Interesting.Worker.Invent.Draft
import Lean.Meta.AppBuilder

/-! Drafts new functions from old ones: iterates, sums, accumulator versions and composites. -/

open Lean Meta Elab Interesting.Base Interesting.Explore

namespace Interesting.Worker

/-- The draft of a function whose last argument counts how often `step` is applied to `start`. -/
def iteration (name : Name) (params : Array Expr) (result : Expr) (start : Array Expr → Expr)
    (step : Array Expr → Expr → Expr) : Draft := {
  name, params := params.push Nat.mkType, result
  equations := fun self => withVariables params fun args => forCases Nat.mkType fun case =>
    let body := case.children[0]?.elim (start args) (step args <| mkAppN self <| args.push ·)
    equation (args.push case.value) body case }

/-- Applies `op` a number of times to its argument at `slot`. -/
public def iterate (op : Operation) (slot : Nat) : TermElabM Draft := do
  guard (op.params[slot]! == op.result && op.onlySlot? op.result == slot)
  let draft := iteration (← suffixed op "Iter") op.params op.result (·[slot]!)
    fun args last => op.fn.beta (args.set! slot last)
  return { draft with
    laws := fun self => withVariables (op.params ++ #[Nat.mkType, Nat.mkType]) fun xs => do
      let (args, m, n) := (xs.take op.params.size, xs[xs.size - 2]!, xs.back!)
      let twice := mkAppN self ((args.set! slot (mkAppN self (args.push m))).push n)
      return #[← mkForallFVars xs (← mkEq twice (mkAppN self (args.push (mkNatAdd m n))))] }

/-- Iterates the branching constructor of `type` from its empty one, which gives perfect trees. -/
public def perfectTree (type : Expr) : TermElabM Draft := do
  let cases ← forCases type fun case => do
    let labels := case.fields.filter (!case.children.contains ·)
    let child := mkLambdaFVars (labels ++ case.children) case.value
    return (case, ← labels.mapM (typeOf ·), ← child)
  let some (empty, _) := cases.find? (·.1.fields.isEmpty) | failure
  let some (branch, labels, build) := cases.find? (·.1.children.size > 1) | failure
  return iteration (branch.constructor.getPrefix ++ `perfect) labels type (fun _ => empty.value)
    fun args last => build.beta (args ++ Array.replicate branch.children.size last)

/-- Sums `op` over the numbers below its argument at `slot`, or over that argument's subtrees. -/
public def partialSum (op : Operation) (slot : Nat) : TermElabM Draft := do
  guard (op.result.isConstOf ``Nat)
  let type := op.params[slot]!
  return {
    name := ← suffixed op (if (op.slots type).size > 1 then s!"Sum{slot + 1}" else "Sum")
    params := op.params, result := op.result
    equations := fun self => withVariables op.params fun args => forCases type fun case => do
      let own := if type.isConstOf ``Nat then case.children else #[case.value]
      let terms := case.children.map (mkAppN self <| args.set! slot ·) ++
        own.map (op.fn.beta <| args.set! slot ·)
      let body := if case.children.isEmpty then mkNatLit 0 else terms.foldl mkNatAdd terms[0]! 1
      equation (args.set! slot case.value) body case }

/-- The operands of `e`, as nested applications of the binary `operator`. -/
partial def operandsOf (operator : Name) (e : Expr) : Array Expr :=
  if e.isAppOfArity operator 6 then
    operandsOf operator e.appFn!.appArg! ++ operandsOf operator e.appArg!
  else #[e]

/-- `e` joined with `acc` by `operator`, where a call of `op` becomes one of `self`. -/
partial def accumulate (op : Operation) (operator : Name) (self e acc : Expr) : MetaM Expr := do
  if e.isAppOf op.name then return mkApp2 self e.appArg! acc
  if e.isAppOfArity ``List.cons 3 then
    return e.appFn!.app (← accumulate op operator self e.appArg! acc)
  if e.isAppOf ``List.nil || e.nat? == some (operator == ``HMul.hMul).toNat then return acc
  let parts := operandsOf operator e
  if parts.size == 1 then
    guard (!e.getUsedConstants.contains op.name)
    return ← mkAppM operator #[e, acc]
  -- Numbers commute, so the calls can come last, in tail position.
  let (calls, others) := parts.partition (·.isAppOf op.name)
  (if operator == ``HAppend.hAppend then parts else calls ++ others).foldrM
    (accumulate op operator self) acc

/-- The version of `op` that collects its result in an accumulator, with `operator`. -/
public def accumulator (op : Operation) (operator : Name) : TermElabM Draft := do
  let #[type] := op.params | failure
  guard (op.result.isAppOf (if operator == ``HAppend.hAppend then ``List else ``Nat))
  return {
    name := ← suffixed op "Acc", params := #[type, op.result], result := op.result
    equations := fun self => forCases type fun case =>
      withVariable op.result (wanted := `acc) fun acc => do
        let some body ← unfoldDefinition? (op.fn.beta #[case.value]) | failure
        guard (case.children.isEmpty || body.getUsedConstants.contains op.name)
        let body ← accumulate op operator self (← Core.betaReduce body) acc
        equation #[case.value, acc] body case
    laws := fun self => withVariables #[type, op.result] fun xs => do
      let joined ← mkAppM operator #[op.fn.beta #[xs[0]!], xs[1]!]
      return #[← mkForallFVars xs (← mkEq (mkAppN self xs) joined)] }

/-- The function `outer`, which is called `outerName`, applied to the result of `inner`. -/
public def composite (inner : Operation) (outerName : Name) (outer : Expr → MetaM Expr) :
    TermElabM Draft := do
  let result ← withVariables inner.params fun args => do typeOf (← outer (inner.fn.beta args))
  return {
    name := ← suffixed inner outerName.getString!.capitalize, params := inner.params, result
    equations := fun _ => withVariables inner.params fun args =>
      return #[← equation args (← outer (inner.fn.beta args))] }

end Interesting.Worker
