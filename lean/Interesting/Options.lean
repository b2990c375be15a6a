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

/-- The folder of the model that predicts. -/
register_option interesting.model : String := {
  defValue := ""
  descr := "the folder of a model that the trainer wrote, from the project's folder; empty for the \
    built-in model"
}

/-- What runs the model. -/
register_option interesting.provider : String := {
  defValue := "auto"
  descr := "what runs the model: \"cuda\", \"webgpu\" or \"cpu\" for ONNX Runtime, \"embedded\" for \
    the built-in engine, or \"auto\" for the first of these that works"
}

/-- How many theorems a bare `#interesting` lists. -/
register_option interesting.top : Nat := {
  defValue := 10
  descr := "how many theorems a bare `#interesting` lists; 0 lists them all"
}
