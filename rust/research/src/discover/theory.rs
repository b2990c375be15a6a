//! A run's theorems as a graph of citations: their scores, and the Lean file that holds them.

use std::fmt::Write;

use interesting_base::text;
use interesting_scoring::graph::{self, Graph};
use interesting_scoring::source::own_lines;
use interesting_search::NewTheoremScores;
use rustc_hash::FxHashMap;

use super::run::{Candidate, Definition, Proof, Run, Scores, Stage, Status};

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
    /// The lines of the theorem's own proof.
    pub own_lines: u32,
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

    /// The definitions that the theory has: the kept ones, and those of the current round. Each
    /// comes with the index of its round.
    pub fn definitions(&self) -> impl Iterator<Item = (usize, &'r Definition)> + use<'r> {
        self.run.rounds.iter().enumerate().flat_map(|(index, round)| {
            let is_included = |d: &&Definition| d.kept || round.stage != Stage::Promoted;
            round.definitions.iter().filter(is_included).map(move |definition| (index, definition))
        })
    }

    /// The definitions from `first_round` on that the statement of `node` needs, directly or not.
    fn vocabulary(&self, node: u32, first_round: usize) -> Vec<&'r Definition> {
        let statement = &self.theorems[node as usize].candidate.statement;
        let all = Vec::from_iter(self.definitions().filter(|&(round, _)| round >= first_round));
        let mut needed = Vec::<&Definition>::new();
        for (_, definition) in all.into_iter().rev() {
            let mut texts = needed.iter().map(|d| &d.declaration).chain([statement]);
            if texts.any(|text| definition.is_named_in(text)) {
                needed.push(definition);
            }
        }
        needed
    }

    /// The definitions of its own round that the statement of `node` needs.
    pub fn new_definitions(&self, node: u32) -> impl Iterator<Item = &'r Definition> + use<'r> {
        self.vocabulary(node, self.theorems[node as usize].round).into_iter()
    }

    /// The scores of `nodes` together, with the rounds before `first_round` as given.
    fn joint_scores(&self, nodes: &[u32], first_round: usize, vocabulary: u32) -> NewTheoremScores {
        let proof = |node: u32| self.theorems[node as usize].proof;
        let reached = graph::walk(&Citations { theory: self, first_round }, nodes);
        let length: u32 = nodes.iter().map(|&node| proof(node).statement_length).sum();
        NewTheoremScores::new(reached.iter().map(|pair| &*proof(pair.0).text), length + vocabulary)
    }

    /// The I of the current round's theorems `nodes` together, which share the new `definition`.
    pub fn joint_interestingness(&self, nodes: &[u32], definition: &Definition) -> f64 {
        self.joint_scores(nodes, self.run.finished().len(), definition.length).interestingness
    }

    /// The scores of the theorem `node`, with the rounds before `first_round` as given.
    pub fn scores_from(&self, node: u32, first_round: usize) -> NewTheoremScores {
        let vocabulary = self.vocabulary(node, first_round).iter().map(|d| d.length).sum();
        self.joint_scores(&[node], first_round, vocabulary)
    }

    /// The scores of the theorem `node`.
    pub fn scores(&self, node: u32) -> Scores {
        let theorem = &self.theorems[node as usize];
        let [new, total] = [theorem.round, 0].map(|first| self.scores_from(node, first));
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

    fn imports(&self) -> String {
        self.run.imports.iter().map(|module| format!("import {module}\n")).collect()
    }

    /// A Lean file with the theory's definitions, and none of its theorems.
    pub fn definitions_source(&self) -> String {
        let definitions = self.definitions().map(|(_, d)| format!("\n{}\n", d.declaration));
        self.imports() + &String::from_iter(definitions)
    }

    /// The text of `Discovered.lean`.
    pub fn lean_source(&self) -> String {
        let mut text = self.imports();
        text += "\n/-!\n# Discovered theorems\n\nI is 100 · V / L. V counts the lines of a proof, and \
            of the lemmas under it that\nare new in its round. L counts the characters of the \
            statement, and of the\ndefinitions in it that are new in its round.\n-/\n";
        let order = self.in_dependency_order();
        for round in 0..self.run.rounds.len() {
            let mut section = String::new();
            for (_, definition) in self.definitions().filter(|pair| pair.0 == round) {
                let _ = write!(section, "\n{}\n", definition.declaration);
            }
            order.iter().filter(|t| t.round == round).for_each(|t| t.write(&mut section));
            if !section.is_empty() {
                let _ = write!(text, "\n/-! ## Round {} -/\n{section}", round + 1);
            }
        }
        text
    }
}

impl Theorem<'_> {
    /// Appends the theorem to the Lean file `text`, with its scores in a comment.
    fn write(&self, text: &mut String) {
        let Theorem { candidate, proof, .. } = *self;
        *text += "\n";
        if let (Status::Promoted, Some(scores)) = (candidate.status, candidate.scores) {
            let Scores { interestingness: i, proof_lines: v, description_length: l, .. } = scores;
            let i = text::interestingness(i);
            let _ = writeln!(text, "-- Promoted, with I = {i} (V = {v}, L = {l}).");
        }
        if let Some(original) = &proof.repaired_from {
            let original = Vec::from_iter(original.split_whitespace()).join(" ");
            let _ = writeln!(text, "-- A language model repaired this from: {original}");
        }
        let _ = writeln!(text, "{}", proof.declaration);
    }
}
