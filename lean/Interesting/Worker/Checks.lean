module

public import Lean.Elab.Command
import Interesting.Guard
import Interesting.Search.TextCandidates
import Interesting.Prove.Kernel

/-!
What a worker says of one statement: whether it earns a reward, a proof proves it, or the library
has it.
-/

open Lean Meta Elab

namespace Interesting.Suggest

/-- Runs `k` on the statement `text`, or replies with why it is none. -/
def withStatement (text : String) (trusted : Bool) (k : Extract.Conjecture → TermElabM Json) :
    TermElabM Json := do
  match ← readStatement text trusted with
  | .ok read => k read
  | .error (reason, detail) => return json% { reason: $reason, detail: $detail }

def accepted (read : Extract.Conjecture) : Json :=
  json% { encoded: $(read.encoded.data.map (·.toNat)) }

/-- The statement `text` for the core. -/
public def encodeStatement (text : String) : TermElabM Json :=
  withStatement text false (pure <| accepted ·)

/-- What nearly every statement mentions. -/
def commonplaces : List Name :=
  [``Eq, ``Ne, ``Iff, ``And, ``Or, ``Not, ``Exists, ``True, ``False, ``ite, ``dite,
   ``Bool, ``Bool.true, ``Bool.false, ``Decidable, ``Decidable.decide, ``DecidableEq, ``OfNat.ofNat]

/--
Whether `statement` shares a name with `context`. Numbers and operators count only if that has
nothing else.
-/
def isRelevant (statement : Expr) (context : Array Name) : MetaM Bool := do
  let env ← getEnv
  let names ← context.filterM fun name => pure (name ∉ commonplaces) <&&> not <$> isInstance name
  let specific := names.filter fun name =>
    name ∉ [``Nat, ``Int] && !(env.getProjectionFnInfo? name).any fun info =>
      info.fromClass && (homeOf env name).any (·.getRoot == `Init)
  return statement.getUsedConstants.any (if specific.isEmpty then names else specific).contains

/--
Screens `text` against the premises and definitions `given`, as in the paper's appendix C.1.2.
-/
public def screenStatement (text : String) (given : Array Name) : TermElabM Json :=
  withStatement text false fun read => do
    let (env, statement) := (← getEnv, read.statement)
    let infos := given.filterMap (env.find? ·)
    let theorems ← infos.filterM (isProp ·.type)
    let context := infos.flatMap fun info => info.type.getUsedConstants.push info.name
    unless ← isRelevant statement context do return json% { reason: "irrelevant" }
    let restated? ← theorems.findM? fun premise => do
      let covers : MetaM Bool := do (← Index.add {} (.inl premise.name)).covers statement
      return (← attempt 20000 covers).getD false
    if let some premise := restated? then return json% { reason: "known", detail: $premise.name }
    if let some tactic ← simpleProof? statement then
      return json% { reason: "trivial", detail: $tactic }
    return accepted read

/--
Checks `proof` of `text` as the theorem `name`, and replies with its declaration and what it cites.
-/
public def verifyProof (scope : Command.Scope) (name : Name) (text proof : String)
    (trusted : Bool) : TermElabM Json := do
  let env ← getEnv
  let refusal (reason detail : String) := json% { reason: $reason, detail: $detail }
  match parseStatement env text trusted, (Guard.proof env proof).mapError (·.message) with
  | .error message, _ | _, .error message => return refusal "refused" message
  | .ok statementSyntax, .ok proofSyntax => withStatement text trusted fun read => do
    -- A comment that one of them opens could hide a part of the other from the guard.
    let isAdmitted (command : Syntax) := command.isOfKind ``Parser.Command.declaration &&
      command[1][2][0].getNumArgs == 0 && command[1][2][1][1].structEq statementSyntax &&
      command[1][3][1].structEq proofSyntax && command[1][3][3].isNone
    let declaration := s!"theorem {name} :\n    {text} := {proof}"
    match ← declare scope declaration name read.statement isAdmitted with
    | .error errors => return refusal "unproved" errors
    | .ok (_, cites) => return json% { declaration: $declaration, cites: $cites }

/--
Checks the definitions `texts` in turn, and replies with the first error or with the last one.
-/
public def checkDefinitions (scope : Command.Scope) (texts : Array String) : MetaM Json := do
  let check (_ : Name) (text : String) : ExceptT String CoreM Name := do
    let (name, stx) ← ExceptT.mk (pure ((Guard.definition (← getEnv) text).mapError (·.message)))
    let after ← runCommand scope text stx
    checkAxioms after.env name
    setEnv after.env
    return name
  match ← (texts.foldlM check .anonymous).run with
  | .error errors => return json% { reason: "refused", detail: $errors }
  | .ok name =>
    let mentions := (← getConstInfo name).type.getUsedConstants ++ constantsOf (← getEnv) name
    return json% { name: $name, function: $(← isFunction name), mentions: $mentions }

/--
The statement `text` for the core, and a tactic that proves it from the library alone, if
one does.
-/
public def lookUp (text : String) : TermElabM Json :=
  withStatement text false fun read => withBinders read.statement fun _ conclusion => do
    let found? ←
      [("omega", 2000), ("simp_all", 2000), ("grind", 5000), ("exact?", 200000)].findSomeM?
        fun (tactic, heartbeats) => aside do
          let goal ← mkFreshExprSyntheticOpaqueMVar conclusion
          let some [] ← runTactic? tactic [goal.mvarId!] heartbeats | return none
          if tactic != "exact?" then return tactic
          return some s!"exact {← portable (← instantiateMVars goal)}"
    return (accepted read).setObjVal! "detail" (found?.getD "")

end Interesting.Suggest
