//! Writes a file so that a reader sees all of it or none.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// What the name of a half-written file starts with.
pub const TEMPORARY: &str = ".tmp";

/// Puts a file that `fill` has written in the place of `path`, whose folder is made if need be.
pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // `File::create_new` leaves the permissions to the umask, so other users can share the file.
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder, |path| File::create_new(path))?;
    fill(file.as_file_mut())?;
    Ok(file.persist(path)?)
}
