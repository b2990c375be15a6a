module

public import Interesting.Explore.Specify.Operation
import Lean.Meta.AppBuilder

/-! A definition that `discover` may add to a theory, and how its source text is written. -/

open Lean Meta Elab Interesting.Base Interesting.Explore

public section

namespace Interesting.Worker

/-- A definition that has not been elaborated yet. -/
structure Draft where
  /-- The definition's full name. -/
  name : Name
  /-- The types of the definition's explicit arguments. -/
  params : Array Expr
  /-- The type of the definition's result. -/
  result : Expr
  /-- The definition's equations, as source text, given the local function that stands for it. -/
  equations : Expr → TermElabM (Array String)
  /-- The laws that the definition may be made for, the best first, given the declared function. -/
  laws : Expr → TermElabM (Array Expr) := fun _ => pure #[]
  /-- Whether the definition is dropped unless tests support one of its `laws`. -/
  needsLaw : Bool := false

/-- One constructor of a type, applied to new variables. -/
structure Case where
  /-- The constructor on its fields. For `Nat`, this is `0` or `n + 1`. -/
  value : Expr
  /-- The constructor's name. -/
  constructor : Name
  /-- The constructor's fields. -/
  fields : Array Expr
  /-- Those of the `fields` that have the type itself. -/
  children : Array Expr

/-- Runs `k` on a new variable for each of `types`. -/
def withVariables {α : Type} (types : Array Expr) (k : Array Expr → TermElabM α) : TermElabM α :=
  types.toList.foldr (β := Array Expr → TermElabM α)
    (fun type next xs => withVariable type (next <| xs.push ·)) k #[]

/-- The result of `k` on each constructor of `type`. Fails unless that is plainly recursive. -/
def forCases {α : Type} (type : Expr) (k : Case → TermElabM α) : TermElabM (Array α) := do
  let .const name levels := type.getAppFn | failure
  let info ← getConstInfoInduct name
  guard (info.isRec && info.numIndices == 0 && info.numNested == 0 && info.all.length == 1)
  info.ctors.toArray.mapM fun constructor => do
    let rec go (value : Expr) (fields : Array Expr) : Nat → TermElabM α
      | count + 1 => do
        let .forallE wanted domain _ .default ← inferType value | failure
        let short := if wanted.toString.length > 1 then .anonymous else wanted
        withVariable domain (fun x => go (value.app x) (fields.push x) count) short
      | 0 => do
        let value := if name != ``Nat then value
          else fields[0]?.elim (mkNatLit 0) (mkNatAdd · (mkNatLit 1))
        k { value, constructor, fields, children := ← ofType type fields }
    go (mkAppN (.const constructor levels) type.getAppArgs) #[]
      (← getConstInfoCtor constructor).numFields

/-- The variable `x` as a pattern, which is `_` unless `body` uses it. -/
def variablePattern (body x : Expr) : MetaM String :=
  if body.containsFVar x.fvarId! then toString <$> x.fvarId!.getUserName else pure "_"

/-- The pattern of `case`, in an equation with this `body`. -/
def Case.pattern (case : Case) (body : Expr) : MetaM String := do
  match case.constructor, (← case.fields.mapM (variablePattern body)).toList with
  | ``Nat.zero, _ => return "0"
  | ``Nat.succ, [n] => return s!"{n} + 1"
  | ``List.nil, _ => return "[]"
  | ``List.cons, [head, tail] => return s!"{head} :: {tail}"
  | name, fields => return " ".intercalate (s!".{name.getString!}" :: fields)

/-- The equation `| args => body`. Each argument is a variable, or the value of `case?`. -/
def equation (args : Array Expr) (body : Expr) (case? : Option Case := none) : MetaM String := do
  let patterns ← args.mapM fun arg =>
    (case?.filter (·.value == arg)).elim (variablePattern body arg) (·.pattern body)
  return s!"| {", ".intercalate patterns.toList} => {← ppOneLine body}"

/-- The name of `op` with `suffix` appended. Fails if that name already has the suffix. -/
def suffixed (op : Operation) (suffix : String) : TermElabM Name := do
  guard (!isPrivateName op.name && !op.name.getString!.contains (suffix.take 3).copy)
  return op.name.appendAfter suffix

/-- The source text of `draft` after its name. `element` is the type variable. -/
def Draft.text (draft : Draft) (element : Expr) : TermElabM String := inNamespaceOf draft.name do
  let type ← mkArrowN draft.params draft.result
  let bound ← bindersText #[element]
  let binder := if type.containsFVar element.fvarId! then s!" {bound}" else ""
  let equations ← withLocalDeclD (.mkSimple draft.name.getString!) type draft.equations
  return "\n  ".intercalate (s!"{binder} : {← ppOneLine type}" :: equations.toList)

end Interesting.Worker
