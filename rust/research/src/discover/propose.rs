//! The first stage of a round: draws contexts, gets candidates for each, and drops duplicates.

use indexmap::IndexMap;
use interesting_base::parallel::in_parallel;
use interesting_base::progress::NoProgress;
use interesting_search::error::Error as SearchError;
use interesting_search::workers::Workers;
use interesting_search::{
    Finding, Offer, Plan, PromptContext, Proposals, Reason, Screened, assess,
};
use rustc_hash::FxHashSet;

use super::contexts::{self, MAX_FUNCTIONS, PremisePool};
use super::invent::Inventions;
use super::options::Part;
use super::run::{Candidate, Context, Round, Stage, Status};
use super::state::Discovery;
use crate::error::{Error, Result};

/// The maximum number of contexts for the built-in proposers in one round.
const MAX_BUILT_IN_CONTEXTS: usize = 4;

/// The built-in proposers' time limit for one context.
const SECONDS_PER_CONTEXT: u32 = 60;

/// The laws about a round's new definitions get the built-in proposers' candidates divided by this.
const NEW_DEFINITIONS_SHARE: usize = 2;

/// The maximum number of statements that the language model is asked to propose for one context.
const STATEMENTS_PER_REQUEST: usize = 10;

/// The maximum number of statements that the language model compares in one request.
const STATEMENTS_PER_COMPARISON: usize = 40;

/// The seeds of requests to the language model fit in a signed 32-bit integer.
const MODEL_SEED_LIMIT: u32 = 1 << 31;

/// A request for candidates about one context.
struct Job {
    context: Context,
    /// The context's declarations, printed.
    printed: PromptContext,
    /// How many candidates are wanted.
    count: usize,
    /// The seed of the request to the language model, or `None` for the built-in proposers.
    model_seed: Option<u32>,
    /// Candidates that are examined beside those of the built-in proposers.
    offers: Vec<Offer>,
    /// The functions of which each candidate must mention one.
    required: Vec<String>,
}

/// The next round of the run, with its contexts and its candidates.
pub fn next_round(
    discovery: &Discovery,
    workers: &Workers,
    inventions: Inventions,
) -> Result<Round> {
    discovery.progress.stage("Drawing contexts", 0);
    let jobs = draw_jobs(discovery, workers, &inventions)?;
    discovery.progress.stage("Proposing (contexts)", jobs.len());
    let model_threads = discovery.model_for(Part::Propose).map_or(0, |client| client.parallel());
    let threads = MAX_BUILT_IN_CONTEXTS + model_threads;
    let by_context = in_parallel(threads, &jobs, |job| run_job(discovery, workers, job))?;
    let (mut candidates, seen) = (Vec::new(), &mut FxHashSet::default());
    for (context, proposals) in by_context.into_iter().enumerate() {
        for screened in proposals {
            candidates.push(match screened {
                Ok(finding) => new_candidate(discovery, finding, context, seen)?,
                Err(dropped) => Candidate::dropped(dropped, context),
            });
        }
    }
    drop_variants(discovery, &mut candidates)?;
    Ok(Round {
        stage: Stage::Proposed,
        seconds: discovery.options.seconds,
        model: discovery.client.map(|client| client.model().into()),
        contexts: jobs.into_iter().map(|job| job.context).collect(),
        candidates,
        definitions: inventions.definitions,
        exhausted: false,
    })
}

/// Splits `total` into at most `parts` positive numbers that differ by at most 1.
fn split_evenly(total: usize, parts: usize) -> impl Iterator<Item = usize> {
    (0..parts.min(total)).map(move |part| (total + part) / parts.min(total))
}

/// Draws the contexts of the next round, and divides its candidates among them.
fn draw_jobs(
    discovery: &Discovery,
    workers: &Workers,
    inventions: &Inventions,
) -> Result<Vec<Job>> {
    let run = discovery.run();
    let (pool, settings) = (PremisePool::of(discovery.snapshot.project(), &run)?, &run.settings);
    let wanted = discovery.options.model_candidates.unwrap_or(settings.candidates / 2);
    let from_model =
        discovery.model_for(Part::Propose).map_or(0, |_| wanted.min(settings.candidates));
    let built_in_contexts = pool.contexts_to_cover(settings).min(MAX_BUILT_IN_CONTEXTS);
    let built_in = settings.candidates - from_model;
    let for_new =
        if inventions.definitions.is_empty() { 0 } else { built_in / NEW_DEFINITIONS_SHARE };
    let built_in_counts = split_evenly(built_in - for_new, built_in_contexts);
    let model_counts = split_evenly(from_model, from_model.div_ceil(STATEMENTS_PER_REQUEST));
    let counts = built_in_counts.map(|count| (count, false));
    let counts = counts.chain(model_counts.map(|count| (count, true)));

    let rng = &mut settings.rng(run.rounds.len(), "contexts");
    let mut jobs: Vec<Job> = Vec::new();
    for (count, is_for_model) in counts {
        let premises = pool.draw(settings, rng);
        let printed = workers.prompt_context(&contexts::names(&premises), MAX_FUNCTIONS)?;
        let premises = Vec::from_iter(premises.iter().map(|premise| premise.name.clone()));
        let mut functions = printed.functions.clone();
        functions.sort_unstable();
        // The built-in proposers would repeat themselves on the same functions.
        match jobs.iter_mut().find(|job| !is_for_model && job.context.functions == functions) {
            Some(job) => job.count += count,
            None => {
                let model_seed = is_for_model.then(|| rng.u32(..MODEL_SEED_LIMIT));
                let context = Context { premises, functions };
                let (offers, required) = (Vec::new(), context.functions.clone());
                jobs.push(Job { context, printed, count, model_seed, offers, required });
            }
        }
    }
    jobs.retain(|job| !job.context.functions.is_empty());
    if let Some(first) = jobs.iter_mut().find(|job| job.model_seed.is_none()) {
        first.offers = run.stuck_goals();
    }
    if for_new > 0 {
        jobs.push(job_for_inventions(workers, inventions, for_new)?);
    }
    if jobs.is_empty() {
        Err(Error::TooFew("function in the premises that were drawn"))
    } else {
        Ok(jobs)
    }
}

