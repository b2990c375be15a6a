//! Scores and ranks the theorems of the chosen modules.

use interesting_base::progress::Progress;
use interesting_base::text::{counted, list};
use interesting_project::{PopulationSummary, Project};
use interesting_scoring::facts::Premises;
use interesting_scoring::record::Record;
use interesting_scoring::scores::{self, Column, Given, Population, Score};
use serde::Serialize;

use crate::error::Result;
use crate::snapshot::Snapshot;

/// Which theorems to score, and what to take as known.
#[derive(Clone, Default)]
pub struct ScoreRequest {
    /// The names of theorems and definitions that cost nothing.
    pub given: Vec<String>,
    /// Whether everything in other packages, and in Lean's own library, costs nothing.
    pub given_upstream: bool,
    /// Whether deprecated theorems are scored too.
    pub deprecated: bool,
}

/// What a set of scores was computed from, as JSON describes it.
#[derive(Serialize)]
pub struct Basis {
    population: PopulationSummary,
    premises: Premises,
    given: Vec<String>,
    given_upstream: bool,
    warnings: Vec<String>,
}

/// The theorems of the chosen modules, scored.
pub struct Scores<'p> {
    /// The project that they belong to.
    pub project: &'p Project,
    /// One score for each theorem, in no particular order until [`Self::sort`] is called.
    pub theorems: Vec<Score>,
    /// The theorems' values of I, which percentiles are taken among.
    pub population: Population,
    /// What the scores were computed from.
    pub basis: Basis,
    pub(crate) given: Given,
    pub(crate) deprecated: bool,
}

impl Snapshot {
    /// Scores every theorem of the chosen modules.
    pub fn score(&self, request: &ScoreRequest, progress: &dyn Progress) -> Result<Scores<'_>> {
        self.score_highest(request, usize::MAX, progress)
    }

    /// Scores at least the `count` theorems of the chosen modules that have the highest I. The
    /// population has them all.
    pub fn score_highest(
        &self,
        request: &ScoreRequest,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Scores<'_>> {
        let (project, library) = (self.project(), self.project().library());
        let mut given = project.scope().find_all(&request.given)?;
        if request.given_upstream {
            given.extend(project.upstream());
        }
        let given = Given::new(library, &given);
        let mut nodes = scores::theorems(library, &project.chosen, request.deprecated);
        // With nothing given, each I is stored, so the others need no scores.
        let stored = (given.is_empty())
            .then(|| Population::of_modules(library, &project.chosen, request.deprecated));
        if let Some(least) = stored.as_ref().and_then(|all| all.highest(count)) {
            nodes.retain(|&node| scores::stored_interestingness(library, node) >= least);
        }
        let theorems = scores::score_with(library, project.users(), &given, &nodes, progress)?;
        let population = stored
            .unwrap_or_else(|| Population::new(theorems.iter().map(|score| score.interestingness)));
        let basis = Basis {
            population: PopulationSummary::of(project, population.size()),
            premises: project.premises,
            given: request.given.clone(),
            given_upstream: request.given_upstream,
            warnings: project.warnings.clone(),
        };
        Ok(Scores { project, theorems, population, basis, given, deprecated: request.deprecated })
    }
}

impl<'p> Scores<'p> {
    /// Sorts the theorems by `column`: numbers from high to low, and text from A to Z.
    pub fn sort(&mut self, column: Column) {
        scores::rank(self.project.library(), &mut self.theorems, column);
    }

    /// Keeps the first `count` theorems in the order of [`Self::sort`], or in its reverse.
    pub fn keep_first(&mut self, column: Column, reversed: bool, count: usize) {
        scores::keep_first(self.project.library(), &mut self.theorems, column, reversed, count);
    }

    /// `score` with its names, its location and its percentile.
    pub fn record(&self, score: &Score) -> Record<'p> {
        self.project.record(score, &self.population)
    }

    /// The record of each theorem, in order.
    pub fn records(&self) -> impl Iterator<Item = Record<'p>> {
        self.theorems.iter().map(|score| self.record(score))
    }
}

impl Basis {
    /// The population in words, such as "7 theorems of Peano, given N.add_z".
    pub fn describe(&self) -> String {
        let PopulationSummary { targets, theorems, .. } = &self.population;
        let mut text = format!("{} of {}", counted(*theorems, "theorem"), list(targets));
        let named = (!self.given.is_empty()).then(|| list(&self.given));
        let upstream = self.given_upstream.then(|| "upstream packages".to_owned());
        let given = Vec::from_iter(named.into_iter().chain(upstream));
        if !given.is_empty() {
            text += &format!(", given {}", given.join(" and "));
        }
        if self.premises == Premises::Term {
            text += ", with premises from proof terms";
        }
        text.replace('`', "")
    }
}
