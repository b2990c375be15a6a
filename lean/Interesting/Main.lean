module

/-! `lake exe interesting`. It imports nothing of `Lean`, and so links and starts quickly. -/

/--
Runs the command line on `args`, each of which ends in a zero byte, and returns the exit code.
-/
@[extern "interesting_lean_main"]
opaque runCommandLine (args : @& ByteArray) : IO UInt8

/-- Hands the arguments to the Rust library. -/
public def main (args : List String) : IO UInt32 :=
  (·.toUInt32) <$> runCommandLine (String.join (args.map (·.push '\x00'))).toUTF8
