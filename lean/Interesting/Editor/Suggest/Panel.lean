module

public meta import Interesting.Compat.Server
public meta import Interesting.Editor.Suggest.Session
public meta import Lean.Widget.UserWidget

/-!
The infoview's panel and links for `#suggest_conjectures`, which `web/src/suggestions` draws. They
call the two methods here by their names.
-/

open Lean Server Interesting.Editor

meta section

namespace Interesting.Widget

/-- The JavaScript of the panel, and of a link that inserts one finding. -/
@[widget_module] public def suggestions : Widget.Module where
  javascript := include_str ".." / ".." / ".." / ".." / "web" / "dist" / "suggestions.js"

/-- Some findings of one search. -/
public structure Selection where
  /-- The search's `Session.id`. -/
  session : Nat
  /-- The names of the findings. -/
  names : Array String
  deriving FromJson, ToJson

/-- What the panel shows of a search, or null if there is no such search any more. -/
@[server_rpc_method] public def listing (selection : Selection) : RequestM (RequestTask Json) :=
  RequestM.asTask do
    let some session ← Session.find? selection.session | return .null
    let (isRunning, { origin, listing?, stage, .. }) := (!(← session.hasEnded), ← session.state.get)
    let layout? := origin.layout? (← Compat.currentText)
    let rows := listing?.elim #[] fun listing => listing.rows.map fun row =>
      let finding := listing.finding row
      json% {
        name: $finding.name, title: $(finding.states.getD finding.name),
        signature: $finding.signature, heading: $(listing.heading row), text: $(sourceText finding),
        isProved: $(!finding.proofs.isEmpty), isInFile: $(layout?.any (·.has finding)),
        fillsSorry: $(layout?.any (·.isFilledBy finding)) }
    return json% {
      about: $(listing?.elim "" (·.about)), rows: $rows, top: $(listing?.elim 0 (·.top)),
      misses: $(listing?.elim #[] (·.report.misses)), isRunning: $isRunning, stage: $stage }

/-- The `edit` that adds `selection` to the file as it is now, or the `error` that prevents it. -/
@[server_rpc_method] public def insertion (selection : Selection) : RequestM (RequestTask Json) :=
  RequestM.asTask do
    let some session ← Session.find? selection.session
      | return json% { error: "The file was restarted since this search." }
    match (← session.state.get).edits (← Compat.currentText) selection.names with
    | .ok edits => return json% { edit: $(← Compat.workspaceEdit edits) }
    | .error error => return json% { error: $error }

/--
The properties of the widget for the findings `names` of `session`. With none, it is the panel.
-/
def properties (session : Session) (names : Array String) : StateM RpcObjectStore Json :=
  pure (json% { selection: $({ session := session.id, names : Selection }) })

/-- Shows the panel for `session` while the cursor is on `command`. -/
public def attachSuggestions (session : Session) (command : Syntax) : CoreM Unit :=
  Widget.savePanelWidgetInfo suggestions.javascriptHash (properties session #[]) command

/-- The link `[apply]`, which inserts the finding `name` of `session`. -/
public def applyLink (session : Session) (name : String) : MessageData :=
  .ofWidget { id := ``suggestions, javascriptHash := suggestions.javascriptHash
              props := properties session #[name] } "[apply]"

end Interesting.Widget
