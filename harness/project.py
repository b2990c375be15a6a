"""A Lake project of a user's, outside the checkout."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parent.parent
PROGRAM = CHECKOUT / ".lake/build/bin/interesting"
BY_PATH = f'[[require]]\nname = "interesting"\npath = {json.dumps(str(CHECKOUT))}\n'
TIMEOUT = 600

Result = subprocess.CompletedProcess[str]


class Project:
    """A TOML package with one library for each first component of its modules' paths."""

    def __init__(self, root: Path, files: Mapping[str, str], requires: str = BY_PATH) -> None:
        self.root = root
        libraries = dict.fromkeys(Path(name).parts[0].removesuffix(".lean") for name in files)
        self.write(
            "lakefile.toml",
            f"name = {json.dumps(root.name.replace(' ', '_'))}\n"
            f"defaultTargets = {json.dumps(list(libraries)[:1])}\n{requires}"
            + "".join(f'[[lean_lib]]\nname = "«{name}»"\n' for name in libraries),
        )
        shutil.copy(CHECKOUT / "tested-toolchain", root / "lean-toolchain")
        for name, text in files.items():
            self.write(name, text)

    @classmethod
    def existing(cls, root: Path) -> "Project":
        """The project that is in `root` already."""
        project = cls.__new__(cls)
        project.root = root.absolute()
        return project

    @property
    def cache(self) -> Path:
        return self.root / ".lake/interesting"

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def run(self, *command: str | Path, status: int | None = 0, **options: Any) -> Result:
        """Runs a command here. It must end with `status`, unless that is None."""
        options.setdefault("timeout", TIMEOUT)
        result: Result = subprocess.run(
            command, cwd=self.root, capture_output=True, text=True, **options
        )
        if status not in (None, result.returncode):
            raise AssertionError(f"{command}: {result.returncode}\n{result.stdout}{result.stderr}")
        return result

    def git(self, *args: str) -> str:
        identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
        return self.run("git", *identity, "-c", "commit.gpgsign=false", *args).stdout.strip()

    def commit(self) -> "Project":
        """Commits all but the build. The first commit starts the branch `main`."""
        self.write(".gitignore", ".lake/\n")
        self.git("init", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Work")
        return self

    def build(self, *targets: str) -> "Project":
        self.run("lake", "build", *targets)
        return self

    @cached_property
    def environment(self) -> dict[str, str]:
        """What `lake exe` sets. Using it directly saves Lake's start on each run."""
        lines = self.run("lake", "env").stdout.splitlines()
        return os.environ | dict(line.split("=", 1) for line in lines)

    def cli(
        self, *args: str, status: int | None = 0, env: Mapping[str, str] = {}, **options: Any
    ) -> Result:
        """Runs the program, with `env` added to the environment."""
        return self.run(PROGRAM, *args, status=status, env={**self.environment, **env}, **options)

    def start(self, args: Sequence[str], env: Mapping[str, str] = {}) -> "subprocess.Popen[bytes]":
        pipe, env = subprocess.PIPE, {**self.environment, **env}
        return subprocess.Popen(
            [PROGRAM, *args], cwd=self.root, env=env, stdin=pipe, stdout=pipe, stderr=pipe
        )

    def json(self, *args: str, **options: Any) -> Any:
        return json.loads(self.cli(*args, "--format", "json", **options).stdout)

    def batch(self, *args: str, lines: Sequence[Any], **options: Any) -> list[Any]:
        """The answers of a verb that reads one line of JSON for each."""
        text = "".join(json.dumps(line) + "\n" for line in lines)
        return list(map(json.loads, self.cli(*args, input=text, **options).stdout.splitlines()))

    def scores(self, *args: str) -> dict[str, Any]:
        """The theorems that `score` lists, by name."""
        return {theorem["name"]: theorem for theorem in self.json("score", *args)["theorems"]}

    def error(self, *args: str) -> str:
        """The message of a job that must fail without a result."""
        result = self.cli(*args, status=1)
        if result.stdout:
            raise AssertionError(f"a failed job printed {result.stdout}")
        return result.stderr.strip()
