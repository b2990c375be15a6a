module

public meta import Lean.Elab.Command

/-! Runs a command beside the rest of the file, and tells the user if it takes long. Internal. -/

open Lean Elab Command Language

meta section

namespace Interesting

/-- After how many milliseconds progress is reported. A message cannot be taken back, so few are. -/
def reportTimes : List Nat := [1000, 4000, 16000, 64000]

/-- Whether a user is watching. Neither a build's log nor `#guard_msgs` may depend on the clock. -/
public def isWatched : CommandElabM Bool :=
  return Elab.inServer.get (← getOptions) && (← read).snap?.isSome

/-- A function that shows one message at once, while the command is still at work. -/
public def mkNotice : CommandElabM (MessageData → BaseIO Unit) := do
  let context ← read
  -- A promise that is dropped with the function resolves to an empty snapshot.
  let promise ← IO.Promise.new (α := SnapshotTree)
  logSnapshotTask
    { stx? := none, reportingRange := .skip, cancelTk? := none, task := promise.resultD default }
  let pos := context.fileMap.toPosition (context.ref.getPos?.getD 0)
  return fun data => do
    let message := { fileName := context.fileName, pos, severity := .information, data : Message }
    promise.resolve
      ⟨{ diagnostics := ← Snapshot.Diagnostics.ofMessageLog (MessageLog.empty.add message) }, #[]⟩

/-- A function that turns the activity passed to it into a message, whenever one is due. -/
def mkReporter : CommandElabM (String → BaseIO Unit) := do
  unless ← isWatched do return fun _ => pure ()
  let start ← IO.monoMsNow
  let due ← IO.mkRef <| ← reportTimes.mapM fun time => return (start + time, ← mkNotice)
  return fun activity => do
    let (time, notice) :: later ← due.get | return
    if activity.isEmpty || (← IO.monoMsNow) < time then return
    due.set later
    notice m!"interesting is at work: {activity}"

/--
Runs `action` while the commands below go on. An edit above its end cancels it. The caller must be
`incremental`: only so does it get a snapshot, and Lean cancels nothing else of an edited command.
-/
public def inBackground (action : (progress : String → BaseIO Unit) → CommandElabM Unit) :
    CommandElabM Unit := do
  let snap? := (← read).snap?
  if let some old := snap? >>= (·.old?) then old.val.cancelRec
  unless Elab.async.get (← getOptions) do return ← action fun _ => pure ()
  let progress ← mkReporter
  let cancelTk ← IO.CancelToken.new
  if let some snap := snap? then
    let handle := { stx? := none, cancelTk? := cancelTk, task := .pure default }
    snap.new.resolve (.ofTyped (SnapshotTree.mk { diagnostics := .empty } #[handle]))
  let run ← wrapAsyncAsSnapshot (cancelTk? := cancelTk) action
  -- Waiting for the proofs above takes no thread, however many commands do it.
  let task ← BaseIO.mapTask (t := (← getEnv).checked) fun _ => run progress
  logSnapshotTask { stx? := ← getRef, cancelTk? := cancelTk, task }

end Interesting
