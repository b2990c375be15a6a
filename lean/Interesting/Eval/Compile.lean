module

public import Interesting.Eval.Run
public import Lean.Meta.Basic
import Interesting.Eval.Builtins
import Lean.Compiler.InlineAttrs
import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns
import Lean.Meta.AppBuilder

/-!
Translates terms and propositions into the interpreter's code. It follows what the logic says of a
definition, and so ignores `implemented_by` and `extern`, and cannot run what is `partial`.
-/

open Lean Meta

namespace Interesting.Suggest

/-- The definitions that were translated so far. -/
public structure Compiler where
  /-- Their code. -/
  program : Program := #[]
  /-- The place of each. -/
  places : Std.HashMap Name Nat := {}
  /-- Those that have a place and no code yet. -/
  pending : List Name := []
  /--
  Whether a quantifier over all numbers may be tried on small ones. No refutation is sure then.
  -/
  mayGuess : Bool

/-- The body of a definition as its author wrote it, with recursive calls by name. -/
public def writtenBody? (env : Environment) (name : Name) : Option Expr := do
  let .defnInfo info ← env.find? name | none
  (Elab.Structural.eqnInfoExt.find? env name).map (·.value) <|>
    (Elab.WF.eqnInfoExt.find? env name).map (·.value) <|> info.value

/-- The variables in scope, the innermost first. -/
abbrev CompileM := ReaderT (List Expr) (StateRefT Compiler MetaM)

def mostDefinitions : Nat := 2000

def under (variables : Array Expr) (code : CompileM Code) : CompileM Code :=
  withReader variables.toList.reverseAux code

def global (name : Name) : CompileM Code := do
  if let some place := (← get).places[name]? then return .global place
  let place := (← get).program.size
  if place ≥ mostDefinitions then return .stuck name
  modify fun s => { s with
    program := s.program.push (.stuck name), places := s.places.insert name place
    pending := name :: s.pending }
  return .global place

def applied (fn : Code) (args : Array Code) : Code :=
  if args.isEmpty then fn else .app fn args

/-- Whether its arguments must not be evaluated before it is, or need not be. -/
def isInlined (env : Environment) (info : ConstantInfo) : Bool :=
  Compiler.hasMacroInlineAttribute env info.name || env.isProjectionFn info.name ||
    isCasesOnLike env info.name || info.name == ``Not

/-- The members that `x` is among when `guard` holds: a list, or a bound. -/
def range? (x guard : Expr) : Option Expr := do
  let (kind, type, member, range) ← match guard.getAppFn.constName?, guard.getAppArgs with
    | ``Membership.mem, #[_, type, _, all, member] => some (``List, type, member, all)
    | ``LT.lt, #[type, _, member, bound] => some (``Nat, type, member, bound)
    | ``LE.le, #[type, _, member, bound] => some (``Nat, type, member, mkNatSucc bound)
    | _, _ => none
  if member == x && type.isAppOf kind && !range.containsFVar x.fvarId! then range else none

partial def betaAll (e : Expr) : Expr :=
  if e.isHeadBetaTarget then betaAll e.headBeta else e

mutual

/--
With `predicates` off, they are erased as types are: only a proposition can ask for their truth.
-/
partial def term (e : Expr) (predicates := true) : CompileM Code := withIncRecDepth do
  if let some index := (← read).idxOf? e then return .var index
  let type ← inferType e
  if ← isProp type then return default
  match ← typeFormerTypeLevel type with
  | none => shape e false
  | some level =>
    unless predicates && level.isAlwaysZero do return default
    if (← whnfD type).isForall then expanded e else proposition e

partial def expanded (e : Expr) : CompileM Code := do
  forallTelescopeReducing (← inferType e) fun xs _ => do
    if xs.isEmpty then return .stuck (e.getAppFn.constName?.getD .anonymous)
    .lam xs.size <$> under xs (term (e.beta xs))

