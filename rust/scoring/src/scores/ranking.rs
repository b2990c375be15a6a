//! Puts scored theorems in order.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::Score;
use crate::library::Library;

/// The column that a ranking is sorted by. Numbers go from high to low, and text from A to Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is defined in docs/scores.md")]
pub enum Column {
    #[default]
    Interestingness,
    Significance,
    Percentile,
    ProofLines,
    OwnLines,
    DescriptionLength,
    StatementLength,
    Users,
    Utility,
    Premises,
    Carrier,
    Name,
    Module,
    Line,
}

/// Sorts `scores` by `column`, and ties by I, name and module.
pub fn rank(library: &Library, scores: &mut [Score], column: Column) {
    scores.par_sort_unstable_by(order(library, column));
}

/// Keeps the first `count` of `scores` in the order of [`rank`] or its reverse, and sorts those.
pub fn keep_first(
    library: &Library,
    scores: &mut Vec<Score>,
    column: Column,
    reversed: bool,
    count: usize,
) {
    let forwards = order(library, column);
    let order = |a: &Score, b: &Score| if reversed { forwards(b, a) } else { forwards(a, b) };
    if count < scores.len() {
        scores.select_nth_unstable_by(count, order);
        scores.truncate(count);
    }
    scores.par_sort_unstable_by(order);
}

fn order(library: &Library, column: Column) -> impl Fn(&Score, &Score) -> Ordering + Sync {
    let own = |score: &Score| library.declaration(score.node);
    let name = |score: &Score| library.name(score.node);
    let module = |score: &Score| library.path(library.module_of(score.node));
    let premises = |score: &Score| library.premises(library.original(score.node)).len();
    let carrier = |s: &Score| (s.carrier.is_none(), s.carrier.map(|(node, _)| library.name(node)));
    move |a, b| {
        match column {
            Column::Interestingness | Column::Percentile => Ordering::Equal,
            Column::Significance => b.significance.total_cmp(&a.significance),
            Column::ProofLines => b.proof_lines.cmp(&a.proof_lines),
            Column::OwnLines => own(b).own_lines.cmp(&own(a).own_lines),
            Column::DescriptionLength => b.description_length.cmp(&a.description_length),
            Column::StatementLength => own(b).statement_length.cmp(&own(a).statement_length),
            Column::Users => b.users.cmp(&a.users),
            Column::Utility => b.utility.cmp(&a.utility),
            Column::Premises => premises(b).cmp(&premises(a)),
            Column::Carrier => carrier(a).cmp(&carrier(b)),
            Column::Name => name(a).cmp(name(b)),
            Column::Module => module(a).cmp(module(b)),
            Column::Line => own(b).line.cmp(&own(a).line),
        }
        .then_with(|| b.interestingness.total_cmp(&a.interestingness))
        .then_with(|| name(a).cmp(name(b)))
        .then_with(|| module(a).cmp(module(b)))
    }
}
