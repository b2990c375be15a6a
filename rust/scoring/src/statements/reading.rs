//! What the predictor sees of a statement. It is taken from the elaborated term, so that notation,
//! layout, open namespaces and the names of variables make no difference.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Shape, Statement};
use crate::facts::text_key;
use crate::library::{Library, Node};

/// Where something first stands in a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// On the left of the conclusion's `=`, `≠` or `↔`, which is what a rewrite matches.
    Left,
    /// Elsewhere in the conclusion.
    Conclusion,
    /// In a hypothesis, or in the type of a variable.
    Binder,
}

/// A function together with the head of one argument, or with those of all.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// Tells it from other patterns.
    pub hash: u64,
    /// The function and the argument, where they are constants.
    pub constants: [Option<Node>; 2],
    /// Where it stands.
    pub part: Part,
}

/// A statement, as a text and as sets of patterns.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The name of each of its constants, those of the conclusion first.
    pub text: Arc<str>,
    /// Its patterns, sorted by hash.
    pub patterns: Vec<Pattern>,
    /// The same with no namespaces, in which a law of arrays resembles that law of lists.
    pub stems: Vec<Pattern>,
    /// How many variables and hypotheses it has.
    pub binders: usize,
    /// How many different subterms it has.
    pub size: usize,
    /// How many of them bind a variable.
    pub abstractions: usize,
    /// Whether its conclusion is an `=`, `≠` or `↔`.
    pub is_symmetric: bool,
}

/// The last component of the name of a constant, as a number.
pub fn stem(library: &Library, constant: Node) -> u64 {
    text_key(library.name(constant).rsplit('.').next().unwrap_or_default())
}

/// Whether Lean made `constant` for a `match`.
pub fn is_matcher(library: &Library, constant: Node) -> bool {
    library.name(constant).contains(".match_")
}

#[derive(Clone, Copy)]
struct Head {
    constant: Option<Node>,
    /// With its namespace, and without.
    labels: [u64; 2],
}

impl Statement<'_> {
    /// The head of `term`, and its arguments or other parts, last first.
    pub(super) fn spine(&self, mut term: u32) -> (Option<Shape>, Vec<u32>) {
        let mut parts = Vec::new();
        loop {
            match self.shape(term) {
                Some(Shape::Application(function, argument)) => {
                    parts.push(argument);
                    term = function;
                }
                head @ Some(Shape::Function(binder, body) | Shape::Product(binder, body)) => {
                    parts.extend([body, binder]);
                    return (head, parts);
                }
                head => return (head, parts),
            }
        }
    }

    /// Reads it. `mentions` are its constants in `library`.
    pub fn read(&self, library: &Library, mentions: &[Node]) -> Reading {
        let mentions: FxHashSet<_> = mentions.iter().collect();
        let head = |shape| {
            let (constant, label) = match shape {
                Some(Shape::Constant(key) | Shape::Symmetric(key)) => {
                    // A matcher is named after whichever declaration needed it first.
                    let is_named = |&node: &Node| !is_matcher(library, node);
                    (library.find(key).find(|node| mentions.contains(node)).filter(is_named), 0)
                }
                Some(Shape::Atom(word)) => (None, word),
                Some(Shape::Bound(_)) => (None, 1),
                Some(Shape::Function(..)) => (None, 2),
                Some(Shape::Product(..)) => (None, 3),
                _ => (None, 0),
            };
            let named = |node| [text_key(library.name(node)), stem(library, node)];
            Head { constant, labels: constant.map_or([label; 2], named) }
        };
        let sides = self.sides(self.conclusion);
        let mut todo = Vec::from_iter(self.binders.iter().map(|&term| (term, Part::Binder)));
        todo.push((self.conclusion, Part::Conclusion));
        todo.extend(sides.map(|(_, left, _)| (left, Part::Left)));

        let (mut seen, mut named) = (FxHashSet::default(), FxHashSet::default());
        let (mut words, mut sets, mut abstractions) = (Vec::new(), [Vec::new(), Vec::new()], 0);
        while let Some((term, part)) = todo.pop() {
            if !seen.insert(term) {
                continue;
            }
            let (shape, parts) = self.spine(term);
            if let Some(Shape::Constant(key)) = shape
                && library.find(key).any(|node| !library.declaration(node).role.is_vocabulary())
            {
                // A proof, such as that of an index's bound, says nothing.
                continue;
            }
            let own = head(shape);
            abstractions +=
                usize::from(matches!(shape, Some(Shape::Function(..) | Shape::Product(..))));
            words.extend(own.constant.filter(|&node| named.insert(node)).map(|n| library.name(n)));
            let heads: Vec<_> = parts.iter().map(|&term| head(self.spine(term).0)).collect();
            for (spelling, set) in sets.iter_mut().enumerate() {
                let mut add = |hash, other| {
                    set.push(Pattern { hash, constants: [own.constant, other], part });
                };
                let mut whole = own.labels[spelling];
                for (place, argument) in heads.iter().enumerate() {
                    let label = argument.labels[spelling];
                    add(
                        FxBuildHasher.hash_one((own.labels[spelling], place, label)),
                        argument.constant,
                    );
                    whole = FxBuildHasher.hash_one((whole, label));
                }
                add(whole, heads.first().and_then(|last| last.constant));
            }
            todo.extend(parts.into_iter().map(|term| (term, part)));
        }
        let [patterns, stems] = sets.map(|mut set| {
            set.sort_by_key(|pattern| (pattern.hash, pattern.part));
            set.dedup_by_key(|pattern| pattern.hash);
            set.shrink_to_fit();
            set
        });
        Reading {
            text: words.join(" ").into(),
            patterns,
            stems,
            binders: self.binders.len(),
            size: seen.len(),
            abstractions,
            is_symmetric: sides.is_some(),
        }
    }
}
