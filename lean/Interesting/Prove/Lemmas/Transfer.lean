module

public import Interesting.Prove.Lemmas.Explorer
import Interesting.Prove.Lemmas.Equations
import Interesting.Prove.Lemmas.Numerals

/-!
Guesses which arithmetic each function on a user's own numbers computes, as in
`toNat (times a b) = toNat a * toNat b`, so that `omega` and `grind` can take over.
-/

open Lean Meta

namespace Interesting.Prove

/-- How many operators the arithmetic of a function may have. -/
def maxOperators : Nat := 2

/-- The arithmetic of `Nat`, or of `Int`, as the symbols of a bank. -/
def arithmeticSymbols (isSigned : Bool) : RuleM (Array Symbol) := do
  let type := if isSigned then Int.mkType else Nat.mkType
  let operators :=
    [``HAdd.hAdd, ``HMul.hMul, ``HSub.hSub, ``Max.max, ``Min.min, ``HDiv.hDiv, ``HMod.hMod] ++
    if isSigned then [] else [``HPow.hPow]
  symbolsOf <| List.toArray <| (← arithmetic type [0, 1, 2] operators) ++
    (← comparisons type [``Eq, ``LE.le, ``LT.lt, ``Ne])

/-- The lemma `left = right` for the first right side over `leaves` that passes tests. -/
def findArithmetic? (left : Expr) (variables : Array Sampled) (leaves : Array Sampled)
    (isSigned : Bool) :
    RuleM (Option Lemma) := do
  let some values ← sample? left variables | return none
  -- A function that tests equality is left to the equation that says so.
  if let #[a, b] := variables.map (·.expr) then
    if (← inferType a) == (← inferType b) then
      if (← sample? (← mkEq a b) variables).any values.agrees then return none
  let type ← inferType left
  (List.range (maxOperators + 1)).findSomeM? fun size => do
    let rights ← withBank leaves (arithmeticSymbols isSigned) (agreeingTerms values type size)
    (rights.take maxTested).findSomeM? fun right => tested? left right (some .transfer)

/-- The lemma that restates `symbol` in arithmetic, if it is a function or a relation on numbers. -/
def transferLemma? (symbol : Symbol) : RuleM (Option Lemma) := OptionT.run do
  let functions ← symbol.argTypes.mapM fun type => OptionT.mk (numeralFunction? type)
  let result? ← if symbol.type.isProp || symbol.type.isConstOf ``Bool then pure none
    else some <$> OptionT.mk (numeralFunction? symbol.type)
  let isSigned := (functions ++ result?.toArray).any (·.isSigned)
  guard (result?.all (·.isSigned == isSigned))
  let variables ← OptionT.mk (poolVariables? symbol.argTypes)
  OptionT.mk <| inPool do
    let call := symbol.fn.beta (variables.map (·.expr))
    let left := result?.elim call fun function => .app (mkConst function.name) call
    if let some known := (← get).transfers[left]? then return ← known.bindM (findLemma? ·)
    let leaves ← (variables.zip functions).filterMapM fun (x, function) =>
      let number := Expr.app (mkConst function.name) x.expr
      sample? (if isSigned && !function.isSigned then mkIntNatCast number else number) #[x]
    let found? ← findArithmetic? left variables leaves isSigned
    modify fun explorer =>
      { explorer with transfers := explorer.transfers.insert left (found?.map (·.name)) }
    return found?

/-- The lemmas that move a goal from a user's numbers to Lean's. -/
public structure Transfer where
  /-- The arithmetic of each function. -/
  lemmas : Array Lemma
  /-- For each type, the lemma `a = b ↔ toNat a = toNat b`. -/
  injectivity : Array Lemma

/-- The lemmas that restate those of `functions` that work on a user's numbers in arithmetic. -/
public def guessTransfer (functions : Array Name) : RuleM Transfer := do
  let symbols := (← vocabulary).filter (·.fn.constName?.any functions.contains)
  let lemmas ← symbols.filterMapM transferLemma?
  let injectivity ← (← getThe State).functions.filterMapM fun function => do
    let some #[a, b] ← poolVariables? (.replicate 2 (mkConst function.type)) | return none
    let number (x : Sampled) := Expr.app (mkConst function.name) x.expr
    inPool do tested? (← mkEq a.expr b.expr) (← mkEq (number a) (number b)) (some .injectivity)
  return { lemmas, injectivity }

end Interesting.Prove
