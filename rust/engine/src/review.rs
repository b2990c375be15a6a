//! Reviews what a branch does to the theorems of the chosen modules.

use interesting_base::progress::Progress;
use interesting_project::error::Error::NoProject;
use interesting_project::review::{self, Base, Review};
use interesting_scoring::record::Record;

use crate::error::Result;
use crate::snapshot::Snapshot;

/// What to compare the project with.
pub struct ReviewRequest {
    /// The commit, from [`Base::find`].
    pub base: Base,
    /// Whether deprecated theorems are listed too.
    pub deprecated: bool,
}

impl Snapshot {
    /// The theorems that differ from the base, and the findings about them.
    pub fn review(
        &self,
        request: ReviewRequest,
        progress: &dyn Progress,
    ) -> Result<Review<Record<'_>>> {
        let root = self.project().workspace.root.as_ref().ok_or(NoProject)?;
        Ok(review::review(self.project(), root, request.base, request.deprecated, progress)?)
    }
}
