module

public import Interesting.Base.Shape

/-!
Signatures, and the first-order terms and laws over them. Proposers work on these terms, which are
much cheaper to build and to evaluate than Lean's expressions.
-/

open Lean Interesting.Base

public section

namespace Interesting.Explore

/-- The part that a function plays in an exploration. -/
inductive Role where
  /-- A function that laws are wanted about. -/
  | focus
  /-- A function of the user's that the focus is defined by. -/
  | helper
  /-- A function that helps to state laws, such as `++`. -/
  | background
  /-- A constructor. A law about the focus on a constructor is often just the definition. -/
  | constructor
  /-- A function that loses much of its arguments, such as `min`, `≤` or `∧`. -/
  | lossy
  deriving BEq, Inhabited

/-- Whether a function is a target of the exploration: in the focus, or a helper. -/
def Role.isTarget (role : Role) : Bool :=
  role matches .focus | .helper

/-- A function at fixed types. -/
structure Symbol where
  /-- The function's name, as the head of a `Shape`. -/
  name : Name
  /-- The function, as a lambda over its arguments. -/
  fn : Expr
  /-- The sorts of the arguments. -/
  args : Array Nat
  /-- The sort of the result. -/
  result : Nat
  /-- The function's part in the exploration. -/
  role : Role
  /-- What each occurrence adds to the weight of a term. -/
  weight : Nat
  /-- The largest weight of an enumerated term with this head. With 0, none is enumerated. -/
  weightLimit : Nat
  deriving Inhabited

/-- The weight of a variable or a constant. -/
def leafWeight : Nat := 1

/-- The weight of an ordinary function symbol. -/
def functionWeight : Nat := 2

/-- The largest weight of any enumerated term. -/
def maxWeight : Nat := 13

/-- Whether the enumeration builds terms with `symbol`. If not, only other proposers use it. -/
def Symbol.isEnumerated (symbol : Symbol) : Bool :=
  symbol.weightLimit > 0

/-- The name of the symbol for `2 ^ n`. -/
def twoPowName : Name := `two_pow

/-- The name of the symbol for `∀ x ∈ xs, ¬p x`. -/
def noMemberName : Name := `no_mem

/-- Whether `name` only implements an operator or a faster version, and so belongs in no law. -/
def isImplementationName (name : Name) : Bool :=
  name.components.any fun part =>
    part ∈ [`go, `loop, `beq, `append] || ["TR", "Aux"].any (part.toString.endsWith ·)

/-- The types and the functions that terms are made of. A sort is an index into `sorts`. -/
structure Signature where
  /-- The type variable, if there is one, and then its instances. -/
  params : Array Expr
  /-- Whether `params` are an algebraic structure, about which one model says little. -/
  isAbstract : Bool
  /-- The type of each sort. The first stands for both `Bool` and `Prop`. -/
  sorts : Array Expr := #[mkConst ``Bool]
  /-- The functions. Of two equal terms, the one with earlier functions is kept. -/
  symbols : Array Symbol := #[]

/-- The sort of truth values. -/
def boolSort : Nat := 0

/-- How many variables each sort has. -/
def varsPerSort : Nat := 4

/-- A term over a signature. -/
inductive Term where
  /-- The variable number `index % varsPerSort` of the sort `index / varsPerSort`. -/
  | var (index : Nat)
  /-- A symbol, by its index in the signature, applied to its arguments. -/
  | app (symbol : Nat) (args : Array Term)
  deriving Inhabited, BEq, Hashable

/-- A universally quantified implication between terms of `boolSort`. -/
structure Law where
  /-- The hypotheses of the law. -/
  hypotheses : Array Term := #[]
  /-- The conclusion of the law. -/
  conclusion : Term
  deriving Inhabited, BEq, Hashable

namespace Term

/-- The arguments of a term. A variable has none. -/
def args : Term → Array Term
  | .var _ => #[]
  | .app _ args => args

/-- Whether `term` is a variable or a constant. -/
def isLeaf (term : Term) : Bool :=
  term.args.isEmpty

