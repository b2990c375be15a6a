//! The dataset as text: one line of JSON for each row.

use std::io::{self, Write};

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::library::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::definitions::definitions;
use super::labels::label;
use super::sampler::{Sampler, Split, Unit};
use super::texts::{NamedText, SCHEMA, read_texts};
use super::walks::{Group, GroupRow, ROLES};
use crate::error::{Error, Result};

/// One line of the file. `docs/training.md` describes the fields.
#[derive(Serialize)]
struct Line<'a> {
    schema: u32,
    group: usize,
    role: &'static str,
    split: Split,
    root: &'a str,
    module: &'a str,
    definitions: Vec<NamedText<'a>>,
    premises: Vec<NamedText<'a>>,
    target: NamedText<'a>,
    label: u32,
}

/// The rows of some groups, with the text of their declarations.
pub struct LabelledRows<'a> {
    project: &'a Project,
    groups: &'a [Group],
    texts: FxHashMap<Node, String>,
    proofs: FxHashMap<Node, String>,
}

impl<'a> LabelledRows<'a> {
    /// Reads the text of every declaration in `groups`. Fails if there are no groups.
    pub fn new(project: &'a Project, groups: &'a [Group], progress: &dyn Progress) -> Result<Self> {
        if groups.is_empty() {
            return Err(Error::TooFew("finished proof that cites a lemma"));
        }
        let mut wanted = FxHashSet::default();
        for GroupRow { target, premises } in
            groups.iter().flat_map(|group| group.rows(project.library()))
        {
            wanted.extend(definitions(project.library(), target, &premises));
            wanted.extend(premises.into_iter().chain([target]));
        }
        Ok(Self {
            project,
            groups,
            texts: read_texts(project, wanted, progress)?,
            proofs: FxHashMap::default(),
        })
    }

    /// Adds the proof of each theorem to its text.
    pub fn read_proofs(&mut self) -> Result<()> {
        let library = self.project.library();
        let theorems =
            self.texts.keys().filter(|&&node| library.declaration(node).role.is_scored());
        self.proofs = self.project.source_proofs(&Vec::from_iter(theorems.copied()))?;
        Ok(())
    }

    /// Writes the six lines of each group.
    pub fn write(&self, sampler: Sampler, unit: Unit, out: &mut impl Write) -> io::Result<()> {
        let library = self.project.library();
        let named_text = |&node: &Node| NamedText {
            name: library.name(node),
            text: self.texts.get(&node).map_or("", String::as_str),
            proof: self.proofs.get(&node).map(String::as_str),
        };
        for (number, group) in self.groups.iter().enumerate() {
            for (role, GroupRow { target, premises }) in ROLES.into_iter().zip(group.rows(library))
            {
                let line = Line {
                    schema: SCHEMA,
                    group: number,
                    role,
                    split: sampler.split(unit, group.root),
                    root: library.name(group.root),
                    module: self.project.module_name(library.module_of(group.root)),
                    definitions: definitions(library, target, &premises)
                        .iter()
                        .map(named_text)
                        .collect(),
                    premises: premises.iter().map(named_text).collect(),
                    target: named_text(&target),
                    label: label(library, target, &premises),
                };
                serde_json::to_writer(&mut *out, &line)?;
                writeln!(out)?;
            }
        }
        out.flush()
    }
}
