//! Writes to a path that a user chose, and keeps what they set up there: links, permissions, pipes.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::atomic;

/// Linux gives up after this many symbolic links too.
const MAX_LINKS: usize = 40;

/// Has `fill` write the content of `path`.
///
/// A regular file changes only once `fill` has succeeded, and keeps its permissions and its links.
/// Anything else, such as a FIFO, is written through.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(target) = regular_target(path)? else {
        return buffered(&File::options().append(true).open(path)?, fill);
    };
    atomic::remove_abandoned(&target);
    let file = atomic::unnamed_file_beside(&target)?;
    buffered(&file, fill)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(has_other_names) {
        // A rename would leave the other hard links with the old content.
        return overwrite(&target, file);
    }
    file.sync_data()?;
    let keep_access = |file: &File| old.as_ref().map_or(Ok(()), |old| copy_access(old, file));
    atomic::rename_to(file, &target, keep_access).map(drop)
}

/// The regular file that [`write`] would replace or create for `path`, after following symbolic
/// links. `None` if it would write through `path` instead.
pub fn regular_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = path.parent().unwrap_or(&path);
        // These name an open descriptor, as `/dev/stdout` does, whatever is behind it.
        let holds_descriptors = |real: PathBuf| real.starts_with("/proc") || real == *"/dev/fd";
        if folder.canonicalize().is_ok_and(holds_descriptors) {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(entry) if entry.is_symlink() => path = folder.join(fs::read_link(&path)?),
            Ok(entry) => return Ok(entry.is_file().then_some(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Copies `content` into the existing file `target`. That is not atomic, so a complete copy with a
/// name stays beside it until it has succeeded.
fn overwrite(target: &Path, mut content: File) -> io::Result<()> {
    let mut copy_into = |mut file: &File| {
        content.rewind()?;
        io::copy(&mut content, &mut file)?;
        file.sync_data()
    };
    let prefix = target.with_added_extension("complete-");
    let name = prefix.file_name().unwrap_or_default();
    let spare = NamedTempFile::with_prefix_in(name, target.parent().unwrap_or(target))?;
    copy_into(spare.as_file())?;
    let Err(error) = copy_into(&File::create(target)?) else { return Ok(()) };
    let (_, kept) = spare.keep()?;
    Err(io::Error::other(format!("{error}. The whole output is in {}", kept.display())))
}

fn buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    out.flush()
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

fn copy_access(old: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may keep another user as the owner. Others may still keep the group.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}
