//! Draws the premises of a context. The paper draws evenly from 80 premises on one topic. A library
//! has many topics, so here a premise is the likelier, the more rare words it shares with the first.

use fastrand::Rng;
use indexmap::IndexMap;
use interesting_project::Project;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::Node;
use rustc_hash::{FxHashMap, FxHashSet};

use super::run::{Run, Settings};
use crate::error::{Error, Result};

/// A definition or a theorem.
pub struct Premise {
    pub name: String,
    /// The definitions that it is about.
    words: Vec<String>,
}

/// What contexts are drawn from.
pub struct Pool {
    older: Vec<Premise>,
    /// What the last round has promoted.
    recent: Vec<Premise>,
}

/// The premises that a run starts from.
fn first_premises(project: &Project, about: &[String]) -> Result<Vec<Premise>> {
    let (library, scope) = (project.library(), project.scope());
    let is_a = |role, node: Node| {
        let declaration = library.declaration(node);
        let is_flawed =
            declaration.flags.has(Flags::SORRY) || declaration.flags.has(Flags::DEPRECATED);
        declaration.role == role && !is_flawed && library.name(node) == library.full_name(node)
    };
    let named = scope.subjects(about)?;
    let own = Vec::from_iter(project.chosen.iter().flat_map(|&module| library.nodes(module)));
    let mut defined = FxHashSet::from_iter(if named.is_empty() { &own } else { &named });
    defined.retain(|&&node| is_a(Role::DEFINITION, node));
    let premise = |node: Node| {
        let mut words = library.mentions(node).to_vec();
        words.retain(|&word| is_a(Role::DEFINITION, word));
        let is_about = words.iter().any(|word| defined.contains(word));
        if defined.contains(&node) {
            words = vec![node];
        } else if !is_a(Role::THEOREM, node)
            || !(named.is_empty() || is_about || named.contains(&node))
        {
            return None;
        } else if is_about {
            words.retain(|word| defined.contains(word));
        }
        words.sort_by_key(|&word| library.name(word));
        let words = words.into_iter().map(|word| library.name(word).into()).collect();
        Some(Premise { name: library.name(node).into(), words })
    };
    let mut premises = Vec::from_iter(own.iter().chain(&named).copied().filter_map(premise));
    // The numbers of modules depend on the cache, and this order does not.
    premises.sort_by(|a, b| a.name.cmp(&b.name));
    premises.dedup_by(|a, b| a.name == b.name);
    if premises.is_empty() {
        Err(Error::TooFew("public definition or theorem"))
    } else {
        Ok(premises)
    }
}

impl Pool {
    /// The premises of the next round of `run`.
    pub fn of(project: &Project, run: &Run) -> Result<Self> {
        let (mut older, mut recent) = (first_premises(project, &run.settings.about)?, Vec::new());
        for round in run.finished() {
            older.append(&mut recent);
            recent.extend(round.promoted().map(|theorem| Premise {
                name: theorem.name.clone(),
                words: theorem.functions.clone(),
            }));
        }
        Ok(Self { older, recent })
    }

    /// How many contexts it would take to hold them all.
    pub fn contexts(&self, settings: &Settings) -> usize {
        (self.older.len() + self.recent.len()).div_ceil(settings.premises)
    }

    /// The premises of a context.
    pub fn draw(&self, settings: &Settings, random: &mut Rng) -> Vec<&Premise> {
        let mut counts = FxHashMap::<&str, f64>::default();
        let all = self.older.iter().chain(&self.recent);
        all.flat_map(|p| &p.words).for_each(|word| *counts.entry(word).or_default() += 1.0);
        let firsts =
            if self.recent.is_empty() || settings.recent == 0 { &self.older } else { &self.recent };
        let first = &firsts[random.usize(..firsts.len())];
        let floor = 0.1 / self.older.len() as f64;
        let mut take = |premises: &'_ [Premise], count: usize| {
            let key = |(index, premise): (usize, &Premise)| {
                let shared = premise.words.iter().filter(|word| first.words.contains(word));
                let weight = floor + shared.map(|word| counts[&**word].recip()).sum::<f64>();
                let wait =
                    if premise.name == first.name { 0.0 } else { -random.f64().ln() / weight };
                (wait.to_bits(), index)
            };
            let mut keys = Vec::from_iter(premises.iter().enumerate().map(key));
            keys.sort_unstable();
            Vec::from_iter(keys.into_iter().take(count).map(|pair| pair.1))
        };
        let recent = take(&self.recent, settings.recent.min(settings.premises));
        let older = take(&self.older, settings.premises - recent.len());
        let older = older.into_iter().map(|index| &self.older[index]);
        recent.into_iter().map(|index| &self.recent[index]).chain(older).collect()
    }
}

/// The names of `premises`, and then what they are about, the most frequent first.
pub fn names<'p>(premises: &[&'p Premise]) -> Vec<&'p str> {
    let mut counts = IndexMap::<&str, usize>::new();
    for word in premises.iter().flat_map(|premise| &premise.words) {
        *counts.entry(word).or_default() += 1;
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    let theorems =
        premises.iter().map(|p| p.name.as_str()).filter(|name| !counts.contains_key(name));
    theorems.chain(counts.keys().copied()).collect()
}
