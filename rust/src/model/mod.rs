//! The trained network, and the choice of what runs it.

pub(crate) mod batch;
mod embedded;
pub(crate) mod engine;
mod files;
mod runtime;

use std::path::Path;

use tokenizers::Tokenizer;

use crate::error::{Error, Result};
use crate::predict::Case;
use crate::watch::Watch;
use batch::Batch;
use engine::{Engine, Started};
use files::Files;
pub use files::{FORMAT, read_plain, written};

/// For each case and row, ln(1 + V) at the interval's low end, in the middle and at its high end.
const OUTPUT: &str = "lines";

/// A batch holds about this many neighbours and premises. A CPU's caches like it small.
const BATCH_ON_CPU: usize = 1 << 13;
const BATCH_ON_GPU: usize = 1 << 17;

type Failure = Box<dyn std::error::Error>;

/// What runs the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    /// The first of the others that works
    Auto,
    /// ONNX Runtime on an NVIDIA GPU
    Cuda,
    /// ONNX Runtime's WebGPU plugin, on any GPU
    Webgpu,
    /// ONNX Runtime on the CPU
    Cpu,
    /// The built-in engine, on the CPU
    Embedded,
}

impl Provider {
    /// The word for it in options and output.
    pub fn as_str(self) -> &'static str {
        ["auto", "cuda", "webgpu", "cpu", "embedded"][self as usize]
    }

    /// Whether it likes large batches.
    pub fn is_gpu(self) -> bool {
        matches!(self, Self::Cuda | Self::Webgpu)
    }
}

/// A prediction of V, with its 80% interval.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// The low end.
    pub low: f64,
    /// The prediction.
    pub lines: f64,
    /// The high end.
    pub high: f64,
    /// Whether a text was longer than the model reads.
    pub cut: bool,
}

fn failed(provider: Provider) -> impl Fn(Failure) -> Error {
    move |reason| {
        let reason = reason.to_string().trim().trim_end_matches('.').into();
        Error::Provider { provider: provider.as_str(), reason }
    }
}

/// A model that is ready to run.
pub struct Model {
    tokenizer: Tokenizer,
    /// How many tokens of a text it reads.
    longest: usize,
    engine: Engine,
    /// What runs it.
    pub provider: Provider,
    /// Why a provider that is installed was passed over.
    pub warnings: Vec<String>,
}

impl Model {
    /// Opens the model in `folder`, or the built-in one.
    pub fn open(folder: Option<&Path>, provider: Provider) -> Result<Self> {
        let unusable = |reason| Error::Model {
            folder: folder.map_or("this program".into(), |folder| folder.display().to_string()),
            reason,
        };
        let Files { network, tokenizer } = Files::read(folder).map_err(unusable)?;
        let mut tokenizer = Tokenizer::from_bytes(tokenizer)
            .map_err(|error| unusable(format!("tokenizer.json is no tokenizer: {error}.")))?;
        // The tokenizer does not tell when it has cut a text, so the batch does the cutting.
        let longest = tokenizer.get_truncation().map_or(usize::MAX, |limit| limit.max_length);
        tokenizer.with_truncation(None).map_err(|error| unusable(error.to_string()))?;
        let Started { engine, provider, warnings } = Engine::start(&network, provider)?;
        Ok(Self { tokenizer, longest, engine, provider, warnings })
    }

    /// An estimate for each row of each case. A target that is among its premises costs nothing.
    pub fn estimate(&self, cases: &[&Case], watch: &dyn Watch) -> Result<Vec<Vec<Estimate>>> {
        let room = if self.provider.is_gpu() { BATCH_ON_GPU } else { BATCH_ON_CPU };
        let size = |&place: &usize| crate::predict::NEIGHBOURS + cases[place].premises.len();
        // Cases of a size go together, and waste little on padding.
        let mut order = Vec::from_iter(0..cases.len());
        order.sort_by_key(|place| std::cmp::Reverse(size(place)));
        let (mut rest, mut estimates) = (&order[..], vec![Vec::new(); cases.len()]);
        watch.stage("Predicting", cases.len());
        while let Some(largest) = rest.first() {
            watch.check()?;
            let places;
            (places, rest) = rest.split_at((room / size(largest)).clamp(1, rest.len()));
            let batch = Vec::from_iter(places.iter().map(|&place| cases[place]));
            for (&place, rows) in
                places.iter().zip(self.run(&batch).map_err(failed(self.provider))?)
            {
                estimates[place] = rows;
                watch.step();
            }
        }
        Ok(estimates)
    }

    fn run(&self, cases: &[&Case]) -> std::result::Result<Vec<Vec<Estimate>>, Failure> {
        let Batch { inputs, rows, cut } =
            Batch::new(&self.tokenizer, self.longest, cases).map_err(|error| error.to_string())?;
        let output = self.engine.run(&inputs, OUTPUT)?;
        let output = Vec::from_iter(output.into_iter().map(|log| f64::from(log).exp_m1()));
        if output.len() != cases.len() * rows * 3 || !output.iter().all(|lines| lines.is_finite()) {
            return Err("the network's output is not three numbers for each row".into());
        }
        let of_case = |((case, output), cut): ((&&Case, &[[f64; 3]]), bool)| {
            let rows = case.rows.iter().zip(output).map(|(row, &three)| {
                // The network's least is ln 2, which may round to just below one line.
                let [low, lines, high] = three.map(|v| if v < 1.000_001 { 1.0 } else { v });
                if row.is_restated {
                    Estimate::default()
                } else {
                    Estimate { low, lines, high, cut }
                }
            });
            rows.collect()
        };
        Ok(cases.iter().zip(output.as_chunks().0.chunks(rows)).zip(cut).map(of_case).collect())
    }
}
