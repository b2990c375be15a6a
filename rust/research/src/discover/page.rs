//! The data of a run's page, which `web/src/discovery` draws.

use std::io::{self, Write};

use indexmap::IndexSet;
use serde_json::json;

use super::run::{Fate, Run};
use super::theory::Theory;

pub fn write(run: &Run, is_finished: bool, out: &mut dyn Write) -> io::Result<()> {
    let theory = Theory::of(run);
    let mut cited: IndexSet<_> = theory.theorems.iter().flat_map(|t| &t.proof.cites).collect();
    let (mut theorems, mut best) = (Vec::new(), (0.0, None));
    for theorem in &theory.theorems {
        let (candidate, proof) = (theorem.candidate, theorem.proof);
        let (scores, promoted) =
            (candidate.scores.unwrap_or_default(), candidate.fate == Fate::Promoted);
        cited.shift_remove(&candidate.name);
        if promoted && scores.total_interestingness >= best.0 {
            best = (scores.total_interestingness, Some(&candidate.name));
        }
        theorems.push(json!({
            "name": candidate.name, "round": theorem.place.0 + 1, "declaration": proof.declaration,
            "promoted": promoted, "repaired": proof.repaired_from.is_some(),
            "proposer": candidate.proposer, "prover": proof.prover, "cites": proof.cites,
            "proof_lines": scores.proof_lines, "description_length": scores.description_length,
            "interestingness": scores.interestingness,
            "total_interestingness": scores.total_interestingness,
        }));
    }
    theorems.extend(cited.into_iter().map(|name| json!({ "name": name, "round": 0, "cites": [] })));
    let rounds = run.finished().iter().enumerate().map(|(index, round)| {
        let (mean, running) = run.means(index);
        json!({ "number": index + 1, "mean": mean, "running_mean": running, "fates": round.fates() })
    });
    let data = json!({
        "modules": run.modules, "rule": run.settings.rule, "finished": is_finished,
        "model": run.rounds.iter().rev().find_map(|round| round.model.as_ref()),
        "rounds": Vec::from_iter(rounds), "theorems": theorems, "best": best.1,
    });
    interesting_base::page::fill(include_str!("../../../../web/dist/discovery.html"), &data, out)
}
