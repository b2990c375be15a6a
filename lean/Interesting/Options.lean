module

public meta import Lean.Data.Options

/-! The options under `interesting.*`. -/

public meta section

/-- What counts as a premise of a theorem: `"cited"` or `"term"`. -/
register_option interesting.premises : String := {
  defValue := "cited"
  descr := "what counts as a premise: \"cited\", the theorems that a proof's source names, or \
    \"term\", those in its proof term, with all that tactics found"
}

/-- How many theorems a bare `#interesting` lists. -/
register_option interesting.top : Nat := {
  defValue := 10
  descr := "how many theorems a bare `#interesting` lists; 0 lists them all"
}
