module

public import Interesting.Explore.Propose.Proposer
import Interesting.Explore.Symbols

/-! Proposes the equations and equivalences between terms that have the same values. -/

namespace Interesting.Suggest

/-- The arguments of the focus and the helpers in `term` that are built by a constructor. -/
partial def built (signature : Signature) (term : Term) : Array Term :=
  let isBuilt (arg : Term) := !arg.isLeaf && (signature.head? arg).any (·.role == .constructor)
  let own := if (signature.head? term).any (·.role.isOurs) then term.args.filter isBuilt else #[]
  own ++ term.args.flatMap (built signature)

/-- Whether the equation is most likely a plainer one, under a step of a definition. -/
def isUnfolding (signature : Signature) (a b : Term) : Bool :=
  let (left, right) := (built signature a, built signature b)
  (left ++ right).any (signature.isOurs · || signature.sortOf a == truth) ||
    !left.isEmpty && !right.isEmpty

/-- Equations between ever heavier terms, in the first three rounds. -/
public def equations : Proposer where
  name := "enumeration"
  propose sources round := do
    let signature := (← sources.bank.get).signature
    let found ← enumerate ([6, fullWeight].getD round heaviest) sources.bank
    return (found.filter (!(isUnfolding signature).uncurry ·)).filterMap fun (heavy, light) =>
      (signature.equation? heavy light).map (signature.candidate { conclusion := · })

end Interesting.Suggest
