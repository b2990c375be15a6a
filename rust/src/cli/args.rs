//! The verbs and their options, which are also the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::discover::Discover;
use super::ground::Ground;
use super::hardness::Hardness;
use super::judge::Runs;
use super::model_args::{Dataset, Evaluate, Predict};
use super::prove::Prove;
use super::reward::Reward;
use super::suggest::Suggest;
use crate::facts::Premises;
use crate::links;
use crate::review::Kind;
use crate::scores::Column;

/// Which theorems matter? Those that are short to state and long to prove.
///
/// I = 100 · V / L. V counts the lines of a proof and of all the lemmas under it, and L the
/// characters of a statement and of all the definitions under it.
#[derive(Parser)]
#[command(
    name = "interesting",
    bin_name = "lake exe interesting",
    version,
    after_help = "\
Examples:
  lake exe interesting score                       Rank this project's theorems
  lake exe interesting score Init Std --top 10     Rank the library that comes with Lean
  lake exe interesting explain Nat.gcd_mul_lcm     Show where one score comes from
  lake exe interesting review --base origin/main   Review this branch
  lake exe interesting report                      Show the project in pictures
  lake exe interesting predict --statement '…'     Guess how long a proof would be
  lake exe interesting suggest --about rev         Find laws worth proving
  lake exe interesting discover --out found        Grow a library of new theorems
  lake exe interesting doctor                      Check the installation"
)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Rank the theorems of built modules
    #[command(after_help = "\
Examples:
  lake exe interesting score --given-upstream          This project's own work
  lake exe interesting score Mathlib.NumberTheory      The built modules in a folder
  lake exe interesting score Init --sort utility       What the rest leans on
  lake exe interesting score Init --reverse --top 50   The bottom of the ranking
  lake exe interesting score --format csv > scores.csv")]
    Score(Score),
    /// Show, term by term, how a theorem's V and L add up
    #[command(after_help = "\
Examples:
  lake exe interesting explain Nat.gcd_mul_lcm
  lake exe interesting explain Nat.gcd_mul_lcm Init --given Nat.gcd_dvd_left")]
    Explain(Explain),
    /// List the theorems that a branch adds, changes and removes, and what to look at in them
    #[command(after_help = "\
Examples:
  lake exe interesting review --base origin/main
  lake exe interesting review --base main --fail-on sorry,duplicate
  lake exe interesting review --base HEAD~3 --format markdown")]
    Review(Review),
    /// Write one HTML page with the ranking, its plots and the premise graph
    #[command(after_help = "\
Examples:
  lake exe interesting report
  lake exe interesting report Init Std --out core.html")]
    Report(Report),
    /// Predict V for statements that have no proof
    #[command(after_help = "\
Examples:
  lake exe interesting predict Std --statement '∀ a b : Nat, a.gcd b * a.lcm b = b * a'
  lake exe interesting predict --statement '∀ n, f n ≤ g n' --given f_mono
  lake exe interesting predict --batch statements.jsonl > predictions.jsonl")]
    Predict(Predict),
    /// Find new laws about definitions, test them, and prove those that automation can
    #[command(after_help = "\
Examples:
  lake exe interesting suggest MyLib.Tree
  lake exe interesting suggest MyLib --about rev --about app --seconds 120
  lake exe interesting suggest MyLib.Tree --format lean >> MyLib/Tree.lean")]
    Suggest(Suggest),
    /// Grow a verified library: conjecture, prove, keep the most interesting, and build on those
    #[command(after_help = "\
Examples:
  lake exe interesting discover MyLib.Tree --rounds 3 --out trees
  lake exe interesting discover Std --about List.zipWith --rule random --out zips")]
    Discover(Discover),
    /// Say how new the theorems of `discover` are, and with a language model, how good and how varied
    #[command(after_help = "\
Examples:
  lake exe interesting judge trees
  lake exe interesting judge by-interest by-length --format json")]
    Judge(Runs),
    /// Prove statements, or check proofs of them, one line of JSON for each
    #[command(after_help = "\
Examples:
  lake exe interesting prove MyLib < statements.jsonl > proofs.jsonl")]
    Prove(Prove),
    /// Reward a conjecturer's statements in training, one line of JSON for each
    #[command(after_help = "\
Examples:
  lake exe interesting reward Std < proposals.jsonl > rewards.jsonl")]
    Reward(Reward),
    /// Place conjectures in prose among known ones, and draw a map of them
    #[command(after_help = "\
Examples:
  lake exe interesting hardness conjectures.md --map map.html
  lake exe interesting hardness --statement 'Infinitely many primes have the form 2^p - 1.'
  lake exe interesting hardness mine.csv --reference graph-theory.csv --format json")]
    Hardness(Hardness),
    /// Say which theorems a paper stands on, and with a language model, what might be proved next
    #[command(after_help = "\
