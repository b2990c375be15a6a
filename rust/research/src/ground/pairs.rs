//! Writes the pairs of informal and formal text that `interesting.compose` trains on. The layout is
//! internal.

use std::io::{BufWriter, Write};
use std::path::Path;

use indexmap::IndexSet;
use interesting_base::atomic;
use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use interesting_llm::embed::Embedder;
use interesting_project::Project;
use interesting_scoring::library::ModuleId;
use interesting_scoring::module_name::display;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::docstrings::{MIN_QUERY_WORDS, hide, is_for_tuning};
use super::documents::documents;
use super::entries::Kind;
use super::graphs::{FORMAT, Graphs};
use super::index::{Docstrings, Index};
use super::paper::Paper;
use super::query::{Query, Weights};
use super::shortlist::{Shortlist, Statements};
use super::store::{EmbeddingStore, Group};
use super::theorems::{SEEDS, TheoremGraph};
use super::vectors::Vectors;
use crate::error::{Error, Result};

/// How many of the theorems before a future one the decoder sees.
pub(super) const PAST_THEOREMS: usize = 8;

/// The most futures that are taken from one module, so that no large one dominates.
const FUTURES_PER_MODULE: usize = 24;

/// A longer statement is not taken as a future.
const MAX_FUTURE_CHARS: usize = 120;

/// The most documented definitions that are taken.
const MAX_DEFINITIONS: usize = 4000;

/// What to write.
pub struct PairsRequest<'a> {
    /// Papers that the modules' docstrings may cite.
    pub papers: &'a [Paper],
    /// Whether to take the half of the modules that `evaluate --docstrings` measures on, too.
    pub all_modules: bool,
}

/// One line of the file of examples.
#[derive(Serialize)]
struct Example {
    /// `docstring`, `document` or `future`.
    kind: &'static str,
    /// The module that the example comes from.
    module: String,
    #[serde(flatten)]
    graphs: Graphs<usize>,
    /// The theorems of the graph that the text is about.
    targets: Vec<usize>,
    /// For a future, the text that the decoder should write.
    claim: Option<String>,
}

/// An example before its statements are embedded.
struct Draft<'q> {
    kind: &'static str,
    module: ModuleId,
    query: &'q Query,
    shortlist: Shortlist,
    /// The rows of the index that the text is about.
    rows: Vec<usize>,
    claim: Option<String>,
}

/// The embeddings of some definitions of `modules`, each followed by that of its docstring.
fn definitions(
    project: &Project,
    store: &EmbeddingStore,
    modules: &[ModuleId],
    progress: &dyn Progress,
) -> Result<Vectors> {
    let index = match Index::read(project, Kind::Definitions, Docstrings::Hidden, progress) {
        Err(Error::TooFew(_)) => return Ok(Vectors::default()),
        other => other?,
    };
    let rows = (0..index.nodes.len()).filter(|&row| {
        modules.binary_search(&project.library().module_of(index.nodes[row])).is_ok()
            && index.docstrings.text(row).split(' ').count() >= MIN_QUERY_WORDS
    });
    let rows = fastrand::Rng::with_seed(0).choose_multiple(rows, MAX_DEFINITIONS).into_iter();
    let texts = rows.flat_map(|row| [index.statements.text(row), index.docstrings.text(row)]);
    let group = Group::new("documented definitions".into(), texts.collect());
    store.one(group, "Embedding definitions", progress)
}

/// Examples for the decoder: some theorems of `module`, which has the `rows` of `index`, each as the
/// future of the theorems just before it.
fn futures<'q>(
    project: &Project,
    index: &Index,
    (module, query): (ModuleId, &'q Query),
    rows: &[usize],
) -> Result<Vec<Draft<'q>>> {
    let nodes = Vec::from_iter(rows.iter().map(|&row| index.nodes[row]));
    let texts = project.source_texts(&nodes)?;
    let text = |at: usize| texts.get(&nodes[at]).filter(|t| t.chars().count() <= MAX_FUTURE_CHARS);
    let eligible = (1..rows.len()).filter_map(|at| Some((at, text(at)?)));
    let draft = |(at, statement): (usize, &String)| {
        let past = rows[..at].iter().rev().take(PAST_THEOREMS).copied();
        let around =
            |own: &[f32]| TheoremGraph::around(project.library(), index, own, past.collect());
        let shortlist = Shortlist::around(index, query, Weights::SHIPPED, around);
        let claim = Some(format!("{}\n{statement}", index.names.text(rows[at])));
        Draft { kind: "future", module, query, shortlist, rows: Vec::new(), claim }
    };
    let chosen = fastrand::Rng::with_seed(0).choose_multiple(eligible, FUTURES_PER_MODULE);
    Ok(chosen.into_iter().map(draft).collect())
}

