module

public import Interesting.Eval.Compiler
import Interesting.Compat.Declarations
import Interesting.Eval.Builtins
import Interesting.Eval.Solve
import Lean.Compiler.InlineAttrs
import Lean.Meta.AppBuilder
import Lean.Meta.WHNF
import Lean.ProjFns

/-!
Compiles terms and propositions to the interpreter's code. The compiler follows a definition's
logical meaning, so it ignores `implemented_by` and `extern`, and a `partial def` cannot be run.
-/

open Lean Meta

namespace Interesting.Eval

/-- Whether calls of the definition `info` are unfolded, so that arguments are evaluated lazily. -/
def isInlined (env : Environment) (info : ConstantInfo) : Bool :=
  Compiler.hasMacroInlineAttribute env info.name || env.isProjectionFn info.name ||
    isCasesOnLike env info.name || info.name ∈ [``Not, ``Bool.and, ``Bool.or]

/-- Beta-reduces the head of `e` until that is no longer possible. -/
partial def betaAll (e : Expr) : Expr :=
  if e.isHeadBetaTarget then betaAll e.headBeta else e

mutual

/--
Compiles `e`, with proofs and types erased. If `predicates` is off, predicates and propositions are
erased too, as they are in the arguments of a function that returns data.
-/
partial def term (e : Expr) (predicates := true) : CompileM Code := withIncRecDepth do
  if let some index := (← read).idxOf? e then return .var index
  let type ← inferType e
  if ← isProp type then return default
  match ← typeFormerTypeLevel type with
  | none => byForm e false
  | some level =>
    unless predicates && level.isAlwaysZero do return default
    if (← whnfD type).isForall then etaExpanded e else proposition e

/-- Compiles the eta-expansion of the function `e`. -/
partial def etaExpanded (e : Expr) : CompileM Code := do
  forallTelescopeReducing (← inferType e) fun xs _ => do
    if xs.isEmpty then return .stuck (e.getAppFn.constName?.getD .anonymous)
    .lam xs.size <$> withVariables xs (term (e.beta xs))

