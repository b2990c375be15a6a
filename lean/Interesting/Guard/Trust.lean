module

public import Lean.Data.Json.FromToJson.Basic
public import Lean.Environment
import Interesting.Compat.Modules
import Lean.Elab.Deriving.FromToJson

/-! What the user allows beyond the guard's own lists, and where a declaration comes from. -/

open Lean

namespace Interesting.Guard

/-- What the user trusts. It comes from the command line, so no text can change it. -/
public structure Trust where
  /-- The modules whose syntax and simprocs are allowed, with all modules under their names. -/
  modules : Array Name := #[]
  /-- Whether `native_decide` and `+native` are allowed, which run a term as compiled code. -/
  native : Bool := false
  deriving FromJson, Inhabited

/-- Whether the constant `name` is declared in a trusted module. -/
public def Trust.covers (trust : Trust) (env : Environment) (name : Name) : Bool :=
  env.contains name &&
    trust.modules.any (·.isPrefixOf ((Compat.moduleOf? env name).getD env.mainModule))

/-- Whether `name` is declared under one of `roots`, as a namespace or as a module. -/
public def isFrom (env : Environment) (roots : List String) (name : Name) : Bool :=
  env.contains name &&
    (name :: (Compat.moduleOf? env name).toList).any (roots.contains ·.getRoot.toString)

end Interesting.Guard
