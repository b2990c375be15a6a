//! `find_theorems`: searches a library by meaning and by keywords.

use std::sync::Arc;
use std::time::Duration;

use interesting_base::error::internal;
use interesting_engine::open_file::UnsavedFile;
use interesting_llm::embed::EmbedderOptions;
use interesting_predict::estimator::Provider;
use interesting_project::Modules;
use interesting_research::ground::store::EmbeddingStore;
use interesting_research::ground::{Docstrings, Index, Kind, theorems_about};
use interesting_scoring::record::Marks;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::resources::{Resources, Retrieval};
use super::tool::{Arguments, rows};
use crate::answer::{Answer, shortened};
use crate::call::Call;
use crate::error::Result;

/// How long a search waits for an earlier one, before it goes by keywords.
const PATIENCE: Duration = Duration::from_secs(5);

const BY_MEANING: &str = "These are the nearest theorems, and none may fit: read their statements. \
    Name those that do in the `given` of `prove`.";

const BY_KEYWORDS: &str = "These theorems match by keywords only, since the library is still being \
    indexed. If none fits, call again later.";

#[derive(Deserialize, JsonSchema)]
pub struct Find {
    /// What the theorem says, in words or in formulas.
    description: String,
    /// The built module or folder to search, such as `Mathlib.Data.Nat`. Default: the whole project.
    module: Option<String>,
    /// The text of a file. Without `module`, the modules that it imports are searched.
    text: Option<String>,
    /// How many theorems to list. Default: 10.
    top: Option<usize>,
}

impl Arguments for Find {
    const NAME: &str = "find_theorems";
    const DESCRIPTION: &str = "Find Lean theorems from a description, in the project's own modules \
        or in a library that it imports. The first search of a large library goes by keywords, while \
        the library is indexed in the background.";

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        let top = rows(self.top)?;
        let modules = match (&self.module, &self.text) {
            (None, Some(text)) => {
                let mut imports = UnsavedFile::imports(text);
                // Every file imports `Init`, which is wanted only if there is nothing else.
                if imports.len() > 1 && imports[0] == "Init" {
                    imports.remove(0);
                }
                Modules::Named(imports)
            }
            (module, _) => resources.places.modules(module.as_deref(), call)?,
        };
        let snapshot = resources.places.snapshot(modules, call)?;
        let (project, warm_up) = (snapshot.project(), &call.warm_up(&|| false));
        let answer = |index: &Index, store, next| {
            let nodes = theorems_about(project, index, store, &self.description, top, call)?;
            let (library, statements) = (project.library(), project.source_texts(&nodes)?);
            let row = |&node| {
                json!({
                    "name": library.name(node),
                    "statement": statements.get(&node).map(|statement| shortened(statement)),
                    "module": project.module_name(library.module_of(node)),
                    "rests_on_sorry": Marks::of(library, node).sorry.then_some(true),
                })
            };
            Result::Ok(Answer::new(
                json!({ "theorems": Vec::from_iter(nodes.iter().map(row)) }),
                next,
            ))
        };
        let read_index = || {
            let index = Index::read(project, Kind::Theorems, Docstrings::Shown, warm_up)?;
            Result::Ok((answer(&index, None, BY_KEYWORDS)?, index))
        };
        // An earlier call holds the lock for as long as it embeds a library.
        let Some(mut retrieval) = resources.retrieval.try_lock_for(PATIENCE) else {
            return Ok(read_index()?.0.partial_if(true));
        };
        let Retrieval { embedder, index } = &mut *retrieval;
        index.take_if(|(indexed, _)| indexed.as_ptr() != Arc::as_ptr(&snapshot));
        let unembedded = index.is_none().then(read_index).transpose()?;
        let unembedded = unembedded.map(|(by_keywords, index)| {
            call.keep(by_keywords);
            index
        });
        let embedder = match embedder {
            Some(embedder) => embedder,
            None => embedder.insert(
                EmbedderOptions { embedder: None, provider: Provider::Auto }.open(warm_up)?,
            ),
        };
        let store = &EmbeddingStore::new(embedder, &project.cache);
        if let Some(mut fresh) = unembedded {
            fresh.embed(store, |_, _| (), warm_up)?;
            *index = Some((Arc::downgrade(&snapshot), fresh));
        }
        let (_, index) = index.as_ref().ok_or_else(|| internal("no index was made"))?;
        answer(index, Some(store), BY_MEANING)
    }
}
