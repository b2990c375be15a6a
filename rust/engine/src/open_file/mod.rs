//! Requests about a file that is not built, such as one that is open in an editor. The file is
//! linked over the snapshot of its imports for each request.

mod encoded;
mod linked;
mod predict;
mod score;
mod unsaved;

pub use encoded::EncodedFile;
pub use linked::{LinkedFile, OpenFile};
pub use predict::PredictionSubject;
pub use score::{Description, FileQuestion, FileRecord, FileScores};
pub use unsaved::UnsavedFile;
