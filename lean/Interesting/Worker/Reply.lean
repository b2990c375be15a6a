module

public import Lean.Data.Json.Basic
public import Lean.Environment
import Interesting.Compat.Commands
import Interesting.Guard.Pasted
import Interesting.Guard.Refusal
import Interesting.Prove.Layout
import Interesting.Worker.Checks

/-!
Turns a whole file, as a prover model writes it, into one proof term. Its helper lemmas become
`have`s, its `open` lines stay, and the binders of its main theorem are introduced. That theorem's
own statement is dropped, so the term proves the statement that was asked for, or fails.

Nothing here elaborates the text. The term passes the guard later.
-/

open Lean Parser Interesting.Prove
open Interesting.Guard (sourceOf)

namespace Interesting.Worker

/-- A theorem or a definition of the file. -/
structure Declared where
  /-- The declared name. An `example` has none. -/
  name : Name
  /-- Whether this is a definition. -/
  isDefinition : Bool
  /-- The binders and the type. -/
  signature : Syntax
  /-- The `:=` and what follows it, or the cases. -/
  value : Syntax

/-- What a command of the file contributes to the proof. -/
inductive Part
  /-- An `open` or a `set_option`, which holds for the rest of the file. -/
  | setting (text : String)
  /-- A declaration, with the settings that hold for it alone. -/
  | declaration (settings : List String) (declared : Declared)

/-- `text` with `theorem` for each `lemma` that starts a declaration. -/
def withoutLemmaKeyword (text : String) : String :=
  ["\n", "private ", "protected ", "] "].foldl (init := "\n" ++ text) (fun text before =>
    text.replace s!"{before}lemma " s!"{before}theorem ") |>.drop 1 |>.copy

