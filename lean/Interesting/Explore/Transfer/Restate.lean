module

public import Interesting.Explore.Transfer.Renaming
import Interesting.Explore.Carrier
import Interesting.Explore.Propose.SplitStatement
import Lean.Elab.SyntheticMVars
import Lean.Meta.CollectMVars
import Lean.Meta.ForEachExpr
import Lean.Meta.LitValues

/-!
Restates a theorem with other constants. Only its explicit arguments are kept, and Lean elaborates
it again. So the new constants may differ in their instances, widths and proof arguments.
-/

open Lean Meta Elab Elab.Term

namespace Interesting.Explore

/-- The explicit parameters of a constant, up to the first that has a default value. -/
def requiredParameters (name : Name) : MetaM Nat := do
  forallTelescope (← getConstInfo name).type fun xs _ => do
    let explicit := (← xs.mapM (·.fvarId!.getDecl)).filter (·.binderInfo.isExplicit)
    return (explicit.takeWhile fun x => !x.type.isOptParam && !x.type.isAutoParam).size

/-- How many explicit arguments the constant `name` can take, if its result is no function. -/
def maxArguments? (name : Name) : MetaM (Option Nat) := do
  forallTelescopeReducing (← getConstInfo name).type fun xs result => do
    let count := (← xs.mapM (·.fvarId!.getBinderInfo)).countP (·.isExplicit)
    return if result.getAppFn.isFVar then none else count

