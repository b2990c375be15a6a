module

public meta import Interesting.Search.State
public meta import Interesting.Test.Domain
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
  descr := "what runs the model: \"cuda\", \"webgpu\" or \"cpu\" for ONNX Runtime, \"embedded\" \
    for the built-in engine, or \"auto\" for the first of these that works"
}

/-- How long `#suggest_conjectures` searches. -/
register_option interesting.seconds : Nat := {
  defValue := 10
  descr := "for how many seconds `#suggest_conjectures` searches, at most"
}

/-- Whether `#suggest_conjectures` leaves a configured language model alone. -/
register_option interesting.offline : Bool := {
  defValue := false
  descr := "whether `#suggest_conjectures` sends nothing, even if the environment names an endpoint"
}

/-- The seed of the test values. -/
register_option interesting.seed : Nat := {
  defValue := 0
  descr := "the seed of the values that statements are tested on"
}

/-- On how many cases a statement is tested. -/
register_option interesting.tests : Nat := {
  defValue := Interesting.Suggest.usualTests
  descr :=
    "on how many cases `#suggest_conjectures` and `#interesting (statement)` test a statement"
}

/-- How many steps a test case of `#interesting (statement)` may take. -/
register_option interesting.steps : Nat := {
  defValue := Interesting.Suggest.usualSteps
  descr := "how many function calls one test case of `#interesting (statement)` may make; with \
    more, larger numbers are tried"
}

/-- How many rows a bare `#interesting` and `#suggest_conjectures` list. -/
register_option interesting.top : Nat := {
  defValue := 10
  descr := "how many rows a bare `#interesting` and `#suggest_conjectures` list; 0 lists them all"
}
