module

public import Interesting.Explore.Propose.Proposer

/-! Proposes the equations and equivalences between enumerated terms that have the same values. -/

namespace Interesting.Explore

/-- The arguments of targets in `term` that are a constructor applied to something. -/
partial def constructorArguments (signature : Signature) (term : Term) : Array Term :=
  let isBuilt (arg : Term) := !arg.isLeaf && (signature.head? arg).any (·.role == .constructor)
  let own := if signature.isTargetCall term then term.args.filter isBuilt else #[]
  own ++ term.args.flatMap (constructorArguments signature)

/-- Whether `a = b` is most likely a simpler equation with one step of a definition unfolded. -/
def isUnfolding (signature : Signature) (a b : Term) : Bool :=
  let (left, right) := (constructorArguments signature a, constructorArguments signature b)
  (left ++ right).any (signature.hasTarget · || signature.sortOf a == boolSort) ||
    !left.isEmpty && !right.isEmpty

/-- The weight up to which terms are enumerated in the first round. -/
def firstRoundWeight : Nat := 6

/-- Proposes equations between ever heavier terms, in the first three rounds. -/
public def equations : Proposer where
  name := "enumeration"
  propose sources round := do
    let signature := (← sources.bank.get).signature
    let found ← enumerate ([firstRoundWeight, fullWeight].getD round maxWeight) sources.bank
    return found.filterMap fun (heavy, light) =>
      if isUnfolding signature heavy light then none
      else (signature.orientedEquation? heavy light).map (signature.candidate { conclusion := · })

end Interesting.Explore
