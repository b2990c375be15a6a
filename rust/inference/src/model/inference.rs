//! Opens a model, and runs it on batches of cases.

use std::path::Path;

use interesting_base::progress::Progress;
use interesting_predict::correction::{Corrections, calibration_folder};
use interesting_predict::error as predict;
use interesting_predict::estimator::{Estimate, Estimator, Provider};
use interesting_predict::features::Case;
use interesting_project::Project;
use tokenizers::Tokenizer;

use super::batch::Batch;
use super::files::{Files, read_correction};
use crate::error::{Error, Result, RunError};
use crate::onnx::Network;

/// The name of the network's output. For each case and set of premises, it holds ln(1 + V) at the
/// interval's low end, in the middle and at the high end.
const OUTPUT: &str = "lines";

/// About how many neighbours and premises a batch holds on a CPU, where it should fit the caches.
const BATCH_ON_CPU: usize = 1 << 13;

/// About how many neighbours and premises a batch holds on a GPU.
const BATCH_ON_GPU: usize = 1 << 17;

/// An estimate below this is exactly one line. The network's minimum, ln 2, may round to just less.
const ONE_LINE_THRESHOLD: f64 = 1.000_001;

/// A model that is ready to run.
pub struct Model {
    tokenizer: Tokenizer,
    /// How many tokens of a text the model reads.
    max_tokens: usize,
    network: Network,
    network_hash: String,
    modules: Vec<String>,
    /// What is applied to the network's estimates.
    pub corrections: Corrections,
    is_calibrated: bool,
}

impl Model {
    /// Opens the model in `folder`, or the built-in one.
    pub fn open(folder: Option<&Path>, provider: Provider) -> Result<Self> {
        let unusable = |reason| Error::Model {
            folder: folder.map_or("this program".into(), |folder| folder.display().to_string()),
            reason,
        };
        let Files { network, network_hash, modules, tokenizer, corrections } =
            Files::read(folder).map_err(unusable)?;
        let mut tokenizer = Tokenizer::from_bytes(tokenizer)
            .map_err(|error| unusable(format!("tokenizer.json is no tokenizer: {error}.")))?;
        // The tokenizer does not tell when it has cut a text, so the batch does the cutting.
        let max_tokens = tokenizer.get_truncation().map_or(usize::MAX, |limit| limit.max_length);
        tokenizer.with_truncation(None).map_err(|error| unusable(error.to_string()))?;
        let network = Network::load(&network, provider)?;
        Ok(Self {
            tokenizer,
            max_tokens,
            network,
            network_hash,
            modules,
            corrections,
            is_calibrated: false,
        })
    }

    /// The hash of the model's network, which identifies it.
    pub fn network_hash(&self) -> &str {
        &self.network_hash
    }

    /// The modules that the trainer was given. With none, it took a project's default targets.
    pub fn trained_on(&self) -> &[String] {
        &self.modules
    }

    /// The name of this model's file in a project's folder of calibrations.
    pub fn calibration_file(&self) -> String {
        format!("{}.json", self.network_hash)
    }

    /// This model with its calibration on `project`, if there is one.
    pub fn calibrated_on(self, project: &Project) -> Self {
        self.calibrated(calibration_folder(project).as_deref())
    }

    /// This model with its calibration from a project's `folder`, if that has one.
    pub fn calibrated(mut self, folder: Option<&Path>) -> Self {
        let read =
            |folder| read_correction(Some(folder), &self.calibration_file(), &self.network_hash);
        match folder.map_or(Ok(None), read) {
            Ok(None) => {}
            Ok(found) => (self.corrections.library, self.is_calibrated) = (found, true),
            Err(reason) => self.network.warnings.push(format!(
                "the calibration {reason} It was not used. Run `lake exe interesting calibrate`."
            )),
        }
        self
    }

    fn run(&self, cases: &[&Case]) -> std::result::Result<Vec<Vec<Estimate>>, RunError> {
        let Batch { inputs, rows, truncated } = Batch::new(&self.tokenizer, self.max_tokens, cases)
            .map_err(|error| error.to_string())?;
        let output = self.network.run(&inputs, OUTPUT)?;
        let output = Vec::from_iter(output.into_iter().map(|log| f64::from(log).exp_m1()));
        if output.len() != cases.len() * rows * 3 || !output.iter().all(|lines| lines.is_finite()) {
            return Err("the network's output is not three numbers for each row".into());
        }
        let of_case = |((case, output), cut): ((&&Case, &[[f64; 3]]), bool)| {
            let rows = case.premise_sets.iter().zip(output).map(|(row, &estimate)| {
                let [low, lines, high] =
                    estimate.map(|v| if v < ONE_LINE_THRESHOLD { 1.0 } else { v });
                if row.is_restated {
                    Estimate::default()
                } else {
                    Estimate { low, lines, high, cut }
                }
            });
            rows.collect()
        };
        Ok(cases
            .iter()
            .zip(output.as_chunks().0.chunks(rows))
            .zip(truncated)
            .map(of_case)
            .collect())
    }

    /// The estimates of the network alone, for each set of premises of each case.
    pub fn estimate_uncorrected(
        &self,
        cases: &[&Case],
        progress: &dyn Progress,
    ) -> predict::Result<Vec<Vec<Estimate>>> {
        let capacity = if self.provider().is_gpu() { BATCH_ON_GPU } else { BATCH_ON_CPU };
        let size = |&index: &usize| {
            interesting_predict::features::NEIGHBOURS + cases[index].premises.len()
        };
        // Cases of similar size share a batch, which reduces padding.
        let mut order = Vec::from_iter(0..cases.len());
        order.sort_by_key(|index| std::cmp::Reverse(size(index)));
        let (mut rest, mut estimates) = (&order[..], vec![Vec::new(); cases.len()]);
        progress.stage("Predicting", cases.len());
        while let Some(largest) = rest.first() {
            progress.check_cancelled()?;
            let indices;
            (indices, rest) = rest.split_at((capacity / size(largest)).clamp(1, rest.len()));
            let batch = Vec::from_iter(indices.iter().map(|&index| cases[index]));
            let failed = |cause| {
                predict::Error::Estimator(Error::of_provider(self.provider(), cause).into())
            };
            for (&index, rows) in indices.iter().zip(self.run(&batch).map_err(failed)?) {
                estimates[index] = rows;
                progress.step();
            }
        }
        Ok(estimates)
    }
}

impl Estimator for Model {
    fn provider(&self) -> Provider {
        self.network.provider
    }

    fn warnings(&self) -> &[String] {
        &self.network.warnings
    }

    fn is_calibrated(&self) -> bool {
        self.is_calibrated
    }

    fn estimate(
        &self,
        cases: &[&Case],
        progress: &dyn Progress,
    ) -> predict::Result<Vec<Vec<Estimate>>> {
        let mut estimates = self.estimate_uncorrected(cases, progress)?;
        cases.iter().zip(&mut estimates).for_each(|(case, all)| self.corrections.apply(case, all));
        Ok(estimates)
    }
}
