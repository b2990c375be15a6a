//! Predicts for a statement in the open file, for a theorem whose proof is unfinished, or for the
//! conjectures that a search has found.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::imports::Loaded;
use crate::error::Result;
use crate::facts::wire;
use crate::library::{Library, ModuleId, Node};
use crate::lock::lock;
use crate::lookup::Scope;
use crate::model::{self, Model, Provider};
use crate::predict::{Conjecture, Known, Question, Target};
use crate::project::Extractor;
use crate::scores::Population;
use crate::statements::Shelf;
use crate::suggest::{Finding, Surroundings, rank};
use crate::watch::Watch;

/// The options that a model was opened with, and when it had been written.
type Choice = (Option<PathBuf>, Provider, Option<SystemTime>);

static LAST_MODEL: Mutex<Option<(Choice, Arc<Model>)>> = Mutex::new(None);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    /// The text of a statement. Its encoding follows the open file's statements.
    Statement(String),
    Theorem(String),
    /// Conjectures, and how many of them to list.
    Findings(Vec<Finding>, usize),
}

/// What to predict, and how.
#[derive(Deserialize)]
pub struct Request {
    subject: Subject,
    /// The model's folder, from the project's, or nothing for the built-in one.
    model: String,
    provider: Provider,
}

/// The open file over its imports.
pub struct Place<'a> {
    pub imported: &'a Loaded,
    pub bin: &'a Path,
    pub scope: Scope<'a>,
    /// The file, last, and what it imports for its own sake.
    pub loaded: &'a [ModuleId],
}

impl Request {
    fn model(&self, root: Option<&Path>) -> Result<Arc<Model>> {
        let folder = Some(&self.model).filter(|folder| !folder.is_empty());
        let folder = folder.map(|folder| root.unwrap_or(Path::new("")).join(folder));
        let written = folder.as_deref().and_then(model::written);
        let (choice, mut last) = ((folder, self.provider, written), lock(&LAST_MODEL));
        if let Some((_, model)) = last.as_ref().filter(|last| last.0 == choice) {
            return Ok(Arc::clone(model));
        }
        let model = Arc::new(Model::open(choice.0.as_deref(), self.provider)?);
        Ok(Arc::clone(&last.insert((choice, model)).1))
    }

    /// `encoded` holds the statements of the open file, and then the one that is asked about.
    pub fn answer(
        &self,
        Place { imported, bin, scope, loaded }: &Place,
        encoded: &[u8],
        (given, population): (&[Node], &Population),
        watch: &dyn Watch,
    ) -> Result<Value> {
        let (library, file, workspace) = (scope.library, scope.preferred[0], &imported.workspace);
        let model = self.model(workspace.root.as_deref())?;
        let (own, encoded) = wire::decode(encoded, |r| Some((r.records::<1>()?, r.rest())))?;
        let (extractor, cache) = (Extractor::new(bin, workspace, watch), workspace.cache());
        let modules: FxHashMap<_, _> = imported.session.modules.iter().map(|m| (m.id, m)).collect();
        let shelf = Shelf::new(library, |id| match modules.get(&id) {
            Some(module) => module.statements(library, &extractor, &cache),
            None => Ok(own.as_flattened().into()),
        });

        let wanted: FxHashSet<_> = loaded.iter().collect();
        let known_at = |home, end| {
            let mut known = Known::start_of(library, home, |module| wanted.contains(&module));
            known.read_to(end);
            known
        };
        let conjecture;
        let (target, statement_length, home, end) = match &self.subject {
            Subject::Statement(text) => {
                conjecture = Conjecture::decode(scope, encoded)?;
                let target = conjecture.target(library, true)?;
                (target, Conjecture::length(text), file, library.nodes(file).end)
            }
            Subject::Theorem(name) => {
                let node = library.original(scope.subject(name)?);
                shelf.fetch([node], watch)?;
                let length = library.declaration(node).statement_length;
                (Target::of(&shelf, node, true)?, length, library.module_of(node), node)
            }
            Subject::Findings(findings, top) => {
                let known = known_at(file, library.nodes(file).end);
                let (best, unranked) = rank(
                    &Surroundings { scope, known: &known, shelf: &shelf },
                    &model,
                    findings,
                    *top,
                    watch,
                )?;
                return Ok(
                    json!({ "best": best, "unranked": unranked, "warnings": model.warnings }),
                );
            }
        };
        let known = known_at(home, end);
        let subject = (&target, statement_length);
        let question = Question::new((&known, &shelf), subject, given, Library::full_name, watch)?;
        let estimate = model.estimate(&[&question.case], watch)?[0][0];
        let forecast = question.forecast(estimate, &model);
        let mut answer = json!(forecast);
        answer["percentile"] = json!(population.percentile(forecast.interestingness));
        Ok(answer)
    }
}
