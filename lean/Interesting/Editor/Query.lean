module

public meta import Interesting.Core
public meta import Interesting.Editor.Answer
public meta import Interesting.Editor.Citations
public meta import Interesting.Editor.Options
public meta import Interesting.Extract.Elaborate
public meta import Interesting.Extract.OpenFile
public meta import Lean.Elab.Command

/-! Asks the Rust core a question about the open file and its imports. -/

open Lean Elab Command Interesting.Extract

meta section

namespace Interesting.Editor

/-- What V can be predicted for. -/
public inductive Subject where
  /-- A statement with no proof, and its source text. -/
  | statement (statement : Statement) (text : String)
  /-- A theorem, as if it had no proof. -/
  | theorem (name : Name)

/-- A question for the Rust core. A name that Lean does not know is passed on as it was typed. -/
public inductive Question where
  /-- The theorems of this file so far, best first. -/
  | file
  /-- The scores of these theorems. -/
  | theorems (names : Array Name)
  /-- The description of a declaration, and its score if it is a theorem. -/
  | explain (name : Name)
  /-- The theorem `root`, its premises, and the premises of the theorems `unfolded`. -/
  | tree (root : Name) (unfolded : Array Name)
  /-- A prediction, by the model that `predictorOptions` gives. -/
  | predict (subject : Subject) (predictor : Json)
  /-- The scores of a statement of this L with the proof `text`, which names `cites`. -/
  | proof (text : String) (cites : Array Name) (descriptionLength : Nat)
  /-- A search for conjectures about `names`, in the worker process of this file. -/
  | search (names : Array Name) (request : Json)

/-- Where in a file a question is asked. -/
public structure Location where
  /-- The file's text. -/
  text : FileMap
  /-- The start of the command that asks. -/
  position : String.Pos.Raw
  /-- The environment at the command. -/
  env : Environment
  /-- Whether the answer is no longer wanted. -/
  isCancelled : BaseIO Bool

/-- When Lean read this file's imports, by `IO.monoMsNow`. -/
initialize importedAt : Nat ← IO.monoMsNow

/-- The constants in this file's proof terms, kept from one question to the next. -/
initialize usesCache : IO.Ref UsesCache ← IO.mkRef {}

/-- The constants that a question names, whose modules the core must have. -/
def Question.names : Question → Array Name
  | .file => #[]
  | .theorems names | .search names _ | .proof _ names _ => names
  | .explain name | .tree name _ | .predict (.theorem name) .. => #[name]
  | .predict (.statement statement _) .. => statement.mentions

/-- A question as the core reads it. -/
def Question.json : Question → Json
  | .file => "file"
  | .theorems names => json% { theorems: $names }
  | .search _ request => json% { search: $request }
  | .proof text cites length =>
    json% { proof: { text: $text, cites: $cites, description_length: $length } }
  | .explain name => json% { explain: $name }
  | .tree root unfolded => json% { tree: { root: $root, unfolded: $unfolded } }
  | .predict subject predictor =>
    let subject := match subject with
      | .statement _ text => json% { statement: $text }
      | .theorem name => json% { "theorem": $name }
    json% { predict: { subject: $subject, predictor: $predictor } }

/-- The bytes that a question needs after those of the open file. -/
def Question.attachment (file : OpenFile) : Question → ByteArray
  | .predict (.statement statement _) _ => statements () ++ statement.encoded
  | .predict .. | .search .. => statements ()
  | _ => .empty
where
  /-- The statements of the file's theorems, after their length. -/
  statements (_ : Unit) := Wire.number .empty file.statements.get.size ++ file.statements.get

/--
Sends `question` to the core, and returns its reply. This blocks, so call it on its own thread.
-/
public def query (location : Location) (premises : String) (question : Question)
    (given : Array Name) (progress : String → BaseIO Unit)
    (onPartial : Json → IO Unit := fun _ => pure ()) : IO Json := do
  let { text, position, env, isCancelled } := location
  let waiting (activity : String) : IO Unit := do
    if ← isCancelled then throw (.userError "cancelled")
    progress activity
  let waitingForProofs (idle : Bool) : IO Unit := do
    waiting ""
    if idle then IO.sleep 2
  while !(← IO.hasFinished (Compat.kernelTask env)) do waitingForProofs true
  let file ← OpenFile.read env (premises == "term") (← usesCache.get)
  usesCache.set file.cache
  let cited ← if premises == "term" then pure {} else
    Citations.collect text position file.theorems waitingForProofs
  let named := (question.names ++ given).filterMap (Compat.moduleOf? env)
  let needed := file.needed ++ named ++ cited.modules.toArray.map (·.toName)
  let message := json% { query: {
    "module": $(Wire.modulePath env.mainModule),
    imports: {
      direct: $((Compat.directImports env).map Wire.modulePath),
      needed: $((needed.filter (· != env.mainModule)).map Wire.modulePath),
      age: $((← IO.monoMsNow) - importedAt),
      bin: $((← Core.load).build / "bin") },
    premises: $premises,
    given: $given,
    question: $question.json } }
  let body := encodeFile file.facts cited text.source
  Core.run message (body ++ question.attachment file) waiting onPartial

/-- Runs `work` on a dedicated thread and waits for it. Its errors get the prefix `interesting:`. -/
public def offThread {α : Type} (work : IO α) : CommandElabM α := do
  let result ← IO.wait (← IO.asTask work .dedicated)
  if ← (← read).cancelTk?.elim (pure false) (·.isSet) then throwInterruptException
  match result with
  | .ok value => return value
  | .error error => throwError "interesting: {toString error}"

/-- The value of `option`, or an error if it is not one of `allowed`. -/
def getChoice (option : Lean.Option String) (allowed : List String) : CommandElabM String := do
  let value := option.get (← getOptions)
  unless value ∈ allowed do
    let quoted := allowed.map String.quote
    throwError "interesting: the option `{option.name}` is {repr value}. \
      Set it to {", ".intercalate quoted.dropLast} or {quoted.getLast!}."
  return value

/-- The value of `interesting.premises`, or an error if it is a wrong one. -/
public def premisesOption : CommandElabM String :=
  getChoice interesting.premises ["cited", "term"]

/-- The model and the provider that the options name, as the core reads them. -/
public def predictorOptions : CommandElabM Json := do
  let provider ← getChoice interesting.provider ["auto", "cuda", "webgpu", "cpu", "embedded"]
  return json% { model: $(interesting.model.get (← getOptions)), provider: $provider }

/-- The question that predicts V for `subject`, with the model that the options name. -/
public def Question.prediction (subject : Subject) : CommandElabM Question :=
  .predict subject <$> predictorOptions

/-- The location of the current command. -/
public def Location.here : CommandElabM Location := do
  let { fileMap, cmdPos, cancelTk?, .. } ← read
  return { text := fileMap, position := cmdPos, env := ← getEnv
           isCancelled := cancelTk?.elim (pure false) (·.isSet) }

/--
Asks a question about scores or for a prediction, once the proofs above are done. Meanwhile
`progress` is called repeatedly with what the core is doing, or with an empty string.
-/
public def ask (question : Question) (given : Array Name)
    (progress : String → BaseIO Unit := fun _ => pure ()) : CommandElabM Answer := do
  let premises ← premisesOption
  -- The model was trained on cited premises only.
  let premises := if question matches .predict .. then "cited" else premises
  let location ← Location.here
  offThread do IO.ofExcept (Answer.read (← query location premises question given progress))

end Interesting.Editor
