module

public import Interesting.Prove.Lemmas.Vocabulary

/-!
The caches of lemma discovery. Patterns from all goals are written with one pool of variables, so
that they share their banks of terms.
-/

open Lean Meta

public section

namespace Interesting.Prove

/-- What is known about the equations for one pattern. -/
structure PatternLaws where
  /-- Right sides with fewer functions than this have been tried. -/
  triedBelow : Nat := 0
  /-- Whether an equation rewrites the pattern to something simpler. -/
  isReduced : Bool := false
  /-- The lemmas that were found. -/
  lemmas : Array Name := #[]

/-- The state of lemma discovery. -/
structure Explorer where
  /-- The root's local context, with the variables of the pool. -/
  context : LocalContext
  /-- Each variable of the pool with its samples, by its type and its number within that type. -/
  pool : Std.HashMap (Expr × Nat) (Option Sampled) := {}
  /-- The `rootVocabulary`, once it is needed. -/
  vocabulary? : Option (Array Symbol) := none
  /-- The banks, by their variable leaves. -/
  banks : Std.HashMap (Array Expr) Bank := {}
  /-- What is known about each pattern. -/
  laws : Std.HashMap Expr PatternLaws := {}
  /--
  The lemma that restates each call on a user's numbers in arithmetic, or `none` if none was found.
  -/
  transfers : Std.HashMap Expr (Option Name) := {}

/-- The monad of the rules. -/
abbrev RuleM := StateRefT Explorer ProveM

/-- The variable `index` of `type` in the pool, unless values of `type` cannot be generated. -/
def poolVariable? (type : Expr) (index : Nat) : RuleM (Option Sampled) := do
  if let some known := (← get).pool[(type, index)]? then return known
  unless ← isConstant type do return none
  let (id, { context, pool, .. }) := (← mkFreshFVarId, ← get)
  let context := context.mkLocalDecl id `x type
  let sampled? ← withLCtx' context (Sampled.ofVariable? (.fvar id) (2 * pool.size + index))
  modify ({ · with context, pool := pool.insert (type, index) sampled? })
  return sampled?

/-- A distinct variable of the pool for each of `types`. -/
def poolVariables? (types : Array Expr) : RuleM (Option (Array Sampled)) := OptionT.run do
  let types ← types.mapM fun type => whnfR type.cleanupAnnotations
  types.mapIdxM fun index type => OptionT.mk (poolVariable? type ((types.take index).count type))

/-- Runs `x` in the local context of the pool. -/
def inPool {α : Type} (x : RuleM α) : RuleM α := do
  withLCtx (← get).context (← readThe Context).root.instances x

/-- The values of `term`, whose variables are `variables`. -/
def sample? (term : Expr) (variables : Array Sampled) : RuleM (Option Sampled) := do
  let fn ← mkLambdaFVars (variables.map (·.expr)) term
  (← Symbol.of? fn variables.size).mapM (·.apply variables)

/-- The `rootVocabulary`. -/
def vocabulary : RuleM (Array Symbol) := do
  if let some known := (← get).vocabulary? then return known
  let symbols ← (← readThe Context).root.withContext rootVocabulary
  modify ({ · with vocabulary? := symbols })
  return symbols

/-- Runs `x` on the bank of the terms that `symbols` build from `leaves`. -/
def withBank {α : Type} (leaves : Array Sampled) (symbols : RuleM (Array Symbol))
    (x : StateRefT Bank ProveM α) : RuleM α := do
  let leaves := leaves.insertionSort fun a b => a.expr.lt b.expr
  let key := leaves.map (·.expr)
  let bank ← (← get).banks[key]?.getDM do
    let typed ← leaves.mapM fun leaf => return (← whnfR (← inferType leaf.expr), leaf)
    let applications ← typed.filterMapM fun (type, _) => do
      unless type.isArrow do return none
      Symbol.of? (← withLocalDeclD `f type fun f => mkLambdaFVars #[f] f) (type.getForallArity + 1)
    let (constants, functions) := (← symbols).partition (·.argTypes.isEmpty)
    let constants ← constants.mapM fun symbol => return (symbol.type, ← symbol.apply #[])
    return { symbols := functions ++ applications, leaves := typed ++ constants }
  let (result, bank) ← x.run bank
  modify fun explorer => { explorer with banks := explorer.banks.insert key bank }
  return result

end Interesting.Prove
