module

public import Interesting.Extract.Elaborate
public import Interesting.Extract.Facts
public import Interesting.Extract.OpenFile
public import Interesting.Extract.ProofStarts
public import Interesting.Extract.Serve
public import Interesting.Extract.Statements
public import Interesting.Extract.Uses
public import Interesting.Extract.Wire

/-!
Extracts the facts that only Lean can tell about a module or a statement, and encodes them for the
Rust core. This module is the root of a shared library.
-/
