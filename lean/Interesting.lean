module

public meta import Interesting.Editor.Api
public meta import Interesting.Editor.Command
public meta import Interesting.Editor.Suggest.Command
public meta import Interesting.Editor.SuggestProof
meta import Interesting.Precompiled

/-!
# Which theorems matter?

A theorem is interesting when it is short to state and long to prove. This module provides the
commands `#interesting` and `#suggest_conjectures`, the tactic `suggest_proof`, and for programs the
functions `Interesting.score`, `Interesting.scores`, `Interesting.scoreFile` and
`Interesting.describe`.
-/
