//! Resolves aliases and twins, which take their lengths from another constant: their origin.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::UNRESOLVED;
use super::resolve::Resolver;
use super::{Library, Node};
use crate::facts::{Declaration, Flags, Role};

/// The final declaration of each alias and twin from `first` on. An alias then points straight at a
/// theorem, and a constant with a generated origin is itself generated.
pub fn resolve(library: &Library, first: Node) -> FxHashMap<Node, Declaration> {
    let is_derived = |node: Node| {
        let Declaration { role, flags, .. } = library.declaration(node);
        node >= first && (*role == Role::ALIAS || flags.has(Flags::TWIN))
    };
    let mut resolved = FxHashMap::<Node, Declaration>::default();
    let mut entered = FxHashSet::default();
    let mut stack: Vec<_> =
        (first..library.size() as Node).rev().filter(|&n| is_derived(n)).collect();
    while let Some(&node) = stack.last() {
        entered.insert(node);
        // An origin that was entered and is not resolved lies on a cycle, and counts as missing.
        let mut waits_for = None;
        let mut lookup = |other: Node| match resolved.get(&other) {
            Some(&declaration) => Some(declaration),
            None if other == UNRESOLVED || entered.contains(&other) => None,
            None if is_derived(other) => {
                waits_for = Some(other);
                None
            }
            None => Some(*library.declaration(other)),
        };
        let declaration = inherit(library, node, &mut lookup);
        if let Some(other) = waits_for {
            stack.push(other);
        } else {
            resolved.entry(node).or_insert(declaration);
            stack.pop();
        }
    }
    resolved
}

/// The declaration of `node` with the lengths of its origin. `lookup` gives resolved declarations.
fn inherit(
    library: &Library,
    node: Node,
    lookup: &mut impl FnMut(Node) -> Option<Declaration>,
) -> Declaration {
    let mut own = *library.declaration(node);
    let mut origin = lookup(own.origin);
    if let Some(alias) = origin.filter(|origin| origin.role == Role::ALIAS && own.role.is_scored())
    {
        own.origin = if own.role == Role::ALIAS {
            alias.origin
        } else {
            Resolver::new(library, library.module_of(node)).translate(own.dictionary, alias.origin)
        };
        (own.role, own.flags) = (Role::ALIAS, own.flags.without(Flags::TWIN));
        origin = lookup(own.origin);
    }
    let (expected, generated) = match own.role {
        Role::DEFINITION => (Role::DEFINITION, Role::GENERATED),
        _ => (Role::THEOREM, Role::GENERATED_THEOREM),
    };
    match origin.filter(|origin| origin.role == expected) {
        Some(Declaration { statement_length, own_lines, flags, .. }) => {
            let flags = own.flags.with(Flags::ESTIMATED, flags.has(Flags::ESTIMATED));
            Declaration { statement_length, own_lines, flags, ..own }
        }
        None => Declaration { role: generated, flags: own.flags.without(Flags::TWIN), ..own },
    }
}
