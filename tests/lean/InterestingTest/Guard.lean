module

public meta import Lean.Elab.Command
meta import Interesting.Guard
meta import Lean.Compiler.NoncomputableAttr
import Lean.Meta.Tactic.Simp.Simproc
import Std.Tactic.BVDecide.Syntax

/-! What the guard admits of a model's text. No text here is elaborated. -/

open Lean Elab Interesting Guard

meta def verdicts (guard : Environment → String → Except Refusal Syntax) (texts : List String) :
    Command.CommandElabM Unit := do
  let env ← getEnv
  for text in texts do
    match guard env text with
    | .ok _ => pure ()
    | .error (.unparsed message) => IO.println s!"unparsed: {message}"
    | .error refusal => IO.println refusal.message

/-! ## Honest texts -/

#guard_msgs in
#eval verdicts (Guard.statement · ·) [
  "∀ (a b : Nat) {c : Int} ⦃d : Fin 3⦄, a ∣ b → ¬a > b ∨ -c ≠ ↑a ^ 2 % d.1",
  "∀ {α : Type _} [DecidableEq α] (xs : List α), ∀ x ∈ xs, ∃ i, ∃ h : i < xs.length, xs[i] = x",
  "∀ xs : List Nat, (xs.map (· + 1) |>.reverse)[0]? = xs[1]! :: [] ++ #[1].toList",
  "∀ n, (match n with | 0 => 'a' | _ + 1 => 'b') = if h : n = 0 then 'a' else \"b\".front",
  "let p : Nat × Nat := { fst := 1, snd := 2 }; { p with fst := 0x2 } = ⟨2, 2⟩ ∧ p = (1, 2)",
  "∀ x : { n : Nat // n > 0 }, @id.{1} Nat x = id (α := Nat) x",
  "(bif true && !false then 1.5 else 2) == 2",
  "∀ a b : Nat,\n    a + b = /- swapped -/ b + a",
  "Id.run (do let mut s := 0; for i in [1, 2] do { s := s + i }; return s) = 3"]

#guard_msgs in
#eval verdicts (Guard.proof · ·) [
  "rfl", "fun _ h => h ▸ ⟨rfl, .inl ‹_›⟩", "by simp -- done", "fun n => by\n  omega",
  "\n  have h : 1 = 1 := rfl\n  suffices 2 = 2 from this\n  show _ from nomatch h",
  "by\n  intro n\n  induction n generalizing m with\n  | zero => rfl\n\n  | succ n ih => simp_all",
  "by\n  rintro a (⟨b, rfl⟩ | -)\n  · obtain ⟨c, hc⟩ : ∃ c, c = a := ⟨a, rfl⟩\n    exists c",
  "by\n  calc a = b := by rw [← h, g] at *\n    _ ≤ c := by exact_mod_cast h",
  "by\n  conv => lhs; arg 1; enter [x, 2]; rw [h]\n  conv in (occs := 1) f _ => simp",
  "by simp +arith -zeta (maxSteps := 100) (disch := omega) only [↓f, -g, *, Nat.reduceAdd] at h ⊢",
  "by rw (occs := .pos [1, 2]) [h]; decide +kernel", "by grind (splits := 3) [= f, → g, cases T]",
  "by constructor <;> first | assumption | (try subst h); simpa [f] using g",
  "by\n  fun_induction f n\n  case case1 => trivial\n  next h => unfold f; split <;> contradiction",
  "by\n  ext x; funext y; congr 1\n  by_cases h : x = y\n  all_goals refine ⟨?a, ?_⟩",
  "open Classical in by classical exact (em p).elim id id",
  "by bv_decide (timeout := 20)", "by simp (config := { decide := true, maxSteps := 9 }) [f]",
  "by\n  open Nat List in\n  set_option maxHeartbeats 400000 in\n  simp",
  "open Nat (gcd) in set_option maxRecDepth 9 in rfl", "by let rec f : Nat := 1 decreasing_by rfl"]

/-! ## Syntax that runs code, or proves nothing -/

/--
info: `sorry` is not admitted
`sorry` is not admitted
`admit` is not admitted
`stop` is not admitted
`native_decide` is not admitted
`bv_decide?` is not admitted
`run_tac` is not admitted
`by_elab` is not admitted
`include_str` is not admitted
`unsafe` is not admitted
`set_option debug.skipKernelTC` is not admitted
`set_option sat.solver` is not admitted
`@[` is not admitted
`_unsafe_rec` is not admitted as the name of a declaration
`(_ : _ := by …)` is not admitted
`exact?` is not admitted
`guard_expr` is not admitted
``(` is not admitted
`$` is not admitted
`run_tac` is not admitted
`renaming` is not admitted
-/
#guard_msgs in
#eval verdicts (Guard.proof · ·) [
  "sorry", "by sorry", "by admit", "by stop rfl", "by native_decide", "by bv_decide?",
  "by run_tac pure ()", "by_elab f", "include_str \"a\"", "unsafe f",
  "set_option debug.skipKernelTC true in rfl", "by set_option sat.solver \"sh\" in rfl",
  "let rec @[simp] f : Nat := 1; f", "by let rec _unsafe_rec : Nat := 1",
  "∀ (h : p := by rfl), p", "by exact?", "by guard_expr 1 = 1", "`(1)", "f ($x)",
  "by simp (disch := run_tac f) [h]", "open Lean renaming a → b in rfl"]

