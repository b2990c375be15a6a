//! From the options that `score`, `explain` and `report` share to a scored library.

use serde::Serialize;

use super::args::Scoring;
use super::loading;
use super::output::counted;
use crate::error::{Result, list};
use crate::facts::Premises;
use crate::project::{Census, Loaded, Workspace};
use crate::record::Record;
use crate::scores::{self, Given, Population, Score};

/// What the scores were computed from, in JSON.
#[derive(Serialize)]
pub struct Setting<'a> {
    population: Census,
    premises: Premises,
    given: &'a [String],
    given_upstream: bool,
    warnings: &'a [String],
}

/// The theorems of the chosen modules, scored.
pub struct Scored<'a> {
    pub loaded: &'a Loaded<'a>,
    pub given: Given,
    pub scores: Vec<Score>,
    pub population: Population,
    pub setting: Setting<'a>,
}

/// Loads and scores what `args` ask for, and hands it to `show`.
pub fn with(args: &Scoring, show: impl FnOnce(Scored) -> Result<()>) -> Result<()> {
    loading::with(&Workspace::discover()?, &args.loading, |loaded, progress| {
        let (library, warnings) = (loaded.library, &loaded.session.warnings);
        let mut given: Vec<_> =
            args.given.iter().map(|name| loaded.scope().find(name)).collect::<Result<_>>()?;
        if args.given_upstream {
            given.extend(loaded.upstream());
        }
        let given = Given::new(library, &given);
        let theorems = scores::theorems(library, &loaded.chosen, args.loading.deprecated);
        let scores = scores::score(library, &loaded.all, &given, &theorems, progress)?;
        progress.end(warnings);
        let setting = Setting {
            population: Census::of(loaded, scores.len()),
            premises: args.loading.premises,
            given: &args.given,
            given_upstream: args.given_upstream,
            warnings,
        };
        let population = Population::new(scores.iter().map(|score| score.interestingness));
        show(Scored { loaded, given, scores, population, setting })
    })
}

impl Scored<'_> {
    pub fn record(&self, score: &Score) -> Record<'_> {
        self.loaded.record(score, &self.population)
    }
}

impl Setting<'_> {
    /// The population in words.
    pub fn describe(&self) -> String {
        let Census { targets, theorems, .. } = &self.population;
        let mut text = format!("{} of {}", counted(*theorems, "theorem"), list(targets));
        let given = (!self.given.is_empty()).then(|| list(self.given)).into_iter();
        let given: Vec<_> =
            given.chain(self.given_upstream.then(|| "upstream packages".into())).collect();
        if !given.is_empty() {
            text += &format!(", given {}", given.join(" and "));
        }
        if self.premises == Premises::Term {
            text += ", with premises from proof terms";
        }
        text.replace('`', "")
    }
}
