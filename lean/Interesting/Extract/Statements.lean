module

public import Interesting.Extract.Wire
import Lean.Util.PtrSet

/-!
Encodes the statements of a module's theorems for the Rust core, which compares them. A term is a
tag and eight bytes, and refers to its subterms by their indices in the list of terms.
-/

open Lean Interesting.Compat

namespace Interesting.Extract

/-- The kind of an encoded term. The order is that of `Shape` in the Rust core. -/
inductive Tag where
  | bound | constant | symmetric | application | function | product | sort | atom | parameter
  | proof
  deriving BEq, Hashable

/-- The terms that were encoded so far. -/
structure Terms where
  /-- The tag and the word of each term. -/
  encoded : ByteArray := .empty
  /-- The index of each term. Equal terms share one, since the model counts distinct subterms. -/
  byContent : Std.HashMap (Tag × UInt64) Nat := {}
  /-- The index of each expression, by its address. An `.olean` file stores equal ones once. -/
  byAddress : Std.HashMap USize Nat := {}

/-- The index of the term with `tag` and `word`, which is added if it is new. -/
def add (tag : Tag) (word : UInt64) : StateM Terms Nat :=
  modifyGet fun { encoded, byContent, byAddress } =>
    let next := byContent.size
    match byContent.getThenInsertIfNew? (tag, word) next with
    | (some index, byContent) => (index, { encoded, byContent, byAddress })
    | (none, byContent) =>
      let encoded := Wire.word (encoded.push tag.ctorIdx.toUInt8) word
      (next, { encoded, byContent, byAddress })

/-- Adds a term with two subterms, given by their indices. -/
def pair (tag : Tag) (left right : Nat) : StateM Terms Nat :=
  add tag (left.toUInt64 ||| right.toUInt64 <<< 32)

/-- Adds a term that is identified by a name. -/
def named (tag : Tag) (name : Name) : StateM Terms Nat :=
  add tag name.hash

/-- Adds a universe level. -/
def level : Level → StateM Terms Nat
  | .param name => named .parameter name
  | .succ l => do pair .application (← named .atom `succ) (← level l)
  | .max l r | .imax l r => do pair .application (← level l) (← level r)
  | _ => named .atom `zero

/-- Whether the name is that of a proof inside a statement. All such proofs are encoded alike. -/
def isProof : Name → Bool
  | .str _ last => last.startsWith "_proof_"
  | _ => false

/-- Adds `e`, without the universes of constants: those of the statement's sorts determine them. -/
unsafe def term (e : Expr) : StateM Terms Nat := do
  if let some index := (← get).byAddress[ptrAddrUnsafe e]? then return index
  let index ← match e with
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
  modify fun terms => { terms with byAddress := terms.byAddress.insert (ptrAddrUnsafe e) index }
  return index

/-- Encodes all terms, and then each theorem's name, its proof's head constant and its statement. -/
public def encodeTheorems (theorems : Array TheoremVal) : ByteArray :=
  let (indices, terms) :=
    (theorems.mapM fun (info : TheoremVal) => unsafe term info.type).run {}
  let item out (pair : TheoremVal × Nat) :=
    Wire.number (Wire.key (Wire.key out pair.1.name) (headConstant pair.1.value)) pair.2
  Wire.list item (Wire.number .empty terms.byContent.size ++ terms.encoded) (theorems.zip indices)

/-- Encodes the theorems among `infos` that have a source range. -/
public def encodeStatements (infos : Array ConstantInfo) (raw : RawEntries) : ByteArray :=
  let ranges := (Entries.ofRaw raw).ranges
  encodeTheorems <| infos.filterMap fun
    | .thmInfo info => if ranges.contains info.name then some info else none
    | _ => none

end Interesting.Extract
