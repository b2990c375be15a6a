//! Why a project cannot be loaded or reviewed, and what to do next.

use std::path::PathBuf;

use interesting_base::text::{MAX_LISTED, did_you_mean, list};

use crate::formats::SUPPORTED_LEAN;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure in finding, reading or reviewing modules. Their names are as users type them.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("unknown module `{name}`.{}", did_you_mean(near))]
    UnknownModule { name: String, near: Vec<String> },
    #[error("not built: {}. Run `{}`.", list(.0), build_command(.0))]
    Unbuilt(Vec<String>),
    #[error(
        "the files of `{0}` are only in Lake's artifact cache. Set LAKE_RESTORE_ARTIFACTS=true, \
         and run `lake build` again."
    )]
    InArtifactCache(String),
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
        *SUPPORTED_LEAN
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
    /// A Lean program of this package cannot be built or started.
    #[error("{0}")]
    ProgramUnavailable(String),
    /// Lean cannot elaborate a statement.
    #[error("{0}")]
    Statement(String),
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
    #[error("this folder is in no Lake project. Run this in the folder of a lakefile.")]
    NoProject,
    #[error("`lake {command}` failed: {reason}")]
    Lake { command: String, reason: String },
    #[error("{0}. Name the modules to score, as in `lake exe interesting score Init`.")]
    NoTargets(String),
    #[error("no Lean toolchain is on LEAN_PATH. Run this through Lake: `lake exe interesting`.")]
    NoToolchain,
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}

impl Error {
    /// Whether `lake build` is the remedy.
    pub fn needs_build(&self) -> bool {
        matches!(self, Self::Stale(_) | Self::Unbuilt(_) | Self::Deleted(_))
    }
}

/// The command that builds `modules`, or the whole project if they are too many to list.
fn build_command(modules: &[String]) -> String {
    let named = if modules.len() <= MAX_LISTED { modules } else { &[] };
    named.iter().fold("lake build".to_owned(), |command, module| {
        if module.contains(['«', '\'']) {
            format!("{command} '+{}'", module.replace('\'', r"'\''"))
        } else {
            format!("{command} +{module}")
        }
    })
}
