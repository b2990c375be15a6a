//! Decodes a command's query and its file, and puts the question to the engine.

use interesting_base::progress::Progress;
use interesting_engine::found_proof::FoundProof;
use interesting_engine::open_file::{
    EncodedFile, FileQuestion, LinkedFile, OpenFile, PredictionSubject,
};
use interesting_project::Project;
use interesting_scoring::facts::Premises;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::imports::Imports;
use crate::jobs::Job;
use crate::predictor::ModelOptions;
use crate::search::Search;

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
    Tree { root: String, unfolded: Vec<String> },
    Predict(PredictQuestion),
    Proof(FoundProof),
    Search(Box<Search>),
}

#[derive(Deserialize)]
struct PredictQuestion {
    subject: Subject,
    predictor: ModelOptions,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    /// The text of a statement. Its encoding ends the message.
    Statement(String),
    /// The name of a theorem.
    Theorem(String),
}

impl Query {
    /// Answers the question. `body` holds the file's constants, citations and text, and for a
    /// prediction or a search, the statements of its theorems, and any that is asked about.
    pub fn answer(&self, body: &[u8], progress: &Job) -> Result<Value> {
        let is_prediction = matches!(self.question, Question::Predict(_) | Question::Search(_));
        let EncodedFile { facts, statements, rest: asked } =
            EncodedFile::decode(body, is_prediction)?;
        let snapshot = self.imports.load(self.premises, progress)?;
        let Imports { direct: imports, needed, .. } = &self.imports;
        let file = OpenFile { module: &self.module, imports, needed, facts, statements };
        let (project, file) = (snapshot.project(), snapshot.link_file(file, progress)?);
        let question = match &self.question {
            Question::File => FileQuestion::File,
            Question::Theorems(names) => FileQuestion::Theorems(names),
            Question::Explain(name) => FileQuestion::Explain(name),
            Question::Tree { root, unfolded } => FileQuestion::Tree { root, unfolded },
            Question::Predict(question) => {
                return question.answer(project, &file, asked, &self.given, progress);
            }
            Question::Proof(proof) => {
                return Ok(json!(file.view().score_proof(proof, &self.given)?));
            }
            Question::Search(search) => return search.answer(project, &file, progress),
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
        let subject = match &self.subject {
            Subject::Statement(text) => PredictionSubject::Statement { text, encoded },
            Subject::Theorem(name) => PredictionSubject::Theorem(name),
        };
        let model = self.predictor.open(project, progress)?;
        let prediction = file.predict(subject, given, &*model, progress)?;
        let percentile = scores.population.percentile(prediction.interestingness);
        let mut reply = json!(scores);
        reply["prediction"] = json!(prediction);
        reply["prediction"]["percentile"] = json!(percentile);
        Ok(reply)
    }
}
