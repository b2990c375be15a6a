module

public import Interesting.Prove.Rule
import Interesting.Prove.Rules.Apply
import Interesting.Prove.Rules.Cases
import Interesting.Prove.Rules.Conditional
import Interesting.Prove.Rules.Conjecture
import Interesting.Prove.Rules.Decide
import Interesting.Prove.Rules.Derivation
import Interesting.Prove.Rules.Fertilize
import Interesting.Prove.Rules.FunctionalInduction
import Interesting.Prove.Rules.Generalize
import Interesting.Prove.Rules.Grind
import Interesting.Prove.Rules.Induction
import Interesting.Prove.Rules.Intro
import Interesting.Prove.Rules.Inverse
import Interesting.Prove.Rules.Library
import Interesting.Prove.Rules.ListModel
import Interesting.Prove.Rules.MutualInduction
import Interesting.Prove.Rules.Notation
import Interesting.Prove.Rules.Powers
import Interesting.Prove.Rules.Products
import Interesting.Prove.Rules.Simplify
import Interesting.Prove.Rules.Split
import Interesting.Prove.Rules.Transfer
import Interesting.Prove.Rules.Unfold
import Interesting.Prove.Rules.Witness

/-! The list of the prover's rules. -/

namespace Interesting.Prove

open Rules in
/-- All rules. Of two with the same cost, the earlier is tried first. -/
public def rules : List Rule :=
  [inversion, injectivity, intro, simplify, Rules.decide, enumerate, Rules.notation, lemmaCases,
   split, Rules.apply, inverse, count, conditional, Rules.induction, functionalInduction,
   mutualInduction, grind, powers, products, unfold, derivation, conjectureSkeleton, elementwise,
   conjecture, cases, witness, generalizeDifference, generalize, invariant, rewrite, importedTactic,
   conjectureLarger, transfer, fertilize, generalizeAlone, generalizeFertilized, conjectureLargest,
   library]

end Interesting.Prove
