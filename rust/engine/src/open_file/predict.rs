//! Predicts V in an open file: for a statement, for a theorem whose proof is unfinished, or for
//! the conjectures that a search has found.

use interesting_base::progress::Progress;
use interesting_predict::estimator::Estimator;
use interesting_predict::features::{KnownTheorems, Target};
use interesting_predict::{Conjecture, LibraryContext, Prediction, PredictionInput, Statement};
use interesting_project::programs::Extractor;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::statements::StatementStore;
use interesting_search::{Finding, Ranking, rank};
use rustc_hash::FxHashSet;

use super::linked::LinkedFile;
use crate::error::Result;

/// What to predict V for.
pub enum PredictionSubject<'a> {
    /// A statement at the end of the file.
    Statement {
        /// The statement's source text.
        text: &'a str,
        /// The elaborated statement, for [`Conjecture::decode`].
        encoded: &'a [u8],
    },
    /// The theorem with this name, as if it had no proof.
    Theorem(&'a str),
}

impl LinkedFile<'_> {
    /// The prediction of `model` for `subject`, with the declarations named `given` at no cost.
    pub fn predict(
        &self,
        subject: PredictionSubject,
        given: &[String],
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Prediction> {
        let (library, scope, [file]) = (&self.library, self.scope(), self.id);
        let given = scope.find_all(given)?;
        let (context, conjecture);
        let statement = match subject {
            PredictionSubject::Statement { text, encoded } => {
                context = self.context_at(file, library.nodes(file).end);
                conjecture = Conjecture::decode(&scope, encoded)?;
                Statement {
                    target: conjecture.target(library, true)?,
                    length: Conjecture::length(text),
                }
            }
            PredictionSubject::Theorem(name) => {
                let node = library.original(scope.subject(name)?);
                context = self.context_at(library.module_of(node), node);
                context.store.fetch([node], progress)?;
                let length = library.declaration(node).statement_length;
                Statement { target: Target::of(&context.store, node, true)?, length }
            }
        };
        let input =
            PredictionInput::new(&context, &statement, &given, Library::full_name, progress)?;
        Ok(input.predict(model, progress)?)
    }

    /// Ranks the `findings` of a search at the end of the file, and lists the `top` of them.
    pub fn rank(
        &self,
        findings: &[Finding],
        top: usize,
        model: &dyn Estimator,
        progress: &dyn Progress,
    ) -> Result<Ranking> {
        let context = self.context_at(self.id[0], self.library.nodes(self.id[0]).end);
        Ok(rank(&context, model, findings, top, progress)?)
    }

    /// What a statement can see in `module`, just before the constant `end`.
    fn context_at(&self, module: ModuleId, end: Node) -> LibraryContext<'_> {
        let mut known = if [module] == self.id {
            let tally = self.imports.tally(self.project.library());
            KnownTheorems::after(&self.library, module, tally.clone())
        } else {
            let counted: FxHashSet<_> = self.counted.iter().collect();
            KnownTheorems::start_of(&self.library, module, |id| counted.contains(&id))
        };
        known.read_to(end);
        // These processes end with the request, so that an idle editor keeps none.
        let extractor = Extractor::new(&self.project.installation, &self.project.workspace);
        let (project, own) = (self.project, self.statements);
        let store =
            StatementStore::new(&self.library, move |id, progress| match project.find_module(id) {
                Some(_) => project.statements(id, &extractor, progress),
                None => Ok(own.into()),
            });
        LibraryContext { scope: self.scope(), known, store }
    }
}
