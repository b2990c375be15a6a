//! Runs `ground`: reads the paper, finds related theorems, then requests and checks claims.

use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_llm::chat::Client;
use interesting_llm::embed;

use super::check::{CheckedClaim, check_claims};
use super::citations::CitationGraph;
use super::grounding::{Grounding, Retriever};
use super::scholar::Scholar;
use super::sources::Sources;
use crate::error::Result;

/// The paper to ground, and the options of the run.
pub struct GroundRequest<'a> {
    /// Where the paper and its references come from.
    pub sources: Sources,
    /// Which embedder to use.
    pub embedder: embed::EmbedderOptions,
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
    /// The embedder's identity.
    pub embedder: String,
    /// Warnings about the papers, the language model, the project and the embedder.
    pub warnings: Vec<String>,
}

/// Grounds the paper of `request` in the chosen modules of `snapshot`.
pub fn ground_paper<'a>(
    snapshot: &'a Snapshot,
    request: &GroundRequest,
    progress: &dyn Progress,
) -> Result<GroundReport<'a>> {
    let (project, mut warnings) = (snapshot.project(), Vec::new());
    let citations = request.sources.gather(Scholar::from_environment, &mut warnings, progress)?;
    let embedder = request.embedder.open(progress)?;
    let retriever = Retriever::new(project, &embedder, progress)?;
    let grounding = retriever.ground(&citations, request.max_theorems, progress)?;
    let answer = request.client.map_or(Ok(Vec::new()), |client| {
        progress.stage("Asking the language model", 0);
        grounding.claims(&citations, client, request.max_claims, progress)
    });
    let model_failed = answer.is_err();
    let claims = answer.unwrap_or_else(|error| {
        warnings.push(format!("the language model gave no claims: {error}"));
        Vec::new()
    });
    let claims = check_claims(snapshot, &grounding, claims, request.seconds_per_claim, progress)?;
    warnings.extend(project.current_warnings());
    warnings.extend_from_slice(&embedder.warnings);
    Ok(GroundReport {
        citations,
        grounding,
        theorems_searched: retriever.index.nodes.len(),
        claims,
        model_failed,
        embedder: embedder.identity().into(),
        warnings,
    })
}
