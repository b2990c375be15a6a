module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Render
import Interesting.Explore.Specify.Agreements
import Interesting.Explore.Specify.Bounds
import Interesting.Explore.Specify.Compositions
import Interesting.Explore.Specify.Growth
import Interesting.Explore.Specify.Invariants
import Interesting.Explore.Specify.ListModel
import Interesting.Explore.Specify.Results

/-!
Proposes the laws that specify a program, going by the types of its functions. Each kind of law has
a file in `Specify`.
-/

open Lean Meta

namespace Interesting.Explore

/-- Of how many test values a predicate must hold to be an invariant. `isEmpty` is none. -/
def minInvariantValues : Nat := 20

/-- Whether `op` is a predicate of one argument that holds of many values. -/
def isInvariant (specifier : Specifier) (op : Operation) : MetaM Bool := do
  let (#[type], true, false) := (op.params, op.isPredicate, op.takesProof) | return false
  withVariable type fun x => do
    let statement ← specifier.close #[← asProp (op.fn.beta #[x])] (mkConst ``True)
    let verdict ← specifier.tester.run
      (Test.testIn { type := Nat.mkType } statement (2 * minInvariantValues) specifier.tester.seed)
    return if let .passed cases := verdict then cases ≥ minInvariantValues else false

/-- Proposes specifications, in the first round. -/
public def specifications : Proposer where
  name := specificationName
  propose := fun { context, bank, element, tester, .. } round => do
    let signature := (← bank.get).signature
    if round != 0 || signature.isAbstract then return #[]
    withLocalDecl `w .implicit Nat.mkType fun width => do
      let names := (context.focus ++ context.helpers ++ context.siblings).filter
        (!isImplementationName ·)
      let operations ← names.filterMapM (Operation.of? · element width)
      let specifier : Specifier := { context, signature, tester, operations }
      let specifier := { specifier with invariants := ← operations.filterM (isInvariant specifier) }
      let kinds :=
        [preservation, compositions, agreements, listModels, postconditions, concatenations, bounds]
      let kinds := if context.deepens then kinds ++ [growth] else kinds
      return (← (kinds.forM id).run specifier |>.run #[]).2

end Interesting.Explore
