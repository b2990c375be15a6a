module

public import Lean.Meta.Basic

/-!
The proofs that the prover writes, and their source text. A proof has at most one induction or case
split, and a chain of tactics for each case.
-/

open Lean

public section

namespace Interesting.Prove

/-- An entry in the bracketed list of a tactic, as in `simp [f, h]`. -/
inductive TacticArg where
  /-- A definition to unfold, or an inductive predicate. -/
  | definition (name : Name)
  /-- A theorem that the user already has. -/
  | known (name : Name)
  /-- A new lemma, which must be inserted with the proof. -/
  | lemma (name : Name)
  /-- A local hypothesis. -/
  | hypothesis (name : Name)
  deriving BEq, Inhabited

/-- One tactic call. -/
structure Step where
  /-- The tactic's text, without its bracketed list. -/
  tactic : String
  /-- The tactic's bracketed list. -/
  args : Array TacticArg := #[]
  deriving BEq, Inhabited

/-- Tactics joined by `<;>`: each runs on all the goals that the one before leaves. -/
abbrev Chain := List Step

/-- One case of a proof, as in `| cons x xs ih => simp`. -/
structure Case where
  /-- The name of the case. -/
  label : String := ""
  /-- The names of the variables and hypotheses that the case introduces. -/
  names : Array Name := #[]
  /-- The tactics that prove the case. -/
  chain : Chain
  deriving Inhabited

/-- A tactic proof. -/
structure Script where
  /-- The tactic that splits the goal, such as `induction xs`. Without it, there is one case. -/
  split? : Option String
  /-- The proof of each case. -/
  cases : Array Case
  deriving Inhabited

/-- The new lemmas that `script` cites, each once. -/
def Script.lemmas (script : Script) : List Name :=
  let args := script.cases.toList.flatMap (·.chain.flatMap (·.args.toList))
  (args.filterMap fun | .lemma name => some name | _ => none).eraseDups

/-- Whether `script` only applies an existing theorem with `exact`. -/
def Script.isExact (script : Script) : Bool :=
  script.split?.isNone && script.cases.all fun case =>
    case.chain.all (·.tactic.startsWith "exact ")

/--
The source text of `step`. With `localLemmas`, the new lemmas are taken to be hypotheses, which
`grind` and `simp_all` use without being told.
-/
def Step.text (step : Step) (localLemmas := false) : MetaM String := do
  let global (name : Name) : MetaM String := do
    let env ← getEnv
    let name := if env.contains name then name else mkPrivateName env name
    return toString ((← unresolveNameGlobalAvoidingLocals? name).getD (privateToUserName name))
  let args ← step.args.filterMapM fun
    | .hypothesis name => return name.toString
    | .definition name | .known name => some <$> global name
    | .lemma name =>
      if !localLemmas then some <$> global name
      else return if step.tactic ∈ ["grind", "simp_all"] then none
        else (Name.mkSimple name.getString!).toString
  return if args.isEmpty then step.tactic else s!"{step.tactic} [{", ".intercalate args.toList}]"

/-- The source text of `chain`. See `Step.text` for `localLemmas`. -/
def Chain.text (chain : Chain) (localLemmas := false) : MetaM String :=
  " <;> ".intercalate <$> chain.mapM (·.text localLemmas)

/-- The source lines of `script`. Cases with the same tactics share one line. -/
def Script.lines (script : Script) (localLemmas := false) : MetaM (Array String) := do
  let texts ← script.cases.mapM (·.chain.text localLemmas)
  let some split := script.split? | return texts
  let usesNames (index : Nat) := script.cases[index]!.chain.any fun step =>
    script.cases[index]!.names.any fun name =>
      step.args.contains (.hypothesis name) ||
        (step.tactic.split (!isIdRest ·)).any (·.copy == name.toString)
  let indices := Array.range texts.size
  let sameAs (index : Nat) := indices.filter fun other =>
    !usesNames other && texts[other]! == texts[index]!
  let shared := (indices.map sameAs).foldl (init := #[]) fun largest next =>
    if next.size > largest.size then next else largest
  if shared.size == texts.size then
    return #[if texts.isEmpty then split else s!"{split} <;> {texts[0]!}"]
  let shared := if shared.size < 2 then #[] else shared
  let line (index : Nat) :=
    let { label, names, .. } := script.cases[index]!
    let words := label :: if usesNames index then names.toList.map toString else []
    s!"| {" ".intercalate words} => {texts[index]!}"
  return #[s!"{split} with"] ++ (indices.filter (!shared.contains ·)).map line ++
    (shared.take 1).map (s!"| _ => {texts[·]!}")

/-- The term `by`, followed by the indented `lines`. -/
def byBlock (lines : Array String) : String :=
  "by" ++ String.join (lines.toList.map fun line => "\n  " ++ line.replace "\n" "\n  ")

/-- A new lemma as source text, for `Script.standalone`. -/
structure LemmaText where
  /-- The lemma's full name. -/
  name : Name
  /-- The lemma's closed statement. -/
  statement : String
  /-- A proof term for the lemma that needs no other new lemma. -/
  proof : String

/--
A proof term for a closed statement that needs no new theorem. It proves each of `lemmas` in a
`have`, introduces the statement's `binders`, and then runs `script`.
-/
def Script.standalone (script : Script) (binders : Array Name) (lemmas : Array LemmaText) :
    MetaM String := do
  let haves := lemmas.map fun { name, statement, proof } =>
    s!"have {Name.mkSimple name.getString!} : {statement} := {proof}"
  let names := binders.toList.map fun name => if name.hasMacroScopes then "_" else name.toString
  let intro := if names.isEmpty then #[] else #[s!"intro {" ".intercalate names}"]
  return byBlock (haves ++ intro ++ (← script.lines (localLemmas := true)))

end Interesting.Prove