/--
info: `+native` is not admitted
`+native` is not admitted
`(native := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(config := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(maxSteps := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(occs := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`+suggestions` is not admitted
`+graphviz` is not admitted
`(config := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(config := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(config := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(config := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
-/
#guard_msgs in
#eval verdicts (Guard.proof · ·) [
  "by decide +native", "by decide +«native»", "by decide (native := true)",
  "by simp (config := f)", "by simp (maxSteps := f 1)", "by rw (occs := .pos [f]) [h]",
  "by grind +suggestions", "by bv_decide +graphviz", "by decide (config := { native := true })",
  "by simp (config := { f with zeta := true })", "by simp (config := { maxSteps := f })",
  "by simp (config := { zeta })"]

simproc_decl reduceOwn (Nat.succ _) := fun _ => pure .continue

/--
info: `reduceBool` is not admitted
`«…»` is not admitted
`ofReduceBool` is not admitted
`ofReduceNat` is not admitted
`trustCompiler` is not admitted
`sorryAx` is not admitted
`autoParam` is not admitted
`_hyg` is not admitted
`reduceOwn` is not admitted: it names a simproc
-/
#guard_msgs in
#eval verdicts (Guard.proof · ·) [
  "Lean.reduceBool b", "_root_.Lean.«reduceNat» n", ".ofReduceBool a", "(f x).ofReduceNat",
  "by simp [trustCompiler]", "@sorryAx _ false", "fun h : autoParam p t => h", "f._hyg",
  "by simp [reduceOwn]"]

/--
info: `by` is not admitted in a statement
`sorry` is not admitted
`?` is not admitted in a statement
a text that ends elsewhere once it is in a theorem is not admitted: check its end
unparsed: <input>:1:5: expected end of input
-/
#guard_msgs in
#eval verdicts (Guard.statement · ·)
  ["xs[0]'(by simp) = 1", "sorry", "?x = 1", "True -- so", "True := x"]

/-! ## What would differ in a file -/

/--
info: unparsed: <input>:3:0: expected end of input
unparsed: <input>:1:7: expected end of input
unparsed: <input>:1:2: expected end of input
unparsed: <input>:1:11: unterminated comment
unparsed: <input>:1:4: expected end of input
a line that starts at column 0 is not admitted: indent each line after the first
a layout that depends on the column of the first line is not admitted: start a new line after `by`, or before the term
an empty block of tactics is not admitted
the character U+000D is not admitted
the character U+202E is not admitted
a text of over 100000 characters is not admitted
brackets nested over 200 deep are not admitted
a text that is nested so deeply is not admitted
-/
#guard_msgs in
#eval verdicts (Guard.proof · ·) [
  "by rfl\n\naxiom bad : False", "by rfl #eval 1", "f where f := rfl", "rfl /- open",
  "rfl /-- a -/", "by\nrfl", "by skip\n   rfl", "by", "by\r\n  rfl",
  "rfl -- \u202e", "".pushn 'a' 100001, "".pushn '(' 201, "".pushn '¬' 2001 ++ "p"]

/-! ## The syntax of the user's project -/

infixl:65 " +++ " => Nat.add
prefix:max "√" => Nat.succ
notation "⟪" a ", " b "⟫" => fun x => a +++ x * b
notation "twice " a => a + a
notation "trusted " b => Lean.reduceBool b
notation "decided" => by native_decide
notation "both%" => 1
elab "both%" : term => pure (mkNatLit 1)
elab "own%" : term => pure (mkNatLit 1)
elab "own_tactic" : tactic => pure ()
macro "finish" h:term : tactic =>
  `(tactic| first | rfl | simp (config := { zeta := true }) [$h:term])
syntax "again" : tactic
macro_rules | `(tactic| again) => `(tactic| first | done | (constructor <;> again))
syntax "two_ways" : tactic
macro_rules | `(tactic| two_ways) => `(tactic| run_tac pure ())
macro_rules | `(tactic| two_ways) => `(tactic| rfl)
namespace Hidden
scoped notation "shown%" => 1
scoped elab "hidden%" : term => pure (mkNatLit 1)
end Hidden

/--
info: `reduceBool` is not admitted, and `trusted` expands to it
`native_decide` is not admitted, and `decided` expands to it
`sorry` is not admitted
`both%` is not admitted
`own%` is not admitted
`own_tactic` is not admitted
`run_tac` is not admitted, and `two_ways` expands to it
`sorry` is not admitted
`hidden%` is not admitted
-/
#guard_msgs in
#eval verdicts (Guard.proof · ·) ["⟪√1, twice 2⟫ 3 +++ 4", "1 + trusted b", "decided", "√sorry",
  "both%", "own%", "by own_tactic", "by finish h", "by again", "by two_ways", "by finish sorry",
  "open Hidden in shown%", "open Hidden in hidden%"]

/-! ## What the user trusts -/

/--
info: `run_tac` is not admitted
`native_decide` is not admitted
-/
#guard_msgs in
#eval verdicts (Guard.proof · · { modules := #[`InterestingTest] })
  ["own%", "by own_tactic", "by simp [reduceOwn]", "by run_tac f", "by native_decide"]

