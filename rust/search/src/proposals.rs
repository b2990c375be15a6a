//! Gets conjectures from a language model. Each is screened in a job of its own, so that one which
//! crashes its worker costs no other, and only the search's own wording of it goes further.

use interesting_base::error::Error::Cancelled;
use interesting_base::parallel::in_parallel;
use interesting_base::progress::Quiet;
use serde::{Deserialize, Serialize};

use crate::background::Background;
use crate::checks::PromptContext;
use crate::error::{Error, Result};
use crate::language_model::{LanguageModel, ModelError, ModelResult};
use crate::report::{Dropped, Finding, Reason, Report};
use crate::request::{Offer, Plan, Request};
use crate::workers::Workers;

/// The name of the proposer of a model's statements.
const PROPOSER: &str = "model";

/// For how many seconds one statement is screened and tested.
const SCREEN_SECONDS: u32 = 10;

/// How many requests for conjectures one search makes.
const REQUESTS: u32 = 2;

/// How many conjectures each request asks for.
const STATEMENTS_PER_REQUEST: usize = 10;

/// How many functions, and how many theorems, each request shows.
const DECLARATIONS_SHOWN: usize = 20;

/// A statement that has passed screening and testing, or why it has not.
pub type Screened = std::result::Result<Finding, Dropped>;

/// Screens and tests untrusted statements.
pub struct Screener<'a> {
    /// The workers that do it.
    pub workers: &'a Workers<'a>,
    /// The functions that a statement must be about.
    pub functions: &'a [String],
    /// New theorems, of which a statement must not be an instance.
    pub lemmas: &'a [String],
    /// The seed of the test values.
    pub seed: u32,
}

impl Screener<'_> {
    /// Screens and tests `statement`, which may be a whole theorem.
    pub fn screen(&self, statement: &str) -> Result<Screened> {
        let statement = &*self.workers.proposition(statement)?;
        let offers = vec![Offer::untrusted(statement.into(), PROPOSER)];
        let request = Request {
            background: Background::without_theorems(self.functions.into()),
            named: true,
            seconds: SCREEN_SECONDS,
            seed: self.seed,
            tests: None,
            plan: Plan { offers, lemmas: self.lemmas.into(), screens: true, ..Plan::TEST_ONLY },
        };
        let detail = match request.run(self.workers, &Quiet(self.workers.progress), None) {
            Ok(mut report) => match (report.findings.pop(), report.dropped.pop()) {
                (Some(finding), _) => return Ok(Ok(finding)),
                (_, Some(dropped)) => return Ok(Err(dropped)),
                _ => format!("Lean took more than {SCREEN_SECONDS} s"),
            },
            Err(Error::Stopped(detail)) => detail,
            Err(error) => return Err(error),
        };
        let (statement, proposer) = (statement.into(), PROPOSER.into());
        Ok(Err(Dropped { reason: Reason::Malformed, detail, statement, proposer, key: 0 }))
    }
}

/// A language model's statements for one search.
#[derive(Default, Serialize, Deserialize)]
pub struct Proposals {
    /// The statements, screened.
    pub screened: Vec<Screened>,
    /// What the user should know.
    pub notes: Vec<String>,
    /// The model, and what was asked of it.
    pub usage: Option<String>,
}

impl Proposals {
    /// Asks `model` once for `count` statements about `context`, and screens them.
    pub fn request(
        workers: &Workers,
        model: &dyn LanguageModel,
        context: &PromptContext,
        count: usize,
        seed: u32,
    ) -> Result<ModelResult<Vec<Screened>>> {
        let screener = Screener { workers, functions: &context.functions, lemmas: &[], seed };
        match model.propose(context.excerpt(), count, seed.into(), workers.progress) {
            Ok(all) => all.iter().map(|text| screener.screen(text)).collect::<Result<_>>().map(Ok),
            Err(ModelError::Cancelled) => Err(Cancelled.into()),
            Err(error) => Ok(Err(error)),
        }
    }

    /// The statements of `model`, if there is one, about the subjects of `background`.
    pub fn about(
        workers: &Workers,
        model: Option<&dyn LanguageModel>,
        background: &Background,
        seed: u32,
    ) -> Result<Self> {
        let mut proposals = Self::default();
        let Some(model) = model else { return Ok(proposals) };
        workers.progress.stage("Asking the language model", 0);
        let names = background.closest(DECLARATIONS_SHOWN);
        let context = workers.prompt_context(&names, DECLARATIONS_SHOWN)?;
        let seeds = Vec::from_iter((0..REQUESTS).map(|n| seed.wrapping_add(n)));
        let ask =
            |&seed: &u32| Self::request(workers, model, &context, STATEMENTS_PER_REQUEST, seed);
        for answer in in_parallel(model.max_parallel(), &seeds, ask)? {
            match answer {
                Ok(screened) => proposals.screened.extend(screened),
                Err(why) => proposals.notes.push(format!("the language model: {why}")),
            }
        }
        proposals.notes.dedup();
        proposals.usage = Some(model.to_string());
        Ok(proposals)
    }

    /// Runs `search`, with these statements among its candidates. `on_report` gets what it has
    /// found so far.
    pub fn search(
        self,
        workers: &Workers,
        mut search: Request,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report> {
        search.plan.offers.extend(self.screened.iter().flatten().map(Offer::of));
        workers.progress.stage("Searching (seconds)", search.seconds as usize);
        let mut report = search.run_past_crashes(workers, on_report)?;
        for dropped in self.screened.into_iter().filter_map(Screened::err) {
            report.count_dropped(dropped.reason, 1);
        }
        report.notes.extend(self.notes);
        report.usage = self.usage;
        Ok(report)
    }
}
