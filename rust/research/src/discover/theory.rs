//! A run's theorems as a graph of citations: their scores, and the Lean file that holds them.

use std::fmt::Write;

use interesting_scoring::graph::{self, Graph};
use interesting_scoring::source::own_lines;
use interesting_search::NewTheoremScores;
use rustc_hash::FxHashMap;

use super::run::{Candidate, Proof, Run, Scores, Stage, Status};

/// A proved candidate.
pub struct Theorem<'r> {
    /// The index of the theorem's round, from 0.
    pub round: usize,
    /// The theorem's index among the candidates of its round.
    pub index: usize,
    /// The candidate, with its name, statement and status.
    pub candidate: &'r Candidate,
    /// The candidate's proof.
    pub proof: &'r Proof,
    own_lines: u32,
    /// The nodes of the run's theorems that the proof names.
    cites: Vec<u32>,
}

/// The theorems that the finished rounds have kept, and all those proved in the current round.
pub struct Theory<'r> {
    run: &'r Run,
    /// The theorems, by round. A theorem's *node* is its index here.
    pub theorems: Vec<Theorem<'r>>,
}

/// The graph of a theory's citations, with the theorems before `first_round` as given.
struct Citations<'t> {
    theory: &'t Theory<'t>,
    first_round: usize,
}

impl Graph for Citations<'_> {
    fn size(&self) -> usize {
        self.theory.theorems.len()
    }

    fn edges(&self, node: u32) -> &[u32] {
        &self.theory.theorems[node as usize].cites
    }

    fn weight(&self, node: u32) -> Option<u32> {
        let Theorem { round, own_lines, .. } = self.theory.theorems[node as usize];
        (round >= self.first_round).then_some(own_lines)
    }
}

impl<'r> Theory<'r> {
    /// The theory of `run`.
    pub fn of(run: &'r Run) -> Self {
        let mut theorems = Vec::new();
        for (round_index, round) in run.rounds.iter().enumerate() {
            for (index, candidate) in round.candidates.iter().enumerate() {
                let is_included = candidate.status.is_kept() || round.stage != Stage::Promoted;
                theorems.extend(candidate.proof.as_ref().filter(|_| is_included).map(|proof| {
                    Theorem {
                        round: round_index,
                        index,
                        candidate,
                        proof,
                        own_lines: own_lines(&proof.text),
                        cites: Vec::new(),
                    }
                }));
            }
        }
        let names = theorems.iter().map(|theorem| theorem.candidate.name.as_str());
        let nodes: FxHashMap<_, u32> = names.zip(0..).collect();
        for theorem in &mut theorems {
            theorem.cites.extend(theorem.proof.cites.iter().filter_map(|name| nodes.get(&**name)));
        }
        Self { run, theorems }
    }

    /// The scores of the theorem `node`.
    pub fn scores(&self, node: u32) -> Scores {
        let theorem = &self.theorems[node as usize];
        let [new, total] = [theorem.round, 0].map(|first_round| {
            let reached = graph::walk(&Citations { theory: self, first_round }, &[node]);
            let proofs = reached.iter().map(|&(node, _)| &*self.theorems[node as usize].proof.text);
            NewTheoremScores::new(proofs, theorem.proof.statement_length)
        });
        Scores {
            own_lines: theorem.own_lines,
            proof_lines: new.proof_lines,
            description_length: new.description_length,
            interestingness: new.interestingness,
            total_interestingness: total.interestingness,
        }
    }

    /// The names of the theorems.
    pub fn names(&self) -> Vec<String> {
        self.theorems.iter().map(|theorem| theorem.candidate.name.clone()).collect()
    }

    /// The promoted theorems, and the lemmas that they need.
    pub fn kept(&self) -> impl Iterator<Item = &Theorem<'r>> {
        self.theorems.iter().filter(|theorem| theorem.candidate.status.is_kept())
    }

    /// `nodes`, and all the run's theorems that they depend on.
    pub fn closure(&self, nodes: &[u32]) -> Vec<u32> {
        let reached = graph::walk(&Citations { theory: self, first_round: 0 }, nodes);
        reached.into_iter().map(|(node, _)| node).collect()
    }

    /// The theorems by round, each after those that it cites.
    fn in_dependency_order(&self) -> Vec<&Theorem<'r>> {
        let (mut visited, mut order) = (vec![false; self.theorems.len()], Vec::new());
        let mut stack = Vec::from_iter((0..self.theorems.len()).rev().map(|node| (node, false)));
        while let Some((node, cites_are_done)) = stack.pop() {
            if cites_are_done {
                order.push(&self.theorems[node]);
            } else if !std::mem::replace(&mut visited[node], true) {
                stack.push((node, true));
                let cites = &self.theorems[node].cites;
                stack.extend(cites.iter().map(|&cited| (cited as usize, false)));
            }
        }
        order
    }

    /// The text of `Discovered.lean`.
    pub fn lean_source(&self) -> String {
        let mut text = String::from_iter(self.run.imports.iter().map(|m| format!("import {m}\n")));
        text += "\n/-!\n# Discovered theorems\n\nI is 100 · V / L. V counts the lines of a proof, and \
            of the lemmas under it that\nare new in its round. L counts the characters of the \
            statement.\n-/\n";
        let mut last_round = None;
        for &Theorem { round, candidate, proof, .. } in self.in_dependency_order() {
            if last_round.replace(round) != Some(round) {
                let _ = write!(text, "\n/-! ## Round {} -/\n", round + 1);
            }
            text += "\n";
            if let (Status::Promoted, Some(scores)) = (candidate.status, candidate.scores) {
                let Scores { interestingness: i, proof_lines: v, description_length: l, .. } =
                    scores;
                let _ = writeln!(text, "-- Promoted, with I = {i:.2} (V = {v}, L = {l}).");
            }
            if let Some(original) = &proof.repaired_from {
                let original = Vec::from_iter(original.split_whitespace()).join(" ");
                let _ = writeln!(text, "-- A language model repaired this from: {original}");
            }
            let _ = writeln!(text, "{}", proof.declaration);
        }
        text
    }
}
