//! The reward for a conjecturer's statement, equation 8 of the paper:
//!
//! | Statement | Reward |
//! |---|---|
//! | `unparsed` | −0.5 |
//! | `false`, `vacuous`, only if the statement is tested | −0.3 |
//! | `invalid`, `irrelevant` | −0.25 |
//! | `restated`, `trivial` | 0 |
//! | `valid` | 0.25 + ln(1 + I / 100) |

use interesting_base::progress::{Progress, Quiet};
use interesting_predict::estimator::Estimator;
use interesting_predict::{Conjecture, Prediction, PredictionInput, predict_all};
use interesting_search::tags::tagged_statement;
use interesting_search::{Reason, Rejection, RejectionReason};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::snapshot::Snapshot;

/// A conjecturer's proposal. It has either a `response` or a `statement`.
#[derive(Deserialize)]
pub struct RewardRequest {
    /// All that the conjecturer wrote, with the statement between its tags.
    pub response: Option<String>,
    /// The statement alone.
    pub statement: Option<String>,
    /// The names of the premises that the conjecturer was shown.
    pub given: Vec<String>,
}

/// How rewards are computed.
#[derive(Clone, Copy)]
pub struct RewardOptions {
    /// A statement on which Lean takes more than this is invalid.
    pub seconds: u32,
    /// Whether statements are tested, which the paper does not do.
    pub tests: bool,
}

/// Which case of the formula a statement falls under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RewardReason {
    /// The response has no statement, or one that does not parse or pass the guard.
    Unparsed,
    /// The statement does not elaborate within the limits.
    Invalid,
    /// A test or a simple tactic refutes the statement.
    False,
    /// No test case meets the statement's hypotheses, or a simple tactic refutes them.
    Vacuous,
    /// The statement has nothing to do with the premises.
    Irrelevant,
    /// The statement is one of the premises.
    Restated,
    /// A simple tactic proves the statement.
    Trivial,
    /// None of the above. The statement may still be false.
    Valid,
}

/// The reward for one statement. The scores are there only if it is valid.
#[derive(Serialize)]
pub struct Reward {
    /// The value of the formula.
    pub reward: f64,
    /// The case of the formula.
    pub reason: RewardReason,
    /// Lean's errors, a counterexample, the restated premise, or the tactic that proves the statement.
    pub detail: String,
    /// Whether the reward rests on a prediction.
    pub predicted: bool,
    /// The predicted V.
    pub proof_lines: Option<f64>,
    /// L.
    pub description_length: Option<u32>,
    /// The predicted I.
    pub interestingness: Option<f64>,
    /// On how many test cases the statement has held, if statements are tested.
    pub tests: Option<u32>,
}

impl RewardReason {
    fn of(rejection: RejectionReason) -> Self {
        use Reason::*;
        match rejection {
            RejectionReason::Dropped(Refused) => Self::Unparsed,
            RejectionReason::Dropped(Irrelevant) => Self::Irrelevant,
            RejectionReason::Dropped(Known) => Self::Restated,
            RejectionReason::Dropped(Trivial) => Self::Trivial,
            RejectionReason::Dropped(False) => Self::False,
            RejectionReason::Dropped(Vacuous) => Self::Vacuous,
            RejectionReason::Dropped(Malformed | Redundant | Unfounded)
            | RejectionReason::Unproved
            | RejectionReason::Stopped => Self::Invalid,
        }
    }
}

impl Reward {
    fn new(reason: RewardReason, detail: String, prediction: Option<&Prediction>) -> Self {
        let interestingness = prediction.map(|prediction| prediction.interestingness);
        let reward = match reason {
            RewardReason::Unparsed => -0.5,
            RewardReason::False | RewardReason::Vacuous => -0.3,
            RewardReason::Invalid | RewardReason::Irrelevant => -0.25,
            RewardReason::Restated | RewardReason::Trivial => 0.0,
            RewardReason::Valid => 0.25 + (interestingness.unwrap_or(0.0) / 100.0).ln_1p(),
        };
        Self {
            reward,
            reason,
            detail,
            predicted: prediction.is_some(),
            proof_lines: prediction.map(|prediction| prediction.proof_lines),
            description_length: prediction.map(|prediction| prediction.description_length),
            interestingness,
            tests: None,
        }
    }

    fn predicted(prediction: Prediction) -> Self {
        match prediction.restates {
            Some(premise) => Self::new(RewardReason::Restated, premise, None),
            None => Self::new(RewardReason::Valid, String::new(), Some(&prediction)),
        }
    }
}

/// Why a request does not reach the model.
enum NotPredicted {
    Rejected(RewardReason, String),
    Failed(Error),
}

impl<E: Into<Error>> From<E> for NotPredicted {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// A request that has been screened, and waits for its [`Reward`].
pub struct Screened(std::result::Result<(PredictionInput, Option<u32>), NotPredicted>);

impl Screened {
    /// The reward for each of `all`, or why it has none. `model` reads them together.
    pub fn rewards(
        all: Vec<Self>,
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Vec<Result<Reward>>> {
        let split = |Self(screened)| match screened {
            Ok((input, cases)) => (Ok(input), cases),
            Err(why) => (Err(why), None),
        };
        let (inputs, cases): (Vec<_>, Vec<_>) = all.into_iter().map(split).unzip();
        let reward = |(prediction, tests)| match prediction {
            Ok(prediction) => Ok(Reward { tests, ..Reward::predicted(prediction) }),
            Err(NotPredicted::Rejected(reason, detail)) => Ok(Reward::new(reason, detail, None)),
            Err(NotPredicted::Failed(error)) => Err(error),
        };
        let predictions = predict_all(inputs, model, &Quiet(progress))?;
        Ok(predictions.into_iter().zip(cases).map(reward).collect())
    }
}

impl Snapshot {
    /// Does Lean's part of the reward for `request`.
    pub fn screen_proposal(
        &self,
        request: &RewardRequest,
        options: RewardOptions,
        progress: &dyn Progress,
    ) -> Screened {
        let screened = self.screen(request, options, &Quiet(progress));
        Screened(screened.map(|(input, cases)| (input, options.tests.then_some(cases))))
    }

    fn screen(
        &self,
        request: &RewardRequest,
        RewardOptions { seconds, tests }: RewardOptions,
        progress: &dyn Progress,
    ) -> std::result::Result<(PredictionInput, u32), NotPredicted> {
        let invalid = |message: &str| Err(Error::InvalidRequest(message.into()).into());
        let scope = self.project().scope();
        let given = scope.find_all(&request.given)?;
        let tagged = request.response.as_deref().map(tagged_statement);
        let statement = match (&request.statement, tagged) {
            _ if given.is_empty() => return invalid("`given` names no premise."),
            (Some(statement), None) => statement,
            (None, Some(Ok(statement))) => statement,
            (None, Some(Err(why))) => {
                return Err(NotPredicted::Rejected(RewardReason::Unparsed, why));
            }
            _ => return invalid("a line needs either `response` or `statement`."),
        };
        let names = Vec::from_iter(given.iter().map(|&node| scope.library.full_name(node)));
        let checked = self.workers(progress).screen(statement, &names, tests, seconds)?.map_err(
            |Rejection { reason, detail }| NotPredicted::Rejected(RewardReason::of(reason), detail),
        )?;
        let conjecture = Conjecture::decode(&scope, &checked.encoded)?;
        let input = self.with_context(|context| {
            PredictionInput::for_conjecture(context, &conjecture, statement, &given, progress)
        })?;
        Ok((input, checked.tests))
    }
}
