//! From the options that `score` and `explain` share to a scored library.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::args::Scoring;
use super::output::{counted, tell};
use super::progress::Progress;
use crate::cache::Cache;
use crate::error::{Error, Result, list};
use crate::facts::Premises;
use crate::library::{Library, ModuleId, Node};
use crate::lookup::Scope;
use crate::project::{Extractor, Session, Targets, Workspace, name};
use crate::record::Record;
use crate::scores::{self, Given, Population, Score};

/// The extractor that was built with this executable.
pub fn extractor() -> Result<PathBuf> {
    let program = std::env::current_exe().map_err(Error::at("interesting"))?;
    Ok(Extractor::program(program.parent().unwrap_or(&program)))
}

/// What the scores were computed from, in JSON.
#[derive(Serialize)]
pub struct Setting<'a> {
    population: Census<'a>,
    premises: Premises,
    given: &'a [String],
    given_upstream: bool,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct Census<'a> {
    targets: &'a [String],
    modules: usize,
    theorems: usize,
}

/// The theorems of the chosen modules, scored.
pub struct Scored<'a> {
    pub scope: Scope<'a>,
    pub given: Given,
    pub scores: Vec<Score>,
    pub population: Population,
    pub setting: Setting<'a>,
    /// The name and the file of each module.
    places: FxHashMap<ModuleId, (String, Option<String>)>,
}

/// Loads and scores what `args` ask for, and hands it to `show`.
pub fn with(args: &Scoring, show: impl FnOnce(Scored) -> Result<()>) -> Result<()> {
    let progress = Progress::new();
    let workspace = Workspace::discover()?;
    let targets = Targets::new(&workspace, &args.modules)?;
    let cache = if args.no_cache { Cache::new(None) } else { workspace.cache() };
    let session = Session::open(
        &workspace,
        &extractor()?,
        &cache,
        &targets.roots(),
        args.premises,
        &progress,
    )?;
    let library = &session.library()?;
    let loaded: &Vec<_> = &session.modules.iter().map(|module| module.id).collect();
    let chosen = &targets.select(&session, library);
    let scope = Scope { library, loaded, preferred: chosen };

    let mut given: Vec<_> =
        args.given.iter().map(|name| scope.find(name)).collect::<Result<_>>()?;
    if args.given_upstream {
        given.extend(upstream(&session, library, chosen));
    }
    let given = Given::new(library, &given);
    let theorems = scores::theorems(library, chosen, args.deprecated);
    let scores = scores::score(library, loaded, &given, &theorems, &progress)?;
    drop(progress);
    session.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));

    let shown = |source: &Path| {
        let inside = workspace.root.as_ref().and_then(|root| source.strip_prefix(root).ok());
        inside.unwrap_or(source).components().collect::<PathBuf>().to_string_lossy().into_owned()
    };
    let places = (session.modules.iter())
        .map(|m| (m.id, (name::display(&m.path), m.files.source.as_deref().map(shown))))
        .collect();
    let setting = Setting {
        population: Census {
            targets: &targets.names,
            modules: chosen.len(),
            theorems: scores.len(),
        },
        premises: args.premises,
        given: &args.given,
        given_upstream: args.given_upstream,
        warnings: &session.warnings,
    };
    let population = Population::new(scores.iter().map(|score| score.interestingness));
    show(Scored { scope, given, scores, population, setting, places })
}

/// The constants of the packages that hold none of the `chosen` modules, which are sorted.
fn upstream(session: &Session, library: &Library, chosen: &[ModuleId]) -> Vec<Node> {
    let modules = || session.modules.iter();
    let own: FxHashSet<_> = modules()
        .filter(|m| chosen.binary_search(&m.id).is_ok())
        .map(|m| m.files.package)
        .collect();
    modules()
        .filter(|m| !own.contains(&m.files.package))
        .flat_map(|m| library.nodes(m.id))
        .collect()
}

impl Scored<'_> {
    /// The name and the file of the module that declares `node`.
    pub fn place(&self, node: Node) -> (&str, Option<&str>) {
        let (module, file) = &self.places[&self.scope.library.module_of(node)];
        (module, file.as_deref())
    }

    pub fn record(&self, score: &Score) -> Record<'_> {
        Record::new(
            self.scope.library,
            Library::name,
            self.place(score.node),
            score,
            &self.population,
        )
    }
}

impl Setting<'_> {
    /// The population in words.
    pub fn describe(&self) -> String {
        let Census { targets, theorems, .. } = self.population;
        let mut text = format!("{} of {}", counted(theorems, "theorem"), list(targets));
        let given = (!self.given.is_empty()).then(|| list(self.given)).into_iter();
        let given: Vec<_> =
            given.chain(self.given_upstream.then(|| "upstream packages".into())).collect();
        if !given.is_empty() {
            text += &format!(", given {}", given.join(" and "));
        }
        if self.premises == Premises::Term {
            text += ", with premises from proof terms";
        }
        text.replace('`', "")
    }
}
