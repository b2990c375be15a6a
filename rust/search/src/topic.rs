//! Turns a topic in prose into subjects: the library's definitions, and a language model's new ones.

use interesting_base::error::Error::Cancelled;
use interesting_project::Project;
use interesting_scoring::library::Node;
use interesting_scoring::source::statement_length;
use serde::Serialize;

use crate::background::Background;
use crate::error::Result;
use crate::language_model::{Excerpt, LanguageModel, ModelError};
use crate::proofs::VERIFY_SECONDS;
use crate::report::Finding;
use crate::workers::Workers;

/// How many of the library's functions a search on a topic is about.
const MAX_FUNCTIONS: usize = 4;

/// How many theorems a language model is shown.
const THEOREMS_SHOWN: usize = 20;

/// A topic that a user asked about.
pub struct TopicQuery<'a> {
    /// The topic in prose.
    pub text: &'a str,
    /// The library's definitions that are nearest to the text, best first.
    pub nearest: &'a [Node],
    /// The seed for the language model.
    pub seed: u32,
}

/// A model's definition that Lean has accepted.
#[derive(Serialize)]
pub struct Definition {
    /// The defined name.
    pub name: String,
    /// The whole command.
    pub text: String,
    #[serde(skip)]
    mentions: Vec<String>,
}

/// The subjects of a search, and what a language model has added to them.
#[derive(Default)]
pub struct Topic {
    /// The subjects that are in the library.
    pub subjects: Vec<Node>,
    /// The new definitions, each after those that it uses.
    pub definitions: Vec<Definition>,
    /// The names of the new definitions that are functions.
    pub functions: Vec<String>,
    /// The model's statements, which are not screened yet.
    pub statements: Vec<String>,
    /// What the user should know.
    pub notes: Vec<String>,
}

impl Topic {
    /// A search about `subjects`, with nothing from a language model.
    pub fn about(subjects: Vec<Node>) -> Self {
        Self { subjects, ..Self::default() }
    }

    /// Takes the first functions among those nearest to `query`, and asks `model` for more.
    pub fn new(
        query: TopicQuery,
        project: &Project,
        workers: &Workers,
        model: Option<&dyn LanguageModel>,
    ) -> Result<Self> {
        let library = project.library();
        let nearest = Vec::from_iter(query.nearest.iter().map(|&node| library.full_name(node)));
        let context = workers.prompt_context(&nearest, MAX_FUNCTIONS)?;
        let mut topic = Self::about(project.scope().find_all(&context.functions)?);
        let Some(model) = model else { return Ok(topic) };

        workers.progress.stage("Asking the language model", 0);
        let background = Background::of(library, &project.all, project.users(), &topic.subjects);
        let premises = workers.prompt_context(&background.closest(THEOREMS_SHOWN), 0)?.premises;
        let shown = Excerpt { definitions: &context.definitions, premises: &premises };
        match model.invent(query.text, shown, query.seed.into(), workers.progress) {
            Ok(invention) => {
                topic.statements = invention.statements;
                for text in invention.definitions {
                    topic.define(workers, text)?;
                }
            }
            Err(ModelError::Cancelled) => return Err(Cancelled.into()),
            Err(why) => topic.notes.push(format!("the language model: {why}")),
        }
        Ok(topic)
    }

    /// Adds the definition `text`, if Lean accepts it. Each has a job of its own, so that one which
    /// crashes its worker costs no other.
    fn define(&mut self, workers: &Workers, text: String) -> Result<()> {
        let texts = Vec::from_iter(self.definitions.iter().map(|d| &*d.text).chain([&*text]));
        match workers.define(&texts, VERIFY_SECONDS)? {
            Ok(defined) => {
                self.functions.extend(defined.function.then(|| defined.name.clone()));
                self.definitions.push(Definition {
                    name: defined.name,
                    text,
                    mentions: defined.mentions,
                });
            }
            Err(rejection) => {
                let [start, why] =
                    [&text, &rejection.detail].map(|text| text.lines().next().unwrap_or_default());
                self.notes.push(format!("the model's `{start:.60}` was refused: {why}"));
            }
        }
        Ok(())
    }

    /// What the new definitions under `finding` add to its L.
    pub fn vocabulary_length(&self, finding: &Finding) -> u32 {
        let (mut used, mut length) = (Vec::from_iter(&finding.functions), 0);
        for Definition { name, text, mentions } in self.definitions.iter().rev() {
            if used.contains(&name) {
                let rest =
                    text.rsplit_once(&format!("def {name}")).map_or(&**text, |parts| parts.1);
                length += statement_length(rest);
                used.extend(mentions);
            }
        }
        length
    }
}
