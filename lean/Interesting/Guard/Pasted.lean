module

public import Lean.Data.Json.FromToJson.Basic
public import Lean.Environment
import Interesting.Compat.Syntax
import Interesting.Guard.Tree
import Lean.Elab.Deriving.FromToJson
import Lean.Parser.Command

/-!
Finds the binders and the conclusion of a statement, which may be pasted as a whole theorem, under
the header of its file. Nothing here elaborates the text. The parts pass the guard later.
-/

open Lean Parser

namespace Interesting.Guard

/-- A statement's source text, in the two parts of a theorem's signature. -/
public structure Signature where
  /-- The `open` commands above a theorem. -/
  opens : Array String := #[]
  /-- The binders before the colon. -/
  binders : String := ""
  /-- The proposition after the colon. -/
  conclusion : String
  /-- Whether the statement was written as a theorem, whose proof can use the binders. -/
  isTheorem : Bool := false
  deriving ToJson

/-- The part of `text` that `stx` was parsed from. -/
public def sourceOf (text : String) (stx : Syntax) : String :=
  stx.getRange?.elim "" fun range => String.Pos.Raw.extract text range.start range.stop

/--
The command `open …` without the namespaces that `env` lacks, or `none` if that leaves none. Models
open the same ones for every problem.
-/
public def knownOpen? (env : Environment) (command : Syntax) : Option Syntax := do
  guard (command.isOfKind ``Command.open)
  let opened := command[1]
  unless opened.isOfKind ``Command.openSimple || opened.isOfKind ``Command.openScoped do
    return command
  let last := opened.getNumArgs - 1
  let known := opened[last].getArgs.foldl (init := #[]) fun (known : Array Syntax) name =>
    let isKnown :=
      env.isNamespace name.getId || known.any (env.isNamespace <| ·.getId ++ name.getId)
    if isKnown then known.push name else known
  guard !known.isEmpty
  return command.setArg 1 (opened.setArg last (mkNullNode known))

/-- The text of `knownOpen?`, for a `command` that was parsed from `text`. -/
public def openLine? (env : Environment) (text : String) (command : Syntax) : Option String := do
  let opened := (← knownOpen? env command)[1]
  let words (names : Syntax) := " ".intercalate (names.getArgs.toList.map (sourceOf text))
  if opened.isOfKind ``Command.openSimple then s!"open {words opened[0]}"
  else if opened.isOfKind ``Command.openScoped then s!"open scoped {words opened[1]}"
  else sourceOf text command

/-- A command that may stand above a pasted theorem. -/
def headerCommand : Parser :=
  let imports := node nullKind (symbol "import" >> ident)
  node nullKind <| (imports <|> Command.open <|> Command.set_option) >> optional (symbol "in")

/-- The most commands above a pasted theorem. -/
def maxHeaderCommands : Nat := 200

/--
Reads the imports, options and `open` commands at the start of `text`. Returns `env` with the
notation that they open, the `open` commands, and `text` with spaces in their place.
-/
def readHeader (env : Environment) (text : String) :
    Environment × Array String × String := Id.run do
  let mut (env, opens, text) := (env, #[], text)
  for _ in [:maxHeaderCommands] do
    let some (stx, stop) := Compat.parsePrefix? env headerCommand text | break
    opens := opens ++ (openLine? env text stx[0]).toArray
    env := afterOpening env stx[0][1]
    let blank := (String.Pos.Raw.extract text 0 stop).map fun c => if c == '\n' then c else ' '
    text := blank ++ String.Pos.Raw.extract text stop text.rawEndPos
  return (env, opens, text)

/-- A theorem up to its binders. `lemma` is a keyword only in some libraries. -/
def theoremStart : Parser :=
  let named := (symbol "theorem" <|> nonReservedSymbol "lemma") >> Command.declId
  Command.declModifiers false >> node nullKind (named <|> symbol "example")

/-- A theorem up to its proof. -/
def theoremHeader : Parser := node nullKind (theoremStart >> Command.declSig)

/-- The syntax error before the proof of `text`, if that is a pasted theorem with one. -/
public def theoremError? (env : Environment) (text : String) : Option String := do
  let (env, _, text) := readHeader env text
  guard (Compat.parsePrefix? env theoremStart text).isSome
  Compat.prefixError? env theoremHeader text

/--
The signature of `text`: that of a `theorem`, `lemma` or `example`, whose proof is not read, or the
leading `∀` of a proposition and its body. Any other text is all conclusion.
-/
public def splitStatement (env : Environment) (text : String) : Signature := Id.run do
  let (opened, opens, rest) := readHeader env text
  if let some (header, _) := Compat.parsePrefix? opened theoremHeader rest then
    let (binders, conclusion) := (sourceOf rest header[2][0], sourceOf rest header[2][1][1])
    return { opens, binders, conclusion, isTheorem := true }
  let .ok stx := runParserCategory env `term text | return { conclusion := text }
  unless stx.isOfKind ``Term.forall do return { conclusion := text }
  let (binders, conclusion) := (sourceOf text stx[1], sourceOf text stx[4])
  if !stx[2].isNone then return { binders := s!"({binders} {sourceOf text stx[2]})", conclusion }
  let isBare (binder : Syntax) := binder.isIdent || binder.isOfKind ``Term.hole
  return if stx[1].getArgs.any isBare then { conclusion := text } else { binders, conclusion }

end Interesting.Guard
