module

public import Lean.Declaration
import Lean.Util.PtrSet

/-! Lists the constants that an author wrote in an expression, without those that Lean inserted. -/

open Lean

namespace Interesting.Extract

/-- Subterms this shallow cost less to walk again than to remember. -/
def shallowDepth : UInt32 := 4

/-- Adds the constants of `e` and then of `todo` to `found`. All calls are tail calls. -/
unsafe def walk (todo : Array Expr) (seen : PtrSet Expr) (found : Array Name) (e : Expr) :
    Array Name :=
  let next (found : Array Name) :=
    match todo.back? with
    | some e => walk todo.pop seen found e
    | none => found
  match e with
  -- `rfl` is a proof, though Lean declares it as a definition so that it can be a pattern.
  | .const ``rfl _ => next found
  | .const name _ => next (found.push name)
  | .mdata _ body => walk todo seen found body
  | .proj type _ body => walk todo seen (found.push type) body
  -- The second argument is the stored syntax of a tactic.
  | .app (.app (.const ``autoParam _) type) _ => walk todo seen found type
  | .app (.app (.const ``optParam _) type) value => walk (todo.push value) seen found type
  -- What the pattern `x@p` becomes.
  | .app (.app (.app (.app (.const ``namedPattern _) _) _) pattern) _ =>
    walk todo seen found pattern
  -- Lean makes a `sorry` a function of a label, which holds its place in the source.
  | .app (.app (.app (.const ``sorryAx _) (.forallE `tag _ type _)) _) _ =>
    walk todo seen found type
  -- Only the default value of a panic is part of the logic. Its message is for the running program.
  | .app (.app (.app (.const ``panic _) type) default) _
  | .app (.app (.app (.app (.app (.app (.const ``panicWithPos _) type) default) _) _) _) _
  | .app (.app (.app (.app (.app (.app (.app (.const ``panicWithPosWithDecl _) type) default) _) _)
      _) _) _ => walk (todo.push default) seen found type
  -- `match` gives an alternative with no variables a `Unit` argument.
  | .lam _ (.const ``Unit _) body _ => walk todo seen found body
  | .app left right | .lam _ left right _ | .forallE _ left right _ =>
    if e.approxDepth ≤ shallowDepth then walk (todo.push right) seen found left
    else if seen.contains e then next found
    else walk (todo.push right) (seen.insert e) found left
  | .letE _ type value body _ =>
    if seen.contains e then next found
    else walk ((todo.push value).push body) (seen.insert e) found type
  | _ => next found

/--
The constants in `exprs`, with repeats. Proofs need no special case: Lean has moved those inside
definitions into theorems of their own, and the core drops theorems when it resolves the names.
-/
public def mentions (exprs : Array Expr) : Array Name :=
  unsafe walk exprs (mkPtrSet 16) #[] (.bvar 0)

end Interesting.Extract
