//! The first half of a round: draws contexts, gets candidates for each, and merges those that repeat.

use indexmap::IndexMap;
use interesting_base::parallel::in_parallel;
use interesting_base::progress::NoProgress;
use interesting_search::error::Error as SearchError;
use interesting_search::workers::Workers;
use interesting_search::{Finding, Plan, PromptContext, Proposals, Reason, Screened};
use rustc_hash::FxHashSet;

use super::contexts::{self, Pool};
use super::rounds::{Discovery, Part};
use super::run::{Candidate, Context, Fate, Round, Stage};
use crate::error::{Error, Result};

/// How many contexts the built-in proposers get at most, and how many seconds for each.
const CONTEXTS: usize = 4;
const SECONDS: u32 = 60;

/// How many functions a context is about, at most.
const FUNCTIONS: usize = 8;

/// How many statements a model proposes for a context, and how many it compares at once.
const STATEMENTS: usize = 10;
const COMPARED: usize = 40;

/// A context, and what is asked of it.
struct Job {
    context: Context,
    brief: PromptContext,
    count: usize,
    /// The seed of the request, if it is for a model.
    seed: Option<u32>,
}

/// `total` in `parts` that are as even as can be.
fn shares(total: usize, parts: usize) -> impl Iterator<Item = usize> {
    (0..parts.min(total)).map(move |part| (total + part) / parts.min(total))
}

