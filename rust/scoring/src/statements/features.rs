//! What the predictor sees of a statement. It is taken from the elaborated term, so that notation,
//! layout, open namespaces and the names of variables make no difference.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::terms::{Shape, Statement};
use crate::facts::text_key;
use crate::library::{Library, Node};

// What a pattern's hash takes in place of a name, for a head that is not a named constant.
const OTHER_LABEL: u64 = 0;
const VARIABLE_LABEL: u64 = 1;
const FUN_LABEL: u64 = 2;
const FORALL_LABEL: u64 = 3;

/// The part of a statement in which a subterm first occurs.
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
    /// Identifies the pattern.
    pub hash: u64,
    /// The function and the argument, where they are constants.
    pub constants: [Option<Node>; 2],
    /// The part of the statement in which the pattern first occurs.
    pub part: Part,
}

/// What the predictor takes from one statement: a text, sets of patterns, and some counts.
#[derive(Clone, Debug, Default)]
pub struct StatementFeatures {
    /// The names of the statement's constants, those of the conclusion first.
    pub text: Arc<str>,
    /// The statement's patterns, sorted by hash.
    pub patterns: Vec<Pattern>,
    /// The patterns with namespaces dropped, so that a law of arrays resembles the same law of
    /// lists.
    pub stems: Vec<Pattern>,
    /// The number of variables and hypotheses.
    pub binders: usize,
    /// The number of distinct subterms.
    pub size: usize,
    /// The number of distinct subterms that are a `fun` or a `∀`.
    pub abstractions: usize,
    /// Whether the conclusion is an `=`, `≠` or `↔`.
    pub is_symmetric: bool,
}

/// A hash of the last component of the name of `constant`.
pub fn stem(library: &Library, constant: Node) -> u64 {
    text_key(library.name(constant).rsplit('.').next().unwrap_or_default())
}

/// Whether the name of `constant` contains `.match_`, which the features take as a sign of a
/// `match`. Models of format 1 were trained on this definition, so it must not change.
///
/// This is not the extractor's test for matchers, which looks at the name's last component alone.
/// It also accepts `f.match_1.splitter`, and an author's definition such as Lean's own
/// `Lean.Elab.Term.Quotation.match_syntax.expand`.
pub fn has_match_in_name(library: &Library, constant: Node) -> bool {
    library.name(constant).contains(".match_")
}

/// The head of a term, as patterns see it.
#[derive(Clone, Copy)]
struct Head {
    constant: Option<Node>,
    /// A hash of the head's name with its namespace, and one without.
    labels: [u64; 2],
}

impl Statement<'_> {
    /// The statement's features. `mentions` are its constants in `library`.
    pub fn features(&self, library: &Library, mentions: &[Node]) -> StatementFeatures {
        let mentions: FxHashSet<_> = mentions.iter().collect();
        let head = |shape| {
            let (constant, label) = match shape {
                Some(Shape::Constant(key) | Shape::Symmetric(key)) => {
                    // A matcher is named after whichever declaration needed it first.
                    let is_named = |&node: &Node| !has_match_in_name(library, node);
                    (
                        library.find(key).find(|node| mentions.contains(node)).filter(is_named),
                        OTHER_LABEL,
                    )
                }
                Some(Shape::Atom(word)) => (None, word),
                Some(Shape::Bound(_)) => (None, VARIABLE_LABEL),
                Some(Shape::Function(..)) => (None, FUN_LABEL),
                Some(Shape::Product(..)) => (None, FORALL_LABEL),
                _ => (None, OTHER_LABEL),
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
                // Proofs, such as that of an index's bound, are ignored.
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
                for (position, argument) in heads.iter().enumerate() {
                    let label = argument.labels[spelling];
                    add(
                        FxBuildHasher.hash_one((own.labels[spelling], position, label)),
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
        StatementFeatures {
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
