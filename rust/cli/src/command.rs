//! The verbs, with the text of `--help`.

use std::io::Write;

use clap::{Parser, Subcommand};
use interesting_engine::model_proposals::HIDDEN_VERB;

use crate::error::Result;
use crate::host::Host;
use crate::verbs::{
    calibrate, dataset, discover, doctor, editor_proposals, evaluate, explain, ground, hardness,
    highlights, judge, mcp, pairs, predict, prove, report, review, reward, score, sorries, suggest,
};

/// Which theorems matter, and what is worth proving next?
///
/// Significance measures the work that was done for a theorem. Interestingness is high if a theorem
/// is short to state and long to prove: I = 100 · V / L. V counts the lines of a proof and of all the lemmas under it, and L the
/// characters of a statement and of all the definitions under it.
#[derive(Parser)]
#[command(
    name = "interesting",
    bin_name = "lake exe interesting",
    version,
    after_help = "\
Examples:
  lake exe interesting highlights                  List this project's main results
  lake exe interesting score                       Rank this project's theorems
  lake exe interesting score Init Std --top 10     Rank the library that comes with Lean
  lake exe interesting explain Nat.gcd_mul_lcm     Show where one score comes from
  lake exe interesting review --base origin/main   Review this branch
  lake exe interesting report                      Show the project in pictures
  lake exe interesting predict --statement '…'     Predict how long a proof would be
  lake exe interesting suggest --about rev         Find laws worth proving
  lake exe interesting sorries                     Test and prove what has `sorry`
  lake exe interesting discover --out found        Grow a library of new theorems
  lake exe interesting doctor                      Check the installation"
)]
pub struct Command {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// List the main results of built modules, with their statements
    #[command(after_help = "\
Examples:
  lake exe interesting highlights
  lake exe interesting highlights Mathlib.NumberTheory --top 50
  lake exe interesting highlights MyLib.Tree --format markdown")]
    Highlights(highlights::Args),
    /// Rank the theorems of built modules
    #[command(after_help = "\
Examples:
  lake exe interesting score --given-upstream          This project's own work
  lake exe interesting score Mathlib.NumberTheory      The built modules in a folder
  lake exe interesting score Init --sort utility       What other proofs rely on most
  lake exe interesting score Init --reverse --top 50   The bottom of the ranking
  lake exe interesting score --format csv > scores.csv")]
    Score(score::Args),
    /// Show, term by term, how a theorem's V and L add up
    #[command(after_help = "\
Examples:
  lake exe interesting explain Nat.gcd_mul_lcm
  lake exe interesting explain Nat.gcd_mul_lcm Init --given Nat.gcd_dvd_left")]
    Explain(explain::Args),
    /// List the theorems that a branch adds, changes and removes, and what to look at in them
    #[command(after_help = "\
Examples:
  lake exe interesting review --base origin/main
  lake exe interesting review --base main --fail-on sorry,duplicate
  lake exe interesting review --base HEAD~3 --format markdown")]
    Review(review::Args),
    /// Write one HTML page with the ranking, its plots and the premise graph
    #[command(after_help = "\
Examples:
  lake exe interesting report
  lake exe interesting report Init Std --out core.html")]
    Report(report::Args),
    /// Predict V for statements that have no proof
    #[command(after_help = "\
Examples:
  lake exe interesting predict Std --statement '∀ a b : Nat, a.gcd b * a.lcm b = b * a'
  lake exe interesting predict --statement '∀ n, f n ≤ g n' --given f_mono
  lake exe interesting predict --batch statements.jsonl > predictions.jsonl")]
    Predict(predict::Args),
    /// Fit the predictions and their intervals to a library's own proofs
    #[command(after_help = "\
Examples:
  lake exe interesting calibrate
  lake exe interesting calibrate Mathlib.NumberTheory MyLib")]
    Calibrate(calibrate::Args),
    /// Find new laws about definitions, test them, and prove those that automation can
    #[command(after_help = "\
Examples:
  lake exe interesting suggest MyLib.Tree
  lake exe interesting suggest MyLib --about rev --about app --seconds 120
  lake exe interesting suggest MyLib.Tree --format lean >> MyLib/Tree.lean")]
    Suggest(suggest::Args),
    /// Grow a verified library: conjecture, prove, keep the most interesting, and build on those
    #[command(after_help = "\
Examples:
  lake exe interesting discover MyLib.Tree --rounds 3 --out trees
  lake exe interesting discover Std --about List.zipWith --rule random --out zips")]
    Discover(discover::Args),
    /// Say how new the theorems of `discover` are, and with a language model, how good and how varied
    #[command(after_help = "\
Examples:
  lake exe interesting judge trees
  lake exe interesting judge by-interest by-length --format json")]
    Judge(judge::Args),
    /// Prove statements, or check proofs of them, one line of JSON for each
    #[command(after_help = "\
Examples:
  lake exe interesting prove MyLib < statements.jsonl > proofs.jsonl")]
    Prove(prove::Args),
    /// Test each theorem whose own proof has `sorry`, and try to prove it
    #[command(after_help = "\
Examples:
  lake exe interesting sorries
  lake exe interesting sorries MyLib --seconds 0 --fail-on false")]
    Sorries(sorries::Args),
    /// Serve a coding agent over the Model Context Protocol, on the standard input and output
    #[command(after_help = "\
Examples:
  lake exe interesting mcp
  lake exe interesting mcp MyLib --trust MyLib.Tactic")]
    Mcp(mcp::Args),
    /// Reward a conjecturer's statements in training, one line of JSON for each
    #[command(after_help = "\
Examples:
  lake exe interesting reward Std < proposals.jsonl > rewards.jsonl")]
    Reward(reward::Args),
    /// Place conjectures in prose among known ones, and draw a map of them
    #[command(after_help = "\
Examples:
  lake exe interesting hardness conjectures.md --map map.html
  lake exe interesting hardness --statement 'Infinitely many primes have the form 2^p - 1.'
  lake exe interesting hardness mine.csv --reference graph-theory.csv --format json")]
    Hardness(hardness::Args),
    /// Say which theorems a paper stands on, and with a language model, what might be proved next
    #[command(after_help = "\
Examples:
  lake exe interesting ground Mathlib.NumberTheory --paper arXiv:2106.15928
  lake exe interesting ground Std --title '…' --abstract '…' --references refs.bib
  lake exe interesting ground --paper mykey --references refs.bib --offline --format json")]
    Ground(ground::Args),
    /// Write examples of V given premises, made by unfolding a library's proofs
    #[command(after_help = "\
Examples:
  lake exe interesting dataset Init Std --out core.jsonl
  lake exe interesting dataset --split-by module --groups 1000
  lake exe interesting dataset Init Std --premise-sets --out sets.jsonl")]
    Dataset(dataset::Args),
    /// Measure the model's predictions against a library's real proofs, beside baselines
    #[command(after_help = "\
Examples:
  lake exe interesting evaluate Init Std --split-by module --plot calibration.html
  lake exe interesting evaluate --model my-model --no-baselines
  lake exe interesting evaluate Init --no-baselines --provider webgpu --compare embedded
  lake exe interesting evaluate Mathlib --pool papers.jsonl --cutoff 2023")]
    Evaluate(evaluate::Args),
    /// Say what is installed, what is missing, and how to fix it
    Doctor(doctor::Args),
    /// Internal: write what `interesting.compose` trains on
    #[command(hide = true)]
    Pairs(pairs::Args),
    #[command(name = HIDDEN_VERB, hide = true)]
    EditorSearch,
}

