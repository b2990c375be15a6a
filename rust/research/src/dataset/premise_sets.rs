//! Sets of premises to train a conjecturer on, as the paper's appendix C.1.1 makes them.

use std::io::{self, Write};

use interesting_base::progress::Progress;
use interesting_llm::chat::conjecture_prompt;
use interesting_project::Project;
use interesting_scoring::facts::Role;
use interesting_scoring::library::Node;
use interesting_scoring::source::words;
use interesting_search::language_model::{Declaration, Excerpt};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::definitions::local_definitions;
use super::sampler::{Sampler, Split, Unit};
use super::texts::{NamedText, SCHEMA, read_texts};
use super::walks::Group;
use crate::error::{Error, Result};

/// As in the paper, a set with fewer premises than this is left out.
const MIN_PREMISES: usize = 16;

/// As in the paper, a set with more tokens than this is left out.
const MAX_TOKENS: usize = 12_288;

/// The bytes per token when a set's length is estimated. The conjecturer's tokenizer is unknown,
/// and SmolLM2's averages 2.2 bytes per token on Lean.
const BYTES_PER_TOKEN: usize = 2;

/// A set of premises, with their definitions. The root theorem that the set came from is left out,
/// since the conjecturer must not see it.
struct PremiseSet {
    id: u64,
    split: Split,
    premises: Vec<Node>,
    definitions: Vec<Node>,
}

/// A set of premises, before its definitions and its length are known.
struct DrawnSet {
    id: u64,
    root: Node,
    premises: Vec<Node>,
}

/// How many sets of premises are wanted in each part of the split.
#[derive(Clone, Copy)]
pub struct SetCounts {
    /// The maximum number of training sets.
    pub train: usize,
    /// The maximum number of validation sets.
    pub validation: usize,
    /// The maximum number of premises in a set. A larger set keeps only its first ones.
    pub premises: usize,
}

/// One line of the file. `docs/training.md` describes the fields.
#[derive(Serialize)]
struct Line<'a> {
    schema: u32,
    id: String,
    split: Split,
    definitions: Vec<NamedText<'a>>,
    premises: Vec<NamedText<'a>>,
    given: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt: Option<&'a str>,
}

/// A sample of premise sets, with the text of their declarations.
pub struct PremiseSets<'a> {
    project: &'a Project,
    sets: Vec<PremiseSet>,
    texts: FxHashMap<Node, String>,
    /// The names that the premises are shown under, by position.
    aliases: Vec<String>,
    /// The prompt of each set, by its id, if prompts are asked for.
    prompts: FxHashMap<u64, String>,
}

/// The distinct `base_drop` premise sets of `groups` with at least [`MIN_PREMISES`] premises,
/// shuffled.
fn shuffled_sets(sampler: Sampler, groups: &[Group]) -> Vec<DrawnSet> {
    let identified = |group: &Group| {
        let mut names = Vec::from_iter(group.thinned.iter().map(|&p| sampler.library.full_name(p)));
        names.sort_unstable();
        let id = sampler.hash("set", &names.join(" "));
        DrawnSet { id, root: group.root, premises: group.thinned.clone() }
    };
    let large = groups.par_iter().filter(|group| group.thinned.len() >= MIN_PREMISES);
    let mut sets: Vec<_> = large.map(identified).collect();
    sets.par_sort_by_key(|set| set.id);
    // Two roots can give the same set, which must not end up in two parts of the split.
    sets.dedup_by_key(|set| set.id);
    sets
}

/// A name that resolves to `node` alone: its full name, or else `MODULE:NAME`. Several modules may
/// declare the same private name.
fn given_name(project: &Project, node: Node) -> String {
    let library = project.library();
    match project.scope().find(library.full_name(node)) {
        Ok(found) if found == node => library.full_name(node).into(),
        _ => format!("{}:{}", project.module_name(library.module_of(node)), library.name(node)),
    }
}

impl<'a> PremiseSets<'a> {
    /// Samples premise sets from the `base_drop` rows of all groups of `targets`. Fails if a part
    /// of the split gets no set although some are `wanted`.
    pub fn new(
        project: &'a Project,
        sampler: Sampler,
        unit: Unit,
        targets: &[Node],
        wanted: SetCounts,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let all = shuffled_sets(sampler, &sampler.groups(targets, usize::MAX, progress)?);
        let parts = [(Split::Train, wanted.train), (Split::Validation, wanted.validation)];
        let longest = all.iter().map(|set| set.premises.len()).max().unwrap_or(0);
        let aliases = (1..=longest).map(|number| format!("h{number}")).collect();
        let mut sample = Self {
            project,
            sets: Vec::new(),
            texts: FxHashMap::default(),
            aliases,
            prompts: FxHashMap::default(),
        };
        let mut queues = parts.map(|(split, limit)| {
            let own = all.iter().filter(move |set| sampler.split(unit, set.root) == split);
            let sets = own.map(move |DrawnSet { id, root, premises }| {
                let module = project.library().module_of(*root);
                let premises = premises[..premises.len().min(wanted.premises)].to_vec();
                let definitions = local_definitions(project.library(), module, premises.clone());
                PremiseSet { id: *id, split, premises, definitions }
            });
            (split, limit, sets)
        });
        // Reading text may import each module, so it is read only for the sets that are needed.
        loop {
            let mut next = Vec::new();
            for (split, limit, sets) in &mut queues {
                next.extend(sets.take(*limit - sample.count(*split)));
            }
            if next.is_empty() {
                break;
            }
            sample.add_if_short(next, progress)?;
        }
        sample.sets.sort_by_key(|set| (set.split, set.id));
        match parts.into_iter().find(|&(split, limit)| limit > 0 && sample.count(split) == 0) {
            None => Ok(sample),
            Some((Split::Validation, _)) => Err(Error::NoValidationSet),
            Some(_) => Err(Error::TooFew(
                "set of 16 premises or more, within 12,288 tokens, in the `train` part",
            )),
        }
    }

