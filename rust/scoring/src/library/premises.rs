//! Finds the premises of each theorem, from its citations or from its proof term.

use interesting_base::ragged::Ragged;
use rustc_hash::FxHashSet;

use super::resolve::Resolver;
use super::{Library, ModuleId, Node, OWN_PACKAGE};
use crate::facts::{Flags, Premises, Role};

/// What the constants of the top layer refer to.
pub struct References<'l> {
    pub library: &'l Library<'l>,
    pub premise_source: Premises,
    /// The first constant of the top layer.
    pub first: Node,
    pub cited: &'l Ragged<'l, Node>,
    /// The constants in each term, where the extractor listed them.
    pub uses: &'l Ragged<'l, Node>,
}

/// The edges from one constant.
pub struct Edges {
    pub premises: Vec<Node>,
    pub lemmas: Vec<Node>,
    /// How many of `lemmas` are no premises.
    pub found_count: u32,
}

impl References<'_> {
    /// The edges from `node` of `module`. An auxiliary lemma gets its own, for the layers above.
    pub fn edges(&self, resolver: &Resolver, module: ModuleId, node: Node) -> Edges {
        let (library, package) = (self.library, self.library.package(module));
        let is_lemma =
            |&other: &Node| other < node && library.package(library.module_of(other)) == package;
        let premises = self.premises(resolver, node);
        let mut lemmas = Vec::from_iter(premises.iter().copied().filter(is_lemma));
        let cited_count = lemmas.len();
        let is_proof =
            library.declaration(node).role == Role::THEOREM || self.is_auxiliary(node, node);
        if package == OWN_PACKAGE && self.premise_source == Premises::Cited && is_proof {
            lemmas.extend(self.theorems(self.in_term(node)).filter(is_lemma));
            lemmas.sort_unstable();
            lemmas.dedup();
        }
        Edges { premises, found_count: (lemmas.len() - cited_count) as u32, lemmas }
    }

    /// The sorted premises of `node`.
    fn premises(&self, resolver: &Resolver, node: Node) -> Vec<Node> {
        let declaration = self.library.declaration(node);
        let named = match (declaration.role, self.premise_source) {
            (Role::ALIAS, _) => return vec![declaration.origin],
            (Role::THEOREM, Premises::Cited) => self.cited(resolver, node),
            (role, Premises::Term) if role == Role::THEOREM || self.is_auxiliary(node, node) => {
                self.in_term(node)
            }
            _ => return Vec::new(),
        };
        let mut premises: Vec<_> = self.theorems(named).filter(|&p| p != node).collect();
        premises.sort_unstable();
        premises.dedup();
        premises
    }

    /// The theorems among `named`, with each alias or helper replaced by its original.
    fn theorems(&self, named: Vec<Node>) -> impl Iterator<Item = Node> {
        let originals = named.into_iter().map(|node| self.library.original(node));
        originals.filter(|&node| self.library.declaration(node).role == Role::THEOREM)
    }

    /// The constants in the term of `node`. For a lower layer, only some theorems are left of those.
    fn used(&self, node: Node) -> &[Node] {
        match (node.checked_sub(self.first), self.premise_source) {
            (Some(index), _) => self.uses.row(index as usize),
            (None, Premises::Term) => self.library.premises(node),
            (None, Premises::Cited) => self.library.lemmas(node),
        }
    }

    /// The constants that `node` cites. A twin cites the twins of what its original cites.
    fn cited(&self, resolver: &Resolver, mut node: Node) -> Vec<Node> {
        let mut dictionaries = Vec::new();
        while node >= self.first && self.library.declaration(node).flags.has(Flags::TWIN) {
            dictionaries.push(self.library.declaration(node).dictionary);
            node = self.library.declaration(node).origin;
        }
        let cited = match node.checked_sub(self.first) {
            Some(index) => self.cited.row(index as usize),
            None => self.library.premises(node),
        };
        dictionaries.into_iter().rfold(cited.to_vec(), |cited, dictionary| {
            self.theorems(cited).map(|premise| resolver.translate(dictionary, premise)).collect()
        })
    }

    /// Whether `node` is part of the proof of `user`, and not a theorem in its own right.
    fn is_auxiliary(&self, node: Node, user: Node) -> bool {
        let declaration = self.library.declaration(node);
        match declaration.role {
            Role::HELPER => declaration.origin == user,
            Role::GENERATED | Role::GENERATED_THEOREM => declaration.flags.has(Flags::AUXILIARY),
            _ => false,
        }
    }

    /// The constants in the proof term of `node`, and in those of its auxiliary lemmas.
    fn in_term(&self, node: Node) -> Vec<Node> {
        let (mut used, mut expanded) = (self.used(node).to_vec(), FxHashSet::default());
        let mut next = 0;
        while let Some(&constant) = used.get(next) {
            if self.is_auxiliary(constant, node) && expanded.insert(constant) {
                used.extend_from_slice(self.used(constant));
            }
            next += 1;
        }
        used
    }
}
