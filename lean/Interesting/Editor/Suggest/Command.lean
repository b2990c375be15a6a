module

public meta import Interesting.Compat.InfoTrees
public meta import Interesting.Editor.Command
public meta import Interesting.Editor.Suggest.Panel
public meta import Interesting.Editor.Suggest.Source
public meta import Lean.Server.CodeActions.Attr

/-! The command `#suggest_conjectures`: its messages, and its code actions. -/

open Lean Elab Command Interesting.Search Interesting.Editor.Message

meta section

namespace Interesting

/--
`#suggest_conjectures f g` lists laws about the definitions `f` and `g` that are new, that hold in
tests, and that no simple tactic closes, and proves those that automation can. Each can be inserted
as a theorem. Given a theorem, it varies that one too, or if its proof has `sorry`, lists first what
helps to prove it. Given nothing, it takes this file's definitions.

Only `proved` means that the kernel has accepted a proof: a `tested` law can still be false. See the
options `interesting.seconds`, `interesting.top` and `interesting.seed`.
-/
syntax (name := suggestConjectures)
  withPosition("#suggest_conjectures" (ppSpace colGt ident)*) : command

namespace Editor

/-- How code actions reach the search, whose findings arrive after the info tree is made. -/
structure SessionInfo where
  /-- The command's search. -/
  session : Session
  deriving TypeName

/-- After how many milliseconds the early suggestions are shown. -/
def earlyMillis : Nat := 1400

/-- How many early suggestions are shown. -/
def earlyCount : Nat := 3

/--
The message with the first rows of a running search. It stays, so it says nothing of the rest.
-/
def earlyMessage (session : Session) (listing : Listing) : MessageData :=
  lines <| m!"First conjectures about {listing.about}" ::
    (listing.rows.take earlyCount).toList.map fun row =>
      let finding := listing.finding row
      m!"\n{evidenceText finding}. Try this: {Widget.applyLink session finding.name}\
        {indentD s!"{finding.states.getD finding.name} {finding.signature}"}"

/-- The message of a search that has ended. `layout?` tells which rows the file has already. -/
def finalMessage (session : Session) (listing : Listing) (layout? : Option Layout) : MessageData :=
  let misses := listing.report.misses.toList.map fun { statement, counterexample, .. } =>
    m!"\nNear miss, false on few inputs:{indentD statement}\nCounterexample: {counterexample}"
  let rows := listing.shown.zipIdx.toList.map fun (row, index) =>
    let finding := listing.finding row
    m!"\n{index + 1}. {listing.heading row}. " ++
      if layout?.any (·.has finding) then m!"In the file, as `{finding.states.getD finding.name}`."
      else
        let place := if layout?.any (·.isFilledBy finding) then ", in place of the `sorry`" else ""
        m!"Try this{place}: {Widget.applyLink session finding.name}{indentD (sourceText finding)}"
  lines (m!"{counted rows.length "conjecture"} about {listing.about}" :: misses ++ rows ++
    (if rows.isEmpty then [] else [m!""]) ++ listing.remarks.map toMessageData)

/-- What the command asks the Rust core about `names`, apart from the file. -/
def searchQuestion (names : Array Name) : CommandElabM Json := do
  let options ← getOptions
  let hasModel := (← IO.getEnv "INTERESTING_LLM_URL").any (!·.isEmpty)
  return json% {
    names: $names, seconds: $(interesting.seconds.get options),
    seed: $(interesting.seed.get options), tests: $(interesting.tests.get options),
    top: $(interesting.top.get options), predictor: $(← predictorOptions),
    asks_model: $(hasModel && !interesting.offline.get options) }

/-- Waits for the search of `session`, and logs its list. `showEarly` gets the first rows, once. -/
def suggest (names : Array Name) (session : Session) (showEarly : MessageData → BaseIO Unit)
    (progress : String → BaseIO Unit) : CommandElabM Unit := do
  let location ← Location.here
  let below := String.Pos.Raw.extract location.text.source location.position
    location.text.source.rawEndPos
  let request := session.question.mergeObj
    (json% { source: $(← workerSource), reserved: $(declaredNames below) })
  let search (channel : Session.Channel) : IO Unit := do
    channel.setListing <| ← query { location with isCancelled := channel.isCancelled } "cited"
      (.search names request) #[] channel.setStage channel.setListing
  let isEarlyShown ← IO.mkRef false
  offThread <| session.await search fun { stage, listing?, running?, .. } => do
    if ← location.isCancelled then throw (.userError "cancelled")
    let some listing := listing? | progress stage
    let isDue := running?.any (·.1 + earlyMillis ≤ (← IO.monoMsNow))
    let isRunning := listing.rows.any (·.interestingness.isNone) && !listing.report.complete
    if ← pure (isDue && isRunning) <&&> not <$> isEarlyShown.swap true then
      showEarly (earlyMessage session listing)
  let { origin, listing? := some listing, .. } ← session.state.get | return
  logInfo (finalMessage session listing (origin.layout? location.text))

/-- The elaborator of `#suggest_conjectures`. -/
@[command_elab suggestConjectures, incremental]
public def elabSuggestConjectures : CommandElab := fun stx => do
  let (names, { fileMap, cmdPos, .. }) := (← stx[1].getArgs.mapM resolveName, ← read)
  let session ←
    Session.resume (← searchQuestion names) fileMap ⟨cmdPos, stx.getTailPos?.getD cmdPos⟩
  pushInfoLeaf (.ofCustomInfo { stx, value := .mk { session : SessionInfo } })
  liftCoreM (Widget.attachSuggestions session stx)
  withRef stx[0] do
    let showEarly ← if ← Compat.isInteractive then Compat.mkEarlyMessage else pure fun _ => pure ()
    inBackground (suggest names session showEarly)

/-- Offers each listed finding of `#suggest_conjectures` in the editor's menu of code actions. -/
@[command_code_action suggestConjectures]
public def suggestActions : CodeAction.CommandCodeAction := fun _ _ _ tree => do
  let some info := (Compat.customInfos tree).findSome? (·.get? SessionInfo) | return #[]
  let { origin, listing? := some listing, .. } ← info.session.state.get | return #[]
  let some layout := origin.layout? (← Compat.currentText) | return #[]
  listing.shown.filterMapM fun row => do
    let finding := listing.finding row
    let edits := (layout.edits listing.report #[finding]).toOption.getD #[]
    if edits.isEmpty then return none
    return some { eager := {
      title := s!"Try this: theorem {finding.states.getD finding.name} ({listing.heading row})"
      kind? := "quickfix"
      edit? := ← Compat.workspaceEdit edits } }

end Interesting.Editor
