//! Finds the declarations that newly rest on an axiom which is not standard.

use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::source::words;
use rustc_hash::FxHashSet;

use super::changes::Changed;
use super::findings::native_tactic;

/// What `node` uses on its way to axioms, with the parts that Lean split off its proof looked into.
fn first_steps(library: &Library, node: Node) -> Vec<Node> {
    let is_part = |used: Node| {
        let declaration = library.declaration(used);
        !declaration.flags.has(Flags::AXIOM)
            && (declaration.flags.has(Flags::AUXILIARY) || declaration.role == Role::HELPER)
    };
    let (mut steps, mut seen, mut todo) = (Vec::new(), FxHashSet::default(), vec![node]);
    while let Some(part) = todo.pop() {
        for &used in library.routes_to_axioms(part).iter().filter(|&&used| seen.insert(used)) {
            if is_part(used) { todo.push(used) } else { steps.push(used) }
        }
    }
    steps
}

/// The axioms that `changed` rests on, and that its text at the base shows no way to. That may be
/// the declaration itself.
pub fn newly_used(library: &Library, Changed { node, old, item, .. }: &Changed) -> Vec<Node> {
    let flags = library.declaration(*node).flags;
    if flags.has(Flags::AXIOM) {
        let is_same = old
            .as_ref()
            .is_some_and(|old| (old.keyword, &old.statement) == (item.keyword, &item.statement));
        return Vec::from_iter((!is_same).then_some(*node));
    }
    if !flags.has(Flags::RESTS_ON_AXIOM) {
        return Vec::new();
    }
    let old_text = old.as_ref().map_or("", |old| old.body);
    let old_words: FxHashSet<_> = words(old_text).flat_map(|word| word.split('.')).collect();
    let was_used = |&step: &Node| match native_tactic(library.name(step)) {
        Some("decide") => old_words.contains("native"),
        Some(tactic) => old_words.iter().any(|word| word.contains(tactic)),
        None => library.name(step).rsplit('.').next().is_some_and(|name| old_words.contains(name)),
    };
    let (old_steps, new_steps): (Vec<_>, Vec<_>) =
        first_steps(library, *node).into_iter().partition(was_used);
    let had: FxHashSet<_> = library.axioms_under(&old_steps).into_iter().collect();
    library.axioms_under(&new_steps).into_iter().filter(|axiom| !had.contains(axiom)).collect()
}
