//! Checks whether a text is from the references' field. Any text gets an estimate, but outside that
//! field the estimate is meaningless.
//!
//! Cosines differ in scale between embedders and fields, so the thresholds are computed from
//! built-in texts of other fields.

use interesting_base::statistics::quantiles;
use serde::Serialize;

use super::features::argmax;

/// Whether a text belongs to the reference set's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Domain {
    /// The text is clearly nearer to the references than to any other field.
    In,
    /// The text is only weakly similar to the references, or about as similar to another field.
    Doubtful,
    /// The text is far from the references, or clearly nearer to another field.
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

/// The thresholds of the domain check, for one reference set and one embedder.
#[derive(Serialize)]
pub struct DomainCheck {
    /// A text whose cosine with the nearest reference is at most this is [`Domain::Out`].
    pub floor: f64,
    /// The difference in cosine at which a text counts as clearly nearer to the references than to
    /// another field, or the reverse.
    pub margin: f64,
    /// For each built-in text, whether it really is from another field than the references.
    #[serde(skip)]
    is_other_field: Vec<bool>,
}

impl DomainCheck {
    /// The built-in texts: statements from many fields of mathematics, and from outside it.
    pub fn elsewhere() -> impl Iterator<Item = &'static str> {
        include_str!("elsewhere.txt").lines()
    }

    /// Computes the thresholds from `baseline`, each built-in text's cosine with its nearest
    /// reference. With Q₁ and Q₃ as its quartiles, `floor = Q₃` and `margin = (Q₃ − Q₁) / 2`.
    pub fn new(baseline: &[f64]) -> Self {
        let [low, floor] = quantiles(baseline.iter().copied(), [0.25, 0.75]);
        let spread = floor - low;
        let is_other_field =
            baseline.iter().map(|&similarity| similarity <= floor + spread).collect();
        Self { floor, margin: spread / 2.0, is_other_field }
    }

    /// Classifies a text by its cosines with the references and with the built-in texts.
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
