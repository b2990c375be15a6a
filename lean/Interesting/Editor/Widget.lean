module

public meta import Interesting.Editor.Query
public meta import Lean.Server.Rpc.RequestHandling
public meta import Lean.Widget.UserWidget

/-!
The infoview's panel for `#interesting foo`, which `web/src/widget` draws. It asks for its scores
when it is shown, and again at each tick. Internal.
-/

open Lean Elab Command Server

meta section

namespace Interesting.Widget

/-- The panel. -/
@[widget_module] public def panel : Widget.Module where
  javascript := include_str ".." / ".." / ".." / "web" / "dist" / "widget.js"

/-- What the panel shows. -/
public structure View where
  /-- The value of `interesting.premises` at the command. -/
  premises : String
  /-- The theorem. -/
  root : Name
  /-- What the command gives, and what the user has ticked. -/
  given : Array Name
  /-- The theorems under it whose premises are shown. -/
  unfolded : Array Name
  /-- The start of the command. -/
  start : Nat
  deriving FromJson, ToJson

/-- The scores of all that `view` shows, as the core words them. -/
@[server_rpc_method] public def scores (view : View) : RequestM (RequestTask Json) := do
  let { doc, cancelTk, .. } ← read
  -- The snapshot is handed over on a thread of its own.
  RequestM.withWaitFindSnap doc (·.endPos.byteIdx > view.start) (throw .fileChanged) fun snap => do
    let place : Place := ⟨doc.meta.text, ⟨view.start⟩, snap.env, cancelTk.wasCancelled⟩
    let question := .tree view.root view.unfolded
    match ← (reply place view.premises question view.given fun _ => pure ()).toBaseIO with
    | .ok answer => return answer
    | .error error => return json% { error: $(toString error) }

/-- Shows the panel for `root` while the cursor is on `command`. -/
public def attach (root : Name) (given : Array Name) (command : Syntax) : CommandElabM Unit := do
  let premises := interesting.premises.get (← getOptions)
  let start := (← read).cmdPos.byteIdx
  let view : View := { premises, root, given, start, unfolded := #[] }
  liftCoreM <|
    Widget.savePanelWidgetInfo panel.javascriptHash (pure (json% { view: $view })) command

end Interesting.Widget