/-- Compiles `e` by its outermost syntactic form. -/
partial def byForm (e : Expr) (isProposition : Bool) : CompileM Code := do
  match e with
  | .mdata _ e => term e
  | .lit (.natVal n) => return .value (.nat n)
  | .lit (.strVal s) => return .value (.str s)
  -- From Lean 4.35, `Decidable` is a structure. Its value here is that of its first field.
  | .proj ``Decidable 0 struct => term struct
  | .proj _ index struct => .proj index <$> term struct
  | .lam .. => lambdaTelescope e fun xs body => .lam xs.size <$> withVariables xs (term body)
  | .letE name type value body _ =>
    withLetDecl name type value fun x =>
      return .letE (← term value) (← withVariables #[x] (term (body.instantiate1 x)))
  | .const .. | .app .. =>
    if let .const name levels := e.getAppFn then constant e name levels isProposition
    else return .app (← term e.getAppFn) (← e.getAppArgs.mapM (term · isProposition))
  | _ => return .stuck .anonymous

/-- Compiles `e`, an application of the constant `name`. -/
partial def constant (e : Expr) (name : Name) (levels : List Level) (isProposition : Bool) :
    CompileM Code := do
  let args := e.getAppArgs
  let call (fn : Code) (skipped := 0) : CompileM Code :=
    Code.mkApp fn <$> (args.drop skipped).mapM (term · isProposition)
  let callGlobal : CompileM Code := do call (← Procedure.reference { name })
  if let some (op, arity) := binaryPrimitive? name then
    if args.size < arity then return ← etaExpanded e
    return .primitive op (← term args[arity - 2]!) (← term args[arity - 1]!)
  if name == ``Classical.propDecidable && args.size == 1 then return ← term args[0]!
  if let some code := builtin? name then return ← call code
  if name ∈ panicFunctions && args.size ≥ 2 then
    let arity := (← getConstInfo name).type.getForallArity
    return ← if args.size < arity then etaExpanded e else call (.proj 0 (← term args[1]!)) arity
  if let some e ← unfoldProjInst? e then return ← term e
  match ← getConstInfo name with
  | .ctorInfo info =>
    if args.size < info.numParams + info.numFields then return ← etaExpanded e
    if name == `Decidable.intro then return ← term args[1]!
    .ctor info.cidx <$> (args.drop info.numParams).mapM term
  | .recInfo info =>
    if args.size ≤ info.getMajorIdx then etaExpanded e else recursor info levels args
  | info@(.defnInfo { value, .. }) =>
    unless isInlined (← getEnv) info do return ← callGlobal
    if args.size < value.getNumHeadLambdas then return ← etaExpanded e
    term ((← instantiateValueLevelParams info levels).beta args)
  | .inductInfo _ => callGlobal
  | _ => if (← get).bodies.contains name then callGlobal else return .stuck name

/-- Compiles a recursor application that only splits cases. One that recurses cannot be run. -/
partial def recursor (info : RecursorVal) (levels : List Level) (args : Array Expr) :
    CompileM Code := do
  let major := args[info.getMajorIdx]!
  let erased ← isProof major
  let branches ← info.rules.toArray.mapM fun rule => do
    let rhs := rule.rhs.instantiateLevelParams info.levelParams levels
    let rhs := mkAppN rhs (args.take info.getFirstIndexIdx)
    forallBoundedTelescope (← inferType rhs) rule.nfields fun fields _ => do
      let body := betaAll (mkAppN rhs (fields ++ args.drop (info.getMajorIdx + 1)))
      if (body.find? (·.isConstOf info.name)).isSome && info.rules.length > 1 then
        return .stuck info.name
      if erased && (info.name == ``Acc.rec || (← fields.anyM (not <$> isProof ·))) then
        return .stuck info.name
      withVariables fields (term body)
  let counts := info.rules.toArray.map (·.nfields)
  let value ← if erased then pure (.ctor 0 #[]) else term major
  let isWrapped := info.rules.any (·.ctor == `Decidable.intro)
  return .cases (if isWrapped then .ctor 0 #[value, default] else value) counts branches

/-- Compiles the proposition `e` to code that decides it. -/
partial def proposition (e : Expr) : CompileM Code := do
  match_expr e with
  | And a b => return (← term a).ite (← term b) (.ofBool false)
  | Or a b => return (← term a).ite (.ofBool true) (← term b)
  | Eq type a b =>
    let (true, .forallE name source _ _) := ((← get).approximateQuantifiers, ← whnfD type)
      | byForm e true
    withLocalDeclD name source fun x => do
      term (← mkForallFVars #[x] (← mkEq (a.beta #[x]) (b.beta #[x])))
  | Iff _ _ => byForm e true
  | Not a => return (← term a).not
  | _ =>
    if let .forallE name type body _ := e then
      if ← isProp type then
        let rest ← withLocalDeclD name type fun h => withVariables #[h] (term (body.instantiate1 h))
        return (← term type).ite (.letE default rest) (.ofBool true)
    if let .some decision ← trySynthInstance (mkApp (mkConst ``Decidable) e) then
      if (decision.find? (·.isConstOf ``Classical.propDecidable)).isNone then
        return (← term decision).not.not
    if e.isForall then
      return ← forallTelescope e fun xs body => do
        let (unknowns, hypotheses) ← splitBinders xs
        Code.not <$> Solver.solve { term, subject := `«∀» } unknowns
          (hypotheses ++ [.holds (mkNot body)])
    let_expr Exists type predicate := e | byForm e true
    withLocalDeclD `x type fun x => do
      let (unknowns, hypotheses) ← splitBinders #[x]
      Solver.solve { term, subject := ``Exists } unknowns (hypotheses ++ [.holds (predicate.app x)])

end

/-- Compiles a definition or an inductive predicate. -/
def Procedure.compile (procedure : Procedure) : CompileM Code := withLCtx {} {} do
  let { name, outputs } := procedure
  if let .inductInfo info ← getConstInfo name then predicate term info outputs
  else
    let body? := (← get).bodies.find? name <|> Compat.writtenBody? (← getEnv) name
    body?.elim (pure (.stuck name)) term

/-- The step limit for evaluating a definition once, at compile time. -/
def constantSteps : Nat := 2000

/-- Runs the compilation `main`, and adds the procedures that it needs to the program. -/
def link (main : CompileM Code) : StateRefT Compiler MetaM Code := do
  let orStuck (name : Name) (code : CompileM Code) : StateRefT Compiler MetaM Code :=
    tryCatchRuntimeEx (withCurrHeartbeats (code.run [])) fun _ => pure (.stuck name)
  let first := (← get).program.size
  let code ← orStuck .anonymous main
  while let procedure :: pending := (← get).pending do
    modify ({ · with pending })
    let code ← orStuck procedure.name procedure.compile
    modify fun s => { s with program := s.program.set! s.indices[procedure]! code }
  for index in (List.range' first ((← get).program.size - first)).reverse do
    if let .ok value _ := ((← get).program.call (.global index) #[]).within constantSteps then
      modify fun s => { s with program := s.program.set! index (.value value) }
  return code

/-- Compiles the closed term `e`, and adds the definitions that it needs to the program. -/
public def compile (e : Expr) : StateRefT Compiler MetaM Code :=
  link (term e)

/--
Compiles a function of the variables `xs`. It ignores those that are `unknowns`, and returns the
list of all their values for which `hypothesis` holds.
-/
public def compileSolutions (xs unknowns : Array Expr) (hypothesis : Expr) :
    StateRefT Compiler MetaM Code :=
  link <| Code.lam xs.size <$> withVariables xs
    (Solver.solve { term, subject := ``Exists, outputs? := unknowns } unknowns [.holds hypothesis])

end Interesting.Eval
