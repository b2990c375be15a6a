module

public import Lean.Elab.Command
import Interesting.Base.Constants
import Interesting.Explore.Symbols
import Interesting.Prove.Kernel
import Interesting.Prove.Tactic
import Interesting.Search.TheoremText
import Interesting.Test
import Interesting.Worker.Invent.Functions
import Interesting.Worker.Invent.Invariants

/-! The worker's job for `discover`: makes new definitions out of the functions of a theory. -/

open Lean Meta Elab Interesting.Base Interesting.Explore Interesting.Prove

namespace Interesting.Worker

/-- A definition that Lean has accepted. The fields' names are those of the JSON. -/
public structure Invention where
  /-- The definition's full name. -/
  name : String
  /-- `iterate`, `sum`, `invariant`, `accumulator` or `composite`. -/
  kind : String
  /-- The source text after the name. -/
  text : String
  /-- The first of the laws that the definition was made for that has passed tests. -/
  law : Option String
  deriving ToJson

/-- On how many cases a statement about a draft is tested. -/
def draftCases : Nat := 60

/-- The heartbeat limit for writing, elaborating and testing one draft. -/
def draftHeartbeats : Nat := 50000

/-- `statement`, for all types in place of `element`. -/
def generalized (element statement : Expr) : MetaM Expr :=
  mkForallFVars #[element] statement (usedOnly := true)

/-- The tester's verdict on `statement`, which may mention the type variable `element`. -/
def quickVerdict (element statement : Expr) : MetaM Test.Verdict := do
  let closed ← generalized element statement
  withLCtx {} {} <|
    (Test.test closed draftCases 0).run' { compiler := { approximateQuantifiers := true } }

/-- The drafts that can be made of `operations`, by kind. A draft that does not apply fails. -/
def drafts (element : Expr) (operations : Array Operation) :
    Array (String × Array (TermElabM Draft)) :=
  let bySlot (make : Operation → Nat → TermElabM Draft) :=
    operations.flatMap fun op => (Array.range op.params.size).map (make op)
  let types := (operations.flatMap (·.params)).toList.eraseDups.toArray
  let unary := operations.filter (·.params.size == 1)
  let measures := unary.filter (·.result.isConstOf ``Nat)
  let isRefuted (statement : Expr) : TermElabM Bool :=
    return (← quickVerdict element statement) matches .refuted ..
  #[("iterate", types.map perfectTree ++ bySlot iterate),
    ("sum", bySlot partialSum),
    ("invariant", #[.equal, .near, .leftist].flatMap fun balance => measures.map fun measure =>
      invariant measure (measures.filter (·.params == measure.params)) balance isRefuted),
    ("accumulator", #[``HAppend.hAppend, ``HAdd.hAdd, ``HMul.hMul].flatMap fun operator =>
      unary.map (accumulator · operator)),
    ("composite", operations.flatMap fun inner =>
      ((unary.filter (·.params == #[inner.result])).map fun outer =>
        composite inner outer.name (pure <| outer.fn.beta #[·])).push
      (composite inner ``List.length (mkAppM ``List.length #[·])))]

/-- Whether tests find that `self` is one of `operations`, or returns one of its arguments. -/
def isOld (element : Expr) (operations : Array Operation) (draft : Draft) (self : Expr) :
    TermElabM Bool := withVariables draft.params fun args => do
  let same := operations.filter fun op => op.params == draft.params && op.result == draft.result
  (same.map (·.fn.beta args) ++ (← ofType draft.result args)).anyM fun old => do
    let agrees := if draft.result.isProp then pure (mkIff (mkAppN self args) old)
      else mkEq (mkAppN self args) old
    return (← quickVerdict element (← mkForallFVars args (← agrees))) matches .passed _

/-- Elaborates and tests `draft`. Fails if Lean rejects it, or if it adds nothing. -/
def Draft.realize (draft : Draft) (kind : String) (scope : Command.Scope) (element : Expr)
    (operations : Array Operation) : TermElabM Invention := do
  let text ← draft.text element
  let command := s!"def {draft.name}{text}"
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `command command)
  setEnv (← ofExcept (← (runCommand scope command stx).run)).env
  let isGeneric := (← getConstInfo draft.name).type.bindingDomain!.isSort
  let self := if isGeneric then mkApp (mkConst draft.name) element else mkConst draft.name
  guard (!(← isOld element operations draft self))
  let law? ← (← draft.laws self).findSomeM? fun law => do
    unless (← quickVerdict element law) matches .passed _ do return none
    let closed ← generalized element law
    return (← withLCtx {} {} (Search.TheoremText.of? closed #[] (fun _ => false) [])).map
      (·.statement)
  guard (!draft.needsLaw || law?.isSome)
  return { name := draft.name.toString, kind, text, law := law? }

/--
At most `count` definitions that are made of `functions`, and have none of the names `tried`. The
kinds take turns, and go on from where the `tried` ones have left off.
-/
public def invent (scope : Command.Scope) (functions tried : Array Name) (count : Nat) :
    TermElabM (Array Invention) :=
  withLocalDecl `α .implicit (.sort .one) fun element => do
    let operations ← functions.filterMapM fun name => do
      let generic? ← Operation.of? name element (mkNatLit 8)
      let op? ← generic?.elim (Operation.of? name Nat.mkType (mkNatLit 8)) (pure <| some ·)
      return op?.filter (!·.takesProof)
    let mut queues := ((drafts element operations).toList.map fun (kind, all) =>
      (kind, all.toList)).rotateLeft tried.size
    let mut found : Array Invention := #[]
    while found.size < count do
      let (kind, waiting) :: others := queues | break
      let make :: waiting := waiting | queues := others; continue
      let invention? ← withoutModifyingEnv <| tryWithin draftHeartbeats do
        let draft ← make
        guard (!tried.contains draft.name && !found.any (·.name == draft.name.toString))
        guard (!(← getEnv).contains draft.name)
        draft.realize kind scope element operations
      found := found ++ invention?.toArray
      queues := if invention?.isSome then others ++ [(kind, waiting)] else (kind, waiting) :: others
    return found

end Interesting.Worker
