//! The exact scores of a proof that was found for a statement, to set beside the prediction.

use interesting_base::progress::Progress;
use interesting_scoring::scores::{self, Given};
use interesting_scoring::source::own_lines;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::predict::PredictRequest;
use crate::prove::{ProofStatus, ProveOptions, ProveRequest};
use crate::snapshot::Snapshot;
use crate::view::View;

/// A proof that the kernel has accepted.
#[derive(Deserialize)]
pub struct FoundProof {
    /// The proof's source text.
    pub text: String,
    /// The theorems that the text names.
    pub cites: Vec<String>,
    /// The L of the statement.
    pub description_length: u32,
}

/// What a theorem with a [`FoundProof`] would score.
#[derive(Serialize)]
pub struct ProofScores {
    /// The proof's source text.
    pub text: String,
    /// The lines of that text.
    pub own_lines: u32,
    /// V.
    pub proof_lines: u32,
    /// I.
    pub interestingness: f64,
}

/// What a short search has shown of a statement.
pub enum QuickOutcome {
    /// It has this proof.
    Proved(ProofScores),
    /// It has this counterexample.
    False(String),
    /// Neither was found.
    Open,
}

impl View<'_> {
    /// The scores of `proof`, with the declarations named `given` at no cost.
    pub fn score_proof(&self, proof: &FoundProof, given: &[String]) -> Result<ProofScores> {
        let library = self.scope.library;
        let given = Given::new(library, &self.scope.find_all(given)?);
        let cited = self.scope.find_all(&proof.cites)?;
        let own_lines = own_lines(&proof.text);
        let proof_lines = own_lines + scores::joint_proof_lines(library, &given, &cited);
        let interestingness = scores::interestingness(proof_lines, proof.description_length);
        Ok(ProofScores { text: proof.text.clone(), own_lines, proof_lines, interestingness })
    }
}

impl Snapshot {
    /// Tests the statement of `request`, whose L is `description_length`, and tries to prove it
    /// within `seconds`.
    pub fn prove_quickly(
        &self,
        PredictRequest { statement, given }: &PredictRequest,
        description_length: u32,
        seconds: u32,
        progress: &dyn Progress,
    ) -> Result<QuickOutcome> {
        progress.stage("Looking for a proof", 0);
        let (statement, hints) = (statement.clone(), Some(given.clone()));
        let request = ProveRequest { statement, given: hints, ..ProveRequest::default() };
        let options = ProveOptions { seconds, language_model: None, attempts: 0 };
        let answer = self.prove(&request, options, progress)?;
        Ok(match (answer.status, answer.proof) {
            (ProofStatus::Proved, Some(text)) => {
                let proof = FoundProof { text, cites: answer.cites, description_length };
                QuickOutcome::Proved(self.view().score_proof(&proof, given)?)
            }
            (ProofStatus::False, _) => QuickOutcome::False(answer.detail),
            _ => QuickOutcome::Open,
        })
    }
}
