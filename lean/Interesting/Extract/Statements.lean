module

public import Interesting.Extract.Wire
import Lean.Util.PtrSet

/-!
Encodes the statements of a module's theorems for `rust/src/statements`, which compares them. A term
is a tag and eight bytes, and refers to its parts by their places in the list of terms.
-/

open Lean

namespace Interesting.Extract

/-- In the order of `Shape` in the core. -/
inductive Tag where
  | bound | constant | symmetric | application | function | product | sort | atom | parameter
  | proof
  deriving BEq, Hashable

structure Terms where
  encoded : ByteArray := .empty
  /-- The place of each term. Equal ones have one, since the model counts the different terms. -/
  listed : Std.HashMap (Tag × UInt64) Nat := {}
  /-- The place of each expression by its address. An `.olean` file holds equal ones once. -/
  places : Std.HashMap USize Nat := {}

def add (tag : Tag) (word : UInt64) : StateM Terms Nat :=
  modifyGet fun { encoded, listed, places } =>
    let next := listed.size
    match listed.getThenInsertIfNew? (tag, word) next with
    | (some place, listed) => (place, { encoded, listed, places })
    | (none, listed) =>
      (next, { encoded := Wire.word (encoded.push tag.ctorIdx.toUInt8) word, listed, places })

def pair (tag : Tag) (left right : Nat) : StateM Terms Nat :=
  add tag (left.toUInt64 ||| right.toUInt64 <<< 32)

def named (tag : Tag) (name : Name) : StateM Terms Nat :=
  add tag name.hash

def level : Level → StateM Terms Nat
  | .param name => named .parameter name
  | .succ l => do pair .application (← named .atom `succ) (← level l)
  | .max l r | .imax l r => do pair .application (← level l) (← level r)
  | _ => named .atom `zero

/-- Lean names a proof inside a statement after the theorem, and any other would do as well. -/
def isProof : Name → Bool
  | .str _ last => last.startsWith "_proof_"
  | _ => false

/-- The universes of constants are left out: those of the sorts in a statement decide them. -/
unsafe def term (e : Expr) : StateM Terms Nat := do
  if let some place := (← get).places[ptrAddrUnsafe e]? then return place
  let place ← match e with
    | .bvar index => pair .bound index 0
    | .mdata _ e | .app (.app (.const ``autoParam _) e) _ | .app (.app (.const ``optParam _) e) _ =>
      term e
    | .const name@``Eq _ | .const name@``Ne _ | .const name@``Iff _ => named .symmetric name
    | .const name _ => named (if isProof name then .proof else .constant) name
    | .app f a =>
      if e.getAppFn.constName?.any isProof then named .proof .anonymous
      else do pair .application (← term f) (← term a)
    | .lam _ type body _ => do pair .function (← term type) (← term body)
    | .forallE _ type body _ => do pair .product (← term type) (← term body)
    | .letE _ type value body _ => do
      pair .application (← pair .function (← term type) (← term body)) (← term value)
    | .proj type index e => do pair .application (← named .atom (.num type index)) (← term e)
    | .sort l => do pair .sort (← level l) 0
    | .lit (.natVal n) => named .atom (.str `number (toString n))
    | .lit (.strVal s) => named .atom (.str `string s)
    | _ => named .atom .anonymous
  modify fun terms => { terms with places := terms.places.insert (ptrAddrUnsafe e) place }
  return place

/-- The terms, and then for each theorem its name, what its proof applies, and its statement. -/
public def encodeTheorems (theorems : Array TheoremVal) : ByteArray :=
  let (places, terms) :=
    (theorems.mapM fun (info : TheoremVal) => unsafe term info.type).run {}
  let item out (pair : TheoremVal × Nat) :=
    Wire.number (Wire.key (Wire.key out pair.1.name) (headOf pair.1.value)) pair.2
  Wire.list item (Wire.number .empty terms.listed.size ++ terms.encoded) (theorems.zip places)

/-- Encodes the theorems among `infos` that have a place in the source. -/
public def encodeStatements (infos : Array ConstantInfo) (raw : RawEntries) : ByteArray :=
  let ranges := (Entries.ofRaw raw).ranges
  encodeTheorems <| infos.filterMap fun
    | .thmInfo info => if ranges.contains info.name then some info else none
    | _ => none

end Interesting.Extract
