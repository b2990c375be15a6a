module

public meta import Interesting.Extract.Wire
public meta import Interesting.Native
public meta import Lean.Data.Json
public meta import Lean.LoadDynlib
public meta import Lean.Util.Path

/-! Runs jobs in the Rust core. The crate `interesting-editor` is the other end. Internal. -/

open Lean

meta section

namespace Interesting.Core

/-- This package's build directory, once the core has been loaded from it. -/
initialize loadedFrom : IO.Ref (Option System.FilePath) ← IO.mkRef none

def sharedLibrary (name : String) : String :=
  if System.Platform.isWindows then s!"{name}.dll"
  else if System.Platform.isOSX then s!"lib{name}.dylib"
  else s!"lib{name}.so"

/--
Loads the core, and returns this package's build directory. Lake has loaded it already, except under
`lake env lean`, and loading it again does nothing.
-/
public def load : IO System.FilePath := do
  if let some build ← loadedFrom.get then return build
  let olean ← findOLean `Interesting
  let some build := olean.parent >>= (·.parent) >>= (·.parent)
    | throw <| .userError s!"{olean} is in no build directory"
  try
    loadDynlib (build / "lib" / sharedLibrary "interesting_editor")
    loadPlugin (build / "lib" / sharedLibrary "interesting_Interesting_Native")
  catch error =>
    throw <| .userError s!"cannot load the core: {error}\nRun `lake build Interesting`."
  loadedFrom.set build
  return build

def send (message : Json) (body := ByteArray.empty) : IO Json := do
  let reply ← Native.call (Extract.Wire.text .empty message.compress ++ body)
  let reply ← IO.ofExcept (Json.parse reply)
  if let .ok error := reply.getObjValAs? String "error" then throw (.userError error)
  return reply

/-- How many milliseconds one poll of a job waits at most. It bounds the delay of a cancellation. -/
def pollMilliseconds : Nat := 10

/--
Starts a job and waits for its result. After each poll, `onProgress` is called with the job's
current stage, and can cancel the job by throwing. `onPartial` gets each part of the result that the
job shows early.
-/
public def run (message : Json) (body : ByteArray) (onProgress : String → IO Unit)
    (onPartial : Json → IO Unit := fun _ => pure ()) : IO Json := do
  discard load
  let job := (← send message body).getObjValD "job"
  try
    repeat
      let reply ← send (json% { poll: [$job, $pollMilliseconds] })
      if let .ok result := reply.getObjVal? "result" then return result
      unless (reply.getObjValD "partial").isNull do onPartial (reply.getObjValD "partial")
      onProgress (← IO.ofExcept (reply.getObjValAs? String "progress"))
  finally
    discard <| send (json% { cancel: $job })

end Interesting.Core
