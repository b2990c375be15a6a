module

public import Interesting.Prove.Goal

/-! The proofs that the prover builds: trees of tactic calls, and the lemmas that they cite. -/

open Lean

public section

namespace Interesting.Prove

/-- What a tactic is given, as in `simp [f, h]`. -/
inductive Arg where
  /-- A definition to unfold, or an inductive predicate. -/
  | definition (name : Name)
  /-- One equation of a definition, such as `f.eq_2`. -/
  | equation (name : Name)
  /-- A theorem that the user already has. -/
  | known (name : Name)
  /-- A new lemma, which must be inserted with the proof. -/
  | lemma (name : Name)
  /-- A theorem that the tactic must not use, written `-name`. -/
  | erased (name : Name)
  /-- A local hypothesis, or other text that is passed as it is. -/
  | text (text : String)
  deriving BEq, Hashable, Inhabited

/-- One tactic call. Its text is `tactic`, then `args`, and then `rest`. -/
structure Step where
  /-- The text before the arguments, such as `simp`. -/
  tactic : String
  /-- The arguments. -/
  args : Array Arg := #[]
  /-- The text after the arguments, such as ` at h`. It may have further lines. -/
  rest : String := ""
  /-- Whether the one argument is a term, as in `exact h`, and not in brackets. -/
  takesTerm : Bool := false
  /-- Whether the goals that the tactic leaves can be written `with | case x ih => …`. -/
  hasAlternatives : Bool := false
  deriving BEq, Inhabited

/-- The new lemmas that `step` cites. -/
def Step.lemmas (step : Step) : Array Name :=
  step.args.filterMap fun | .lemma name => some name | _ => none

/-- Whether `step` is an induction of any kind. -/
def Step.isInduction (step : Step) : Bool :=
  step.tactic.contains "induction "

/-- A proof of one goal. -/
inductive Proof where
  /-- Runs `step`, and proves each goal that it leaves. -/
  | step (step : Step) (cases : Array (Subgoal × Proof))
  /-- Runs `step`, and then `next` on each goal that it leaves: `step <;> next`. -/
  | all (step : Step) (next : Proof)
  /-- The goal is left open. -/
  | open (goal : Goal)
  deriving Inhabited

namespace Proof

/-- The steps of a proof, from the top down. -/
partial def steps : Proof → Array Step
  | .step first cases => #[first] ++ cases.flatMap (·.2.steps)
  | .all first next => #[first] ++ next.steps
  | .open _ => #[]

/-- The goals that a proof leaves open. -/
partial def openGoals : Proof → Array Goal
  | .step _ cases => cases.flatMap (·.2.openGoals)
  | .all .. => #[]
  | .open goal => #[goal]

/-- The new lemmas that `proof` cites, each once. -/
def lemmas (proof : Proof) : List Name :=
  (proof.steps.flatMap (·.lemmas)).toList.eraseDups

/-- Applies `f` to each step of a proof. -/
partial def map (f : Step → Step) : Proof → Proof
  | .step first cases => .step (f first) (cases.map fun (subgoal, next) => (subgoal, next.map f))
  | .all first next => .all (f first) (next.map f)
  | .open goal => .open goal

/-- `proof` without `arg` in any of its brackets. -/
def without (proof : Proof) (arg : Arg) : Proof :=
  proof.map fun step => if step.takesTerm then step else { step with args := step.args.erase arg }

end Proof

/-- A lemma that the prover has invented. -/
structure NewLemma where
  /-- The lemma's name, which has one component. -/
  name : Name
  /-- The lemma's binders and conclusion, as in `(n : Nat) : f n = n`. -/
  signature : String
  /-- The lemma's closed statement. -/
  statement : Expr
  /-- The lemma's proof, which starts after its binders. -/
  proof : Proof
  /-- Whether `proof` fails beside the earlier lemmas that it does not cite. -/
  isDisturbed : Bool
  deriving Inhabited

/-- The field of a constructor of a user's numbers. -/
inductive NumeralField where
  /-- The constructor has no field. -/
  | none
  /-- The field is a number of the same type. -/
  | recursive
  /-- The field is a unary number, which `function` takes to `Nat`. -/
  | unary (function : Name)
  deriving Inhabited

/-- What a constructor of a user's numbers stands for: `scale * field + offset`. -/
structure Reading where
  /-- The constructor. -/
  constructor : Name
  /-- The constructor's field. -/
  field : NumeralField
  /-- What the field is multiplied by. -/
  scale : Int
  /-- What is added. -/
  offset : Int
  /-- The name of the equation that says this. -/
  equation : Name := .anonymous
  deriving Inhabited

/-- A function that the prover has defined, from a user's numbers to Lean's. -/
structure NewFunction where
  /-- The function's name. -/
  name : Name
  /-- The type of the user's numbers. -/
  type : Name
  /-- Whether the result is an `Int`, and not a `Nat`. -/
  isSigned : Bool
  /-- The reading of each constructor, in order. -/
  readings : Array Reading
  deriving Inhabited

/-- The names of the equations of `function`. -/
def NewFunction.equations (function : NewFunction) : Array Name :=
  function.readings.map (·.equation)

/-- A proof, with all that the prover has invented for it. -/
structure Script where
  /-- The new functions. -/
  functions : Array NewFunction := #[]
  /-- The new lemmas. Each cites only earlier ones. -/
  lemmas : Array NewLemma := #[]
  /-- The names for the goal's inaccessible variables and hypotheses. -/
  names : Array Name := #[]
  /-- The proof of the goal. -/
  proof : Proof
  /-- Whether `proof` fails beside the `lemmas` that it does not cite. -/
  isDisturbed : Bool := false
  deriving Inhabited

/-- The lemmas that `script` cites and does not prove itself. See `Lemmas.proved`. -/
def Script.citedLemmas (script : Script) : List Name :=
  let own := script.lemmas.map (·.name) ++ script.functions.flatMap (·.equations)
  (script.lemmas.toList.flatMap (·.proof.lemmas) ++ script.proof.lemmas).eraseDups.filter
    (!own.contains ·)

/-- Whether `script` only applies an existing theorem with `exact`. -/
def Script.isExact (script : Script) : Bool :=
  script.lemmas.isEmpty && script.proof.steps.any (·.tactic.startsWith "exact ") &&
    script.proof.steps.all fun step => step.tactic.startsWith "exact " || step.tactic == "simp"

end Interesting.Prove
