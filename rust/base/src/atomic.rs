//! Replaces a file so that a reader sees the whole old one or the whole new one.
//!
//! The content is first written to a file that has no name, which the system deletes if the process
//! is killed. It has a temporary name only between being complete and being renamed.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

/// How the name of a file starts while it waits to be renamed.
pub const TEMPORARY_PREFIX: &str = ".interesting-tmp";

/// Replaces whatever is at `path` by a file that `fill` writes, and returns that file. Missing
/// folders are created. For a path that a user chose, use [`crate::output_file::write`].
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
    let mut file = unnamed_file_beside(path)?;
    fill(&mut file)?;
    rename_to(file, path, |_| Ok(()))
}

/// Replaces whatever is at `to` by a copy of the file `from`, with its permissions.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut file) = (File::open(from)?, unnamed_file_beside(to)?);
    let permissions = original.metadata()?.permissions();
    io::copy(&mut original, &mut file)?;
    rename_to(file, to, |file| file.set_permissions(permissions.clone())).map(drop)
}

/// An empty file without a name, in the folder of `path`. Missing folders are created.
pub(crate) fn unnamed_file_beside(path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    tempfile::tempfile_in(folder_of(path))
}

/// Gives the unnamed `file` the name `path`, in one step. `set_access` sets its permissions before
/// anyone can open it.
pub(crate) fn rename_to(
    mut file: File,
    path: &Path,
    set_access: impl Fn(&File) -> io::Result<()>,
) -> io::Result<File> {
    set_access(&file)?;
    let mut names = tempfile::Builder::new();
    names.prefix(TEMPORARY_PREFIX);
    // The lock tells `remove_abandoned` that the writer is alive. Not every file system has locks.
    let _ = file.try_lock();
    let named = match names.make_in(folder_of(path), |name| link(&file, name)) {
        Ok(name) => NamedTempFile::from_parts(file, name.into_temp_path()),
        Err(_) => {
            let mut copy = names.make_in(folder_of(path), |name| File::create_new(name))?;
            let _ = copy.as_file().try_lock();
            set_access(copy.as_file())?;
            file.rewind()?;
            io::copy(&mut file, copy.as_file_mut())?;
            copy
        }
    };
    let file = named.persist(path)?;
    let _ = file.unlock();
    Ok(file)
}

/// Deletes the temporary files that killed processes left beside `path`.
pub(crate) fn remove_abandoned(path: &Path) {
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            // The next write tries again.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
