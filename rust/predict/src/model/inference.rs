//! Opens a model, and runs it on batches of cases.

use std::path::Path;

use interesting_base::progress::Progress;
use tokenizers::Tokenizer;

use super::batch::Batch;
use super::files::Files;
use crate::error::{Error, Result};
use crate::features::Case;
use crate::onnx::{Network, Provider, RunError};

/// For each case and row, ln(1 + V) at the interval's low end, in the middle and at its high end.
const OUTPUT: &str = "lines";

/// A batch holds about this many neighbours and premises. A CPU's caches like it small.
const BATCH_ON_CPU: usize = 1 << 13;
const BATCH_ON_GPU: usize = 1 << 17;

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

/// A model that is ready to run.
pub struct Model {
    tokenizer: Tokenizer,
    /// How many tokens of a text it reads.
    longest: usize,
    network: Network,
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
        Ok(Self { tokenizer, longest, network: Network::load(&network, provider)? })
    }

    /// What runs the model. It is never `Auto`.
    pub fn provider(&self) -> Provider {
        self.network.provider
    }

    /// Why a better provider that is installed was not used.
    pub fn warnings(&self) -> &[String] {
        &self.network.warnings
    }

    /// An estimate for each row of each case. A target that is among its premises costs nothing.
    pub fn estimate(&self, cases: &[&Case], progress: &dyn Progress) -> Result<Vec<Vec<Estimate>>> {
        let room = if self.provider().is_gpu() { BATCH_ON_GPU } else { BATCH_ON_CPU };
        let size = |&place: &usize| crate::features::NEIGHBOURS + cases[place].premises.len();
        // Cases of a size go together, and waste little on padding.
        let mut order = Vec::from_iter(0..cases.len());
        order.sort_by_key(|place| std::cmp::Reverse(size(place)));
        let (mut rest, mut estimates) = (&order[..], vec![Vec::new(); cases.len()]);
        progress.stage("Predicting", cases.len());
        while let Some(largest) = rest.first() {
            progress.check_cancelled()?;
            let places;
            (places, rest) = rest.split_at((room / size(largest)).clamp(1, rest.len()));
            let batch = Vec::from_iter(places.iter().map(|&place| cases[place]));
            for (&place, rows) in
                places.iter().zip(self.run(&batch).map_err(|cause| self.provider().error(cause))?)
            {
                estimates[place] = rows;
                progress.step();
            }
        }
        Ok(estimates)
    }

    fn run(&self, cases: &[&Case]) -> std::result::Result<Vec<Vec<Estimate>>, RunError> {
        let Batch { inputs, rows, cut } =
            Batch::new(&self.tokenizer, self.longest, cases).map_err(|error| error.to_string())?;
        let output = self.network.run(&inputs, OUTPUT)?;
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
