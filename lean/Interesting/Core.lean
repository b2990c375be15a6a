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

/-- The Rust library, loaded. -/
public structure Loaded where
  /-- This package's build directory. -/
  build : System.FilePath
  /-- Sends a message to the library, and returns the reply as JSON. -/
  call : ByteArray → IO String

/-- The Rust library, once a command has needed it. -/
initialize loaded : IO.Ref (Option Loaded) ← IO.mkRef none

def sharedLibrary (name : String) : String :=
  if System.Platform.isWindows then s!"{name}.dll"
  else if System.Platform.isOSX then s!"lib{name}.dylib"
  else s!"lib{name}.so"

/-- Loads the Rust library, unless that has been done. -/
public def load : IO Loaded := do
  if let some core ← loaded.get then return core
  let olean ← findOLean `Interesting
  let some build := olean.parent >>= (·.parent) >>= (·.parent)
    | throw <| .userError s!"{olean} is in no build directory"
  try
    -- Lake has loaded this already, except under `lake env lean`. Loading it again does nothing.
    loadPlugin (build / "lib" / sharedLibrary "interesting_Interesting_Native")
    let library ← Dynlib.load (← IO.FS.realPath (build / "lib" / sharedLibrary "interesting_editor"))
    -- The library has threads of its own, so it is never unloaded.
    Runtime.forget library
    let (some answer, some release) :=
        (library.get? "interesting_call", library.get? "interesting_free")
      | throw <| .userError "a function is missing"
    let core : Loaded := { build, call := Native.call library answer release }
    loaded.set core
    return core
  catch error =>
    throw <| .userError s!"cannot load the core: {error}\nRun `lake build Interesting`."

def send (message : Json) (body := ByteArray.empty) : IO Json := do
  let reply ← (← load).call (Extract.Wire.text .empty message.compress ++ body)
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
