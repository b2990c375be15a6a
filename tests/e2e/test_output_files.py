"""No verb loses a user's file, and each keeps what the user set up at its output's path."""

import os
import signal
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness.project import PROGRAM, TIMEOUT

NOTES = "1. There are infinitely many twin primes.\n"
PAGE = "<!doctype html>"
WRITERS = [
    ["hardness", "--map"],
    ["report", "--out"],
    ["dataset", "--out"],
    ["dataset", "--premise-sets", "--out"],
    ["evaluate", "--plot"],
]


def hardness(folder, *args, status=0, **options):
    """With no statement to score, `hardness` draws the reference set, and needs no embedder."""
    result = subprocess.run(
        [PROGRAM, "hardness", *args],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
        **options,
    )
    assert result.returncode == status, result.stderr
    return result


@pytest.mark.parametrize("verb", WRITERS, ids=" ".join)
def test_a_file_of_another_kind_is_not_replaced(peano, tmp_path, verb):
    (notes := tmp_path / "notes.md").write_text(NOTES)
    (link := tmp_path / "link.html").symlink_to(notes)
    for path in [notes, link]:
        message = peano.cli(*verb, str(path), status=2).stderr
        assert f"`{verb[-1]}` would replace {path}" in message
    assert notes.read_text() == NOTES


@pytest.mark.parametrize("option", [[], ["--reference"], ["--theorems"]])
def test_an_input_is_not_replaced_under_any_name(tmp_path, option):
    (notes := tmp_path / "notes.html").write_text(NOTES)
    (tmp_path / "soft.html").symlink_to(notes)
    (tmp_path / "hard.html").hardlink_to(notes)
    for name in ["notes.html", "./notes.html", "soft.html", "hard.html"]:
        result = hardness(tmp_path, *option, "notes.html", "--map", name, status=2)
        assert "this command reads" in result.stderr
    with notes.open() as redirected:
        hardness(tmp_path, *option, "-", "--map", "notes.html", status=2, stdin=redirected)
    assert notes.read_text() == NOTES


def test_discover_does_not_replace_a_module_that_it_reads(make):
    source = "def double (n : Nat) := n + n\n"
    project = make({"Discovered.lean": source}, requires="").build()
    result = project.cli("discover", "--out", ".", "--overwrite", status=2)
    assert "this command reads" in result.stderr
    assert (project.root / "Discovered.lean").read_text() == source


def test_an_earlier_output_or_an_empty_file_is_replaced_whatever_its_name(peano, tmp_path):
    (page := tmp_path / "page").touch()
    for _ in range(2):
        hardness(tmp_path, "--map", "page")
        assert page.read_text().startswith(PAGE)
        peano.cli("dataset", "--out", str(tmp_path / "rows.txt"))
    peano.cli("dataset", "--out", str(page), status=2)


def test_a_batch_of_statements_and_a_folder_are_not_replaced(peano, tmp_path):
    (batch := tmp_path / "statements.jsonl").write_text(line := '{"statement": "1 = 1"}\n')
    assert "is not a dataset" in peano.cli("dataset", "--out", str(batch), status=2).stderr
    assert batch.read_text() == line
    assert "is a folder" in peano.cli("report", "--out", str(tmp_path), status=2).stderr


def test_links_and_permissions_are_kept(tmp_path):
    (tmp_path / "site").mkdir()
    (target := tmp_path / "site/map.html").write_text("old")
    target.chmod(0o600)
    (link := tmp_path / "link.html").symlink_to("site/map.html")
    hardness(tmp_path, "--map", "link.html")
    assert link.is_symlink()
    assert target.read_text().startswith(PAGE)
    assert stat.S_IMODE(target.stat().st_mode) == 0o600

    target.unlink()
    hardness(tmp_path, "--map", "link.html", umask=0o027)
    assert link.is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o640

    target.write_text("old")
    (other := tmp_path / "other.html").hardlink_to(target)
    hardness(tmp_path, "--map", "site/map.html")
    assert other.read_text().startswith(PAGE)
    assert list(target.parent.iterdir()) == [target]


def test_a_loop_of_links_is_an_error(tmp_path):
    (tmp_path / "loop.html").symlink_to("loop.html")
    assert "loop" in hardness(tmp_path, "--map", "loop.html", status=1).stderr.split(".html")[1]


def test_a_fifo_and_a_descriptor_are_written_through(tmp_path):
    hardness(tmp_path, "--map", "map.html")
    page = (tmp_path / "map.html").read_text()
    os.mkfifo(fifo := tmp_path / "fifo")
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(hardness, tmp_path, "--map", "fifo")
        assert fifo.read_text() == page
        writer.result()
    assert fifo.is_fifo()

    substitution = '"$0" hardness --map >(cat > piped); wait $!'
    subprocess.run(["bash", "-c", substitution, PROGRAM], cwd=tmp_path, check=True)
    assert (tmp_path / "piped").read_text() == page


def test_a_killed_dataset_leaves_the_old_file_and_nothing_else(peano, tmp_path):
    (rows := tmp_path / "rows.jsonl").write_text("old")
    process = peano.start(["dataset", "Init.Data.List", "--out", str(rows)])

    def is_writing():
        try:
            files = list(Path(f"/proc/{process.pid}/fd").iterdir())
            return any(f.readlink().parent == tmp_path and f.stat().st_size > 1000 for f in files)
        except FileNotFoundError:
            return False

    while not is_writing():
        assert process.poll() is None, "the dataset was written before it could be killed"
        time.sleep(0.001)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == [rows]
    assert rows.read_text() == "old"


def test_a_temporary_file_without_a_writer_is_removed_by_the_next_write(tmp_path):
    (tmp_path / ".interesting-tmpAbC123").write_text("half")
    hardness(tmp_path, "--map", "map.html")
    assert [path.name for path in tmp_path.iterdir()] == ["map.html"]
