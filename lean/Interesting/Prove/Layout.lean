module

public import Interesting.Prove.Proof
import Interesting.Base.Constants
import Lean.Meta.Tactic.Util

/-! Writes a proof as source text. -/

open Lean Meta Interesting.Base

public section

namespace Interesting.Prove

/--
How a proof is written. A lemma in a `have` is also seen by tactics that do not cite it, which may
then act differently than in the search. The later fields rule that out, at the cost of uglier text.
-/
structure Style where
  /-- The lemmas that are hypotheses, and not theorems. -/
  localLemmas : Array Name := #[]
  /--
  Whether each proof first clears the `localLemmas` that it does not cite, even if they seem
  harmless.
  -/
  clearsLemmas : Bool := false
  /-- Whether `localLemmas` get names that start with `__`, which tactics ignore unless cited. -/
  hidesLemmas : Bool := false
  /-- Whether `grind` gets its lemmas from `have := lemma`, and not in its brackets. -/
  assertsLemmas : Bool := false
  /-- Whether each variable and hypothesis is named with `rename_i`, even if it is never used. -/
  namesAll : Bool := false

/-- The shortest text for the constant `name` in the current namespace. -/
def constantText (name : Name) : MetaM String := do
  let name := declaredName (← getEnv) name
  return toString ((← unresolveNameGlobalAvoidingLocals? name).getD (privateToUserName name))

/-- The name of the hypothesis for the lemma `name`. -/
def Style.localName (style : Style) (name : Name) : String :=
  (Name.mkSimple ((if style.hidesLemmas then "__" else "") ++ name.getString!)).toString

/-- The source text of `step`, which may have several lines. -/
def Step.text (step : Step) (style : Style) : MetaM String := do
  let argText : Arg → MetaM String := fun
    | .text text => pure text
    | .definition name | .known name => constantText name
    | .equation name =>
      return s!"{← constantText (privateToUserName name).getPrefix}.{name.getString!}"
    | .erased name => ("-" ++ ·) <$> constantText name
    | .lemma name =>
      if style.localLemmas.contains name then pure (style.localName name) else constantText name
  let mut (asserted, listed) := ("", [])
  for arg in step.args do
    if let (.lemma name, false) := (arg, step.takesTerm) then
      -- These two tactics use every hypothesis that they can see.
      let isSeen := style.localLemmas.contains name && !style.hidesLemmas
      if isSeen && step.tactic ∈ ["grind", "simp_all"] then continue
      if step.tactic == "grind" && style.assertsLemmas then
        asserted := asserted ++ s!"have := @{← argText arg}\n"
        continue
    listed := listed ++ [← argText arg]
  let args := ", ".intercalate listed.eraseDups
  let args := if listed.isEmpty then "" else if step.takesTerm then s!" {args}" else s!" [{args}]"
  return asserted ++ step.tactic ++ args ++ step.rest

/-- Whether one of `lines` has `name` as a word. -/
def mentions (lines : Array String) (name : Name) : Bool :=
  lines.any fun line => (line.split (!isIdRest ·)).any (·.copy == name.toString)

/-- `lines`, each indented by one level. -/
def indented (lines : Array String) : Array String :=
  lines.map ("  " ++ ·)

/-- `names` as `rename_i` or a case takes them, with `_` for those that `lines` do not use. -/
private def usedNames (names : Array Name) (lines : Array String) : List String :=
  names.toList.map fun name => if mentions lines name then name.toString else "_"

/-- `lines`, after a `rename_i` that gives the `names` that they use. -/
def withRenaming (style : Style) (names : Array Name) (lines : Array String) : Array String :=
  let used := if style.namesAll then names.toList.map toString else usedNames names lines
  let used := used.dropWhile (· == "_")
  if used.isEmpty then lines else #[s!"rename_i {" ".intercalate used}"] ++ lines

