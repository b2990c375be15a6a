//! The choice between cited premises and those of the proof term.

/// Where the premises of a theorem come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Premises {
    /// The theorems that the proof's source names.
    Cited,
    /// The theorems in the proof term, including those that tactics found.
    Term,
}

impl Premises {
    /// The variant's name in options, requests and file names.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cited => "cited",
            Self::Term => "term",
        }
    }
}
