module

public import Lean.Elab.Command

/-! Uses Lean's snapshot tree to run a command in the background, and to show messages early. -/

open Lean Elab Command Language

namespace Interesting.Compat

/-- Whether the current command runs in the language server, and can show messages as it goes. -/
public def isInteractive : CommandElabM Bool :=
  return Elab.inServer.get (← getOptions) && (← read).snap?.isSome

/-- The syntax object that the current command replaces, if the user has edited the command. -/
public def replacedSyntax? : CommandElabM (Option Syntax) :=
  return ((← read).snap? >>= (·.old?)).map (·.stx)

/-- Returns a function that shows one message at once, while the current command still runs. -/
public def mkEarlyMessage : CommandElabM (MessageData → BaseIO Unit) := do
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

/-- Cancels the background work that the current command started before the user edited it. -/
public def cancelPreviousRun : CommandElabM Unit := do
  if let some old := (← read).snap? >>= (·.old?) then old.val.cancelRec

/--
Runs `action` once the kernel has checked the declarations above, while the commands below go on. An
edit above the end of the command cancels `action`. The command's elaborator must be `incremental`:
otherwise it gets no snapshot, and Lean does not cancel it when the command itself is edited.
-/
public def runAsync (action : CommandElabM Unit) : CommandElabM Unit := do
  let cancelTk ← IO.CancelToken.new
  if let some snap := (← read).snap? then
    let handle := { stx? := none, cancelTk? := cancelTk, task := .pure default }
    snap.new.resolve (.ofTyped (SnapshotTree.mk { diagnostics := .empty } #[handle]))
  let run ← wrapAsyncAsSnapshot (cancelTk? := cancelTk) fun _ : Unit => action
  -- Waiting for the proofs above takes no thread, however many commands wait.
  let task ← BaseIO.mapTask (t := (← getEnv).checked) fun _ => run ()
  logSnapshotTask { stx? := ← getRef, cancelTk? := cancelTk, task }

/--
Runs `action` as a task of its own, so that the messages so far show before it has ended. It is for
the end of a `runAsync`, and is cancelled with that.
-/
public def runAfterwards (action : CommandElabM Unit) : CommandElabM Unit := do
  unless Elab.async.get (← getOptions) do return ← action
  let { cancelTk?, .. } ← read
  let run ← wrapAsyncAsSnapshot (cancelTk? := cancelTk?) fun _ : Unit => action
  logSnapshotTask { stx? := ← getRef, cancelTk?, task := ← BaseIO.asTask (run ()) }

end Interesting.Compat
