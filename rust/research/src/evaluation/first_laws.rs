//! Measures a model on what users ask about: bare statements on definitions that have no theorem yet.

use interesting_base::progress::Progress;
use interesting_base::statistics::{quantiles, share};
use interesting_inference::model::Model;
use interesting_predict::estimator::{Estimate, Estimator};
use interesting_project::Project;
use serde::Serialize;

use super::metrics::{Accuracy, Observation};
use crate::dataset::{Example, Sampler};
use crate::error::{Error, Result};

/// How well one predictor does on first laws.
#[derive(Serialize)]
pub struct LawScores {
    /// `model`, `network alone` or `median`.
    pub name: &'static str,
    /// The accuracy with nothing given.
    pub bare: Accuracy,
    /// The share of the labels within the predictor's interval, if it has one.
    pub coverage: Option<f64>,
}

/// The accuracy on each theorem of some modules, with the other theorems of its file hidden.
#[derive(Serialize)]
pub struct FirstLaws {
    /// How many of the theorems the model takes for laws about a new program.
    pub about_new_programs: usize,
    /// The model, its network alone, and the median of these very labels.
    pub predictors: [LawScores; 3],
    /// Warnings about the model and the project.
    pub warnings: Vec<String>,
}

impl FirstLaws {
    /// Measures `model` on the chosen modules of `project`.
    pub fn new(project: &Project, model: &Model, progress: &dyn Progress) -> Result<Self> {
        let sampler = Sampler { library: project.library(), seed: 0 };
        let queries = sampler.first_laws(&sampler.targets(&project.chosen)).queries;
        if queries.is_empty() {
            return Err(Error::TooFew("finished proof"));
        }
        let examples = Example::all(&project.statement_store(), &queries, progress)?;
        let cases = Vec::from_iter(examples.iter().map(|example| &example.case));
        let labels = || examples.iter().map(|example| f64::from(example.labels[0]));
        let accuracy = |predictions: &mut dyn Iterator<Item = f64>| {
            let observe = |(label, predicted)| Observation { label, predicted };
            Accuracy::of(&Vec::from_iter(labels().zip(predictions).map(observe)))
        };
        let score = |name, estimates: Vec<Vec<Estimate>>| {
            let bare = || estimates.iter().map(|sets| sets[0]);
            let covers = labels().zip(bare()).map(|(label, e)| (e.low..=e.high).contains(&label));
            let coverage = Some(share(covers));
            LawScores { name, bare: accuracy(&mut bare().map(|e| e.lines)), coverage }
        };
        let [median] = quantiles(labels(), [0.5]);
        let bare = accuracy(&mut std::iter::repeat(median));
        Ok(Self {
            about_new_programs: cases.iter().filter(|case| case.target.program.is_some()).count(),
            predictors: [
                score("model", model.estimate(&cases, progress)?),
                score("network alone", model.estimate_uncorrected(&cases, progress)?),
                LawScores { name: "median", bare, coverage: None },
            ],
            warnings: [model.warnings(), &project.warnings].concat(),
        })
    }
}
