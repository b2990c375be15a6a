//! The text of declarations, for the two JSON Lines formats: labelled rows and premise sets.

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::library::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::error::Result;

/// The version of the formats of labelled rows and of premise sets.
pub const SCHEMA: u32 = 1;

/// A declaration's name and text, as written to JSON.
#[derive(Serialize)]
pub struct NamedText<'a> {
    pub name: &'a str,
    /// The source after the name, without the proof.
    pub text: &'a str,
    /// The source of the proof, if that is asked for and there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<&'a str>,
}

/// The text of each of `wanted`: the source, or failing that, the printed form.
pub fn read_texts(
    project: &Project,
    wanted: FxHashSet<Node>,
    progress: &dyn Progress,
) -> Result<FxHashMap<Node, String>> {
    let wanted = Vec::from_iter(wanted);
    let mut texts = project.source_texts(&wanted)?;
    let unwritten = Vec::from_iter(wanted.into_iter().filter(|node| !texts.contains_key(node)));
    texts.extend(project.printed_texts(&unwritten, progress)?);
    Ok(texts)
}
