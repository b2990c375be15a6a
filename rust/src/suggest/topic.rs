//! From a topic to what a search can be about: the library's definitions, and a model's new ones.

use serde::Serialize;

use super::{Background, CHECKING, Finding};
use crate::chat::{Client, Failure};
use crate::error::{Error, Result};
use crate::library::Node;
use crate::project::{Loaded, Workers};
use crate::source::statement_length;
use crate::watch::Watch;

/// How many of the library's functions a search is about, and how many theorems a model is shown.
const FUNCTIONS: usize = 4;
const PREMISES: usize = 20;

/// A model's definition that Lean has accepted.
#[derive(Serialize)]
pub struct Definition {
    /// Its name.
    pub name: String,
    /// The whole command.
    pub text: String,
    #[serde(skip)]
    mentions: Vec<String>,
}

/// What there is on a topic.
#[derive(Default)]
pub struct Topic {
    /// The library's functions.
    pub subjects: Vec<Node>,
    /// The new definitions, each after those that it uses.
    pub definitions: Vec<Definition>,
    /// The names of those that are functions.
    pub functions: Vec<String>,
    /// The model's statements, which are not vetted yet.
    pub statements: Vec<String>,
    /// What the user should know.
    pub notes: Vec<String>,
}

impl Topic {
    /// Takes the first functions among the definitions `nearest` to `text`, and asks `client` for more.
    pub fn new(
        (text, seed): (&str, u32),
        (loaded, nearest): (&Loaded, &[Node]),
        (workers, client): (&Workers, Option<&Client>),
        watch: &dyn Watch,
    ) -> Result<Self> {
        let (library, scope) = (loaded.library, loaded.scope());
        let brief = workers
            .brief(&Vec::from_iter(nearest.iter().map(|&n| library.full_name(n))), FUNCTIONS)?;
        let subjects =
            brief.functions.iter().map(|name| scope.find(name)).collect::<Result<_>>()?;
        let mut this = Self { subjects, ..Self::default() };
        let Some(client) = client else { return Ok(this) };

        watch.stage("Asking the language model", 0);
        let known = Background::of(library, &loaded.all, &this.subjects).closest(PREMISES);
        let premises = workers.brief(&known, 0)?.premises;
        match client.invent(text, (&brief.definitions, &premises), seed.into(), watch) {
            Ok(invention) => {
                this.statements = invention.statements;
                invention
                    .definitions
                    .into_iter()
                    .try_for_each(|text| this.define(workers, text))?;
            }
            Err(Failure::Cancelled) => return Err(Error::Cancelled),
            Err(why) => this.notes.push(format!("the language model: {why}")),
        }
        Ok(this)
    }

    /// Each is checked by a job of its own, so that one which ends its worker costs no other.
    fn define(&mut self, workers: &Workers, text: String) -> Result<()> {
        let texts = Vec::from_iter(self.definitions.iter().map(|d| &*d.text).chain([&*text]));
        match workers.define(&texts, CHECKING)? {
            Ok(defined) => {
                self.functions.extend(defined.function.then(|| defined.name.clone()));
                self.definitions.push(Definition {
                    name: defined.name,
                    text,
                    mentions: defined.mentions,
                });
            }
            Err(refusal) => {
                let [start, why] =
                    [&text, &refusal.detail].map(|text| text.lines().next().unwrap_or_default());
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
