//! Has Lean's parser split a statement, which may be pasted as a whole theorem.

use interesting_scoring::source::{declares_theorem, laid_out};
use serde::Deserialize;
use serde_json::json;

use crate::error::{Error, Result};
use crate::workers::Workers;

/// For how many seconds one text is parsed.
pub(crate) const PARSE_SECONDS: u32 = 30;

/// A statement's source text, in the parts of a theorem's signature.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Signature {
    /// The closed proposition.
    #[serde(skip)]
    pub statement: String,
    /// The `open` commands above a theorem.
    pub opens: Vec<String>,
    /// The binders of a theorem, or those of a proposition's leading `∀`.
    pub binders: String,
    /// The proposition after the binders.
    pub conclusion: String,
    /// Whether the statement was written as a theorem, whose proof can use the binders.
    pub is_theorem: bool,
}

impl Signature {
    /// `term`, with the namespaces open that are open for the theorem.
    pub fn opened(&self, term: &str) -> String {
        String::from_iter(self.opens.iter().map(|line| format!("{line} in "))) + term
    }
}

impl Workers<'_> {
    /// The signature of `text`: a proposition, or a theorem whose own proof is ignored.
    pub fn signature(&self, text: &str) -> Result<Signature> {
        let text = laid_out(text);
        let parts = match self.run("split", json!({ "text": text }), PARSE_SECONDS) {
            // Whatever reads the text next says what is wrong with it.
            Err(Error::Stopped(_)) => {
                Signature { conclusion: text.clone(), ..Signature::default() }
            }
            parts => parts?,
        };
        let statement = match &parts {
            Signature { is_theorem: false, .. } => text,
            Signature { binders, conclusion, .. } if binders.is_empty() => conclusion.clone(),
            Signature { binders, conclusion, .. } => format!("∀ {binders}, {conclusion}"),
        };
        Ok(Signature { statement: parts.opened(&statement), ..parts })
    }

    /// `text` if it is a proposition, or else the closed statement of the theorem that it is.
    pub fn proposition(&self, text: &str) -> Result<String> {
        Ok(if declares_theorem(text) { self.signature(text)?.statement } else { text.into() })
    }
}
