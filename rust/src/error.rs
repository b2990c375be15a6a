//! Everything that can go wrong, each with its cause and what to do next.

use std::io;
use std::path::PathBuf;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure that the user can act on. Module names are in the form that users type.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("unknown name `{name}`.{}", suggest(near))]
    UnknownName { name: String, near: Vec<String> },
    #[error("several modules declare `{name}`. Write one of {}.", list(choices))]
    AmbiguousName { name: String, choices: Vec<String> },
    #[error("`{0}` has no score: it was generated, or is part of another declaration.")]
    Generated(String),
    #[error("`{0}` is not a theorem.")]
    NoTheorem(String),
    #[error("unknown module `{name}`.{}", suggest(near))]
    UnknownModule { name: String, near: Vec<String> },
    #[error("not built: {}. Run `{}`.", list(.0), build_command(.0))]
    Unbuilt(Vec<String>),
    #[error("changed since the last build: {}. Run `{}`.", list(.0), build_command(.0))]
    Stale(Vec<String>),
    #[error(
        "`{importer}` was built against `{module}`, which no longer exists. \
         Correct the import, then run `lake build +{importer}`."
    )]
    MissingImport { module: String, importer: String },
    #[error(
        "`{0}` has no source any more: it was deleted or renamed. \
         Run `lake build` to rebuild what imported it."
    )]
    Deleted(String),
    #[error("the build of `{0}` imports itself. Run `lake build +{0}`.")]
    ImportCycle(String),
    #[error("`{0}` was rebuilt while it was being read. Try again when the build has ended.")]
    Rebuilding(String),
    #[error("rebuilt since this file imported it: {}. Restart the file.", list(.0))]
    ImportsRebuilt(Vec<String>),
    #[error(
        "no .ilean file records the citations of {}. Run `{}`, or take the premises from the \
         proof terms: `--premises term`, or `set_option interesting.premises \"term\"`.",
        list(.0),
        build_command(.0)
    )]
    NoIlean(Vec<String>),
    #[error("{} is damaged: {reason}. Delete it, then run `lake build`.", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error(
        "{} has .ilean version {found}, and this release of interesting reads version {known}. \
         It was made for Lean {}. Use a release that is nearer to this project's Lean.",
        path.display(),
        crate::project::our_lean()
    )]
    IleanVersion { path: PathBuf, found: u32, known: u32 },
    #[error("the source of `{0}` is not the text that it was built from. Run `lake build +{0}`.")]
    SourceMismatch(String),
    #[error("cannot read `{module}`: {reason}")]
    Extractor { module: String, reason: String },
    #[error(
        "this project uses Lean {theirs}, which cannot build the {role} of this release, made \
         for Lean {ours}. Use a release of interesting that is nearer to it. Lake said:\n{reason}"
    )]
    ForeignLean { role: &'static str, theirs: String, ours: &'static str, reason: String },
    #[error("{0}")]
    NoExtractor(String),
    #[error("git failed: {0}")]
    Git(String),
    #[error(
        "{} is in no git repository, so there is no base to compare with. Review a clone, or run \
         `git init` and commit the base.",
        .0.display()
    )]
    NoRepository(PathBuf),
    #[error(
        "this clone is shallow, and does not reach back to where it left `{0}`. Run \
         `git fetch --unshallow`, or on GitHub give actions/checkout `fetch-depth: 0`."
    )]
    Shallow(String),
    #[error(
        "git knows no commit `{0}`. Run `git fetch`, and name a branch that `git branch --all` \
         lists, such as `origin/main`."
    )]
    UnknownReference(String),
    #[error("`{0}` and HEAD have no commit in common. Name the branch that this one started from.")]
    Unrelated(String),
    #[error("{} is no output of `review --format json`: {reason}", path.display())]
    NoReview { path: PathBuf, reason: String },
    #[error("{0}")]
    Statement(String),
    #[error("{0}")]
    Search(String),
    #[error("{0}")]
    Paper(String),
    #[error("{0}")]
    Stopped(String),
    #[error("{}: {reason}", folder.display())]
    Run { folder: PathBuf, reason: String },
    #[error("cannot use the model in {folder}: {reason}")]
    Model { folder: String, reason: String },
    #[error("cannot predict with the provider `{provider}`: {reason}.")]
    Provider { provider: &'static str, reason: String },
    #[error("cannot read statements from {file}: {reason}.")]
    Unreadable { file: String, reason: String },
    #[error("cannot use {file} as a reference set: {reason}.")]
    Reference { file: String, reason: String },
    #[error(
        "there are more than {} statements, which is the limit. Score fewer at a time.",
        crate::hardness::input::MOST_STATEMENTS
    )]
    TooManyStatements,
    #[error("cannot embed the text: {0}")]
    Embedder(String),
    #[error(
        "cannot download {name} from {origin}: {reason}. Try again, set HF_ENDPOINT to a mirror, \
         or name a copy of the model with `--embedder FOLDER`."
    )]
    Download { name: String, origin: String, reason: String },
    #[error("{variable} {problem}.")]
    Setting { variable: &'static str, problem: String },
    #[error("these modules have no {0}. Name more of them.")]
    TooFew(&'static str),
    #[error(
        "no set of premises falls into the `validation` part. Name more modules, try another \
         `--seed`, or do without: `--validation-sets 0`."
    )]
    NoValidationSet,
    #[error("this folder is in no Lake project. Run this in the folder of a lakefile.")]
    NoProject,
    #[error("`lake {command}` failed: {reason}")]
    Lake { command: String, reason: String },
    #[error("{0}. Name the modules to score, as in `lake exe interesting score Init`.")]
    NoTargets(String),
    #[error("no Lean toolchain is on LEAN_PATH. Run this through Lake: `lake exe interesting`.")]
    NoToolchain,
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("`{option}` would replace {}, which {reason}", path.display())]
    WouldOverwrite { option: &'static str, path: PathBuf, reason: String },
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error(
        "these modules hold more than {0} constants, which is the limit. Score fewer at a time."
    )]
    TooLarge(usize),
    #[error("cancelled")]
    Cancelled,
    #[error("internal error: {0}. Please report it.")]
    Internal(String),
}

impl Error {
    /// A fault of this program's own.
    pub fn internal(error: impl std::fmt::Display) -> Self {
        Self::Internal(error.to_string())
    }

    /// Attaches the path to an I/O error.
    pub fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        let path = path.into();
        |source| Self::File { path, source }
    }
}

const LISTED: usize = 5;

/// The first few of `names`, quoted, and how many more there are.
pub fn list(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
    match names.len() - quoted.len() {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}

fn suggest(near: &[String]) -> String {
    if near.is_empty() { String::new() } else { format!(" Did you mean {}?", list(near)) }
}

fn build_command(modules: &[String]) -> String {
    let named = if modules.len() <= LISTED { modules } else { &[] };
    named.iter().fold("lake build".to_owned(), |command, module| {
        if module.contains(['«', '\'']) {
            format!("{command} '+{}'", module.replace('\'', r"'\''"))
        } else {
            format!("{command} +{module}")
        }
    })
}
