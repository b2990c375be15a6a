module

public import Lean.LoadDynlib

/-!
Calls the editor's Rust library. This has a Lake library to itself, which Lake loads as native code
before the commands that call it. Nothing is linked to the Rust library, so a user's executable
that imports `Interesting` runs without it. Internal.
-/

namespace Interesting.Native

/--
Sends `message` to the Rust `library`, and returns the reply as JSON. `answer` and `release` must
be its functions `interesting_call` and `interesting_free`.
-/
@[extern "interesting_lean_call"]
public opaque call (library : @& Lean.Dynlib) (answer release : @& library.Symbol)
    (message : @& ByteArray) : IO String

end Interesting.Native
