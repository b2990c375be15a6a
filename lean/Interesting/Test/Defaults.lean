module

/-! The defaults of the tester's two limits, which the options `interesting.*` share. -/

namespace Interesting.Test

/-- On how many cases a statement is tested by default. -/
public def defaultCases : Nat := 300

/-- How many interpreter steps one test case may take by default. -/
public def defaultSteps : Nat := 6000

end Interesting.Test