Examples:
  lake exe interesting ground Mathlib.NumberTheory --paper arXiv:2106.15928
  lake exe interesting ground Std --title '…' --abstract '…' --references refs.bib
  lake exe interesting ground --paper mykey --references refs.bib --offline --format json")]
    Ground(Ground),
    /// Write examples of V given premises, made by unfolding a library's proofs
    #[command(after_help = "\
Examples:
  lake exe interesting dataset Init Std --out core.jsonl
  lake exe interesting dataset --split-by module --groups 1000
  lake exe interesting dataset Init Std --premise-sets --out sets.jsonl")]
    Dataset(Dataset),
    /// Measure the model's predictions against a library's real proofs, beside baselines
    #[command(after_help = "\
Examples:
  lake exe interesting evaluate Init Std --split-by module --plot calibration.html
  lake exe interesting evaluate --model my-model --no-baselines
  lake exe interesting evaluate Init --no-baselines --provider webgpu --compare embedded
  lake exe interesting evaluate Mathlib --pool papers.jsonl --cutoff 2023")]
    Evaluate(Evaluate),
    /// Say what is installed, what is missing, and how to fix it
    Doctor(Doctor),
}

/// What is loaded.
#[derive(Args)]
pub struct Loading {
    /// A module, with those under its name that it imports, or a folder of built modules
    /// [default: the project's default targets]
    #[arg(value_name = "MODULE")]
    pub modules: Vec<String>,
    /// What counts as a premise
    #[arg(long, value_enum, value_name = "VIEW", default_value = "cited")]
    pub premises: Premises,
    /// List deprecated theorems too
    #[arg(long)]
    pub deprecated: bool,
    /// Neither read nor write the cache in .lake/interesting
    #[arg(long)]
    pub no_cache: bool,
}

/// What is loaded, and how it is scored.
#[derive(Args)]
pub struct Scoring {
    #[command(flatten)]
    pub loading: Loading,
    /// Take this theorem or definition as known, at no cost; may be repeated
    #[arg(long, value_name = "NAME")]
    pub given: Vec<String>,
    /// Take all of the other packages, and Lean's own library, as known
    #[arg(long)]
    pub given_upstream: bool,
}

#[derive(Args)]
pub struct Score {
    #[command(flatten)]
    pub scoring: Scoring,
    /// List only the first N [default: 30 in a table, all in JSON and CSV]
    #[arg(long, value_name = "N", conflicts_with = "all")]
    pub top: Option<usize>,
    /// List every theorem
    #[arg(long)]
    pub all: bool,
    /// The column to sort by: numbers from high to low, text from A to Z
    #[arg(
        long,
        value_enum,
        value_name = "COLUMN",
        default_value = "interestingness",
        ignore_case = true
    )]
    pub sort: Column,
    /// Turn the order around
    #[arg(long)]
    pub reverse: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    pub format: ListFormat,
}

#[derive(Args)]
pub struct Explain {
    /// A theorem or definition; write MODULE:NAME if several modules declare it
    pub name: String,
    #[command(flatten)]
    pub scoring: Scoring,
    /// Show N terms of each sum in the table, and the rest as one
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Args)]
pub struct Review {
    /// The branch or commit to compare with, at its merge base with HEAD
    #[arg(long, value_name = "REF", required_unless_present = "from")]
    pub base: Option<String>,
    #[command(flatten)]
    pub loading: Loading,
    /// Exit with 1 if there is a finding of these kinds, separated by commas
    #[arg(long, value_enum, value_name = "KINDS", value_delimiter = ',')]
    pub fail_on: Vec<Kind>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    pub format: ReviewFormat,
    /// Show a review that was saved with `--format json`; this needs no project
    #[arg(long, value_name = "FILE", conflicts_with_all = ["base", "modules"])]
    pub from: Option<PathBuf>,
    /// In Markdown, link to the repository's files under this address
    #[arg(long, value_name = "URL", value_parser = links::parse_base)]
    pub source_url: Option<String>,
}

#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    pub scoring: Scoring,
    /// The file to write, or - for the standard output
    #[arg(long, short, value_name = "FILE", default_value = "interesting.html")]
    pub out: PathBuf,
    /// Link to the project's files under this address [default: GitHub if it has them, else the disk]
    #[arg(long, value_name = "URL", value_parser = links::parse_base)]
    pub source_url: Option<String>,
}

#[derive(Args)]
pub struct Doctor {
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReviewFormat {
    Table,
    Json,
    Markdown,
    /// Workflow commands that annotate the diff
    Github,
    Sarif,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
}
