//! How close predictions come to their labels, by the paper's measures.

use interesting_base::statistics::{mean, quantiles};
use interesting_scoring::scores::spearman;
use serde::Serialize;

/// The width, in lines, of each bin of the paper's calibration plot.
const BIN_WIDTH: f64 = 90.0;

/// How many bins the calibration plot has.
const BINS: usize = 5;

/// A label and its prediction.
#[derive(Clone, Copy)]
pub struct Observation {
    /// The exact V.
    pub label: f64,
    /// The predicted V.
    pub predicted: f64,
}

/// The accuracy of the predictions on a set of rows. An undefined measure is NaN, and null in JSON.
#[derive(Serialize)]
pub struct Accuracy {
    /// How many rows there are.
    pub rows: usize,
    /// The mean absolute error, in lines.
    pub mae: f64,
    /// The median absolute error, in lines.
    pub median_error: f64,
    /// R² of ln(1 + V).
    pub log_r2: f64,
    /// Spearman's ρ.
    pub spearman: f64,
}

/// One bin of the calibration plot: the rows whose labels fall in one interval of 90 lines.
#[derive(Serialize)]
pub struct Bin {
    /// How many rows the bin has.
    pub rows: usize,
    /// The rows' mean label.
    pub observed: f64,
    /// The rows' mean prediction.
    pub predicted: f64,
    /// The lower and upper quartile of the rows' predictions.
    pub quartiles: [f64; 2],
}

impl Accuracy {
    /// The accuracy of the predictions in `observations`.
    pub fn of(observations: &[Observation]) -> Self {
        let pairs = || observations.iter().map(|o| (o.label, o.predicted));
        let errors = || pairs().map(|(label, predicted)| (label - predicted).abs());
        let logs = || pairs().map(|(label, predicted)| (label.ln_1p(), predicted.ln_1p()));
        let centre = mean(logs().map(|(label, _)| label));
        let variance = mean(logs().map(|(label, _)| (label - centre).powi(2)));
        Self {
            rows: observations.len(),
            mae: mean(errors()),
            median_error: quantiles(errors(), [0.5])[0],
            log_r2: 1.0 - mean(logs().map(|(label, guess)| (label - guess).powi(2))) / variance,
            spearman: spearman(pairs()).unwrap_or(f64::NAN),
        }
    }
}

/// The non-empty bins of the calibration plot for `observations`.
pub fn calibration(observations: &[Observation]) -> Vec<Bin> {
    let bin = |number: usize| {
        let rows =
            || observations.iter().filter(move |row| (row.label / BIN_WIDTH) as usize == number);
        Bin {
            rows: rows().count(),
            observed: mean(rows().map(|row| row.label)),
            predicted: mean(rows().map(|row| row.predicted)),
            quartiles: quantiles(rows().map(|row| row.predicted), [0.25, 0.75]),
        }
    };
    (0..BINS).map(bin).filter(|bin| bin.rows > 0).collect()
}
