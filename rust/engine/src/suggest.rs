//! Suggests conjectures about the chosen modules: picks the subjects, has a worker search, and
//! ranks what it finds.

use interesting_base::progress::Progress;
use interesting_predict::estimator::Estimator;
use interesting_project::Project;
use interesting_scoring::facts::Role;
use interesting_scoring::library::Node;
use interesting_search::language_model::LanguageModel;
use interesting_search::workers::{Limits, WorkerFile};
use interesting_search::{
    Background, Definition, Finding, Help, NearMiss, Plan, Proposals, Ranking, Reason, Report,
    Request, Screener, Suggestion, Tally, Topic, TopicQuery, rank,
};
use serde::Serialize;

use crate::error::Result;
use crate::snapshot::Snapshot;

/// A search takes only the last few definitions, and needs to be offered no more than these.
const MAX_DEFINITIONS: usize = 200;

/// What to suggest conjectures about.
pub enum Subjects {
    /// The last definitions of the chosen modules.
    LastDefinitions,
    /// The definitions and theorems with these names.
    Named(Vec<String>),
    /// The functions that fit a text, and those that a language model adds.
    Topic {
        /// The topic in prose.
        text: String,
        /// The library's definitions that are nearest to the text, best first.
        nearest: Vec<Node>,
    },
}

/// A search for conjectures.
pub struct SuggestRequest<'a> {
    /// What the conjectures are about.
    pub subjects: Subjects,
    /// The time limit of the search.
    pub seconds: u32,
    /// The seed of the test values.
    pub seed: u32,
    /// How many conjectures to list, or 0 for all.
    pub top: usize,
    /// The model to ask for more candidates.
    pub language_model: Option<&'a dyn LanguageModel>,
    /// Gets what the search has found so far, whenever that is more.
    pub on_report: &'a dyn Fn(&Report),
}

/// One suggested conjecture.
#[derive(Serialize)]
pub struct Conjecture {
    /// The conjecture's place in the list, from 1.
    pub rank: usize,
    /// A name for the conjecture's theorem.
    pub name: String,
    /// The closed proposition.
    pub statement: String,
    /// `proved`, `tested` or `untested`.
    pub status: String,
    /// A proof term that needs no new lemma.
    pub proof: Option<String>,
    /// The user's theorem with `sorry` that has this statement, which is then proved.
    pub states: Option<String>,
    /// How the conjecture helps to prove a theorem with `sorry` that the search is about.
    pub help: Help,
    /// The name of what proposed the conjecture.
    pub proposer: String,
    /// On how many cases the conjecture was tested.
    pub tests: u32,
    /// The theorems to insert: the new lemmas that the proof needs, and then the conjecture.
    pub declarations: Vec<String>,
    /// Whether V and I are predictions.
    pub predicted: bool,
    /// V.
    pub proof_lines: f64,
    /// L.
    pub description_length: u32,
    /// I.
    pub interestingness: f64,
}

/// The answer to a [`SuggestRequest`].
#[derive(Serialize)]
pub struct Suggestions {
    /// The functions that the search was about.
    pub about: Vec<String>,
    /// The conjectures, the specifications first.
    pub conjectures: Vec<Conjecture>,
    /// The expected laws that fail on few inputs.
    pub near_misses: Vec<NearMiss>,
    /// How many more there were than `top`.
    pub more: usize,
    /// How many candidates were dropped, for each reason that occurred.
    pub dropped: Vec<Tally>,
    /// Whether the search ended before its time limit.
    pub complete: bool,
    /// What the user should know.
    pub warnings: Vec<String>,
    /// The language model's new definitions, which the conjectures may use.
    pub definitions: Vec<Definition>,
}

impl Conjecture {
    fn new(rank: usize, finding: &Finding, scores: &Suggestion) -> Self {
        Self {
            rank,
            name: finding.name.clone(),
            statement: finding.statement.clone(),
            status: finding.status.clone(),
            proof: finding.standalone.clone(),
            states: finding.states.clone(),
            help: finding.help,
            proposer: finding.proposer.clone(),
            tests: finding.tests,
            declarations: finding.declarations.clone(),
            predicted: scores.predicted,
            proof_lines: scores.proof_lines,
            description_length: scores.description_length,
            interestingness: scores.interestingness,
        }
    }
}