partial def shape (e : Expr) (isProposition : Bool) : CompileM Code := do
  match e with
  | .mdata _ e => term e
  | .lit (.natVal n) => return .value (.nat n)
  | .lit (.strVal s) => return .value (.str s)
  | .proj _ index of => .proj index <$> term of
  | .lam .. => lambdaTelescope e fun xs body => .lam xs.size <$> under xs (term body)
  | .letE name type value body _ =>
    withLetDecl name type value fun x =>
      return .bind (← term value) (← under #[x] (term (body.instantiate1 x)))
  | .const .. | .app .. =>
    if let .const name levels := e.getAppFn then constant e name levels isProposition
    else return .app (← term e.getAppFn) (← e.getAppArgs.mapM (term · isProposition))
  | _ => return .stuck .anonymous

partial def constant (e : Expr) (name : Name) (levels : List Level) (isProposition : Bool) :
    CompileM Code := do
  let args := e.getAppArgs
  let call (fn : Code) (skipped := 0) : CompileM Code :=
    applied fn <$> (args.drop skipped).mapM (term · isProposition)
  if let some (op, arity) := binaryPrimitive? name then
    if args.size < arity then return ← expanded e
    return .primitive op (← term args[arity - 2]!) (← term args[arity - 1]!)
  if let some code := builtin? name then return ← call code
  if name ∈ panics && args.size ≥ 2 then
    let arity := (← getConstInfo name).type.getForallArity
    return ← if args.size < arity then expanded e else call (.proj 0 (← term args[1]!)) arity
  if let some e ← unfoldProjInst? e then return ← term e
  match ← getConstInfo name with
  | .ctorInfo info =>
    if args.size < info.numParams + info.numFields then return ← expanded e
    if info.induct == ``String then return .stuck name
    .ctor info.cidx <$> (args.drop info.numParams).mapM term
  | .recInfo info => if args.size ≤ info.getMajorIdx then expanded e else recursor info levels args
  | info@(.defnInfo { value, .. }) =>
    unless isInlined (← getEnv) info do return ← call (← global name)
    if args.size < value.getNumHeadLambdas then return ← expanded e
    term ((← instantiateValueLevelParams info levels).beta args)
  | .inductInfo _ => call (← global name)
  | _ => return .stuck name

/-- A recursor that only tells cases apart. -/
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
      under fields (term body)
  let counts := info.rules.toArray.map (·.nfields)
  return .cases (← if erased then pure (.ctor 0 #[]) else term major) counts branches

partial def proposition (e : Expr) : CompileM Code := do
  match_expr e with
  | And a b => return (← term a).ite (← term b) (.ofBool false)
  | Or a b => return (← term a).ite (.ofBool true) (← term b)
  | Eq type a b =>
    let (true, .forallE name source _ _) := ((← get).mayGuess, ← whnfD type) | shape e true
    withLocalDeclD name source fun x => do
      term (← mkForallFVars #[x] (← mkEq (a.beta #[x]) (b.beta #[x])))
  | Iff _ _ => shape e true
  | Not a => return (← term a).not
  | _ =>
    if let .forallE name type body _ := e then
      if ← isProp type then
        let rest ← withLocalDeclD name type fun h => under #[h] (term (body.instantiate1 h))
        return (← term type).ite (.bind default rest) (.ofBool true)
    if let .some decision ← trySynthInstance (mkApp (mkConst ``Decidable) e) then
      if (decision.find? (·.isConstOf ``Classical.propDecidable)).isNone then
        return (← term decision).not.not
    if let .forallE name type body _ := e then return ← quantified name type body false
    let_expr Exists type predicate := e | shape e true
    Code.not <$> quantified `x type (mkApp predicate (.bvar 0)).headBeta true

/-- Whether `body`, or if `negated` its negation, holds of all of `type`. -/
partial def quantified (name : Name) (type body : Expr) (negated : Bool) : CompileM Code :=
  withLocalDeclD name type fun x => do
    let body := body.instantiate1 x
    let guard? := if negated then body.and?.map (·.1) else
      if body.isForall then some body.bindingDomain! else none
    let range ← match guard?.bind (range? x) with
      | some range => term range
      | none =>
        unless (← get).mayGuess && (type.isFVar || type.isConstOf ``Nat) do
          return .stuck (if negated then ``Exists else `«∀»)
        pure .bound
    let holds ← under #[x] (term body)
    return .all range (if negated then holds.not else holds)

end

/-- Whether the values of `subjects` fit their patterns, and then `rest` holds. -/
partial def fits (unbound : Array Expr) (rest : Array Expr → CompileM Code) :
    List (Expr × Expr) → CompileM Code
  | [] => rest unbound
  | (subject, pattern) :: others => do
    if unbound.contains pattern then
      return .bind (← term subject) (← under #[pattern] (fits (unbound.erase pattern) rest others))
    unless pattern.hasAnyFVar (unbound.contains <| .fvar ·) do
      let same := Code.primitive .equal (← term subject) (← term pattern)
      return same.ite (← fits unbound rest others) (.ofBool false)
    let some (info, args) ← constructorApp'? (← whnfR pattern) | return .stuck .anonymous
    let parts := args.drop info.numParams
    let branch ← withLocalDeclsDND (← parts.mapM fun part => return (`x, ← inferType part))
      fun fields => under fields (fits unbound rest ((fields.zip parts).toList ++ others))
    let count := (← getConstInfoInduct info.induct).numCtors
    return .cases (← term subject) ((Array.replicate count 0).set! info.cidx parts.size)
      ((Array.replicate count (.ofBool false)).set! info.cidx branch)

/--
An inductive predicate holds if a rule gives it. The rule's conclusion must fix its variables.
-/
def predicate (info : InductiveVal) : CompileM Code :=
  forallTelescopeReducing info.type fun xs _ => Code.lam xs.size <$> under xs do
    info.ctors.foldrM (init := .ofBool false) fun name otherwise => do
      let rule ← instantiateForall (← getConstInfo name).type (xs.take info.numParams)
      let holds ← forallTelescope rule fun fields conclusion => do
        let premises ← fields.filterM (isProof ·)
        let check (unbound : Array Expr) : CompileM Code := do
          unless unbound.isEmpty do return .stuck info.name
          term (mkAndN (← premises.toList.mapM (inferType ·)))
        let pairs := (xs.zip conclusion.getAppArgs).drop info.numParams
        fits (fields.filter (!premises.contains ·)) check pairs.toList
      return holds.ite (.ofBool true) otherwise

def definition (name : Name) : CompileM Code := withLCtx {} {} <| withReader (fun _ => []) do
  if let .inductInfo info ← getConstInfo name then predicate info
  else (writtenBody? (← getEnv) name).elim (pure (.stuck name)) term

/-- How many steps a constant may take to be computed once and for all. -/
def constantSteps : Nat := 2000

/-- The code of the closed term `e`. The definitions under it join the program. -/
public def compile (e : Expr) : StateRefT Compiler MetaM Code := do
  let attempt (name : Name) (code : CompileM Code) : StateRefT Compiler MetaM Code :=
    tryCatchRuntimeEx (withCurrHeartbeats (code.run [])) fun _ => pure (.stuck name)
  let first := (← get).program.size
  let code ← attempt .anonymous (term e)
  while let name :: pending := (← get).pending do
    modify ({ · with pending })
    let code ← attempt name (definition name)
    modify fun s => { s with program := s.program.set! s.places[name]! code }
  for place in (List.range' first ((← get).program.size - first)).reverse do
    if let .ok value _ := ((← get).program.call (.global place) #[]).run constantSteps then
      modify fun s => { s with program := s.program.set! place (.value value) }
  return code

end Interesting.Suggest
