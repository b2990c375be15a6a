module

public import Interesting.Eval.Run
public import Lean.Meta.Basic
import Interesting.Compat.Declarations
import Interesting.Eval.Builtins
import Lean.Compiler.InlineAttrs
import Lean.Meta.AppBuilder
import Lean.Meta.CtorRecognizer
import Lean.Meta.WHNF
import Lean.ProjFns

/-!
Compiles terms and propositions to the interpreter's code. The compiler follows a definition's
logical meaning, so it ignores `implemented_by` and `extern`, and a `partial def` cannot be run.
-/

open Lean Meta

namespace Interesting.Eval

/-- The state of the compiler: the definitions that were compiled so far. -/
public structure Compiler where
  /-- The code of each definition. -/
  program : Program := #[]
  /-- The index of each definition in `program`. -/
  indices : Std.HashMap Name Nat := {}
  /-- The definitions that have an index, but no code yet. -/
  pending : List Name := []
  /-- The bodies of functions that the environment only has as axioms. -/
  bodies : NameMap Expr := {}
  /--
  Whether an unbounded quantifier over numbers is tried on small numbers only. A test that fails may
  then be wrong.
  -/
  approximateQuantifiers : Bool

/-- The monad of the compiler. It reads the variables in scope, the innermost first. -/
abbrev CompileM := ReaderT (List Expr) (StateRefT Compiler MetaM)

/-- The maximum size of a program. Any further definition cannot be run. -/
def maxDefinitions : Nat := 2000

/-- Compiles `code` with `variables` in scope. -/
def withVariables (variables : Array Expr) (code : CompileM Code) : CompileM Code :=
  withReader variables.toList.reverseAux code

/-- A reference to the definition `name`, which is queued for compilation if it is new. -/
def global (name : Name) : CompileM Code := do
  if let some index := (← get).indices[name]? then return .global index
  let index := (← get).program.size
  if index ≥ maxDefinitions then return .stuck name
  modify fun s => { s with
    program := s.program.push (.stuck name), indices := s.indices.insert name index
    pending := name :: s.pending }
  return .global index

/-- The code for `fn` applied to `args`, which may be empty. -/
def Code.mkApp (fn : Code) (args : Array Code) : Code :=
  if args.isEmpty then fn else .app fn args

/-- Whether calls of the definition `info` are unfolded, so that arguments are evaluated lazily. -/
def isInlined (env : Environment) (info : ConstantInfo) : Bool :=
  Compiler.hasMacroInlineAttribute env info.name || env.isProjectionFn info.name ||
    isCasesOnLike env info.name || info.name == ``Not

