//! Decodes what Lean says of a file that is not built.

use interesting_base::error::internal;
use interesting_scoring::facts::{self, Facts, Text, text_key, wire};
use interesting_scoring::source::Splitter;

use crate::error::Result;

/// A file's declarations, as Lean has sent them.
pub struct EncodedFile<'a> {
    /// The declarations.
    pub facts: Facts<'static>,
    /// The encoded statements of the theorems, if they were sent.
    pub statements: &'a [u8],
    /// What follows in the message.
    pub rest: &'a [u8],
}

impl<'a> EncodedFile<'a> {
    /// Reads the file's constants, citations and text, and if it `has_statements`, those too.
    pub fn decode(bytes: &'a [u8], has_statements: bool) -> Result<Self> {
        let (constants, citations, source, statements, rest) = wire::decode(bytes, |r| {
            let citation = |r: &mut wire::Reader| Some((r.position()?, text_key(r.text()?)));
            let (constants, citations, source) = (r.extracted()?, r.list(citation)?, r.text()?);
            let statements = if has_statements { r.records::<1>()?.as_flattened() } else { &[] };
            Some((constants, citations, source, statements, r.rest()))
        })?;
        let facts = facts::assemble(constants, &Text::Source(&Splitter::new(source)), citations)
            .ok_or_else(|| internal("a declaration lies outside the open file"))?;
        Ok(Self { facts, statements, rest })
    }
}
