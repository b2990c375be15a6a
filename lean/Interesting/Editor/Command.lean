module

public meta import Interesting.Editor.Background
public meta import Interesting.Editor.Message
public meta import Interesting.Editor.Options
public meta import Interesting.Editor.Query
public meta import Interesting.Search
public meta import Interesting.Editor.Widget
public meta import Lean.Elab.Command
public meta import Lean.PrettyPrinter

/-! The command `#interesting`. -/

open Lean Elab Command

meta section

namespace Interesting

/-- A statement with no proof. -/
public syntax statement := "(" withoutPosition(term) ")"

/--
`#interesting foo` scores the theorem `foo`, which may be imported or declared above:
I = 100 · V / L, where V counts the lines of its proof and of all the lemmas under it, and L the
characters of its statement and of all the definitions under it. On a definition it shows L.

* `#interesting foo given [a, b]` takes `a` and `b`, and their vocabulary, as known.
* `#interesting` ranks the theorems of this file so far.
* `#interesting (∀ n : Nat, …)` predicts V and I for a statement with no proof, and takes `given`
  too.
  If a test refutes the statement, it warns and shows a counterexample.
  A theorem that rests on `sorry` gets a prediction as well.

V measures the proof that was written, not the shortest one, and a lemma that `simp` or `omega`
finds by itself adds nothing to it. See the options `interesting.premises` and `interesting.top`.
-/
syntax (name := command)
  withPosition("#interesting" (ppSpace colGt !(&"given" "[") (ident <|> statement))?
    (ppSpace colGt &"given" " [" ident,* "]")?) : command

/--
The constant that `id` names. The core knows more names than Lean: the private ones of imports.
-/
public def resolve (id : Syntax) : CommandElabM Name := do
  addCompletionInfo (.id id id.getId (danglingDot := false) {} none)
  let name := id.getId.eraseMacroScopes
  if (← resolveGlobalName name).any (·.2.isEmpty) then
    liftCoreM (realizeGlobalConstNoOverloadWithInfo id)
  else
    return name

/--
The question about the statement `term`, and the statement with the environment that has its
matchers, unless Lean has reported an error in it.
-/
def predict? (term : Syntax) : CommandElabM (Option (Question × Option (Expr × Environment))) := do
  let elaborate variables :=
    return (← Extract.Conjecture.elaborate term variables).map (·, ← getEnv)
  let some (conjecture, env) ← withoutModifyingEnv (runTermElabM elaborate) | return none
  let written := term.getSubstring? (withLeading := false) (withTrailing := false)
  let text ← (written.map Substring.Raw.toString).getDM do
    return toString (← liftCoreM (PrettyPrinter.ppTerm ⟨term⟩))
  return some (← Question.about (.statement conjecture text), some (conjecture.statement, env))

/-- Warns if a test refutes `statement`. -/
def refute (statement : Expr) (env : Environment) :
    CommandElabM Unit := withEnv env <| liftTermElabM do
  let options ← getOptions
  let search : Suggest.LabM Unit := do
    let .refuted claim values ←
      Suggest.test statement (interesting.tests.get options) (interesting.seed.get options)
      | return
    let values := (← claim.counterexample values).toList.map (m!"\n  {·}")
    logWarning m!"This statement is false{if values.isEmpty then "." else ". A counterexample:"}\
      {.joinSep values ""}"
  let lab : Suggest.Lab :=
    { compiler := { mayGuess := false }, steps := interesting.steps.get options }
  tryCatchRuntimeEx (search.run' lab) fun _ => pure ()

/-- Answers `question`, with a prediction if it is about an unfinished proof. -/
def report (question : Question) (given : Array Name) (progress : String → BaseIO Unit) :
    CommandElabM Unit := do
  let mut answer ← ask question given progress
  if let (.explain _, some score) := (question, answer.scores[0]?) then
    if score.restsOnSorry then
      try
        let predicted ← ask (← Question.about (.theorem score.name)) given progress
        answer := { answer with prediction? := predicted.prediction? }
      catch error => logException error
  logInfo (Message.render (← getEnv) given (interesting.top.get (← getOptions)) answer)

/-- Runs `#interesting`. -/
@[command_elab command, incremental] public def elabInteresting : CommandElab
  | command@`(#interesting%$keyword $[$subject?]? $[given [$given?,*]]?) => do
    let given ← (given?.elim #[] (·.getElems)).mapM (resolve ·)
    let question? ← match subject?.map (·.raw) with
      | none => pure (some (.file, none))
      | some subject =>
        if !subject.isIdent then predict? subject[1] else
          let name ← resolve subject
          Widget.attach name given command
          pure (some (.explain name, none))
    if let some (question, statement?) := question? then
      withRef keyword <| inBackground fun progress => do
        report question given progress
        statement?.forM refute.uncurry
  | _ => throwUnsupportedSyntax

end Interesting
