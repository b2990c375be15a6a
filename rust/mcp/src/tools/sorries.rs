//! `triage_sorries`: sorts the theorems with `sorry` into false, proved and open ones.

use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_engine::open_file::UnsavedFile;
use interesting_engine::sorries::{SorriesRequest, Sorry};
use interesting_search::{SorryOutcome, SorryStatus};
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::resources::Resources;
use super::steps::fill;
use super::tool::{Arguments, rows};
use crate::answer::{Answer, shortened};
use crate::call::Call;
use crate::error::Result;
use crate::places::{Address, Place};

/// The most seconds that the prover gets for one theorem. A longer search is for `prove`.
const MAX_SECONDS_EACH: u32 = 10;

/// The statuses, in the order in which they are listed.
const ORDER: [&str; 6] = ["false", "proved", "proved_with_axioms", "invalid", "tested", "untested"];

#[derive(Deserialize, JsonSchema)]
pub struct Sorries {
    /// How many theorems to list, the false and the proved ones first. Default: 10.
    top: Option<usize>,
    #[serde(flatten)]
    address: Address,
}

impl Arguments for Sorries {
    const NAME: &str = "triage_sorries";
    const DESCRIPTION: &str = "Test every theorem that has `sorry`, in a file, a module or the \
        whole project, and try briefly to prove each. Use it to see which are false, which are \
        done, and which need your work.";
    const SECONDS: u32 = 45;

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        let triage = Triage { call, top: rows(self.top)?, rows: Mutex::default() };
        resources.places.at(self.address, call, |place| match place {
            Place::Built(snapshot) => triage.in_modules(snapshot),
            Place::File { file, .. } => triage.in_file(file),
        })?;
        Ok(triage.answer())
    }
}

/// The theorems so far. All are tested before any is given to the prover.
struct Triage<'a> {
    call: &'a Call,
    top: usize,
    rows: Mutex<Vec<Value>>,
}

impl Triage<'_> {
    /// Adds `row`, in place of an earlier one for the same theorem.
    fn record(&self, row: Value) {
        let mut rows = self.rows.lock();
        match rows
            .iter()
            .position(|old| ["file", "line", "name"].iter().all(|key| old[key] == row[key]))
        {
            Some(index) => rows[index] = row,
            None => rows.push(row),
        }
        drop(rows);
        self.call.keep(self.answer());
    }

    /// The prover's time for each of `count` theorems.
    fn seconds_each(&self, count: usize) -> u32 {
        (self.call.search_seconds() / count.max(1) as u32).clamp(1, MAX_SECONDS_EACH)
    }

    fn in_modules(&self, snapshot: &Snapshot) -> Result<()> {
        let record = |Sorry { name, file, line, outcome }: &Sorry| {
            let SorryOutcome { status, detail, proof } = outcome;
            self.record(json!({ "name": name, "file": file, "line": line, "status": status,
                "detail": shortened(detail), "proof": proof }));
        };
        let examine =
            |seconds| snapshot.sorries(SorriesRequest { seconds, seed: 0 }, &record, self.call);
        let tested = examine(0)?;
        let open = tested.iter().filter(|sorry| sorry.outcome.status != SorryStatus::False).count();
        if open > 0 {
            examine(self.seconds_each(open))?;
        }
        Ok(())
    }

    fn in_file(&self, file: &UnsavedFile) -> Result<()> {
        let workers = file.workers(self.call);
        let mut open = workers.outline()?.unfinished;
        for proves in [false, true] {
            self.call.stage(if proves { "Proving" } else { "Testing" }, open.len());
            let seconds = if proves { self.seconds_each(open.len()) } else { 0 };
            for command in std::mem::take(&mut open) {
                let mut row = fill(&workers, command.position + 1, seconds)?.body;
                (row["name"], row["line"]) = (json!(command.name), json!(command.line));
                let steps = row["steps"].as_array_mut().into_iter().flatten();
                // The open goals are long, and `prove` gives them.
                let is_tested = steps.fold(true, |all, step| {
                    step["goals"].take();
                    all && step["status"] == "tested"
                });
                if row["status"] == "unproved" {
                    row["status"] = json!(if is_tested { "tested" } else { "untested" });
                }
                if row["status"] == "tested" || row["status"] == "untested" {
                    open.push(command);
                }
                self.record(row);
                self.call.step();
            }
        }
        Ok(())
    }

    fn answer(&self) -> Answer {
        let mut rows = self.rows.lock().clone();
        let rank = |row: &Value| ORDER.iter().position(|status| row["status"] == *status);
        rows.sort_by_cached_key(|row| (rank(row), row["file"].to_string(), row["line"].as_u64()));
        let count = |status: &str| rows.iter().filter(|row| row["status"] == status).count();
        let advice = [
            ("false", "Correct the false ones first: no proof of them exists."),
            (
                "proved",
                "Put each `proof` after its theorem's `:=`, or each `replacement` in place of its `lines`.",
            ),
            ("invalid", "Correct the errors of the invalid ones."),
            ("tested", "Call `prove` on each tested one, with its module and `line`."),
            ("untested", "An untested one may be false: test an instance of it."),
        ];
        let next = advice.iter().filter(|pair| count(pair.0) > 0).map(|pair| pair.1);
        let next = match rows.is_empty() {
            true => "No theorem here has `sorry` in its own proof.".into(),
            false => Vec::from_iter(next).join(" "),
        };
        let counts =
            ORDER.into_iter().map(|status| (status, count(status))).filter(|pair| pair.1 > 0);
        let counts = Value::from_iter(counts);
        rows.truncate(self.top);
        Answer::new(json!({ "counts": counts, "theorems": rows }), next)
    }
}
