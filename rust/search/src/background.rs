//! Picks the few theorems that the search reads, so that its work does not grow with the library.

use interesting_predict::features::log;
use interesting_scoring::facts::Flags;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::scores::{self, Users};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// How many theorems that mention the subjects are picked.
const MAX_RELATED: usize = 1500;

/// How many theorems about analogous functions are picked.
const MAX_ANALOGUES: usize = 800;

/// How many theorems are picked as templates for new statements.
const MAX_TEMPLATES: usize = 1500;

/// The largest S of a template.
const MAX_TEMPLATE_LENGTH: u32 = 130;

/// Is added to a theorem's S before its relevance is divided by that, so that the very shortest
/// statements do not win by length alone.
const LENGTH_OFFSET: u32 = 40;

/// The similarity of a function whose name only starts alike, or that a subject is defined by.
const WEAK_SIMILARITY: f32 = 0.4;

/// The subjects of a search, and the theorems that it starts from. All names are full names.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Background {
    /// The definitions and theorems that conjectures are wanted about.
    subjects: Vec<String>,
    /// The theorems that mention the subjects, the most relevant first.
    related: Vec<String>,
    /// The theorems about functions with a similar name, or that the subjects are defined by.
    #[serde(rename = "kindred")]
    analogues: Vec<String>,
    /// Short theorems whose shapes are worth imitating: often cited, and about the same types.
    #[serde(rename = "models")]
    templates: Vec<String>,
    /// The theorems that mention the subjects and rest on `sorry`, the most relevant first.
    unproved: Vec<String>,
}

/// From 0 to 1, how much the names suggest the same function, on another type or in another way.
fn name_similarity<'a>(own: &'a str, other: &'a str) -> f32 {
    let [space, other_space] = [own, other].map(|name| name.rsplit_once('.').map(|parts| parts.0));
    let is_neighbour = space == other_space;
    let [own, other] = [own, other].map(|name| name.rsplit('.').next().unwrap_or(name));
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    let words = |name: &'a str| name.split_inclusive(char::is_uppercase);
    let shared = |(a, b): (&str, &str)| {
        a.trim_end_matches(char::is_uppercase) == b.trim_end_matches(char::is_uppercase)
    };
    let differs_by_a_word = || {
        let count = words(own).count();
        count > 1
            && count == words(other).count()
            && words(own).zip(words(other)).filter(|&pair| shared(pair)).count() + 1 >= count
    };
    match own == other {
        true => 1.0,
        false if extends(own, other) || extends(other, own) => WEAK_SIMILARITY,
        false if is_neighbour && differs_by_a_word() => WEAK_SIMILARITY,
        false => 0.0,
    }
}

impl Background {
    /// A background with these `subjects`, and no theorems.
    pub fn without_theorems(subjects: Vec<String>) -> Self {
        Self { subjects, ..Self::default() }
    }

    /// This background with more `subjects`, which no theorem mentions.
    pub fn with_subjects(mut self, subjects: &[String]) -> Self {
        self.subjects.extend_from_slice(subjects);
        self
    }

    /// The subjects, the last first, and the `count` theorems that are closest to them.
    pub fn closest(&self, count: usize) -> Vec<&str> {
        self.subjects
            .iter()
            .rev()
            .chain(self.related.iter().take(count))
            .map(String::as_str)
            .collect()
    }

    /// The background of `subjects` among the theorems of `loaded`, whose `users` are counted.
    pub fn of(library: &Library, loaded: &[ModuleId], users: &Users, subjects: &[Node]) -> Self {
        let is_theorem = |node: &Node| library.declaration(*node).role.is_scored();
        let mentioned = |&node: &Node| library.mentions(node).iter().copied();
        let (stated, defined): (Vec<_>, Vec<_>) = subjects.iter().copied().partition(is_theorem);
        let vocabulary = defined.into_iter().chain(stated.iter().flat_map(mentioned));
        let vocabulary: FxHashSet<_> = vocabulary.collect();
        let nearby: FxHashSet<_> = vocabulary.iter().flat_map(mentioned).collect();

        let (unproved, theorems): (Vec<_>, Vec<_>) = (scores::theorems(library, loaded, false)
            .into_iter())
        .partition(|&node| library.declaration(node).flags.has(Flags::SORRY));
        let mut counts = FxHashMap::<_, u32>::default();
        for constant in theorems.iter().flat_map(mentioned) {
            *counts.entry(constant).or_default() += 1;
        }
        let weights = |share: &dyn Fn(Node) -> f32| -> FxHashMap<_, _> {
            let all = counts
                .iter()
                .map(|(&constant, &count)| (constant, share(constant) / log(count).powi(2)));
            all.filter(|pair| pair.1 > 0.0).collect()
        };
        let own = weights(&|constant| vocabulary.contains(&constant).into());
        let analogous = weights(&|constant| {
            let by_name = vocabulary
                .iter()
                .map(|&own| name_similarity(library.name(own), library.name(constant)));
            let by_use = if nearby.contains(&constant) { WEAK_SIMILARITY } else { 0.0 };
            if vocabulary.contains(&constant) { 0.0 } else { by_name.fold(by_use, f32::max) }
        });
        // `=` and `Nat` are in the vocabulary of a named theorem too, and in that of most others.
        let is_common = |constant: &Node| {
            counts.get(constant).is_some_and(|&count| count as usize > MAX_RELATED)
        };
        let functions =
            FxHashSet::from_iter(vocabulary.iter().filter(|constant| !is_common(constant)));
        let length = |node| library.declaration(node).statement_length;
        let relevance = |weights: &FxHashMap<Node, f32>, node| {
            let shared = library.mentions(node).iter().filter_map(|constant| weights.get(constant));
            shared.sum::<f32>() / (length(node) + LENGTH_OFFSET) as f32
        };
        let template_score = |node: Node| {
            let mentions = library.mentions(node);
            if length(node) > MAX_TEMPLATE_LENGTH || library.name(node) != library.full_name(node) {
                return 0.0;
            }
            let shared = mentions.iter().filter(|constant| nearby.contains(constant)).count();
            let nearness = 1.0 + shared as f32 / mentions.len().max(1) as f32;
            nearness.powi(2) * (0.5 + log(users.of_premise(node)))
        };
        let best = |theorems: &[Node], count: usize, score: &dyn Fn(Node) -> f32| {
            let scored = theorems.iter().map(|&node| (score(node), node));
            let scored = scored.filter(|pair| pair.0 > 0.0);
            let mut all = Vec::from_iter(scored.map(|(score, n)| (score, library.full_name(n))));
            all.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(b.1)));
            all.into_iter().take(count).map(|pair| pair.1.into()).collect()
        };
        Self {
            subjects: subjects.iter().map(|&node| library.full_name(node).into()).collect(),
            related: best(&theorems, MAX_RELATED, &|node| relevance(&own, node)),
            analogues: best(&theorems, MAX_ANALOGUES, &|node| relevance(&analogous, node)),
            templates: best(&theorems, MAX_TEMPLATES, &template_score),
            unproved: best(&unproved, MAX_RELATED, &|node| {
                let shared = mentioned(&node).filter(|constant| functions.contains(constant));
                if stated.contains(&node) {
                    f32::INFINITY
                } else {
                    shared.count() as f32 / length(node) as f32
                }
            }),
        }
    }
}
