//! The second stage of a round: runs the built-in prover on the open candidates, the most
//! promising first.

use indexmap::IndexSet;
use interesting_search::error::Error as SearchError;
use interesting_search::workers::Workers;
use interesting_search::{Offer, Plan, Reason, Report};
use rustc_hash::FxHashMap;

use super::history::NOT_TRIED;
use super::run::{Candidate, Proof, Round, Stage, Status};
use super::state::Discovery;
use crate::error::Result;

/// How many candidates are proved at once, for each Lean process that the user allows.
const PROVERS_PER_PROCESS: usize = 2;

/// The limit on how many candidates are proved at once is never lower than this.
const MIN_PROVERS: usize = 4;

/// The prover gets one candidate for every two seconds that it has, and at least this many.
const MIN_TRIED: usize = 32;

/// Runs the built-in prover on the current round. Each proof is saved as soon as it is found.
pub fn prove_round(discovery: &Discovery, workers: &Workers) -> Result<()> {
    let (mut functions, mut offers) = (IndexSet::new(), Vec::new());
    let run = discovery.run();
    let (seconds, mut priorities, mut untried) =
        (discovery.options.seconds, Vec::new(), Vec::new());
    if let Some(round) = run.rounds.last() {
        functions.extend(round.contexts.iter().flat_map(|context| context.functions.clone()));
        let mut open = Vec::from_iter(round.candidates.iter().filter(|c| c.status == Status::Open));
        priorities.extend(run.by_promise(open.clone()).iter().map(|c| c.statement.clone()));
        untried = priorities.split_off(priorities.len().min(MIN_TRIED.max(seconds as usize / 2)));
        open.retain(|candidate| priorities.contains(&candidate.statement));
        for candidate in open {
            let Candidate { statement, proposer, cost, guess, .. } = candidate.clone();
            offers.push(Offer { statement, proposer, cost, guess, trusted: true });
        }
    }
    drop(run);
    let provers = (PROVERS_PER_PROCESS * discovery.snapshot.limits().processes).max(MIN_PROVERS);
    let plan = Plan { offers, provers, priorities, ..Plan::TEST_ONLY };
    let request = discovery.search_request(&Vec::from_iter(functions), seconds, plan);
    discovery.progress.stage("Proving (seconds)", seconds as usize);
    let save = |report| discovery.update_round(|round| record_report(round, report));
    let mut saved = 0;
    let mut on_proof = |report: Report| {
        let proved = report.findings.iter().filter(|finding| !finding.proofs.is_empty()).count();
        if std::mem::replace(&mut saved, proved) == proved {
            return Ok(());
        }
        save(report).map_err(|error| SearchError::Callback(error.into()))
    };
    match request.run(workers, discovery.progress, Some(&mut on_proof)) {
        Ok(report) => save(report)?,
        Err(SearchError::Stopped(why)) => {
            discovery.warn(format!("{why}, so the prover stopped early."))
        }
        Err(error) => return Err(error.into()),
    }
    discovery.update_round(|round| {
        let open = round.candidates.iter_mut().filter(|c| c.status == Status::Open);
        open.filter(|c| untried.contains(&c.statement)).for_each(|c| c.detail = NOT_TRIED.into());
        (round.stage, round.seconds) = (Stage::Searched, seconds)
    })
}

/// Updates the candidates of `round` with what the prover has found so far.
fn record_report(round: &mut Round, Report { findings, dropped, .. }: Report) {
    // A candidate that has a name was in an earlier report, which this one supersedes.
    let offered =
        round.candidates.iter_mut().filter(|c| c.status == Status::Open || !c.name.is_empty());
    let mut offered: FxHashMap<_, _> = offered.map(|c| (c.statement.clone(), c)).collect();
    for mut finding in findings {
        let Some(candidate) = offered.get_mut(&finding.origin) else { continue };
        let statement_length = finding.description_length();
        (candidate.name, candidate.stuck) = (finding.name, finding.stuck);
        if let (Some(text), Some(declaration)) = (finding.proofs.pop(), finding.declarations.pop())
        {
            candidate.proof = Some(Proof {
                declaration,
                text,
                prover: "built-in".into(),
                cites: finding.cites,
                statement_length,
                repaired_from: None,
            });
            candidate.status = Status::Proved;
            candidate.stuck.clear();
        }
        if !finding.listed {
            candidate.drop_for(Reason::Irrelevant, "");
        }
    }
    for dropped in dropped {
        if let Some(candidate) = offered.get_mut(&dropped.statement) {
            candidate.drop_for(dropped.reason, &dropped.detail);
        }
    }
}
