module

public import Lean.CoreM
import Interesting.Compat.Declarations
import Interesting.Compat.Modules
import Lean.Util.CollectAxioms

/-! Tells which theorems a proof may cite, and which still have `sorry`. -/

open Lean

public section

namespace Interesting.Prove

/--
The axiom that stands for a proof which the language server's kernel has accepted. The editor's
worker declares it, so that it need not elaborate those proofs again. No source text can name it.
-/
def checkedInEditor : Name := .num `_checkedInEditor 0

/-- The axioms that an accepted proof may use. -/
def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound, checkedInEditor]

/-- Whether the constant `name` rests on the standard axioms alone, and so not on `sorry`. -/
def hasStandardAxioms (name : Name) : CoreM Bool :=
  return (← collectAxioms name).all (· ∈ standardAxioms)

/--
The current file's constants that fail `hasStandardAxioms`. This reads each proof once, where a call
of that for each constant would read it once for every user.
-/
def untrustedConstants : CoreM NameSet := do
  let env ← getEnv
  let mut (users, pending) := (({} : Std.HashMap Name (List Name)), [])
  for info in Compat.localConstants env do
    if info.isAxiom then pending := info.name :: pending
    for used in info.getUsedConstantsAsSet do
      users := users.insert used (info.name :: users.getD used [])
  for (used, _) in users do
    if ← pure (env.isImportedConst used) <&&> not <$> hasStandardAxioms used then
      pending := used :: pending
  let mut untrusted : NameSet := {}
  while let name :: rest := pending do
    pending := if untrusted.contains name then rest else users.getD name [] ++ rest
    untrusted := untrusted.insert name
  return untrusted

/-- Whether the proof of the theorem `name` has `sorry`, itself or in a part that Lean split off. -/
partial def hasOwnSorry (env : Environment) (name : Name) (part := name) : Bool :=
  let isPart (used : Name) := used != part &&
    (privateToUserName name).isPrefixOf (privateToUserName used) &&
    ((privateToUserName used).isInternalDetail ||
      (Compat.declarationLine? env part).getD 0 < (Compat.declarationLine? env used).getD 0)
  ((env.find? part).bind (·.value? (allowOpaque := true))).any fun proof =>
    proof.hasSorry ||
      proof.getUsedConstants.any fun used => isPart used && hasOwnSorry env name used

end Interesting.Prove