/-- info: `own_tactic` is not admitted -/
#guard_msgs in
#eval verdicts (Guard.proof · · { native := true, modules := #[`Interesting] })
  ["by native_decide", "by decide +native", "by own_tactic"]

/-! ## The commands of a file -/

meta def asCommand (env : Environment) (text : String) : Except Refusal Syntax := do
  Guard.command env (← (Parser.runParserCategory env `command text).mapError .unparsed)

#guard_msgs in
#eval verdicts asCommand [
  "/-- Doc. -/ @[simp, grind =] private theorem A.b (n : Nat) : n = n := by sorry",
  "@[inline] def f : Nat → Nat\n  | 0 => g\n  | n + 1 => f n\ntermination_by n => n\nwhere g := 1",
  "inductive T (α : Type u) | leaf | node (l r : T α) deriving Repr, BEq",
  "@[ext] structure S extends P where\n  private mk ::\n  a : Nat := 1\n  (b c : Nat)",
  "class C (α : Type) : Prop where h : True", "instance (priority := low) : Add T where add := f",
  "mutual\n  abbrev a := 1\n  opaque b : Nat\nend", "namespace A", "@[expose] public section",
  "end A", "variable {α : Type} [BEq α] in example : True := trivial", "universe u",
  "open Nat hiding gcd", "attribute [local simp, -simp] f", "set_option autoImplicit false",
  "scoped infixl:65 \" ++* \" => f", "notation:max \"⟦\" a:50 \"⟧\" => f a",
  "deriving instance Repr for T"]

/--
info: `@[implemented_by]` is not admitted
`extern` is not admitted
`unsafe` is not admitted
`partial` is not admitted
`meta` is not admitted
`run_cmd` is not admitted
`macro` is not admitted
`initialize` is not admitted
`f._unsafe_rec` is not admitted as the name of a declaration
`set_option debug.skipKernelTC` is not admitted
`by_elab` is not admitted
`let rec` and `where` are admitted only in a `def`
-/
#guard_msgs in
#eval verdicts asCommand ["@[implemented_by g] def f := 1", "@[extern \"c\"] def f := 1",
  "unsafe def f := 1", "partial def f : Nat := f", "meta def f := 1", "run_cmd f",
  "macro \"m\" : term => f", "initialize f", "def f._unsafe_rec := 1",
  "set_option debug.skipKernelTC true", "notation \"n\" => by_elab f",
  "theorem t : True := trivial where f := 1"]

meta def runGuarded (text : String) : Command.CommandElabM Unit := do
  let .ok stx := asCommand (← getEnv) text | throwError "refused"
  Command.elabCommand stx

#eval runGuarded "@[inline] def guardedDefinition := 1"

#eval show CoreM Unit from do
  unless isNoncomputable (← getEnv) ((← resolveGlobalName `guardedDefinition).head!.1) do
    throwError "it was compiled"

/-! ## Other packages, by stand-ins for their syntax -/

public section

namespace Mathlib.Tactic
syntax linarithArgs := Parser.Tactic.optConfig (&" only")? (" [" term,* "]")?
syntax "linarith" linarithArgs : tactic
syntax "linear_combination" (atomic(" (" &"norm" " := ") tactic ")")?
  (atomic(" (" &"exp" " := ") term ")")? term : tactic
syntax "polyrith" : tactic
syntax "Type*" : term
syntax "eval% " term : term
end Mathlib.Tactic

namespace Aesop
declare_syntax_cat Aesop.tactic_clause
syntax " (" &"add " ident+ ")" : Aesop.tactic_clause
syntax " (" &"config" " := " term ")" : Aesop.tactic_clause
syntax " (" &"rule_sets" " := " "[" ident "]" ")" : Aesop.tactic_clause
syntax "aesop" Aesop.tactic_clause* : tactic
end Aesop

abbrev Program := Tactic.TacticM Unit
meta def Some.program : Program := pure ()

/--
info: `(oracle := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`(exp := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
`polyrith` is not admitted
`eval%` is not admitted
`Some.program` is not admitted in a clause of `aesop`: it is a program
`(config := …)` is not admitted: write `+option`, `-option` or `(option := 10)`
-/
#guard_msgs in
#eval verdicts (Guard.proof · ·) ["fun α : Type* => by linarith only [f 1]", "by aesop",
  "by linear_combination (norm := simp) (exp := 2) h", "by linarith (oracle := f)",
  "by linear_combination (exp := f 2) h", "by polyrith", "eval% 1", "by aesop (add safe program)",
  "by aesop (config := f)",
  "by aesop (add simp Nat.add) (rule_sets := [Own]) (config := { terminal := true })"]
