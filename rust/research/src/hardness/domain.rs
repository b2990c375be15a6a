//! The guard of the domain. The estimate is a mean of known conjectures whatever the text says, so
//! this asks whether the text is about their field at all.
//!
//! No cosine is a constant here. Each embedder and each field has its own scale, which the texts
//! from elsewhere reveal.

use interesting_base::statistics::quantiles;
use serde::Serialize;

use super::largest;

/// Whether a text belongs to the reference set's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Domain {
    /// Clearly nearer to the references than to any other field.
    In,
    /// Not near to them, or about as near to another field.
    Doubtful,
    /// Far from the references, or clearly nearer to another field.
    Out,
}

/// The guard's finding, with its evidence.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verdict {
    /// The finding.
    pub domain: Domain,
    /// The text's cosine with the nearest reference.
    pub similarity: f64,
    /// Its cosine with the nearest text from elsewhere.
    pub similarity_elsewhere: f64,
}

/// The thresholds for one reference set and one embedder.
#[derive(Serialize)]
pub struct Guard {
    /// A text that is less similar to the references is out.
    pub floor: f64,
    /// By how much one side must be nearer to count as clearly so.
    pub margin: f64,
    /// For each text from elsewhere, whether it really is: the user's field may be among them.
    #[serde(skip)]
    foreign: Vec<bool>,
}

impl Guard {
    /// Statements from many fields of mathematics, and some from none.
    pub fn elsewhere() -> impl Iterator<Item = &'static str> {
        include_str!("elsewhere.txt").lines()
    }

    /// `baseline` holds each such text's cosine with its nearest reference.
    pub fn new(baseline: &[f64]) -> Self {
        let [low, floor] = quantiles(baseline.iter().copied(), [0.25, 0.75]);
        let spread = floor - low;
        let foreign = baseline.iter().map(|&similarity| similarity <= floor + spread).collect();
        Self { floor, margin: spread / 2.0, foreign }
    }

    /// Judges a text by its cosines with the references, and with the texts from elsewhere.
    pub fn judge(&self, references: &[f64], elsewhere: &[f64]) -> Verdict {
        let (_, similarity) = largest(references.iter().copied());
        let foreign = elsewhere.iter().zip(&self.foreign).filter(|pair| *pair.1);
        let (_, similarity_elsewhere) = largest(foreign.map(|pair| *pair.0));
        let lead = similarity - similarity_elsewhere;
        let domain = if similarity <= self.floor || lead < -self.margin {
            Domain::Out
        } else if lead < self.margin || similarity <= self.floor + 2.0 * self.margin {
            Domain::Doubtful
        } else {
            Domain::In
        };
        Verdict { domain, similarity, similarity_elsewhere }
    }
}