/// Writes the examples of the chosen modules into `folder`.
pub fn write(
    folder: &Path,
    project: &Project,
    embedder: &Embedder,
    request: &PairsRequest,
    progress: &dyn Progress,
) -> Result<()> {
    let (library, store) = (project.library(), &EmbeddingStore::new(embedder, &project.cache));
    let mut modules = project.chosen.clone();
    modules.retain(|&module| request.all_modules || is_for_tuning(library, module));
    let (index, docstrings) = &hide(project, store, progress)?;
    let module_of = |row: usize| library.module_of(index.nodes[row]);
    let rows_of = |&module: &ModuleId| {
        let nodes = library.nodes(module);
        let [start, end] =
            [nodes.start, nodes.end].map(|n| index.nodes.partition_point(|&o| o < n));
        start..end
    };

    let mut documents = documents(project, &modules, request.papers)?;
    documents.retain(|document| document.modules.iter().any(|m| !rows_of(m).is_empty()));
    let mut queries = Vec::from_iter(documents.iter().map(|one| Query::of_papers(&one.citations)));
    let texts = Vec::from_iter(queries.iter().flat_map(|query| query.texts.clone()));
    let embedded = store.papers("documents".into(), &texts, progress)?;
    let mut embedded = embedded.rows();
    queries.iter_mut().for_each(|q| q.vectors = embedded.by_ref().take(q.texts.len()).collect());

    progress.stage("Searching", 0);
    let draft = |kind, query, rows: Vec<usize>| {
        let shortlist = Shortlist::new(library, index, query, Weights::SHIPPED, SEEDS);
        Draft { kind, module: module_of(rows[0]), query, shortlist, rows, claim: None }
    };
    let own = docstrings.par_iter().filter(|one| modules.binary_search(&module_of(one.0)).is_ok());
    let mut drafts: Vec<_> =
        own.map(|(row, query)| draft("docstring", query, vec![*row])).collect();
    for (document, query) in documents.iter().zip(&queries) {
        progress.check_cancelled()?;
        let rows = Vec::from_iter(document.modules.iter().flat_map(rows_of));
        if let [module] = document.modules[..] {
            drafts.extend(futures(project, index, (module, query), &rows)?);
        }
        drafts.push(draft("document", query, rows));
    }
    let shortlists = drafts.iter().map(|draft| &draft.shortlist);
    let statements = Statements::embed(index, store, "training", shortlists, progress)?;
    drafts.iter_mut().for_each(|draft| draft.shortlist.read(draft.query, &statements));
    let definitions = definitions(project, store, &modules, progress)?;

    progress.stage("Writing", 0);
    let mut vectors = IndexSet::new();
    let examples = Vec::from_iter(drafts.iter().map(|draft| {
        let graphs = Graphs::new(library, index, draft.query, &draft.shortlist);
        let is_target = |&member: &usize| draft.rows.contains(&draft.shortlist.graph.row(member));
        Example {
            kind: draft.kind,
            module: display(library.path(draft.module)),
            targets: (0..graphs.theorems.len()).filter(is_target).collect(),
            graphs: graphs.map(|vector| vectors.insert_full(vector).0),
            claim: draft.claim.clone(),
        }
    }));
    let definitions =
        Vec::from_iter(definitions.rows().map(|vector| vectors.insert_full(vector).0));
    let all = json!({ "format": FORMAT, "embedder": embedder.identity(), "examples": examples,
        "definitions": definitions, "dimension": index.vectors.row(0).len() });
    let save = |name, write: &dyn Fn(&mut dyn Write) -> std::io::Result<()>| {
        let fill = |file: &mut std::fs::File| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())
        };
        atomic::replace(&folder.join(name), fill).map(drop).map_err(at_path(folder))
    };
    save("vectors", &|out| {
        vectors.iter().try_for_each(|v| out.write_all(bytemuck::cast_slice(v)))
    })?;
    Ok(save("pairs.json", &|out| Ok(serde_json::to_writer(out, &all)?))?)
}
