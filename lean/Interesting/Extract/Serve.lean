module

public import Interesting.Extract.Wire
import Lean.Data.Json

/-!
The request loop of the extractor and of the worker. Each request is a line of JSON, and each reply
is a status byte, a length, and that many bytes.
-/

open Lean

namespace Interesting.Extract

/-- Answers requests until the input ends. The status is 0, or 1 if `answer` threw an error. -/
public def serve (answer : (verb : String) → (args : Array String) → IO ByteArray) : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  -- A module's initializers may print, and must not get into the replies.
  discard <| IO.setStdout (← IO.getStderr)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let request : IO (String × Array String) := IO.ofExcept (Json.parse line >>= fromJson?)
    let (status, body) ← match ← (request >>= answer.uncurry).toBaseIO with
      | .ok body => pure (0, body)
      | .error e => pure (1, (toString e).toUTF8)
    output.write (Wire.number (ByteArray.empty.push status) body.size)
    output.write body
    output.flush

end Interesting.Extract
