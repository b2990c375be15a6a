//! Finds the theorems that are most related to a paper, and links the paper's references to them.

use interesting_base::progress::Progress;
use interesting_llm::chat::{Claim, ClaimContext, Client, Source};
use interesting_project::Project;
use interesting_scoring::library::Node;
use interesting_scoring::record::Marks;
use interesting_search::language_model::ModelResult;
use serde::Serialize;

use super::citations::CitationGraph;
use super::encoder::Encoder;
use super::index::Index;
use super::propagate::top_indices;
use super::query::{Query, Weights};
use super::shortlist::{Shortlist, Statements};
use super::store::EmbeddingStore;
use super::vectors::{cosine, weighted_sum};
use crate::error::Result;

/// A cited paper links to its nearest n / `LINKED_ONE_IN` theorems, of the n in the index.
const LINKED_ONE_IN: usize = 100;
/// The minimum number of theorems that a cited paper links to.
const MIN_LINKED: usize = 3;

/// A cited paper that links to a theorem.
#[derive(Serialize)]
pub struct Link {
    /// The cited paper's index in the citation graph.
    pub paper: usize,
    /// The cosine between the cited paper and the theorem.
    pub similarity: f32,
}

/// A theorem that is related to a paper.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct RelatedTheorem<'a> {
    #[serde(skip)]
    pub node: Node,
    pub name: &'a str,
    pub module: &'a str,
    pub file: Option<&'a str>,
    pub line: u32,
    pub statement: String,
    pub score: f32,
    pub similarity: Option<f32>,
    pub premises: Vec<&'a str>,
    pub links: Vec<Link>,
    #[serde(flatten)]
    pub marks: Marks,
}

/// A premise that several of the listed theorems depend on.
#[derive(Serialize)]
pub struct Foundation<'a> {
    /// The premise's name.
    pub name: &'a str,
    /// How many listed theorems depend on the premise within two steps.
    pub under: usize,
}

/// The theorems that are most related to a paper.
pub struct Grounding<'a> {
    /// The related theorems, highest score first.
    pub theorems: Vec<RelatedTheorem<'a>>,
    /// The premises that several of `theorems` depend on, the most widely shared first.
    pub foundations: Vec<Foundation<'a>>,
    /// The number of theorems in the theorem graph.
    pub size: usize,
    /// The paper's embedding: alone, with the citation graph, and with both graphs.
    pub vectors: [Vec<i8>; 3],
    /// The citation graph, with its embeddings.
    pub query: Query,
    /// The index rows of `theorems`.
    pub rows: Vec<usize>,
}

/// How the theorems are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    /// By the trained encoder, which corrects the formula.
    Encoder,
    /// By the similarity of texts and names, and by significance.
    Formula,
    /// By the similarity of texts alone.
    Similarity,
    /// By the formula without embeddings.
    Keywords,
}

/// An indexed library, in which the theorems related to a paper can be found.
#[derive(Clone, Copy)]
pub struct Retriever<'a, 'r> {
    /// The project whose chosen modules are searched.
    pub project: &'a Project,
    /// The theorems of the chosen modules.
    pub index: &'r Index,
    /// What has embedded the index. Without it, the ranking is by keywords.
    pub store: Option<&'r EmbeddingStore<'r>>,
    /// What ranks the theorems. Without it, that is the formula.
    pub encoder: Option<&'r Encoder>,
    /// Whether only the similarity of texts counts.
    pub by_similarity: bool,
}

