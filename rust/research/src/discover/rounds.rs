//! The loop over rounds, which runs the stages of each in order.

use interesting_project::Project;
use interesting_scoring::module_name;

use super::folder::Folder;
use super::options::Resources;
use super::run::{Run, Settings, Stage};
use super::state::Discovery;
use super::{model_proofs, propose, prove};
use crate::error::Result;

/// A run with no rounds yet, on the chosen modules of `project`. Fails if a name in
/// [`Settings::about`] cannot be a subject.
pub fn new_run(project: &Project, settings: Settings) -> Result<Run> {
    project.scope().subjects(&settings.about)?;
    let imports = project.targets.roots().iter().map(|path| module_name::display(path)).collect();
    Ok(Run::new(project.targets.names.clone(), imports, settings))
}

/// Continues `run` in `folder` until it has `rounds` finished rounds. `on_round` is called after
/// each.
pub fn discover(
    resources: Resources,
    folder: Folder,
    mut run: Run,
    rounds: usize,
    on_round: &dyn Fn(&Run),
) -> Result<Run> {
    run.planned_rounds = rounds;
    resources.snapshot.with_context(|library_context| {
        let discovery = Discovery::new(resources, library_context, folder, run);
        run_rounds(&discovery, rounds, on_round)?;
        Ok(discovery.into_run())
    })
}

fn run_rounds(discovery: &Discovery, rounds: usize, on_round: &dyn Fn(&Run)) -> Result<()> {
    loop {
        let finished = discovery.run().finished().len();
        let is_between_rounds = finished == discovery.run().rounds.len();
        // Starting the workers compiles the theorems, which must come before publishing them.
        let pool = discovery.worker_pool()?;
        let workers = pool.workers(discovery.progress);
        if is_between_rounds {
            discovery.publish(finished >= rounds)?;
        }
        if finished >= rounds {
            return Ok(());
        }
        if is_between_rounds {
            let round = propose::next_round(discovery, &workers)?;
            discovery.update(|run| run.rounds.push(round))?;
        }
        if discovery.run().rounds[finished].stage == Stage::Proposed {
            prove::prove_round(discovery, &workers)?;
        }
        drop(pool);
        model_proofs::prove_remaining(discovery)?;
        discovery.update(Run::promote)?;
        on_round(&discovery.run());
    }
}
