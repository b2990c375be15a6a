//! Reviews what a branch does to the theorems of the chosen modules.

use interesting_base::parallel::in_parallel;
use interesting_base::progress::{Progress, Quiet};
use interesting_project::error::Error::NoProject;
use interesting_project::review::{self, Base, Evidence, Finding, Review, Touched};
use interesting_scoring::record::Record;
use interesting_search::Flaws;
use interesting_search::error::Error::{Stopped, Worker};
use parking_lot::Mutex;

use crate::error::{Error, Result};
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
    pub runs_lean: bool,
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
        if request.runs_lean {
            self.check_in_lean(&touched, &mut review, progress)?;
        }
        Ok(review)
    }

    /// Adds the flaws of the `touched` theorems to `review`, and a warning for what was not checked.
    fn check_in_lean(
        &self,
        touched: &[Touched],
        review: &mut Review<Record>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let (project, library) = (self.project(), self.project().library());
        progress.stage("Checking statements", touched.len());
        let given_up = Mutex::new(Vec::new());
        let check = |&Touched { node, is_new }: &Touched| {
            let flaws = self.workers(&Quiet(progress)).find_flaws(library.full_name(node), is_new);
            progress.step();
            match flaws {
                Ok(flaws) => Ok(evidence(flaws).map(|found| Finding::about(project, node, found))),
                Err(Stopped(why)) => {
                    given_up
                        .lock()
                        .push(format!("Lean did not check `{}`: {why}", library.name(node)));
                    Ok(None)
                }
                Err(error) => Err(error),
            }
        };
        let processes = self.limits().processes.min(touched.len().div_ceil(THEOREMS_PER_PROCESS));
        match in_parallel(processes, touched, check) {
            Ok(findings) => review.add_findings(findings.into_iter().flatten()),
            Err(Worker(why)) => {
                given_up.lock().push(format!("Lean did not check the theorems: {why}"))
            }
            Err(error) => return Err(Error::from(error)),
        }
        review.checked_in_lean = given_up.lock().is_empty();
        review.warnings.extend(given_up.into_inner());
        Ok(())
    }
}

/// The evidence for the worst of `flaws`, if there is any.
fn evidence(Flaws { counterexample, contradiction, unused }: Flaws) -> Option<Evidence> {
    (counterexample.map(|counterexample| Evidence::False { counterexample }))
        .or(contradiction.map(|tactic| Evidence::Vacuous { tactic }))
        .or((!unused.is_empty()).then_some(Evidence::UnusedHypothesis { hypotheses: unused }))
}
