module

public import Interesting.Extract.Facts
public import Interesting.Extract.Elaborate
public import Interesting.Extract.OpenFile
public import Interesting.Extract.Serve
public import Interesting.Extract.Statements
public import Interesting.Extract.Wire

/-! The facts that only Lean can tell about a module. Internal: see `docs/architecture.md`. -/
