module

public import Interesting.Search.Report
public import Interesting.Search.Rounds
public import Interesting.Test.Models

/-! The search for conjectures. Internal: see `docs/architecture.md`. -/
