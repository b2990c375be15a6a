module

public meta import Interesting.Editor.Answer
public meta import Interesting.Editor.Citations
public meta import Interesting.Core
public meta import Interesting.Extract.Elaborate
public meta import Interesting.Extract.OpenFile
public meta import Interesting.Editor.Options
public meta import Lean.Elab.Command

/-! Puts a question to the core, about the open file and its imports. Internal. -/

open Lean Elab Command Interesting.Extract

meta section

namespace Interesting

/-- What V can be predicted for. -/
public inductive Subject where
  /-- A statement, and its source. -/
  | statement (conjecture : Conjecture) (text : String)
  /-- A theorem, as if it had no proof. -/
  | theorem (name : Name)
  /-- The conjectures of a search, and how many of them to list. -/
  | findings (all : Json) (top : Nat)

/-- What can be asked. A name that Lean does not know is passed on as it was typed. -/
public inductive Question where
  /-- The theorems of this file so far, best first. -/
  | file
  /-- The scores of these theorems. -/
  | theorems (names : Array Name)
  /-- The description of a declaration, and its score if it is a theorem. -/
  | explain (name : Name)
  /-- The theorem `root`, and the premises of it and of those `unfolded` under it. -/
  | tree (root : Name) (unfolded : Array Name)
  /-- A prediction, by the model and the provider that the options name. -/
  | predict (subject : Subject) (model provider : String)
  /-- The theorems that a search about these starts from, or if there are none, about this file. -/
  | background (names : Array Name)
  /-- A search about the same in a worker process, with the statements of a language model. -/
  | search (names : Array Name) (request : Json)

/-- Where in a file a question is asked. -/
public structure Place where
  /-- The file. -/
  text : FileMap
  /-- The start of the command that asks. -/
  position : String.Pos.Raw
  /-- The environment there. -/
  env : Environment
  /-- Whether the answer is no longer wanted. -/
  isCancelled : BaseIO Bool

/-- When Lean read this file's imports, by `IO.monoMsNow`. -/
initialize importedAt : Nat ← IO.monoMsNow

initialize walked : IO.Ref Walked ← IO.mkRef {}

def Question.names : Question → Array Name
  | .file | .predict (.findings ..) .. => #[]
  | .theorems names | .background names | .search names _ => names
  | .explain name | .tree name _ | .predict (.theorem name) .. => #[name]
  | .predict (.statement conjecture _) .. => conjecture.mentions

def Question.json : Question → Json
  | .file => "file"
  | .theorems names => json% { theorems: $names }
  | .background names => json% { background: $names }
  | .search names request => json% { search: [$names, $request] }
  | .explain name => json% { explain: $name }
  | .tree root unfolded => json% { tree: { root: $root, unfolded: $unfolded } }
  | .predict subject model provider =>
    let subject := match subject with
      | .statement _ text => json% { statement: $text }
      | .theorem name => json% { "theorem": $name }
      | .findings all top => json% { findings: [$all, $top] }
    json% { predict: { subject: $subject, model: $model, provider: $provider } }

/-- What follows the open file in the message. -/
def Question.attachment (file : OpenFile) : Question → ByteArray
  | .predict subject .. =>
    Wire.number .empty file.statements.get.size ++ file.statements.get ++
      if let .statement conjecture _ := subject then conjecture.encoded else .empty
  | _ => .empty

/-- The core's reply to `question`. This blocks, so it needs a thread of its own. -/
public def reply (place : Place) (premises : String) (question : Question) (given : Array Name)
    (progress : String → BaseIO Unit) : IO Json := do
  let { text, position, env, isCancelled } := place
  let waiting (activity : String) : IO Unit := do
    if ← isCancelled then throw (.userError "cancelled")
    progress activity
  let waitingForProofs (idle : Bool) : IO Unit := do
    waiting ""
    if idle then IO.sleep 2
  while !(← IO.hasFinished env.checked) do waitingForProofs true
  let file ← OpenFile.read env (premises == "term") (← walked.get)
  walked.set file.walked
  let cited ← if premises == "term" then pure {} else
    Citations.collect text position file.theorems waitingForProofs
  let named := (question.names ++ given).filterMap fun name =>
    env.getModuleIdxFor? name >>= (env.header.modules[·.toNat]?.map (·.module))
  let needed := file.needed ++ named ++ cited.modules.toArray.map (·.toName)
  let message := json% { query: {
    "module": $(Wire.modulePath env.mainModule),
    imports: {
      direct: $(env.header.imports.map (Wire.modulePath ·.module)),
      needed: $((needed.filter (· != env.mainModule)).map Wire.modulePath),
      age: $((← IO.monoMsNow) - importedAt),
      bin: $((← Core.load) / "bin") },
    premises: $premises,
    given: $given,
    question: $question.json } }
  let body := Wire.text (Wire.number file.facts cited.count ++ cited.encoded) text.source
  Core.run message (body ++ question.attachment file) waiting

/-- Runs `work` where its waiting holds up no other task, and words its errors as ours. -/
public def offThread {α : Type} (work : IO α) : CommandElabM α := do
  let result ← IO.wait (← IO.asTask work .dedicated)
  if ← (← read).cancelTk?.elim (pure false) (·.isSet) then throwInterruptException
  match result with
  | .ok value => return value
  | .error error => throwError "interesting: {toString error}"

def choice (option : Lean.Option String) (allowed : List String) : CommandElabM String := do
  let value := option.get (← getOptions)
  unless value ∈ allowed do
    let quoted := allowed.map String.quote
    throwError "interesting: the option `{option.name}` is {repr value}. \
      Set it to {", ".intercalate quoted.dropLast} or {quoted.getLast!}."
  return value

/-- The question of what `subject` would cost. -/
public def Question.about (subject : Subject) : CommandElabM Question :=
  return .predict subject (interesting.model.get (← getOptions))
    (← choice interesting.provider ["auto", "cuda", "webgpu", "cpu", "embedded"])

/--
The reply to `question` as `decode` reads it, once the proofs above are done. Again and again until
then, `progress` hears what the core is doing, or an empty string.
-/
public def askFor {α : Type} (decode : Json → Except String α) (question : Question)
    (given : Array Name) (progress : String → BaseIO Unit) : CommandElabM α := do
  let premises ← choice interesting.premises ["cited", "term"]
  -- The model has learnt no other view.
  let premises :=
    if question matches .predict .. | .background _ | .search .. then "cited" else premises
  let { fileMap, cmdPos, cancelTk?, .. } ← read
  let place : Place := ⟨fileMap, cmdPos, ← getEnv, cancelTk?.elim (pure false) (·.isSet)⟩
  offThread do IO.ofExcept (decode (← reply place premises question given progress))

/-- Answers a question about scores. -/
public def ask (question : Question) (given : Array Name)
    (progress : String → BaseIO Unit := fun _ => pure ()) : CommandElabM Answer :=
  askFor Answer.read question given progress

end Interesting