    /// Reads the text of those `nodes` that have none yet.
    fn read_missing_texts<'n>(
        &mut self,
        nodes: impl Iterator<Item = &'n Node>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let wanted = nodes.copied().filter(|node| !self.texts.contains_key(node)).collect();
        self.texts.extend(read_texts(self.project, wanted, progress)?);
        Ok(())
    }

    fn text(&self, node: Node) -> &str {
        self.texts.get(&node).map_or("", String::as_str)
    }

    /// The definitions whose names appear in the text of `premise`. Definitions that it uses only
    /// through notation are left out, to keep the prompt short.
    fn named_by(&self, premise: Node) -> Vec<Node> {
        let library = self.project.library();
        let written = Vec::from_iter(words(self.text(premise)).flat_map(|word| word.split('.')));
        let is_named = |&node: &Node| {
            let last = library.name(node).rsplit('.').next().unwrap_or_default();
            library.declaration(node).role == Role::DEFINITION && written.contains(&last)
        };
        library.mentions(premise).iter().copied().filter(is_named).collect()
    }

    /// Reads the texts and definitions of `sets`, and adds the sets that fit in [`MAX_TOKENS`].
    fn add_if_short(&mut self, mut sets: Vec<PremiseSet>, progress: &dyn Progress) -> Result<()> {
        self.read_missing_texts(sets.iter().flat_map(|set| &set.premises), progress)?;
        for PremiseSet { premises, definitions, .. } in &mut sets {
            definitions.extend(premises.iter().flat_map(|&premise| self.named_by(premise)));
            definitions.sort_by_key(|&node| (self.project.library().full_name(node), node));
            definitions.dedup();
        }
        self.read_missing_texts(sets.iter().flat_map(|set| &set.definitions), progress)?;
        sets.retain(|set| self.estimated_tokens(set) <= MAX_TOKENS);
        self.sets.append(&mut sets);
        Ok(())
    }

    /// How many sets `split` has.
    pub fn count(&self, split: Split) -> usize {
        self.sets.iter().filter(|set| set.split == split).count()
    }

    /// The definitions and the premises of `set`, as a prompt shows them. The definitions keep
    /// their names, because the premises and a conjecture use them.
    fn shown(&self, set: &PremiseSet) -> [Vec<NamedText<'_>>; 2] {
        let definition = |&node: &Node| NamedText {
            name: self.project.library().name(node),
            text: self.text(node),
            proof: None,
        };
        let premises = self.aliases.iter().zip(&set.premises);
        [
            set.definitions.iter().map(definition).collect(),
            premises
                .map(|(name, &node)| NamedText { name, text: self.text(node), proof: None })
                .collect(),
        ]
    }

    fn estimated_tokens(&self, set: &PremiseSet) -> usize {
        let parts = self.shown(set).into_iter().flatten();
        parts.map(|part| part.name.len() + part.text.len()).sum::<usize>().div_ceil(BYTES_PER_TOKEN)
    }

    /// Adds to each set the prompt with which `discover` would ask for one conjecture. Of the
    /// definitions, it shows the functions, and leaves out types and classes.
    pub fn add_prompts(&mut self) -> Result<()> {
        let keywords = self.project.source_keywords(&Vec::from_iter(self.texts.keys().copied()))?;
        let declared = |keyword: &str, NamedText { name, text, .. }| Declaration {
            name: name.into(),
            text: format!("{keyword} {name} {text}"),
        };
        let prompt = |set: &PremiseSet| {
            let [definitions, premises] = self.shown(set);
            let functions = set.definitions.iter().zip(definitions).filter_map(|(node, shown)| {
                let keyword =
                    keywords.get(node).filter(|k| ["def", "abbrev"].contains(&k.as_str()));
                Some(declared(keyword?, shown))
            });
            let definitions = &Vec::from_iter(functions);
            let premises = &Vec::from_iter(premises.into_iter().map(|p| declared("theorem", p)));
            (set.id, conjecture_prompt(Excerpt { definitions, premises }, 1))
        };
        self.prompts = self.sets.iter().map(prompt).collect();
        Ok(())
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
            let prompt = self.prompts.get(&set.id).map(String::as_str);
            let line =
                Line { schema: SCHEMA, id, split: set.split, definitions, premises, given, prompt };
            serde_json::to_writer(&mut *out, &line)?;
            writeln!(out)?;
        }
        out.flush()
    }
}
