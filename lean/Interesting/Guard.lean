module

public import Interesting.Guard.Refusal
public import Interesting.Guard.Trust
import Interesting.Compat.Syntax
import Interesting.Guard.Tree
import Lean.Parser.Command

/-!
Checks untrusted text, such as a language model's, before it is elaborated, since elaboration can
run code. Text that passes still needs limits on time and memory, and a check of its axioms.
-/

open Lean Parser

namespace Interesting.Guard

/-- The maximum length of a statement or a definition, in characters. -/
def maxLength : Nat := 20000

/-- The maximum length of a proof, in characters. -/
def maxProofLength : Nat := 100000

/-- The maximum depth of brackets. The parser recurses once for each level. -/
def maxNesting : Nat := 200

/-- The maximum line width of a text that `checkLayout` must parse once for each column. -/
def maxWidth : Nat := 200

/-- Whether `c` is a control character, or one that hides or reorders what a reader sees. -/
def isHidden (c : Char) : Bool :=
  [(0, 9), (0xB, 0x1F), (0x7F, 0x9F), (0xAD, 0xAD), (0x61C, 0x61C), (0x200B, 0x200F),
    (0x2028, 0x202E), (0x2060, 0x206F), (0xFEFF, 0xFEFF), (0xE0000, 0xE007F)].any
    fun (first, last) => first ≤ c.toNat && c.toNat ≤ last

/-- Checks what can be checked before parsing: length, characters and nesting. -/
def checkCharacters (text : String) (maxLength := maxLength) : Except String Unit := do
  if text.length > maxLength then throw s!"a text of over {maxLength} characters is not admitted"
  let mut depth := 0
  for c in text.toList do
    if isHidden c then
      let digits := (Nat.toDigits 16 c.toNat).map (·.toUpper)
      throw s!"the character U+{String.ofList (digits.leftpad 4 '0')} is not admitted"
    if "([{⟨⦃‹⟦".contains c then depth := depth + 1
    if ")]}⟩⦄›⟧".contains c then depth := depth - 1
    if depth > maxNesting then throw s!"brackets nested over {maxNesting} deep are not admitted"

/-- Whether `parser` reads `text` as `stx`, and no more, at `column` and before `gap ++ next`. -/
def readsAs (env : Environment) (parser : Parser) (text gap next : String) (stx : Syntax)
    (column : Nat) : Bool :=
  let before := "".pushn ' ' column ++ text ++ gap
  (Compat.parsePrefix? env parser (before ++ next)).any fun (parsed, stop) =>
    stop == before.rawEndPos && parsed == stx

/-- Checks that `text` means `stx` in `theorem name : statement := proof` too, and ends there. -/
def checkLayout (env : Environment) (isStatement : Bool) (text : String) (stx : Syntax) :
    Except String Unit := do
  let first :: lines := text.splitOn "\n" | return
  if lines.any fun line => !line.isEmpty && !line.startsWith " " then
    throw "a line that starts at column 0 is not admitted: indent each line after the first"
  let readsAt := if isStatement then readsAs env termParser text " " ":= x" stx
    else readsAs env Command.declBody text "\n\n" "theorem" stx
  unless readsAt 0 do
    throw "a text that ends elsewhere once it is in a theorem is not admitted: check its end"
  -- Only the first line moves, and Lean compares its columns with those of the others.
  if ["", "by"].contains first.trimAscii.copy then return
  let width := lines.foldl (max · ·.length) 0
  unless width ≤ maxWidth && (List.range width).all (readsAt <| · + 1) do
    throw "a layout that depends on the column of the first line is not admitted: \
      start a new line after `by`, or before the term"

/-- Parses `text` as one term, and runs all checks on it. -/
def parseTerm (env : Environment) (trust : Trust) (role : Role) (text : String) :
    Except Refusal Syntax := do
  let isStatement := role == .statement
  (checkCharacters text (if isStatement then maxLength else maxProofLength)).mapError .forbidden
  let stx ← (runParserCategory env `term text).mapError .unparsed
  (checkTree env trust role stx *> checkLayout env isStatement text stx).mapError .forbidden
  return stx

/-- Parses `text` as a statement: one term that runs no code, without tactics or named holes. -/
public def statement (env : Environment) (text : String) (trust : Trust := {}) :
    Except Refusal Syntax :=
  parseTerm env trust .statement text

/--
Parses `text` as a proof: one term that runs no code but the listed tactics. The text parses the
same after `theorem name : statement := `, and leaves alone a theorem that follows a blank line.
-/
public def proof (env : Environment) (text : String) (trust : Trust := {}) :
    Except Refusal Syntax :=
  parseTerm env trust .proof text

/-- Like `proof`, but the text may have `sorry`. -/
public def sketch (env : Environment) (text : String) (trust : Trust := {}) :
    Except Refusal Syntax :=
  parseTerm env trust .sketch text

/-- Whether `stx` declares something that Lean would compile. -/
def isDefinition (stx : Syntax) : Bool :=
  stx.isOfKind ``Command.declaration && [``Command.definition, ``Command.abbrev, ``Command.instance,
    ``Command.opaque, ``Command.example].contains stx[1].getKind

/-- Whether `stx` has a `let rec` outside a definition, where `noncomputable` cannot reach it. -/
partial def declaresInProof (stx : Syntax) : Bool :=
  stx.isOfKind ``Term.letRecDecl || !isDefinition stx && stx.getArgs.any declaresInProof

/--
`stx`, a command that was parsed in `env`, in the form in which it is safe to run. Its definitions
become `noncomputable`: Lean would otherwise run one that the option of a tactic refers to.
-/
public def command (env : Environment) (stx : Syntax) (trust : Trust := {}) :
    Except Refusal Syntax := do
  (checkTree env trust .command stx).mapError .forbidden
  if declaresInProof stx then
    throw (.forbidden "`let rec` and `where` are admitted only in a `def`")
  return stx.rewriteBottomUp fun node =>
    if isDefinition node then
      -- Without a position of the modifier, the declaration would have no range.
      let modifier := mkNode ``Command.noncomputable #[mkAtomFrom node[1] "noncomputable" true]
      node.setArg 0 (node[0].setArg 4 (mkNullNode #[modifier]))
    else node

/--
Parses `text` as one `def` with no attributes, and returns its name and its syntax. The name must be
one word.
-/
public def definition (env : Environment) (text : String) : Except Refusal (Name × Syntax) := do
  (checkCharacters text).mapError .forbidden
  let stx ← (runParserCategory env `command text).mapError .unparsed
  unless stx[1].isOfKind ``Command.definition do throw (.forbidden "only a `def` is admitted")
  (checkTree env {} .proof stx).mapError .forbidden
  let name := stx[1][1][0].getId
  unless name.isAtomic do
    throw (.forbidden s!"the name `{name}` is not admitted: take one word")
  return (name, stx)

end Interesting.Guard
