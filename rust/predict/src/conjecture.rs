//! A statement that Lean has elaborated, and that is not in the library.

use interesting_base::error::internal;
use interesting_scoring::facts::wire;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::lookup::Scope;
use interesting_scoring::source::statement_length;
use interesting_scoring::statements::Statements;

use crate::error::Result;
use crate::features::Target;

/// An elaborated statement.
pub struct Conjecture {
    statements: Statements,
    /// The definitions that the statement mentions.
    pub mentions: Vec<Node>,
}

impl Conjecture {
    /// The S of `theorem name : text`.
    pub fn length(text: &str) -> u32 {
        statement_length(&format!(": {text}"))
    }

    /// Decodes a statement that was elaborated in `scope`.
    pub fn decode(scope: &Scope, bytes: &[u8]) -> Result<Self> {
        let library = scope.library;
        let resolve = |key| library.find(key).find(|&node| scope.contains(node));
        let (keys, rest) = wire::decode(bytes, |r| Some((r.list(wire::Reader::key)?, r.rest())))?;
        let mut mentions = Vec::from_iter(keys.into_iter().filter_map(resolve));
        mentions.retain(|&node| library.declaration(node).role.is_vocabulary());
        mentions.sort_unstable();
        mentions.dedup();
        Ok(Self { statements: Statements::decode(rest)?, mentions })
    }

    /// The statement as the target of a prediction. `in_file` is whether it is at the end of a
    /// file, where the theorems just above it may be on its topic.
    pub fn target(&self, library: &Library, in_file: bool) -> Result<Target<'_>> {
        let statement = self.statements.keys().next().and_then(|key| self.statements.get(key));
        let statement = statement.ok_or_else(|| internal("a statement is missing"))?;
        Ok(Target::new(library, statement, &self.mentions, in_file))
    }
}
