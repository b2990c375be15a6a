"""The trainer loses none of a user's files."""

import stat
import subprocess
import sys

import pytest

from harness.project import CHECKOUT
from interesting.files import existing_files, write_files


def test_another_kind_of_model_is_refused(tmp_path):
    files = {"model.onnx": "an embedder", "tokenizer.json": "its tokenizer"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, CHECKOUT / "training", "--out", tmp_path]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "holds model.onnx, tokenizer.json. Name another folder" in result.stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == files


def test_a_broken_link_is_in_the_way_and_an_unrelated_file_is_not(tmp_path):
    (tmp_path / "notes.md").touch()
    (tmp_path / "weights.pt").symlink_to("missing")
    assert existing_files(tmp_path, ["weights.pt", "model.json"]) == ["weights.pt"]


def test_links_and_modes_are_kept(tmp_path):
    for name in ["target", "original"]:
        (tmp_path / name).write_text("old")
    (tmp_path / "target").chmod(0o600)
    (tmp_path / "symbolic").symlink_to("target")
    (tmp_path / "hard").hardlink_to(tmp_path / "original")
    write_files(tmp_path, dict.fromkeys(["symbolic", "hard", "fresh"], b"new"))
    assert (tmp_path / "symbolic").is_symlink()
    assert stat.S_IMODE((tmp_path / "target").stat().st_mode) == 0o600
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"] * 5


def test_no_file_changes_if_a_later_one_cannot_be_staged(tmp_path):
    (tmp_path / "first").write_text("old")
    (tmp_path / "second").symlink_to("missing/file")
    with pytest.raises(FileNotFoundError):
        write_files(tmp_path, {"first": b"new", "second": b"new"})
    assert (tmp_path / "first").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2
