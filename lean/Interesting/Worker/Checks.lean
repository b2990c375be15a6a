module

public import Interesting.Search.TextCandidates
public import Lean.Elab.Command
import Interesting.Base.Constants
import Interesting.Base.Text
import Interesting.Guard
import Interesting.Prove.Kernel
import Interesting.Prove.Tactic
import Interesting.Test

/-!
The worker's jobs on one statement or definition. Each replies with a JSON object, which has
the fields `reason` and `detail` if the input is rejected.
-/

open Lean Meta Elab Interesting.Base Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- The reply that rejects an input. -/
public def rejected (reason : Reason) (detail : String) : Json :=
  json% { reason: $reason, detail: $detail }

/-- The reply that accepts `statement`, with its encoding for the Rust core. -/
def accepted (statement : Extract.Statement) : Json :=
  json% { encoded: $(statement.encoded.data.map (·.toNat)) }

/-- Runs `k` on the statement `text`, or replies with why the text is not a statement. -/
public def withStatement (text : String) (trusted : Bool) (trust : Guard.Trust)
    (k : Extract.Statement → TermElabM Json) : TermElabM Json := do
  match ← readStatement text trusted trust with
  | .ok statement => k statement
  | .error { reason, detail } => return rejected reason detail

/-- Elaborates the statement `text`, and encodes it for the Rust core. -/
public def encodeStatement (text : String) (trusted : Bool) (trust : Guard.Trust) :
    TermElabM Json :=
  withStatement text trusted trust (pure <| accepted ·)

/-- The constants that nearly every statement mentions, and that make none relevant. -/
def ubiquitousConstants : List Name :=
  [``Eq, ``Ne, ``Iff, ``And, ``Or, ``Not, ``Exists, ``True, ``False, ``ite, ``dite,
   ``Bool, ``Bool.true, ``Bool.false, ``Decidable, ``Decidable.decide, ``DecidableEq, ``OfNat.ofNat]

/--
Whether `statement` mentions one of the constants `context`. Number types and operators count only
if `context` has nothing else.
-/
def isRelevant (statement : Expr) (context : Array Name) : MetaM Bool := do
  let env ← getEnv
  let names ← context.filterM fun name =>
    pure (name ∉ ubiquitousConstants) <&&> not <$> isInstance name
  let specific := names.filter fun name =>
    name ∉ [``Nat, ``Int] && !(env.getProjectionFnInfo? name).any fun info =>
      info.fromClass && (originOf env name).any (·.getRoot == `Init)
  return statement.getUsedConstants.any (if specific.isEmpty then names else specific).contains

/-- On how many cases a statement is tested for its reward. -/
def rewardCases : Nat := 100

/-- Why `statement` is false or vacuous, or else on how many cases it has held. -/
def testForReward (statement : Expr) : TermElabM (Except Rejection Nat) := do
  let statement := atLowestUniverse statement
  let test : Test.TestM (Except Rejection Nat) := do
    match ← Test.test statement rewardCases 0 with
    | .refuted property values =>
      let detail ← counterexampleText (← property.counterexample values)
      return .error { reason := .false, detail }
    | .tooFewCases why (neverApplies := true) =>
      return .error { reason := .vacuous, detail := ← (← addMessageContext why).toString }
    | .passed cases => return .ok cases
    | _ => return .ok 0
  let tester : Test.Tester :=
    { compiler := { approximateQuantifiers := false }, stressDivisor := Test.lightDivisor }
  match ← test.run' tester with
  | .ok 0 =>
    let some reason ← contradictedPart? statement | return .ok 0
    return .error { reason, detail := "a simple tactic finds a contradiction" }
  | verdict => return verdict

/--
Like `encodeStatement`, but rejects a statement that is irrelevant to the premises and definitions
`given`, restates one of them, or is trivial, as in appendix C.1.2 of the paper. With `tests`, it
first rejects one that is false or vacuous, and the reply says on how many cases it has held.
-/
public def screenStatement (text : String) (given : Array Name) (tests : Bool) : TermElabM Json :=
  withStatement text (trusted := false) {} fun statement => do
    let cases ← match ← if tests then testForReward statement.type else pure (.ok 0) with
      | .ok cases => pure cases
      | .error { reason, detail } => return rejected reason detail
    let env ← getEnv
    let infos := given.filterMap (env.find? ·)
    let theorems ← infos.filterM (isProp ·.type)
    let context := infos.flatMap fun info => info.type.getUsedConstants.push info.name
    unless ← isRelevant statement.type context do return json% { reason: $Reason.irrelevant }
    let restated? ← theorems.findM? fun premise => do
      let covers : MetaM Bool := do (← Index.add {} (.constant premise.name)).covers statement.type
      return (← tryWithin screenHeartbeats covers).getD false
    if let some premise := restated? then return rejected .known premise.name.toString
    if let some tactic ← simpleProof? statement.type then return rejected .trivial tactic
    return (accepted statement).setObjVal! "tests" cases

/--
Checks the untrusted definitions `texts` in turn. Replies with the first error, or else with the
`name` of the last one, whether it is a `function`, and the constants that it `mentions`.
-/
public def checkDefinitions (scope : Command.Scope) (texts : Array String) : MetaM Json := do
  let check (_ : Name) (text : String) : ExceptT String CoreM Name := do
    let (name, stx) ← ExceptT.mk (pure ((Guard.definition (← getEnv) text).mapError (·.message)))
    let after ← runCommand scope text stx
    checkAxioms after.env name
    setEnv after.env
    return name
  match ← (texts.foldlM check .anonymous).run with
  | .error errors => return rejected .refused errors
  | .ok name =>
    let mentions := (← getConstInfo name).type.getUsedConstants ++ constantsOf (← getEnv) name
    return json% { name: $name, function: $(← isFunction name), mentions: $mentions }

/-- A tactic that `lookUp` tries. -/
structure LibraryTactic where
  /-- The tactic's text. -/
  tactic : String
  /-- The tactic's heartbeat limit. -/
  heartbeats : Nat

/-- The tactics that `lookUp` tries, in order. -/
def libraryTactics : List LibraryTactic := [
  { tactic := "omega", heartbeats := 2000 }, { tactic := "simp_all", heartbeats := 2000 },
  { tactic := "grind", heartbeats := 5000 }, { tactic := "exact?", heartbeats := 200000 }]

/--
Like `encodeStatement`, but the reply's `detail` also has a tactic that proves the statement from
the library alone, or is empty if none does.
-/
public def lookUp (text : String) : TermElabM Json :=
  withStatement text (trusted := false) {} fun statement =>
    withNamedBinders statement.type fun _ conclusion => do
      let found? ← libraryTactics.findSomeM? fun { tactic, heartbeats } =>
        withoutModifyingElabState do
          let goal ← mkGoal conclusion
          let some [] ← runTactic? tactic [goal] heartbeats | return none
          if tactic != "exact?" then return tactic
          return some s!"exact {← ppFullNames (← instantiateMVars (.mvar goal))}"
      return (accepted statement).setObjVal! "detail" (found?.getD "")

end Interesting.Worker