impl<'a> Retriever<'a, '_> {
    /// How this ranks.
    pub fn ranking(&self) -> Ranking {
        match (self.store, self.encoder) {
            (None, _) => Ranking::Keywords,
            _ if self.by_similarity => Ranking::Similarity,
            (_, None) => Ranking::Formula,
            _ => Ranking::Encoder,
        }
    }

    /// The theorem graph for `query`, and its best `count` members with their scores.
    fn search(
        &self,
        query: &Query,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<(Shortlist, Vec<(usize, f32)>)> {
        let (library, index) = (self.project.library(), self.index);
        let weights = match self.ranking() {
            Ranking::Keywords => Weights::KEYWORDS,
            Ranking::Similarity => Weights::SIMILARITY,
            Ranking::Formula | Ranking::Encoder => Weights::SHIPPED,
        };
        let mut shortlist = Shortlist::new(library, index, query, weights, count);
        if let Some(store) = self.store.filter(|_| !self.by_similarity) {
            let statements =
                Statements::embed(index, store, &query.texts[0], [&shortlist], progress)?;
            shortlist.read(query, &statements);
        }
        let ranked = match self.encoder.filter(|_| self.ranking() == Ranking::Encoder) {
            Some(encoder) => encoder.ranked(library, index, query, &shortlist, count)?,
            None => shortlist.ranked(count),
        };
        Ok((shortlist, ranked))
    }

    /// The `count` theorems that are most related to the first paper of `citations`.
    pub fn ground(
        &self,
        citations: &CitationGraph,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Grounding<'a>> {
        let (&Self { project, index, .. }, library) = (self, self.project.library());
        let mut query = Query::of_papers(citations);
        if let Some(store) = self.store {
            query.vectors =
                store.papers(format!("paper {}", query.texts[0]), &query.texts, progress)?;
        }
        let (Shortlist { graph, .. }, ranked) = self.search(&query, count, progress)?;
        let papers = Vec::from_iter(query.vectors.rows());

        let linked = (index.nodes.len() / LINKED_ONE_IN).max(MIN_LINKED);
        let nearest =
            |position: usize| top_indices(&index.vectors.cosines(papers[position]), linked);
        let nearest =
            Vec::from_iter((1..papers.len()).map(|position| (position, nearest(position))));
        let node = |member| index.nodes[graph.row(member)];
        let mut statements =
            project.source_texts(&Vec::from_iter(ranked.iter().map(|pair| node(pair.0))))?;
        let related = |&(member, score): &(usize, f32)| {
            let (row, node) = (graph.row(member), node(member));
            let similarity = |paper: usize| cosine(index.vectors.row(row), papers[paper]);
            let linking = nearest.iter().filter(|(_, rows)| rows.contains(&row));
            let mut links = Vec::from_iter(
                linking.map(|&(paper, _)| Link { paper, similarity: similarity(paper) }),
            );
            links.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
            let id = library.module_of(node);
            let (module, file) = (project.module_name(id), project.module_file(id));
            let mut premises =
                Vec::from_iter(library.premises(node).iter().map(|&p| library.name(p)));
            premises.sort_unstable();
            RelatedTheorem {
                node,
                name: library.name(node),
                module,
                file,
                line: library.declaration(node).line,
                statement: statements.remove(&node).unwrap_or_default(),
                score,
                similarity: self.store.map(|_| similarity(0)),
                premises,
                links,
                marks: Marks::of(library, node),
            }
        };
        let theorems = ranked.iter().map(related).collect();
        let common_premises = graph.foundations(ranked.iter().map(|pair| pair.0)).into_iter();
        let foundations = common_premises
            .map(|(member, under)| Foundation { name: library.name(node(member)), under });
        let rows = Vec::from_iter(ranked.iter().map(|pair| graph.row(pair.0)));
        let vectors = self.store.map_or_else(Default::default, |_| {
            let theorem_mean = weighted_sum(rows.iter().map(|&row| (index.vectors.row(row), 1.0)));
            let both = weighted_sum([(&query.vector()[..], 1.0), (&theorem_mean, 1.0)]);
            [papers[0].to_vec(), query.vector(), both]
        });
        Ok(Grounding {
            theorems,
            foundations: foundations.collect(),
            size: graph.members.len(),
            vectors,
            query,
            rows,
        })
    }
}

impl Grounding<'_> {
    /// Asks `client` for at most `count` claims that build on `citations` and on these theorems.
    pub fn claims(
        &self,
        citations: &CitationGraph,
        client: &Client,
        count: usize,
        progress: &dyn Progress,
    ) -> ModelResult<Vec<Claim>> {
        let papers = citations.papers.iter().enumerate().map(|(position, paper)| Source {
            name: paper.title.clone(),
            text: paper.summary.clone(),
            cites: citations.cited_by(position).map(|cited| format!("P{cited}")).collect(),
        });
        let theorems = self.theorems.iter().map(|theorem| Source {
            name: theorem.name.into(),
            text: theorem.statement.clone(),
            cites: theorem.premises.iter().map(|&name| name.into()).collect(),
        });
        client.suggest_claims(
            &ClaimContext { papers: papers.collect(), theorems: theorems.collect() },
            count,
            progress,
        )
    }
}
