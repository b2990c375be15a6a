module

public meta import Interesting.Compat.Snapshots

/-! Runs a command beside the rest of the file, and reports its progress if it takes long. -/

open Lean Elab Command

meta section

namespace Interesting.Editor

/-- After how many milliseconds progress is reported. Lean cannot retract a message, so few are. -/
def reportTimes : List Nat := [1000, 4000, 16000, 64000]

/--
Returns a function that shows the stage passed to it, if a report is due and the stage is a new one.
The words stay true when the work is done. Outside the editor it does nothing, since neither a
build's log nor `#guard_msgs` may depend on the clock.
-/
def mkProgressReporter : CommandElabM (String → BaseIO Unit) := do
  unless ← Compat.isInteractive do return fun _ => pure ()
  let start ← IO.monoMsNow
  let due ← IO.mkRef <| ← reportTimes.mapM fun time =>
    return (start + time, ← Compat.mkEarlyMessage)
  let reported ← IO.mkRef [""]
  return fun activity => do
    let ((time, showMessage) :: later, now) := (← due.get, ← IO.monoMsNow) | return
    -- A stage's count of steps follows its name in brackets.
    let stage := (activity.splitOn " (").headD ""
    if now < time || (← reported.get).contains stage then return
    due.set (later.filter (·.1 > now))
    reported.modify (stage :: ·)
    showMessage m!"interesting had reached this stage after {(now - start) / 1000} s: {stage}"

/--
Runs `action` while the commands below go on, and gives it a function to report progress with. An
edit above the end of the command cancels it. The command's elaborator must be `incremental`.
-/
public def inBackground (action : (progress : String → BaseIO Unit) → CommandElabM Unit) :
    CommandElabM Unit := do
  Compat.cancelPreviousRun
  unless Elab.async.get (← getOptions) do return ← action fun _ => pure ()
  Compat.runAsync (action (← mkProgressReporter))

end Interesting.Editor
