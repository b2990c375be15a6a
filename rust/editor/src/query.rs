//! Decodes a command's query and its file, and puts the question to the engine.

use std::path::Path;

use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_engine::open_file::{FileQuestion, LinkedFile, OpenFile, PredictionSubject};
use interesting_predict::estimator::{Estimator, ModelChoice, Provider};
use interesting_project::Project;
use interesting_scoring::facts::{self, Premises, Text, text_key, wire};
use interesting_search::{Finding, Ranking};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::imports::Imports;
use crate::model_search::SearchOptions;
use crate::on_demand::PREDICTOR;
use crate::predictor::Predictor;

/// A question from a command in a Lean file.
#[derive(Deserialize)]
pub struct Query {
    /// The path of the open file's module.
    module: String,
    imports: Imports,
    premises: Premises,
    given: Vec<String>,
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    // These four are the cases of `FileQuestion`.
    File,
    Theorems(Vec<String>),
    Explain(String),
    Tree {
        root: String,
        unfolded: Vec<String>,
    },
    /// A prediction, or a ranking that needs predictions.
    Predict(PredictQuestion),
    /// The theorems that a search about these names starts from.
    Background(Vec<String>),
    /// A search about these names, in which a language model takes part.
    Search(Vec<String>, SearchOptions),
}

#[derive(Deserialize)]
struct PredictQuestion {
    subject: Subject,
    /// The model's folder, relative to the project's, or empty for the built-in model.
    model: String,
    provider: Provider,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    /// The text of a statement. Its encoding ends the message.
    Statement(String),
    /// The name of a theorem.
    Theorem(String),
    /// The conjectures of a search, and how many of them to list.
    Findings(Vec<Finding>, usize),
}

impl Query {
    /// Answers the question. `body` holds the file's constants, citations and text, and for a
    /// prediction, the statements of its theorems and then the statement that is asked about.
    pub fn answer(&self, body: &[u8], progress: &dyn Progress) -> Result<Value> {
        let is_prediction = matches!(self.question, Question::Predict(_));
        let (constants, citations, source, statements, asked) = wire::decode(body, |r| {
            let citation = |r: &mut wire::Reader| Some((r.position()?, text_key(r.text()?)));
            let (constants, citations, source) = (r.extracted()?, r.list(citation)?, r.text()?);
            let statements = if is_prediction { r.records::<1>()?.as_flattened() } else { &[] };
            Some((constants, citations, source, statements, r.rest()))
        })?;
        let facts = facts::assemble(constants, &Text::Source(source), citations)
            .ok_or_else(|| internal("a declaration lies outside the open file"))?;

        let snapshot = self.imports.load(self.premises, progress)?;
        let Imports { direct: imports, needed, .. } = &self.imports;
        let file = OpenFile { module: &self.module, imports, needed, facts, statements };
        let (project, file) = (snapshot.project(), snapshot.link_file(file, progress)?);
        if let Question::Background(_) | Question::Search(..) = self.question {
            // Ranking needs the predictor. Building it later would take from the search's time, and
            // a failure would lose what the search has found.
            PREDICTOR.path(project, progress)?;
        }
        let question = match &self.question {
            Question::File => FileQuestion::File,
            Question::Theorems(names) => FileQuestion::Theorems(names),
            Question::Explain(name) => FileQuestion::Explain(name),
            Question::Tree { root, unfolded } => FileQuestion::Tree { root, unfolded },
            Question::Predict(question) => {
                return question.answer(project, &file, asked, &self.given, progress);
            }
            Question::Background(names) => return Ok(json!(file.background(names)?)),
            Question::Search(names, options) => {
                return Ok(json!(options.search(
                    project,
                    file.background(names)?,
                    !names.is_empty(),
                    progress,
                )?));
            }
        };
        Ok(json!(file.score(question, &self.given, progress)?))
    }
}

impl PredictQuestion {
    /// The reply has the fields of any other, with no theorems, and `prediction`.
    fn answer(
        &self,
        project: &Project,
        file: &LinkedFile,
        encoded: &[u8],
        given: &[String],
        progress: &dyn Progress,
    ) -> Result<Value> {
        let scores = file.score(FileQuestion::Theorems(&[]), given, progress)?;
        let root = project.workspace.root.as_deref().unwrap_or(Path::new(""));
        let folder = (!self.model.is_empty()).then(|| root.join(&self.model));
        let model =
            Predictor::open(project, ModelChoice { folder, provider: self.provider }, progress)?;
        let predict = |subject| -> Result<Value> {
            let prediction = file.predict(subject, given, &*model, progress)?;
            let mut reply = json!(prediction);
            reply["percentile"] = json!(scores.population.percentile(prediction.interestingness));
            Ok(reply)
        };
        let mut reply = json!(scores);
        reply["prediction"] = match &self.subject {
            Subject::Statement(text) => predict(PredictionSubject::Statement { text, encoded })?,
            Subject::Theorem(name) => predict(PredictionSubject::Theorem(name))?,
            Subject::Findings(findings, top) => {
                let Ranking { best, known, more } = file.rank(findings, *top, &*model, progress)?;
                let unranked = json!({ "known": known, "more": more });
                json!({ "best": best, "unranked": unranked, "warnings": model.warnings() })
            }
        };
        Ok(reply)
    }
}
