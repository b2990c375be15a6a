module

public import Interesting.Prove.State
import Interesting.Base.Constants

/-!
Orders terms, so that invented equations rewrite towards simpler functions and `simp` terminates.
This is the lexicographic path order, with each function above those that it is defined by.
-/

open Lean Meta Interesting.Base

namespace Interesting.Prove

/-- The rank of a constant that is not the user's: constructors, then logic, then arithmetic. -/
def libraryRank (env : Environment) (name : Name) : Nat :=
  if (env.find? name).any (·.isCtor) || name ∈ [``OfNat.ofNat, ``True, ``False] then 1
  else if name ∈ [``And, ``Or, ``Not, ``and, ``or, ``not, ``Decidable.decide] then 2
  else if name ∈ [``HAdd.hAdd, ``HAppend.hAppend] then 3
  else if name ∈ [``HMul.hMul, ``HSub.hSub, ``Max.max, ``Min.min] then 4
  else 5

/-- How complex the values of `type` are. A function on lists ranks above one on numbers. -/
def typeRank (type : Expr) : MetaM Nat := do
  if type.isForall then return 8
  let some (.inductInfo info) := type.getAppFn.constName?.bind (← getEnv).find? | return 1
  unless info.isRec do return 3 + min info.numCtors 1
  info.ctors.foldlM (init := 0) fun rank name =>
    return min 7 (rank + 1 + (← getConstInfoCtor name).numFields)

/-- The precedence of the constant `name` in the path order. -/
public def rankOf (name : Name) : ProveM Nat := do
  if (← get).functions.any (·.name == name) then return 100
  unless (← read).given.functions.contains name do return libraryRank (← getEnv) name
  if let some known := (← get).ranks.find? name then return known
  let reachable ← reachableFrom #[name]
  let typeRanks ← reachable.flatMapM fun function => do
    forallTelescope (← getConstInfo function).type fun xs _ => xs.filterMapM fun x => do
      let decl ← x.fvarId!.getDecl
      if decl.binderInfo.isExplicit then some <$> typeRank decl.type else pure none
  -- A function with an accumulator is best stated by its plain version.
  let changing ← reachable.mapM fun function => return (← changingPositions function).size
  let type := (← getConstInfo name).type
  let rank := 1000 * typeRanks.foldl max 1 + 20 * reachable.size + 25 * (changing.foldl max 1)
    + type.getForallArity + (← typeRank type.getForallBody)
  modify fun state => { state with ranks := state.ranks.insert name rank }
  return rank

/-- A term as the path order sees it. -/
inductive RankedTerm where
  /-- A variable. -/
  | var (id : FVarId)
  /-- A function with its precedence, applied to its operands. -/
  | app (rank : Nat) (head : Name) (args : List RankedTerm)
  deriving BEq, Inhabited

/-- `e` as the path order sees it. What is not a call is an atom that holds its variables. -/
partial def ranked (e : Expr) : ProveM RankedTerm := do
  if let .fvar id := e then return .var id
  let args ← if e.isAppOf ``Decidable.decide then pure #[e.getArg! 0] else operands e
  match e.getAppFn with
  | .const name _ =>
    return .app (← rankOf name) (e.nat?.elim name name.num) (← args.toList.mapM ranked)
  | .fvar id => return .app 2 .anonymous (.var id :: (← args.toList.mapM ranked))
  | _ => return .app 1 (.num .anonymous e.hash.toNat) ((collectFVars {} e).fvarIds.toList.map .var)

/-- The number of functions and variables in a term. -/
partial def RankedTerm.size : RankedTerm → Nat
  | .var _ => 1
  | .app _ _ args => 1 + (args.map size).sum

/-- Whether `s` is above `t` in the lexicographic path order. -/
partial def RankedTerm.isAbove (s t : RankedTerm) : Bool := Id.run do
  let .app rank head args := s | return false
  if args.any fun arg => arg == t || arg.isAbove t then return true
  let .app otherRank otherHead others := t | return false
  unless others.all s.isAbove do return false
  if head != otherHead then return rank > otherRank || rank == otherRank && otherHead.lt head
  return ((args.zip others).find? fun (a, b) => a != b).any fun (a, b) => a.isAbove b

/--
Whether `t` calls the same function as `s`, once, on a part of the first argument that differs, as
in `run (code e ++ rest) s = run rest (value e :: s)`. That terminates whatever the precedence is.
-/
partial def RankedTerm.consumes (s t : RankedTerm) : Bool := Id.run do
  let (.app _ head args, .app _ otherHead others) := (s, t) | return false
  return head == otherHead && !others.any (calls head) &&
    ((args.zip others).find? fun (a, b) => a != b).any fun (a, b) => b matches .var _ && a.isAbove b
where
  calls (name : Name) : RankedTerm → Bool
    | .app _ head args => head == name || args.any (calls name)
    | .var _ => false

/-- Whether rewriting `left` to `right` makes a term simpler. -/
public def isSimplerThan (right left : Expr) : ProveM Bool := do
  let (s, t) := (← ranked left, ← ranked right)
  return s.isAbove t || s.consumes t && t.size ≤ s.size + 1

end Interesting.Prove
