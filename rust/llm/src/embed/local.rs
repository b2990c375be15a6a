//! Runs a sentence-transformers network, and pools its tokens' vectors by their mean.

use std::fmt::Display;

use interesting_base::progress::Progress;
use interesting_inference::error::Error as InferenceError;
use interesting_inference::onnx::{Data, Input, Network, padded};
use interesting_predict::estimator::Provider;
use rayon::prelude::*;
use tokenizers::{Tokenizer, TruncationParams};

use super::files::Files;
use crate::error::{Error, Result};

const OUTPUT: &str = "last_hidden_state";

/// The tokens of a text that count, as sentence-transformers has it for all-MiniLM-L6-v2.
const LONGEST: usize = 256;

/// The tokenizer reads all of a text before it cuts, so it is given only so many bytes.
const LONGEST_IN_BYTES: usize = 64 * LONGEST;

/// A batch holds about this many tokens.
const BATCH_ON_CPU: usize = 1 << 10;
const BATCH_ON_GPU: usize = 1 << 14;

pub struct Local {
    tokenizer: Tokenizer,
    engine: Network,
    provider: Provider,
}

fn failed(provider: &str, reason: impl Display) -> Error {
    let reason = reason.to_string();
    let reason = reason.trim().trim_end_matches('.');
    Error::Embedder(format!("the provider `{provider}` cannot run model.onnx: {reason}."))
}

fn untokenized(error: tokenizers::Error) -> Error {
    Error::Embedder(format!("tokenizer.json is no working tokenizer: {error}."))
}

impl Local {
    pub fn new(files: &Files, provider: Provider, heard: &mut Vec<String>) -> Result<Self> {
        let mut tokenizer = Tokenizer::from_bytes(&files.tokenizer).map_err(untokenized)?;
        // The file itself asks to pad and cut each text to 128 tokens.
        let cut = TruncationParams { max_length: LONGEST, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(cut)).map_err(untokenized)?;
        let engine = Network::load(&files.network, provider).map_err(|error| match error {
            InferenceError::Provider { provider, reason } => failed(provider, reason),
            other => other.into(),
        })?;
        heard.extend_from_slice(&engine.warnings);
        let provider = engine.provider;
        Ok(Self { tokenizer, engine, provider })
    }

    /// A vector of any length for each text.
    pub fn embed(&self, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
        let tokenized = |text: &&str| {
            progress.check_cancelled()?;
            let encoding = self.tokenizer.encode_fast(super::start(text, LONGEST_IN_BYTES), true);
            Ok(encoding.map_err(untokenized)?.get_ids().iter().map(|&id| id as i32).collect())
        };
        let tokens: Vec<Vec<i32>> = texts.par_iter().map(tokenized).collect::<Result<_>>()?;
        let room = if self.provider.is_gpu() { BATCH_ON_GPU } else { BATCH_ON_CPU };
        // Texts of a length go together, and waste little on padding.
        let mut order = Vec::from_iter(0..texts.len());
        order.sort_by_key(|&place| std::cmp::Reverse(tokens[place].len()));
        let (mut rest, mut vectors) = (&order[..], vec![Vec::new(); texts.len()]);
        while let Some(&longest) = rest.first() {
            progress.check_cancelled()?;
            let (length, places) = (tokens[longest].len().max(1), rest);
            rest = &places[(room / length).clamp(1, places.len())..];
            let places = &places[..places.len() - rest.len()];
            let batch = Vec::from_iter(places.iter().map(|&place| &tokens[place][..]));
            for (&place, vector) in places.iter().zip(self.run(&batch, length)?) {
                vectors[place] = vector;
                progress.step();
            }
        }
        Ok(vectors)
    }

    /// The sum of each text's token vectors, which points where their mean does.
    fn run(&self, batch: &[&[i32]], length: usize) -> Result<Vec<Vec<f32>>> {
        let input = |name, of: fn(&i32) -> i32| Input {
            name,
            shape: vec![batch.len(), length],
            data: Data::Int64(padded(batch.iter().map(|tokens| tokens.iter().map(of)), length)),
        };
        let mut inputs = vec![input("input_ids", |&id| id), input("attention_mask", |_| 1)];
        inputs
            .extend(Some(input("token_type_ids", |_| 0)).filter(|i| self.engine.has_input(i.name)));
        let provider = self.provider.as_str();
        let output = self.engine.run(&inputs, OUTPUT).map_err(|error| failed(provider, error))?;
        let width = output.len() / (batch.len() * length);
        if width == 0 || output.len() != batch.len() * length * width {
            return Err(failed(provider, "its output is not a vector for each token"));
        }
        let pooled = |(tokens, rows): (&&[i32], &[f32])| {
            let column = |at| rows[at..].iter().step_by(width).take(tokens.len()).sum();
            (0..width).map(column).collect()
        };
        Ok(batch.iter().zip(output.chunks(length * width)).map(pooled).collect())
    }
}
