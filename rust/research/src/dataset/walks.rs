//! Premise expansion: seeded walks that unfold a theorem's proof one lemma at a time.

use fastrand::Rng;
use interesting_scoring::library::{Library, Node};
use rustc_hash::FxHashSet;

use super::labels::is_target;

// These numbers are the paper's.

/// How many walks start from each root.
const WALKS: usize = 3;

/// How many random steps of each walk become groups.
const GROUPS_PER_WALK: usize = 3;

/// A walk ends after this many steps.
const MAX_STEPS: usize = 300;

/// A walk ends once it has this many premises.
const MAX_PREMISES: usize = 150;

/// A walk ends once the root's V, given the premises, exceeds this.
const MAX_LINES: u32 = 500;

/// The probability that the `base_drop` row keeps a premise.
const KEEP_PROBABILITY: f64 = 0.8;

/// The paper's names for the six rows of a group, in the order of [`Group::rows`].
pub const ROLES: [&str; 6] =
    ["base", "remaining_keep", "remaining_remove", "base_drop", "lemma_context", "lemma_native"];

/// How many rows of a group, at its start, are about the root. The others are about the lemma.
pub const ROOT_ROWS: usize = 4;

/// One step of a walk, which replaces a lemma by its premises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The theorem that the walk started from.
    pub root: Node,
    /// The premise that the step replaces.
    pub lemma: Node,
    /// The premises before the step, including the lemma.
    before: Vec<Node>,
    /// The premises after the step.
    after: Vec<Node>,
    /// The premises after the step, each kept with [`KEEP_PROBABILITY`].
    pub(super) thinned: Vec<Node>,
}

/// One row of a group. Its label is the V of `target`, given `premises`.
pub struct GroupRow {
    /// The theorem to prove.
    pub target: Node,
    /// The theorems that are given.
    pub premises: Vec<Node>,
}

/// A step of a walk: the lemma that it replaces, and the premises before and after the step.
struct Step {
    lemma: Node,
    before: Vec<Node>,
    after: Vec<Node>,
}

impl Group {
    /// The row for each of [`ROLES`].
    pub fn rows(&self, library: &Library) -> [GroupRow; 6] {
        let Self { root, lemma, before, after, thinned } = self.clone();
        [
            (root, after.clone()),
            (root, [&after[..], &[lemma]].concat()),
            (root, before),
            (root, thinned),
            (lemma, after),
            (lemma, premises(library, lemma)),
        ]
        .map(|(target, premises)| GroupRow { target, premises })
    }
}

/// The premises of `theorem` in an order that does not depend on what is loaded.
pub fn premises(library: &Library, theorem: Node) -> Vec<Node> {
    let mut premises = library.premises(theorem).to_vec();
    premises.sort_by_key(|&premise| library.full_name(premise));
    premises
}

/// The distinct groups of the walks from `root`.
pub fn groups(library: &Library, root: Node, rng: &mut Rng) -> Vec<Group> {
    let mut groups = Vec::<Group>::new();
    for _ in 0..WALKS {
        for Step { lemma, before, after } in walk(library, root, rng) {
            let set = |nodes: &[Node]| FxHashSet::from_iter(nodes.iter().copied());
            if !groups.iter().any(|old| old.lemma == lemma && set(&old.before) == set(&before)) {
                let thinned =
                    after.iter().copied().filter(|_| rng.f64() < KEEP_PROBABILITY).collect();
                groups.push(Group { root, lemma, before, after, thinned });
            }
        }
    }
    groups
}

/// A uniform sample of the steps of one walk from `root`. A lemma that was replaced never becomes
/// a premise again, so its lines count once.
fn walk(library: &Library, root: Node, rng: &mut Rng) -> Vec<Step> {
    let mut frontier = premises(library, root);
    let mut seen: FxHashSet<_> = frontier.iter().copied().chain([root]).collect();
    let (mut lines, mut eligible, mut sample) =
        (library.declaration(root).own_lines, 0, Vec::new());
    for _ in 0..MAX_STEPS {
        if frontier.is_empty() || frontier.len() >= MAX_PREMISES {
            break;
        }
        let before = frontier.clone();
        let lemma = frontier.remove(rng.u32(..frontier.len() as u32) as usize);
        frontier
            .extend(premises(library, lemma).into_iter().filter(|&premise| seen.insert(premise)));
        lines += library.declaration(lemma).own_lines;
        if lines > MAX_LINES {
            break;
        }
        if is_target(library, lemma) {
            eligible += 1;
            let step = Step { lemma, before, after: frontier.clone() };
            if sample.len() < GROUPS_PER_WALK {
                sample.push(step);
            } else if let Some(slot) = sample.get_mut(rng.u32(..eligible) as usize) {
                *slot = step;
            }
        }
    }
    sample
}
