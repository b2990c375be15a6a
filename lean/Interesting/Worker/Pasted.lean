module

public import Lean.Data.Json.FromToJson.Basic
public import Lean.Environment
import Interesting.Compat.Syntax
import Lean.Elab.Deriving.FromToJson
import Lean.Parser.Command

/-! Finds the binders and the conclusion of a statement, which may be pasted as a whole theorem. -/

open Lean Parser

namespace Interesting.Worker

/-- A statement's source text, in the two parts of a theorem's signature. -/
public structure Signature where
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

/-- A theorem up to its proof. `lemma` is a keyword only in some libraries. -/
def theoremHeader : Parser :=
  let named := (symbol "theorem" <|> nonReservedSymbol "lemma") >> Command.declId
  node nullKind <|
    Command.declModifiers false >> node nullKind (named <|> symbol "example") >> Command.declSig

/--
The signature of `text`: that of a `theorem`, `lemma` or `example`, whose proof is not read, or the
leading `∀` of a proposition and its body. Any other text is all conclusion.
-/
public def splitStatement (env : Environment) (text : String) : Signature := Id.run do
  if let some (header, _) := Compat.parsePrefix? env theoremHeader text then
    let (binders, conclusion) := (sourceOf text header[2][0], sourceOf text header[2][1][1])
    return { binders, conclusion, isTheorem := true }
  let .ok stx := runParserCategory env `term text | return { conclusion := text }
  unless stx.isOfKind ``Term.forall do return { conclusion := text }
  let (binders, conclusion) := (sourceOf text stx[1], sourceOf text stx[4])
  if !stx[2].isNone then return { binders := s!"({binders} {sourceOf text stx[2]})", conclusion }
  let isBare (binder : Syntax) := binder.isIdent || binder.isOfKind ``Term.hole
  return if stx[1].getArgs.any isBare then { conclusion := text } else { binders, conclusion }

end Interesting.Worker
