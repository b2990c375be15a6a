//! Groups the variants of one result, so that they share a place in a list.

use rustc_hash::FxHashMap;

use super::Score;
use super::naming::{extends, unprimed};
use super::significance::Credit;
use super::users::Users;
use crate::library::lengths::Given;
use crate::library::{Library, Node};

/// The most own lines that a restatement has.
const MAX_RESTATEMENT_LINES: u32 = 3;

/// The least part of its work that a variant owes to the theorem that it is a variant of.
const MIN_SHARE: f32 = 0.5;

/// The theorem of the same module that `node` restates, or extends under a related name.
fn source(library: &Library, credit: &Credit, node: Node) -> Option<Node> {
    let declaration = library.declaration(node);
    if library.is_twin(node) || library.original(node) != node {
        return Some(declaration.origin);
    }
    let lemmas = library.lemmas(node).iter().copied();
    let lemma = lemmas.max_by(|&a, &b| credit.share(a).total_cmp(&credit.share(b)))?;
    let is_variant = declaration.own_lines <= MAX_RESTATEMENT_LINES
        || extends(library, node, lemma)
        || extends(library, lemma, node);
    (is_variant
        && library.module_of(lemma) == library.module_of(node)
        && credit.share(lemma) >= MIN_SHARE * credit.work(node))
    .then_some(lemma)
}

/// For each of `scores`, the index of the one that stands for its group of variants. That is the
/// most significant, except that a twin or an alias yields to any other.
pub fn group_variants(
    library: &Library,
    users: &Users,
    given: &Given,
    scores: &[Score],
) -> Vec<u32> {
    let nodes = Vec::from_iter(scores.iter().map(|score| score.node));
    let credit = Credit::new(library, users, given, &nodes);
    let mut in_order = nodes.clone();
    let is_written = |node: Node| !library.is_twin(node) && library.original(node) == node;
    // A twin stands where its attribute does, above its original.
    in_order.sort_unstable_by_key(|&node| (!is_written(node), node));
    // A group is known by its first member. A theorem can only join one of an earlier theorem.
    let (mut groups, mut by_name) = (FxHashMap::<Node, Node>::default(), FxHashMap::default());
    for node in in_order {
        let unprimed =
            *by_name.entry((library.module_of(node), unprimed(library, node))).or_insert(node);
        let earlier = source(library, &credit, node).into_iter().chain([unprimed]);
        let group = earlier.filter_map(|earlier| groups.get(&earlier)).next();
        groups.insert(node, group.copied().unwrap_or(node));
    }
    let standing = |index: u32| {
        let Score { node, significance, .. } = scores[index as usize];
        (is_written(node), significance, std::cmp::Reverse(node))
    };
    let mut heads = FxHashMap::<Node, u32>::default();
    for (node, index) in nodes.iter().zip(0..) {
        let head = heads.entry(groups[node]).or_insert(index);
        if standing(index) > standing(*head) {
            *head = index;
        }
    }
    nodes.iter().map(|node| heads[&groups[node]]).collect()
}
