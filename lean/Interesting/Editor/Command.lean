module

public meta import Interesting.Compat.Commands
public meta import Interesting.Editor.Background
public meta import Interesting.Editor.Message
public meta import Interesting.Editor.Options
public meta import Interesting.Editor.Query
public meta import Interesting.Editor.QuickProof
public meta import Interesting.Editor.Widget
public meta import Interesting.Test
public meta import Lean.Elab.Command
public meta import Lean.PrettyPrinter

/-! The command `#interesting`. -/

open Lean Elab Command

meta section

namespace Interesting

/-- A statement with no proof, in parentheses, as the subject of `#interesting`. -/
public syntax statement := "(" withoutPosition(term) ")"

/-- A statement that starts with a quantifier, and so needs no parentheses. -/
public syntax bareStatement := lookahead("∀" <|> "∃" <|> "¬") term

/--
`#interesting foo` scores the theorem `foo`, which may be imported or declared above:
I = 100 · V / L, where V counts the lines of its proof and of all the lemmas under it, and L the
characters of its statement and of all the definitions under it. On a definition it shows L.

* `#interesting foo given [a, b]` takes `a` and `b`, and their vocabulary, as known.
* `#interesting` ranks the theorems of this file so far.
* `#interesting (∀ n : Nat, …)` tests a statement with no proof, and says that it is false, with a
  counterexample; or in how many cases it held; or why it could not be tested. Then it predicts V
  and I, and if a proof is found in a moment, shows that proof's. It takes `given` too. A theorem
  that rests on `sorry` gets a test and a prediction as well.

V measures the proof that was written, not the shortest one, and a lemma that `simp` or `omega`
finds by itself adds nothing to it. See the options `interesting.premises` and `interesting.top`.
-/
syntax (name := command)
  withPosition("#interesting"
    (ppSpace colGt !(&"given" "[") (ident <|> statement <|> bareStatement))?
    (ppSpace colGt &"given" " [" ident,* "]")?) : command

namespace Editor

/--
The constant that `id` names. A name that Lean does not know is returned as typed, since the core
also knows the private names of imports.
-/
public def resolveName (id : Syntax) : CommandElabM Name := do
  addCompletionInfo (.id id id.getId (danglingDot := false) {} none)
  let name := id.getId.eraseMacroScopes
  if (← resolveGlobalName name).any (·.2.isEmpty) then
    liftCoreM (realizeGlobalConstNoOverloadWithInfo id)
  else
    return name

/-- Tests `statement`, and logs what that showed: a warning if it is false. Tells whether it is. -/
def logVerdict (statement : Expr) : CommandElabM Bool := liftTermElabM do
  let options ← getOptions
  let test : Test.TestM Bool := do
    let verdict ← tryCatchRuntimeEx
      (Test.test statement (interesting.tests.get options) (interesting.seed.get options))
      (pure <| .untested ·.toMessageData)
    log (← verdict.describe) (if verdict matches .refuted .. then .warning else .information)
    return verdict matches .refuted ..
  test.run'
    { compiler := { approximateQuantifiers := false }, steps := interesting.steps.get options }

/-- Answers `question`. A theorem that depends on `sorry` is tested first, and gets a prediction. -/
def logAnswer (question : Question) (given : Array Name) (progress : String → BaseIO Unit) :
    CommandElabM Answer := do
  let mut answer ← ask question given progress
  if let (.explain _, some score) := (question, answer.scores[0]?) then
    if score.restsOnSorry then
      ((← getEnv).findConstVal? score.name).forM (discard <| logVerdict ·.type)
      try
        let predicted ← ask (← Question.prediction (.theorem score.name)) given progress
        answer := { answer with prediction? := predicted.prediction? }
      catch error => logException error
  logInfo (Message.render (← getEnv) given (interesting.top.get (← getOptions)) answer)
  return answer

/-- Logs the scores of `proof`, for a statement with this `prediction`. -/
def logProof (proof : QuickProof) (prediction : Prediction) (given : Array Name) :
    CommandElabM Unit := do
  let (location, question) :=
    (← Location.here, Question.proof proof.text proof.cites prediction.descriptionLength)
  let scores ← offThread do
    IO.ofExcept (ProofScores.read (← query location "cited" question given fun _ => pure ()))
  logInfo (Message.ofProof (← getEnv) given proof.text scores)

/-- Runs `#interesting (term)`. Messages of the background work appear at `keyword`. -/
def predictAndTest (keyword term : Syntax) (given : Array Name) : CommandElabM Unit := do
  -- The test needs the environment with the matchers that were made for the statement.
  let scope ← getScope
  let elaborate variables := do
    let (included, omitted) ← Compat.includedAndOmitted scope
    return (← Extract.Statement.elaborate term { variables, included, omitted }).map (·, ← getEnv)
  let some (statement, env) ← withoutModifyingEnv (runTermElabM elaborate) | return
  let written := term.getSubstring? (withLeading := false) (withTrailing := false)
  let text ← (written.map Substring.Raw.toString).getDM do
    return toString (← liftCoreM (PrettyPrinter.ppTerm ⟨term⟩))
  let question ← Question.prediction (.statement statement text)
  withRef keyword <| inBackground fun progress => do
    let isFalse ← withEnv env (logVerdict statement.type)
    let some prediction := (← logAnswer question given progress).prediction? | return
    if isFalse || prediction.restates?.isSome then return
    Compat.runAfterwards do
      (← withEnv env (liftTermElabM (quickProof? scope statement.type given))).forM
        (logProof · prediction given)

/-- The elaborator of `#interesting`. -/
@[command_elab command, incremental] public def elabInteresting : CommandElab
  | command@`(#interesting%$keyword $[$subject?]? $[given [$given?,*]]?) => do
    let given ← (given?.elim #[] (·.getElems)).mapM (resolveName ·)
    let answer (question : Question) :=
      withRef keyword (inBackground (discard <| logAnswer question given ·))
    let some subject := subject?.map (·.raw) | answer .file
    if subject.isIdent then
      let name ← resolveName subject
      Widget.attach name given command
      answer (.explain name)
    else
      let term := if subject.isOfKind ``statement then subject[1] else subject.getArgs.back!
      predictAndTest keyword term given
  | _ => throwUnsupportedSyntax

end Interesting.Editor
