//! Draws the premises of a context. The paper draws uniformly from 80 premises on one topic. A
//! library has many topics, so here only the first premise is drawn uniformly. Each other premise
//! has the weight Σ 1 / n(f), summed over the functions f that it shares with the first, where n(f)
//! is the number of premises that mention f.

use fastrand::Rng;
use indexmap::IndexMap;
use interesting_project::Project;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::Node;
use rustc_hash::{FxHashMap, FxHashSet};

use super::run::{Run, Settings};
use crate::error::{Error, Result};

/// `BASE_WEIGHT / (number of older premises)` is added to every premise's weight, so that one which
/// shares no function with the first can be drawn too.
const BASE_WEIGHT: f64 = 0.1;

/// The maximum number of functions that a context is about.
pub const MAX_FUNCTIONS: usize = 8;

/// A definition or a theorem that can be part of a context.
pub struct Premise {
    pub name: String,
    /// The definitions that the premise is about.
    functions: Vec<String>,
}

/// The premises that a round's contexts are drawn from.
pub struct PremisePool {
    /// The initial premises, and the theorems promoted before the previous round.
    older: Vec<Premise>,
    /// The theorems that the previous round promoted.
    recent: Vec<Premise>,
}

/// The premises that a run starts from, sorted by name: the declarations in `about` and the
/// theorems about them, or if `about` is empty, all definitions and theorems of the chosen modules.
fn initial_premises(project: &Project, about: &[String]) -> Result<Vec<Premise>> {
    let (library, scope) = (project.library(), project.scope());
    let is_usable = |role, node: Node| {
        let declaration = library.declaration(node);
        let is_flawed =
            declaration.flags.has(Flags::SORRY) || declaration.flags.has(Flags::DEPRECATED);
        declaration.role == role && !is_flawed && library.name(node) == library.full_name(node)
    };
    let named = scope.subjects(about)?;
    let in_modules =
        Vec::from_iter(project.chosen.iter().flat_map(|&module| library.nodes(module)));
    let mut subjects = FxHashSet::from_iter(if named.is_empty() { &in_modules } else { &named });
    subjects.retain(|&&node| is_usable(Role::DEFINITION, node));
    let premise = |node: Node| {
        let mut functions = library.mentions(node).to_vec();
        functions.retain(|&function| is_usable(Role::DEFINITION, function));
        let mentions_subject = functions.iter().any(|function| subjects.contains(function));
        if subjects.contains(&node) {
            functions = vec![node];
        } else if !is_usable(Role::THEOREM, node)
            || !(named.is_empty() || mentions_subject || named.contains(&node))
        {
            return None;
        } else if mentions_subject {
            functions.retain(|function| subjects.contains(function));
        }
        functions.sort_by_key(|&function| library.name(function));
        let functions =
            functions.into_iter().map(|function| library.name(function).into()).collect();
        Some(Premise { name: library.name(node).into(), functions })
    };
    let mut premises = Vec::from_iter(in_modules.iter().chain(&named).copied().filter_map(premise));
    // The order of nodes depends on the cache, and that of names does not.
    premises.sort_by(|a, b| a.name.cmp(&b.name));
    premises.dedup_by(|a, b| a.name == b.name);
    if premises.is_empty() {
        Err(Error::TooFew("public definition or theorem"))
    } else {
        Ok(premises)
    }
}

impl PremisePool {
    /// The premises of the next round of `run`.
    pub fn of(project: &Project, run: &Run) -> Result<Self> {
        let (mut older, mut recent) = (initial_premises(project, &run.settings.about)?, Vec::new());
        for round in run.finished() {
            older.append(&mut recent);
            older.extend(round.definitions.iter().filter(|d| d.kept).map(|definition| Premise {
                name: definition.name.clone(),
                functions: vec![definition.name.clone()],
            }));
            recent.extend(round.promoted().map(|theorem| Premise {
                name: theorem.name.clone(),
                functions: theorem.functions.clone(),
            }));
        }
        Ok(Self { older, recent })
    }

    /// The definitions among the premises, which are their own only function.
    pub fn definitions(&self) -> impl Iterator<Item = &str> {
        self.older.iter().filter(|p| p.functions.first() == Some(&p.name)).map(|p| &*p.name)
    }

    /// How many contexts it would take to hold all the premises.
    pub fn contexts_to_cover(&self, settings: &Settings) -> usize {
        (self.older.len() + self.recent.len()).div_ceil(settings.premises)
    }

    /// Draws the premises of one context, those of the previous round first.
    pub fn draw(&self, settings: &Settings, rng: &mut Rng) -> Vec<&Premise> {
        let mut counts = FxHashMap::<&str, f64>::default();
        let all = self.older.iter().chain(&self.recent);
        all.flat_map(|p| &p.functions)
            .for_each(|function| *counts.entry(function).or_default() += 1.0);
        let first_choices =
            if self.recent.is_empty() || settings.recent == 0 { &self.older } else { &self.recent };
        let first = &first_choices[rng.usize(..first_choices.len())];
        let base_weight = BASE_WEIGHT / self.older.len() as f64;
        // Weighted sampling without replacement: each premise draws an exponential key with its
        // weight as the rate, and the lowest keys win.
        let mut sample = |premises: &'_ [Premise], count: usize| {
            let keyed = |(index, premise): (usize, &Premise)| {
                let shared =
                    premise.functions.iter().filter(|function| first.functions.contains(function));
                let weight =
                    base_weight + shared.map(|function| counts[&**function].recip()).sum::<f64>();
                let key = if premise.name == first.name { 0.0 } else { -rng.f64().ln() / weight };
                (key.to_bits(), index)
            };
            let mut keys = Vec::from_iter(premises.iter().enumerate().map(keyed));
            keys.sort_unstable();
            Vec::from_iter(keys.into_iter().take(count).map(|(_, index)| index))
        };
        let recent = sample(&self.recent, settings.recent.min(settings.premises));
        let older = sample(&self.older, settings.premises - recent.len());
        let older = older.into_iter().map(|index| &self.older[index]);
        recent.into_iter().map(|index| &self.recent[index]).chain(older).collect()
    }
}

/// The functions that `premises` are about, the most frequent first.
pub fn functions<'p>(premises: &[&'p Premise]) -> Vec<&'p str> {
    let mut counts = IndexMap::<&str, usize>::new();
    for function in premises.iter().flat_map(|premise| &premise.functions) {
        *counts.entry(function).or_default() += 1;
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    counts.into_keys().collect()
}

/// The names of the theorems among `premises`, and then their [`functions`].
pub fn names<'p>(premises: &[&'p Premise]) -> Vec<&'p str> {
    let functions = functions(premises);
    let theorems = premises.iter().map(|p| p.name.as_str()).filter(|n| !functions.contains(n));
    theorems.chain(functions.iter().copied()).collect()
}
