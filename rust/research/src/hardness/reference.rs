//! A reference set: known conjectures with their features, checked to be fit for the method.

use interesting_base::text::list;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::input::{Document, Form, Row};
use super::{Cloud, FEATURES, Theta, plain};
use crate::error::{Error, Result};

const MOST: usize = 1_000;
const HIGHEST_SCORE: f64 = 100.0;

/// Along an axis with less variance, d² would measure rounding and ε.
const FLAT: f64 = 1e-4;

/// A conjecture whose features someone has scored.
pub struct KnownTheorems {
    /// What it is called.
    pub name: String,
    /// What it says.
    pub statement: String,
    /// Its features.
    pub theta: Theta,
    /// Whether it marks the top of the scale, with Υ = 1.
    pub ceiling: bool,
}

/// The conjectures of one field.
pub struct Reference {
    /// In the order of their file.
    pub known: Vec<KnownTheorems>,
    /// Their features' spread.
    pub cloud: Cloud,
}

impl Reference {
    /// 18 problems about primes. Madhuparna Das chose and scored them; the wording is ours.
    pub fn primes() -> Result<Self> {
        Self::new(Document::parse(
            "the built-in set",
            include_bytes!("primes.csv"),
            Some(Form::Csv),
        )?)
    }

    /// One bad row refuses the whole set, since each member moves all scores.
    pub fn new(Document { name, rows }: Document) -> Result<Self> {
        let unfit = |reason: String| Error::Reference { file: name.clone(), reason };
        if !(Cloud::FEWEST..=MOST).contains(&rows.len()) {
            return Err(unfit(format!(
                "six features need at least {} conjectures, and the limit is {MOST}. It has {}",
                Cloud::FEWEST,
                rows.len()
            )));
        }
        let (mut known, mut seen) = (Vec::new(), FxHashMap::default());
        for row in &rows {
            let one =
                KnownTheorems::read(row).map_err(|why| unfit(format!("{}: {why}", row.place)))?;
            for key in [("name", one.name.clone()), ("statement", plain(&one.statement))] {
                let what = key.0;
                if let Some(first) = seen.insert(key, &row.place) {
                    return Err(unfit(format!("{first} and {} have the same {what}", row.place)));
                }
            }
            known.push(one);
        }
        let cloud = Cloud::of(&Vec::from_iter(known.iter().map(|one| one.theta)));
        flaw(&known, &cloud).map_or(Ok(Self { known, cloud }), |flaw| Err(unfit(flaw)))
    }
}

/// Why the covariance has no inverse worth the name.
fn flaw(known: &[KnownTheorems], cloud: &Cloud) -> Option<String> {
    let features = |holds: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..FEATURES).filter(|&i| holds(i)).map(|i| format!("theta{}", i + 1)))
    };
    let constant = features(&|i| known.iter().all(|one| one.theta[i] == known[0].theta[i]));
    let flat = cloud.axes.iter().find(|axis| axis.variance < FLAT)?;
    let tied = features(&|i| flat.direction[i].abs() > 0.01);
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

impl KnownTheorems {
    fn read(row: &Row) -> std::result::Result<Self, String> {
        let statement = row.statement()?;
        let name =
            row.text("name").or(row.id().as_ref().map(Row::shown)).ok_or("it has no `name`")?;
        let listed = row.get("theta").and_then(Value::as_array);
        if listed.is_some_and(|scores| scores.len() != FEATURES) {
            return Err("`theta` must list six scores".into());
        }
        let mut theta = Theta::default();
        for (i, score) in theta.iter_mut().enumerate() {
            let key = format!("theta{}", i + 1);
            let text = listed.map(|scores| Row::shown(&scores[i])).or_else(|| row.text(&key));
            let text = text.ok_or(format!("it has no `{key}`"))?;
            // No score is large enough for a comma to set off thousands.
            let number = text.replace(',', ".").parse().ok();
            *score = number.filter(|number| (0.0..=HIGHEST_SCORE).contains(number)).ok_or(
                format!("`{key}` is {text:?}, and must be a number from 0 to {HIGHEST_SCORE}"),
            )?;
        }
        let ceiling = match row.text("ceiling").unwrap_or_default().to_lowercase().as_str() {
            "yes" | "y" | "true" | "1" | "x" => true,
            "no" | "n" | "false" | "0" | "" => false,
            other => return Err(format!("`ceiling` is {other:?}, and must be yes or no")),
        };
        Ok(Self { name, statement, theta, ceiling })
    }
}
