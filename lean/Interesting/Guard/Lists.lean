module

public import Lean.Data.NameMap.Basic
import Init.Data.String.Search

/-!
The syntax and the names that the guard allows or forbids. Each list is written as one string,
since `Name` literals compile to a lot of C.
-/

open Lean

namespace Interesting.Guard

/-- Splits `text` at spaces. -/
def words (text : String) : List String :=
  (text.splitOn " ").filter (!·.isEmpty)

/-- The names in `text`, where a word that ends in `:` gives the namespace of the names after it. -/
def names (text : String) : NameSet := Id.run do
  let mut (names, space) := (({} : NameSet), Name.anonymous)
  for word in words text do
    match word.splitOn ":" with
    | [name, ""] => space := name.toName
    | _ => names := names.insert (space.str word)
  return names

/-- Lean's own syntax kinds that run no code from the text. -/
public def coreKinds : NameSet := names "\
    null group choice num scientific str char fieldIdx hygieneInfo patternIgnore \
    interpolatedStrKind interpolatedStrLitKind rawNatLit coeNotation coeFunNotation \
    coeSortNotation termIfThenElse termDepIfThenElse tacticFunext___ tacticBy_cases_:_ \
    tacticGet_elem_tactic \
    Lean: binderIdent explicitBinders unbracketedExplicitBinders bracketedExplicitBinders calc \
    calcSteps calcFirstStep calcStep calcTactic convCalc_ cdot cdotTk solveTactic modCast \
    withAnnotateTerm \
    Lean.Parser.Level: addLit hole imax max paren \
    Lean.Parser.Command: openSimple openScoped openOnly openHiding \
    declaration declModifiers docComment noncomputable \
    definition declId optDeclSig declValSimple declValEqns \
    Lean.Parser.Termination: suffix terminationBy decreasingBy \
    Lean.Parser.Term: app namedArgument ellipsis proj pipeProj dotIdent explicit explicitUniv \
    paren hygienicLParen tuple typeAscription anonymousCtor cdot hole syntheticHole subst \
    prop sort type arrow depArrow forall fun basicFun typeSpec explicitBinder implicitBinder \
    strictImplicitBinder instBinder binderDefault match matchDiscr matchAlts matchAlt motive \
    matchAltsWhereDecls \
    generalizingParam trueVal falseVal namedPattern inaccessible nofun nomatch \
    let have letI haveI let_fun let_delayed letDecl letId letIdDecl letPatDecl letEqnsDecl \
    letConfig letPosOpt letNegOpt letOpts letOptNondep letOptZeta letOptGeneralize letOptEq \
    show suffices sufficesDecl fromTerm byTactic byTactic' open inferInstanceAs typeOf noindex \
    set_option letrec letRecDecls letRecDecl \
    structInst structInstFields structInstField structInstLVal structInstFieldDef \
    structInstFieldEqns optEllipsis binop binop_lazy binrel binrel_no_prop unop leftact rightact \
    noImplicitLambda optConfig posConfigItem negConfigItem valConfigItem \
    do doSeqIndent doSeqBracketed doSeqItem doExpr doLet doLetArrow doIdDecl doPatDecl doReturn \
    doIf doIfProp doFor doForDecl doReassign letIdDeclNoBinders doMatch nestedAction \
    Lean.Parser.Tactic: tacticSeq tacticSeq1Indented tacticSeqBracketed paren tactic_<;>_ first \
    tacticTry_ tacticRepeat_ repeat' repeat1' tacticIterate____ allGoals anyGoals focus skip done \
    case case' caseArg tacticNext_=>_ rotateLeft rotateRight failIfSuccess classical open \
    withReducible withReducibleAndInstances withUnfoldingAll tacticUnhygienic_ \
    location locationHyp locationType locationWildcard \
    optConfig configItem posConfigItem negConfigItem valConfigItem discharger \
    intro intros introMatch rintro revert clear rename renameI exposeNames \
    clearValue clearValueArg clearValueStar clearValueHyp \
    exact apply refine refine' assumption specialize constructor left right tacticExists_,, \
    tacticAnd_intros tacticExfalso contradiction falseOrByContra tacticNofun tacticNomatch_,, \
    tacticTrivial tacticInfer_instance solveByElim applyAssumption applyRules \
    tacticRfl tacticRfl' applyRfl eqRefl acRfl tacticAc_nf_ symm symmSaturate congr \
    show change tacticHave__ tacticHave' tacticHaveI__ tacticLet__ tacticLetI__ replace \
    tacticSuffices_ generalize generalizeArg extractLets liftLets letToHave \
    subst substVars substEqs injection injections split match tacIfThenElse tacDepIfThenElse \
    induction cases funInduction funCases elimTarget inductionAlts inductionAlt inductionAltLHS \
    rcases obtain rcasesPatLo rcasesPatMed \
    rwSeq rewriteSeq rwRuleSeq rwRule tacticErw___ unfold delta \
    tacticRwa__ rwa rwaAt rwaAtLegacyLocation \
    simp simpAll dsimp simpAutoUnfold simpAllAutoUnfold dsimpAutoUnfold simpa simpaUsingBang \
    tacticSimpa!_ tacticSimpa!__1 simpaArgsRest simpaUsingBangArgsRest simpArgs dsimpArgs \
    simpLemma simpErase simpStar simpPre simpPost \
    tacticNorm_cast__ pushCast tacticExact_mod_cast_ tacticApply_mod_cast_ tacticRw_mod_cast___ \
    tacticAssumption_mod_cast_ omega tacticBv_omega decide cbv decide_cbv \
    bvDecide bvDecideMacro bvNormalize bvNormalizeMacro set_option letrec \
    grind lia cutsat grobner grind_order grind_linarith grindParam grindLemma grindLemmaMin \
    grindErase \
    Lean.Parser.Attr: grindMod grindEq grindEqBoth grindEqRhs grindEqBwd grindBwd grindFwd grindRL \
    grindLR grindUsr grindCases grindCasesEager grindIntro grindExt grindGen grindDef grindInj \
    Lean.Parser.Tactic.SolveByElim: args arg star erase using_ \
    Lean.Parser.Tactic.rcasesPat: one ignore clear explicit tuple paren \
    Lean.Parser.Tactic.rintroPat: one binder \
    Lean.Elab.Tactic.Ext: ext tacticExt1___ applyExtTheorem \
    Lean.Parser.Tactic.Conv: conv convTactic convSeq convSeq1Indented convSeqBracketed convConvSeq \
    nestedConv nestedTactic nestedTacticCore paren first convTry_ convRepeat_ conv_<;>_ conv·_ \
    allGoals anyGoals case convNext__=>_ focus skip convDone convRfl lhs rhs convLeft convRight \
    fun arg argArg convArgs congr enter enterArg enterPattern ext convIntro___ pattern occs \
    occsWildcard occsIndexed rewrite convRw__ convErw__ simp dsimp simpMatch unfold delta change \
    whnf zeta reduce convApply_ normCast cbv"

