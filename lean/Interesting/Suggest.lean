module

public import Interesting.Suggest.Report
public import Interesting.Suggest.Search
public import Interesting.Suggest.Test.Models

/-! The search for conjectures. Internal: see `docs/architecture.md`. -/
