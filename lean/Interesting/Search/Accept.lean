module

public import Interesting.Search.State
import Interesting.Base.Text
import Interesting.Prove.Kernel

/-! Has the kernel check a proof that the prover found, and records the conjecture as a theorem. -/

open Lean Interesting.Base Interesting.Prove

namespace Interesting.Search

/-- The name under which a standalone proof is checked. -/
def standaloneName : Name := `interesting_standalone

/-- The first of `forms` that passes `check` as a proof term, or else Lean's errors on the last. -/
def firstChecked (forms : List (Array String)) (check : String → SearchM (Except String Checked)) :
    ExceptT String SearchM (String × Checked) :=
  forms.foldl (init := throwThe String "") fun earlier lines => tryCatchThe String earlier fun _ =>
    return (byBlock lines, ← ExceptT.mk (check (byBlock lines)))

/-- The conjectures that `script` cites, each with its standalone proof. -/
def citedTexts (script : Script) : SearchM (Array LemmaText) := do
  let outcome ← getOutcome
  return script.citedLemmas.toArray.filterMap fun name => do
    let used ← outcome.find? (privateToUserName name)
    return { name, statement := used.statement, proof := ← (← used.proof?).standalone? }

/-- `script` in place of the `sorry` of the user's theorem that `conjecture` states. -/
def replacement? (conjecture : Conjecture) (script : Script) : SearchM (Option Replacement) := do
  let some stated := (← read).unfinished.find? (·.name == conjecture.states?) | return none
  let given ← citedTexts script
  stated.replace? fun bound => Elab.Term.TermElabM.run' <|
    inNamespaceOf (privateToUserName stated.name) <| withNamedBinders conjecture.type fun _ _ =>
      List.map byBlock <$> script.inlineForms given (conjecture.binders.drop bound)

/-- `script` as a checked term that needs no new theorem: each lemma is proved in a `have`. -/
def standaloneProof (conjecture : Conjecture) (script : Script) :
    ExceptT String SearchM String := do
  let (given, scope) := (← citedTexts script, (← read).scope)
  let forms ←
    withNamedBinders conjecture.type fun _ _ => script.inlineForms given conjecture.binders
  Prod.fst <$> firstChecked forms fun term => checkTheorem scope
    s!"theorem {standaloneName} : {conjecture.statement} := {term}" standaloneName conjecture.type

/-- Declares `conjecture` as a theorem with the proof `script`, so that later proofs can cite it. -/
def acceptScript (conjecture : Conjecture) (script : Script) : ExceptT String SearchM Unit := do
  let { scope, plan, unfinished, .. } ← read
  let { name, type, .. } := conjecture
  let forms ← inNamespaceOf name (withNamedBinders type fun _ _ => script.inlineForms)
  let (text, { env, cites, .. }) ←
    firstChecked forms fun term => checkTheorem scope (conjecture.declaration term) name type
  let (outcome, lemmas) := (← getOutcome, script.citedLemmas.map privateToUserName)
  -- `exact?` can use another conjecture, which would then be missing from the inserted text.
  if cites.any fun cite => (outcome.find? cite).isSome && cite ∉ lemmas then
    throwThe String "the proof uses a conjecture that it does not cite"
  let isWanted := plan.standalone || !unfinished.isEmpty
  let standalone? ← if isWanted then some <$> standaloneProof conjecture script else pure none
  let replacement? ← replacement? conjecture script
  setEnv env
  modifyConjecture name fun old =>
    { old with proof? := some { lemmas, text, standalone?, cites, replacement? } }

/-- Records `script` as a standalone proof of `conjecture`, which no later proof is to cite. -/
def acceptStandalone (conjecture : Conjecture) (script : Script) : ExceptT String SearchM Unit := do
  let text ← standaloneProof conjecture script
  modifyConjecture conjecture.name
    ({ · with proof? := some { lemmas := [], text, standalone? := text, cites := #[] } })

/--
Declares `conjecture` with the first of `scripts` whose text Lean accepts. If there is none, Lean's
errors are recorded. With `onlyStandalone`, nothing is declared.
-/
public def acceptProof (conjecture : Conjecture) (scripts : List Script)
    (onlyStandalone := false) : SearchM Unit := do
  let accept := if onlyStandalone then acceptStandalone else acceptScript
  let accepted := scripts.foldl (init := throwThe String "") fun earlier script =>
    tryCatchThe String earlier fun _ => accept conjecture script
  if let .error detail ← accepted.run then
    modifyConjecture conjecture.name ({ · with unproved? := some { stop := .rejected, detail } })

end Interesting.Search
