//! Runs `ground`: reads the paper, finds related theorems, then requests and checks claims.

use std::path::PathBuf;

use interesting_base::progress::{Progress, Quiet};
use interesting_engine::Snapshot;
use interesting_llm::chat::{Claim, Client};
use interesting_llm::embed;

use super::check::{CheckedClaim, check_claims};
use super::citations::CitationGraph;
use super::decoder;
use super::encoder::Encoder;
use super::entries::Kind;
use super::graphs::Graphs;
use super::grounding::{Grounding, Ranking, Retriever};
use super::index::{Docstrings, Index};
use super::pairs::PAST_THEOREMS;
use super::query::Weights;
use super::scholar::Scholar;
use super::shortlist::{Shortlist, Statements};
use super::sources::Sources;
use super::store::EmbeddingStore;
use super::theorems::TheoremGraph;
use crate::error::Result;

/// With more texts than this to embed, which takes some seconds, keywords give a first answer.
const FEW_TEXTS: usize = 2000;

/// The paper to ground, and the options of the run.
pub struct GroundRequest<'a> {
    /// Where the paper and its references come from.
    pub sources: Sources,
    /// Which embedder to use.
    pub embedder: embed::EmbedderOptions,
    /// How to rank. `Encoder` gives way to `Formula` if the built-in one does not fit the embedder.
    pub ranking: Ranking,
    /// The folder of a trained encoder, or `None` for the built-in one.
    pub encoder: Option<PathBuf>,
    /// The folder of a trained decoder, which is asked for claims in place of the language model.
    pub decoder: Option<PathBuf>,
    /// Gets the answer by keywords, if the library has to be embedded first.
    pub meanwhile: &'a dyn Fn(&Grounding),
    /// How many theorems to list.
    pub max_theorems: usize,
    /// The language model to ask for claims, if any.
    pub client: Option<&'a Client>,
    /// How many claims to ask for.
    pub max_claims: usize,
    /// The prover's time for each claim.
    pub seconds_per_claim: u32,
}

/// The result of [`ground_paper`].
pub struct GroundReport<'a> {
    /// The paper and its references.
    pub citations: CitationGraph,
    /// The theorems that are most related to the paper.
    pub grounding: Grounding<'a>,
    /// How many theorems were searched.
    pub theorems_searched: usize,
    /// The language model's claims, each with the result of checking it.
    pub claims: Vec<CheckedClaim>,
    /// Whether a language model was asked for claims and gave none. A warning says why.
    pub model_failed: bool,
    /// How the theorems were ranked.
    pub ranking: Ranking,
    /// The embedder's identity, if one was used.
    pub embedder: Option<String>,
    /// Warnings about the papers, the language model, the project and the embedder.
    pub warnings: Vec<String>,
}

/// Grounds the paper of `request` in the chosen modules of `snapshot`.
pub fn ground_paper<'a>(
    snapshot: &'a Snapshot,
    request: &GroundRequest,
    progress: &dyn Progress,
) -> Result<GroundReport<'a>> {
    let (project, count, mut warnings) = (snapshot.project(), request.max_theorems, Vec::new());
    let citations = request.sources.gather(Scholar::from_environment, &mut warnings, progress)?;
    let mut index = Index::read(project, Kind::Theorems, Docstrings::Shown, progress)?;
    let embedder = (request.ranking != Ranking::Keywords).then(|| request.embedder.open(progress));
    let embedder = embedder.transpose()?;
    let (mut store, mut encoder) = (None, None);
    if let Some(embedder) = &embedder {
        if request.ranking == Ranking::Encoder {
            let (folder, provider) = (request.encoder.as_deref(), request.embedder.provider);
            encoder = Encoder::open(folder, embedder.identity(), provider)?;
        }
        let meanwhile = |index: &Index, missing| {
            let retriever =
                Retriever { project, index, store: None, encoder: None, by_similarity: false };
            // An error here comes again, and is reported, with the full answer.
            if missing > FEW_TEXTS
                && let Ok(grounding) = retriever.ground(&citations, count, &Quiet(progress))
            {
                (request.meanwhile)(&grounding);
            }
        };
        index.embed(
            store.insert(EmbeddingStore::new(embedder, &project.cache)),
            meanwhile,
            progress,
        )?;
    }
    let (store, encoder) = (store.as_ref(), encoder.as_ref());
    let by_similarity = request.ranking == Ranking::Similarity;
    let retriever = Retriever { project, index: &index, store, encoder, by_similarity };
    let grounding = retriever.ground(&citations, count, progress)?;

    let answer = ask_for_claims(&retriever, &citations, &grounding, request, progress)?;
    let model_failed = answer.is_err();
    let claims = answer.unwrap_or_else(|warning| {
        warnings.push(warning);
        Vec::new()
    });
    let claims = check_claims(snapshot, &grounding, claims, request.seconds_per_claim, progress)?;
    warnings.extend(project.current_warnings());
    warnings.extend(embedder.iter().flat_map(|embedder| embedder.warnings.clone()));
    Ok(GroundReport {
        citations,
        grounding,
        theorems_searched: index.nodes.len(),
        claims,
        model_failed,
        ranking: retriever.ranking(),
        embedder: embedder.as_ref().map(|embedder| embedder.identity().into()),
        warnings,
    })
}

/// The claims of the decoder or of the language model, or else the warning for why there are none.
fn ask_for_claims(
    &Retriever { project, index, store, .. }: &Retriever,
    citations: &CitationGraph,
    grounding: &Grounding,
    request: &GroundRequest,
    progress: &dyn Progress,
) -> Result<std::result::Result<Vec<Claim>, String>> {
    let Some((folder, store)) = request.decoder.as_deref().zip(store) else {
        return Ok(request.client.map_or(Ok(Vec::new()), |client| {
            progress.stage("Asking the language model", 0);
            let claims = grounding.claims(citations, client, request.max_claims, progress);
            claims.map_err(|error| format!("the language model gave no claims: {error}"))
        }));
    };
    let (library, query) = (project.library(), &grounding.query);
    let shown = Vec::from_iter(grounding.rows.iter().take(PAST_THEOREMS).copied());
    let around = |own: &[f32]| TheoremGraph::around(library, index, own, shown.clone());
    let mut shortlist = Shortlist::around(index, query, Weights::SHIPPED, around);
    shortlist.read(query, &Statements::embed(index, store, "a decoder", [&shortlist], progress)?);
    progress.stage("Asking the decoder", 0);
    let graphs = Graphs::new(library, index, query, &shortlist);
    let claims = decoder::claims(folder, &graphs, shown.len(), request.max_claims, progress);
    Ok(claims.map_err(|reason| format!("the decoder gave no claims: {reason}")))
}
