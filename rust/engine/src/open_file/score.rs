//! Scores theorems as an open file sees them.

use interesting_base::links;
use interesting_base::progress::Progress;
use interesting_scoring::error::Error::NoTheorem;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::module_name::display;
use interesting_scoring::record::{Location, Marks, Record};
use interesting_scoring::scores::{self, Bin, Column, Given, Population, Score, Step};
use serde::Serialize;

use super::linked::LinkedFile;
use crate::error::Result;

/// Which theorems to score.
pub enum FileQuestion<'a> {
    /// Those of the file itself, highest I first.
    File,
    /// Those with these names.
    Theorems(&'a [String]),
    /// This theorem or definition, with the terms of its L.
    Explain(&'a str),
    /// A tree of premises. If `root` is no theorem, the tree is empty.
    Tree {
        /// The theorem at the top, which is scored with its premises.
        root: &'a str,
        /// The theorems below it whose premises are scored too.
        unfolded: &'a [String],
    },
}

/// A theorem's record, with full names, and the URL of its source as `file`.
#[derive(Serialize)]
pub struct FileRecord<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    in_open_file: bool,
}

/// How the L of a declaration adds up.
#[derive(Serialize)]
pub struct Description<'a> {
    name: &'a str,
    marks: Marks,
    statement_length: u32,
    description_length: u32,
    /// Each definition under the declaration, with its S.
    vocabulary: Vec<(&'a str, u32)>,
}

/// The answer to a [`FileQuestion`].
#[derive(Serialize)]
pub struct FileScores<'a> {
    /// The theorems of the file and its imports, which percentiles are taken among.
    #[serde(skip)]
    pub population: Population,
    #[serde(rename = "population")]
    population_size: usize,
    histogram: Vec<Bin>,
    given: Vec<&'a str>,
    theorems: Vec<FileRecord<'a>>,
    description: Option<Description<'a>>,
    warnings: &'a [String],
}

impl LinkedFile<'_> {
    /// Answers `question`, with the declarations named `given` at no cost.
    pub fn score(
        &self,
        question: FileQuestion,
        given: &[String],
        progress: &dyn Progress,
    ) -> Result<FileScores<'_>> {
        let (library, scope) = (&self.library, self.scope());
        let given_nodes = scope.find_all(given)?;
        let given = Given::new(library, &given_nodes);
        let nodes = self.theorems_of(&question)?;
        let mut scored = scores::score_with(library, &self.users, &given, &nodes, progress)?;
        let mut description = None;
        match question {
            FileQuestion::File => scores::rank(library, &mut scored, Column::Interestingness),
            FileQuestion::Explain(name) => {
                description = Some(describe(library, &given, scope.subject(name)?));
            }
            FileQuestion::Theorems(_) | FileQuestion::Tree { .. } => {}
        }
        let own = Population::of_modules(library, &self.id, false);
        let population = self.imports.population.with(&own);
        Ok(FileScores {
            population_size: population.size(),
            histogram: population.histogram(),
            given: given_nodes.iter().map(|&node| library.full_name(node)).collect(),
            theorems: scored.iter().map(|score| self.record(score, &population)).collect(),
            description,
            warnings: &self.project.warnings,
            population,
        })
    }

    fn theorems_of(&self, question: &FileQuestion) -> Result<Vec<Node>> {
        let (library, scope) = (&self.library, self.scope());
        let theorem = |name: &str| -> Result<Option<Node>> {
            Ok(Some(scope.subject(name)?)
                .filter(|&node| library.declaration(node).role.is_scored()))
        };
        match *question {
            FileQuestion::File => Ok(scores::theorems(library, &self.id, false)),
            FileQuestion::Theorems(names) => names
                .iter()
                .map(|name| Ok(theorem(name)?.ok_or(NoTheorem(name.clone()))?))
                .collect(),
            FileQuestion::Explain(name) => Ok(Vec::from_iter(theorem(name)?)),
            FileQuestion::Tree { root, unfolded } => {
                let Some(root) = theorem(root)? else { return Ok(Vec::new()) };
                // An edit may have removed a theorem that was unfolded.
                let unfolded = unfolded.iter().filter_map(|name| scope.find(name).ok());
                let parents = [root].into_iter().chain(unfolded);
                let premises = parents.flat_map(|node| library.premises(library.original(node)));
                Ok([root].into_iter().chain(premises.copied()).collect())
            }
        }
    }

    fn record(&self, score: &Score, population: &Population) -> FileRecord<'_> {
        let (library, id) = (&self.library, self.library.module_of(score.node));
        let source = self.project.find_module(id).and_then(|module| module.files.source.as_ref());
        let location = Location {
            module: display(library.path(id)).into(),
            file: source.map(|path| links::file(path).into()),
        };
        let record = Record::new(library, Library::full_name, location, score, population);
        FileRecord { record, in_open_file: [id] == self.id }
    }
}

fn describe<'a>(library: &'a Library<'a>, given: &Given, node: Node) -> Description<'a> {
    let steps = scores::vocabulary(library, given, node);
    let (own, others): (Vec<Step>, _) = steps.iter().partition(|step| step.node == node);
    let sum = |steps: &[Step]| steps.iter().map(|step| step.cost).sum();
    Description {
        name: library.full_name(node),
        marks: Marks::of(library, node),
        statement_length: sum(&own),
        description_length: sum(&steps),
        vocabulary: others.iter().map(|step| (library.full_name(step.node), step.cost)).collect(),
    }
}
