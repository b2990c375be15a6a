//! Reads and validates a reference set: known conjectures with their features.

use interesting_base::text::list;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::input::{Document, Entry, InputFormat};
use super::{Distribution, FEATURES, Theta, normalize_notation};
use crate::error::{Error, Result};

const MAX_REFERENCES: usize = 1_000;
const MAX_SCORE: f64 = 100.0;

/// The minimum variance along a principal axis. With less, d² would reflect only rounding and ε.
const MIN_VARIANCE: f64 = 1e-4;

/// The error about a low-variance axis names only the features whose loading on it exceeds this.
const MIN_LOADING: f64 = 0.01;

/// A conjecture of a reference set, with the features that the set's author gave it.
pub struct KnownConjecture {
    /// The conjecture's name.
    pub name: String,
    /// The conjecture, in prose or LaTeX.
    pub statement: String,
    /// The conjecture's features.
    pub theta: Theta,
    /// Whether the conjecture marks the top of the scale, with Υ = 1.
    pub ceiling: bool,
}

/// A reference set: the known conjectures of one field.
pub struct Reference {
    /// The conjectures, in the order of their file.
    pub known: Vec<KnownConjecture>,
    /// The mean and covariance of the conjectures' features.
    pub distribution: Distribution,
}

impl Reference {
    /// 18 problems about primes. Madhuparna Das chose and scored them; the wording is ours.
    pub fn primes() -> Result<Self> {
        Self::new(Document::parse(
            "the built-in set",
            include_bytes!("primes.csv"),
            Some(InputFormat::Csv),
        )?)
    }

    /// Reads a reference set. One bad entry is an error, since every member affects all scores.
    pub fn new(Document { name, entries, .. }: Document) -> Result<Self> {
        let invalid = |reason: String| Error::Reference { file: name.clone(), reason };
        if !(Distribution::MIN_MEMBERS..=MAX_REFERENCES).contains(&entries.len()) {
            return Err(invalid(format!(
                "six features need at least {} conjectures, and the limit is {MAX_REFERENCES}. It has {}",
                Distribution::MIN_MEMBERS,
                entries.len()
            )));
        }
        let (mut known, mut seen) = (Vec::new(), FxHashMap::default());
        for row in &entries {
            let one = KnownConjecture::read(row)
                .map_err(|why| invalid(format!("{}: {why}", row.place)))?;
            for key in
                [("name", one.name.clone()), ("statement", normalize_notation(&one.statement))]
            {
                let what = key.0;
                if let Some(first) = seen.insert(key, &row.place) {
                    return Err(invalid(format!("{first} and {} have the same {what}", row.place)));
                }
            }
            known.push(one);
        }
        let distribution = Distribution::of(&Vec::from_iter(known.iter().map(|one| one.theta)));
        degeneracy(&known, &distribution)
            .map_or(Ok(Self { known, distribution }), |degeneracy| Err(invalid(degeneracy)))
    }
}

/// Why the covariance is singular or nearly so, if it is.
fn degeneracy(known: &[KnownConjecture], distribution: &Distribution) -> Option<String> {
    let features = |holds: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..FEATURES).filter(|&i| holds(i)).map(|i| format!("theta{}", i + 1)))
    };
    let constant = features(&|i| known.iter().all(|one| one.theta[i] == known[0].theta[i]));
    let flat = distribution.axes.iter().find(|axis| axis.variance < MIN_VARIANCE)?;
    let tied = features(&|i| flat.direction[i].abs() > MIN_LOADING);
    Some(match (&constant[..], &tied[..]) {
        ([_, ..], _) => format!(
            "it is degenerate: all conjectures have the same {}. Each feature must vary",
            list(&constant)
        ),
        (_, [_]) => format!("it is degenerate: {} hardly varies. Score from 1 to 10", list(&tied)),
        _ => format!(
            "it is degenerate: one of {} follows from the others. Add conjectures that break the \
             pattern",
            list(&tied)
        ),
    })
}

impl KnownConjecture {
    fn read(row: &Entry) -> std::result::Result<Self, String> {
        let statement = row.statement()?;
        let name = row
            .text("name")
            .or(row.id().as_ref().map(Entry::value_text))
            .ok_or("it has no `name`")?;
        let listed = row.get("theta").and_then(Value::as_array);
        if listed.is_some_and(|scores| scores.len() != FEATURES) {
            return Err("`theta` must list six scores".into());
        }
        let mut theta = Theta::default();
        for (i, score) in theta.iter_mut().enumerate() {
            let key = format!("theta{}", i + 1);
            let text =
                listed.map(|scores| Entry::value_text(&scores[i])).or_else(|| row.text(&key));
            let text = text.ok_or(format!("it has no `{key}`"))?;
            // A comma is a decimal comma: no score is large enough for a thousands separator.
            let number = text.replace(',', ".").parse().ok();
            *score = number.filter(|number| (0.0..=MAX_SCORE).contains(number)).ok_or(format!(
                "`{key}` is {text:?}, and must be a number from 0 to {MAX_SCORE}"
            ))?;
        }
        let ceiling = match row.text("ceiling").unwrap_or_default().to_lowercase().as_str() {
            "yes" | "y" | "true" | "1" | "x" => true,
            "no" | "n" | "false" | "0" | "" => false,
            other => return Err(format!("`ceiling` is {other:?}, and must be yes or no")),
        };
        Ok(Self { name, statement, theta, ceiling })
    }
}