/-- The alternatives `| case x ih => …` for `cases`. Cases with the same one line share `| _`. -/
private def alternatives (cases : Array (Subgoal × Array String)) : Array String :=
  let named := cases.map fun (subgoal, lines) =>
    (subgoal, lines, (usedNames subgoal.names lines).any (· != "_"))
  let plain := named.filterMap fun (_, lines, usesNames) =>
    if usesNames || lines.size != 1 then none else some lines
  let shared? := (plain.getMax? (plain.count · < plain.count ·)).filter (plain.count · > 1)
  let alternative (head : List String) (lines : Array String) :=
    let head := s!"| {" ".intercalate head} =>"
    if let #[line] := lines then #[s!"{head} {line}"] else #[head] ++ indented lines
  named.flatMap (fun (subgoal, lines, usesNames) =>
    if !usesNames && shared? == some lines then #[] else
      alternative (subgoal.label :: if usesNames then subgoal.names.toList.map toString
        else []) lines
  ) ++ shared?.elim #[] (alternative ["_"])

/-- `first <;> next`, where each may have several lines. -/
private def sequenced (first next : Array String) : Array String :=
  if let #[line] := next then first.pop.push s!"{first.back!} <;> {line}"
  else first.push "all_goals" ++ indented next

/-- The source lines of `proof`. -/
partial def Proof.lines (proof : Proof) (style : Style := {}) : MetaM (Array String) := do
  let own (step : Step) := (·.splitOn "\n" |>.toArray) <$> step.text style
  match proof with
  | .open _ => return #["sorry"]
  | .all first next => return sequenced (← own first) (← next.lines style)
  | .step first cases =>
    let lines ← own first
    let cases ← cases.mapM fun (subgoal, next) => return (subgoal, ← next.lines style)
    let renamed := cases.map fun (subgoal, next) => withRenaming style subgoal.names next
    let some only := renamed[0]? | return lines
    if renamed.size > 1 && only.size == 1 && only != #["sorry"] && renamed.all (· == only) then
      return sequenced lines only
    if first.hasAlternatives && !style.namesAll then
      return lines.pop.push s!"{lines.back!} with" ++ alternatives cases
    if renamed.size == 1 then return lines ++ only
    return lines ++ renamed.flatMap fun next => #[s!"· {next[0]!}"] ++ indented (next.drop 1)

/-- The result type of `function`. -/
def NewFunction.resultText (function : NewFunction) : String :=
  if function.isSigned then "Int" else "Nat"

/--
The value of `function` on `reading`, whose field is `n`. `recursive` is the value on that field.
-/
def NewFunction.valueText (function : NewFunction) (reading : Reading)
    (recursive := s!"{function.name} n") : String :=
  let { scale, offset, .. } := reading
  let scaled (field : String) :=
    (if scale == 1 then field else if scale == -1 then s!"-{field}" else s!"{scale} * {field}") ++
      if offset == 0 then "" else if offset > 0 then s!" + {offset}" else s!" - {-offset}"
  match reading.field with
  | .none => toString offset
  | .recursive => scaled recursive
  | .unary other => scaled (if function.isSigned then s!"({other} n : Int)" else s!"{other} n")

/-- The constructor of `reading`, applied to `n` if it has a field. -/
def Reading.patternText (reading : Reading) : MetaM String :=
  return (← constantText reading.constructor) ++ if reading.field matches .none then "" else " n"

/-- The equation of `function` for `reading`, as a closed statement. -/
def NewFunction.equationText (function : NewFunction) (reading : Reading) : MetaM String := do
  let (pattern, value) := (← reading.patternText, function.valueText reading)
  return if reading.field matches .none then s!"{function.name} {pattern} = {value}"
    else s!"∀ n, {function.name} ({pattern}) = {value}"

/-- The term `by`, followed by the indented `lines`. -/
def byBlock (lines : Array String) : String :=
  "by" ++ String.join (lines.toList.map fun line => "\n  " ++ line.replace "\n" "\n  ")

end Interesting.Prove
