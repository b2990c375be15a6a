module

public import Interesting.Eval.Value
public import Lean.Meta.Basic

/-!
First-order terms over a fixed set of functions, which is what the proposers of new laws handle.
-/

open Lean

public section

namespace Interesting.Suggest

/-- What a function is to the search. -/
inductive Role where
  | /-- Laws are wanted about it. -/ focus
  | /-- It is a part of the focus's definitions. -/ helper
  | /-- It helps to state laws. -/ background
  | /-- It builds data. A law about the focus on it is often just the definition. -/ constructor
  | /-- It forgets so much that laws about it on the focus say little, as `min` and `∧` do. -/ blunt
  deriving BEq, Inhabited

/-- Whether laws about it are worth finding. -/
def Role.isOurs (role : Role) : Bool :=
  role matches .focus | .helper

/-- A function at fixed types. -/
structure Symbol where
  /-- Its head, as in a `Shape`. -/
  name : Name
  /-- The function. -/
  fn : Expr
  /-- The sorts of its arguments. -/
  args : Array Nat
  /-- The sort of its result. -/
  result : Nat
  /-- What it is to the search. -/
  role : Role
  /-- What it adds to the weight of a term. -/
  weight : Nat
  /-- The heaviest term that the enumeration starts with it. -/
  limit : Nat
  deriving Inhabited

/--
Whether `name` is what an operator or a faster version is made of, and so has no place in a law.
-/
def isPlumbing (name : Name) : Bool :=
  name.components.any fun part =>
    part ∈ [`go, `loop, `beq, `append] || ["TR", "Aux"].any (part.toString.endsWith ·)

/-- The types and the functions that terms are made of. -/
structure Signature where
  /-- The type variable, and its instances. -/
  params : Array Expr
  /-- Whether those are structures of which a model says little. -/
  isAbstract : Bool
  /-- The types. The first stands for `Bool` and `Prop`. -/
  sorts : Array Expr := #[mkConst ``Bool]
  /-- The functions. Of two equal terms, the one with earlier functions is kept. -/
  symbols : Array Symbol := #[]

/-- The sort of truth values. -/
def truth : Nat := 0

/-- How many variables each sort has. -/
def slots : Nat := 4

/-- A term over a signature. -/
inductive Term where
  | /-- The variable `index % slots` of the sort `index / slots`. -/ var (index : Nat)
  | /-- A symbol on its arguments. -/ app (symbol : Nat) (args : Array Term)
  deriving Inhabited, BEq, Hashable

/-- Some hypotheses, and a conclusion. -/
structure Law where
  /-- The hypotheses. -/
  hypotheses : Array Term := #[]
  /-- The conclusion. -/
  conclusion : Term
  deriving Inhabited, BEq, Hashable

namespace Term

/-- Its arguments. -/
def args : Term → Array Term
  | .var _ => #[]
  | .app _ args => args

/-- Whether it is a variable or a constant. -/
def isLeaf (term : Term) : Bool :=
  term.args.isEmpty