/-- The syntax kinds that leave a goal open. -/
public def sorryKinds : NameSet :=
  names "Lean.Parser.Term: sorry Lean.Parser.Tactic: tacticSorry tacticAdmit"

/-- The syntax kinds of the commands that declare or arrange, and run no code from the text. -/
public def commandKinds : NameSet := names "\
    precedence precMax precArg precLead precMin precMin1 prioDefault prioLow prioMid prioHigh \
    Lean: deprecated \
    Lean.Parser: precedence \
    Lean.Parser.Command: theorem example abbrev instance opaque axiom declSig whereStructInst \
    inductive classInductive ctor structure structureTk classTk structFields structCtor extends \
    structParent structExplicitBinder structImplicitBinder structInstBinder structSimpleBinder \
    optDeriving derivingClass deriving private public protected nonrec namedPrio namedName \
    namespace section sectionHeader end variable universe open in mutual include omit export \
    attribute eraseAttr set_option moduleDoc \
    notation mixfix prefix postfix infix infixl infixr identPrec \
    Lean.Parser.Term: attributes attrInstance attrKind scoped local whereDecls \
    Lean.Parser.Attr: simple simp instance grind grind! grind? specialize class ext norm_cast coe \
    Lean.Attr: coe"

/-- The first tokens of the commands of `libraries` that only declare theorems. -/
public def libraryCommands : List String := words "lemma alias"

/-- The attributes without a syntax kind of their own that make Lean run nothing. -/
public def harmlessAttributes : List String := words "inline always_inline noinline macro_inline \
  reducible irreducible semireducible expose no_expose match_pattern elab_as_elim \
  induction_eliminator cases_eliminator refl symm trans congr push_cast pp_nodot"

/-- The options that `set_option` may set, each with those under its name. -/
public def harmlessOptions : List Name := words "maxHeartbeats maxRecDepth maxSynthPendingDepth \
  synthInstance exponentiation autoImplicit relaxedAutoImplicit tactic.hygienic backward linter \
  grind.warning aesop.warn pp" |>.map String.toName

/-- The root modules of the packages whose syntax `libraryKeywords` allows. -/
public def libraries : List String := words "Mathlib Batteries Aesop"

/--
The first tokens of the tactics and term elaborators of `libraries` that run no code from the text.
Their syntax kinds cannot be listed: the generated names change with each new argument.
-/
public def libraryKeywords : List String := words "Type* Sort* { ⊆ ⊂ ⊇ ⊃ ↑ ⇑ ↥ fbinop% \
  ring ring! ring1 ring_nf ring_nf! noncomm_ring abel abel1 abel_nf group module match_scalars \
  field field_simp linear_combination linarith linarith! nlinarith nlinarith! positivity bound \
  norm_num norm_num1 reduce_mod_char zify qify rify lift order gcongr rel grw grewrite mono \
  aesop aesop_cat cat_disch tauto itauto fun_prop continuity measurability finiteness \
  push_neg push pull by_contra by_contra! by_cases! contrapose contrapose! absurd exacts \
  use use! existsi fconstructor econstructor eapply fapply apply apply_fun refine' \
  cases' induction' casesm cases_type constructorm fin_cases interval_cases mod_cases \
  split_ifs split_ands choose choose! wlog set set! have let suffices replace \
  convert convert! convert_to congr congr! congrm rcongr trans transitivity symm_saturate \
  simp_rw simp_intro nth_rw nth_rewrite conv_lhs conv_rhs equals beta_reduce \
  filter_upwards peel nontriviality inhabit subsingleton generalize_proofs rename' clear! \
  swap pick_goal on_goal tfae_have tfae_finish compute_degree compute_degree! monicity monicity!"

/--
Names that make Lean run compiled code or trust it. `autoParam` runs any constant as a tactic.
They are refused as a part of any name, so that no spelling matters.
-/
public def forbiddenNames : List String :=
  words "reduceBool reduceNat ofReduceBool ofReduceNat trustCompiler sorryAx autoParam"

/-- Tactic options that call a premise selector, or write a file. -/
public def forbiddenOptions : List String := words "suggestions graphviz"

/-- The constructors that an option may have as its value, as in `(occs := .pos [1])`. -/
public def optionConstructors : List String :=
  words "pos neg all default reducible instances none"

end Interesting.Guard
