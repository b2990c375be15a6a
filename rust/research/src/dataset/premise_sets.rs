//! Sets of premises to train a conjecturer on, as the paper's appendix C.1.1 makes them.

use std::io::{self, Write};

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::facts::Role;
use interesting_scoring::library::Node;
use interesting_scoring::source::words;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::jsonl::{Declared, SCHEMA, texts};
use super::{Group, Sampler, Split, Unit, local_definitions};
use crate::error::{Error, Result};

// The paper's limits.
const FEWEST_PREMISES: usize = 16;
const MOST_TOKENS: usize = 12_288;

/// The conjecturer's tokenizer is unknown here. SmolLM2's takes 2.2 bytes of Lean to a token.
const BYTES_PER_TOKEN: usize = 2;

/// A set of premises. It keeps nothing of its source theorem, which must not be shown.
struct Set {
    id: u64,
    split: Split,
    premises: Vec<Node>,
    definitions: Vec<Node>,
}

#[derive(Serialize)]
struct Line<'a> {
    schema: u32,
    id: String,
    split: Split,
    definitions: Vec<Declared<'a>>,
    premises: Vec<Declared<'a>>,
    given: Vec<&'a str>,
}

/// A sample of sets, with their text.
pub struct PremiseSets<'a> {
    project: &'a Project,
    sets: Vec<Set>,
    texts: FxHashMap<Node, String>,
    /// The names that the premises are shown under, by position.
    aliases: Vec<String>,
}

/// The different sets of `groups` that have enough premises, shuffled, each with its root.
fn shuffled(sampler: Sampler, groups: &[Group]) -> Vec<(u64, Node, Vec<Node>)> {
    let identified = |group: &Group| {
        let mut names = Vec::from_iter(group.thinned.iter().map(|&p| sampler.library.full_name(p)));
        names.sort_unstable();
        (sampler.hash("set", &names.join(" ")), group.root, group.thinned.clone())
    };
    let large = groups.par_iter().filter(|group| group.thinned.len() >= FEWEST_PREMISES);
    let mut sets: Vec<_> = large.map(identified).collect();
    sets.par_sort_by_key(|set| set.0);
    // Two roots can lead to one set, which must not get into two parts.
    sets.dedup_by_key(|set| set.0);
    sets
}

/// A name that finds `node` and no other: a private name may be declared by several modules.
fn given_name(project: &Project, node: Node) -> String {
    let library = project.library();
    match project.scope().find(library.full_name(node)) {
        Ok(found) if found == node => library.full_name(node).into(),
        _ => format!("{}:{}", project.module_name(library.module_of(node)), library.name(node)),
    }
}

impl<'a> PremiseSets<'a> {
    /// Samples the `base_drop` rows of `groups`: for each of `parts`, at most that many sets.
    pub fn new(
        project: &'a Project,
        (sampler, unit): (Sampler, Unit),
        groups: &[Group],
        parts: [(Split, usize); 2],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let all = shuffled(sampler, groups);
        let longest = all.iter().map(|set| set.2.len()).max().unwrap_or(0);
        let aliases = (1..=longest).map(|place| format!("h{place}")).collect();
        let mut sample = Self { project, sets: Vec::new(), texts: FxHashMap::default(), aliases };
        let mut queues = parts.map(|(split, most)| {
            let own = all.iter().filter(move |set| sampler.split(unit, set.1) == split);
            let sets = own.map(move |(id, root, premises)| {
                let module = project.library().module_of(*root);
                let definitions = local_definitions(project.library(), module, premises.clone());
                Set { id: *id, split, premises: premises.clone(), definitions }
            });
            (split, most, sets)
        });
        // Text can take an import of each module, so only that of the sets next in line is read.
        loop {
            let mut next = Vec::new();
            for (split, most, sets) in &mut queues {
                next.extend(sets.take(*most - sample.count(*split)));
            }
            if next.is_empty() {
                break;
            }
            sample.admit(next, progress)?;
        }
        sample.sets.sort_by_key(|set| (set.split, set.id));
        match parts.into_iter().find(|&(split, most)| most > 0 && sample.count(split) == 0) {
            None => Ok(sample),
            Some((Split::Validation, _)) => Err(Error::NoValidationSet),
            Some(_) => Err(Error::TooFew(
                "set of 16 premises or more, within 12,288 tokens, in the `train` part",
            )),
        }
    }

    fn read<'n>(
        &mut self,
        nodes: impl Iterator<Item = &'n Node>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let wanted = nodes.copied().filter(|node| !self.texts.contains_key(node)).collect();
        self.texts.extend(texts(self.project, wanted, progress)?);
        Ok(())
    }

    fn text(&self, node: Node) -> &str {
        self.texts.get(&node).map_or("", String::as_str)
    }

    /// The definitions that `premise` names. Those behind its notation would only fill the prompt.
    fn named_by(&self, premise: Node) -> Vec<Node> {
        let library = self.project.library();
        let written = Vec::from_iter(words(self.text(premise)).flat_map(|word| word.split('.')));
        let is_named = |&node: &Node| {
            let last = library.name(node).rsplit('.').next().unwrap_or_default();
            library.declaration(node).role == Role::DEFINITION && written.contains(&last)
        };
        library.mentions(premise).iter().copied().filter(is_named).collect()
    }

    /// Completes `sets` with their text, and adds those that are short enough.
    fn admit(&mut self, mut sets: Vec<Set>, progress: &dyn Progress) -> Result<()> {
        self.read(sets.iter().flat_map(|set| &set.premises), progress)?;
        for Set { premises, definitions, .. } in &mut sets {
            definitions.extend(premises.iter().flat_map(|&premise| self.named_by(premise)));
            definitions.sort_by_key(|&node| (self.project.library().full_name(node), node));
            definitions.dedup();
        }
        self.read(sets.iter().flat_map(|set| &set.definitions), progress)?;
        sets.retain(|set| self.tokens(set) <= MOST_TOKENS);
        self.sets.append(&mut sets);
        Ok(())
    }

    /// How many sets `split` has.
    pub fn count(&self, split: Split) -> usize {
        self.sets.iter().filter(|set| set.split == split).count()
    }

    /// The definitions keep their names, because the premises and a conjecture use them.
    fn shown(&self, set: &Set) -> [Vec<Declared<'_>>; 2] {
        let definition = |&node: &Node| Declared {
            name: self.project.library().name(node),
            text: self.text(node),
        };
        let premises = self.aliases.iter().zip(&set.premises);
        [
            set.definitions.iter().map(definition).collect(),
            premises.map(|(name, &node)| Declared { name, text: self.text(node) }).collect(),
        ]
    }

    fn tokens(&self, set: &Set) -> usize {
        let parts = self.shown(set).into_iter().flatten();
        parts.map(|part| part.name.len() + part.text.len()).sum::<usize>().div_ceil(BYTES_PER_TOKEN)
    }

    /// Writes one line for each set.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let all: FxHashSet<_> = self.sets.iter().flat_map(|set| &set.premises).collect();
        let names: FxHashMap<_, _> =
            all.into_par_iter().map(|&node| (node, given_name(self.project, node))).collect();
        for set in &self.sets {
            let [definitions, premises] = self.shown(set);
            let given = set.premises.iter().map(|node| names[node].as_str()).collect();
            let id = format!("{:016x}", set.id);
            let line = Line { schema: SCHEMA, id, split: set.split, definitions, premises, given };
            serde_json::to_writer(&mut *out, &line)?;
            writeln!(out)?;
        }
        out.flush()
    }
}
