module

public meta import Interesting.Api
public meta import Interesting.Command

/-!
# Which theorems matter?

A theorem is interesting when it is short to state and long to prove. This module provides the
command `#interesting`, and `Interesting.score` and its relatives for programs.
-/
