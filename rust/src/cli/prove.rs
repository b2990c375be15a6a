//! `interesting prove`: proves or checks one statement a line, so that any engine can spread the work.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::batch::{Answered, Batch};
use super::model_args::{Endpoint, Modules};
use super::{loading, output};
use crate::chat::{Client, Failure, Task};
use crate::error::{Error, Result};
use crate::predict::Conjecture;
use crate::project::{Limits, Loaded, Source, Workers, Workspace};
use crate::source::own_lines;
use crate::suggest::{
    Attack, Background, Offer, Plan, Reason, Verified, attack, in_parallel, model_proof,
};
use crate::watch::Unwatched;

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    modules: Modules,
    /// Read one {"statement": …, "proof": …, "given": […], "id": …} a line from FILE, or from the
    /// standard input for -. A line with a proof is only checked
    #[arg(long, value_name = "FILE", default_value = "-")]
    batch: PathBuf,
    /// Allow N seconds to search for a proof, and as many to check one
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Have a configured language model try N times after that, seeing Lean's errors
    #[arg(long, value_name = "N", default_value_t = 3)]
    attempts: u32,
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    limits: Limits,
}

/// What a theorem is called while it is checked.
const NAME: &str = "interesting_theorem";

/// How many of the library's theorems and functions a model is shown.
const SHOWN: usize = 20;

#[derive(Deserialize)]
struct Request {
    statement: String,
    proof: Option<String>,
    given: Option<Vec<String>>,
}

/// The fields that `docs/reward.md` lists.
#[derive(Default, Serialize)]
struct Answer {
    status: &'static str,
    detail: String,
    proof: Option<String>,
    prover: Option<&'static str>,
    own_lines: Option<u32>,
    cites: Vec<String>,
}

impl Answer {
    fn failed(status: &'static str, detail: String) -> Self {
        Self { status, detail, ..Self::default() }
    }

    fn proved(prover: &'static str, proof: String, Verified { cites, .. }: Verified) -> Self {
        let (own_lines, prover) = (Some(own_lines(&proof)), Some(prover));
        Self {
            status: "proved",
            detail: String::new(),
            proof: Some(proof),
            prover,
            own_lines,
            cites,
        }
    }
}

struct Prover<'a> {
    args: &'a Prove,
    loaded: &'a Loaded<'a>,
    workers: Workers<'a>,
    client: Option<Client>,
}

impl Prover<'_> {
    fn check(&self, statement: &str, proof: String, prover: &'static str) -> Result<Answer> {
        Ok(match self.workers.verify((NAME, statement, false), &proof, self.args.seconds)? {
            Ok(verified) => Answer::proved(prover, proof, verified),
            Err(refusal) => Answer::failed("unproved", refusal.detail),
        })
    }

    fn search(
        &self,
        statement: &str,
        background: Background,
        lemmas: Vec<String>,
    ) -> Result<Answer> {
        let offers = vec![Offer::untrusted(statement.into(), "user")];
        let plan = Plan { offers, lemmas, ..Plan::default() };
        Ok(match attack(&self.workers, background, plan, self.args.seconds)? {
            Attack::Proved(proof) => self.check(statement, proof, "built-in")?,
            Attack::Dropped(dropped) if dropped.reason == Reason::False => {
                Answer::failed("false", dropped.detail)
            }
            Attack::Dropped(_) => Answer::failed("unproved", String::new()),
            Attack::Open(why) => Answer::failed("unproved", why),
        })
    }

    fn answer(&self, Request { statement, proof, given }: &Request) -> Result<Answer> {
        let (scope, library) = (self.loaded.scope(), self.loaded.library);
        let given = given.iter().flatten().map(|name| Ok(library.full_name(scope.find(name)?)));
        let given: Vec<_> = given.collect::<Result<_>>()?;
        let conjecture = match self.workers.encode(statement, self.args.seconds)? {
            Ok(checked) => Conjecture::decode(&scope, &checked.encoded)?,
            Err(refusal) => return Ok(Answer::failed("invalid", refusal.detail)),
        };
        if let Some(proof) = proof {
            return self.check(statement, proof.clone(), "given");
        }
        let lemmas = given.iter().map(|&name| name.into()).collect();
        let background = Background::of(library, &self.loaded.all, &conjecture.mentions);
        let shown = [given, background.closest(SHOWN)].concat();
        let answer = self.search(statement, background, lemmas)?;
        let Some(client) = self.client.as_ref().filter(|_| answer.status == "unproved") else {
            return Ok(answer);
        };

        let brief = self.workers.brief(&shown, SHOWN)?;
        let task = Task { definitions: &brief.definitions, premises: &brief.premises, statement };
        let (tries, mut failed) = (self.args.attempts, Vec::new());
        match model_proof(
            (&self.workers, client),
            (NAME, &task, false),
            (tries, &mut failed),
            &Unwatched,
        )? {
            Ok(Some((proof, verified))) => Ok(Answer::proved("model", proof, verified)),
            Ok(None) => {
                Ok(failed.pop().map_or(answer, |last| Answer::failed("unproved", last.errors)))
            }
            Err(Failure::Spent(why)) => Ok(Answer::failed("unproved", why)),
            Err(failure) => Err(Error::Search(failure.to_string())),
        }
    }
}

/// Prints the answers, and tells whether there was one for every line.
pub fn run(args: &Prove, out: &mut impl Write) -> Result<bool> {
    let (client, batch, bin) =
        (args.endpoint.client()?, Batch::open(&args.batch)?, loading::bin()?);
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let source = Source::importing(&loaded.targets.roots());
        let workers = Workers::new((&bin, loaded.workspace), source, args.limits, progress);
        workers.errors()?;
        let (prover, jobs, mut proved) =
            (Prover { args, loaded, workers, client }, args.limits.jobs(), 0);
        let Answered { lines, failures } =
            batch.answer(("Proving", 4 * jobs), progress, out, |requests| {
                let answers = in_parallel(jobs, requests, |request| Ok(prover.answer(request)))?;
                proved += answers.iter().flatten().filter(|answer| answer.proof.is_some()).count();
                Ok(answers)
            })?;
        progress.end(&loaded.session.warnings);
        prover.client.inspect(|client| output::tell(&format!("asked {client}")));
        let rest = if failures > 0 { format!("; no answer for {failures}") } else { String::new() };
        output::tell(&format!("proved {proved} of {}{rest}", output::counted(lines, "line")));
        Ok(failures == 0)
    })
}
