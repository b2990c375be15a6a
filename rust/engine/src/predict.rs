//! Predicts V for statements that are written after importing the chosen modules.

use interesting_base::progress::{Progress, Quiet};
use interesting_base::text::count;
use interesting_predict::estimator::Estimator;
use interesting_predict::{Conjecture, Prediction, PredictionInput};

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
        let project = self.project();
        let input = self.prediction_input(request, progress, |statement| {
            progress.stage("Elaborating", 0);
            Ok(project.extractor.elaborate(&project.targets.roots(), statement, progress)?)
        })?;
        Ok(input.predict(model, progress)?)
    }

    /// What a model needs for `request`. A worker elaborates the statement, for at most `seconds`.
    pub fn prepare_prediction(
        &self,
        request: &PredictRequest,
        seconds: u32,
        progress: &dyn Progress,
    ) -> Result<PredictionInput> {
        let progress = &Quiet(progress);
        self.prediction_input(request, progress, |statement| {
            let checked = self.workers(progress).elaborate_trusted(statement, seconds)?;
            Ok(checked.map_err(|rejection| Error::InvalidRequest(rejection.detail))?.encoded)
        })
    }

    fn prediction_input(
        &self,
        PredictRequest { statement, given }: &PredictRequest,
        progress: &dyn Progress,
        elaborate: impl FnOnce(&str) -> Result<Vec<u8>>,
    ) -> Result<PredictionInput> {
        if statement.len() > MAX_STATEMENT_BYTES {
            let limit = count(MAX_STATEMENT_BYTES as u64);
            return Err(Error::InvalidRequest(format!(
                "the statement is longer than {limit} bytes."
            )));
        }
        let project = self.project();
        let given = project.scope().find_all(given)?;
        let conjecture = Conjecture::decode(&project.scope(), &elaborate(statement)?)?;
        Ok(self.with_context(|context| {
            PredictionInput::for_conjecture(context, &conjecture, statement, &given, progress)
        })?)
    }
}
