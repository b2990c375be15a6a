module

public import Lean.Syntax

/-! Words the guard's refusals, so that a language model can try again. -/

open Lean

public section

namespace Interesting.Guard

/-- Why the guard refuses a text. -/
inductive Refusal
  /-- The text does not parse. -/
  | unparsed (message : String)
  /-- The text contains something that is not allowed. -/
  | forbidden (message : String)

/-- The cause of the refusal. -/
def Refusal.message : Refusal → String
  | .unparsed message | .forbidden message => message

/-- Fails with a message that names `cause`, and ends in `remedy`. -/
def refuse {α : Type} (cause : String) (remedy := "") : Except String α :=
  throw s!"`{cause}` is not admitted{remedy}"

/-- The components of `name`, without escapes. -/
def parts (name : Name) : List String := name.components.map (·.toString (escape := false))

/-- The tokens of `stx` itself, without those of the terms and tactics in it. -/
partial def tokens (stx : Syntax) : List String :=
  stx.getArgs.toList.flatMap fun
    | .atom _ token => [token.trimAscii.copy]
    | arg@(.node _ kind _) =>
      if kind == nullKind || kind == groupKind || kind == `patternIgnore || kind.getRoot == `token
      then tokens arg else []
    | _ => []

/-- A short name for `stx` in a message, usually its first token. -/
def label (stx : Syntax) : String :=
  match tokens stx with
  | ":=" :: "by" :: _ => "(_ : _ := by …)"
  | "(" :: token :: _ => s!"({token} …)"
  | token :: _ => token
  | [] => (parts stx.getKind).getLastD ""

end Interesting.Guard
