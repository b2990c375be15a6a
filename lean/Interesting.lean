module

public meta import Interesting.Api
public meta import Interesting.Command
public meta import Interesting.SuggestCommand

/-!
# Which theorems matter?

A theorem is interesting when it is short to state and long to prove. This module provides the
commands `#interesting` and `#suggest_conjectures`, and `Interesting.score` and its relatives for
programs.
-/
