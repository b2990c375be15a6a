module

public import Interesting.Explore.Propose.Proposer
public import Interesting.Explore.Specify.Operation
import Interesting.Explore.Render
import Lean.Meta.AppBuilder
import Lean.Meta.CollectFVars

/-!
What all kinds of specification share. A kind lists, from types alone, the forms that a law could
have. They are tested when the search reaches the candidate, which is then the first that holds.
-/

open Lean Meta Interesting.Test

public section

namespace Interesting.Explore

/-- What the kinds of specification read. -/
structure Specifier where
  /-- The functions and theorems that are explored. -/
  context : Context
  /-- The type variable and its instances. -/
  signature : Signature
  /-- The search's tester. -/
  tester : SharedTester
  /-- The user's functions and predicates. -/
  operations : Array Operation
  /-- The predicates of one argument that hold of many values. -/
  invariants : Array Operation := #[]

/-- The monad in which specifications are listed. -/
abbrev SpecifyM := ReaderT Specifier (StateRefT (Array Candidate) MetaM)

/-- The user's functions and predicates. -/
def operations : SpecifyM (Array Operation) :=
  return (← read).operations

/-- Whether another operation with the same result type is defined by `op`. -/
def Operation.isInternal (op : Operation) : SpecifyM Bool := do
  let env ← getEnv
  return (← operations).any fun other => other.result == op.result && other.calls op env

/-- The statement that `conclusion` follows from `hypotheses`, for all values of its variables. -/
def Specifier.close (specifier : Specifier) (hypotheses : Array Expr) (conclusion : Expr) :
    MetaM Expr := do
  let body ← mkArrowN hypotheses conclusion
  let used := (← (collectFVars {} body).addDependencies).fvarIds
  let variables := (← sortFVarIds used).map Expr.fvar
  specifier.signature.close
    (← mkForallFVars (variables.filter (!specifier.signature.params.contains ·)) body)

/-- The tester's verdict on `conclusion` under `hypotheses`. -/
def Specifier.test (specifier : Specifier) (hypotheses : Array Expr) (conclusion : Expr) :
    MetaM Verdict := do
  specifier.tester.test (← specifier.close hypotheses conclusion)

/-- The forms that one law could have. -/
structure Forms where
  /-- The conclusions, the strongest or the most natural first. -/
  conclusions : Array Expr
  /-- The hypotheses that every form has. -/
  assumed : Array Expr := #[]
  /-- Sets of further hypotheses, of which the law gets the first that is enough. -/
  conditions : Array (Array Expr) := #[]

/-- The further hypotheses of all forms together. -/
def Forms.allConditions (forms : Forms) : Array Expr :=
  forms.conditions.flatten.toList.eraseDups.toArray

/-- The statement of the first of `forms` that holds in tests. -/
def Specifier.firstThatHolds? (specifier : Specifier) (forms : Forms) : MetaM (Option Expr) := do
  let { conclusions, assumed, conditions } := forms
  conclusions.findSomeM? fun conclusion => do
    -- Most conclusions are false whatever is assumed, and one test shows that.
    if (← specifier.test (assumed ++ forms.allConditions) conclusion) matches .refuted .. then
      return none
    (#[#[]] ++ conditions).findSomeM? fun extra => do
      let statement ← specifier.close (assumed ++ extra) conclusion
      return if (← specifier.tester.test statement) matches .passed _ then some statement else none

/-- Adds a candidate about the constants of `subject`. Later, `find` gives its statement, if any. -/
def offerSearch (subject : Expr) (cost : Nat) (find : Specifier → MetaM (Option Expr))
    (isExpected := false) : SpecifyM Unit := do
  let (specifier, context, instances) := (← read, ← getLCtx, ← getLocalInstances)
  let { focus, helpers, .. } := specifier.context
  unless subject.getUsedConstants.any (focus ++ helpers).contains do return
  let statement := withLCtx context instances do (← find specifier).getDM failure
  modify (·.push { statement, cost, isExpected })

/--
Adds the first of `forms` that holds as a candidate. If none holds and the law `isExpected`, the
candidate is the first conclusion under all conditions, and may be shown as a near miss.
-/
def offer (forms : Forms) (cost : Nat) (isExpected := false) : SpecifyM Unit := do
  let some first := forms.conclusions[0]? | return
  offerSearch (← mkArrowN forms.assumed first) cost (isExpected := isExpected) fun specifier => do
    if let some statement ← specifier.firstThatHolds? forms then return statement
    if isExpected then specifier.close (forms.assumed ++ forms.allConditions) first else return none

/-- The invariants of `terms` as conditions: each invariant alone, and then all together. -/
def invariantsOf (terms : Array Expr) : SpecifyM (Array (Array Expr)) := do
  let each ← (← read).invariants.mapM fun invariant => do
    (← invariant.callsOn terms).mapM (asProp ·)
  let each := each.filter (!·.isEmpty)
  return if each.size > 1 then each.push each.flatten else each

end Interesting.Explore
