//! The statement that a prediction is about.

use interesting_base::error::internal;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::statements::{Statement, StatementFeatures, StatementStore};

use crate::error::Result;

/// A statement whose V is to be predicted. It holds no information about a proof.
pub struct Target<'a> {
    pub(super) statement: Statement<'a>,
    pub(crate) mentions: &'a [Node],
    pub(super) features: StatementFeatures,
    /// Whether the statement is in a file, where the theorems just above it may be on its topic.
    pub(super) in_file: bool,
}

impl<'a> Target<'a> {
    pub(crate) fn new(
        library: &Library,
        statement: Statement<'a>,
        mentions: &'a [Node],
        in_file: bool,
    ) -> Self {
        Self { features: statement.features(library, mentions), statement, mentions, in_file }
    }

    /// The target for the statement of `theorem`, which must have been fetched.
    pub fn of(store: &'a StatementStore<'a>, theorem: Node, in_file: bool) -> Result<Self> {
        let library = store.library;
        let missing = || internal(format!("`{}` has no statement", library.name(theorem)));
        let statement = store.get(theorem).ok_or_else(missing)?;
        Ok(Self::new(library, statement, library.mentions(theorem), in_file))
    }
}
