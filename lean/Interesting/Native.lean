module

/-!
The entry point of the editor's Rust library. It has a Lake library to itself, which Lake loads as
native code before the commands that call it. Internal.
-/

namespace Interesting.Native

/-- Sends `message` to the Rust crate `interesting-editor`, and returns the reply as JSON. -/
@[extern "interesting_lean_call"]
public opaque call (message : @& ByteArray) : IO String

end Interesting.Native
