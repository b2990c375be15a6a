module

public import Interesting.Eval.Run
public import Lean.Meta.Basic

/-! The state of the compiler, which turns terms into the interpreter's code. -/

open Lean Meta

public section

namespace Interesting.Eval

/-- What is compiled as one unit: a definition, or an inductive predicate in one mode. -/
structure Procedure where
  /-- The constant. -/
  name : Name
  /--
  The positions of the predicate's arguments that are computed from the others. If there are any,
  the procedure returns the list of all solutions.
  -/
  outputs : Array Nat := #[]
  deriving BEq, Hashable

/-- The state of the compiler: the procedures that were compiled so far. -/
structure Compiler where
  /-- The code of each procedure. -/
  program : Program := #[]
  /-- The index of each procedure in `program`. -/
  indices : Std.HashMap Procedure Nat := {}
  /-- The procedures that have an index, but no code yet. -/
  pending : List Procedure := []
  /-- The bodies of functions that the environment only has as axioms. -/
  bodies : NameMap Expr := {}
  /--
  Whether an unbounded quantifier over numbers is tried on small numbers only. A test that fails may
  then be wrong.
  -/
  approximateQuantifiers : Bool

/-- The monad of the compiler. It reads the variables in scope, the innermost first. -/
abbrev CompileM := ReaderT (List Expr) (StateRefT Compiler MetaM)

/-- The maximum size of a program. Any further procedure cannot be run. -/
private def maxProcedures : Nat := 2000

/-- Compiles `code` with `variables` in scope. -/
def withVariables (variables : Array Expr) (code : CompileM Code) : CompileM Code :=
  withReader variables.toList.reverseAux code

/-- A reference to `procedure`, which is queued for compilation if it is new. -/
def Procedure.reference (procedure : Procedure) : CompileM Code := do
  if let some index := (← get).indices[procedure]? then return .global index
  let index := (← get).program.size
  if index ≥ maxProcedures then return .stuck procedure.name
  modify fun s => { s with
    program := s.program.push (.stuck procedure.name), indices := s.indices.insert procedure index
    pending := procedure :: s.pending }
  return .global index

end Interesting.Eval
