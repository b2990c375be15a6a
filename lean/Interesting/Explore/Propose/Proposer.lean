module

public import Interesting.Explore.Context
public import Interesting.Explore.Cost
public import Interesting.Explore.Laws
public import Interesting.Test
import Interesting.Explore.Render

/-! The interface of a proposer: what it is given, and what it returns. -/

open Lean Interesting.Base

public section

namespace Interesting.Explore

/-- A statement that may be true. -/
structure Candidate where
  /-- Builds the closed statement. This is delayed, since most candidates are never examined. -/
  statement : MetaM Expr
  /-- How odd the statement looks, on the scale of `Signature.cost`. The cheapest go first. -/
  cost : Nat
  /-- Whether the statement has no evidence so far, and so is dropped unless tested or proved. -/
  isGuess : Bool := false
  /-- Whether a reader would expect the statement to hold, so that rare failures are reported. -/
  isExpected : Bool := false
  /-- The source text, if the candidate was given as text. -/
  text? : Option String := none

/-- What every proposer is given. -/
structure Sources where
  /-- The functions and theorems that are explored. -/
  context : Context
  /-- The enumerated terms, with their signature and their samples. -/
  bank : IO.Ref Bank
  /-- The shapes of the theorems around the focus, the most relevant first. -/
  shapes : Array (Array Shape)
  /-- The type that stands for the type variables. -/
  element : Expr
  /-- The search's tester. -/
  tester : Test.SharedTester

/-- A way to come up with candidates. -/
structure Proposer where
  /-- The proposer's name in the output. Several proposers may share one. -/
  name : String
  /-- The candidates of a round. The search asks once in each round, counting from 0. -/
  propose : Sources → (round : Nat) → MetaM (Array Candidate)

/-- The name of the proposer of specifications. -/
def specificationName : String := "specification"

/-- The candidate for `law`, whose cost is raised by `extraCost`. Samples alone are no evidence. -/
def Signature.candidate (signature : Signature) (law : Law) (extraCost : Int := 0) : Candidate :=
  { statement := signature.statement law.canonical, isGuess := true
    cost := (signature.cost law + extraCost).toNat }

end Interesting.Explore
