//! How a statement uses one of its constants. That tells an equation which holds by unfolding a
//! definition from a law which needs induction, when no theorem mentions the definition yet.

use rustc_hash::FxHashSet;

use super::Part;
use super::terms::{Shape, Statement};
use crate::facts::{Key, Role};
use crate::library::{Library, Node};

/// The different applications of a constant in a statement, counted by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The applications in each [`Part`] of the statement.
    pub parts: [u32; 3],
    /// For the conclusion's left side and its right side, 1 if that side is an application.
    pub sides: [u32; 2],
    /// The applications inside another application of the constant.
    pub nested: u32,
    /// The applications with an argument that a definition could match on, such as `n + 1`.
    pub on_patterns: u32,
    /// The applications whose last argument is a variable.
    pub on_variables: u32,
}

/// Whether `node` is a constructor. Only a constructor and its type mention each other.
fn is_constructor(library: &Library, node: Node) -> bool {
    let mentions_it = |&other: &Node| other != node && library.mentions(other).contains(&node);
    library.declaration(node).role == Role::GENERATED
        && library.mentions(node).iter().any(mentions_it)
}

impl Statement<'_> {
    /// How the statement uses `constant`. `mentions` are the statement's constants in `library`.
    pub fn usage(&self, library: &Library, mentions: &[Node], constant: Node) -> Usage {
        let node = |key: Key| library.find(key).find(|node| mentions.contains(node));
        let head = |shape| match shape {
            Some(Shape::Constant(key) | Shape::Symmetric(key)) => node(key),
            _ => None,
        };
        let is_named = |shape, name| head(shape).is_some_and(|node| library.name(node) == name);
        let is_pattern = |&term: &u32| {
            let (shape, parts) = self.spine(term);
            let is_successor = is_named(shape, "HAdd.hAdd")
                && parts.first().is_some_and(|&last| is_named(self.spine(last).0, "OfNat.ofNat"));
            is_successor
                || is_named(shape, "OfNat.ofNat")
                || head(shape).is_some_and(|node| is_constructor(library, node))
        };

        let mut usage = Usage::default();
        let mut todo = Vec::from_iter(self.binders.iter().map(|&term| (term, Part::Binder, false)));
        match self.sides(self.conclusion) {
            Some((_, left, right)) => {
                todo.extend([(left, Part::Left, false), (right, Part::Conclusion, false)]);
                usage.sides =
                    [left, right].map(|side| (head(self.spine(side).0) == Some(constant)).into());
            }
            None => todo.push((self.conclusion, Part::Conclusion, false)),
        }
        let mut seen = FxHashSet::default();
        while let Some((term, part, is_inside)) = todo.pop() {
            if !seen.insert((term, part as u8, is_inside)) {
                continue;
            }
            let (shape, parts) = self.spine(term);
            let is_own = head(shape) == Some(constant);
            if is_own {
                let last = parts.first().and_then(|&last| self.shape(last));
                usage.parts[part as usize] += 1;
                usage.nested += u32::from(is_inside);
                usage.on_patterns += u32::from(parts.iter().any(is_pattern));
                usage.on_variables += u32::from(matches!(last, Some(Shape::Bound(_))));
            }
            todo.extend(parts.into_iter().map(|term| (term, part, is_inside || is_own)));
        }
        usage
    }
}
