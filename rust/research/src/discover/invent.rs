//! The start of a round: invents definitions out of the theory's functions.

use interesting_scoring::source::statement_length;
use interesting_search::error::Error as SearchError;
use interesting_search::workers::{Limits, WorkerFile};
use interesting_search::{Invention, Offer};

use super::contexts::{self, MAX_FUNCTIONS, PremisePool};
use super::run::Definition;
use super::state::Discovery;
use super::theory::Theory;
use crate::error::Result;

/// The cost of a law that a definition was made for: that of a specification.
const LAW_COST: u32 = 2;

/// A round's new definitions, and the laws that they were made for.
#[derive(Default)]
pub struct Inventions {
    pub definitions: Vec<Definition>,
    pub laws: Vec<Offer>,
    /// The functions that the definitions were made of, the theory's own first.
    pub sources: Vec<String>,
}

/// The functions of a random context, those of the library first.
fn draw_functions(discovery: &Discovery) -> Result<Vec<String>> {
    let run = discovery.run();
    let pool = PremisePool::of(discovery.snapshot.project(), &run)?;
    let premises = pool.draw(&run.settings, &mut run.settings.rng(run.rounds.len(), "definitions"));
    let mut functions = contexts::functions(&premises);
    functions.truncate(MAX_FUNCTIONS);
    functions.sort_by_key(|&function| run.definitions().any(|d| d.name == function));
    Ok(functions.into_iter().map(String::from).collect())
}

/// New definitions that are made of the functions of a random context. The first round has none,
/// since the theory's own functions come first.
pub fn invent(discovery: &Discovery) -> Result<Inventions> {
    let (count, mut inventions) = (discovery.options.definitions, Inventions::default());
    if count == 0 || discovery.run().rounds.is_empty() {
        return Ok(inventions);
    }
    discovery.progress.stage("Inventing definitions", 0);
    let file = WorkerFile::new(Theory::of(&discovery.run()).definitions_source());
    let pool = discovery.snapshot.worker_pool(file, Limits::SINGLE);
    let tried = Vec::from_iter(discovery.run().definitions().map(|tried| tried.name.clone()));
    inventions.sources = draw_functions(discovery)?;
    let found = match pool.workers(discovery.progress).invent(&inventions.sources, &tried, count) {
        Err(SearchError::Stopped(why)) => {
            discovery.warn(format!("{why}, so a round has no new definitions."));
            Vec::new()
        }
        found => found?,
    };
    for Invention { name, kind, text, law } in found {
        inventions.laws.extend(law.map(|law| Offer::trusted(law, &kind, LAW_COST)));
        let (declaration, length) = (format!("def {name}{text}"), statement_length(&text));
        inventions.definitions.push(Definition { name, kind, declaration, length, kept: false });
    }
    Ok(inventions)
}
