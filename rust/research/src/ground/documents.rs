//! The informal texts that a library links to its modules: their docstrings, and the papers that
//! those cite.

use interesting_project::Project;
use interesting_scoring::library::ModuleId;
use interesting_scoring::source::module_docstrings;
use rustc_hash::FxHashMap;

use super::citations::CitationGraph;
use super::paper::{Paper, canonical};
use crate::error::Result;

/// A module's docstring with fewer words than this says too little to count.
const MIN_WORDS: usize = 6;

/// A text with its references, and the modules that it is about.
pub struct Document {
    /// The text, and what it cites.
    pub citations: CitationGraph,
    /// The modules whose theorems belong to the text.
    pub modules: Vec<ModuleId>,
}

/// The key under which the docstring of `module` is cited.
fn module_key(module: ModuleId) -> String {
    format!("module {module}")
}

/// The first docstring of `module` as a paper. It cites the module's imports, and each key that it
/// has in brackets, as in `[Knuth, *Seminumerical Algorithms*][knuth1997]`.
fn module_paper(project: &Project, module: ModuleId) -> Result<Option<Paper>> {
    let source = project.module(module).files.read_source()?.unwrap_or_default();
    let Some(&(_, text)) = module_docstrings(&source).first() else { return Ok(None) };
    let bracketed = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let imports = project.library().imports(module).iter().copied().map(module_key);
    let references = bracketed.map(canonical).chain(imports).collect();
    let paper = Paper::new("", &text.replace('#', " "));
    let paper = paper.filter(|paper| paper.summary.split(' ').count() >= MIN_WORDS);
    Ok(paper.map(|paper| Paper { ids: vec![module_key(module)], references, ..paper }))
}

/// A document for the docstring of each of `modules`, and for each of `papers` that one cites.
pub fn documents(
    project: &Project,
    modules: &[ModuleId],
    papers: &[Paper],
) -> Result<Vec<Document>> {
    let mut own = Vec::new();
    for &module in modules {
        own.extend(module_paper(project, module)?.map(|paper| (module, paper)));
    }
    let all = own.iter().map(|pair| &pair.1).chain(papers);
    let by_id: FxHashMap<_, _> = all.flat_map(|p| p.ids.iter().map(move |id| (id, p))).collect();
    let document = |paper: &Paper, modules| {
        let cited =
            paper.references.iter().filter_map(|id| by_id.get(id)).map(|&cited| cited.clone());
        Document { citations: CitationGraph::new(paper.clone(), cited.collect()), modules }
    };
    let cited = papers.iter().filter_map(|paper| {
        let citing =
            Vec::from_iter(own.iter().filter(|pair| pair.1.cites(paper)).map(|pair| pair.0));
        (!citing.is_empty()).then(|| document(paper, citing))
    });
    Ok(own.iter().map(|(module, paper)| document(paper, vec![*module])).chain(cited).collect())
}