/// The request for `count` candidates about the new definitions.
fn job_for_inventions(workers: &Workers, inventions: &Inventions, count: usize) -> Result<Job> {
    let required = Vec::from_iter(inventions.definitions.iter().map(|d| d.name.clone()));
    let names = Vec::from_iter(required.iter().chain(&inventions.sources).map(String::as_str));
    let printed = workers.prompt_context(&names, MAX_FUNCTIONS.max(required.len()))?;
    let mut functions = printed.functions.clone();
    functions.sort_unstable();
    let context = Context { premises: printed.functions.clone(), functions };
    Ok(Job { context, printed, count, model_seed: None, offers: inventions.laws.clone(), required })
}

fn run_job(discovery: &Discovery, workers: &Workers, job: &Job) -> Result<Vec<Screened>> {
    let screened = match discovery.client.zip(job.model_seed) {
        Some((client, seed)) => {
            let answer = Proposals::request(workers, client, &job.printed, job.count, seed)?;
            discovery.usable_answer(answer)?.unwrap_or_default()
        }
        None => run_built_in_proposers(discovery, workers, job)?,
    };
    discovery.progress.step();
    Ok(screened)
}

fn run_built_in_proposers(
    discovery: &Discovery,
    workers: &Workers,
    job: &Job,
) -> Result<Vec<Screened>> {
    let settled = discovery.run().settled_keys();
    let varied = job.printed.premises.iter().map(|premise| premise.name.clone()).collect();
    let (offers, required, quota) = (job.offers.clone(), job.required.clone(), job.count);
    let plan = Plan { proposes: true, quota, settled, varied, offers, required, ..Plan::TEST_ONLY };
    let request = discovery.search_request(&job.printed.functions, SECONDS_PER_CONTEXT, plan);
    let mut report = match request.run(workers, &NoProgress, None) {
        Err(SearchError::Stopped(why)) => {
            discovery.warn(format!("{why}, so a context has no candidates."));
            return Ok(Vec::new());
        }
        report => report?,
    };
    report.notes.into_iter().for_each(|note| discovery.warn(note));
    let dropped_keys = FxHashSet::from_iter(report.dropped.iter().map(|dropped| dropped.key));
    report.findings.retain(|finding| !dropped_keys.contains(&finding.key));
    Ok(report.findings.into_iter().map(Ok).chain(report.dropped.into_iter().map(Err)).collect())
}

/// The candidate for `finding`, marked as dropped if its statement is in the library or was already
/// `seen` in this round.
fn new_candidate(
    discovery: &Discovery,
    finding: Finding,
    context: usize,
    seen: &mut FxHashSet<String>,
) -> Result<Candidate> {
    let assessed = assess(discovery.library_context, discovery.estimator, &finding, &NoProgress)?;
    let mut candidate = Candidate::open(finding, context);
    candidate.predicted_interestingness = assessed.as_ref().ok().map(|s| s.interestingness);
    if let Err(theorem) = assessed {
        candidate.drop_for(Reason::Known, theorem);
    } else if !seen.insert(candidate.statement.clone()) {
        candidate.drop_for(Reason::Redundant, "proposed before in this round");
        // Only the first copy's status decides whether the statement may be proposed again.
        candidate.key = 0;
    }
    Ok(candidate)
}

/// Drops the candidates that the language model labels as variants of others. Candidates about the
/// same functions are shown next to each other.
fn drop_variants(discovery: &Discovery, candidates: &mut [Candidate]) -> Result<()> {
    let Some(client) = discovery.model_for(Part::Filter) else { return Ok(()) };
    let mut open = Vec::from_iter(0..candidates.len());
    open.retain(|&index| candidates[index].status == Status::Open);
    open.sort_by_key(|&index| candidates[index].cost);
    let mut families = IndexMap::<_, Vec<_>>::new();
    for index in open {
        families.entry(&candidates[index].functions).or_default().push(index);
    }
    let open = Vec::from_iter(families.into_values().flatten());
    let groups = Vec::from_iter(open.chunks(STATEMENTS_PER_COMPARISON));
    discovery.progress.stage("Filtering with the language model", groups.len());
    let variants = in_parallel(client.parallel(), &groups, |group| -> Result<_> {
        let statements = Vec::from_iter(group.iter().map(|&index| &*candidates[index].statement));
        let answer = client.filter(&statements, discovery.progress);
        discovery.progress.step();
        let originals = discovery.usable_answer(answer)?.unwrap_or_default();
        let variant = |(&index, original): (&usize, Option<usize>)| {
            Some((index, String::from(*statements.get(original?)?)))
        };
        Ok(Vec::from_iter(group.iter().zip(originals).filter_map(variant)))
    })?;
    for (index, original) in variants.into_iter().flatten() {
        let detail = format!("model-labelled as a variant of {original}");
        candidates[index].drop_for(Reason::Redundant, detail);
    }
    Ok(())
}
