//! Premise expansion: seeded walks that unfold a theorem's proof one lemma at a time.

use fastrand::Rng;
use interesting_scoring::library::{Library, Node};
use rustc_hash::FxHashSet;

use super::is_target;

// The paper's limits.
const WALKS: usize = 3;
const GROUPS_PER_WALK: usize = 3;
const MOST_STEPS: usize = 300;
const MOST_PREMISES: usize = 150;
const MOST_LINES: u32 = 500;
const KEPT: f64 = 0.8;

/// The paper's names for the six rows of a group, in the order of [`Group::rows`].
pub const ROLES: [&str; 6] =
    ["base", "remaining_keep", "remaining_remove", "base_drop", "lemma_context", "lemma_native"];

/// How many of them are about the root. The others are about the lemma.
pub const ROOT_ROWS: usize = 4;

/// One step of a walk, which replaces a lemma by its premises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// T.
    pub root: Node,
    /// L.
    pub lemma: Node,
    /// The premises before the step, with the lemma.
    before: Vec<Node>,
    /// Those after it.
    after: Vec<Node>,
    /// Four in five of those.
    pub(super) thinned: Vec<Node>,
}

impl Group {
    /// The target and the premises of each of [`ROLES`].
    pub fn rows(&self, library: &Library) -> [(Node, Vec<Node>); 6] {
        let Self { root, lemma, before, after, thinned } = self.clone();
        [
            (root, after.clone()),
            (root, [&after[..], &[lemma]].concat()),
            (root, before),
            (root, thinned),
            (lemma, after),
            (lemma, premises(library, lemma)),
        ]
    }
}

/// The premises of `theorem` in an order that does not depend on what is loaded.
pub fn premises(library: &Library, theorem: Node) -> Vec<Node> {
    let mut premises = library.premises(theorem).to_vec();
    premises.sort_by_key(|&premise| library.full_name(premise));
    premises
}

/// The different groups of the walks from `root`.
pub fn groups(library: &Library, root: Node, rng: &mut Rng) -> Vec<Group> {
    let mut groups = Vec::<Group>::new();
    for _ in 0..WALKS {
        for (lemma, before, after) in walk(library, root, rng) {
            let set = |nodes: &[Node]| FxHashSet::from_iter(nodes.iter().copied());
            if !groups.iter().any(|old| old.lemma == lemma && set(&old.before) == set(&before)) {
                let thinned = after.iter().copied().filter(|_| rng.f64() < KEPT).collect();
                groups.push(Group { root, lemma, before, after, thinned });
            }
        }
    }
    groups
}

/// A lemma that was expanded never becomes a premise again, so each is paid for once.
fn walk(library: &Library, root: Node, rng: &mut Rng) -> Vec<(Node, Vec<Node>, Vec<Node>)> {
    let mut frontier = premises(library, root);
    let mut met: FxHashSet<_> = frontier.iter().copied().chain([root]).collect();
    let (mut lines, mut eligible, mut sample) =
        (library.declaration(root).own_lines, 0, Vec::new());
    for _ in 0..MOST_STEPS {
        if frontier.is_empty() || frontier.len() >= MOST_PREMISES {
            break;
        }
        let before = frontier.clone();
        let lemma = frontier.remove(rng.u32(..frontier.len() as u32) as usize);
        frontier
            .extend(premises(library, lemma).into_iter().filter(|&premise| met.insert(premise)));
        lines += library.declaration(lemma).own_lines;
        if lines > MOST_LINES {
            break;
        }
        if is_target(library, lemma) {
            eligible += 1;
            let step = (lemma, before, frontier.clone());
            if sample.len() < GROUPS_PER_WALK {
                sample.push(step);
            } else if let Some(place) = sample.get_mut(rng.u32(..eligible) as usize) {
                *place = step;
            }
        }
    }
    sample
}
