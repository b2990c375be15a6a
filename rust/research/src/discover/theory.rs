//! A run's theorems as a graph of citations: their scores, and the Lean file that holds them.

use std::fmt::Write;

use interesting_scoring::graph::{self, Graph};
use interesting_scoring::source::own_lines;
use interesting_search::NewTheoremScores;
use rustc_hash::FxHashMap;

use super::run::{Candidate, Fate, Proof, Run, Scores, Stage};

/// A proved candidate.
pub struct Theorem<'r> {
    /// Its round, from 0, and its place among the candidates of that.
    pub place: (usize, usize),
    /// It.
    pub candidate: &'r Candidate,
    /// Its proof.
    pub proof: &'r Proof,
    lines: u32,
    cites: Vec<u32>,
}

/// What the finished rounds have kept, and all that is proved in the round under way.
pub struct Theory<'r> {
    run: &'r Run,
    /// The theorems, by round.
    pub theorems: Vec<Theorem<'r>>,
}

/// A theory in which the theorems before some round cost nothing.
struct Given<'t>(&'t Theory<'t>, usize);

impl Graph for Given<'_> {
    fn size(&self) -> usize {
        self.0.theorems.len()
    }

    fn edges(&self, node: u32) -> &[u32] {
        &self.0.theorems[node as usize].cites
    }

    fn weight(&self, node: u32) -> Option<u32> {
        let Theorem { place, lines, .. } = self.0.theorems[node as usize];
        (place.0 >= self.1).then_some(lines)
    }
}

impl<'r> Theory<'r> {
    /// The theory of `run`.
    pub fn of(run: &'r Run) -> Self {
        let mut theorems = Vec::new();
        for (number, round) in run.rounds.iter().enumerate() {
            for (index, candidate) in round.candidates.iter().enumerate() {
                let is_in = candidate.fate.is_kept() || round.stage != Stage::Promoted;
                theorems.extend(candidate.proof.as_ref().filter(|_| is_in).map(|proof| {
                    let (place, lines) = ((number, index), own_lines(&proof.text));
                    Theorem { place, candidate, proof, lines, cites: Vec::new() }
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

    /// The scores of a theorem: given the library and the earlier rounds, or the library alone.
    pub fn scores(&self, node: u32) -> Scores {
        let theorem = &self.theorems[node as usize];
        let [new, total] = [theorem.place.0, 0].map(|round| {
            let reached = graph::walk(&Given(self, round), &[node]);
            let proofs = reached.iter().map(|&(node, _)| &*self.theorems[node as usize].proof.text);
            NewTheoremScores::new(proofs, theorem.proof.statement_length)
        });
        Scores {
            own_lines: theorem.lines,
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

    /// `nodes`, and the theorems under them.
    pub fn under(&self, nodes: &[u32]) -> Vec<u32> {
        graph::walk(&Given(self, 0), nodes).into_iter().map(|step| step.0).collect()
    }

    /// The theorems by round, each after those that it cites.
    fn in_order(&self) -> Vec<&Theorem<'r>> {
        let (mut entered, mut order) = (vec![false; self.theorems.len()], Vec::new());
        let mut stack = Vec::from_iter((0..self.theorems.len()).rev().map(|node| (node, false)));
        while let Some((node, is_ready)) = stack.pop() {
            if is_ready {
                order.push(&self.theorems[node]);
            } else if !std::mem::replace(&mut entered[node], true) {
                stack.push((node, true));
                stack
                    .extend(self.theorems[node].cites.iter().map(|&cited| (cited as usize, false)));
            }
        }
        order
    }

    /// The Lean file.
    pub fn file(&self) -> String {
        let mut text = String::from_iter(self.run.imports.iter().map(|m| format!("import {m}\n")));
        text += "\n/-!\n# Discovered theorems\n\nI is 100 · V / L. V counts the lines of a proof, and \
            of the lemmas under it that\nare new in its round. L counts the characters of the \
            statement.\n-/\n";
        let mut round = None;
        for Theorem { place, candidate, proof, .. } in self.in_order() {
            if round.replace(place.0) != Some(place.0) {
                let _ = write!(text, "\n/-! ## Round {} -/\n", place.0 + 1);
            }
            text += "\n";
            if let (Fate::Promoted, Some(scores)) = (candidate.fate, candidate.scores) {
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
