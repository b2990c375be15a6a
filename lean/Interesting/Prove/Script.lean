module

public import Interesting.Prove.Layout

/-! Writes a proof together with its new lemmas: as `have`s inside it, or as theorems above it. -/

open Lean

public section

namespace Interesting.Prove

/-- One of `Script.citedLemmas` as source text, to be proved in a `have`. -/
structure LemmaText where
  /-- The lemma's full name. -/
  name : Name
  /-- The lemma's closed statement. -/
  statement : String
  /-- A proof term for the lemma that needs no other new lemma. -/
  proof : String

/-- The proof of the equation for `reading`. -/
private def Reading.proofText (reading : Reading) : String :=
  if reading.field matches .none then "rfl" else "fun _ => rfl"

/-- The tactic that makes `function` and its equations local. -/
private def NewFunction.obtain (function : NewFunction) (style : Style) : MetaM (Array String) := do
  let readings := function.readings.toList
  let names := toString function.name :: readings.map (style.localName ·.equation)
  let equations ← readings.mapM fun reading => return s!"({← function.equationText reading})"
  let branches := readings.map fun reading =>
    let value := function.valueText reading (recursive := "k")
    match reading.field with
    | .none => value
    | .recursive => s!"(fun _ k => {value})"
    | .unary _ => s!"(fun n => {value})"
  let recursion := " ".intercalate ((← constantText (mkRecName function.type)) :: branches)
  return #[s!"obtain ⟨{", ".intercalate names}⟩ : \
      ∃ {function.name} : {← constantText function.type} → {function.resultText},",
    s!"    {" ∧ ".intercalate equations} :=",
    s!"  ⟨{", ".intercalate (recursion :: readings.map (·.proofText))}⟩"]

/-- The declarations of `function` and its equations. -/
private def NewFunction.declarations (function : NewFunction) : MetaM (Array String) := do
  let cases ← function.readings.toList.mapM fun reading =>
    return s!"\n  | {← reading.patternText} => {function.valueText reading}"
  let theorems ← function.readings.mapM fun reading =>
    return s!"theorem {reading.equation} : {← function.equationText reading} := {reading.proofText}"
  let type := s!"{← constantText function.type} → {function.resultText}"
  return #[s!"def {function.name} : {type}{String.join cases}"] ++ theorems

/--
The tactics of `script` with a `have` for each of `given` and of its new lemmas. `intro` stands
between those and the main proof.
-/
private def Script.lines (script : Script) (style : Style) (given : Array LemmaText)
    (intro : Array String) : MetaM (Array String) := do
  let mut (lines, inScope) := (#[], #[])
  let block (inScope names : Array Name) (proof : Proof) (isDisturbed : Bool) :
      MetaM (Array String) := do
    let unused := (inScope.filter (· ∉ proof.lemmas)).toList.map style.localName
    let clear :=
      if (style.clearsLemmas || isDisturbed && !style.hidesLemmas) &&
        !unused.isEmpty then #[s!"clear {" ".intercalate unused}"] else #[]
    return clear ++ withRenaming style names (← proof.lines style)
  for { name, statement, proof } in given do
    lines :=
      lines ++ (s!"have {style.localName name} : {statement} := {proof}".splitOn "\n").toArray
    inScope := inScope.push name
  for function in script.functions do
    lines := lines ++ (← function.obtain style)
    inScope := inScope ++ function.equations
  for { name, signature, proof, isDisturbed, .. } in script.lemmas do
    lines := lines.push s!"have {style.localName name} {signature} := by" ++
      indented (← block inScope #[] proof isDisturbed)
    inScope := inScope.push name
  return lines ++ intro ++ (← block inScope script.names script.proof script.isDisturbed)

/--
Beside more lemmas than this, `simp_all` and `grind` are slow and often go astray, so the lemmas get
names that those tactics ignore.
-/
def maxVisibleLemmas : Nat := 6

/--
The ways to write `script` as tactics that need no new theorem but the cited lemmas outside `given`,
the most readable first. The caller takes the first that Lean accepts. `binders` are introduced
before the main proof, if the tactics are to prove a closed statement.
-/
def Script.inlineForms (script : Script) (given : Array LemmaText := #[])
    (binders : Array Name := #[]) : MetaM (List (Array String)) := do
  let localLemmas := given.map (·.name) ++ script.lemmas.map (·.name) ++
    script.functions.flatMap (·.equations)
  let names := binders.toList.map fun name => if name.hasMacroScopes then "_" else name.toString
  let intro := if names.isEmpty then #[] else #[s!"intro {" ".intercalate names}"]
  let hidden : Style := { localLemmas, hidesLemmas := true, assertsLemmas := true }
  let visible : List Style := [{ localLemmas }, { localLemmas, clearsLemmas := true }]
  let styles :=
    if script.lemmas.size ≤ maxVisibleLemmas then visible ++ [hidden] else hidden :: visible
  let styles := styles ++ [{ hidden with namesAll := true }]
  List.eraseDups <$> styles.mapM (script.lines · given intro)

/-- A proof whose new lemmas stand apart. -/
structure SeparateForm where
  /-- The declarations that go above the user's theorem. -/
  declarations : Array String
  /-- The tactics that then prove the goal. -/
  lines : Array String
  deriving BEq

/--
Whether Lean has made up the universe `name`, which then means nothing in another declaration.
-/
def isGeneratedLevel (name : Name) : Bool :=
  name.toString.startsWith "u_"

/--
The ways to write `script` with its new lemmas as theorems, the most readable first. `levels` are
the universes of the user's theorem.
-/
def Script.separateForms (script : Script) (levels : List Name) : MetaM (List SeparateForm) := do
  let styles : List Style :=
    [{}, { assertsLemmas := true }, { assertsLemmas := true, namesAll := true }]
  List.eraseDups <$> styles.mapM fun style => do
    let theorems ← script.lemmas.mapM fun { name, signature, proof, .. } => do
      let signature := (levels.filter isGeneratedLevel).foldl (init := signature) fun text level =>
        text.replace s!" {level}}" " _}"
      return s!"theorem {name} {signature} := {byBlock (← proof.lines style)}"
    return {
      declarations := (← script.functions.flatMapM (·.declarations)) ++ theorems
      lines := withRenaming style script.names (← script.proof.lines style) }

end Interesting.Prove
