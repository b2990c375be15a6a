module

public import Interesting.Guard.Trust
public import Interesting.Worker.Steps
import Interesting.Guard
import Interesting.Prove.Kernel
import Interesting.Prove.Tactic
import Interesting.Worker.Checks
import Interesting.Worker.Reply

/-! The worker's jobs on an untrusted proof: to check it, and to fill in its `sorry`s. -/

open Lean Meta Elab Interesting.Prove Interesting.Search

namespace Interesting.Worker

/-- A statement with a proof that is yet to be checked. -/
public structure Claim where
  /-- The name to declare the theorem under. -/
  name : Name
  /-- The proposition. -/
  statement : String
  /-- Whether the statement need not pass the guard. -/
  trusted : Bool
  /-- The proof term. -/
  proof : String
  /-- The heartbeat limit, if the proof came with one. -/
  heartbeats : Option Nat
  deriving FromJson

/-- The theorem of `claim`, up to its proof. -/
def Claim.header (claim : Claim) : String :=
  s!"theorem {claim.name} :\n    {claim.statement} := "

/--
Whether `command` is a theorem of just this `statement` and this `proof`. A comment that one of
their texts opens could hide a part of the other from the guard.
-/
def isTheoremOf (statement proof command : Syntax) : Bool :=
  command.isOfKind ``Parser.Command.declaration && command[1][2][0].getNumArgs == 0 &&
    command[1][2][1][1].structEq statement && command[1][3][1].structEq proof &&
    command[1][3][3].isNone

/-- The heartbeat limit that `claim` asks for, beside its parsed `proof` or within it. -/
def Claim.heartbeatLimit (claim : Claim) (proof : Syntax) : Nat :=
  (claim.heartbeats <|> (proof.find? (heartbeatLimit? · |>.isSome)).bind heartbeatLimit?).getD
    theoremHeartbeats

/--
Has the kernel check `claim`. Only if it is `lenient` may the proof raise the heartbeat limit, and
use the axioms of trusted modules and of tactics that run compiled code. Replies with the theorem's
`declaration`, the theorems that it `cites`, those `axioms`, and the `heartbeats` that it took.
-/
public def verifyProof (scope : Command.Scope) (trust : Guard.Trust) (claim : Claim)
    (lenient : Bool) : TermElabM Json := do
  let env ← getEnv
  match parseStatement claim.trusted env claim.statement trust,
      (Guard.proof env claim.proof trust).mapError (·.message) with
  | .error message, _ | _, .error message => return rejected .refused message
  | .ok statementSyntax, .ok proof =>
    withStatement claim.statement claim.trusted trust fun statement => do
      let allowsAxiom (name : Name) := name.components.contains `_native || trust.covers env name
      let allowance :=
        if lenient then { heartbeats := claim.heartbeatLimit proof, allowsAxiom } else {}
      let (declaration, before) := (claim.header ++ claim.proof, ← IO.getNumHeartbeats)
      match ← withHeartbeats 0 <| checkTheorem scope declaration claim.name statement.type
          (isTheoremOf statementSyntax proof) allowance with
      | .error errors => return json% { reason: "unproved", detail: $errors }
      | .ok { cites, axioms, .. } =>
        let heartbeats := ((← IO.getNumHeartbeats) - before) / 1000
        return json% {
          declaration: $declaration, cites: $cites, axioms: $axioms, heartbeats: $heartbeats }

/--
Works on each `sorry` in the proof of `claim`. Replies with a `Filled`, whose text and lines are
those of the proof alone.
-/
public def fillSketch (trust : Guard.Trust) (claim : Claim) (effort : Effort) :
    Command.CommandElabM Json := do
  let env ← getEnv
  match parseStatement claim.trusted env claim.statement trust,
      (Guard.sketch env claim.proof trust).mapError (·.message) with
  | .error message, _ | _, .error message => return rejected .refused message
  | .ok statement, .ok proof =>
    let prepare (command : Syntax) : Except String Syntax := do
      let text := ((command[1][3][1].getSubstring? false false).map (·.toString)).getD ""
      unless isTheoremOf statement (← (Guard.sketch env text trust).mapError (·.message)) command do
        throw "the statement and the proof read differently together"
      return command
    Command.modifyScope fun scope =>
      { scope with opts := maxHeartbeats.set scope.opts (claim.heartbeatLimit proof) }
    match ← (fillSteps prepare (claim.header ++ claim.proof) effort).run with
    | .error message => return rejected .refused message
    | .ok filled =>
      let above := (claim.header.splitOn "\n").length - 1
      return toJson { filled with
        text := (filled.text.drop claim.header.length).copy
        steps := filled.steps.map fun (step : Step) => { step with line := step.line - above } }

end Interesting.Worker
