//! `interesting reward`: the paper's equation 8, for a trainer that sends one proposal a line.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::batch::{Answered, Batch};
use super::model_args::{Inference, Modules};
use super::{loading, output, predict};
use crate::chat::tagged_statement;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::model::Model;
use crate::predict::{Conjecture, Forecast, Question};
use crate::project::{Limits, Source, Workers, Workspace};
use crate::suggest::{Refusal, Surroundings};
use crate::watch::Unwatched;

#[derive(Args)]
pub struct Reward {
    #[command(flatten)]
    modules: Modules,
    /// Read one {"response": … or "statement": …, "given": […], "id": …} a line from FILE, or from
    /// the standard input for -
    #[arg(long, value_name = "FILE", default_value = "-")]
    batch: PathBuf,
    /// Take a statement as invalid if Lean needs more than N seconds for it
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    inference: Inference,
}

/// How many lines are answered at a time, at most.
const LINES: usize = 256;

#[derive(Deserialize)]
struct Request {
    /// What the conjecturer wrote, with the statement between its tags.
    response: Option<String>,
    statement: Option<String>,
    given: Vec<String>,
}

/// The fields that `docs/reward.md` lists.
#[derive(Default, Serialize)]
struct Answer {
    reward: f64,
    reason: &'static str,
    detail: String,
    predicted: bool,
    proof_lines: Option<f64>,
    description_length: Option<u32>,
    interestingness: Option<f64>,
}

impl Answer {
    fn refused(Refusal { reason, detail }: Refusal) -> Self {
        let (reward, reason) = match &*reason {
            "refused" => (-0.5, "unparsed"),
            "irrelevant" => (-0.25, "irrelevant"),
            "known" => (0.0, "restated"),
            "trivial" => (0.0, "trivial"),
            _ => (-0.25, "invalid"),
        };
        Self { reward, reason, detail, ..Self::default() }
    }

    fn earned(forecast: Forecast) -> Self {
        if let Some(premise) = forecast.restates {
            return Self::refused(Refusal { reason: "known".into(), detail: premise.into() });
        }
        Self {
            reward: 0.25 + (forecast.interestingness / 100.0).ln_1p(),
            reason: "valid",
            detail: String::new(),
            predicted: true,
            proof_lines: Some(forecast.proof_lines),
            description_length: Some(forecast.description_length),
            interestingness: Some(forecast.interestingness),
        }
    }
}

fn screen<'l>(
    request: &Request,
    (workers, seconds): (&Workers, u32),
    Surroundings { scope, known, shelf }: &Surroundings<'l>,
) -> Result<std::result::Result<Question<'l>, Refusal>> {
    let given: Vec<_> = request.given.iter().map(|name| scope.find(name)).collect::<Result<_>>()?;
    let statement = match (&request.statement, request.response.as_deref().map(tagged_statement)) {
        _ if given.is_empty() => return Err(Error::Statement("`given` names no premise.".into())),
        (Some(statement), None) => statement,
        (None, Some(Ok(statement))) => statement,
        (None, Some(Err(detail))) => return Ok(Err(Refusal { reason: "refused".into(), detail })),
        _ => return Err(Error::Statement("a line needs either `response` or `statement`.".into())),
    };
    let names = Vec::from_iter(given.iter().map(|&node| scope.library.full_name(node)));
    let conjecture = match workers.screen(statement, &names, seconds)? {
        Ok(checked) => Conjecture::decode(scope, &checked.encoded)?,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let subject = (&conjecture.target(scope.library, false)?, Conjecture::length(statement));
    Question::new((known, shelf), subject, &given, Library::name, &Unwatched).map(Ok)
}

/// Prints the rewards, and tells whether there was one for every line.
pub fn run(args: &Reward, out: &mut impl Write) -> Result<bool> {
    let model = Model::open(args.inference.model.as_deref(), args.inference.provider)?;
    let (batch, bin) = (Batch::open(&args.batch)?, loading::bin()?);
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let source = Source::importing(&loaded.targets.roots());
        let workers = Workers::new((&bin, loaded.workspace), source, args.limits, progress);
        workers.errors()?;
        let mut seconds = 0.0;
        let Answered { lines, failures } = loaded.surround(|surroundings| {
            batch.answer(("Rewarding", LINES), progress, out, |requests: &[Request]| {
                let started = Instant::now();
                let screened =
                    requests.par_iter().map(|r| screen(r, (&workers, args.seconds), surroundings));
                let mut questions = Vec::new();
                let mut set_aside = |question| questions.push(Ok(question));
                let screened = screened.collect::<Vec<_>>().into_iter();
                let screened = Vec::from_iter(screened.map(|s| s.map(|s| s.map(&mut set_aside))));
                let mut forecasts = predict::forecasts(questions, &model)?.into_iter().flatten();
                let mut earned = |()| forecasts.next().map(Answer::earned).unwrap_or_default();
                let answers =
                    screened.into_iter().map(|s| Ok(s?.map_or_else(Answer::refused, &mut earned)));
                seconds += started.elapsed().as_secs_f64();
                Ok(answers.collect())
            })
        })?;
        progress.end(&[&model.warnings[..], &loaded.session.warnings].concat());
        let rewards = lines - failures;
        let rate = if rewards > 0 {
            format!(", {:.0} a second", rewards as f64 / seconds)
        } else {
            String::new()
        };
        let rest = if failures > 0 {
            format!("; none for {}", output::counted(failures, "line"))
        } else {
            String::new()
        };
        output::tell(&format!("{}{rate}{rest}", output::counted(rewards, "reward")));
        Ok(failures == 0)
    })
}
