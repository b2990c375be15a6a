//! Finds the theorems that have lost an attribute through which other proofs use them unseen.

use std::collections::BTreeSet;

use interesting_scoring::facts::{Flags, text_key};
use interesting_scoring::library::Node;
use interesting_scoring::lookup::Scope;
use interesting_scoring::source::{Item, words};

/// The attributes whose loss breaks proofs that do not name the theorem.
const WATCHED: [&str; 2] = ["simp", "grind"];

/// The attributes that `item` gives for good, as one text, and the names of what gets them.
fn grants<'i>(item: &'i Item) -> (&'i str, Vec<&'i str>) {
    match (item.keyword, &item.name) {
        ("attribute", _) => {
            let (attributes, names) = item.body.split_once(']').unwrap_or_default();
            (attributes, words(names).collect())
        }
        ("grind_pattern", _) => ("grind", words(item.body).take(1).collect()),
        (_, name) => (item.header, Vec::from_iter(name.as_deref())),
    }
}

/// Each theorem to which one of `items` gives a [`WATCHED`] attribute. `find` looks up a full name.
fn attributes<'i>(
    items: impl Iterator<Item = &'i Item<'i>>,
    find: impl Fn(&str) -> Option<Node>,
) -> BTreeSet<(Node, &'static str)> {
    let mut all = BTreeSet::new();
    for item in items {
        let (attributes, names) = grants(item);
        let lasting = attributes.split(',').filter(|attribute| {
            !words(attribute).any(|word| word == "local") && !attribute.contains("-simp")
        });
        let given = Vec::from_iter(lasting.flat_map(words));
        let namespace = if item.name.is_some() { "" } else { &item.namespace };
        let prefixes = namespace.rmatch_indices('.').map(|(dot, _)| &namespace[..=dot]).chain([""]);
        for attribute in WATCHED.into_iter().filter(|attribute| given.contains(attribute)) {
            let resolve =
                |name| prefixes.clone().find_map(|prefix| find(&format!("{prefix}{name}")));
            all.extend(names.iter().filter_map(resolve).map(|node| (node, attribute)));
        }
    }
    all
}

/// The theorems in `scope` that get an attribute from the items `before`, and not from those
/// `after`. `renamed` gives the new name of a theorem. One that is deprecated or private may lose any.
pub fn lost<'i>(
    scope: Scope,
    before: impl Iterator<Item = &'i Item<'i>>,
    after: impl Iterator<Item = &'i Item<'i>>,
    renamed: impl Fn(&str) -> Option<Node>,
) -> Vec<(Node, &'static str)> {
    let library = scope.library;
    let find = |name: &str| library.find(text_key(name)).find(|&node| scope.contains(node));
    let had = attributes(before, |name| renamed(name).or_else(|| find(name)));
    let is_live = |node: Node| {
        let declaration = library.declaration(node);
        declaration.role.is_scored()
            && !declaration.flags.has(Flags::DEPRECATED)
            && !library.is_private(node)
    };
    had.difference(&attributes(after, find)).copied().filter(|lost| is_live(lost.0)).collect()
}
