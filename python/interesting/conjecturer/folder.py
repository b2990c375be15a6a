"""The folder of a training run. It keeps each finished stage, so that a run can go on."""

import json
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState

from interesting import InterestingError
from interesting.conjecturer.settings import Settings
from interesting.files import write_files


class Folder:
    """Opens `settings.out`, which must be empty or hold a run with the same settings."""

    def __init__(self, settings: Settings) -> None:
        self.path, self._processes = (
            settings.out,
            PartialState(cpu=not torch.accelerator.is_available()),
        )
        self.path.mkdir(parents=True, exist_ok=True)
        remedy = "Name another folder."
        is_foreign = any(self.path.iterdir()) and not (self.path / "settings.json").exists()
        if is_foreign and self._processes.is_main_process:
            raise InterestingError(f"{self.path} holds other files. {remedy}")
        fixed = asdict(settings)
        for name in ["out", "program", "prepare_only"]:
            del fixed[name]
        stored = self.data("settings.json", lambda: fixed)
        for name, value in fixed.items():
            if stored.get(name) != value:
                option = f"{name.replace('_', '-')} {stored.get(name)}"
                raise InterestingError(f"{self.path} holds another run, with {option}. {remedy}")

    def data(self, name: str, make: Callable[[], Any]) -> Any:
        """The JSON in the file `name`. If there is none, the main process makes it."""
        if self._processes.is_main_process and not (self.path / name).exists():
            write_files(self.path, {name: json.dumps(make(), ensure_ascii=False).encode()})
        self._processes.wait_for_everyone()
        try:
            return json.loads((self.path / name).read_bytes())
        except ValueError as error:
            raise InterestingError(f"{self.path / name} is damaged: {error}") from error

    def model(self, name: str, train: Callable[[Path], None]) -> Path:
        """The model's folder `name`. If there is none, all processes train it together."""
        path, partial = self.path / name, self.path / f"{name}.partial"
        if not path.exists():
            if self._processes.is_main_process:
                shutil.rmtree(partial, ignore_errors=True)
            self._processes.wait_for_everyone()
            train(partial)
            self._processes.wait_for_everyone()
            if self._processes.is_main_process:
                partial.rename(path)
            self._processes.wait_for_everyone()
        return path