impl Suggestions {
    /// The findings of `report` in the order of their `ranking`, with further `warnings`.
    pub(crate) fn new(mut report: Report, ranking: Ranking, warnings: &[String]) -> Self {
        let Ranking { best, rest, known } = ranking;
        report.count_dropped(Reason::Known, known);
        let Report { about, findings, mut tallies, misses, notes, complete, .. } = report;
        tallies.retain(|tally| tally.count > 0);
        let row = |(s, rank): (&Suggestion, _)| Conjecture::new(rank, &findings[s.index], s);
        Self {
            about,
            conjectures: best.iter().zip(1..).map(row).collect(),
            near_misses: misses,
            more: rest.len(),
            dropped: tallies,
            complete,
            warnings: [&notes, warnings].concat(),
            definitions: Vec::new(),
        }
    }
}

impl SuggestRequest<'_> {
    /// The search that starts from `background`.
    pub(crate) fn search(&self, background: Background) -> Request {
        Request {
            background,
            named: matches!(self.subjects, Subjects::Named(_)),
            seconds: self.seconds,
            seed: self.seed,
            tests: None,
            plan: Plan { standalone: true, ..Plan::all_stages() },
        }
    }
}

impl Snapshot {
    /// Searches for conjectures, and ranks them. `model` predicts V for the unproved ones.
    pub fn suggest(
        &self,
        request: &SuggestRequest,
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Suggestions> {
        let (mut report, topic) = self.search(request, progress)?;
        report.findings.iter_mut().for_each(|f| f.new_vocabulary = topic.vocabulary_length(f));

        progress.stage("Ranking", 0);
        let ranking = self.with_context(|context| {
            rank(context, model, &report.findings, request.top, progress)
        })?;
        let warnings = [model.warnings(), &self.project().warnings].concat();
        let suggestions = Suggestions::new(report, ranking, &warnings);
        Ok(Suggestions { definitions: topic.definitions, ..suggestions })
    }

    fn search(&self, request: &SuggestRequest, progress: &dyn Progress) -> Result<(Report, Topic)> {
        let &SuggestRequest { ref subjects, seed, language_model, .. } = request;
        let (project, workers) = (self.project(), self.workers(progress));
        let topic = match subjects {
            Subjects::LastDefinitions => Topic::about(last_definitions(project)),
            Subjects::Named(names) => Topic::about(project.scope().subjects(names)?),
            Subjects::Topic { text, nearest } => {
                Topic::new(TopicQuery { text, nearest, seed }, project, &workers, language_model)?
            }
        };
        let with_definitions = (!topic.definitions.is_empty()).then(|| {
            let file = WorkerFile::importing(&project.targets.roots());
            let definitions = topic.definitions.iter().map(|definition| &*definition.text);
            self.worker_pool(file.with(definitions), Limits::SINGLE)
        });
        let workers = &with_definitions.as_ref().map_or(workers, |pool| pool.workers(progress));

        let background =
            Background::of(project.library(), &project.all, project.users(), &topic.subjects);
        let search = request.search(background.with_subjects(&topic.functions));
        let proposals = if let Subjects::Topic { .. } = subjects {
            let functions =
                Vec::from_iter(search.background.closest(0).into_iter().map(String::from));
            let screener = Screener { workers, functions: &functions, lemmas: &[], seed };
            let screened = topic.statements.iter().map(|text| screener.screen(text));
            let screened = screened.collect::<std::result::Result<_, _>>()?;
            Proposals { screened, notes: topic.notes.clone(), usage: None }
        } else {
            Proposals::about(workers, language_model, &search.background, seed)?
        };
        Ok((proposals.search(workers, search, &mut |report| (request.on_report)(report))?, topic))
    }
}

/// The last definitions of the chosen modules, with the modules that import the most taken as last.
fn last_definitions(project: &Project) -> Vec<Node> {
    let library = project.library();
    let mut modules = project.chosen.clone();
    modules.sort_by_cached_key(|&id| (library.closure(&[id]).len(), library.path(id)));
    let nodes = modules.iter().flat_map(|&module| library.nodes(module));
    let nodes = Vec::from_iter(nodes.filter(|&n| library.declaration(n).role == Role::DEFINITION));
    nodes[nodes.len().saturating_sub(MAX_DEFINITIONS)..].into()
}