/-- The literal with `items` of the type `type`, if that has literals. -/
def literal? (type : Name) (items : Array Lean.Term) : TermElabM (Option Lean.Term) := do
  match type with
  | ``List => some <$> `([$items,*])
  | ``Array => some <$> `(#[$items,*])
  | ``Vector => some <$> `(#v[$items,*])
  | _ => if items.isEmpty then some <$> `(∅) else return none

/-- A name for the variable `x` that no other variable has. -/
def idOf (x : FVarId) : Name :=
  .mkSimple (toString x.name)

/-- The identifier for the variable `x`. `names` gets the user's name. -/
def identOf (names : IO.Ref (NameMap Name)) (x : Expr) : MetaM Ident := do
  let userName ← x.fvarId!.getUserName
  names.modify (·.insert (idOf x.fvarId!) userName)
  return mkIdent (idOf x.fvarId!)

/-- The syntax of `e`, with each constant renamed. -/
partial def toSyntax (rename : Name → Name) (names : IO.Ref (NameMap Name)) (e : Expr) :
    TermElabM Lean.Term := do
  let e := e.cleanupAnnotations
  if e.isFVar then return ← identOf names e
  if ← isProof e then return ← `(by first | assumption | get_elem_tactic)
  if !e.hasFVar && e.getUsedConstants.all fun name => rename name == name then
    return ← withLCtx {} {} (exprToSyntax e)
  let recur := toSyntax rename names
  let type ← whnfR (← inferType e)
  let typed (term : Lean.Term) : TermElabM Lean.Term := do
    if type.isConstOf ``Nat then return term else `(($term : $(← recur type)))
  if let some n := e.nat? then return ← typed (quote n)
  if let some items := (← getListLit? e) <|> (← getArrayLit? e) then
    if let some literal ← literal? (rename type.getAppFn.constName!) (← items.mapM recur) then
      return ← typed literal
  match e with
  | .lam name domain body _ => withLocalDeclD name domain fun x => do
    `(fun ($(← identOf names x) : $(← recur domain)) => $(← recur (body.instantiate1 x)))
  | .forallE name domain body _ => withLocalDeclD name domain fun x => do
    `(∀ ($(← identOf names x) : $(← recur domain)), $(← recur (body.instantiate1 x)))
  | _ =>
    let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
    let explicit := (e.getAppArgs.zip info.paramInfo).filter (·.2.isExplicit) |>.map (·.1)
    let .const name _ := e.getAppFn
      | guard e.isApp; return Syntax.mkApp (← recur e.getAppFn) (← explicit.mapM recur)
    let mut args ← explicit.mapM recur
    if rename name != name && !type.isForall then
      let missing := (← requiredParameters (rename name)) - args.size
      args := args.take ((← maxArguments? (rename name)).getD args.size) ++
        .replicate missing (← `(_))
    let call := Syntax.mkApp (mkCIdent (rename name)) args
    -- Nothing else tells the type of `⊤`, or what a cast leads to.
    if explicit.isEmpty && !type.isSort && !type.isForall || name ∈ [``Nat.cast, ``Int.cast] then
      typed call
    else return call

/-- A binder of the statement that is being restated. -/
structure Binder where
  /-- The name by which the syntax refers to the binder. -/
  id : Name
  /-- The binder's kind. -/
  info : BinderInfo
  /-- The binder's type. -/
  type : Lean.Term
  /-- For a type variable, the classes that it had, and those that the new constants need of it. -/
  classes : List Name

/-- The classes that the constant `name` assumes of each of its type variables, in order. -/
def classesByVariable (name : Name) : MetaM (Array (List Name)) := do
  forallTelescope (← getConstInfo name).type fun xs _ => do
    let instances := (← xs.toList.mapM (·.fvarId!.getDecl)).filter (·.binderInfo.isInstImplicit)
    return (← xs.filterM fun x => return (← inferType x).isSort).map fun x =>
      instances.filterMap fun decl =>
        if decl.type.getAppArgs[0]? == some x then decl.type.getAppFn.constName? else none

/-- For each type variable of the open `parts`, the classes that renamed constants need of it. -/
def neededClasses (rename : Name → Name) (parts : Array Expr) : MetaM (Array (Expr × Name)) := do
  let needed ← IO.mkRef #[]
  for part in parts do
    forEachExpr' part fun e => do
      let .const name _ := e.getAppFn | return true
      if rename name != name then
        let types ← e.getAppArgs.filterM fun arg => return (← inferType arg).isSort
        for type in types, classes in ← classesByVariable (rename name) do
          needed.modify (· ++ classes.map (type, ·))
      return true
  needed.get

/-- `classes` without those that `type` has if it has the others. -/
def strongest (type : Expr) (classes : List Name) : MetaM (List Name) :=
  classes.foldlM (init := classes) fun kept name => do
    let isImplied ← withClasses type #[] (fun _ => do
      (← classAt? name type).elim (pure false) hasInstance) (kept.erase name)
    return if isImplied then kept.erase name else kept

/-- Whether the hypothesis `p` is `a = a` or `a ≤ a`, as one about sizes is once they are widths. -/
def isReflexive (p : Expr) : MetaM Bool :=
  pure (p.isAppOfArity ``Eq 3 || p.isAppOfArity ``LE.le 4) <&&>
    withReducible (isDefEq p.appFn!.appArg! p.appArg!)

/-- The closed statement that `conclusion` holds for all `xs`, less those that it does not need. -/
def closeOver (xs : Array Expr) (conclusion : Expr) : MetaM Expr :=
  xs.foldrM (init := conclusion) fun x body => do
    let decl ← x.fvarId!.getDecl
    let type ← instantiateMVars decl.type
    let isNeeded ← pure (body.containsFVar x.fvarId!) <||> isProp type <&&>
      if decl.binderInfo.isInstImplicit then pure (type.hasAnyFVar body.containsFVar)
      else not <$> isReflexive type
    unless isNeeded do return body
    return .forallE decl.userName type (body.abstract #[x]) decl.binderInfo

/-- How many widths, types and proofs that nothing determines may become variables. -/
def maxNewVariables : Nat := 6

/-- Runs `k` with `xs` and a new variable for each hole that is left in them and in `conclusion`. -/
partial def withHolesAsVariables (xs : Array Expr) (conclusion : Expr) (k : Array Expr → MetaM Expr)
    (count := 0) : MetaM Expr := do
  let parts ← ((← xs.mapM (inferType ·)).push conclusion).mapM instantiateMVars
  let holes ← (← parts.flatMapM (getMVars ·)).filterM (not <$> ·.isDelayedAssigned)
  let some hole ← holes.findM? fun hole => return !(← instantiateMVars (← hole.getType)).hasExprMVar
    | k xs
  guard (count < maxNewVariables)
  let type := (← instantiateMVars (← hole.getType)).cleanupAnnotations
  if type.isSort then discard <| isDefEq type (.sort .one)
  let name ← if type.isSort then pure `τ else if ← isProp type then pure `h else
    if type.isConstOf ``Nat then pure `n else mkFreshUserName `x
  let info := if type.isSort then .implicit else .default
  withLocalDecl name info type fun x => do
    hole.assign x
    -- The variable stands as early as its type allows.
    let position := xs.size - (xs.reverse.takeWhile fun y => !y.occurs type).size
    let position := max position (← typeVariables xs)
    withHolesAsVariables (xs.insertIdxIfInBounds position x) conclusion k (count + 1)
where
  /-- How many type variables `xs` starts with. -/
  typeVariables (xs : Array Expr) : MetaM Nat :=
    return ((← xs.mapM (inferType ·)).takeWhile (·.isSort)).size

/-- Elaborates `conclusion` under `binders`. `xs` are the variables so far. -/
def elabUnder (conclusion : Lean.Term) (xs : Array Expr) : List Binder → TermElabM Expr
  | [] => do
    let conclusion ← elabType conclusion
    synthesizeSyntheticMVarsNoPostponing
    withHolesAsVariables xs conclusion fun xs => do closeOver xs (← instantiateMVars conclusion)
  | { id, info, type, classes, .. } :: others => do
    let skip := elabUnder conclusion xs others
    let type ← if info.isInstImplicit then
        let some type ← observing? (withSynthesize (elabType type)) | return ← skip
        if ← hasInstance type then return ← skip else pure type
      else elabType type <* synthesizeSyntheticMVars
    withLocalDecl id info type fun x => controlAt MetaM fun runInBase => do
      withClasses x (xs.push x) (runInBase <| elabUnder conclusion · others) (← strongest x classes)

/-- `e` with the names of the source's variables, which `names` gives for each `identOf`. -/
def withUserNames (names : NameMap Name) (e : Expr) : CoreM Expr :=
  Core.transform e (post := fun
    | .forallE id type body info => return .done (.forallE (names.getD id id) type body info)
    | .lam id type body info => return .done (.lam (names.getD id id) type body info)
    | e => return .done e)

/--
`e` with each call of an abbreviation that stands for a variable, as `xs.size` for a width,
unfolded.
-/
def withPlainWidths (e : Expr) : MetaM Expr :=
  Meta.transform e (post := fun e => do
    let some name := e.getAppFn.constName? | return .done e
    unless ← isReducible name <&&> return (← inferType e).isConstOf ``Nat do return .done e
    let plain ← whnfR e
    return .done (if plain.isFVar then plain else e))

/-- The closed `statement` with its constants renamed. Fails if that is ill typed. -/
public def restate (statement : Expr) (renames : Renaming) : MetaM Expr := TermElabM.run' do
  let env ← getEnv
  let table := statement.getUsedConstants.foldl
    (fun table name => table.insert name (renames.apply env name)) ({} : NameMap Name)
  let rename (name : Name) := (table.find? name).getD (renames.apply env name)
  let names ← IO.mkRef ({} : NameMap Name)
  let (binders, conclusion) ← forallTelescope statement fun xs conclusion => do
    let decls ← xs.mapM (·.fvarId!.getDecl)
    let needed ← neededClasses rename ((decls.map (·.type)).push conclusion)
    let binders ← decls.toList.mapM fun decl => do
      let (fvarId, userName, type) := (decl.fvarId, decl.userName, decl.type)
      let binderInfo := if (← isClass? type).isSome then .instImplicit else decl.binderInfo
      let classes := (needed.filter (·.1.isFVarOf fvarId)).map (·.2) |>.toList
      let own := if classes.isEmpty then #[] else decls.filterMap fun other =>
        other.type.getAppFn.constName?.filter fun name =>
          isClass env name && other.type.getAppArgs[0]?.any (·.isFVarOf fvarId)
      names.modify (·.insert (idOf fvarId) userName)
      return { id := idOf fvarId, info := binderInfo, type := ← toSyntax rename names type
               classes := (classes ++ own.toList).eraseDups : Binder }
    return (binders, ← toSyntax rename names conclusion)
  let read ← withoutErrToSorry (elabUnder conclusion #[] binders)
  let read ← withPlainWidths (← withUserNames (← names.get) (← instantiateMVars read))
  let read := read.replaceLevel fun level =>
    if level.isMVar then some .zero else none
  guard (← pure (!read.hasMVar && !read.hasFVar && !read.hasSorry) <&&> isTypeCorrect read)
  return (← withSplitStatement read (Array.singleton <$> ·.close)).getD 0 read

end Interesting.Explore
