module

public import Interesting.Explore.Specify.Offer
import Interesting.Explore.Specify.Values
import Lean.Meta.AppBuilder

/-!
Proposes what one function makes of another's result: a round trip, a lookup after an update, or the
same as a direct route, as when compiled code is run.
-/

open Lean Meta

namespace Interesting.Explore

/-- A call, and a second function that takes its result. -/
structure Composition where
  /-- The function that is called first. -/
  first : Operation
  /-- The variables that `first` is called on. -/
  args : Array Expr
  /-- The call of `first`. -/
  call : Expr
  /-- The function that takes the result. -/
  second : Operation
  /-- The position at which `second` takes it. -/
  slot : Nat

/-- Whether the first function turns its arguments into another type, as an encoder does. -/
def Composition.translates (it : Composition) : Bool :=
  !it.first.params.contains it.first.result

/-- The ways to give `second` the arguments of `first` that fit it, such as a key. -/
def Composition.sharings (it : Composition) : MetaM (Array (List (Nat × Expr))) :=
  it.second.params.zipIdx.foldlM (init := #[[]]) fun sharings (type, position) => do
    let fitting ← ofType type it.args
    if position == it.slot || type == it.first.result || fitting.isEmpty then return sharings
    return sharings.flatMap fun shared =>
      let unused := fitting.filter fun arg => shared.all (·.2 != arg)
      if unused.isEmpty then #[shared] else unused.map fun arg => (position, arg) :: shared

/-- The arguments of `first`, and then those of `given`, the arguments of `second`, that are new. -/
def Composition.variables (it : Composition) (given : Array Expr) : Array Expr :=
  it.args ++ (given.eraseIdxIfInBounds it.slot).filter (!it.args.contains ·)

/-- The calls of the functions other than `first` on `variables`. -/
def Composition.otherCalls (it : Composition) (variables : Array Expr) : SpecifyM (Array Expr) := do
  ((← operations).filter (·.name != it.first.name)).flatMapM (·.callsOn variables)

/-- The equations between `left` and each of `rights`, under the invariants of the arguments. -/
def Composition.equations (it : Composition) (left : Expr) (rights : Array Expr) : SpecifyM Forms :=
  return { conclusions := ← rights.mapM (mkSame left ·), conditions := ← invariantsOf it.args }

/-- Proposes that the first function is injective, if one of the round trips `forms` holds. -/
def Composition.injectivity (it : Composition) (forms : Forms) : SpecifyM Unit := do
  let #[x] := it.args | return
  let trips := forms.conclusions.filter (x.occurs ·.appArg!)
  if trips.isEmpty || it.first.takesProof then return
  it.first.withCall [] fun others other => do
    let (same, equal) := (← mkEq it.call other, ← mkEq x others[0]!)
    offerSearch it.call Cost.sideSpecification fun specifier => do
      let trip? ← specifier.firstThatHolds? { conclusions := trips }
      trip?.mapM fun _ => specifier.close #[same] equal

/-- Proposes that `left`, the composition on `variables`, is an argument or a direct result. -/
def Composition.results (it : Composition) (left : Expr) (variables : Array Expr)
    (sharesKey : Bool) : SpecifyM Unit := do
  let (result, isInternal) := (it.second.result, ← it.first.isInternal)
  let returnsArgument (right : Expr) := it.args.any (·.occurs right)
  let isMain := it.translates || (sharesKey || (successType? result).isSome) && !isInternal
  let plain := (← constructions result variables).filter fun right =>
    returnsArgument right || sharesKey
  let forms ← it.equations left plain
  let isInverse := variables.size == 1 && !isInternal
  offer forms (if isMain || isInverse then Cost.mainSpecification else Cost.minorSpecification)
    (isExpected := isMain)
  if it.translates then it.injectivity forms
  let calls := (← it.otherCalls variables).filter returnsArgument
  let routes := (← constructions result (variables ++ calls)).filter fun right =>
    calls.any (·.occurs right)
  let isOptimizer := it.first.params == #[it.first.result] && !isInternal
  offer (← it.equations left routes) (isExpected := it.translates)
    (if it.translates then Cost.mainSpecification
      else if isOptimizer then Cost.sideSpecification else Cost.minorSpecification)

/-- Proposes that an update at `key` leaves what `second` finds at every other key. -/
def Composition.otherKeys (it : Composition) (position : Nat) (key : Expr) : SpecifyM Unit := do
  let #[old] ← ofType it.first.result it.args | return
  if it.second.takesProof || it.second.result == it.first.result then return
  it.second.withCall [(it.slot, it.call)] fun args left => do
    let forms ← it.equations left #[it.second.fn.beta (args.set! it.slot old)]
    let isInternal ← it.first.isInternal
    offer { forms with assumed := #[← mkAppM ``Ne #[args[position]!, key]] }
      (if isInternal then Cost.minorSpecification else Cost.mainSpecification)
      (isExpected := !isInternal && !it.second.isPredicate)

/--
Proposes what `second` does when more input follows the call: it returns that input unread, or goes
on with it from a new state.
-/
def Composition.remainder (it : Composition) (shared : List (Nat × Expr)) : SpecifyM Unit :=
  withVariable it.first.result (wanted := `rest) fun rest => do
    let input ← mkAppM ``HAppend.hAppend #[it.call, rest]
    it.second.withCall ((it.slot, input) :: shared) fun args left => do
      let variables := it.variables args
      let atoms := variables ++ (← it.otherCalls variables)
      let returned ← constructions it.second.result (atoms.push rest)
      let state := valueType it.second.result
      let continued ← ((it.second.slots state).filter (· != it.slot)).flatMapM fun position =>
        return (← constructions state atoms).map fun next =>
          it.second.fn.beta ((args.set! it.slot rest).set! position next)
      let rights := (returned ++ if it.second.takesProof then #[] else continued).filter
        fun right => rest.occurs right && it.args.any (·.occurs right)
      offer (← it.equations left rights) Cost.mainSpecification

/-- Proposes the laws about each pair of functions of which one takes the other's result. -/
public def compositions : SpecifyM Unit := do
  for first in (← operations).filter (!·.isPredicate) do
    first.withCall [] fun args call => do
      for second in (← operations).filter (·.name != first.name || args.size == 1) do
        let some slot := (second.slots first.result)[0]? | continue
        let it : Composition := { first, args, call, second, slot }
        -- What holds of an invariant is proposed as its preservation.
        if second.isPredicate && (second.params.size == 1 || second.params.any (·.isArrow)) then
          continue
        -- Two updates in a row are left to the enumeration of terms.
        if !it.translates && second.result == first.result && second.params.size > 1 then continue
        for shared in ← it.sharings do
          second.withCall ((slot, call) :: shared) fun given left =>
            it.results left (it.variables given) (sharesKey := !shared.isEmpty)
          if let [(position, key)] := shared then it.otherKeys position key
          if it.translates && isSequence first.result then it.remainder shared

end Interesting.Explore
