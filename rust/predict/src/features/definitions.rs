//! The features of the definitions that a target is about. None depends on a theorem's cost or on
//! what a definition is called, so they also work for a definition that no theorem mentions yet.

use interesting_scoring::facts::Role;
use interesting_scoring::library::Node;
use interesting_scoring::statements::has_match_in_name;
use rustc_hash::FxHashSet;

use super::numeric::{concat, flag, log, log_len};
use super::{KnownTheorems, Target};

/// How many of the target's definitions are described.
const DEFINITIONS: usize = 2;

/// The number of features of one definition.
const FEATURES_PER_DEFINITION: usize = 16;

/// The number of features of all definitions together.
pub const FEATURES: usize = DEFINITIONS * FEATURES_PER_DEFINITION;

/// The definitions of `target`, those that the fewest known theorems mention first. In a tie, a
/// function comes before the type that it works on.
fn rarest_definitions(known: &KnownTheorems, target: &Target) -> Vec<Node> {
    let library = known.library;
    let mut definitions = target.mentions.to_vec();
    definitions.retain(|&node| library.declaration(node).role == Role::DEFINITION);
    let below = |&node: &Node| library.mentions(node).iter().filter(move |&&other| other != node);
    let needed: FxHashSet<_> = definitions.iter().flat_map(below).collect();
    definitions
        .sort_by_key(|node| (known.count(*node), needed.contains(node), library.name(*node)));
    definitions
}

/// The features of `definition`, and of how `target` uses it.
fn describe(
    known: &KnownTheorems,
    target: &Target,
    definition: Node,
) -> [f32; FEATURES_PER_DEFINITION] {
    let (library, body) = (known.library, known.library.mentions(definition));
    let usage = target.statement.usage(library, target.mentions, definition);
    let others = Vec::from_iter(target.mentions.iter().filter(|&&node| node != definition));
    let share = |shared: usize, all: usize| shared as f32 / all.max(1) as f32;
    let shared = others.iter().filter(|node| body.contains(node)).count();
    let shape = [
        1.0,
        log(known.count(definition)),
        log(library.declaration(definition).statement_length),
        flag(body.contains(&definition)),
        flag(body.iter().any(|&node| has_match_in_name(library, node))),
        // An equation that unfolds the definition mentions what its body does, and little else.
        share(shared, body.len()),
        share(shared, others.len()),
        log_len(others.len() - shared),
    ];
    let kinds = [usage.nested, usage.on_patterns, usage.on_variables];
    concat(&[&shape, &usage.parts.map(log), &usage.sides.map(log), &kinds.map(log)])
}

/// The features of the target's rarest definitions, padded with zeros.
pub fn features(
    known: &KnownTheorems,
    target: &Target,
) -> [[f32; FEATURES_PER_DEFINITION]; DEFINITIONS] {
    let rarest = rarest_definitions(known, target);
    let of = |index| {
        rarest.get(index).map_or([0.0; FEATURES_PER_DEFINITION], |&s| describe(known, target, s))
    };
    std::array::from_fn(of)
}
