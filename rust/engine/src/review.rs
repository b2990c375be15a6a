//! Reviews what a branch does to the theorems of the chosen modules.

use std::collections::BTreeSet;

use interesting_base::parallel::in_parallel;
use interesting_base::progress::{Progress, Quiet};
use interesting_project::Project;
use interesting_project::error::Error::NoProject;
use interesting_project::programs::SEARCHER;
use interesting_project::review::{self, Base, Evidence, Finding, Review, Touched};
use interesting_scoring::record::Record;
use interesting_search::Flaws;
use interesting_search::workers::{Limits, WorkerFile};

use crate::error::Result;
use crate::snapshot::Snapshot;

/// How many theorems make it worth while to start one more Lean process.
const THEOREMS_PER_PROCESS: usize = 50;

/// What to compare the project with.
pub struct ReviewRequest {
    /// The commit, from [`Base::find`].
    pub base: Base,
    /// Whether deprecated theorems are listed too.
    pub deprecated: bool,
    /// Whether to look for the kinds of finding that need Lean.
    pub lean: LeanChecks,
}

/// When a review looks for the kinds of finding that need Lean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LeanChecks {
    /// It does not.
    Never,
    /// Unless the worker would first have to be built for the project's Lean, which takes minutes.
    IfBuilt,
    /// Even then.
    Always,
}

impl Snapshot {
    /// The theorems that differ from the base, and the findings about them.
    pub fn review(
        &self,
        request: ReviewRequest,
        progress: &dyn Progress,
    ) -> Result<Review<Record<'_>>> {
        let root = self.project().workspace.root.as_ref().ok_or(NoProject)?;
        let (mut review, touched) =
            review::review(self.project(), root, request.base, request.deprecated, progress)?;
        let Project { installation, workspace, .. } = self.project();
        if request.lean == LeanChecks::IfBuilt
            && !touched.is_empty()
            && !installation.is_built(SEARCHER, workspace)
        {
            review.warnings.push(
                "Lean did not check the theorems, since the worker is not yet built for this project's \
                 Lean. `--fail-on false` has it built, once.".into(),
            );
        } else if request.lean != LeanChecks::Never {
            let (findings, warnings) = self.check_in_lean(&touched, progress);
            progress.check_cancelled()?;
            review.add_findings(findings);
            review.checked_in_lean = warnings.is_empty();
            review.warnings.extend(warnings);
        }
        Ok(review)
    }

    /// The flaws of the `touched` theorems, and a warning for each that could not be checked. The
    /// rest of a review does not depend on Lean, so no failure here ends it.
    fn check_in_lean(
        &self,
        touched: &[Touched],
        progress: &dyn Progress,
    ) -> (Vec<Finding>, Vec<String>) {
        if touched.is_empty() {
            return Default::default();
        }
        let (project, library) = (self.project(), self.project().library());
        progress.stage("Checking statements", touched.len());
        let modules = BTreeSet::from_iter(touched.iter().map(|t| library.module_of(t.node)));
        let paths = Vec::from_iter(modules.into_iter().map(|id| library.path(id).to_owned()));
        let processes = self.limits().processes.min(touched.len().div_ceil(THEOREMS_PER_PROCESS));
        let pool =
            self.worker_pool(WorkerFile::importing(&paths), Limits { processes, ..self.limits() });
        let quiet = Quiet(progress);
        let workers = pool.workers(&quiet);
        let check = |&Touched { node, is_new }: &Touched| {
            progress.check_cancelled()?;
            let flaws = workers.find_flaws(library.full_name(node), is_new);
            progress.step();
            Ok(flaws)
        };
        let checked = match workers.warm_up().and_then(|_| in_parallel(processes, touched, check)) {
            Ok(checked) => checked,
            Err(why) => {
                return (Vec::new(), vec![format!("Lean did not check the theorems: {why}")]);
            }
        };
        let (mut findings, mut warnings) = (Vec::new(), Vec::new());
        for (&Touched { node, .. }, flaws) in touched.iter().zip(checked) {
            match flaws {
                Ok(flaws) => findings
                    .extend(evidence(flaws).map(|found| Finding::about(project, node, found))),
                Err(why) => {
                    warnings.push(format!("Lean did not check `{}`: {why}", library.name(node)))
                }
            }
        }
        (findings, warnings)
    }
}

/// The evidence for the worst of `flaws`, if there is any.
fn evidence(Flaws { counterexample, contradiction, unused }: Flaws) -> Option<Evidence> {
    (counterexample.map(|counterexample| Evidence::False { counterexample }))
        .or(contradiction.map(|tactic| Evidence::Vacuous { tactic }))
        .or((!unused.is_empty()).then_some(Evidence::UnusedHypothesis { hypotheses: unused }))
}