/-- The heartbeat limit that `stx` sets, if it is a `set_option maxHeartbeats`. -/
public def heartbeatLimit? (stx : Syntax) : Option Nat := do
  guard (stx[0].isToken "set_option" && stx[1].getId == `maxHeartbeats)
  stx[3].isNatLit?

/-- What the `command` of the file `text` contributes, or why the file is refused. -/
partial def partsOf (env : Environment) (text : String) (command : Syntax) :
    Except String (List Part) := do
  let kind := command.getKind
  if kind == ``Command.in then
    let settings := (← partsOf env text command[0]).filterMap fun
      | .setting text => some text
      | _ => none
    return (← partsOf env text command[2]).map fun
      | .declaration own declared => .declaration (settings ++ own) declared
      | part => part
  if kind == ``Command.open then return (Guard.openLine? env text command).toList.map .setting
  if kind == ``Command.set_option then
    return if (heartbeatLimit? command).isSome then [] else [.setting (sourceOf text command)]
  if kind == ``Command.namespace && env.isNamespace command[1].getId then
    return [.setting s!"open {command[1].getId}"]
  if [``Command.namespace, ``Command.section, ``Command.end, ``Command.universe,
    ``Command.moduleDoc].contains kind || (Guard.label command).startsWith "#" then return []
  unless kind == ``Command.declaration do Guard.refuse (Guard.label command) " beside a proof"
  let declaration := command[1]
  if declaration.isOfKind ``Command.example then
    let (signature, value) := (declaration[1], declaration[2])
    return [.declaration [] { name := .anonymous, isDefinition := false, signature, value }]
  let (name, signature, value) := (declaration[1][0].getId, declaration[2], declaration[3])
  if declaration.isOfKind ``Command.theorem then
    return [.declaration [] { name, isDefinition := false, signature, value }]
  -- A model repeats the definitions that it was shown.
  if env.contains name then return []
  unless declaration.isOfKind ``Command.definition || declaration.isOfKind ``Command.abbrev do
    Guard.refuse (Guard.label declaration) " beside a proof"
  return [.declaration [] { name, isDefinition := true, signature, value }]

/-- Whether `stx` mentions `name`, perhaps with fields after it. -/
def mentions (stx : Syntax) (name : Name) : Bool :=
  !name.isAnonymous && (stx.find? fun node => node.isIdent && name.isPrefixOf node.getId).isSome

/-- Whether the statement or the value of `declared` mentions `name`. -/
def Declared.mentions (declared : Declared) (name : Name) : Bool :=
  Worker.mentions declared.signature name || Worker.mentions declared.value name

/-- A file's text, and the names that its helpers get in the proof. -/
structure Printer where
  /-- The file's text. -/
  text : String
  /-- Each helper's name in the file, with its local name. -/
  renamed : List (Name × String)

/-- The changes to the text of `stx`, in order. A `have` cannot have universes of its own. -/
partial def Printer.edits (printer : Printer) (stx : Syntax) : List (Syntax.Range × String) :=
  let replace (new : String) := stx.getRange?.toList.map (·, new)
  if stx.isIdent then
    match printer.renamed.find? (·.1.isPrefixOf stx.getId) with
    | some (old, new) => replace (stx.getId.replacePrefix old (.mkSimple new)).toString
    | none => []
  else if stx.isToken "Type*" || stx.isOfKind ``Term.type && (stx[1].find? (·.isIdent)).isSome then
    replace "Type _"
  else if stx.isToken "Sort*" || stx.isOfKind ``Term.sort && (stx[1].find? (·.isIdent)).isSome then
    replace "Sort _"
  else if stx.isOfKind choiceKind then printer.edits stx[0]
  else stx.getArgs.toList.flatMap printer.edits

/-- The number of spaces that `line` starts with. -/
def indentation (line : String) : Nat := (line.toList.takeWhile (· == ' ')).length

/--
The lines of `stx`, moved left so that the first starts at column 0. A later line that would cross
that column is indented instead.
-/
def Printer.lines (printer : Printer) (stx : Syntax) : Array String := Id.run do
  let some range := stx.getRange? | return #[]
  let mut (text, done) := ("", range.start)
  for (edited, new) in printer.edits stx do
    text := text ++ String.Pos.Raw.extract printer.text done edited.start ++ new
    done := edited.stop
  let column := (printer.text.toFileMap.toPosition range.start).column
  let first :: rest := (text ++ String.Pos.Raw.extract printer.text done range.stop).splitOn "\n"
    | return #[]
  let rest := rest.filter (!·.trimAscii.isEmpty)
  return #[first] ++ rest.toArray.map fun line =>
    if indentation line < column then "  " ++ line else (line.drop column).copy

/-- The tactics of the proof `body`. -/
def Printer.tactics (printer : Printer) (body : Syntax) : Array String :=
  if body.isOfKind ``Term.byTactic then printer.lines body[1]
  else match printer.lines body with
    | #[line] => #[s!"exact {line}"]
    | lines => #["exact"] ++ indented lines

/-- The tactic that makes `declared` local, under the name `name`. -/
def Printer.local (printer : Printer) (name : String) (declared : Declared) : Array String :=
  let { isDefinition, signature, value, .. } := declared
  let keyword :=
    if declared.mentions declared.name then "let rec" else if isDefinition then "let" else "have"
  let header := "\n    ".intercalate ((printer.lines signature).toList.map (·.trimAscii.copy))
  let start := s!"{keyword} {name} {header}"
  if !value.isOfKind ``Command.declValSimple then #[start] ++ indented (printer.lines value)
  else
    let body := if value[1].isOfKind ``Term.byTactic
      then #[s!"{start} := by"] ++ indented (indented (printer.lines value[1][1]))
      else #[s!"{start} :="] ++ indented (indented (printer.lines value[1]))
    body ++ indented (printer.lines value[2])

/-- The names that the binders of `signature` introduce. -/
def binderNames (signature : Syntax) : List String :=
  let name (stx : Syntax) := if stx.isIdent then stx.getId.toString else "_"
  signature[0].getArgs.toList.flatMap fun binder =>
    if binder.isOfKind ``Term.instBinder then [name binder[1][0]]
    else if binder.getNumArgs ≤ 1 then [name binder]
    else binder[1].getArgs.toList.map name

/-- The tactics that prove the asked statement as the theorem `main` does. -/
def Printer.main (printer : Printer) (main : Declared) : Array String :=
  if main.value.isOfKind ``Command.declValSimple && !main.mentions main.name then
    let names := binderNames main.signature
    (if names.isEmpty then #[] else #[s!"intro {" ".intercalate names}"]) ++
      printer.tactics main.value[1]
  else
    let name := (printer.renamed.lookup main.name).getD "main"
    (printer.local name main).push s!"exact @{name}"

/-- The proof term for the theorem `name` of the file `text`, or for its last theorem. -/
def proofOf (env : Environment) (name : Name) (text : String) (parts : List Part) :
    Except String String := do
  let isTheorem (isWanted : Name → Bool) : Part → Bool
    | .declaration _ declared => !declared.isDefinition && isWanted declared.name
    | _ => false
  let from? (isMain : Part → Bool) :=
    (some (parts.reverse.dropWhile (!isMain ·))).filter (!·.isEmpty)
  let some (.declaration settings main :: before) :=
      from? (isTheorem (· == name)) <|> from? (isTheorem fun _ => true)
    | throw "the code has no theorem"
  -- Only the helpers that the proof reaches are kept, so that an abandoned one does no harm.
  let (kept, helpers) := before.foldl (init := ([], [])) fun (kept, helpers) part =>
    match part with
    | .setting _ => (part :: kept, helpers)
    | .declaration _ helper =>
      let isNew := !env.contains helper.name && (main :: helpers).all (·.name != helper.name)
      if isNew && (main :: helpers).any (·.mentions helper.name) then
        (part :: kept, helper :: helpers)
      else (kept, helpers)
  let all := main :: helpers
  let isSketch := all.any fun declared => (declared.value.find? (·.isToken "sorry")).isSome
  -- In the file, `simp_all` and `omega` did not see the helpers. They skip names that start so.
  let localName (declared : Declared) :=
    let isPlain := isSketch || declared.isDefinition || declared.mentions declared.name
    (if isPlain then "" else "__") ++ "_".intercalate (Guard.parts declared.name)
  let renamed := (all.filter (!·.name.isAnonymous)).map fun d => (d.name, localName d)
  let printer : Printer := { text, renamed }
  let earlier := kept.toArray.flatMap fun
    | .setting line => #[s!"{line} in"]
    | .declaration settings helper =>
      let lines := (printer.local (localName helper) helper).flatMap (·.splitOn "\n" |>.toArray)
      if settings.isEmpty then lines else settings.toArray.map (s!"{·} in") ++ indented lines
  return byBlock (earlier ++ settings.toArray.map (s!"{·} in") ++ printer.main main)

/--
Reads `code`, a file that should prove the theorem `name`. Replies with the `proof` as one term, and
the limit on `heartbeats` that the file sets.
-/
public def readReply (env : Environment) (name : Name) (code : String) : IO Json := do
  let text := withoutLemmaKeyword code.crlfToLf
  let (commands, errors) ← Compat.parseCommands env text (Guard.knownOpen? env)
  if errors.hasErrors then return rejected .refused (← Extract.formatErrors errors)
  match commands.toList.flatMapM (partsOf env text) >>= proofOf env name text with
  | .error why => return rejected .refused why
  | .ok proof =>
    let setting? := commands.reverse.findSome? (·.find? (heartbeatLimit? · |>.isSome))
    return json% { proof: $proof, heartbeats: $(setting?.bind heartbeatLimit?) }

end Interesting.Worker
