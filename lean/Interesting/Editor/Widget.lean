module

public meta import Interesting.Compat.Server
public meta import Interesting.Editor.Query
public meta import Lean.Widget.UserWidget

/-!
The infoview's panel for `#interesting foo`, which `web/src/widget` draws. The panel asks for its
scores when it is shown, and again when the user ticks a premise. It calls
`Interesting.Widget.scores` by that name.
-/

open Lean Elab Command Server Interesting.Editor

meta section

namespace Interesting.Widget

/-- The JavaScript of the infoview panel. -/
@[widget_module] public def panel : Widget.Module where
  javascript := include_str ".." / ".." / ".." / "web" / "dist" / "widget.js"

/-- What the panel shows. -/
public structure View where
  /-- The value of `interesting.premises` at the command. -/
  premises : String
  /-- The theorem that the command asks about. -/
  root : Name
  /-- The names that the command gives, and those that the user has ticked. -/
  given : Array Name
  /-- The theorems under `root` whose premises are shown. -/
  unfolded : Array Name
  /-- The byte at which the command starts. -/
  start : Nat
  deriving FromJson, ToJson

/-- The scores of all that `view` shows, as the core's JSON. -/
@[server_rpc_method] public def scores (view : View) : RequestM (RequestTask Json) :=
  Compat.respondAfterCommand view.start fun text env isCancelled => do
    let location : Location := { text, position := ⟨view.start⟩, env, isCancelled }
    let question := .tree view.root view.unfolded
    match ← (query location view.premises question view.given fun _ => pure ()).toBaseIO with
    | .ok answer => return answer
    | .error error => return json% { error: $(toString error) }

/-- Shows the panel for `root` while the cursor is on `command`. -/
public def attach (root : Name) (given : Array Name) (command : Syntax) : CommandElabM Unit := do
  -- The command's own message names a wrong value.
  let .ok premises ← observing premisesOption | return
  let start := (← read).cmdPos.byteIdx
  let view : View := { premises, root, given, start, unfolded := #[] }
  liftCoreM <|
    Widget.savePanelWidgetInfo panel.javascriptHash (pure (json% { view: $view })) command

end Interesting.Widget
