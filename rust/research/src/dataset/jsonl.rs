//! The dataset as text: one line of JSON for each row.

use std::io::{self, Write};

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::library::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{Group, ROLES, Sampler, Split, Unit, definitions, label};
use crate::error::Result;

/// The version of this format.
pub(super) const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

#[derive(Serialize)]
struct Line<'a> {
    schema: u32,
    group: usize,
    role: &'static str,
    split: Split,
    root: &'a str,
    module: &'a str,
    definitions: Vec<Declared<'a>>,
    premises: Vec<Declared<'a>>,
    target: Declared<'a>,
    label: u32,
}

/// The text of each of `wanted`: the source, or failing that, the printed form.
pub(super) fn texts(
    project: &Project,
    wanted: FxHashSet<Node>,
    progress: &dyn Progress,
) -> Result<FxHashMap<Node, String>> {
    let wanted = Vec::from_iter(wanted);
    let mut texts = project.written(&wanted)?;
    let unwritten = Vec::from_iter(wanted.into_iter().filter(|node| !texts.contains_key(node)));
    texts.extend(project.printed(&unwritten, progress)?);
    Ok(texts)
}

/// Groups with their text.
pub struct Text<'a> {
    project: &'a Project,
    groups: &'a [Group],
    texts: FxHashMap<Node, String>,
}

impl<'a> Text<'a> {
    /// Finds the text of all that `groups` speak of.
    pub fn new(project: &'a Project, groups: &'a [Group], progress: &dyn Progress) -> Result<Self> {
        let mut wanted = FxHashSet::default();
        for (target, premises) in groups.iter().flat_map(|group| group.rows(project.library())) {
            wanted.extend(definitions(project.library(), target, &premises));
            wanted.extend(premises.into_iter().chain([target]));
        }
        Ok(Self { project, groups, texts: texts(project, wanted, progress)? })
    }

    /// Writes the six lines of each group.
    pub fn write(&self, sampler: Sampler, unit: Unit, out: &mut impl Write) -> io::Result<()> {
        let library = self.project.library();
        let declared = |&node: &Node| Declared {
            name: library.name(node),
            text: self.texts.get(&node).map_or("", String::as_str),
        };
        for (number, group) in self.groups.iter().enumerate() {
            for (role, (target, premises)) in ROLES.into_iter().zip(group.rows(library)) {
                let line = Line {
                    schema: SCHEMA,
                    group: number,
                    role,
                    split: sampler.split(unit, group.root),
                    root: library.name(group.root),
                    module: self.project.module_name(library.module_of(group.root)),
                    definitions: definitions(library, target, &premises)
                        .iter()
                        .map(declared)
                        .collect(),
                    premises: premises.iter().map(declared).collect(),
                    target: declared(&target),
                    label: label(library, target, &premises),
                };
                serde_json::to_writer(&mut *out, &line)?;
                writeln!(out)?;
            }
        }
        out.flush()
    }
}
