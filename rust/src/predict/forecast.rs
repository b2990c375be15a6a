//! From a user's statement to all that is said of it.

use serde::Serialize;

use super::{Case, Known, Neighbourhood, Target};
use crate::error::{Error, Result};
use crate::facts::{Flags, wire};
use crate::library::{Library, Node};
use crate::lookup::Scope;
use crate::model::{Estimate, Model};
use crate::project::name::display;
use crate::record::Spelling;
use crate::scores::{self, Given};
use crate::source::statement_length;
use crate::statements::{Shelf, Statements};
use crate::watch::Watch;

/// How many of the nearest theorems are named.
const NAMED: usize = 3;

/// A statement that `lean/Interesting/Extract/Conjecture.lean` has elaborated.
pub struct Conjecture {
    statements: Statements,
    /// The vocabulary that it mentions.
    pub mentions: Vec<Node>,
}

impl Conjecture {
    /// The S of `theorem name : text`.
    pub fn length(text: &str) -> u32 {
        statement_length(&format!(": {text}"))
    }

    /// Decodes a statement that was elaborated in `scope`.
    pub fn decode(scope: &Scope, bytes: &[u8]) -> Result<Self> {
        let library = scope.library;
        let resolve = |key| library.find(key).find(|&node| scope.holds(node));
        let (keys, rest) = wire::decode(bytes, |r| Some((r.list(wire::Reader::key)?, r.rest())))?;
        let mut mentions = Vec::from_iter(keys.into_iter().filter_map(resolve));
        mentions.retain(|&node| library.declaration(node).role.is_vocabulary());
        mentions.sort_unstable();
        mentions.dedup();
        Ok(Self { statements: Statements::decode(rest)?, mentions })
    }

    /// It as a target.
    pub fn target(&self, library: &Library, in_file: bool) -> Result<Target<'_>> {
        let statement = self.statements.keys().next().and_then(|key| self.statements.get(key));
        let statement =
            statement.ok_or_else(|| Error::Internal("a statement is missing".into()))?;
        Ok(Target::new(library, statement, &self.mentions, in_file))
    }
}

/// A known theorem that resembles the statement.
#[derive(Serialize)]
pub struct Nearest<'l> {
    /// Its name.
    pub name: &'l str,
    /// Its module.
    pub module: String,
    /// From 0 to 1.
    pub similarity: f32,
    /// Whether it states the same, up to variable names, binder order and symmetry.
    pub same: bool,
    /// Its real V, with the same premises given.
    pub proof_lines: u32,
    /// The lines of its own proof.
    pub own_lines: u32,
}

/// All that is found out before the model runs.
pub struct Question<'l> {
    /// What the model reads.
    pub case: Case,
    description_length: u32,
    restates: Option<&'l str>,
    nearest: Vec<Nearest<'l>>,
    warnings: Vec<String>,
}

/// The fields of a prediction in JSON, which `docs/predict.md` lists.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/predict.md")]
pub struct Forecast<'l> {
    pub predicted: bool,
    pub proof_lines: f64,
    pub low: f64,
    pub high: f64,
    pub description_length: u32,
    pub interestingness: f64,
    pub provider: &'static str,
    pub restates: Option<&'l str>,
    pub nearest: Vec<Nearest<'l>>,
    pub cut: bool,
    pub warnings: Vec<String>,
}

impl<'l> Question<'l> {
    /// Asks about `target`, whose S is `statement_length`, with `given` taken as known.
    pub fn new(
        (known, shelf): (&Known<'l>, &Shelf),
        (target, statement_length): (&Target, u32),
        given: &[Node],
        spell: Spelling<'l>,
        watch: &dyn Watch,
    ) -> Result<Self> {
        let library = known.library;
        let theorems = given.iter().filter(|&&node| library.declaration(node).role.is_scored());
        let theorems = Vec::from_iter(theorems.map(|&node| library.original(node)));
        shelf.fetch(theorems.iter().copied(), watch)?;
        let around = Neighbourhood::new(known, shelf, target, watch)?;
        let restates = theorems.iter().copied().find(|&theorem| around.is_restated(theorem));
        let late = theorems.iter().filter(|&&theorem| !known.has(theorem) && restates.is_none());
        let warnings = late.map(|&theorem| {
            format!(
                "`{}` does not stand before the statement, so the prediction of V ignores it.",
                library.name(theorem)
            )
        });

        let free = Given::new(library, given);
        let is_listed = |node| !library.declaration(node).flags.has(Flags::DEPRECATED);
        let mut similar = Vec::from_iter(around.similar.iter().filter(|pair| is_listed(pair.1)));
        similar.sort_by_cached_key(|pair| !around.is_restated(pair.1));
        // A private lemma is often copied from one module to another.
        similar.dedup_by_key(|pair| library.name(pair.1));
        let nearest = |&(similarity, node): &(f32, Node)| Nearest {
            name: spell(library, node),
            module: display(library.path(library.module_of(node))),
            similarity,
            same: around.is_restated(node),
            proof_lines: scores::joint_proof_lines(library, &free, &[node]),
            own_lines: library.declaration(node).own_lines,
        };
        Ok(Self {
            case: around.case(&around.outlook(), &[&theorems], watch)?,
            description_length: statement_length
                + scores::vocabulary_length(library, &free, target.mentions),
            restates: restates.map(|node| spell(library, node)),
            nearest: similar.into_iter().take(NAMED).map(nearest).collect(),
            warnings: warnings.collect(),
        })
    }

    /// The answer, once `model` has made its `estimate`.
    pub fn forecast(self, estimate: Estimate, model: &Model) -> Forecast<'l> {
        let Self { description_length, restates, nearest, mut warnings, .. } = self;
        let Estimate { low, lines, high, cut } =
            if restates.is_some() { Estimate::default() } else { estimate };
        warnings.extend_from_slice(&model.warnings);
        warnings.extend(cut.then(|| {
            "the statement or a premise has more names than the model reads, and was cut.".into()
        }));
        Forecast {
            predicted: true,
            proof_lines: lines,
            low,
            high,
            description_length,
            interestingness: scores::interestingness(lines, description_length),
            provider: model.provider.as_str(),
            restates,
            nearest,
            cut,
            warnings,
        }
    }
}
