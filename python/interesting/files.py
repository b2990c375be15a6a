"""Writes files, and keeps what the user set up there: links, permissions and pipes."""

import contextlib
import os
import stat
import tempfile
from collections.abc import Iterable
from pathlib import Path


def existing_files(folder: Path, names: Iterable[str]) -> list[str]:
    """Those of `names` that are taken in `folder`. A broken link counts too."""
    return [name for name in names if os.path.lexists(folder / name)]


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Writes `files` into `folder`, in order. None changes until all are complete on disk.

    A regular file is replaced atomically, and keeps its permissions. A symbolic link stays, and its
    target is replaced. A FIFO, a device or a file with several hard links is written in place.
    """
    with contextlib.ExitStack() as stack:
        staged: dict[str, tuple[Path, Path]] = {}
        for name, content in files.items():
            target = Path(os.path.realpath(folder / name))
            try:
                old = target.stat()
            except FileNotFoundError:
                old = None
            if old and (not stat.S_ISREG(old.st_mode) or old.st_nlink > 1):
                continue
            # A rename cannot cross file systems, so each file is staged beside its target.
            staging = tempfile.TemporaryDirectory(prefix=".interesting-tmp", dir=target.parent)
            new = Path(stack.enter_context(staging), name)
            new.write_bytes(content)
            if old:
                copy_access(old, new)
            staged[name] = new, target
        for name, content in files.items():
            if name in staged:
                os.replace(*staged[name])
            else:
                (folder / name).write_bytes(content)


def copy_access(old: os.stat_result, path: Path) -> None:
    """Gives `path` the permissions of `old`, and its owner and group where that is allowed."""
    if hasattr(os, "chown"):
        # Only root may keep another user as the owner. Others may still keep the group.
        for owner, group in [(-1, old.st_gid), (old.st_uid, -1)]:
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    path.chmod(stat.S_IMODE(old.st_mode))