/-- Its variables from left to right, with repeats. -/
partial def occurrences (term : Term) (found : Array Nat := #[]) : Array Nat :=
  match term with
  | .var index => found.push index
  | .app _ args => args.foldl (fun found arg => arg.occurrences found) found

/-- Its variables, as a set of bits. -/
partial def variables : Term → Nat
  | .var index => 1 <<< index
  | .app _ args => args.foldl (· ||| variables ·) 0

/-- Whether all its variables are among `others`. -/
def within (term : Term) (others : Nat) : Bool :=
  term.variables ||| others == others

/-- A value for some variables. -/
abbrev Substitution := List (Nat × Term)

/-- Extends `found` so that it makes `term` of `pattern`. -/
partial def match? (pattern term : Term) (found : Substitution := []) : Option Substitution :=
  match pattern, term with
  | .var index, _ =>
    match found.lookup index with
    | some value => if value == term then found else none
    | none => (index, term) :: found
  | .app f patterns, .app g args =>
    if f != g then none
    else patterns.size.foldM (init := found) fun i _ found => match? patterns[i] args[i]! found
  | _, _ => none

/-- It, with the values of `substitution`. -/
partial def substitute (substitution : Substitution) : Term → Term
  | term@(.var index) => (substitution.lookup index).getD term
  | .app symbol args => .app symbol (args.map (substitute substitution))

/-- The renaming that numbers the variables of each sort in the order of their occurrence. -/
def renumbering (terms : Array Term) : Substitution :=
  (terms.foldl (fun found term => term.occurrences found) #[]).foldl (init := []) fun done index =>
    if (done.lookup index).isSome then done
    else (index, .var (index / slots * slots + done.countP (·.1 / slots == index / slots))) :: done

end Term

/-- It with its variables renumbered, which is the same for all its renamings. -/
def Law.canonical (law : Law) : Law :=
  let renaming_ := Term.renumbering (#[law.conclusion] ++ law.hypotheses)
  ⟨law.hypotheses.map (·.substitute renaming_), law.conclusion.substitute renaming_⟩

namespace Signature

variable (signature : Signature)

/-- The symbol that `term` starts with. -/
def head? : Term → Option Symbol
  | .var _ => none
  | .app symbol _ => signature.symbols[symbol]?

/-- Whether `term` starts with a symbol of this name. -/
def isApp (term : Term) (name : Name) : Bool :=
  (signature.head? term).any (·.name == name)

/-- The sort of `term`. -/
def sortOf : Term → Nat
  | .var index => index / slots
  | .app symbol _ => signature.symbols[symbol]!.result

/-- The function `name` on `args`, if there is one of their sorts. -/
def app? (name : Name) (args : Array Term) : Option Term :=
  let sorts := args.map signature.sortOf
  (signature.symbols.findIdx? fun symbol => symbol.name == name && symbol.args == sorts).map
    (.app · args)

/-- How much there is to read in `term`. -/
partial def weight : Term → Nat
  | .var _ => 1
  | .app symbol args => args.foldl (· + weight ·) signature.symbols[symbol]!.weight

/-- Whether `term` has a symbol that `wanted` accepts. -/
partial def has (wanted : Symbol → Bool) : Term → Bool
  | .var _ => false
  | .app symbol args => wanted signature.symbols[symbol]! || args.any (has wanted)

/-- Whether `term` mentions the focus or a helper. -/
def isOurs (term : Term) : Bool :=
  signature.has (·.role.isOurs) term

/--
Whether a law may be about `term`: it mentions the focus or a helper, and under nothing blunt.
-/
partial def isSubject (term : Term) : Bool :=
  signature.isOurs term && term.variables != 0 && isSharp term
where
  /-- Whether nothing blunt stands over them. -/
  isSharp (term : Term) : Bool :=
    if (signature.head? term).any (·.role == .blunt) then !signature.isOurs term
    else term.args.all isSharp

/--
Whether `term` gives the focus or a helper a constant or one term twice, or stores a constant.
-/
partial def isSpecial (term : Term) : Bool :=
  let isFixed (symbol : Symbol) (arg : Term) :=
    (symbol.role.isOurs || symbol.name == ``Membership.mem ||
      symbol.role == .constructor && signature.sortOf arg != symbol.result &&
        symbol.args.size > 1) &&
    (arg.variables == 0 && !signature.isOurs arg || term.args.count arg > 1 ||
      signature.isApp arg `two_pow && symbol.args.any (· != signature.sortOf arg))
  let isOperator (symbol : Symbol) :=
    symbol.name ∈ [``HAdd.hAdd, ``HMul.hMul, ``HPow.hPow, ``HAppend.hAppend]
  let isSpecialized (symbol : Symbol) :=
    symbol.role == .background && !isOperator symbol && term.args.size ≥ 2 &&
      term.args.any fun arg => arg.variables == 0 && (signature.head? arg).any (·.name.isNum)
  -- As `1 - n` and `n / n` are.
  let isDegenerate (symbol : Symbol) :=
    symbol.role == .blunt && symbol.result != truth && term.args.size == 2 &&
      (term.args[0]!.variables == 0 || term.args[0]! == term.args[1]!)
  (signature.head? term).any (fun symbol =>
      term.args.any (isFixed symbol) || isSpecialized symbol || isDegenerate symbol) ||
    term.args.any isSpecial

/--
What tells terms apart first: weight, then the number of variables, then what is special in them.
-/
def rank (term : Term) : Nat :=
  (signature.weight term * 16 + term.occurrences.toList.eraseDups.length) * 4 +
    2 * (signature.isSpecial term).toNat + (signature.has (·.role == .constructor) term).toNat

/-- A total order by rank. -/
partial def compare (a b : Term) : Ordering :=
  (Ord.compare (signature.rank a) (signature.rank b)).then <| match a, b with
    | .var i, .var j => Ord.compare i j
    | .var _, _ => .gt
    | _, .var _ => .lt
    | .app f xs, .app g ys =>
      xs.size.fold (init := Ord.compare f g) fun i _ order =>
        if order.isEq then compare xs[i] ys[i]! else order

end Signature

end Interesting.Suggest
