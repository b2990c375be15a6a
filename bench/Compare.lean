import Lean

/-!
Tells which suggestion states each expected law. `lean --run Compare.lean MODULE…` reads a
`Comparison` as JSON, and prints a `Match` for each law that is about the functions. This is the
search's yardstick, so it shares no code with it.
-/

open Lean Meta Elab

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
  /-- The law as Lean prints it. -/
  statement : String
  /-- The index of the first suggestion of which the law is an instance. -/
  place : Option Nat
  /-- Whether the law and a suggestion are each an instance of the other. -/
  exact : Bool
  deriving ToJson

/-- Elaborates the proposition `text`. -/
def readStatement (text : String) : TermElabM Expr := do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term text)
  instantiateMVars (← Term.withoutErrToSorry (Term.withSynthesize (Term.elabType stx)))

/-- The statement of the theorem `name`, with its type variables in `Type`. -/
def statementOf (name : Name) : MetaM Expr := do
  let { type, levelParams, .. } ← getConstVal name
  return type.instantiateLevelParams levelParams <| levelParams.map fun level =>
    if (type.find? (· == .sort (.param level))).isSome then .one else .zero

/-- `statement` instantiated at `Nat`, so that it does not matter which laws it assumes of `==`. -/
partial def atNat (statement : Expr) : MetaM Expr := do
  let .forallE name type body info := statement | return statement
  if type.cleanupAnnotations == .sort .one then return ← atNat (body.instantiate1 Nat.mkType)
  if let some inst ← if (← isClass? type).isSome then synthInstance? type else pure none then
    return ← atNat (body.instantiate1 inst)
  withLocalDecl name info type fun x => do mkForallFVars #[x] (← atNat (body.instantiate1 x))

/-- The proposition `p` with the two sides of each `=`, `≠`, `↔`, `∧` and `∨` in either order. -/
partial def reorderings (p : Expr) : List Expr :=
  let isLogical := [``Iff, ``And, ``Or].any (p.isAppOfArity · 2)
  if !isLogical && !p.isAppOfArity ``Eq 3 && !p.isAppOfArity ``Ne 3 then [p] else
  let (join, forms) := (mkApp2 p.appFn!.appFn!, if isLogical then reorderings else ([·]))
  (forms p.appFn!.appArg!).flatMap fun a => (forms p.appArg!).flatMap fun b => [join a b, join b a]

/-- Whether each of `needs` unifies with one of `facts`, all at once. -/
def areAmong (facts : List Expr) : (needs : List Expr) → MetaM Bool
  | [] => pure true
  | need :: others => facts.anyM fun fact =>
    withoutModifyingState (isDefEq need fact <&&> areAmong facts others)

/--
Whether `special` is `general` for some values of its variables, with at least its hypotheses.
-/
def isInstanceOf (special general : Expr) : MetaM Bool :=
  withNewMCtxDepth <| withReducibleAndInstances <| forallTelescope special fun xs conclusion => do
    let facts ← (← xs.toList.filterM (isProof ·)).mapM (inferType ·)
    (reorderings conclusion).anyM fun conclusion => withoutModifyingState do
      let (holes, _, claim) ← forallMetaTelescope general
      let hypotheses ← (← holes.toList.filterM (isProof ·)).mapM (inferType ·)
      isDefEq claim conclusion <&&> areAmong (facts.flatMap reorderings) hypotheses

/-- Matches each expected law that mentions one of the functions with the suggestions. -/
def Comparison.run (task : Comparison) : TermElabM (Array Match) := do
  -- A suggestion that names something private to the shortened module matches nothing.
  let suggestions ← task.suggestions.mapM fun text =>
    (do atNat (← readStatement text)) <|> pure (mkConst ``True)
  let laws ← task.laws.mapM fun text => return (text, ← readStatement text)
  let theorems ← task.theorems.filterM fun name =>
    return (← getEnv).contains name && !(← isInstance name)
  let theorems ← theorems.mapM fun name => return (toString name, ← statementOf name)
  let relevant := (laws ++ theorems).filter (·.2.getUsedConstants.any task.about.contains)
  relevant.mapM fun (law, type) => do
    let (statement, type) := ((← ppExpr type).pretty 1000, ← atNat type)
    return { law, statement, place := ← suggestions.findIdxM? (isInstanceOf type ·)
             exact :=
               ← suggestions.anyM fun own => isInstanceOf type own <&&> isInstanceOf own type }

/-- Reads the task, and prints the matches. -/
unsafe def main (modules : List String) : IO Unit := do
  let task : Comparison ← IO.ofExcept (Json.parse (← (← IO.getStdin).readToEnd) >>= fromJson?)
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let env ← importModules (modules.toArray.map ({ module := ·.toName })) {} (loadExts := true)
  let (all, _) ←
    task.run.run'.run'.toIO { fileName := "", fileMap := default, maxHeartbeats := 0 } { env }
  IO.println (toJson all).compress