impl Discovery<'_> {
    fn jobs(&self, workers: &Workers) -> Result<Vec<Job>> {
        let run = self.run();
        let (pool, settings) = (Pool::of(self.project, &run)?, &run.settings);
        let asked = self.effort.llm_candidates.unwrap_or(settings.candidates / 2);
        let asked = self.model(Part::Propose).map_or(0, |_| asked.min(settings.candidates));
        let own = shares(settings.candidates - asked, pool.contexts(settings).min(CONTEXTS));
        let asked = shares(asked, asked.div_ceil(STATEMENTS));
        let random = &mut settings.random(run.rounds.len(), "contexts");
        let mut jobs: Vec<Job> = Vec::new();
        for (count, is_asked) in
            own.map(|count| (count, false)).chain(asked.map(|count| (count, true)))
        {
            let premises = pool.draw(settings, random);
            let brief = workers.prompt_context(&contexts::names(&premises), FUNCTIONS)?;
            let premises = Vec::from_iter(premises.iter().map(|premise| premise.name.clone()));
            let mut functions = brief.functions.clone();
            functions.sort_unstable();
            // The built-in proposers would say the same again about the same functions.
            match jobs.iter_mut().find(|job| !is_asked && job.context.functions == functions) {
                Some(job) => job.count += count,
                None => {
                    let (context, seed) =
                        (Context { premises, functions }, is_asked.then(|| random.u32(..1 << 31)));
                    jobs.push(Job { context, brief, count, seed });
                }
            }
        }
        jobs.retain(|job| !job.context.functions.is_empty());
        if jobs.is_empty() {
            Err(Error::TooFew("function in the premises that were drawn"))
        } else {
            Ok(jobs)
        }
    }

    fn built_in(&self, workers: &Workers, job: &Job) -> Result<Vec<Screened>> {
        // What was passed over or left unproved gets another chance, now with more lemmas.
        let is_settled =
            |candidate: &&Candidate| !matches!(candidate.fate, Fate::Proved | Fate::Unproved);
        let settled = self
            .run()
            .rounds
            .iter()
            .flat_map(|r| &r.candidates)
            .filter(is_settled)
            .map(|c| c.key)
            .collect();
        let varied = job.brief.premises.iter().map(|premise| premise.name.clone()).collect();
        let plan = Plan { proposes: true, quota: job.count, settled, varied, ..Plan::TEST_ONLY };
        let mut report = match self.search(&job.brief.functions, SECONDS, plan).run(
            workers,
            &NoProgress,
            None,
        ) {
            Err(SearchError::Stopped(why)) => {
                (self.warn)(format!("{why}, so a context has no candidates."));
                return Ok(Vec::new());
            }
            report => report?,
        };
        report.notes.into_iter().for_each(self.warn);
        let covered = FxHashSet::from_iter(report.dropped.iter().map(|dropped| dropped.key));
        report.findings.retain(|finding| !covered.contains(&finding.key));
        Ok(report.findings.into_iter().map(Ok).chain(report.dropped.into_iter().map(Err)).collect())
    }

    fn candidates(&self, workers: &Workers, job: &Job) -> Result<Vec<Screened>> {
        let vetted = match self.client.zip(job.seed) {
            Some((client, seed)) => {
                let answer = Proposals::request(workers, client, &job.brief, job.count, seed)?;
                self.heard(answer)?.unwrap_or_default()
            }
            None => self.built_in(workers, job)?,
        };
        self.progress.step();
        Ok(vetted)
    }

    fn admit(
        &self,
        finding: Finding,
        context: usize,
        seen: &mut FxHashSet<String>,
    ) -> Result<Candidate> {
        let duplicate = self.library_context.duplicate(&finding.encoded, &NoProgress)?;
        let mut candidate = Candidate::open(finding, context);
        if let Some(theorem) = duplicate {
            candidate.drop_for(Reason::Known, theorem);
        } else if !seen.insert(candidate.statement.clone()) {
            candidate.drop_for(Reason::Redundant, "proposed before in this round");
            // The fate of the first says whether the statement may come again.
            candidate.key = 0;
        }
        Ok(candidate)
    }

    /// Has the model say which candidates repeat others. Those of a family are shown together.
    fn filter(&self, candidates: &mut [Candidate]) -> Result<()> {
        let Some(client) = self.model(Part::Filter) else { return Ok(()) };
        let mut families = IndexMap::<_, Vec<_>>::new();
        let mut open =
            Vec::from_iter(candidates.iter().enumerate().filter(|c| c.1.fate == Fate::Open));
        open.sort_by_key(|(_, candidate)| candidate.cost);
        for (index, candidate) in open {
            families.entry(&candidate.functions).or_default().push((index, &*candidate.statement));
        }
        let open = Vec::from_iter(families.into_values().flatten());
        let groups = Vec::from_iter(open.chunks(COMPARED));
        self.progress.stage("Filtering with the language model", groups.len());
        let repeats = in_parallel(client.parallel(), &groups, |group| -> Result<_> {
            let answer = client.filter(&Vec::from_iter(group.iter().map(|c| c.1)), self.progress);
            self.progress.step();
            let pairs = group.iter().zip(self.heard(answer)?.unwrap_or_default());
            let repeat = |(own, other): (&(usize, _), Option<_>)| {
                Some((own.0, String::from(group.get::<usize>(other?)?.1)))
            };
            Ok(Vec::from_iter(pairs.filter_map(repeat)))
        })?;
        for (index, other) in repeats.into_iter().flatten() {
            candidates[index]
                .drop_for(Reason::Redundant, format!("model-labelled as a variant of {other}"));
        }
        Ok(())
    }

    /// The next round, with its candidates.
    pub(super) fn propose(&self, workers: &Workers) -> Result<Round> {
        self.progress.stage("Drawing contexts", 0);
        let jobs = self.jobs(workers)?;
        self.progress.stage("Proposing (contexts)", jobs.len());
        let threads = CONTEXTS + self.model(Part::Propose).map_or(0, |client| client.parallel());
        let proposed = in_parallel(threads, &jobs, |job| self.candidates(workers, job))?;
        let (mut candidates, seen) = (Vec::new(), &mut FxHashSet::default());
        for (context, all) in proposed.into_iter().enumerate() {
            for vetted in all {
                candidates.push(match vetted {
                    Ok(finding) => self.admit(finding, context, seen)?,
                    Err(dropped) => Candidate::dropped(dropped, context),
                });
            }
        }
        self.filter(&mut candidates)?;
        Ok(Round {
            stage: Stage::Proposed,
            seconds: self.effort.seconds,
            model: self.client.map(|client| client.model().into()),
            contexts: jobs.into_iter().map(|job| job.context).collect(),
            candidates,
        })
    }
}
