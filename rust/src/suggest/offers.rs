//! Gets statements from a language model. Each is vetted alone, so that one which ends its worker
//! costs no other, and only the search's own wording of it goes further.

use rayon::prelude::*;

use super::{Background, Brief, Dropped, Finding, Offer, Plan, Reason, Report, Request};
use crate::chat::{Answer, Client, Failure};
use crate::error::{Error, Result};
use crate::project::Workers;
use crate::watch::{Unwatched, Watch};

/// What a model's statements are marked with.
const PROPOSER: &str = "model";

/// For how many seconds one statement is screened and tested.
const VETTING: u32 = 10;

/// How many requests `suggest` makes, for how many statements each, showing how many theorems.
const REQUESTS: u32 = 2;
const STATEMENTS: usize = 10;
const PREMISES: usize = 20;

/// A statement that has passed the screen and the tests, or why it has not.
pub type Vetted = std::result::Result<Finding, Dropped>;

/// `work` on each of `items`, on `threads` of their own, which mostly wait.
pub fn in_parallel<I: Sync, T: Send>(
    threads: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(items.len()).max(1));
    // A bridge starts them in their order, so that a cap is spent on the first.
    let numbered = items.iter().enumerate().par_bridge();
    let all = || numbered.map(|(index, item)| Ok((index, work(item)?))).collect::<Result<Vec<_>>>();
    let mut done = pool.build().map_err(Error::internal)?.install(all)?;
    done.sort_unstable_by_key(|pair| pair.0);
    Ok(done.into_iter().map(|pair| pair.1).collect())
}

/// Screens and tests the untrusted `statement` as a conjecture about `functions`.
pub fn vet(workers: &Workers, functions: &[String], statement: &str, seed: u32) -> Result<Vetted> {
    vet_beside(workers, (functions, Vec::new()), statement, seed)
}

/// The same, and it must not be an instance of one of the theorems `lemmas`.
pub fn vet_beside(
    workers: &Workers,
    (functions, lemmas): (&[String], Vec<String>),
    statement: &str,
    seed: u32,
) -> Result<Vetted> {
    let offers = vec![Offer::untrusted(statement.into(), PROPOSER)];
    let plan = Plan { offers, lemmas, screens: true, ..Plan::default() };
    let background = Background::bare(functions);
    let request = Request { background, named: true, seconds: VETTING, seed, tests: None, plan };
    let detail = match request.run(workers, &Unwatched, None) {
        Ok(mut report) => match (report.findings.pop(), report.dropped.pop()) {
            (Some(finding), _) => return Ok(Ok(finding)),
            (_, Some(dropped)) => return Ok(Err(dropped)),
            _ => format!("Lean took more than {VETTING} s"),
        },
        Err(Error::Stopped(detail)) => detail,
        Err(error) => return Err(error),
    };
    let (statement, proposer) = (statement.into(), PROPOSER.into());
    Ok(Err(Dropped { reason: Reason::Malformed, detail, statement, proposer, key: 0 }))
}

/// Asks for `count` statements about `brief`, and vets them.
pub fn model_offers(
    (workers, client): (&Workers, &Client),
    brief: &Brief,
    (count, seed): (usize, u32),
    watch: &dyn Watch,
) -> Result<Answer<Vec<Vetted>>> {
    match client.propose(&brief.definitions, &brief.premises, count, seed.into(), watch) {
        Ok(all) => all
            .iter()
            .map(|s| vet(workers, &brief.functions, s, seed))
            .collect::<Result<_>>()
            .map(Ok),
        Err(Failure::Cancelled) => Err(Error::Cancelled),
        Err(failure) => Ok(Err(failure)),
    }
}

/// What a model has brought to a search.
#[derive(Default)]
pub struct Contribution {
    /// Its statements.
    pub vetted: Vec<Vetted>,
    /// What the user should know.
    pub notes: Vec<String>,
}

impl Contribution {
    /// The statements of `client`, if there is one, about the subjects of `request`.
    pub fn ask(
        (workers, client): (&Workers, Option<&Client>),
        request: &Request,
        watch: &dyn Watch,
    ) -> Result<Self> {
        let (Some(client), mut this) = (client, Self::default()) else {
            return Ok(Self::default());
        };
        watch.stage("Asking the language model", 0);
        let brief = workers.brief(&request.background.closest(PREMISES), PREMISES)?;
        let seeds = Vec::from_iter((0..REQUESTS).map(|n| request.seed.wrapping_add(n)));
        let ask = |&seed: &u32| model_offers((workers, client), &brief, (STATEMENTS, seed), watch);
        for answer in in_parallel(client.parallel(), &seeds, ask)? {
            this.notes
                .extend(answer.as_ref().err().map(|why| format!("the language model: {why}")));
            this.vetted.extend(answer.into_iter().flatten());
        }
        this.notes.dedup();
        Ok(this)
    }

    /// Runs `request`, with these statements among its candidates.
    pub fn search(
        self,
        (workers, client): (&Workers, Option<&Client>),
        mut request: Request,
        watch: &dyn Watch,
    ) -> Result<Report> {
        request.plan.offers.extend(self.vetted.iter().flatten().map(Offer::of));
        watch.stage("Searching (seconds)", request.seconds as usize);
        let mut report = request.run(workers, watch, None)?;
        self.vetted
            .into_iter()
            .filter_map(Vetted::err)
            .for_each(|dropped| report.count(dropped.reason, 1));
        report.notes.extend(self.notes);
        report.usage = client.map(ToString::to_string);
        Ok(report)
    }
}