/-- The variables of `term` from left to right and with repeats, appended to `found`. -/
partial def occurrences (term : Term) (found : Array Nat := #[]) : Array Nat :=
  match term with
  | .var index => found.push index
  | .app _ args => args.foldl (fun found arg => arg.occurrences found) found

/-- The variables of a term, as a bit set. -/
partial def varSet : Term → Nat
  | .var index => 1 <<< index
  | .app _ args => args.foldl (· ||| varSet ·) 0

/-- Whether `term` has no variables. -/
def isGround (term : Term) : Bool :=
  term.varSet == 0

/-- Whether all variables of `term` are in the bit set `vars`. -/
def usesOnly (term : Term) (vars : Nat) : Bool :=
  term.varSet ||| vars == vars

/-- A term for each of some variables. -/
abbrev Substitution := List (Nat × Term)

/-- Extends the substitution `found` so that it turns `pattern` into `term`. -/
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

/-- Applies `substitution` to a term. -/
partial def substitute (substitution : Substitution) : Term → Term
  | term@(.var index) => (substitution.lookup index).getD term
  | .app symbol args => .app symbol (args.map (substitute substitution))

/-- The renaming that numbers the variables of each sort in the order of their first occurrence. -/
def renumbering (terms : Array Term) : Substitution :=
  (terms.foldl (fun found term => term.occurrences found) #[]).foldl (init := []) fun done index =>
    if (done.lookup index).isSome then done else
      let sort := index / varsPerSort
      (index, .var (sort * varsPerSort + done.countP (·.1 / varsPerSort == sort))) :: done

end Term

/-- `law` with its variables renumbered. All renamings of a law have the same canonical form. -/
def Law.canonical (law : Law) : Law :=
  let numbering := Term.renumbering (#[law.conclusion] ++ law.hypotheses)
  { hypotheses := law.hypotheses.map (·.substitute numbering)
    conclusion := law.conclusion.substitute numbering }

namespace Signature

variable (signature : Signature)

/-- The head symbol of a term, or `none` for a variable. -/
def head? : Term → Option Symbol
  | .var _ => none
  | .app symbol _ => signature.symbols[symbol]?

/-- Whether the head symbol of `term` is called `name`. -/
def isApp (term : Term) (name : Name) : Bool :=
  (signature.head? term).any (·.name == name)

/-- Whether `term` is the numeral `n`. -/
def isNumeral (term : Term) (n : Nat) : Bool :=
  signature.isApp term (numeralName n)

/-- Whether the head symbol of `term` is a target: in the focus, or a helper. -/
def isTargetCall (term : Term) : Bool :=
  (signature.head? term).any (·.role.isTarget)

/-- The sort of a term. -/
def sortOf : Term → Nat
  | .var index => index / varsPerSort
  | .app symbol _ => signature.symbols[symbol]!.result

/-- The function `name` applied to `args`, if the signature has it at their sorts. -/
def app? (name : Name) (args : Array Term) : Option Term :=
  let sorts := args.map signature.sortOf
  (signature.symbols.findIdx? fun symbol => symbol.name == name && symbol.args == sorts).map
    (.app · args)

/-- The size of a term: the sum of the weights of its symbols and variables. -/
partial def weight : Term → Nat
  | .var _ => leafWeight
  | .app symbol args => args.foldl (· + weight ·) signature.symbols[symbol]!.weight

/-- Whether a term contains a symbol that satisfies `isWanted`. -/
partial def hasSymbol (isWanted : Symbol → Bool) : Term → Bool
  | .var _ => false
  | .app symbol args => isWanted signature.symbols[symbol]! || args.any (hasSymbol isWanted)

/-- Whether `term` contains a target: a function of the focus, or a helper. -/
def hasTarget (term : Term) : Bool :=
  signature.hasSymbol (·.role.isTarget) term

/-- Whether `term` contains a constructor. -/
def hasConstructor (term : Term) : Bool :=
  signature.hasSymbol (·.role == .constructor) term

/-- Whether a law may be about `term`: it has variables and a target, under no lossy function. -/
partial def isSubject (term : Term) : Bool :=
  signature.hasTarget term && !term.isGround && losesNoTarget term
where
  /-- Whether no target in `term` stands under a lossy function. -/
  losesNoTarget (term : Term) : Bool :=
    if (signature.head? term).any (·.role == .lossy) then !signature.hasTarget term
    else term.args.all losesNoTarget

/--
Whether `term` is a special case of a more general term: it passes a constant, or one term twice, to
a target, stores a constant in a constructor, or is degenerate like `1 - n` and `n / n`.
-/
partial def isSpecialCase (term : Term) : Bool :=
  let isFixed (symbol : Symbol) (arg : Term) :=
    (symbol.role.isTarget || symbol.name == ``Membership.mem ||
      symbol.role == .constructor && signature.sortOf arg != symbol.result &&
        symbol.args.size > 1) &&
    (arg.isGround && !signature.hasTarget arg || term.args.count arg > 1 ||
      signature.isApp arg twoPowName && symbol.args != #[signature.sortOf arg])
  let isOperator (symbol : Symbol) :=
    symbol.name ∈ [``HAdd.hAdd, ``HMul.hMul, ``HPow.hPow, ``HAppend.hAppend]
  let takesNumeral (symbol : Symbol) :=
    symbol.role == .background && !isOperator symbol && term.args.size ≥ 2 &&
      term.args.any fun arg => arg.isGround && (signature.head? arg).any (·.name.isNum)
  let isDegenerate (symbol : Symbol) :=
    symbol.role == .lossy && symbol.result != boolSort && term.args.size == 2 &&
      (term.args[0]!.isGround || term.args[0]! == term.args[1]!) ||
    symbol.name == ``HPow.hPow && [0, 1].any (signature.isNumeral term.args[0]!) ||
    symbol.name ∈ [``Dvd.dvd, ``Min.min, ``Max.max] && signature.isNumeral term.args[1]! 1 ||
    symbol.name == ``LE.le &&
      (signature.isNumeral term.args[1]! 0 || signature.isNumeral term.args[0]! 1)
  (signature.head? term).any (fun symbol =>
      term.args.any (isFixed symbol) || takesNumeral symbol || isDegenerate symbol) ||
    term.args.any isSpecialCase

/--
A sort key for terms. It packs, from the most significant: the weight, the number of variables,
whether `term` is a special case, and whether it has a constructor.
-/
def rank (term : Term) : Nat :=
  (signature.weight term * 16 + term.occurrences.toList.eraseDups.length) * 4 +
    2 * (signature.isSpecialCase term).toNat + (signature.hasConstructor term).toNat

/-- A total order on terms: by `rank`, and then lexicographically. -/
partial def compare (a b : Term) : Ordering :=
  (Ord.compare (signature.rank a) (signature.rank b)).then <| match a, b with
    | .var i, .var j => Ord.compare i j
    | .var _, _ => .gt
    | _, .var _ => .lt
    | .app f xs, .app g ys =>
      xs.size.fold (init := Ord.compare f g) fun i _ order =>
        if order.isEq then compare xs[i] ys[i]! else order

end Signature

end Interesting.Explore
