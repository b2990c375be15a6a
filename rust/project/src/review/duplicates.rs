//! Finds the theorems of which a new one is a duplicate or an instance.
//!
//! Such a theorem mentions no constant that the new one does not. Few pass that test, and only
//! their statements are read.

use std::cmp::Reverse;

use interesting_base::progress::Progress;
use interesting_scoring::facts::{Flags, Key, Role, text_key};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores;
use interesting_scoring::source::words;
use interesting_scoring::statements::Relation;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changed;
use crate::Project;
use crate::error::Result;

/// A theorem about these constants alone has every `rfl` as an instance, which is not worth
/// reporting.
const LOGICAL_CONSTANTS: [&str; 12] = [
    "Eq",
    "HEq",
    "Ne",
    "Iff",
    "True",
    "False",
    "Not",
    "And",
    "Or",
    "Exists",
    "Decidable",
    "Subsingleton",
];

/// For each of `new`, the loaded theorems whose vocabulary lies within its own.
fn candidates(project: &Project, new: &[Node]) -> Vec<Vec<Node>> {
    let library = project.library();
    let mut mentioning = FxHashMap::<Node, Vec<u64>>::default();
    for (index, &node) in new.iter().enumerate() {
        for &constant in library.mentions(node) {
            let set = mentioning.entry(constant).or_insert_with(|| vec![0; new.len().div_ceil(64)]);
            set[index / 64] |= 1 << (index % 64);
        }
    }
    let within = |node: Node| {
        let (first, others) = library.mentions(node).split_last()?;
        let mut set = mentioning.get(first)?.clone();
        for constant in others.iter().rev() {
            set.iter_mut().zip(mentioning.get(constant)?).for_each(|(word, other)| *word &= other);
        }
        set.iter().any(|&word| word != 0).then_some((node, set))
    };
    let existing = scores::theorems(library, &project.all, false).into_par_iter();
    let written = existing.filter(|&node| library.declaration(node).role == Role::THEOREM);
    let found: Vec<_> = written.filter_map(within).collect();
    let of = |index: usize| {
        let holds = |pair: &&(Node, Vec<u64>)| pair.1[index / 64] >> (index % 64) & 1 == 1;
        found.iter().filter(holds).map(|pair| pair.0).collect()
    };
    (0..new.len()).into_par_iter().map(of).collect()
}

/// A theorem that a new one may repeat.
struct Candidate {
    node: Node,
    /// Whether an instance of it is reported too, which needs it to be available to the new proof.
    allows_instance: bool,
}

/// Decides which theorems a new one may be reported against.
struct CandidateFilter<'a> {
    library: &'a Library<'a>,
    logic: FxHashSet<Node>,
    /// The index of each new statement in the review.
    new: FxHashMap<Node, usize>,
}

impl CandidateFilter<'_> {
    /// Whether `node` mentions something other than the [`LOGICAL_CONSTANTS`].
    fn is_beyond_logic(&self, node: Node) -> bool {
        self.library.mentions(node).iter().any(|constant| !self.logic.contains(constant))
    }

    /// The theorems among `candidates` that `node` may be reported against.
    fn eligible(&self, node: Node, candidates: Vec<Node>) -> Vec<Candidate> {
        let library = self.library;
        let own_module = library.module_of(node);
        let imported: FxHashSet<_> = library.closure(&[own_module]).into_iter().collect();
        let filter = |other: Node| {
            let module = library.module_of(other);
            let is_above =
                if module == own_module { other < node } else { imported.contains(&module) };
            let is_hidden = module != own_module && library.is_private(other);
            let allows_instance = is_above && self.is_beyond_logic(other);
            let has_same_vocabulary = library.mentions(other).len() == library.mentions(node).len();
            // Of two new ones that are the same, the later is the duplicate.
            let is_later = self.new.contains_key(&other) && !is_above && other >= node;
            let is_twin = [(other, node), (node, other)].into_iter().any(|(twin, origin)| {
                let declaration = library.declaration(twin);
                declaration.flags.has(Flags::TWIN) && declaration.origin == origin
            });
            ((allows_instance || has_same_vocabulary) && !is_hidden && !is_later && !is_twin)
                .then_some(Candidate { node: other, allows_instance })
        };
        candidates.into_iter().filter_map(filter).collect()
    }

    /// The premise of a one-line proof that does nothing but apply it. `head` is the proof term's
    /// head.
    fn applied_theorem(&self, Changed { node, item, .. }: &Changed, head: Key) -> Option<Node> {
        let &[premise] = self.library.premises(*node) else { return None };
        let declaration = self.library.declaration(*node);
        let term = ["by exact ", "by apply "].iter().find_map(|by| item.proof.strip_prefix(by));
        let term = term.unwrap_or(&item.proof);
        let is_bare = declaration.own_lines == 1
            && !declaration.flags.has(Flags::TWIN)
            && !term.contains('⟨')
            && !words(term).any(|word| ["by", "fun", "rfl"].contains(&word));
        let is_head = self.library.find(head).any(|head| self.library.original(head) == premise);
        (is_bare && is_head && self.is_beyond_logic(premise)).then_some(premise)
    }
}

/// For each of the theorems `new`, the closest theorem of which it is a duplicate or an instance.
pub fn find(
    project: &Project,
    new: &[&Changed],
    progress: &dyn Progress,
) -> Result<Vec<Option<(Relation, Node)>>> {
    let library = project.library();
    let nodes: Vec<_> = new.iter().map(|changed| changed.node).collect();
    let filter = CandidateFilter {
        library,
        logic: LOGICAL_CONSTANTS.iter().flat_map(|name| library.find(text_key(name))).collect(),
        new: nodes.iter().copied().zip(0..).collect(),
    };
    let candidates: Vec<_> = (nodes.par_iter().zip(candidates(project, &nodes)))
        .map(|(&node, candidates)| filter.eligible(node, candidates))
        .collect();

    let store = project.statement_store();
    store.fetch(
        candidates.iter().flatten().map(|candidate| candidate.node).chain(nodes),
        progress,
    )?;

    let nearest = |(changed, candidates): (&&Changed, Vec<Candidate>)| {
        let statement = store.get(changed.node)?;
        let related =
            candidates.into_iter().filter_map(|Candidate { node: other, allows_instance }| {
                let relation = statement.relation_to(&store.get(other)?)?;
                (allows_instance || relation == Relation::Duplicate).then_some((relation, other))
            });
        let applied_theorem =
            filter.applied_theorem(changed, statement.head).map(|n| (Relation::Instance, n));
        related.chain(applied_theorem).min_by_key(|&(relation, other)| {
            let is_cited = library.premises(changed.node).contains(&other);
            let vocabulary = Reverse(library.mentions(other).len());
            (relation, filter.new.get(&other), !is_cited, vocabulary, library.name(other))
        })
    };
    Ok(new.par_iter().zip(candidates).map(nearest).collect())
}
