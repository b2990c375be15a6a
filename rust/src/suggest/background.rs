//! Picks the few theorems that the search reads, so that its work does not grow with the library.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::facts::Flags;
use crate::library::{Library, ModuleId, Node};
use crate::predict::log;
use crate::scores;

/// How many theorems of each kind are picked.
const RELATED: usize = 1500;
const KINDRED: usize = 800;
const MODELS: usize = 1500;

/// The longest statement whose shape is worth imitating.
const LONGEST_MODEL: u32 = 130;

/// What `Interesting.Suggest.Background` reads. Names are full names.
#[derive(Default, Serialize)]
pub struct Background<'l> {
    /// The definitions and theorems that conjectures are wanted about.
    subjects: Vec<&'l str>,
    /// The theorems that mention them, the closest first.
    related: Vec<&'l str>,
    /// The theorems about functions of a like name, or that they are defined by.
    kindred: Vec<&'l str>,
    /// Short theorems, the most cited first, and those about the same types before others.
    models: Vec<&'l str>,
}

/// What is left of a kinship that rests on the start of a name, or on a definition.
const DISTANT: f32 = 0.4;

/// How much the name `other` suggests the same function as `own`, on another type or in another way.
fn kinship(own: &str, other: &str) -> f32 {
    let [own, other] = [own, other].map(|name| name.rsplit('.').next().unwrap_or(name));
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    match own == other {
        true => 1.0,
        false if extends(own, other) || extends(other, own) => DISTANT,
        false => 0.0,
    }
}

impl<'l> Background<'l> {
    /// No theorems.
    pub fn bare(subjects: &'l [String]) -> Self {
        Self { subjects: subjects.iter().map(String::as_str).collect(), ..Self::default() }
    }

    /// It with more `subjects`, which no theorem mentions.
    pub fn with(mut self, subjects: impl Iterator<Item = &'l str>) -> Self {
        self.subjects.extend(subjects);
        self
    }

    /// The subjects, the last first, and the `count` theorems that are closest to them.
    pub fn closest(&self, count: usize) -> Vec<&'l str> {
        self.subjects.iter().rev().chain(self.related.iter().take(count)).copied().collect()
    }

    /// The background of `subjects` among the theorems of `loaded`.
    pub fn of(library: &'l Library<'l>, loaded: &[ModuleId], subjects: &[Node]) -> Self {
        let is_theorem = |node: &Node| library.declaration(*node).role.is_scored();
        let mentioned = |&node: &Node| library.mentions(node).iter().copied();
        let (stated, defined): (Vec<_>, Vec<_>) = subjects.iter().copied().partition(is_theorem);
        let words = defined.into_iter().chain(stated.iter().flat_map(mentioned));
        let words: FxHashSet<_> = words.collect();
        let nearby: FxHashSet<_> = words.iter().flat_map(mentioned).collect();

        let mut theorems = scores::theorems(library, loaded, false);
        theorems.retain(|&node| !library.declaration(node).flags.has(Flags::SORRY));
        let mut counts = FxHashMap::<_, u32>::default();
        for word in theorems.iter().flat_map(mentioned) {
            *counts.entry(word).or_default() += 1;
        }
        let weights = |share: &dyn Fn(Node) -> f32| -> FxHashMap<_, _> {
            let all = counts.iter().map(|(&word, &count)| (word, share(word) / log(count).powi(2)));
            all.filter(|pair| pair.1 > 0.0).collect()
        };
        let own = weights(&|word| words.contains(&word).into());
        let kin = weights(&|word| {
            let by_name = words.iter().map(|&own| kinship(library.name(own), library.name(word)));
            let by_use = if nearby.contains(&word) { DISTANT } else { 0.0 };
            if words.contains(&word) { 0.0 } else { by_name.fold(by_use, f32::max) }
        });
        let length = |node| library.declaration(node).statement_length;
        let closeness = |weights: &FxHashMap<Node, f32>, node| {
            let shared = library.mentions(node).iter().filter_map(|word| weights.get(word));
            shared.sum::<f32>() / (length(node) + 40) as f32
        };
        let users = scores::users(library, loaded);
        let merit = |node: Node| {
            let mentions = library.mentions(node);
            if length(node) > LONGEST_MODEL || library.name(node) != library.full_name(node) {
                return 0.0;
            }
            let shared = mentions.iter().filter(|word| nearby.contains(word)).count();
            let nearness = 1.0 + shared as f32 / mentions.len().max(1) as f32;
            nearness.powi(2) * (0.5 + log(users[node as usize]))
        };
        let best = |count: usize, score: &dyn Fn(Node) -> f32| {
            let scored = theorems.iter().map(|&node| (score(node), node));
            let scored = scored.filter(|pair| pair.0 > 0.0);
            let mut all = Vec::from_iter(scored.map(|(score, n)| (score, library.full_name(n))));
            all.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(b.1)));
            all.into_iter().take(count).map(|pair| pair.1).collect()
        };
        Self {
            subjects: subjects.iter().map(|&node| library.full_name(node)).collect(),
            related: best(RELATED, &|node| closeness(&own, node)),
            kindred: best(KINDRED, &|node| closeness(&kin, node)),
            models: best(MODELS, &merit),
        }
    }
}
