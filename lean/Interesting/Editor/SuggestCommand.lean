module

public meta import Interesting.Compat.InfoTrees
public meta import Interesting.Editor.Command
public meta import Interesting.Editor.Suggestions
public meta import Lean.Server.CodeActions.Attr

/-! The command `#suggest_conjectures`. -/

open Lean Elab Command Interesting.Search

meta section

namespace Interesting

/--
`#suggest_conjectures f g` lists laws about the definitions `f` and `g` that are new, that hold in
tests, and that no simple tactic closes, and proves those that automation can. Each can be inserted
as a theorem. Given a theorem, it varies that one too. Given nothing, it takes this file's
definitions.

Only `proved` means that the kernel has accepted a proof: a `tested` law can still be false. See the
options `interesting.seconds`, `interesting.top` and `interesting.seed`.
-/
syntax (name := suggestConjectures)
  withPosition("#suggest_conjectures" (ppSpace colGt ident)*) : command

namespace Editor

/-- How code actions reach the suggestions, which arrive after the command's info tree is made. -/
structure SuggestionsInfo where
  /-- The suggestions that are shown now. -/
  suggestions : IO.Ref (Array Suggestion)
  deriving TypeName

/-- After how many milliseconds the early suggestions are shown. -/
def earlyMillis : Nat := 1400

/-- How many early suggestions are shown. -/
def earlyCount : Nat := 3

/-- For how many milliseconds a search sleeps before it checks again whether another still runs. -/
def waitMillis : UInt32 := 50

/-- Whether a search is under way in this process. -/
initialize isSearching : IO.Ref Bool ← IO.mkRef false

/--
Runs `search` once no other search runs, unless it is cancelled first. Searches that ran side by
side would each get little done within their time limit.
-/
def exclusively (search : CommandElabM Unit) : CommandElabM Unit := do
  while ← isSearching.swap true do offThread (IO.sleep waitMillis)
  try search finally isSearching.set false

/-- Searches in this process. `showEarly?` is called once with the first few findings. -/
def searchInProcess (names : Array Name) (showEarly? : Option (Report → CommandElabM Unit))
    (progress : String → BaseIO Unit) : CommandElabM Report := do
  let (options, start, cancelTk?) := (← getOptions, ← IO.monoMsNow, (← read).cancelTk?)
  let job ← Job.start {
    background := ← askFor fromJson? (.background names) #[] progress
    named := !names.isEmpty, seconds := interesting.seconds.get options, plan := .editor
    seed := interesting.seed.get options, tests? := some (interesting.tests.get options) }
  let wait (isEnough : BaseIO Bool) : CommandElabM (Option Outcome) := offThread do
    repeat
      if let some outcome ← job.poll then return some outcome
      if ← cancelTk?.elim (pure false) (·.isSet) <||> isEnough then break
    return none
  try
    if let some showEarly := showEarly? then
      let isDue : BaseIO Bool := do
        if (← IO.monoMsNow) < start + earlyMillis then return false
        return !(← job.outcome.get).report.suggestions.isEmpty
      if (← wait isDue).isNone then
        let report := (← job.outcome.get).report
        -- Only the simplest few are ranked, since ranking all would double the wait.
        showEarly { report with findings := report.suggestions.take earlyCount }
    return ((← wait (pure false)).getD {}).report
  finally
    job.cancelTk.set

/--
Searches with a language model, in a worker process that elaborates the file up to this command. So
the language server never elaborates a model's text.
-/
def searchWithModel (names : Array Name) (progress : String → BaseIO Unit) :
    CommandElabM Report := do
  let (options, { fileMap, cmdPos, .. }) := (← getOptions, ← read)
  let mut passed : Array (Name × Json) := #[]
  for (name, value) in options do
    match value with
    | .ofBool value => passed := passed.push (name, value)
    | .ofNat value => passed := passed.push (name, value)
    | .ofString value => passed := passed.push (name, value)
    | _ => pure ()
  let request := json% {
    source: {
      text: $(String.Pos.Raw.extract fileMap.source 0 cmdPos),
      "module": $((← getEnv).mainModule),
      options: $passed },
    seconds: $(interesting.seconds.get options),
    seed: $(interesting.seed.get options),
    tests: $(interesting.tests.get options) }
  askFor fromJson? (.search names request) #[] progress

/-- Searches, ranks the findings, and shows them. A chosen suggestion is inserted at `position`. -/
def suggest (names : Array Name) (position : Lsp.Position) (info : SuggestionsInfo)
    (earlyMessage? : Option (MessageData → BaseIO Unit)) (progress : String → BaseIO Unit) :
    CommandElabM Unit := do
  let options ← getOptions
  let rank (report : Report) (top : Nat) (isFinal : Bool) : CommandElabM MessageData := do
    let question ← Question.prediction (.findings (toJson report.suggestions) top)
    let ranking ← askFor Ranking.read question #[] progress
    let suggestions := ranking.suggestions report position
    info.suggestions.set suggestions
    addMessageContext (ranking.message report suggestions isFinal)
  let showEarly? := earlyMessage?.map fun showMessage report => do
    showMessage (← rank report earlyCount (isFinal := false))
  let hasModel :=
    !interesting.offline.get options && (← IO.getEnv "INTERESTING_LLM_URL").any (!·.isEmpty)
  let report ←
    if hasModel then searchWithModel names progress else searchInProcess names showEarly? progress
  logInfo (← rank report (interesting.top.get options) (isFinal := true))

/-- The elaborator of `#suggest_conjectures`. -/
@[command_elab suggestConjectures, incremental]
public def elabSuggestConjectures : CommandElab := fun stx => do
  let names ← stx[1].getArgs.mapM resolveName
  let position := (← getFileMap).utf8PosToLspPos (← read).cmdPos
  let info : SuggestionsInfo := { suggestions := ← IO.mkRef #[] }
  pushInfoLeaf (.ofCustomInfo { stx, value := .mk info })
  withRef stx[0] do
    let earlyMessage? ← if ← Compat.isInteractive then some <$> Compat.mkEarlyMessage else pure none
    inBackground (exclusively ∘ suggest names position info earlyMessage?)

/-- Offers each suggestion of `#suggest_conjectures` in the editor's menu of code actions. -/
@[command_code_action suggestConjectures]
public def suggestActions : CodeAction.CommandCodeAction :=
  fun _ _ _ tree => do
    let some info := (Compat.customInfos tree).findSome? (·.get? SuggestionsInfo) | return #[]
    let document ← Compat.currentDocument
    return (← info.suggestions.get).map fun suggestion => { eager := {
      title := s!"Try this: theorem {suggestion.name} ({suggestion.heading})"
      kind? := "quickfix"
      edit? := Lsp.WorkspaceEdit.ofTextEdit document suggestion.edit } }

end Interesting.Editor
