//! Lays the open file over its imports, and scores what a command asks about.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::imports::{Imports, is_ours};
use super::prediction::{Place, Request};
use super::search::Search;
use crate::error::{Error, Result};
use crate::facts::{self, Premises, Role, Text, text_key, wire};
use crate::library::{Library, ModuleId, Node, Revision, Unlinked, link};
use crate::links;
use crate::lookup::Scope;
use crate::project::Session;
use crate::project::name::display;
use crate::record::{Marks, Record};
use crate::scores::{self, Column, Given, Population, Step};
use crate::suggest::Background;
use crate::watch::Watch;

/// A question from a Lean file.
#[derive(Deserialize)]
pub struct Query {
    /// The open file's module.
    module: String,
    imports: Imports,
    premises: Premises,
    given: Vec<String>,
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    /// The theorems of the open file, best first.
    File,
    /// These theorems.
    Theorems(Vec<String>),
    /// This theorem or definition, and its vocabulary.
    Explain(String),
    /// This theorem, if it is one, and the premises of it and of those unfolded under it.
    Tree { root: String, unfolded: Vec<String> },
    /// A prediction.
    Predict(Request),
    /// The theorems that a search about these starts from, or if there are none, about the file.
    Background(Vec<String>),
    /// A search about the same in a worker, with the statements of a language model.
    Search(Vec<String>, Search),
}

impl Query {
    /// Answers the question about `file`: its constants, its citations and its text.
    pub fn answer(&self, file: &[u8], watch: &dyn Watch) -> Result<Value> {
        let (extracted, citations, source, statements) = wire::decode(file, |r| {
            let citation = |r: &mut wire::Reader| Some((r.position()?, text_key(r.text()?)));
            Some((r.extracted()?, r.list(citation)?, r.text()?, r.rest()))
        })?;
        let facts = facts::assemble(extracted, &Text::Source(source), citations)
            .ok_or_else(|| Error::Internal("a declaration lies outside the open file".into()))?;

        let imported = self.imports.load(self.premises, watch)?;
        let mut library = imported.session.library()?;
        let direct = imported.ids(&self.imports.direct);
        let imports = [&direct[..], &imported.ids(&self.imports.needed)].concat();
        let (current, file) =
            (imported.session.current(&library), library.module_count() as ModuleId);
        let unlinked =
            Unlinked { path: &self.module, revision: Revision::default(), imports, facts };
        link(&mut library, &current, &[unlinked], self.premises, watch)?;

        let mut loaded = library.closure_within(&direct, |module| !is_ours(library.path(module)));
        loaded.push(file);
        let scope =
            Scope { library: &library, loaded: &library.closure(&[file]), preferred: &[file] };
        let given: Vec<_> =
            self.given.iter().map(|name| scope.find(name)).collect::<Result<_>>()?;
        if let Question::Background(names) | Question::Search(names, _) = &self.question {
            let mut subjects: Vec<_> =
                names.iter().map(|name| scope.subject(name)).collect::<Result<_>>()?;
            let is_defined = |&node: &Node| library.declaration(node).role == Role::DEFINITION;
            subjects.extend(library.nodes(file).filter(|n| names.is_empty() && is_defined(n)));
            let background = Background::of(&library, &loaded, &subjects);
            let Question::Search(_, search) = &self.question else { return Ok(json!(background)) };
            let place = (self.imports.bin.as_path(), &imported.workspace);
            return search.answer(place, background, !names.is_empty(), watch);
        }
        let population =
            Population::unconditional(&library, &scores::theorems(&library, &loaded, false));
        let mut answer =
            self.ask(&scope, &imported.session, &loaded, (&given, &population), watch)?;
        if let Question::Predict(request) = &self.question {
            let place =
                Place { imported: &imported, bin: &self.imports.bin, scope, loaded: &loaded };
            answer["prediction"] =
                request.answer(&place, statements, (&given, &population), watch)?;
        }
        answer["warnings"] = json!(imported.session.warnings);
        Ok(answer)
    }

    fn ask(
        &self,
        scope: &Scope,
        session: &Session,
        loaded: &[ModuleId],
        (given, population): (&[Node], &Population),
        watch: &dyn Watch,
    ) -> Result<Value> {
        let (library, file) = (scope.library, scope.preferred[0]);
        let given_names: Vec<_> = given.iter().map(|&node| library.full_name(node)).collect();
        let given = Given::new(library, given);
        let is_theorem = |node: &Node| library.declaration(*node).role.is_scored();
        let mut explained = None;
        let theorems = match &self.question {
            Question::Predict(_) | Question::Background(_) | Question::Search(..) => Vec::new(),
            Question::File => scores::theorems(library, &[file], false),
            Question::Theorems(names) => {
                let theorem = |name: &String| {
                    Some(scope.subject(name)?)
                        .filter(is_theorem)
                        .ok_or(Error::NoTheorem(name.clone()))
                };
                names.iter().map(theorem).collect::<Result<_>>()?
            }
            Question::Explain(name) => {
                Vec::from_iter(Some(*explained.insert(scope.subject(name)?)).filter(is_theorem))
            }
            Question::Tree { root, unfolded } => {
                let root = Some(scope.subject(root)?).filter(is_theorem);
                // An edit may have taken away a theorem that was unfolded.
                let unfolded = unfolded.iter().filter_map(|name| root.and(scope.find(name).ok()));
                let open = root.into_iter().chain(unfolded);
                let premises = open.flat_map(|node| library.premises(library.original(node)));
                root.into_iter().chain(premises.copied()).collect()
            }
        };
        let mut scored = scores::score(library, loaded, &given, &theorems, watch)?;
        if matches!(self.question, Question::File) {
            scores::rank(library, &mut scored, Column::Interestingness);
        }
        let sources = session.modules.iter().filter_map(|m| Some((m.id, m.files.source.as_ref()?)));
        let sources: FxHashMap<_, _> = sources.collect();
        let record = |score: &scores::Score| {
            let id = library.module_of(score.node);
            let (module, address) =
                (display(library.path(id)), sources.get(&id).map(|p| links::file(p)));
            let place = (module.as_str(), address.as_deref());
            let mut record =
                json!(Record::new(library, Library::full_name, place, score, population));
            record["in_open_file"] = json!(id == file);
            record
        };
        let description = |node| {
            let steps = scores::vocabulary(library, &given, node);
            let (own, others): (Vec<Step>, _) = steps.iter().partition(|step| step.node == node);
            let sum = |steps: &[Step]| steps.iter().map(|step| step.cost).sum::<u32>();
            let others = others.iter().map(|step| (library.full_name(step.node), step.cost));
            json!({
                "name": library.full_name(node),
                "marks": Marks::of(library, node),
                "statement_length": sum(&own),
                "description_length": sum(&steps),
                "vocabulary": Vec::from_iter(others),
            })
        };
        Ok(json!({
            "population": population.size(),
            "histogram": population.histogram(),
            "given": given_names,
            "theorems": Vec::from_iter(scored.iter().map(record)),
            "description": explained.map(description),
        }))
    }
}
