module

public meta import Interesting.Editor.Suggest.Listing

/-!
Puts the findings of a search into the file. An edit is worked out from the file's text at the time
of the click, so it is right however many findings were inserted since the search.
-/

open Lean Interesting.Search

meta section

namespace Interesting.Editor

/-- One theorem that a search has written. -/
public structure Written where
  /-- The theorem's full name. -/
  name : String
  /-- The theorem's source text. -/
  text : String
  /-- Whether the proof is `sorry`. -/
  isStub : Bool
  deriving BEq

/-- The text around a search when it started, and all that it has offered to add since. -/
public structure Origin where
  /-- The text above the command. -/
  above : String
  /-- The command's own text. -/
  command : String
  /-- The theorems that may since have been inserted right above the command. -/
  written : Array Written := #[]
  /-- The proofs that may since have replaced a `sorry`. -/
  replacements : Array Replacement := #[]

/-- The theorem of `finding`, without its lemmas. -/
def Written.of (finding : Finding) : Written :=
  { name := finding.name, text := finding.declarations.back!, isStub := finding.proofs.isEmpty }

/-- `origin`, which now also knows what `report` offers. -/
public def Origin.offering (origin : Origin) (report : Report) : Origin :=
  let written := report.findings.flatMap fun finding =>
    #[.of finding, { name := finding.name, text := finding.stub, isStub := true }]
  let replacements := report.findings.filterMap (·.replacement)
  { origin with
    written := (origin.written ++ written).toList.eraseDups.toArray
    replacements := (origin.replacements ++ replacements).toList.eraseDups.toArray }

/-- What stands above the command now. -/
public structure Layout where
  /-- The file's text. -/
  text : FileMap
  /-- The byte at which the inserted theorems start. -/
  start : Nat
  /-- The inserted theorems, in order. -/
  inserted : Array Written
  /-- The text from the command on. -/
  rest : String

/-- The text of `theorems`, as it is inserted. -/
def blockText (theorems : Array Written) : String :=
  String.join (theorems.toList.map (·.text ++ "\n\n"))

/-- The byte at which `part` first stands in `text`. -/
def find? (text part : String) : Option Nat :=
  if let before :: _ :: _ := text.splitOn part then before.utf8ByteSize else none

/-- The layout of `text`, if up to the command it differs from `origin` only by what that offers. -/
public def Origin.layout? (origin : Origin) (text : FileMap) : Option Layout := do
  let above := origin.replacements.foldl (init := origin.above) fun above { old, new } =>
    if (find? text.source new).isSome then new.intercalate (above.splitOn old) else above
  let mut (rest, inserted) := (← text.source.dropPrefix? above, #[])
  while let some next := origin.written.find? (rest.startsWith <| blockText #[·]) do
    (rest, inserted) := (rest.dropPrefix (blockText #[next]), inserted.push next)
  guard (rest.startsWith origin.command)
  return { text, start := above.utf8ByteSize, inserted, rest := rest.copy }

/-- The words after which a command names what it declares. -/
def declaringWords : List String :=
  ["theorem", "lemma", "def", "abbrev", "instance", "axiom", "opaque", "alias"]

/-- The last component of the dotted `name`. -/
def lastComponent (name : String) : String :=
  (name.splitOn ".").getLastD name

/-- `text` without its comments. One that is nested in another ends both. -/
def withoutComments (text : String) : String :=
  let without (start stop text : String) :=
    let parts := text.splitOn start
    let after (part : String) := stop.intercalate (part.splitOn stop).tail
    " ".intercalate (parts.take 1 ++ parts.tail.map after)
  without "--" "\n" (without "/-" "-/" text)

/-- The last components of the names that `text` seems to declare. Lean has not read it yet. -/
public def declaredNames (text : String) : Array String :=
  let code := withoutComments text
  (declaringWords.flatMap (code.splitOn · |>.tail)).toArray.filterMap fun after =>
    let name := after.trimAsciiStart.takeWhile fun c => isIdRest c || c == '.'
    if after.front.isWhitespace then lastComponent (name.dropEndWhile '.').copy else none

/-- Whether the file has `finding` already, with its proof if it has one. -/
public def Layout.has (layout : Layout) (finding : Finding) : Bool :=
  match finding.replacement with
  | some { new, .. } => (find? layout.text.source new).isSome
  | none => layout.inserted.any fun { name, isStub, .. } =>
    name == finding.name && (!isStub || finding.proofs.isEmpty)

/--
Whether choosing `finding` replaces a `sorry` of the file, and so adds no theorem of its name.
-/
public def Layout.isFilledBy (layout : Layout) (finding : Finding) : Bool :=
  finding.replacement.isSome || layout.inserted.any (·.name == finding.name)

/-- The name of one of `findings` that the file declares below the command. -/
public def Layout.clash? (layout : Layout) (names : Array String) : Option String :=
  let declared := declaredNames layout.rest
  names.find? (declared.contains <| lastComponent ·)

/--
The edits that add `chosen`, which are findings of `report`, with their lemmas. No theorem is added
twice, and one that was inserted with `sorry` gets its proof.
-/
public def Layout.edits (layout : Layout) (report : Report) (chosen : Array Finding) :
    Except String (Array Lsp.TextEdit) := do
  let edit (start : Nat) (old newText : String) : Lsp.TextEdit :=
    { range := layout.text.utf8RangeToLspRange ⟨⟨start⟩, ⟨start + old.utf8ByteSize⟩⟩, newText }
  let mut (block, edits) := (layout.inserted, #[])
  for finding in chosen.filter (!layout.has ·) do
    if let some { old, new } := finding.replacement then
      let some start := find? layout.text.source old
        | throw s!"`{finding.states.getD ""}` has changed since the search."
      edits := edits.push (edit start old new)
      continue
    for text in finding.declarations do
      let some next := (report.findings.map Written.of).find? (·.text == text) | continue
      unless block.any fun old => old.name == next.name && !old.isStub do
        block := (block.filter (·.name != next.name)).push next
  let kept := ((block.zip layout.inserted).takeWhile fun (new, old) => new == old).size
  if let some name := layout.clash? ((block.drop kept).map (·.name)) then
    throw s!"`{lastComponent name}` is now declared below. Edit the command to search again."
  if block.size == kept then return edits
  return edits.push <| edit (layout.start + (blockText (block.take kept)).utf8ByteSize)
    (blockText (layout.inserted.drop kept)) (blockText (block.drop kept))

end Interesting.Editor
