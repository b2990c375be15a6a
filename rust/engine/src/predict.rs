//! Predicts V for statements that are written after importing the chosen modules.

use interesting_base::progress::{Progress, Quiet};
use interesting_base::text::count;
use interesting_predict::estimator::Estimator;
use interesting_predict::{Conjecture, Prediction, PredictionInput, predict_all};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::snapshot::Snapshot;

/// The most bytes in a statement.
const MAX_STATEMENT_BYTES: usize = 100_000;

/// A statement to predict V for.
pub struct PredictRequest {
    /// A proposition.
    pub statement: String,
    /// The names of theorems and definitions that cost nothing.
    pub given: Vec<String>,
}

impl Snapshot {
    /// The prediction of `model` for one statement.
    pub fn predict(
        &self,
        request: &PredictRequest,
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Prediction> {
        Ok(self.prediction_input(request, progress)?.predict(model, progress)?)
    }

    /// The prediction for each of `requests`, or why it has none. The model reads them together.
    pub fn predict_batch(
        &self,
        requests: &[PredictRequest],
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Vec<Result<Prediction>>> {
        let progress = &Quiet(progress);
        let inputs = requests.par_iter().map(|request| self.prediction_input(request, progress));
        Ok(predict_all(inputs.collect(), model, progress)?)
    }

    fn prediction_input(
        &self,
        PredictRequest { statement, given }: &PredictRequest,
        progress: &dyn Progress,
    ) -> Result<PredictionInput> {
        if statement.len() > MAX_STATEMENT_BYTES {
            let limit = count(MAX_STATEMENT_BYTES as u64);
            return Err(Error::InvalidRequest(format!(
                "the statement is longer than {limit} bytes."
            )));
        }
        let project = self.project();
        let given = project.scope().find_all(given)?;
        progress.stage("Elaborating", 0);
        let encoded = project.extractor.elaborate(&project.targets.roots(), statement, progress)?;
        let conjecture = Conjecture::decode(&project.scope(), &encoded)?;
        Ok(self.with_context(|context| {
            PredictionInput::for_conjecture(context, &conjecture, statement, &given, progress)
        })?)
    }
}
