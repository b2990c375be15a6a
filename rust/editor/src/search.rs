//! `#suggest_conjectures`. The search runs in a worker process that stays open between commands, so
//! nothing that it does can crash the language server.

use interesting_base::progress::{Progress, Quiet};
use interesting_engine::model_proposals::{HIDDEN_VERB, ProposalRequest, Update};
use interesting_engine::open_file::LinkedFile;
use interesting_predict::estimator::Estimator;
use interesting_project::Project;
use interesting_search::workers::{Limits, WorkerFile, WorkerPool};
use interesting_search::{Plan, Proposals, Ranking, Reason, Report, Request, provisional_order};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::child::Child;
use crate::error::{Error, Result};
use crate::jobs::Job;
use crate::on_demand::COMMAND_LINE;
use crate::predictor::ModelOptions;
use crate::wait::lock;

/// The worker of the open file. Searches take turns with it.
static WORKER: Mutex<Option<WorkerPool>> = Mutex::new(None);

/// One `#suggest_conjectures`.
#[derive(Deserialize)]
pub struct Search {
    /// What the search is about. With no names, it is about the file's definitions.
    names: Vec<String>,
    source: WorkerFile,
    /// The last components of the names that the file declares below the command.
    reserved: Vec<String>,
    seconds: u32,
    seed: u32,
    tests: u32,
    top: usize,
    /// Whether a language model adds candidates.
    asks_model: bool,
    predictor: ModelOptions,
}

/// The reply to Lean. Each of `rows` has the index of a finding, and the first `top` are listed.
fn listing(report: &Report, rows: &[Value], top: usize) -> Value {
    let mut report = json!(report);
    // Lean would spend most of its time on these, and reads neither.
    report["dropped"] = json!([]);
    let findings = report["findings"].as_array_mut().into_iter().flatten();
    findings.for_each(|finding| finding["encoded"] = json!([]));
    json!({ "report": report, "rows": rows, "top": if top == 0 { rows.len() } else { top } })
}

impl Search {
    /// Searches in `file`, and ranks the findings. Meanwhile `job` shows those so far, unscored.
    pub fn answer(&self, project: &Project, file: &LinkedFile, job: &Job) -> Result<Value> {
        let &Self { seconds, seed, tests, top, .. } = self;
        let request = Request {
            background: file.background(&self.names)?,
            named: !self.names.is_empty(),
            seconds,
            seed,
            tests: Some(tests),
            plan: Plan { reserved: self.reserved.clone(), ..Plan::all_stages() },
        };
        // A predictor that cannot be built or opened must not cost the user a whole search.
        let predictor = self.predictor.open(project, job)?;
        let proposals = if self.asks_model {
            self.ask_model(project, &request, job)?
        } else {
            Proposals::default()
        };
        let mut report = self.in_worker(project, proposals, request, job)?;

        let Ranking { best, rest, known } = file.rank(&report.findings, top, &*predictor, job)?;
        report.count_dropped(Reason::Known, known);
        report.notes.extend_from_slice(predictor.warnings());
        Ok(listing(&report, &Vec::from_iter(best.iter().chain(&rest).map(|row| json!(row))), top))
    }

    fn in_worker(
        &self,
        project: &Project,
        proposals: Proposals,
        request: Request,
        job: &Job,
    ) -> Result<Report> {
        job.stage("", 0);
        let mut slot = lock(&WORKER, job)?;
        let pool = slot.get_or_insert_with(|| {
            let Project { installation, workspace, .. } = project;
            WorkerPool::new(installation, workspace, self.source.clone(), Limits::SINGLE)
        });
        pool.set_file(self.source.clone());
        let mut show = |report: &Report| {
            let order = provisional_order(&report.findings).into_iter();
            job.show(listing(
                report,
                &Vec::from_iter(order.map(|index| json!({ "index": index }))),
                self.top,
            ));
        };
        Ok(proposals.search(&pool.workers(&Quiet(job)), request, &mut show)?)
    }

    /// Has the command-line program ask the language model, since this library has no network code.
    fn ask_model(&self, project: &Project, request: &Request, job: &Job) -> Result<Proposals> {
        // When the program is killed, its worker's input closes, and the worker ends too.
        let mut program = Child::start(&COMMAND_LINE.path(project, job)?, &[HIDDEN_VERB])?;
        program.send(&ProposalRequest {
            environment: project.workspace.environment.clone(),
            file: self.source.clone(),
            background: request.background.clone(),
            seed: request.seed,
        })?;
        loop {
            match program.receive(job)? {
                Update::Stage(label) => job.stage(&label, 0),
                Update::Proposals(proposals) => return Ok(proposals),
                Update::Error(message) => return Err(Error::Program(message)),
            }
        }
    }
}
