//! Runs the trained encoder, which reads both graphs and scores each theorem.

use std::path::Path;

use interesting_inference::built_in;
use interesting_inference::error::Error as InferenceError;
use interesting_inference::model::{FolderKind, ModelFolder};
use interesting_inference::onnx::{Data, Input, Network};
use interesting_predict::estimator::Provider;
use interesting_scoring::library::Library;
use serde::Deserialize;

use super::graphs::{FEATURES, FORMAT, Graphs};
use super::index::Index;
use super::propagate::best;
use super::query::Query;
use super::shortlist::Shortlist;
use crate::error::Result;

static KIND: FolderKind = FolderKind {
    manifest: "encoder.json",
    format: FORMAT,
    trainer: "`interesting.compose`",
    built_in: built_in!["encoder.json", "encoder.onnx"],
};

#[derive(Deserialize)]
struct Manifest {
    /// The identity of the embedder that the encoder was trained on.
    embedder: String,
    /// The hash of the network.
    network: String,
}

/// An encoder that is ready to run.
pub struct Encoder {
    network: Network,
    folder: String,
}

fn unusable(folder: &str, reason: String) -> crate::error::Error {
    InferenceError::Model { folder: folder.into(), reason }.into()
}

impl Encoder {
    /// Opens the encoder in `folder`, for the embedder with the identity `embedder`. With no folder
    /// it is the built-in one, or `None` if that was trained on another embedder.
    pub fn open(folder: Option<&Path>, embedder: &str, provider: Provider) -> Result<Option<Self>> {
        let shown = folder.map_or("this program".into(), |folder| folder.display().to_string());
        let refuse = |reason| unusable(&shown, reason);
        let files = ModelFolder { kind: &KIND, path: folder };
        let manifest: Manifest = files.manifest().map_err(refuse)?;
        if manifest.embedder != embedder {
            let reason =
                format!("it was trained on the embedder {}, not {embedder}.", manifest.embedder);
            return folder.map_or(Ok(None), |_| Err(refuse(reason)));
        }
        let network = files.checked("encoder.onnx", &manifest.network).map_err(refuse)?;
        Ok(Some(Self { network: Network::load(&network, provider)?, folder: shown }))
    }

    /// The best `count` members of the `shortlist` for `query`, with their scores. The prior is added
    /// afterwards, since the texts that train an encoder are about minor lemmas as often as not.
    pub fn ranked(
        &self,
        library: &Library,
        index: &Index,
        query: &Query,
        shortlist: &Shortlist,
        count: usize,
    ) -> Result<Vec<(usize, f32)>> {
        let mut scores = self.scores(&Graphs::new(library, index, query, shortlist))?;
        for (score, &row) in scores.iter_mut().zip(&shortlist.graph.members) {
            *score += shortlist.weights.prior * index.priors[row];
        }
        Ok(best(&scores, count))
    }

    /// The score of each theorem of `graphs`.
    fn scores(&self, graphs: &Graphs<&[i8]>) -> Result<Vec<f32>> {
        let input = |name, rows, data: Vec<f32>| Input {
            name,
            shape: vec![1, rows, data.len() / rows],
            data: Data::Float(data),
        };
        let vectors = |name, all: &[&[i8]]| {
            input(name, all.len(), all.iter().copied().flatten().map(|&x| x.into()).collect())
        };
        let adjacency = |name, size, edges: &[(usize, usize)]| {
            let mut matrix = vec![0.0; size * size];
            edges.iter().for_each(|(from, to)| matrix[from * size + to] = 1.0);
            input(name, size, matrix)
        };
        let (papers, theorems) = (graphs.papers.len(), graphs.theorems.len());
        let features: &[[f32; FEATURES]] = &graphs.features;
        let inputs = [
            vectors("papers", &graphs.papers),
            adjacency("citations", papers, &graphs.citations),
            vectors("theorems", &graphs.theorems),
            input("features", theorems, features.concat()),
            adjacency("premises", theorems, &graphs.premises),
        ];
        let inputs =
            Vec::from_iter(inputs.into_iter().filter(|one| self.network.has_input(one.name)));
        let scores = self.network.run(&inputs, "scores");
        match scores.map_err(|cause| unusable(&self.folder, format!("{cause}.")))? {
            scores if scores.len() == theorems && scores.iter().all(|x| x.is_finite()) => {
                Ok(scores)
            }
            _ => Err(unusable(&self.folder, "its output is not a number for each theorem.".into())),
        }
    }
}
