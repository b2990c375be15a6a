module

/-!
The core's functions. They have a library to themselves, which Lake loads as native code before the
commands that call them. Internal.
-/

namespace Interesting.Native

/-- Runs the command line on arguments that each end in a zero byte, and returns the exit code. -/
@[extern "interesting_lean_main"]
public opaque main (args : @& ByteArray) : IO UInt8

/-- Sends a message to `rust/src/editor`, and returns the reply in JSON. -/
@[extern "interesting_lean_call"]
public opaque call (message : @& ByteArray) : IO String

end Interesting.Native
