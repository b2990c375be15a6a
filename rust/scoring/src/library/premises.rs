//! Finds the premises of each theorem, in the view that was asked for.

use interesting_base::ragged::Ragged;
use rustc_hash::FxHashSet;

use super::resolve::Viewpoint;
use super::{Library, Node};
use crate::facts::{Flags, Premises, Role};

/// What the constants of the top layer refer to: their citations, or the constants in their terms.
pub struct References<'l> {
    pub library: &'l Library<'l>,
    pub view: Premises,
    /// The first constant of the top layer.
    pub first: Node,
    pub rows: &'l Ragged<'l, Node>,
}

impl References<'_> {
    /// The sorted premises of `node`. Pieces of proofs get theirs too, for the layers above.
    pub fn premises(&self, viewpoint: &Viewpoint, node: Node) -> Vec<Node> {
        let declaration = self.library.declaration(node);
        let named = match (declaration.role, self.view) {
            (Role::ALIAS, _) => return vec![declaration.origin],
            (Role::THEOREM, Premises::Cited) => self.cited(viewpoint, node),
            (role, Premises::Term) if role == Role::THEOREM || self.is_piece(node, node) => {
                self.in_term(node)
            }
            _ => return Vec::new(),
        };
        let mut premises: Vec<_> = self.theorems(named).filter(|&p| p != node).collect();
        premises.sort_unstable();
        premises.dedup();
        premises
    }

    fn theorems(&self, named: Vec<Node>) -> impl Iterator<Item = Node> {
        let originals = named.into_iter().map(|node| self.library.original(node));
        originals.filter(|&node| self.library.declaration(node).role == Role::THEOREM)
    }

    fn row(&self, node: Node) -> &[Node] {
        match node.checked_sub(self.first) {
            Some(index) => self.rows.row(index as usize),
            None => self.library.premises(node),
        }
    }

    /// A twin cites the twins of what its original cites.
    fn cited(&self, viewpoint: &Viewpoint, mut node: Node) -> Vec<Node> {
        let mut dictionaries = Vec::new();
        while node >= self.first && self.library.declaration(node).flags.has(Flags::TWIN) {
            dictionaries.push(self.library.declaration(node).dictionary);
            node = self.library.declaration(node).origin;
        }
        dictionaries.into_iter().rfold(self.row(node).to_vec(), |cited, dictionary| {
            self.theorems(cited).map(|premise| viewpoint.translate(dictionary, premise)).collect()
        })
    }

    /// Whether `node` is no theorem in its own right, but part of the proof of `user`.
    fn is_piece(&self, node: Node, user: Node) -> bool {
        let declaration = self.library.declaration(node);
        match declaration.role {
            Role::HELPER => declaration.origin == user,
            Role::GENERATED | Role::GENERATED_THEOREM => declaration.flags.has(Flags::AUXILIARY),
            _ => false,
        }
    }

    fn in_term(&self, node: Node) -> Vec<Node> {
        let (mut used, mut opened) = (self.row(node).to_vec(), FxHashSet::default());
        let mut next = 0;
        while let Some(&constant) = used.get(next) {
            if self.is_piece(constant, node) && opened.insert(constant) {
                used.extend_from_slice(self.row(constant));
            }
            next += 1;
        }
        used
    }
}
