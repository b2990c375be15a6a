//! How close predictions come to their labels, by the paper's measures.

use interesting_base::statistics::{mean, quantiles};
use interesting_scoring::scores::spearman;
use serde::Serialize;

/// The paper's calibration plot has bins of this many lines, and this many of them.
const BIN_WIDTH: f64 = 90.0;
const BINS: usize = 5;

/// A label and its prediction.
pub type Pair = (f64, f64);

/// The errors on some rows. A measure that the rows do not define is NaN, and null in JSON.
#[derive(Serialize)]
pub struct Accuracy {
    /// How many rows there are.
    pub rows: usize,
    /// The mean absolute error, in lines.
    pub mae: f64,
    /// The median of those errors.
    pub median_error: f64,
    /// R² of ln(1 + V).
    pub log_r2: f64,
    /// Spearman's ρ.
    pub spearman: f64,
}

/// The rows whose labels lie close together.
#[derive(Serialize)]
pub struct Bin {
    /// How many there are.
    pub rows: usize,
    /// Their mean label.
    pub observed: f64,
    /// Their mean prediction.
    pub predicted: f64,
    /// The lower and upper quartile of their predictions.
    pub quartiles: [f64; 2],
}

impl Accuracy {
    /// Measures `pairs`.
    pub fn of(pairs: &[Pair]) -> Self {
        let errors = || pairs.iter().map(|(label, predicted)| (label - predicted).abs());
        let logs = || pairs.iter().map(|(label, predicted)| (label.ln_1p(), predicted.ln_1p()));
        let centre = mean(logs().map(|pair| pair.0));
        let variance = mean(logs().map(|(label, _)| (label - centre).powi(2)));
        Self {
            rows: pairs.len(),
            mae: mean(errors()),
            median_error: quantiles(errors(), [0.5])[0],
            log_r2: 1.0 - mean(logs().map(|(label, guess)| (label - guess).powi(2))) / variance,
            spearman: spearman(pairs.iter().copied()).unwrap_or(f64::NAN),
        }
    }
}

/// The bins of `pairs` that are not empty.
pub fn calibration(pairs: &[Pair]) -> Vec<Bin> {
    let bin = |number: usize| {
        let own = || pairs.iter().filter(move |pair| (pair.0 / BIN_WIDTH) as usize == number);
        Bin {
            rows: own().count(),
            observed: mean(own().map(|pair| pair.0)),
            predicted: mean(own().map(|pair| pair.1)),
            quartiles: quantiles(own().map(|pair| pair.1), [0.25, 0.75]),
        }
    };
    (0..BINS).map(bin).filter(|bin| bin.rows > 0).collect()
}
