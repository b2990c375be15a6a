//! Writes `discovery.html`: the page of `web/src/discovery`, with a run's data in it.

use std::io::{self, Write};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::run::{Candidate, Definition, Run, Status};
use super::theory::Theory;

const PAGE: &str = include_str!("../../../../web/dist/discovery.html");

/// Each distinct candidate, with the fate that it had in the last round that took it up.
fn candidates(run: &Run) -> Vec<Value> {
    let mut latest = IndexMap::new();
    for (round, number) in run.finished().iter().zip(1..) {
        for candidate in &round.candidates {
            // A second copy of a statement is dropped, which says nothing about the first.
            let is_copy = matches!(candidate.status, Status::Dropped(_)) && candidate.key == 0;
            let entry = latest.entry(&candidate.statement).or_insert((candidate, number));
            if !is_copy && !entry.0.status.is_kept() {
                *entry = (candidate, number);
            }
        }
    }
    let entry = |(candidate, round): (&Candidate, usize)| {
        let Candidate { statement, status, detail, .. } = candidate;
        json!({ "statement": statement, "fate": status, "detail": detail, "round": round })
    };
    latest.into_values().map(entry).collect()
}

/// Writes the page of `run`. `is_finished` says whether the run has ended.
pub fn write(run: &Run, is_finished: bool, out: &mut dyn Write) -> io::Result<()> {
    let theory = Theory::of(run);
    // The run's own theorems are removed below, which leaves those of the library.
    let mut cited: IndexSet<_> = theory.theorems.iter().flat_map(|t| &t.proof.cites).collect();
    let (mut theorems, mut best, mut best_score) = (Vec::new(), None, 0.0);
    let named_in = |text: &str| {
        let named = theory.definitions().filter(|(_, definition)| definition.is_named_in(text));
        Vec::from_iter(named.map(|(_, definition)| &definition.name))
    };
    for (node, theorem) in (0..).zip(&theory.theorems) {
        let (candidate, proof) = (theorem.candidate, theorem.proof);
        let (scores, promoted) =
            (candidate.scores.unwrap_or_default(), candidate.status == Status::Promoted);
        cited.shift_remove(&candidate.name);
        if promoted && scores.total_interestingness >= best_score {
            (best, best_score) = (Some(&candidate.name), scores.total_interestingness);
        }
        let total = theory.scores_from(node, 0);
        theorems.push(json!({
            "name": candidate.name, "round": theorem.round + 1, "declaration": proof.declaration,
            "promoted": promoted, "repaired": proof.repaired_from.is_some(),
            "proposer": candidate.proposer, "prover": proof.prover, "cites": proof.cites,
            "proof_lines": scores.proof_lines, "description_length": scores.description_length,
            "interestingness": scores.interestingness,
            "total_interestingness": scores.total_interestingness,
            "total_proof_lines": total.proof_lines,
            "total_description_length": total.description_length,
            "definitions": named_in(&proof.declaration),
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
    let definitions = theory.definitions().map(|(_, Definition { name, declaration, .. })| {
        json!({ "name": name, "declaration": declaration, "definitions": named_in(declaration) })
    });
    let data = json!({
        "modules": run.modules, "imports": run.imports, "rule": run.settings.rule,
        "finished": is_finished, "exhausted": run.is_exhausted(),
        "model": run.rounds.iter().rev().find_map(|round| round.model.as_ref()),
        "rounds": Vec::from_iter(rounds), "theorems": theorems, "best": best,
        "definitions": Vec::from_iter(definitions), "candidates": candidates(run),
    });
    interesting_base::page::fill(PAGE, &data, out)
}
