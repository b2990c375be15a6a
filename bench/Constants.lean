import Lean

/-! The baseline of a cold `score`: it only lists the constants in every proof term. -/

open Lean

/-- Prints how many constants the proofs of `Init` and `Std` use. -/
def main : IO Unit := do
  initSearchPath (← findSysroot)
  let env ← importModules #[{ module := `Init }, { module := `Std }] {}
  IO.println <| env.constants.fold (init := 0) fun
    | total, _, .thmInfo info => total + info.value.getUsedConstants.size
    | total, _, _ => total
