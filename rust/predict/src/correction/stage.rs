//! Applies the correction that fits a case.

use std::path::PathBuf;

use interesting_project::Project;
use serde::{Deserialize, Serialize};

use super::forest::Forest;
use super::inputs::inputs;
use crate::estimator::Estimate;
use crate::features::{Case, PremiseSet};

/// The optional file in a model's folder with its [`Corrections::library`].
pub const LIBRARY_FILE: &str = "library.json";

/// The optional file in a model's folder with its [`Corrections::programs`].
pub const PROGRAMS_FILE: &str = "programs.json";

/// The least value of [`Correction::spread`].
const MIN_SPREAD: f64 = 0.02;

/// The folder in the cache of `project` in which `calibrate` keeps a correction for each network.
pub fn calibration_folder(project: &Project) -> Option<PathBuf> {
    project.cache.path("calibration")
}

/// Turns the network's estimate into a better one. All values are on the scale of ln(1 + V).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// The hash of the network whose estimates this was fitted to.
    pub network: String,
    /// The weight of the network's estimate in the median. It is not negative.
    pub slope: f64,
    /// The rest of the median.
    pub median: Forest,
    /// The expected size of the error.
    pub spread: Forest,
    /// The interval's ends, as signed multiples of the spread: with no premise given, and with some.
    pub ends: [[f64; 2]; 2],
}

impl Correction {
    /// The median for these [`inputs`]. It is at least that of one line.
    pub fn median(&self, inputs: &[f32]) -> f64 {
        (self.slope * f64::from(inputs[0]) + self.median.value(inputs)).max(std::f64::consts::LN_2)
    }

    /// The expected size of the error for these [`inputs`].
    pub fn spread(&self, inputs: &[f32]) -> f64 {
        self.spread.value(inputs).max(MIN_SPREAD)
    }

    fn apply(&self, case: &Case, set: &PremiseSet, network: Estimate) -> Estimate {
        let inputs = inputs(case, set, network);
        let (median, spread) = (self.median(&inputs), self.spread(&inputs));
        let [below, above] = self.ends[usize::from(set.has_premises())];
        let [low, lines, high] = [below.min(0.0), 0.0, above.max(0.0)]
            .map(|multiple| (median + multiple * spread).exp_m1().max(1.0));
        Estimate { low, lines, high, ..network }
    }
}

/// The corrections of one model.
#[derive(Clone, Default)]
pub struct Corrections {
    /// The correction for a library's theorems.
    pub library: Option<Correction>,
    /// The correction for laws about a new program.
    pub programs: Option<Correction>,
}

impl Corrections {
    /// Corrects the network's `estimates` for the sets of premises of `case`.
    pub fn apply(&self, case: &Case, estimates: &mut [Estimate]) {
        let for_program = case.target.program.and(self.programs.as_ref());
        let Some(correction) = for_program.or(self.library.as_ref()) else { return };
        for (set, estimate) in case.premise_sets.iter().zip(estimates) {
            if !set.is_restated {
                *estimate = correction.apply(case, set, *estimate);
            }
        }
    }
}
