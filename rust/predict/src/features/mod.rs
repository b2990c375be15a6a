//! The numbers that describe a statement and the known theorems that resemble it.

mod features;
mod known;
mod likeness;
mod neighbours;
mod subjects;

pub use features::{COST, COUNTS, Case, PAIR, Premise, Row, SIMILARITY, SUMMARY, TargetFeatures};
pub use known::{KnownTheorems, is_finished};
pub use neighbours::{NEIGHBOURS, Neighbourhood, shares};

use interesting_base::error::internal;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::statements::{Statement, StatementFeatures, StatementStore};

use crate::error::Result;

/// ln(1 + count), the scale on which the model reads counts and is judged.
pub fn log(count: u32) -> f32 {
    (count as f32).ln_1p()
}

/// A statement whose V is to be predicted. It holds nothing of a proof.
pub struct Target<'a> {
    statement: Statement<'a>,
    pub(crate) mentions: &'a [Node],
    reading: StatementFeatures,
    /// Whether it stands in a file, so that the theorems right above it may be about the same.
    in_file: bool,
}

impl<'a> Target<'a> {
    pub(crate) fn new(
        library: &Library,
        statement: Statement<'a>,
        mentions: &'a [Node],
        in_file: bool,
    ) -> Self {
        Self { reading: statement.features(library, mentions), statement, mentions, in_file }
    }

    /// The statement of `theorem`, which was fetched.
    pub fn of(store: &'a StatementStore<'a>, theorem: Node, in_file: bool) -> Result<Self> {
        let library = store.library;
        let missing = || internal(format!("`{}` has no statement", library.name(theorem)));
        let statement = store.get(theorem).ok_or_else(missing)?;
        Ok(Self::new(library, statement, library.mentions(theorem), in_file))
    }
}
