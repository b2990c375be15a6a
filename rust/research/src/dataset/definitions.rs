//! The definitions that are shown beside an example's statements.

use interesting_scoring::facts::Role;
use interesting_scoring::library::{Library, ModuleId, Node};
use rustc_hash::FxHashSet;

/// The definitions in `target`'s module that the statements of `target` and `premises` depend on,
/// in the module's order.
pub fn definitions(library: &Library, target: Node, premises: &[Node]) -> Vec<Node> {
    local_definitions(library, library.module_of(target), [premises, &[target]].concat())
}

/// The definitions in `module` that the statements of `pending` depend on, in the module's order.
pub fn local_definitions(library: &Library, module: ModuleId, mut pending: Vec<Node>) -> Vec<Node> {
    let (local, mut found) = (library.nodes(module), FxHashSet::default());
    while let Some(node) = pending.pop() {
        pending.extend(
            library.mentions(node).iter().filter(|n| local.contains(n) && found.insert(**n)),
        );
    }
    let is_written = |&node: &Node| library.declaration(node).role == Role::DEFINITION;
    let mut found = Vec::from_iter(found.into_iter().filter(is_written));
    found.sort_unstable();
    found
}
