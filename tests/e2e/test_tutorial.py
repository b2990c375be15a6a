"""Follows `docs/tutorial.md` as a reader would, and checks the example in the README.

The first line of a code block says what to do with it:

- `sh`: run the commands, which must succeed.
- `LANGUAGE write FILE` or `LANGUAGE append FILE`: put the text into that file.
- `text`: the output of the block before it. For a Lean file, that is what `lake lean` prints.
  `…` stands for any text within a line, or on a line of its own for any number of lines.
"""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass

import pytest

from harness.project import CHECKOUT, TIMEOUT

GIT_SOURCE = 'git = "https://github.com/OWNER/interesting"'
PATH_SOURCE = f"path = {json.dumps(str(CHECKOUT))}"


@dataclass
class Block:
    """A code block: the words after its opening fence, its content, and the output shown for it."""

    info: list[str]
    text: str
    output: str | None = None


def blocks(page):
    found = []
    markdown = (CHECKOUT / page).read_text()
    for info, text in re.findall(r"^```(.+?)\n(.*?)^```$", markdown, re.MULTILINE | re.DOTALL):
        if info == "text":
            assert found[-1].output is None, f"two outputs for one block:\n{text}"
            found[-1].output = text
        else:
            found.append(Block(info.split(), text))
    return found


def shows(output, shown):
    """Whether `output` contains the lines of `shown`, ignoring spaces at the ends of lines."""

    def pattern(line):
        if line == "…":
            return r"(?:.*\n)*?"
        return ".*".join(map(re.escape, line.split("…"))) + r" *\n"

    return re.search("".join(map(pattern, shown.splitlines())), output) is not None


class Reader:
    """A terminal, which remembers its folder from one block of commands to the next."""

    def __init__(self, folder):
        self.folder = folder
        self.last_folder = folder / "last-folder"
        # The reader's own git settings and language model must not affect the output.
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("GIT_", "INTERESTING_"))
        }
        config = folder / "gitconfig"
        config.write_text("[user]\nname = test\nemail = test@localhost\n")
        self.environment |= {"GIT_CONFIG_GLOBAL": str(config), "GIT_CONFIG_NOSYSTEM": "1"}
        # Under elan, this selects the Lean that `lake new` runs.
        shutil.copy(CHECKOUT / "tested-toolchain", folder / "lean-toolchain")

    def run(self, commands):
        result = subprocess.run(
            ["bash", "-ec", f'{commands}\npwd > "$0"', self.last_folder],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )
        assert result.returncode == 0, f"{commands}\n{result.stdout}{result.stderr}"
        self.folder = self.folder / self.last_folder.read_text().removesuffix("\n")
        return result.stdout

    def follow(self, block):
        """Does what `block` says, and returns the output that the reader sees."""
        match block.info:
            case ["sh"]:
                return self.run(block.text)
            case [_, "write" | "append" as action, name]:
                path = self.folder / name
                before = path.read_text() + "\n" if action == "append" else ""
                path.write_text(before + block.text.replace(GIT_SOURCE, PATH_SOURCE))
                return self.run(f"lake lean {name}") if block.output else ""
            case _:
                pytest.fail(f"nothing says what to do with this block:\n{block.text}")


def test_the_tutorial_gives_the_output_that_it_shows(tmp_path):
    reader, steps = Reader(tmp_path), blocks("docs/tutorial.md")
    assert sum(step.output is not None for step in steps) >= 8
    for step in steps:
        output = reader.follow(step)
        if step.output is not None:
            assert shows(output, step.output), f"The page has:\n{step.output}\nGot:\n{output}"
    # The tutorial says that only the first of its two statements is refuted.
    assert reader.run("lake lean Scratch.lean").count("This statement is false") == 1


def test_the_readme_s_example_gives_the_output_that_it_shows(make):
    [example] = [block for block in blocks("README.md") if block.info == ["lean"]]
    project = make({"A.lean": example.text})
    assert example.output in project.run("lake", "lean", "A.lean").stdout


def test_only_an_ellipsis_excuses_a_difference():
    assert shows("before\na 1 \nb\nc\nd 2\n", "a …\n…\nd 2\n")
    assert not shows("a\nb\nc\n", "a\nc\n")
    assert not shows("V = 10\n", "V = 1\n")
    assert not shows("a\nb\n", "b\n…\na\n")
