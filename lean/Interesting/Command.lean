module

public meta import Interesting.Background
public meta import Interesting.Message
public meta import Interesting.Options
public meta import Interesting.Query
public meta import Interesting.Widget
public meta import Lean.Elab.Command

/-! The command `#interesting`. -/

open Lean Elab Command

meta section

namespace Interesting

/--
`#interesting foo` scores the theorem `foo`, which may be imported or declared above:
I = 100 · V / L, where V counts the lines of its proof and of all the lemmas under it, and L the
characters of its statement and of all the definitions under it. On a definition it shows L.

* `#interesting foo given [a, b]` takes `a` and `b`, and their vocabulary, as known.
* `#interesting` ranks the theorems of this file so far.

V measures the proof that was written, not the shortest one, and a lemma that `simp` or `omega`
finds by itself adds nothing to it. See the options `interesting.premises` and `interesting.top`.
-/
syntax (name := command) withPosition("#interesting" (ppSpace colGt !(&"given" "[") ident)?
  (ppSpace colGt &"given" " [" ident,* "]")?) : command

/-- The constant that `id` names. The core knows more names than Lean: the private ones of imports. -/
def resolve (id : Syntax) : CommandElabM Name := do
  addCompletionInfo (.id id id.getId (danglingDot := false) {} none)
  let name := id.getId.eraseMacroScopes
  if (← resolveGlobalName name).any (·.2.isEmpty) then
    liftCoreM (realizeGlobalConstNoOverloadWithInfo id)
  else
    return name

/-- Runs `#interesting`. -/
@[command_elab command, incremental] public def elabInteresting : CommandElab
  | `(#interesting%$keyword $[$subject?]? $[given [$given?,*]]?) => do
    let subject? ← subject?.mapM (resolve ·)
    let given ← (given?.elim #[] (·.getElems)).mapM (resolve ·)
    if let some subject := subject? then Widget.attach subject given (← getRef)
    withRef keyword <| inBackground fun progress => do
      let answer ← ask (subject?.elim .file .explain) given progress
      logInfo (Message.render (← getEnv) given (interesting.top.get (← getOptions)) answer)
  | _ => throwUnsupportedSyntax

end Interesting
