//! The main results of the chosen modules, and what their docstrings wrongly list as such.

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::library::ModuleId;
use interesting_scoring::record::Record;
use interesting_scoring::source::listed_main_results;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::Result;
use crate::score::Scores;

/// How many main results to list.
#[derive(Clone, Copy)]
pub enum Limit {
    /// This many of all the modules together.
    Overall(usize),
    /// This many of each module, and none that is private.
    PerModule(usize),
}

/// A main result.
#[derive(Serialize)]
pub struct Highlight<'a> {
    /// The theorem's scores.
    #[serde(flatten)]
    pub record: Record<'a>,
    /// The text between the theorem's name and its proof, after the section variables that it uses.
    pub statement: String,
    /// The names of the theorem's variants, the most significant first.
    pub variants: Vec<&'a str>,
}

/// A name that a "Main results" section lists, and that no loaded module declares.
#[derive(Serialize)]
pub struct Missing<'a> {
    /// The name, as the section has it.
    pub name: String,
    /// The module with the section.
    pub module: &'a str,
    /// That module's source file.
    pub file: Option<&'a str>,
    /// The line of the name, counted from 1.
    pub line: u32,
}

impl<'p> Scores<'p> {
    /// The main results, the most significant first.
    pub fn highlights(&self, limit: Limit, progress: &dyn Progress) -> Result<Vec<Highlight<'p>>> {
        let (project, library) = (self.project, self.project.library());
        let mut results;
        match limit {
            Limit::Overall(count) => {
                results = project.main_results(&self.given, &self.theorems);
                results.truncate(count);
            }
            Limit::PerModule(count) => {
                let public = self.theorems.iter().filter(|score| !library.is_private(score.node));
                results = project.main_results(&self.given, &Vec::from_iter(public.copied()));
                let mut counts = FxHashMap::<ModuleId, usize>::default();
                results.retain(|result| {
                    let taken = counts.entry(library.module_of(result.score.node)).or_default();
                    *taken += 1;
                    *taken <= count
                });
            }
        }
        let statements = project.statements_of(&results, progress)?;
        let highlights = results.iter().zip(statements).map(|(result, statement)| Highlight {
            record: self.record(&result.score),
            statement,
            variants: result.variants.iter().map(|score| library.name(score.node)).collect(),
        });
        Ok(highlights.collect())
    }
}

/// The names that the chosen modules of `project` list as main results, and that are gone. A name
/// counts as declared if that of a loaded constant ends in it.
pub fn missing_main_results(project: &Project) -> Result<Vec<Missing<'_>>> {
    let in_module = |&id: &ModuleId| {
        let source = project.module(id).files.read_source()?.unwrap_or_default();
        let (module, file) = (project.module_name(id), project.module_file(id));
        let listed = listed_main_results(&source).into_iter();
        Ok(Vec::from_iter(listed.map(|(line, name)| Missing {
            name: name.into(),
            module,
            file,
            line,
        })))
    };
    let listed: Vec<_> = project.chosen.par_iter().map(in_module).collect::<Result<_>>()?;
    let mut listed = Vec::from_iter(listed.into_iter().flatten());
    let mut is_declared: FxHashMap<_, _> = listed.iter().map(|m| (m.name.clone(), false)).collect();
    let library = project.library();
    for node in project.all.iter().flat_map(|&module| library.nodes(module)) {
        let name = library.name(node);
        for suffix in name.match_indices('.').map(|(dot, _)| &name[dot + 1..]).chain([name]) {
            if let Some(is_declared) = is_declared.get_mut(suffix) {
                *is_declared = true;
            }
        }
    }
    listed.retain(|missing| !is_declared[&missing.name]);
    Ok(listed)
}
