module

public import Interesting.Search.State
import Interesting.Base.Text
import Interesting.Prove.Kernel

/-! Has the kernel check a proof that the prover found, and records the conjecture as a theorem. -/

open Lean Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- The name under which a standalone proof is checked. -/
def standaloneName : Name := `interesting_standalone

/-- `script` as a checked term that needs no new theorem: each lemma is proved in a `have`. -/
def standaloneProof? (conjecture : Conjecture) (script : Script) : SearchM (Option String) := do
  let outcome ← getOutcome
  let lemmas := (script.lemmas.filterMap outcome.find?).toArray.map fun used =>
    { name := used.name, statement := used.statement
      proof := (used.proof?.bind (·.standalone?)).getD "" : LemmaText }
  let term ← withNamedBinders conjecture.type fun _ _ => script.standalone conjecture.binders lemmas
  let text := s!"theorem {standaloneName} : {conjecture.statement} := {term}"
  let .ok _ ← checkTheorem (← read).scope text standaloneName conjecture.type | return none
  return term

/--
Declares `conjecture` as a theorem with the proof `script`, so that later proofs can cite it. Does
nothing if Lean rejects the theorem's text.
-/
public def acceptProof (conjecture : Conjecture) (script : Script) : SearchM Unit := do
  let { scope, plan, .. } ← read
  let { name, type, .. } := conjecture
  let text ← byBlock <$> inNamespaceOf name (withNamedBinders type fun _ _ => script.lines)
  let .ok { env, cites } ← checkTheorem scope (conjecture.declaration text) name type | return
  let outcome ← getOutcome
  -- `exact?` can use another conjecture, which would then be missing from the inserted text.
  if cites.any fun cite => (outcome.find? cite).isSome && !script.lemmas.contains cite then return
  let standalone? ← if plan.standalone then standaloneProof? conjecture script else pure none
  if plan.standalone && standalone?.isNone then return
  setEnv env
  modifyOutcome fun outcome => { outcome with conjectures := outcome.conjectures.map fun other =>
    if other.name == name then { other with proof? := some { script, text, standalone?, cites } }
    else other }

end Interesting.Search
