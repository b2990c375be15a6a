//! Predicts V for a statement with no proof, from the theorems that are known before it.

mod features;
mod forecast;
mod known;
mod likeness;
mod neighbours;
mod subjects;

pub use features::{COST, COUNTS, Case, Outlook, PAIR, Premise, Row, SIMILARITY, SUMMARY};
pub use forecast::{Conjecture, Forecast, Nearest, Question};
pub use known::{Known, is_finished};
pub use neighbours::{NEIGHBOURS, Neighbourhood, shares};

use crate::error::{Error, Result};
use crate::library::{Library, Node};
use crate::statements::{Reading, Shelf, Statement};

/// ln(1 + count), the scale on which the model reads counts and is judged.
pub fn log(count: u32) -> f32 {
    (count as f32).ln_1p()
}

/// A statement whose V is to be predicted. It holds nothing of a proof.
pub struct Target<'a> {
    statement: Statement<'a>,
    mentions: &'a [Node],
    reading: Reading,
    /// Whether it stands in a file, so that the theorems right above it may be about the same.
    in_file: bool,
}

impl<'a> Target<'a> {
    fn new(
        library: &Library,
        statement: Statement<'a>,
        mentions: &'a [Node],
        in_file: bool,
    ) -> Self {
        Self { reading: statement.read(library, mentions), statement, mentions, in_file }
    }

    /// The statement of `theorem`, which was fetched.
    pub fn of(shelf: &'a Shelf<'a>, theorem: Node, in_file: bool) -> Result<Self> {
        let library = shelf.library;
        let missing = || Error::Internal(format!("`{}` has no statement", library.name(theorem)));
        let statement = shelf.get(theorem).ok_or_else(missing)?;
        Ok(Self::new(library, statement, library.mentions(theorem), in_file))
    }
}
