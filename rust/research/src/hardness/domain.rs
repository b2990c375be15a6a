//! Checks whether a text is from the references' field, since any text gets an estimate.
//!
//! Cosines differ in scale between embedders and fields, so the thresholds are computed from built-in
//! texts of other fields.

use interesting_base::statistics::quantiles;
use serde::Serialize;

use super::features::argmax;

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

/// The result of the domain check, with the similarities that it rests on.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verdict {
    /// Whether the text is from the references' field.
    pub domain: Domain,
    /// The text's cosine with the nearest reference.
    pub similarity: f64,
    /// The text's cosine with the nearest text from another field.
    pub similarity_elsewhere: f64,
}

/// The thresholds for one reference set and one embedder.
#[derive(Serialize)]
pub struct DomainCheck {
    /// A text that is less similar to the references is out.
    pub floor: f64,
    /// By how much one side must be nearer to count as clearly so.
    pub margin: f64,
    /// For each built-in text, whether it really is from another field than the references.
    #[serde(skip)]
    is_other_field: Vec<bool>,
}

impl DomainCheck {
    /// Statements from many fields of mathematics, and some from none.
    pub fn elsewhere() -> impl Iterator<Item = &'static str> {
        include_str!("elsewhere.txt").lines()
    }

    /// The thresholds for `baseline`: each built-in text's cosine with its nearest reference.
    pub fn new(baseline: &[f64]) -> Self {
        let [low, floor] = quantiles(baseline.iter().copied(), [0.25, 0.75]);
        let spread = floor - low;
        let is_other_field =
            baseline.iter().map(|&similarity| similarity <= floor + spread).collect();
        Self { floor, margin: spread / 2.0, is_other_field }
    }

    /// Judges a text by its cosines with the references, and with the texts from elsewhere.
    pub fn judge(&self, references: &[f64], elsewhere: &[f64]) -> Verdict {
        let (_, similarity) = argmax(references.iter().copied());
        let is_other_field = elsewhere.iter().zip(&self.is_other_field).filter(|pair| *pair.1);
        let (_, similarity_elsewhere) = argmax(is_other_field.map(|pair| *pair.0));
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
