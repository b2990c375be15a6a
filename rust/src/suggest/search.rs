//! Has a worker search. `lean/Interesting/Suggest/State.lean` says what each field is.
#![allow(missing_docs, reason = "the other end has them")]

use std::time::Instant;

use serde::Serialize;

use super::{Background, Dropped, Finding, Report};
use crate::error::{Error, Result};
use crate::project::Workers;
use crate::watch::{Unwatched, Watch};

/// For how many seconds past its time a search may take to report.
const GRACE: u32 = 20;

#[derive(Serialize)]
pub struct Offer {
    pub statement: String,
    pub proposer: String,
    pub cost: u32,
    pub guess: bool,
    pub trusted: bool,
}

impl Offer {
    /// A statement from outside. It costs what a law of middling size does, so it is taken early.
    pub fn untrusted(statement: String, proposer: &str) -> Self {
        Self { statement, proposer: proposer.into(), cost: 8, guess: false, trusted: false }
    }

    /// What one search has found, for another.
    pub fn of(finding: &Finding) -> Self {
        let (statement, proposer) = (finding.statement.clone(), finding.proposer.clone());
        Self { statement, proposer, cost: finding.cost, guess: finding.guess, trusted: true }
    }
}

/// By default a search only tests its offers.
#[derive(Default, Serialize)]
pub struct Plan {
    pub offers: Vec<Offer>,
    pub proposes: bool,
    pub screens: bool,
    pub provers: usize,
    pub quota: usize,
    pub settled: Vec<u64>,
    pub varied: Vec<String>,
    pub lemmas: Vec<String>,
    pub standalone: bool,
}

impl Plan {
    /// All stages. The number of provers is fixed, so that the outcome does not depend on the machine.
    pub fn whole() -> Self {
        Self { proposes: true, screens: true, provers: 4, ..Self::default() }
    }
}

#[derive(Serialize)]
pub struct Request<'l> {
    pub background: Background<'l>,
    pub named: bool,
    pub seconds: u32,
    pub seed: u32,
    pub tests: Option<u32>,
    pub plan: Plan,
}

impl Request<'_> {
    /// Searches. `watch` takes a step each second, and `proved` hears of each new proof.
    pub fn run(
        &self,
        workers: &Workers,
        watch: &dyn Watch,
        mut proved: Option<&mut dyn FnMut(Report) -> Result<()>>,
    ) -> Result<Report> {
        let (started, mut shown) = (Instant::now(), 0);
        let seconds = self.seconds.saturating_add(GRACE);
        let report = workers.ask_while("search", self, seconds, &mut |peek| {
            (shown..started.elapsed().as_secs()).for_each(|_| watch.step());
            shown = started.elapsed().as_secs();
            let Some(proved) = &mut proved else { return Ok(()) };
            let report: Option<_> = serde_json::from_value(peek()?).map_err(Error::internal)?;
            report.map_or(Ok(()), proved)
        })?;
        serde_json::from_value(report).map_err(Error::internal)
    }
}

/// What the built-in prover has made of one statement.
pub enum Attack {
    /// A proof that stands alone.
    Proved(String),
    Dropped(Dropped),
    /// No proof. If the worker went past a limit, the text says which.
    Open(String),
}

/// Has the built-in prover try the one offer of `plan`.
pub fn attack(
    workers: &Workers,
    background: Background,
    plan: Plan,
    seconds: u32,
) -> Result<Attack> {
    let plan = Plan { provers: 1, standalone: true, ..plan };
    let request = Request { background, named: true, seconds, seed: 0, tests: None, plan };
    let mut report = match request.run(workers, &Unwatched, None) {
        Err(Error::Stopped(why)) => return Ok(Attack::Open(why)),
        report => report?,
    };
    Ok(match (report.findings.pop().and_then(|found| found.standalone), report.dropped.pop()) {
        (Some(proof), _) => Attack::Proved(proof),
        (_, Some(dropped)) => Attack::Dropped(dropped),
        _ => Attack::Open(String::new()),
    })
}
