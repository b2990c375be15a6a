//! A file whose text cannot be trusted, such as a coding agent's, in a worker of its own.

use std::sync::Arc;

use interesting_base::progress::{Progress, Quiet};
use interesting_predict::estimator::Estimator;
use interesting_scoring::module_name::{display, parse};
use interesting_scoring::source::FileHeader;
use interesting_search::Proposals;
use interesting_search::workers::{Limits, Unsaved, WorkerFile, WorkerPool, Workers};

use super::encoded::EncodedFile;
use super::linked::{LinkedFile, OpenFile};
use crate::error::Result;
use crate::snapshot::Snapshot;
use crate::suggest::{Subjects, SuggestRequest, Suggestions};

/// The text of one module, elaborated up to some place. Its worker stays warm between requests.
pub struct UnsavedFile {
    /// The file's imports.
    pub snapshot: Arc<Snapshot>,
    /// The path of the file's module.
    module: String,
    text: String,
    unsaved: Option<Unsaved>,
    pool: WorkerPool,
}

impl UnsavedFile {
    /// The paths of the modules that `text` imports.
    pub fn imports(text: &str) -> Vec<String> {
        FileHeader::of(text).imports.into_iter().map(parse).collect()
    }

    /// An empty file for the `module` at this path, whose imports `snapshot` has loaded.
    pub fn new(snapshot: Arc<Snapshot>, module: String) -> Self {
        let limits = Limits { processes: 1, ..snapshot.limits() };
        let pool = snapshot.worker_pool(WorkerFile::new(String::new()), limits);
        Self { snapshot, module, text: String::new(), unsaved: None, pool }
    }

    /// Replaces the text, whose header must stay the same. What differs from the `saved` source
    /// passes the guard. The commands that start before the byte `position` are elaborated, and the
    /// unchanged ones among them not again.
    pub fn set_text(&mut self, text: String, saved: &str, position: usize) {
        let saved = text.bytes().zip(saved.bytes()).take_while(|(new, old)| new == old).count();
        let unsaved = Unsaved { saved, position };
        if self.text != text || self.unsaved != Some(unsaved) {
            let options = self.snapshot.project().workspace.lean_options(&self.module);
            let file = WorkerFile::of_module(text.clone(), display(&self.module), options);
            self.pool.set_file(file.unsaved(unsaved).trusting(self.snapshot.trust.clone()));
            (self.text, self.unsaved) = (text, Some(unsaved));
        }
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The worker, whose jobs run after the last command that is elaborated.
    pub fn workers<'a>(&'a self, progress: &'a dyn Progress) -> Workers<'a> {
        self.pool.workers(progress)
    }

    /// Calls `work` with the elaborated part of the file, linked over its imports.
    pub fn with_linked<T>(
        &self,
        progress: &dyn Progress,
        work: impl FnOnce(&LinkedFile) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.workers(progress).encode_file()?;
        let EncodedFile { facts, statements, .. } = EncodedFile::decode(&bytes, true)?;
        let imports = &Self::imports(&self.text);
        let file = OpenFile { module: &self.module, imports, needed: &[], facts, statements };
        work(&self.snapshot.link_file(file, &Quiet(progress))?)
    }

    /// Searches for conjectures, and ranks them. Unless `request` names its subjects, they are the
    /// file's definitions. No language model is asked.
    pub fn suggest(
        &self,
        request: &SuggestRequest,
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Suggestions> {
        self.with_linked(progress, |file| {
            let names =
                if let Subjects::Named(names) = &request.subjects { &names[..] } else { &[] };
            let search = request.search(file.background(names)?);
            let on_report = &mut |report: &_| (request.on_report)(report);
            let report = Proposals::default().search(&self.workers(progress), search, on_report)?;
            let ranking = file.rank(&report.findings, request.top, model, progress)?;
            Ok(Suggestions::new(report, ranking, model.warnings()))
        })
    }
}
