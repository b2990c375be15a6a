module

public import Interesting.Explore.Propose.Proposer
import Interesting.Base.Constants
import Interesting.Explore.Carrier
import Interesting.Explore.Transfer.Restate

/-!
Transfers whole theorems from a similar function, such as from `Array.erase` to `Vector.erase`.
Unlike a shape, a statement may then contain binders, `if`, indexing and proofs.
-/

open Lean Meta Interesting.Base

namespace Interesting.Explore

/-- How many transfers are proposed, at most. -/
def maxTransfers : Nat := 600

/-- The base cost of a transfer. -/
def Likeness.cost : Likeness → Nat
  | .namesake => 4
  | .similarName | .sameType => 6

/-- How many heads are assumed of a statement that has no shape. Each head costs two thirds. -/
def defaultHeadCount : Nat := 10

/-- After each so many transfers, the next ones cost 1 more. -/
def transfersPerCostStep : Nat := 100

/--
Whether the counterparts of the constants `used` need all the classes that those do. If not, a
theorem keeps assumptions that say nothing of them, and may keep the tester from running it.
-/
def Renaming.keepsClasses (renames : Renaming) (used : Array Name) : MetaM Bool :=
  used.allM fun old => do
    let new := renames.apply (← getEnv) old
    pure (new == old) <||> withLocalDeclD `α (.sort .one) fun type => do
      withClasses type #[] (fun _ => do
        (← classesOf old).allM fun name => do (← classAt? name type).elim (pure true) hasInstance)
        (← classesOf new).toList

/-- Proposes the theorems about similar functions, transferred to the focus, in the second round. -/
public def transfers : Proposer where
  name := "analogy"
  propose sources round := do
    let { focus, analogues, .. } := sources.context
    if round != 1 then return #[]
    let statements ← analogues.mapM statementOf
    let others := (NameSet.ofArray (statements.flatMap (·.getUsedConstants))).toArray
    let renamings ← focus.mapM (renamingsTo · others)
    let mut found : Array Candidate := #[]
    for statement in statements do
      if found.size ≥ maxTransfers then break
      Core.checkInterrupted
      let used := statement.getUsedConstants
      -- A theorem about `sizeOf` serves termination proofs, and depends on how its type is built.
      if used.contains ``SizeOf.sizeOf || used.any isImplementationName then continue
      for renames in renamings.flatMap (used.filterMap ·.find?) do
        let size := ((← shapesOf? statement).map (·.flatMap (·.heads) |>.size)).getD
          defaultHeadCount
        let cost := renames.likeness.cost + 2 * size / 3 + found.size / transfersPerCostStep
        let isGuess := !(← pure (renames.likeness == .namesake) <&&> renames.keepsClasses used)
        found := found.push { statement := restate statement renames, cost, isGuess }
    return found

end Interesting.Explore
