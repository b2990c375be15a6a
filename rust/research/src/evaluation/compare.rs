//! Measures a model on held-out theorems, beside the baselines and a second provider.

use interesting_base::progress::Progress;
use interesting_inference::model::Model;
use interesting_predict::correction::Corrections;
use interesting_predict::estimator::Estimator;
use interesting_project::Project;
use serde::Serialize;

use super::baselines::Baseline;
use super::calibrate::{calibrate, calibration_queries};
use super::sample::{Coverage, PredictorScores, Sample};
use crate::dataset::{Sampler, Split, Unit};
use crate::error::Result;

/// Two providers agree if `|a − b| / max(a, b, 1)` is at most this for each pair of predictions.
pub const AGREEMENT: f64 = 1e-4;

/// What to measure, and on which theorems.
pub struct EvaluationRequest<'a> {
    /// The model to measure.
    pub model: &'a Model,
    /// The same model on another provider, whose numbers should agree.
    pub compared: Option<&'a Model>,
    /// Whether to fit and measure the baselines too.
    pub baselines: bool,
    /// Whether to calibrate the model on the training part, and measure that too.
    pub calibrates: bool,
    /// Whether theorems or whole modules are held out.
    pub split_by: Unit,
    /// The part of the split to measure on.
    pub on: Split,
    /// The seed of the walks and of the split.
    pub seed: u64,
    /// The maximum number of groups to measure on, and to fit the baselines on.
    pub max_groups: usize,
}

/// The model's speed on one provider, and how far its predictions differ from the first provider's.
#[derive(Serialize)]
pub struct ProviderRun {
    /// The provider's name.
    pub provider: &'static str,
    /// How many rows the provider predicted per second.
    pub rows_per_second: f64,
    /// The largest relative difference between this provider's predictions and the first one's.
    pub difference: f64,
}

/// The answer to an [`EvaluationRequest`].
#[derive(Serialize)]
pub struct Evaluation<'a> {
    targets: &'a [String],
    split_by: Unit,
    on: Split,
    seed: u64,
    /// The accuracy of the model, and then of each baseline and each variant of the model.
    pub predictors: Vec<PredictorScores>,
    /// How often the model's prediction interval contains the label.
    pub coverage: Coverage,
    /// Each provider that ran the model.
    #[serde(rename = "engines")]
    pub providers: Vec<ProviderRun>,
    /// Warnings about the model and the project.
    pub warnings: Vec<String>,
}

impl<'a> Evaluation<'a> {
    /// Evaluates the model of `request` on the chosen modules of `project`.
    pub fn new(
        project: &'a Project,
        request: &EvaluationRequest,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let &EvaluationRequest { model, compared, split_by, on, seed, max_groups, .. } = request;
        let (sampler, store) =
            (Sampler { library: project.library(), seed }, project.statement_store());
        let targets = sampler.targets(&project.chosen);
        let draw =
            |split| Sample::draw(sampler, &store, &targets, split_by, split, max_groups, progress);

        let sample = draw(on)?;
        let first = sample.run(model, progress)?;
        let second = compared.map(|other| sample.run(other, progress)).transpose()?;
        let runs = [(model, &first)].into_iter().chain(compared.zip(second.as_ref()));
        let providers = Vec::from_iter(runs.map(|(model, run)| ProviderRun {
            provider: model.provider().as_str(),
            rows_per_second: run.rows_per_second,
            difference: run.difference(&first),
        }));
        let mut predictors = vec![sample.score_model("model", &first, &model.corrections)];
        let coverage = predictors[0].coverage.unwrap_or_default();
        if request.baselines {
            let training = draw(Split::Train)?;
            for baseline in Baseline::ALL {
                predictors.push(sample.score_baseline(baseline, &training, progress)?);
            }
            predictors.push(sample.score_model("network alone", &first, &Corrections::default()));
        }
        if request.calibrates {
            let is_measured = |theorem| sampler.split(split_by, theorem) == on;
            let training =
                calibration_queries(model, sampler, &targets, is_measured, max_groups, progress)?;
            let fitted = calibrate(model, sampler, &store, &training, split_by, progress)?;
            let corrections =
                Corrections { library: Some(fitted.correction), ..model.corrections.clone() };
            predictors.push(sample.score_model("calibrated model", &first, &corrections));
        }
        let (targets, warnings) =
            (&project.targets.names, [model.warnings(), &project.warnings].concat());
        Ok(Self { targets, split_by, on, seed, predictors, coverage, providers, warnings })
    }

    /// Whether all providers gave the same predictions, to within [`AGREEMENT`].
    pub fn providers_agree(&self) -> bool {
        self.providers.iter().all(|run| run.difference <= AGREEMENT)
    }
}
