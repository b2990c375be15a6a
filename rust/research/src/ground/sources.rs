//! Builds a citation graph from the user's input: a title and abstract, an id, a file of papers.

use std::path::PathBuf;

use interesting_base::progress::Progress;

use super::citations::CitationGraph;
use super::files;
use super::paper::{Paper, canonical, public_id};
use super::scholar::Scholar;
use crate::error::{Error, Result};

/// The options that specify a paper and its references.
pub struct Sources {
    /// An arXiv id, a DOI, or the key of a paper in `references`.
    pub paper: Option<String>,
    /// The paper's title, which overrides one that is looked up.
    pub title: Option<String>,
    /// The paper's abstract, which overrides one that is looked up.
    pub summary: Option<String>,
    /// A BibTeX or JSON file of the paper's references. Without one, Semantic Scholar's list is
    /// used.
    pub references: Option<PathBuf>,
}

impl Sources {
    /// `paper`, with its title and abstract replaced by those that the user gave, if any.
    fn with_given_text(&self, paper: Paper) -> Result<Paper> {
        let title = self.title.as_ref().unwrap_or(&paper.title);
        let text = Paper::new(title, self.summary.as_ref().unwrap_or(&paper.summary));
        let empty = || Error::Paper("the title and the abstract are empty. Give either.".into());
        let Paper { title, summary, .. } = text.ok_or_else(empty)?;
        Ok(Paper { title, summary, ..paper })
    }

    /// Builds the citation graph. `scholar` is called only for an id that is not in the file.
    pub fn gather(
        &self,
        scholar: impl FnOnce() -> Result<Scholar>,
        warnings: &mut Vec<String>,
        progress: &dyn Progress,
    ) -> Result<CitationGraph> {
        let file = self.references.as_deref().map(files::read).transpose()?;
        let files::Papers { papers: mut cited, problems } = file.unwrap_or_default();
        warnings.extend(problems);
        let Some(given) = &self.paper else {
            return Ok(CitationGraph::new(self.with_given_text(Paper::default())?, cited));
        };
        let key = canonical(given);
        if let Some(index) = cited.iter().position(|paper| paper.ids.contains(&key)) {
            let paper = cited.remove(index);
            // Papers without an id are kept: they may be nested references that have only a title.
            cited.retain(|other| {
                paper.references.is_empty() || other.ids.is_empty() || paper.cites(other)
            });
            return Ok(CitationGraph::new(self.with_given_text(paper)?, cited));
        }
        let id = public_id(given).ok_or_else(|| {
            Error::Paper(format!(
                "{given:?} is no arXiv id such as 2106.15928, no DOI such as 10.1000/182, and no key \
                 in a file of `--references`. For a title, use `--title`."
            ))
        })?;
        let scholar = scholar()?;
        let paper = self.with_given_text(scholar.paper(&id, progress)?)?;
        if paper.summary.is_empty() {
            warnings.push(format!(
                "Semantic Scholar has no abstract of {id}. Give it with `--abstract`."
            ));
        }
        if self.references.is_some() {
            return Ok(CitationGraph::new(paper, cited));
        }
        let mut graph = CitationGraph::new(paper, scholar.references(&id, warnings, progress)?);
        match scholar.add_details(&mut graph.papers[1..], progress) {
            Err(Error::Paper(why)) => {
                warnings.push(format!("the citations among the cited papers are missing: {why}"))
            }
            other => other?,
        }
        Ok(graph)
    }
}
