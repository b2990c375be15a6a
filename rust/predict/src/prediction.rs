//! From a statement to its prediction: the model's estimate of V, the exact L, and the known
//! theorems that are nearest to it.

use interesting_base::progress::Progress;
use interesting_scoring::facts::Flags;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::module_name::display;
use interesting_scoring::record::NameFn;
use interesting_scoring::scores::{self, Given};
use serde::Serialize;

use crate::conjecture::Conjecture;
use crate::context::LibraryContext;
use crate::error::Result;
use crate::estimator::{Estimate, Estimator};
use crate::features::{Case, Neighbourhood, Target};

/// How many of the nearest theorems a prediction lists.
const MAX_NEAREST: usize = 3;

/// With this many known theorems from outside Lean's own library, the built-in interval is no
/// longer to be trusted.
const FOREIGN_THEOREMS_TO_CALIBRATE: usize = 1000;

/// A known theorem that resembles the statement.
#[derive(Serialize)]
pub struct Nearest {
    /// The theorem's name.
    pub name: String,
    /// The name of the theorem's module.
    pub module: String,
    /// The theorem's similarity to the statement, from 0 to 1.
    pub similarity: f32,
    /// Whether the theorem has the same statement, up to variable names, binder order and symmetry.
    pub same: bool,
    /// The theorem's real V, with the same premises given.
    pub proof_lines: u32,
    /// The lines of the theorem's own proof.
    pub own_lines: u32,
}

/// All that is known of a statement before the model runs.
pub struct PredictionInput {
    case: Case,
    description_length: u32,
    restates: Option<String>,
    nearest: Vec<Nearest>,
    is_foreign: bool,
    warnings: Vec<String>,
}

/// The fields of a prediction in JSON, which `docs/predict.md` lists.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/predict.md")]
pub struct Prediction {
    pub predicted: bool,
    pub proof_lines: f64,
    pub low: f64,
    pub high: f64,
    pub description_length: u32,
    pub interestingness: f64,
    pub provider: &'static str,
    pub restates: Option<String>,
    pub nearest: Vec<Nearest>,
    pub cut: bool,
    pub needs_calibration: bool,
    pub warnings: Vec<String>,
}

/// A statement to predict V for.
pub struct Statement<'a> {
    /// The elaborated statement.
    pub target: Target<'a>,
    /// S, the length of the statement's source text.
    pub length: u32,
}

impl PredictionInput {
    /// The input for a `conjecture` with this source `text`, which is in no file.
    pub fn for_conjecture(
        context: &LibraryContext,
        conjecture: &Conjecture,
        text: &str,
        given: &[Node],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let target = conjecture.target(context.scope.library, false)?;
        let statement = Statement { target, length: Conjecture::length(text) };
        Self::new(context, &statement, given, Library::name, progress)
    }

    /// The input for `statement`, with `given` at no cost. `name_of` names theorems in the answer.
    pub fn new<'l>(
        LibraryContext { known, store, .. }: &LibraryContext<'l>,
        Statement { target, length }: &Statement,
        given: &[Node],
        name_of: NameFn<'l>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let library = known.library;
        let theorems = given.iter().filter(|&&node| library.declaration(node).role.is_scored());
        let theorems = Vec::from_iter(theorems.map(|&node| library.original(node)));
        store.fetch(theorems.iter().copied(), progress)?;
        let neighbours = Neighbourhood::new(known, store, target, progress)?;
        let restates = theorems.iter().copied().find(|&theorem| neighbours.is_restated(theorem));
        let unavailable =
            theorems.iter().filter(|&&theorem| !known.has(theorem) && restates.is_none());
        let warnings = unavailable.map(|&theorem| {
            format!(
                "`{}` does not stand before the statement, so the prediction of V ignores it.",
                library.name(theorem)
            )
        });

        let free = Given::new(library, given);
        let is_listed = |node| !library.declaration(node).flags.has(Flags::DEPRECATED);
        let mut similar =
            Vec::from_iter(neighbours.similar.iter().filter(|pair| is_listed(pair.1)));
        similar.sort_by_cached_key(|pair| !neighbours.is_restated(pair.1));
        // A private lemma is often copied from one module to another.
        similar.dedup_by_key(|pair| library.name(pair.1));
        let nearest = |&(similarity, node): &(f32, Node)| Nearest {
            name: name_of(library, node).into(),
            module: display(library.path(library.module_of(node))),
            similarity,
            same: neighbours.is_restated(node),
            proof_lines: scores::joint_proof_lines(library, &free, &[node]),
            own_lines: library.declaration(node).own_lines,
        };
        let case = neighbours.case(&neighbours.target_features(), &[&theorems], progress)?;
        Ok(Self {
            is_foreign: known.foreign() >= FOREIGN_THEOREMS_TO_CALIBRATE
                && case.target.program.is_none(),
            case,
            description_length: length + scores::vocabulary_length(library, &free, target.mentions),
            restates: restates.map(|node| name_of(library, node).into()),
            nearest: similar.into_iter().take(MAX_NEAREST).map(nearest).collect(),
            warnings: warnings.collect(),
        })
    }

    /// Runs `model` on this input alone.
    pub fn predict(self, model: &dyn Estimator, progress: &dyn Progress) -> Result<Prediction> {
        let estimate = model.estimate(&[&self.case], progress)?[0][0];
        Ok(self.with_estimate(estimate, model))
    }

    fn with_estimate(self, estimate: Estimate, model: &dyn Estimator) -> Prediction {
        let Self { description_length, restates, nearest, is_foreign, mut warnings, .. } = self;
        let Estimate { low, lines, high, cut } =
            if restates.is_some() { Estimate::default() } else { estimate };
        warnings.extend_from_slice(model.warnings());
        warnings.extend(cut.then(|| {
            "the statement or a premise has more names than the model reads, and was cut.".into()
        }));
        Prediction {
            predicted: true,
            proof_lines: lines,
            low,
            high,
            description_length,
            interestingness: scores::interestingness(lines, description_length),
            provider: model.provider().as_str(),
            restates,
            nearest,
            cut,
            needs_calibration: is_foreign && !model.is_calibrated(),
            warnings,
        }
    }
}

/// Runs `model` on all of `inputs` together. An error among them stays in its place.
pub fn predict_all<E>(
    inputs: Vec<std::result::Result<PredictionInput, E>>,
    model: &dyn Estimator,
    progress: &dyn Progress,
) -> Result<Vec<std::result::Result<Prediction, E>>> {
    let cases = Vec::from_iter(inputs.iter().flatten().map(|input| &input.case));
    let mut estimates = model.estimate(&cases, progress)?.into_iter().flatten();
    let mut finish =
        |input: PredictionInput| input.with_estimate(estimates.next().unwrap_or_default(), model);
    Ok(inputs.into_iter().map(|input| input.map(&mut finish)).collect())
}