impl Command {
    /// Runs the verb, and tells whether the exit code is 0.
    pub fn run(&self, host: Host, out: &mut impl Write) -> Result<bool> {
        match &self.verb {
            Verb::Highlights(args) => highlights::run(args, host, out).map(|()| true),
            Verb::Score(args) => score::run(args, host, out).map(|()| true),
            Verb::Explain(args) => explain::run(args, host, out).map(|()| true),
            Verb::Review(args) => review::run(args, host, out),
            Verb::Report(args) => report::run(args, host, out).map(|()| true),
            Verb::Predict(args) => predict::run(args, host, out),
            Verb::Calibrate(args) => calibrate::run(args, host, out).map(|()| true),
            Verb::Suggest(args) => suggest::run(args, host, out).map(|()| true),
            Verb::Discover(args) => discover::run(args, host, out).map(|()| true),
            Verb::Judge(args) => judge::run(args, host, out).map(|()| true),
            Verb::Prove(args) => prove::run(args, host, out),
            Verb::Sorries(args) => sorries::run(args, host, out),
            Verb::Mcp(args) => mcp::run(args, host).map(|()| true),
            Verb::Reward(args) => reward::run(args, host, out),
            Verb::Hardness(args) => hardness::run(args, out),
            Verb::Ground(args) => ground::run(args, host, out),
            Verb::Dataset(args) => dataset::run(args, host, out).map(|()| true),
            Verb::Evaluate(args) => evaluate::run(args, host, out),
            Verb::Doctor(args) => doctor::run(args, host, out),
            Verb::Pairs(args) => pairs::run(args, host).map(|()| true),
            Verb::EditorSearch => {
                editor_proposals::run(host);
                Ok(true)
            }
        }
    }
}
