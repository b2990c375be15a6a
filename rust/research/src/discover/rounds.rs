//! The loop over rounds, which runs the stages of each in order.

use interesting_llm::chat::Client;
use interesting_project::Project;
use interesting_scoring::module_name;
use interesting_search::workers::Workers;

use super::contexts::PremisePool;
use super::folder::Folder;
use super::options::Resources;
use super::run::{Run, Settings, Stage};
use super::state::Discovery;
use super::{invent, model_proofs, propose, prove};
use crate::error::Result;

/// A run with no rounds yet, on the chosen modules of `project`. Fails if a name in
/// [`Settings::about`] cannot be a subject.
pub fn new_run(project: &Project, settings: Settings) -> Result<Run> {
    project.scope().subjects(&settings.about)?;
    let imports = project.targets.roots().iter().map(|path| module_name::display(path)).collect();
    Ok(Run::new(project.targets.names.clone(), imports, settings))
}

/// Continues `run` in `folder` until it has `rounds` finished rounds, or is exhausted. `on_round`
/// is called after each.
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

/// Whether the run has stopped as exhausted, and has no better means now than it had then.
fn stays_exhausted(discovery: &Discovery) -> bool {
    let model = discovery.client.map(Client::model);
    discovery.run().rounds.last().is_some_and(|last| {
        let is_new_model = model.is_some() && model != last.model.as_deref();
        last.exhausted && discovery.options.seconds <= last.seconds && !is_new_model
    })
}

/// Whether each function among the premises has been in a context. Other definitions, such as
/// types, constants and instances, can never be, and only Lean tells them apart.
fn has_explored_every_function(discovery: &Discovery, workers: &Workers) -> Result<bool> {
    let premises = PremisePool::of(discovery.snapshot.project(), &discovery.run())?;
    let unexplored = discovery.run().unexplored(premises.definitions());
    Ok(workers.prompt_context(&unexplored, 1)?.functions.is_empty())
}

fn run_rounds(discovery: &Discovery, rounds: usize, on_round: &dyn Fn(&Run)) -> Result<()> {
    loop {
        let finished = discovery.run().finished().len();
        let is_between_rounds = finished == discovery.run().rounds.len();
        let is_over = finished >= rounds || stays_exhausted(discovery);
        let new = (is_between_rounds && !is_over).then(|| invent::invent(discovery)).transpose()?;
        // Starting the workers compiles the theorems, which must come before publishing them.
        let pool = discovery.worker_pool(new.as_ref().map_or(&[], |new| &new.definitions))?;
        let workers = pool.workers(discovery.progress);
        if is_between_rounds {
            discovery.publish(is_over)?;
        }
        if is_over {
            return Ok(());
        }
        if let Some(inventions) = new {
            let round = propose::next_round(discovery, &workers, inventions)?;
            discovery.update(|run| run.push(round))?;
        }
        let is_all_explored = has_explored_every_function(discovery, &workers)?;
        if discovery.run().rounds[finished].stage == Stage::Proposed {
            prove::prove_round(discovery, &workers)?;
        }
        drop(pool);
        model_proofs::prove_remaining(discovery)?;
        discovery.update(|run| {
            run.promote();
            run.rounds[finished].exhausted = is_all_explored && run.has_run_dry();
        })?;
        on_round(&discovery.run());
    }
}
