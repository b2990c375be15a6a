//! Runs a search to its end although its worker crashes. A search is repeatable, so a new worker
//! runs it again, without the step that its journal shows to have been under way.

use std::fs;
use std::time::{Duration, Instant};

use interesting_base::error::at_path;
use interesting_base::text::counted;

use crate::error::{Error, Result};
use crate::report::Report;
use crate::request::Request;
use crate::workers::Workers;

/// How often one search is started again.
const MAX_RESTARTS: usize = 12;

/// The steps that `journal` shows to have started, and not to have ended.
fn unfinished_steps(journal: &str) -> Vec<String> {
    let mut running = Vec::new();
    for line in journal.lines() {
        match line.split_at_checked(1) {
            Some(("+", step)) => running.push(step.to_owned()),
            Some((_, step)) => running.retain(|other| other != step),
            None => {}
        }
    }
    running
}

/// How far the search of `report` has got.
fn extent(report: &Report) -> (usize, usize) {
    let proved = report.findings.iter().filter(|finding| !finding.proofs.is_empty());
    (report.findings.len(), proved.count())
}

impl Request {
    /// Runs the search in one of `workers`, and in a new one after each crash, all within its time
    /// limit. `on_report` gets each report that has got further than those before it.
    pub fn run_past_crashes(
        mut self,
        workers: &Workers,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report> {
        let limit = Duration::from_secs(self.seconds.into());
        let (mut spent, mut furthest, mut crashes) = (Duration::ZERO, None::<Report>, Vec::new());
        let mut keep = |report: Report| {
            if report.complete || furthest.as_ref().is_none_or(|old| extent(old) <= extent(&report))
            {
                on_report(&report);
                furthest = Some(report);
            }
            Ok(())
        };
        loop {
            let journal = tempfile::NamedTempFile::new().map_err(at_path(std::env::temp_dir()))?;
            self.plan.journal = Some(journal.path().into());
            workers.warm_up()?;
            let started = Instant::now();
            match self.run(workers, workers.progress, Some(&mut keep)) {
                Ok(report) => break keep(report)?,
                Err(Error::Stopped(why)) => crashes.push(why),
                Err(error) => return Err(error),
            }
            spent += started.elapsed();
            self.seconds = limit.saturating_sub(spent).as_secs() as u32;
            let steps =
                unfinished_steps(&fs::read_to_string(&journal).map_err(at_path(journal.path()))?);
            if steps.is_empty() || self.seconds == 0 || crashes.len() > MAX_RESTARTS {
                break;
            }
            // With one proof at a time, the next crash shows which of several it was.
            if steps.len() > 1 { self.plan.provers = 1 } else { self.plan.skipped.extend(steps) }
        }
        let mut report = furthest.ok_or_else(|| Error::Stopped(crashes.concat()))?;
        if let Some(last) = crashes.last() {
            let times = counted(crashes.len(), "time");
            report.notes.push(format!("The search lost its worker {times}: {last}."));
        }
        Ok(report)
    }
}
