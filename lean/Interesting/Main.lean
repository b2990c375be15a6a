module

import Interesting.Native

/-! `lake exe interesting`. It imports nothing of `Lean`, and so links and starts quickly. -/

/-- Hands the arguments to the core. -/
public def main (args : List String) : IO UInt32 :=
  (·.toUInt32) <$> Interesting.Native.main (String.join (args.map (·.push '\x00'))).toUTF8
