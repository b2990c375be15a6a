//! Finds the theorems that say what a new one says, or more.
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

/// Every `rfl` is an instance of a theorem about these alone, which is not worth saying.
const LOGIC: [&str; 12] = [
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
    for (place, &node) in new.iter().enumerate() {
        for &constant in library.mentions(node) {
            let set = mentioning.entry(constant).or_insert_with(|| vec![0; new.len().div_ceil(64)]);
            set[place / 64] |= 1 << (place % 64);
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
    let of = |place: usize| {
        let holds = |pair: &&(Node, Vec<u64>)| pair.1[place / 64] >> (place % 64) & 1 == 1;
        found.iter().filter(holds).map(|pair| pair.0).collect()
    };
    (0..new.len()).into_par_iter().map(of).collect()
}

struct Judge<'a> {
    library: &'a Library<'a>,
    logic: FxHashSet<Node>,
    /// The place of each new statement in the review.
    new: FxHashMap<Node, usize>,
}

impl Judge<'_> {
    fn says_something(&self, node: Node) -> bool {
        self.library.mentions(node).iter().any(|constant| !self.logic.contains(constant))
    }

    /// Those of `candidates` that could be held against `node`, each with whether an instance of it
    /// counts: only if it is there to be cited.
    fn eligible(&self, node: Node, candidates: Vec<Node>) -> Vec<(Node, bool)> {
        let library = self.library;
        let home = library.module_of(node);
        let imported: FxHashSet<_> = library.closure(&[home]).into_iter().collect();
        let judge = |other: Node| {
            let module = library.module_of(other);
            let is_above = if module == home { other < node } else { imported.contains(&module) };
            let is_hidden = module != home && library.name(other) != library.full_name(other);
            let is_general = is_above && self.says_something(other);
            let is_alike = library.mentions(other).len() == library.mentions(node).len();
            // Of two new ones that are the same, the later is the duplicate.
            let is_later = self.new.contains_key(&other) && !is_above && other >= node;
            let is_relative = [(other, node), (node, other)].into_iter().any(|(twin, origin)| {
                let declaration = library.declaration(twin);
                declaration.flags.has(Flags::TWIN) && declaration.origin == origin
            });
            ((is_general || is_alike) && !is_hidden && !is_later && !is_relative)
                .then_some((other, is_general))
        };
        candidates.into_iter().filter_map(judge).collect()
    }

    /// The theorem that is all there is to the one line of this proof.
    fn applied(&self, Changed { node, item, .. }: &Changed, head: Key) -> Option<Node> {
        let &[premise] = self.library.premises(*node) else { return None };
        let declaration = self.library.declaration(*node);
        let term = ["by exact ", "by apply "].iter().find_map(|by| item.proof.strip_prefix(by));
        let term = term.unwrap_or(&item.proof);
        let is_bare = declaration.own_lines == 1
            && !declaration.flags.has(Flags::TWIN)
            && !term.contains('⟨')
            && !words(term).any(|word| ["by", "fun", "rfl"].contains(&word));
        let is_head = self.library.find(head).any(|head| self.library.original(head) == premise);
        (is_bare && is_head && self.says_something(premise)).then_some(premise)
    }
}

/// For each of the theorems `new`, the nearest thing to it that the library has.
pub fn find(
    project: &Project,
    new: &[&Changed],
    progress: &dyn Progress,
) -> Result<Vec<Option<(Relation, Node)>>> {
    let library = project.library();
    let nodes: Vec<_> = new.iter().map(|changed| changed.node).collect();
    let judge = Judge {
        library,
        logic: LOGIC.iter().flat_map(|name| library.find(text_key(name))).collect(),
        new: nodes.iter().copied().zip(0..).collect(),
    };
    let candidates: Vec<_> = (nodes.par_iter().zip(candidates(project, &nodes)))
        .map(|(&node, candidates)| judge.eligible(node, candidates))
        .collect();

    let store = project.statement_store();
    store.fetch(candidates.iter().flatten().map(|candidate| candidate.0).chain(nodes), progress)?;

    let nearest = |(changed, candidates): (&&Changed, Vec<(Node, bool)>)| {
        let statement = store.get(changed.node)?;
        let related = candidates.into_iter().filter_map(|(other, is_general)| {
            let relation = statement.relation_to(&store.get(other)?)?;
            (is_general || relation == Relation::Duplicate).then_some((relation, other))
        });
        let applied = judge.applied(changed, statement.head).map(|n| (Relation::Instance, n));
        related.chain(applied).min_by_key(|&(relation, other)| {
            let is_cited = library.premises(changed.node).contains(&other);
            let vocabulary = Reverse(library.mentions(other).len());
            (relation, judge.new.get(&other), !is_cited, vocabulary, library.name(other))
        })
    };
    Ok(new.par_iter().zip(candidates).map(nearest).collect())
}
