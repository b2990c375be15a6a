//! One build of a project, with what its requests share.

use std::sync::{Arc, OnceLock};

use interesting_base::progress::Progress;
use interesting_predict::LibraryContext;
use interesting_project::Project;
use interesting_scoring::library::ModuleId;
use interesting_search::workers::{Limits, Trust, WorkerFile, WorkerPool, Workers};
use parking_lot::Mutex;

use crate::counted_imports::CountedImports;
use crate::view::View;

/// The context of a new statement. It takes a pass over the library, so it is made on first use.
type LazyContext<'a> = OnceLock<LibraryContext<'a>>;

self_cell::self_cell! {
    struct ProjectWithContext {
        owner: Project,
        #[not_covariant]
        dependent: LazyContext,
    }
}

/// A project as it was built at one time. The other modules of this crate add its requests.
pub struct Snapshot {
    project: ProjectWithContext,
    /// The workers that have imported the chosen modules. They stay warm between requests.
    pool: WorkerPool,
    pub(crate) trust: Trust,
    /// The imports of the file that was linked last.
    imports: Mutex<Option<Arc<CountedImports>>>,
}

impl Snapshot {
    pub(crate) fn new(project: Project, limits: Limits, trust: Trust) -> Self {
        let file = WorkerFile::importing(&project.targets.roots()).trusting(trust.clone());
        let pool = WorkerPool::new(&project.installation, &project.workspace, file, limits);
        Self {
            project: ProjectWithContext::new(project, |_| OnceLock::new()),
            pool,
            trust,
            imports: Mutex::default(),
        }
    }

    /// The imports of a file whose header has the modules `direct`.
    pub(crate) fn counted_imports(&self, direct: &[ModuleId]) -> Arc<CountedImports> {
        let known = self.imports.lock().clone().filter(|known| known.direct == direct);
        known.unwrap_or_else(|| {
            let fresh = Arc::new(CountedImports::new(self.project().library(), direct));
            Arc::clone(self.imports.lock().insert(fresh))
        })
    }

    /// The loaded modules.
    pub fn project(&self) -> &Project {
        self.project.borrow_owner()
    }

    /// What can be seen after importing the loaded modules.
    pub fn view(&self) -> View<'_> {
        let project = self.project();
        View { scope: project.scope(), counted: &project.all, users: project.users() }
    }

    /// The limits of the shared workers.
    pub fn limits(&self) -> Limits {
        self.pool.limits
    }

    /// The shared workers, which have imported the chosen modules.
    pub fn workers<'a>(&'a self, progress: &'a dyn Progress) -> Workers<'a> {
        self.pool.workers(progress)
    }

    /// A new pool of workers for `file`, for jobs that need more than the chosen modules.
    pub fn worker_pool(&self, file: WorkerFile, limits: Limits) -> WorkerPool {
        WorkerPool::new(&self.project().installation, &self.project().workspace, file, limits)
    }

    /// Calls `work` with what a statement can see after importing the loaded modules.
    pub fn with_context<T>(&self, work: impl FnOnce(&LibraryContext) -> T) -> T {
        self.project.with_dependent(|project, context| {
            work(context.get_or_init(|| LibraryContext::after_importing(project)))
        })
    }
}
