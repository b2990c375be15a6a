import Interesting.Base.Constants
import Interesting.Base.Text
import Interesting.Compat.Modules
import Interesting.Search.Screen

/-!
Tells which suggestion states each expected law. `lean --run Compare.lean MODULE` reads a
`Comparison` as JSON, and prints a `Match` for each law that is about the functions.
-/

open Lean Meta Elab Interesting.Base Interesting.Search

/-- The suggestions of a search, and the laws to compare them with. -/
structure Comparison where
  /-- The functions that the search was about. -/
  about : Array Name
  /-- The statements that were suggested. -/
  suggestions : Array String
  /-- The expected laws, as source text. -/
  laws : Array String
  /-- The expected theorems, by name. -/
  theorems : Array Name
  deriving FromJson

/-- Whether the suggestions include an expected law or theorem. -/
structure Match where
  /-- The law's text, or the theorem's name. -/
  law : String
  /-- The index of the first suggestion of which the law is an instance. -/
  place : Option Nat
  /--
  Whether a suggestion states exactly the law, up to names and the order of sides and binders.
  -/
  exact : Bool
  deriving ToJson

/-- Elaborates the proposition `text`. -/
def readStatement (text : String) : TermElabM Expr := do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
  elabTypeStrictly stx

/-- `statement` instantiated at `Nat`, so that it does not matter which laws it assumes of `==`. -/
partial def atNat (statement : Expr) : MetaM Expr := do
  let .forallE name type body info := statement | return statement
  if type == .sort .one then return ← atNat (body.instantiate1 Nat.mkType)
  if let some inst ← if info.isInstImplicit then synthInstance? type else pure none then
    return ← atNat (body.instantiate1 inst)
  withLocalDecl name info type fun x => do mkForallFVars #[x] (← atNat (body.instantiate1 x))

/-- Matches each expected law that mentions one of the functions with the suggestions. -/
def Comparison.run (task : Comparison) : TermElabM (Array Match) := do
  let suggestions ← task.suggestions.mapM fun text => do atNat (← readStatement text)
  let gives (a b : Expr) := do (← Index.add {} (.statement a)).covers b
  let laws ← task.laws.mapM fun text => return (text, ← readStatement text)
  let theorems ← task.theorems.filterM fun name =>
    return (← getEnv).contains name && !(← isInstance name)
  let theorems ← theorems.mapM fun name => return (toString name, ← statementOf name)
  let relevant := (laws ++ theorems).filter (·.2.getUsedConstants.any task.about.contains)
  relevant.mapM fun (law, type) => do
    let type ← atNat type
    return { law, place := ← suggestions.findIdxM? (gives · type)
             exact := ← suggestions.anyM fun own => gives own type <&&> gives type own }

/-- Reads the task, and prints the matches. -/
def main (modules : List String) : IO Unit := do
  let task : Comparison ← IO.ofExcept (Json.parse (← (← IO.getStdin).readToEnd) >>= fromJson?)
  Interesting.Compat.prepareImports
  let env ← importModules (modules.toArray.map ({ module := ·.toName })) {} (loadExts := true)
  let (all, _) ←
    task.run.run'.run'.toIO { fileName := "", fileMap := default, maxHeartbeats := 0 } { env }
  IO.println (toJson all).compress
