module

public import Lean.Meta.Basic

/-!
The proofs that the prover writes: at most one case distinction, and a chain of tactics for each
case.
-/

open Lean

public section

namespace Interesting.Suggest

/-- Something that a tactic is told to use. -/
inductive Cite where
  | /-- A definition to unfold, or an inductive predicate. -/ definition (name : Name)
  | /-- A theorem that was there before. -/ known (name : Name)
  | /-- A conjecture that was proved. -/ lemma (name : Name)
  | /-- A hypothesis. -/ hypothesis (name : Name)
  deriving BEq, Inhabited

/-- A tactic. -/
structure Step where
  /-- Its text, up to the list of what it uses. -/
  tactic : String
  /-- That list. -/
  cites : Array Cite := #[]
  deriving BEq, Inhabited

/-- Tactics, each of which runs on all the goals that the one before leaves. -/
abbrev Chain := List Step

/-- A case of a proof. -/
structure Case where
  /-- Its name. -/
  label : String := ""
  /-- Names for what it introduces. -/
  names : Array Name := #[]
  /-- What proves it. -/
  chain : Chain
  deriving Inhabited

/-- A proof. -/
structure Script where
  /-- The tactic that tells the cases apart. Without one, there is one case. -/
  opening? : Option String
  /-- The cases. -/
  cases : Array Case
  deriving Inhabited

/-- The proved conjectures that it cites. -/
def Script.lemmas (script : Script) : List Name :=
  let cites := script.cases.toList.flatMap (·.chain.flatMap (·.cites.toList))
  (cites.filterMap fun | .lemma name => some name | _ => none).eraseDups

/-- Its text. With `areLocal`, the lemmas are hypotheses, which some tactics see by themselves. -/
def Step.text (step : Step) (areLocal := false) : MetaM String := do
  let global (name : Name) : MetaM String := do
    let env ← getEnv
    let name := if env.contains name then name else mkPrivateName env name
    return toString ((← unresolveNameGlobalAvoidingLocals? name).getD (privateToUserName name))
  let cites ← step.cites.filterMapM fun
    | .hypothesis name => return name.toString
    | .definition name | .known name => some <$> global name
    | .lemma name =>
      if !areLocal then some <$> global name
      else return if step.tactic ∈ ["grind", "simp_all"] then none
        else (Name.mkSimple name.getString!).toString
  return if cites.isEmpty then step.tactic else s!"{step.tactic} [{", ".intercalate cites.toList}]"

/-- Its text. -/
def Chain.text (chain : Chain) (areLocal := false) : MetaM String :=
  " <;> ".intercalate <$> chain.mapM (·.text areLocal)

/-- Its lines. Cases with the same tactics share one. -/
def Script.lines (script : Script) (areLocal := false) : MetaM (Array String) := do
  let texts ← script.cases.mapM (·.chain.text areLocal)
  let some opening := script.opening? | return texts
  let isNamed (place : Nat) := script.cases[place]!.chain.any fun step =>
    script.cases[place]!.names.any fun name =>
      step.cites.contains (.hypothesis name) ||
        (step.tactic.split (!isIdRest ·)).any (·.copy == name.toString)
  let places := Array.range texts.size
  let sharing (place : Nat) := places.filter fun other =>
    !isNamed other && texts[other]! == texts[place]!
  let shared := (places.map sharing).foldl (init := #[]) fun most next =>
    if next.size > most.size then next else most
  if shared.size == texts.size then
    return #[if texts.isEmpty then opening else s!"{opening} <;> {texts[0]!}"]
  let shared := if shared.size < 2 then #[] else shared
  let line (place : Nat) :=
    let { label, names, .. } := script.cases[place]!
    let words := label :: if isNamed place then names.toList.map toString else []
    s!"| {" ".intercalate words} => {texts[place]!}"
  return #[s!"{opening} with"] ++ (places.filter (!shared.contains ·)).map line ++
    (shared.take 1).map (s!"| _ => {texts[·]!}")

/-- `lines` as the body of a `by`. -/
def block (lines : Array String) : String :=
  "by" ++ String.join (lines.toList.map fun line => "\n  " ++ line.replace "\n" "\n  ")

end Interesting.Suggest
