//! Tests each theorem whose own proof has `sorry`, and tries to prove it.

use interesting_base::error::at_path;
use interesting_base::parallel::in_parallel;
use interesting_base::progress::{Progress, Quiet};
use interesting_scoring::facts::Flags;
use interesting_scoring::library::Node;
use interesting_scoring::scores;
use interesting_search::workers::{Limits, WorkerFile};
use interesting_search::{SorryOutcome, SorryStatus};
use serde::Serialize;

use crate::error::Result;
use crate::snapshot::Snapshot;

/// How hard each theorem is tried.
#[derive(Clone, Copy)]
pub struct SorriesRequest {
    /// The time limit of the search for one proof. With 0, theorems are only tested.
    pub seconds: u32,
    /// The seed of the test values.
    pub seed: u32,
}

/// A theorem whose own proof has `sorry`.
#[derive(Serialize)]
pub struct Sorry {
    /// The theorem's name.
    pub name: String,
    /// Its source file, if that was found.
    pub file: Option<String>,
    /// The line of its name, counted from 1.
    pub line: u32,
    /// What the test and the prover have made of it.
    #[serde(flatten)]
    pub outcome: SorryOutcome,
}

impl Snapshot {
    /// The theorems of the chosen modules whose own proof has `sorry`, by file and line.
    /// `on_examined` gets each as soon as it is done.
    pub fn sorries(
        &self,
        request: SorriesRequest,
        on_examined: &(dyn Fn(&Sorry) + Sync),
        progress: &dyn Progress,
    ) -> Result<Vec<Sorry>> {
        let library = self.project().library();
        let mut theorems = scores::theorems(library, &self.project().chosen, true);
        theorems.retain(|&node| library.declaration(node).flags.has(Flags::SORRY));
        if !theorems.is_empty() {
            let names = Vec::from_iter(theorems.iter().map(|&node| library.full_name(node)));
            let own = self.workers(progress).have_own_sorry(&names)?;
            theorems = theorems.into_iter().zip(own).filter(|pair| pair.1).map(|p| p.0).collect();
        }
        let module = |&node: &Node| library.path(library.module_of(node));
        theorems.sort_by_key(|node| (module(node), library.declaration(*node).line));

        progress.stage("Testing and proving", theorems.len());
        let modules = Vec::from_iter(theorems.chunk_by(|a, b| module(a) == module(b)));
        let examine =
            |theorems: &&[Node]| self.examine_module(theorems, request, on_examined, progress);
        Ok(in_parallel(self.limits().processes, &modules, examine)?.into_iter().flatten().collect())
    }

    /// Examines `theorems`, which are of one module, in a worker that elaborates its source.
    fn examine_module(
        &self,
        theorems: &[Node],
        SorriesRequest { seconds, seed }: SorriesRequest,
        on_examined: &dyn Fn(&Sorry),
        progress: &dyn Progress,
    ) -> Result<Vec<Sorry>> {
        let (project, library) = (self.project(), self.project().library());
        let id = library.module_of(theorems[0]);
        let files = &project.module(id).files;
        let mut pool = None;
        if let Some(source) = &files.source {
            let text = std::fs::read_to_string(source).map_err(at_path(source))?;
            let options = project.workspace.lean_options(&files.path);
            let file = WorkerFile::of_module(text, project.module_name(id).into(), options);
            pool = Some(self.worker_pool(file, Limits { processes: 1, ..self.limits() }));
        }
        let examine = |&node: &Node| {
            let (name, quiet) = (library.full_name(node), &Quiet(progress));
            let outcome = match &pool {
                Some(pool) => pool.workers(quiet).examine_sorry(name, seconds, seed)?,
                None => SorryOutcome::new(SorryStatus::Untested, "its source file is missing"),
            };
            progress.step();
            let (file, line) =
                (project.module_file(id).map(Into::into), library.declaration(node).line);
            let sorry = Sorry { name: library.name(node).into(), file, line, outcome };
            on_examined(&sorry);
            Ok(sorry)
        };
        theorems.iter().map(examine).collect()
    }
}
