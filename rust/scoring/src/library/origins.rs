//! Settles the constants that take after another: aliases and twins.

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolve::Viewpoint;
use super::{Library, NOWHERE, Node};
use crate::facts::{Declaration, Flags, Role};

/// The final form of each alias and twin from `first` on. An alias then points straight at a
/// theorem, and whatever takes after something generated is itself generated.
pub fn settle(library: &Library, first: Node) -> FxHashMap<Node, Declaration> {
    let derived = |node: Node| {
        let Declaration { role, flags, .. } = library.declaration(node);
        node >= first && (*role == Role::ALIAS || flags.has(Flags::TWIN))
    };
    let mut settled = FxHashMap::<Node, Declaration>::default();
    let mut entered = FxHashSet::default();
    let mut stack: Vec<_> = (first..library.size() as Node).rev().filter(|&n| derived(n)).collect();
    while let Some(&node) = stack.last() {
        entered.insert(node);
        // An origin that was entered and is not settled lies on a cycle, and counts as missing.
        let mut waits_for = None;
        let mut look = |other: Node| match settled.get(&other) {
            Some(&declaration) => Some(declaration),
            None if other == NOWHERE || entered.contains(&other) => None,
            None if derived(other) => {
                waits_for = Some(other);
                None
            }
            None => Some(*library.declaration(other)),
        };
        let declaration = take_after(library, node, &mut look);
        if let Some(other) = waits_for {
            stack.push(other);
        } else {
            settled.entry(node).or_insert(declaration);
            stack.pop();
        }
    }
    settled
}

fn take_after(
    library: &Library,
    node: Node,
    look: &mut impl FnMut(Node) -> Option<Declaration>,
) -> Declaration {
    let mut own = *library.declaration(node);
    let mut origin = look(own.origin);
    if let Some(alias) = origin.filter(|origin| origin.role == Role::ALIAS && own.role.is_scored())
    {
        own.origin = if own.role == Role::ALIAS {
            alias.origin
        } else {
            Viewpoint::new(library, library.module_of(node)).translate(own.dictionary, alias.origin)
        };
        (own.role, own.flags) = (Role::ALIAS, own.flags.without(Flags::TWIN));
        origin = look(own.origin);
    }
    let (fitting, generated) = match own.role {
        Role::DEFINITION => (Role::DEFINITION, Role::GENERATED),
        _ => (Role::THEOREM, Role::GENERATED_THEOREM),
    };
    match origin.filter(|origin| origin.role == fitting) {
        Some(Declaration { statement_length, own_lines, flags, .. }) => {
            let flags = own.flags.with(Flags::NO_SOURCE, flags.has(Flags::NO_SOURCE));
            Declaration { statement_length, own_lines, flags, ..own }
        }
        None => Declaration { role: generated, flags: own.flags.without(Flags::TWIN), ..own },
    }
}
