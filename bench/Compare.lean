import Interesting.Extract.Serve
import Interesting.Explore.Context
import Interesting.Search.Screen

/-!
Tells which suggestion states each expected law. `lean --run Compare.lean MODULE` reads a
`Comparison` as JSON, and prints a `Match` for each law that is about the functions.
-/

open Lean Meta Elab Interesting.Suggest

/-- What to compare. -/
structure Comparison where
  /-- The functions. -/
  about : Array Name
  /-- The statements that were suggested. -/
  suggestions : Array String
  /-- Expected laws. -/
  laws : Array String
  /-- Expected theorems. -/
  theorems : Array Name
  deriving FromJson

/-- The fate of a law or a theorem. -/
structure Match where
  /-- Its text or its name. -/
  law : String
  /-- The place of a suggestion of which it is an instance. -/
  place : Option Nat
  /-- Whether a suggestion states just that, up to names and the order of sides and binders. -/
  exact : Bool
  deriving ToJson

/-- The proposition `text`. -/
def statementOf (text : String) : TermElabM Expr := do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
  instantiateMVars (← Term.withoutErrToSorry (Term.withSynthesize (Term.elabType stx)))

/-- `statement` about `Nat`, so that it does not matter which laws it assumes of `==`. -/
partial def atNat (statement : Expr) : MetaM Expr := do
  let .forallE name type body info := statement | return statement
  if type == .sort .one then return ← atNat (body.instantiate1 Nat.mkType)
  if let some inst ← if info.isInstImplicit then synthInstance? type else pure none then
    return ← atNat (body.instantiate1 inst)
  withLocalDecl name info type fun x => do mkForallFVars #[x] (← atNat (body.instantiate1 x))

/-- Compares. -/
def Comparison.run (task : Comparison) : TermElabM (Array Match) := do
  let suggestions ← task.suggestions.mapM fun text => do atNat (← statementOf text)
  let gives (a b : Expr) := do (← Index.add {} (.inr a)).covers b
  let laws ← task.laws.mapM fun text => return (text, ← statementOf text)
  let theorems ← task.theorems.filterM fun name =>
    return (← getEnv).contains name && !(← isInstance name)
  let theorems ← theorems.mapM fun name => return (toString name, ← lowest name)
  let relevant := (laws ++ theorems).filter (·.2.getUsedConstants.any task.about.contains)
  relevant.mapM fun (law, type) => do
    let type ← atNat type
    return { law, place := ← suggestions.findIdxM? (gives · type)
             exact := ← suggestions.anyM fun own => gives own type <&&> gives type own }

/-- Reads the task, and prints the matches. -/
def main (modules : List String) : IO Unit := do
  let task : Comparison ← IO.ofExcept (Json.parse (← (← IO.getStdin).readToEnd) >>= fromJson?)
  Interesting.Extract.prepareImports
  let env ← importModules (modules.toArray.map ({ module := ·.toName })) {} (loadExts := true)
  let (all, _) ←
    task.run.run'.run'.toIO { fileName := "", fileMap := default, maxHeartbeats := 0 } { env }
  IO.println (toJson all).compress