/-- The list or the upper bound to which `guard` restricts `x`, as in `x ∈ xs` or `x < n`. -/
def range? (x guard : Expr) : Option Expr := do
  let (kind, type, member, range) ← match guard.getAppFn.constName?, guard.getAppArgs with
    | ``Membership.mem, #[_, type, _, all, member] => some (``List, type, member, all)
    | ``LT.lt, #[type, _, member, bound] => some (``Nat, type, member, bound)
    | ``LE.le, #[type, _, member, bound] => some (``Nat, type, member, mkNatSucc bound)
    | _, _ => none
  if member == x && type.isAppOf kind && !range.containsFVar x.fvarId! then range else none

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
  if let some (op, arity) := binaryPrimitive? name then
    if args.size < arity then return ← etaExpanded e
    return .primitive op (← term args[arity - 2]!) (← term args[arity - 1]!)
  if let some code := builtin? name then return ← call code
  if name ∈ panicFunctions && args.size ≥ 2 then
    let arity := (← getConstInfo name).type.getForallArity
    return ← if args.size < arity then etaExpanded e else call (.proj 0 (← term args[1]!)) arity
  if let some e ← unfoldProjInst? e then return ← term e
  match ← getConstInfo name with
  | .ctorInfo info =>
    if args.size < info.numParams + info.numFields then return ← etaExpanded e
    if info.induct == ``String then return .stuck name
    .ctor info.cidx <$> (args.drop info.numParams).mapM term
  | .recInfo info =>
    if args.size ≤ info.getMajorIdx then etaExpanded e else recursor info levels args
  | info@(.defnInfo { value, .. }) =>
    unless isInlined (← getEnv) info do return ← call (← global name)
    if args.size < value.getNumHeadLambdas then return ← etaExpanded e
    term ((← instantiateValueLevelParams info levels).beta args)
  | .inductInfo _ => call (← global name)
  | _ => if (← get).bodies.contains name then call (← global name) else return .stuck name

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
  return .cases (← if erased then pure (.ctor 0 #[]) else term major) counts branches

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
    if let .forallE name type body _ := e then return ← quantified name type body false
    let_expr Exists type predicate := e | byForm e true
    Code.not <$> quantified `x type (mkApp predicate (.bvar 0)).headBeta true

/-- Compiles `∀ name : type, body`, or `∀ name : type, ¬body` if `negated` is set. -/
partial def quantified (name : Name) (type body : Expr) (negated : Bool) : CompileM Code :=
  withLocalDeclD name type fun x => do
    let body := body.instantiate1 x
    let guard? := if negated then body.and?.map (·.1) else
      if body.isForall then some body.bindingDomain! else none
    let range ← match guard?.bind (range? x) with
      | some range => term range
      | none =>
        unless (← get).approximateQuantifiers && (type.isFVar || type.isConstOf ``Nat) do
          return .stuck (if negated then ``Exists else `«∀»)
        pure .guessedBound
    let holds ← withVariables #[x] (term body)
    return .all range (if negated then holds.not else holds)

end

/--
Compiles a test that each subject in the list matches its pattern, and that `rest` then holds. The
patterns may bind the variables `unbound`, and `rest` gets those that they did not bind.
-/
partial def matchAll (unbound : Array Expr) (rest : Array Expr → CompileM Code) :
    List (Expr × Expr) → CompileM Code
  | [] => rest unbound
  | (subject, pattern) :: others => do
    if unbound.contains pattern then
      return .letE (← term subject)
        (← withVariables #[pattern] (matchAll (unbound.erase pattern) rest others))
    unless pattern.hasAnyFVar (unbound.contains <| .fvar ·) do
      let same := Code.primitive .equal (← term subject) (← term pattern)
      return same.ite (← matchAll unbound rest others) (.ofBool false)
    let some (info, args) ← constructorApp'? (← whnfR pattern) | return .stuck .anonymous
    let parts := args.drop info.numParams
    let branch ← withLocalDeclsDND (← parts.mapM fun part => return (`x, ← inferType part))
      fun fields =>
        withVariables fields (matchAll unbound rest ((fields.zip parts).toList ++ others))
    let count := (← getConstInfoInduct info.induct).numCtors
    return .cases (← term subject) ((Array.replicate count 0).set! info.cidx parts.size)
      ((Array.replicate count (.ofBool false)).set! info.cidx branch)

/--
Compiles an inductive predicate: it holds if one of its constructors applies. A constructor can be
run only if its conclusion determines all its variables.
-/
def predicate (info : InductiveVal) : CompileM Code :=
  forallTelescopeReducing info.type fun xs _ => Code.lam xs.size <$> withVariables xs do
    info.ctors.foldrM (init := .ofBool false) fun name otherwise => do
      let rule ← instantiateForall (← getConstInfo name).type (xs.take info.numParams)
      let holds ← forallTelescope rule fun fields conclusion => do
        let premises ← fields.filterM (isProof ·)
        let check (unbound : Array Expr) : CompileM Code := do
          unless unbound.isEmpty do return .stuck info.name
          term (mkAndN (← premises.toList.mapM (inferType ·)))
        let pairs := (xs.zip conclusion.getAppArgs).drop info.numParams
        matchAll (fields.filter (!premises.contains ·)) check pairs.toList
      return holds.ite (.ofBool true) otherwise

/-- Compiles the definition or the inductive predicate `name`. -/
def definition (name : Name) : CompileM Code := withLCtx {} {} <| withReader (fun _ => []) do
  if let .inductInfo info ← getConstInfo name then predicate info
  else
    let body? := (← get).bodies.find? name <|> Compat.writtenBody? (← getEnv) name
    body?.elim (pure (.stuck name)) term

/-- The step limit for evaluating a definition once, at compile time. -/
def constantSteps : Nat := 2000

/-- Compiles the closed term `e`, and adds the definitions that it needs to the program. -/
public def compile (e : Expr) : StateRefT Compiler MetaM Code := do
  let orStuck (name : Name) (code : CompileM Code) : StateRefT Compiler MetaM Code :=
    tryCatchRuntimeEx (withCurrHeartbeats (code.run [])) fun _ => pure (.stuck name)
  let first := (← get).program.size
  let code ← orStuck .anonymous (term e)
  while let name :: pending := (← get).pending do
    modify ({ · with pending })
    let code ← orStuck name (definition name)
    modify fun s => { s with program := s.program.set! s.indices[name]! code }
  for index in (List.range' first ((← get).program.size - first)).reverse do
    if let .ok value _ := ((← get).program.call (.global index) #[]).run constantSteps then
      modify fun s => { s with program := s.program.set! index (.value value) }
  return code

end Interesting.Eval
