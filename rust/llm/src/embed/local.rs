//! Embeds texts on this machine: runs a sentence-transformers network, and takes the mean of the
//! tokens' vectors.

use std::fmt::Display;

use interesting_base::progress::Progress;
use interesting_inference::error::Error as InferenceError;
use interesting_inference::onnx::{Data, Input, Network, padded};
use interesting_predict::estimator::Provider;
use rayon::prelude::*;
use tokenizers::{Tokenizer, TruncationParams};

use super::files::ModelFiles;
use crate::error::{Error, Result};
use crate::text::prefix;

const OUTPUT: &str = "last_hidden_state";

/// How many tokens of a text are read, as in sentence-transformers for all-MiniLM-L6-v2.
const MAX_TOKENS: usize = 256;

/// How much of a text the tokenizer is given. It reads all of its input before it truncates.
const MAX_BYTES: usize = 64 * MAX_TOKENS;

/// The size of a batch, in tokens including padding.
const CPU_BATCH_TOKENS: usize = 1 << 10;
const GPU_BATCH_TOKENS: usize = 1 << 14;

/// A tokenizer and an ONNX network.
pub struct LocalEmbedder {
    tokenizer: Tokenizer,
    network: Network,
    provider: Provider,
}

fn provider_error(provider: &str, reason: impl Display) -> Error {
    let reason = reason.to_string();
    let reason = reason.trim().trim_end_matches('.');
    Error::Embedder(format!("the provider `{provider}` cannot run model.onnx: {reason}."))
}

fn tokenizer_error(error: tokenizers::Error) -> Error {
    Error::Embedder(format!("tokenizer.json is no working tokenizer: {error}."))
}

impl LocalEmbedder {
    /// Loads `files`. If `provider` is not the one that is used, `warnings` says why.
    pub fn new(files: &ModelFiles, provider: Provider, warnings: &mut Vec<String>) -> Result<Self> {
        let mut tokenizer = Tokenizer::from_bytes(&files.tokenizer).map_err(tokenizer_error)?;
        // The file itself asks to pad and cut each text to 128 tokens.
        let truncation = TruncationParams { max_length: MAX_TOKENS, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(tokenizer_error)?;
        let network = Network::load(&files.network, provider).map_err(|error| match error {
            InferenceError::Provider { provider, reason } => provider_error(provider, reason),
            other => other.into(),
        })?;
        warnings.extend_from_slice(&network.warnings);
        let provider = network.provider;
        Ok(Self { tokenizer, network, provider })
    }

    /// The embedding of each of `texts`, not yet normalised.
    pub fn embed(&self, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
        let tokenized = |text: &&str| {
            progress.check_cancelled()?;
            let encoding = self.tokenizer.encode_fast(prefix(text, MAX_BYTES), true);
            Ok(encoding.map_err(tokenizer_error)?.get_ids().iter().map(|&id| id as i32).collect())
        };
        let tokens: Vec<Vec<i32>> = texts.par_iter().map(tokenized).collect::<Result<_>>()?;
        let batch_tokens = if self.provider.is_gpu() { GPU_BATCH_TOKENS } else { CPU_BATCH_TOKENS };
        // Batches of texts of similar length need little padding.
        let mut order = Vec::from_iter(0..texts.len());
        order.sort_by_key(|&index| std::cmp::Reverse(tokens[index].len()));
        let (mut rest, mut vectors) = (&order[..], vec![Vec::new(); texts.len()]);
        while let Some(&longest) = rest.first() {
            progress.check_cancelled()?;
            let length = tokens[longest].len().max(1);
            let indices;
            (indices, rest) = rest.split_at((batch_tokens / length).clamp(1, rest.len()));
            let batch = Vec::from_iter(indices.iter().map(|&index| &tokens[index][..]));
            for (&index, vector) in indices.iter().zip(self.run(&batch, length)?) {
                vectors[index] = vector;
                progress.step();
            }
        }
        Ok(vectors)
    }

    /// The sum of each text's token vectors, which has the direction of their mean. Each text of
    /// `batch` is padded to `length` tokens.
    fn run(&self, batch: &[&[i32]], length: usize) -> Result<Vec<Vec<f32>>> {
        let input = |name, of: fn(&i32) -> i32| Input {
            name,
            shape: vec![batch.len(), length],
            data: Data::Int64(padded(batch.iter().map(|tokens| tokens.iter().map(of)), length)),
        };
        let mut inputs = vec![input("input_ids", |&id| id), input("attention_mask", |_| 1)];
        inputs.extend(
            Some(input("token_type_ids", |_| 0)).filter(|i| self.network.has_input(i.name)),
        );
        let provider = self.provider.as_str();
        let output =
            self.network.run(&inputs, OUTPUT).map_err(|error| provider_error(provider, error))?;
        let width = output.len() / (batch.len() * length);
        if width == 0 || output.len() != batch.len() * length * width {
            return Err(provider_error(provider, "its output is not a vector for each token"));
        }
        let pooled = |(tokens, rows): (&&[i32], &[f32])| {
            let column = |at| rows[at..].iter().step_by(width).take(tokens.len()).sum();
            (0..width).map(column).collect()
        };
        Ok(batch.iter().zip(output.chunks(length * width)).map(pooled).collect())
    }
}
