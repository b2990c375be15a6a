//! Writes `discovery.html`: the page of `web/src/discovery`, with a run's data in it.

use std::io::{self, Write};

use indexmap::IndexSet;
use serde_json::json;

use super::run::{Run, Status};
use super::theory::Theory;

const PAGE: &str = include_str!("../../../../web/dist/discovery.html");

/// Writes the page of `run`. `is_finished` says whether the run has all its planned rounds.
pub fn write(run: &Run, is_finished: bool, out: &mut dyn Write) -> io::Result<()> {
    let theory = Theory::of(run);
    // The run's own theorems are removed below, which leaves those of the library.
    let mut cited: IndexSet<_> = theory.theorems.iter().flat_map(|t| &t.proof.cites).collect();
    let (mut theorems, mut best, mut best_score) = (Vec::new(), None, 0.0);
    for theorem in &theory.theorems {
        let (candidate, proof) = (theorem.candidate, theorem.proof);
        let (scores, promoted) =
            (candidate.scores.unwrap_or_default(), candidate.status == Status::Promoted);
        cited.shift_remove(&candidate.name);
        if promoted && scores.total_interestingness >= best_score {
            (best, best_score) = (Some(&candidate.name), scores.total_interestingness);
        }
        theorems.push(json!({
            "name": candidate.name, "round": theorem.round + 1, "declaration": proof.declaration,
            "promoted": promoted, "repaired": proof.repaired_from.is_some(),
            "proposer": candidate.proposer, "prover": proof.prover, "cites": proof.cites,
            "proof_lines": scores.proof_lines, "description_length": scores.description_length,
            "interestingness": scores.interestingness,
            "total_interestingness": scores.total_interestingness,
        }));
    }
    theorems.extend(cited.into_iter().map(|name| json!({ "name": name, "round": 0, "cites": [] })));
    let rounds = run.finished().iter().enumerate().map(|(index, round)| {
        let means = run.means(index);
        json!({
            "number": index + 1, "mean": means.round, "running_mean": means.cumulative,
            "fates": round.status_counts(),
        })
    });
    let data = json!({
        "modules": run.modules, "rule": run.settings.rule, "finished": is_finished,
        "model": run.rounds.iter().rev().find_map(|round| round.model.as_ref()),
        "rounds": Vec::from_iter(rounds), "theorems": theorems, "best": best,
    });
    interesting_base::page::fill(PAGE, &data, out)
}
