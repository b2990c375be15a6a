module

public meta import Interesting.Editor.Command
public meta import Interesting.Editor.Suggestions
public meta import Lean.Server.CodeActions.Attr

/-! The command `#suggest_conjectures`. -/

open Lean Elab Command Interesting.Suggest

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

/-- The rows so far. They come later than the command's info tree, which holds this. -/
structure Pending where
  rows : IO.Ref (Array Row)
  deriving TypeName

/-- After how many milliseconds the first rows are shown, and how many. -/
def firstTime : Nat := 1400
def firstRows : Nat := 3

/-- Whether a search is under way in this process. -/
initialize isSearching : IO.Ref Bool ← IO.mkRef false

/--
Runs `search` when no other runs, unless it is cancelled first. Side by side, none would get far in
its time.
-/
def inTurn (search : CommandElabM Unit) : CommandElabM Unit := do
  while ← isSearching.swap true do offThread (IO.sleep 50)
  try search finally isSearching.set false

/-- Searches in this process. `notice?` hears of the first rows. -/
def searchHere (names : Array Name) (notice? : Option (Report → CommandElabM Unit))
    (progress : String → BaseIO Unit) : CommandElabM Report := do
  let (options, start, cancelTk?) := (← getOptions, ← IO.monoMsNow, (← read).cancelTk?)
  let job ← Job.start {
    background := ← askFor fromJson? (.background names) #[] progress
    named := !names.isEmpty, seconds := interesting.seconds.get options, plan := {}
    seed := interesting.seed.get options, tests? := some (interesting.tests.get options) }
  let wait (isEnough : BaseIO Bool) : CommandElabM (Option Outcome) := offThread do
    repeat
      if let some outcome ← job.poll then return some outcome
      if ← cancelTk?.elim (pure false) (·.isSet) <||> isEnough then break
    return none
  try
    if let some notice := notice? then
      let isDue : BaseIO Bool := do
        if (← IO.monoMsNow) < start + firstTime then return false
        return !(← job.outcome.get).report.listed.isEmpty
      if (← wait isDue).isNone then
        let report := (← job.outcome.get).report
        -- The plainest few, since ranking all would take as long again.
        notice { report with findings := report.listed.take firstRows }
    return ((← wait (pure false)).getD {}).report
  finally
    job.token.set

/--
Searches in a worker, which reads the file up to here. So this process never elaborates a model's
text.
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

def suggest (names : Array Name) (place : Lsp.Position) (pending : Pending)
    (notice? : Option (MessageData → BaseIO Unit)) (progress : String → BaseIO Unit) :
    CommandElabM Unit := do
  let options ← getOptions
  let answer (report : Report) (top : Nat) (isFinal : Bool) : CommandElabM MessageData := do
    let ranking ←
      askFor Ranking.read (← Question.about (.findings (toJson report.listed) top)) #[] progress
    let rows := ranking.rows report place
    pending.rows.set rows
    addMessageContext (ranking.message report rows isFinal)
  let hasModel :=
    !interesting.offline.get options && (← IO.getEnv "INTERESTING_LLM_URL").any (!·.isEmpty)
  let report ← if hasModel then searchWithModel names progress else
    searchHere names (notice?.map fun notice report => do notice (← answer report firstRows false))
      progress
  logInfo (← answer report (interesting.top.get options) true)

/-- Runs `#suggest_conjectures`. -/
@[command_elab suggestConjectures, incremental]
public def elabSuggestConjectures : CommandElab := fun stx => do
  let names ← stx[1].getArgs.mapM resolve
  let place := (← getFileMap).utf8PosToLspPos (← read).cmdPos
  let pending : Pending := ⟨← IO.mkRef #[]⟩
  pushInfoLeaf (.ofCustomInfo { stx, value := .mk pending })
  withRef stx[0] do
    let notice? ← if ← isWatched then some <$> mkNotice else pure none
    inBackground (inTurn ∘ suggest names place pending notice?)

/-- Offers each row in the editor's menu of code actions. -/
@[command_code_action suggestConjectures]
public def suggestActions : CodeAction.CommandCodeAction :=
  fun _ _ _ tree => do
    let .node _ children := tree | return #[]
    let read : InfoTree → Option Pending := fun
      | .node (.ofCustomInfo info) _ => info.value.get? Pending
      | _ => none
    let some pending := children.toList.findSome? read | return #[]
    let document := (← Server.RequestM.readDoc).versionedIdentifier
    return (← pending.rows.get).map fun row => { eager := {
      title := s!"Try this: theorem {row.name} ({row.heading})"
      kind? := "quickfix"
      edit? := Lsp.WorkspaceEdit.ofTextEdit document row.edit } }

end Interesting
