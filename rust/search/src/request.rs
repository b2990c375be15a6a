//! What a search is asked to do. The worker's Lean code decodes these types and has no defaults,
//! so a field that only one end knows fails every search.

use std::path::PathBuf;
use std::time::Instant;

use interesting_base::progress::Progress;
use serde::{Deserialize, Serialize};

use crate::background::Background;
use crate::error::Result;
use crate::report::{Finding, Report};
use crate::workers::{Workers, parse};

/// For how many seconds past its time limit a search may take to report.
pub(crate) const GRACE_SECONDS: u32 = 20;

/// The cost of a statement from outside: that of a law of middling size, so that it is tried early.
const OUTSIDE_COST: u32 = 8;

/// A candidate that does not come from the search's own proposers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    /// The proposition.
    pub statement: String,
    /// The name of what proposed the statement.
    pub proposer: String,
    /// How complex the statement is. Cheaper candidates are tried first.
    pub cost: u32,
    /// Whether the statement is listed only if it can be tested or proved.
    pub guess: bool,
    /// Whether a search wrote the statement, which then need not pass the guard.
    pub trusted: bool,
}

impl Offer {
    /// A statement from a user or a language model.
    pub fn untrusted(statement: String, proposer: &str) -> Self {
        let proposer = proposer.into();
        Self { statement, proposer, cost: OUTSIDE_COST, guess: false, trusted: false }
    }

    /// A statement that a search has printed.
    pub fn trusted(statement: String, proposer: &str, cost: u32) -> Self {
        Self { statement, proposer: proposer.into(), cost, guess: false, trusted: true }
    }

    /// The statement of an earlier search's `finding`.
    pub fn of(finding: &Finding) -> Self {
        let (statement, proposer) = (finding.statement.clone(), finding.proposer.clone());
        Self { statement, proposer, cost: finding.cost, guess: finding.guess, trusted: true }
    }
}

/// Which stages a search runs, and on what.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    /// Candidates from outside.
    pub offers: Vec<Offer>,
    /// Whether the built-in proposers add candidates.
    pub proposes: bool,
    /// Whether known, trivial and irrelevant candidates are dropped, as well as false ones.
    pub screens: bool,
    /// How many conjectures are proved at once. With 0, none is proved.
    pub provers: usize,
    /// How many candidates are examined. With 0, the search stops once it has enough conjectures.
    pub quota: usize,
    /// The keys of the statements to skip.
    pub settled: Vec<u64>,
    /// Functions of which a proposer's candidate must mention one, if there are any.
    pub required: Vec<String>,
    /// Whether laws are wanted for their depth. The search then proposes more bounds, drops what is
    /// routine, and records where the prover gets stuck.
    pub deepens: bool,
    /// The statements of offers in the order in which they deserve the prover's time.
    pub priorities: Vec<String>,
    /// Theorems to propose variations of. Their functions do not become subjects.
    pub varied: Vec<String>,
    /// Theorems about the subjects that are too new to be in the background.
    pub lemmas: Vec<String>,
    /// Whether each proof is also wanted as one term that needs no new lemma.
    pub standalone: bool,
    /// Whether the user's theorems with `sorry` are among the candidates.
    pub finishes: bool,
    /// The last components of the names that no new theorem may have.
    pub reserved: Vec<String>,
    /// The file in which the search records each step that may crash Lean.
    pub journal: Option<PathBuf>,
    /// The steps that have crashed an earlier run, and are left out.
    pub skipped: Vec<String>,
}

impl Plan {
    /// Only tests the offers.
    pub const TEST_ONLY: Self = Self {
        offers: Vec::new(),
        proposes: false,
        screens: false,
        provers: 0,
        quota: 0,
        settled: Vec::new(),
        required: Vec::new(),
        deepens: false,
        priorities: Vec::new(),
        varied: Vec::new(),
        lemmas: Vec::new(),
        standalone: false,
        finishes: false,
        reserved: Vec::new(),
        journal: None,
        skipped: Vec::new(),
    };

    /// Runs every stage. The number of provers is fixed, so the result is the same on any machine.
    pub fn all_stages() -> Self {
        Self { proposes: true, screens: true, provers: 4, finishes: true, ..Self::TEST_ONLY }
    }
}

/// One search.
#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The subjects, and the theorems to start from.
    pub background: Background,
    /// Whether the user named the subjects. If not, the search picks among them.
    pub named: bool,
    /// The time limit.
    pub seconds: u32,
    /// The seed of the test values.
    pub seed: u32,
    /// On how many cases each candidate is tested, if not on the default number.
    pub tests: Option<u32>,
    /// The stages to run.
    pub plan: Plan,
}

impl Request {
    /// Runs the search in one of `workers`. `clock` takes a step each second. `on_report` gets the
    /// report so far whenever the search has found something new.
    pub fn run(
        &self,
        workers: &Workers,
        clock: &dyn Progress,
        mut on_report: Option<&mut dyn FnMut(Report) -> Result<()>>,
    ) -> Result<Report> {
        let (started, mut shown) = (Instant::now(), 0);
        let seconds = self.seconds.saturating_add(GRACE_SECONDS);
        workers.run_polling("search", self, seconds, &mut |peek| {
            (shown..started.elapsed().as_secs()).for_each(|_| clock.step());
            shown = started.elapsed().as_secs();
            let Some(on_report) = &mut on_report else { return Ok(()) };
            parse::<Option<Report>>(peek()?)?.map_or(Ok(()), on_report)
        })
    }
}
