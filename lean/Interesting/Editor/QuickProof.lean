module

public meta import Interesting.Compat.Declarations
public meta import Interesting.Editor.Options
public meta import Interesting.Prove
public meta import Interesting.Prove.Kernel

/-! Looks briefly for a proof of a statement whose V is predicted. A real V is worth more. -/

open Lean Meta Elab Interesting.Prove

meta section

namespace Interesting.Editor

/-- A proof that the kernel has accepted. -/
public structure QuickProof where
  /-- The proof's source text. -/
  text : String
  /-- The theorems that `text` names. -/
  cites : Array Name

/-- The name of a scratch axiom that has the statement as its type, so that text can refer to it. -/
def statementName : Name := `interesting_statement

/-- The name under which the proof is checked. -/
def theoremName : Name := `interesting_quick_proof

/-- `text`, if the kernel accepts it as a proof of the type of the axiom `statementName`. -/
def check? (scope : Command.Scope) (statement : Expr) (text : String) :
    TermElabM (Option QuickProof) := do
  let declaration := s!"theorem {theoremName} : type_of% @_root_.{statementName} := {text}"
  return (← checkTheorem scope declaration theoremName statement).toOption.map
    fun { cites, .. } => { text, cites }

/--
A proof of the closed `statement` in `scope`, if the prover finds one within
`interesting.prove.quickHeartbeats`. It may use the declarations `given`.
-/
public def quickProof? (scope : Command.Scope) (statement : Expr) (given : Array Name) :
    TermElabM (Option QuickProof) := withHeartbeats 0 <| withoutModifyingElabState do
  let heartbeats := interesting.prove.quickHeartbeats.get scope.opts
  if heartbeats == 0 then return none
  let search := do
    let config : Prove.Config := { heartbeats, searchesLibrary := false, explains := false }
    let lemmas ← Lemmas.around statement (given.filter (← getEnv).contains)
    let .ok (script :: _) ← prove config lemmas (← mkFreshExprMVar statement).mvarId! | return none
    modifyEnv Compat.scratchEnvironment
    let levelParams := (collectLevelParams {} statement).params.toList
    withOptions (Elab.async.set · false) <| addDecl <|
      .axiomDecl { name := statementName, levelParams, type := statement, isUnsafe := false }
    (← script.inlineForms).findSomeM? (check? { scope with varDecls := #[], varUIds := #[] } statement
      <| byBlock ·)
  tryCatchRuntimeEx search fun _ => pure none

end Interesting.Editor
