module

import Std.Internal.UV.System

/-! Measures the running process. -/

namespace Interesting.Compat

/-- The most memory that this process has used so far, in kilobytes. -/
public def peakMemory : IO Nat :=
  return (← Std.Internal.UV.System.getrusage).maxRSS.toNat

end Interesting.Compat
