//! The numbers about the definitions that a target is about. None rests on a name or on another
//! theorem's cost, so they hold for a definition that was written a minute ago.

use interesting_scoring::facts::Role;
use interesting_scoring::library::Node;
use interesting_scoring::statements::has_match_in_name;
use rustc_hash::FxHashSet;

use super::features::{flag, joined, size};
use super::{KnownTheorems, Target, log};

/// How many definitions are described, and with how many numbers each.
const SUBJECTS: usize = 2;
const EACH: usize = 16;

/// How many numbers that makes.
pub const NUMBERS: usize = SUBJECTS * EACH;

/// The definitions of `target` that the fewest known theorems mention. Of equals, a function comes
/// before the type that it works on.
fn subjects(known: &KnownTheorems, target: &Target) -> Vec<Node> {
    let library = known.library;
    let mut written = target.mentions.to_vec();
    written.retain(|&node| library.declaration(node).role == Role::DEFINITION);
    let below = |&node: &Node| library.mentions(node).iter().filter(move |&&other| other != node);
    let needed: FxHashSet<_> = written.iter().flat_map(below).collect();
    written.sort_by_key(|node| (known.count(*node), needed.contains(node), library.name(*node)));
    written
}

fn describe(known: &KnownTheorems, target: &Target, subject: Node) -> [f32; EACH] {
    let (library, body) = (known.library, known.library.mentions(subject));
    let usage = target.statement.usage(library, target.mentions, subject);
    let others = Vec::from_iter(target.mentions.iter().filter(|&&node| node != subject));
    let share = |shared: usize, all: usize| shared as f32 / all.max(1) as f32;
    let shared = others.iter().filter(|node| body.contains(node)).count();
    let definition = [
        1.0,
        log(known.count(subject)),
        log(library.declaration(subject).statement_length),
        flag(body.contains(&subject)),
        flag(body.iter().any(|&node| has_match_in_name(library, node))),
        // An equation that unfolds the definition mentions what its body does, and little else.
        share(shared, body.len()),
        share(shared, others.len()),
        size(others.len() - shared),
    ];
    let kinds = [usage.nested, usage.on_patterns, usage.on_variables];
    joined(&[&definition, &usage.parts.map(log), &usage.sides.map(log), &kinds.map(log)])
}

/// The places that are left over hold zeros.
pub fn numbers(known: &KnownTheorems, target: &Target) -> [[f32; EACH]; SUBJECTS] {
    let subjects = subjects(known, target);
    let of = |place| subjects.get(place).map_or([0.0; EACH], |&s| describe(known, target, s));
    std::array::from_fn(of)
}
