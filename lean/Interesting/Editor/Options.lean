module

public meta import Interesting.Test.Defaults
public meta import Lean.Util.Trace
public meta import Lean.Data.Options

/-! The options under `interesting.*`. -/

public meta section

/-- What counts as a premise of a theorem: `"cited"` or `"term"`. -/
register_option interesting.premises : String := {
  defValue := "cited"
  descr := "what counts as a premise: \"cited\", the theorems that a proof's source names, or \
    \"term\", those in its proof term, with all that tactics found"
}

/-- The folder of the trained model that predicts V, or `""` for the built-in model. -/
register_option interesting.model : String := {
  defValue := ""
  descr := "the folder of a model that the trainer wrote, from the project's folder; empty for the \
    built-in model"
}

/-- The inference engine: `"auto"`, `"cuda"`, `"webgpu"`, `"cpu"` or `"embedded"`. -/
register_option interesting.provider : String := {
  defValue := "auto"
  descr := "what runs the model: \"cuda\", \"webgpu\" or \"cpu\" for ONNX Runtime, \"embedded\" \
    for the built-in engine, or \"auto\" for the first of these that works"
}

/-- For how many seconds `#suggest_conjectures` searches, at most. -/
register_option interesting.seconds : Nat := {
  defValue := 10
  descr := "for how many seconds `#suggest_conjectures` searches, at most"
}

/-- Whether `#suggest_conjectures` ignores a configured language model. -/
register_option interesting.offline : Bool := {
  defValue := false
  descr := "whether `#suggest_conjectures` sends nothing, even if the environment names an endpoint"
}

/-- The seed of the values that statements are tested on. -/
register_option interesting.seed : Nat := {
  defValue := 0
  descr := "the seed of the values that statements are tested on"
}

/-- On how many cases a statement is tested. -/
register_option interesting.tests : Nat := {
  defValue := Interesting.Test.defaultCases
  descr :=
    "on how many cases `#suggest_conjectures` and `#interesting (statement)` test a statement"
}

/-- How many function calls one test case of `#interesting (statement)` may make. -/
register_option interesting.steps : Nat := {
  defValue := Interesting.Test.defaultSteps
  descr := "how many function calls one test case of `#interesting (statement)` may make; with \
    more, larger numbers are tried"
}

/-- How many rows a bare `#interesting` and `#suggest_conjectures` list. -/
register_option interesting.top : Nat := {
  defValue := 10
  descr := "how many rows a bare `#interesting` and `#suggest_conjectures` list; 0 lists them all"
}

/-- The budget of `suggest_proof`, in the unit of `maxHeartbeats`. -/
register_option interesting.prove.heartbeats : Nat := {
  defValue := 150000
  descr := "the budget of `suggest_proof`, in the unit of `maxHeartbeats`; 0 means no limit"
}

/-- The budget of the search for a proof that follows a prediction. -/
register_option interesting.prove.quickHeartbeats : Nat := {
  defValue := 10000
  descr := "the budget of the search for a proof that follows a prediction, in the unit of \
    `maxHeartbeats`; 0 means that there is no search"
}

/-- How costly a branch `suggest_proof` follows. -/
register_option interesting.prove.maxCost : Nat := {
  defValue := 60
  descr := "how costly a branch `suggest_proof` follows; a first induction costs 2, a second 10"
}

/-- Whether `suggest_proof` invents lemmas. -/
register_option interesting.prove.lemmas : Bool := {
  defValue := true
  descr := "whether `suggest_proof` invents lemmas"
}

/-- Whether `suggest_proof` tries `exact?` and Lean's library suggestions. -/
register_option interesting.prove.library : Bool := {
  defValue := true
  descr := "whether `suggest_proof` tries `exact?` and Lean's library suggestions, which first \
    index the library"
}

initialize Lean.registerTraceClass `interesting.prove
