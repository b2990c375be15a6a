//! The two graphs as the trained networks read them. Stored encoders depend on each feature, so a
//! change needs a new [`FORMAT`].

use interesting_predict::features::log;
use interesting_scoring::library::Library;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::formulas::{formulas_in, symbols};
use super::index::Index;
use super::keywords::terms;
use super::naming::name_words;
use super::query::Query;
use super::shortlist::{Nearness, Shortlist};

/// The version of the features, and of the files of the encoders that read them.
pub const FORMAT: u32 = 1;

/// The number of features of a theorem.
pub const FEATURES: usize = 30;

/// How many of the seeds' premises the networks see.
const MAX_PREMISES: usize = 40;

/// A citation graph and a theorem graph. `V` is an embedding, or stands for one.
#[derive(Serialize)]
pub struct Graphs<V> {
    /// The embedding of each paper. The first is the one that is asked about.
    pub papers: Vec<V>,
    /// The pairs (citing, cited).
    pub citations: Vec<(usize, usize)>,
    /// The embedding of each theorem.
    pub theorems: Vec<V>,
    /// The features of each theorem. The first is its score by the formula, without the prior.
    pub features: Vec<[f32; FEATURES]>,
    /// The pairs (theorem, premise).
    pub premises: Vec<(usize, usize)>,
}

impl<'a> Graphs<&'a [i8]> {
    /// The graphs of `query` and of the first members of its `shortlist`.
    pub fn new(
        library: &Library,
        index: &'a Index,
        query: &'a Query,
        shortlist: &'a Shortlist,
    ) -> Self {
        let graph = &shortlist.graph;
        let size = graph.members.len().min(graph.seeds + MAX_PREMISES);
        let scores = graph.scores(shortlist.weights.graph);
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let wanted = FxHashSet::from_iter(terms(&name_words(&query.texts[0])));
        let quoted = FxHashSet::from_iter(formulas_in(&query.texts[0]).flat_map(symbols));
        let is_quoted =
            |node| library.name(node).rsplit('.').next().is_some_and(|l| quoted.contains(l));
        let length = log(terms(&query.texts[0]).count() as u32);
        let matches = |words: &str| {
            let (all, found) =
                (terms(words).count(), terms(words).filter(|t| wanted.contains(t)).count());
            [found as f32 / all.max(1) as f32, log(found as u32), log((all - found) as u32)]
        };
        let features = |member: usize| {
            let (row, Nearness { signals, statement }) =
                (graph.row(member), &shortlist.nearness[member]);
            let (node, score) = (index.nodes[row], &index.scores[row]);
            let (parts, name) = (score.significance_parts, library.name(node));
            let (namespace, last) = name.rsplit_once('.').unwrap_or(("", name));
            let nearness = [
                scores[member] - shortlist.weights.prior * index.priors[row],
                scores[member] - best,
                graph.own[member] - scores[member],
                statement.as_ref().map_or(signals[0], |statement| statement.1),
                f32::from(member < graph.seeds),
                f32::from(is_quoted(node)),
                f32::from(library.premises(node).iter().any(|&premise| is_quoted(premise))),
                length,
            ];
            let standing = [
                index.priors[row],
                log(score.users),
                log(score.proof_lines),
                log(library.declaration(node).own_lines),
                log(parts.statement_length),
                log(parts.module_theorems),
                log(library.premises(node).len() as u32),
            ];
            let marks = [
                parts.namesake,
                parts.helper,
                parts.auxiliary,
                library.is_twin(node),
                name.ends_with('\''),
            ];
            let all = [
                &nearness[..],
                signals,
                &matches(last),
                &matches(namespace),
                &standing,
                &marks.map(f32::from),
            ]
            .concat();
            std::array::from_fn(|at| all[at])
        };
        let vector = |member: usize| match &shortlist.nearness[member].statement {
            Some((vector, _)) => vector,
            None => index.vectors.row(graph.row(member)),
        };
        Self {
            papers: query.vectors.rows().collect(),
            citations: query.citations.clone(),
            theorems: (0..size).map(vector).collect(),
            features: (0..size).map(features).collect(),
            premises: graph.edges.iter().copied().filter(|&(a, b)| a.max(b) < size).collect(),
        }
    }

    /// These graphs with each embedding replaced by what `replace` makes of it.
    pub fn map<V>(self, mut replace: impl FnMut(&'a [i8]) -> V) -> Graphs<V> {
        let Self { papers, citations, theorems, features, premises } = self;
        let [papers, theorems] =
            [papers, theorems].map(|all| all.into_iter().map(&mut replace).collect());
        Graphs { papers, citations, theorems, features, premises }
    }
}
