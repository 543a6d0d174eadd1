"""Where a training keeps what it has done so far: beside the output, which changes only at the very end."""

import glob
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ontoloc.errors import OutputError
from ontoloc.files import replacing, writing
from ontoloc.nmt import folder as model_folder
from ontoloc.training.card import SEEN

_LOCK = "ontoloc.lock"
_INPUTS = "inputs.json"
_MODEL_FILES = {
    *(model_folder.CARD, model_folder.CHECKSUMS, model_folder.TOKENIZER, model_folder.CT2),
    *(model_folder.NETWORK, model_folder.FUSION, model_folder.RANKER, model_folder.MEMORY, SEEN),
    *(".DS_Store", "Thumbs.db", "desktop.ini"),  # left by file managers
}


@dataclass(frozen=True)
class Workspace:
    output: Path

    @property
    def folder(self) -> Path:
        return self.output.with_name(self.output.name + ".training")

    def result(self, stage: int) -> Path:
        """A folder that exists once the stage is done."""
        return self._stage(stage) / "result"

    def checkpoint(self, stage: int) -> Path:
        return self._stage(stage) / "checkpoint.safetensors"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder against other runs, and remove it afterwards if there is nothing to go on from."""
        self.check_output()
        with writing(self.folder):
            if (
                self.folder.exists()
                and any(self.folder.iterdir())
                and not any(self.folder.glob("stage-[1-3]"))
            ):
                raise OutputError(self.folder, "is in the way of the training's checkpoints: move it")
            self._stage(1).mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.folder / _LOCK)
            try:
                lock.acquire(blocking=False)
            except Timeout as error:
                raise OutputError(self.output, "another training is writing this model") from error
        try:
            exports = self.output.parent.glob(f".{glob.escape(self.output.name)}.{'?' * 8}.part")
            for leftover in [*exports, *self.folder.glob("*/.*.part")]:  # of a run that was killed
                _remove(leftover)
            yield
        finally:
            spent = not any(map(self._has_work, (1, 2, 3)))
            lock.release()
            if spent:
                shutil.rmtree(self.folder, ignore_errors=True)

    def check_output(self) -> None:
        """Only an empty folder, or one with nothing but a trained model in it, may be replaced."""
        with writing(self.output):
            names = {path.name for path in self.output.iterdir()} if self.output.exists() else set()
        if names and not {model_folder.CARD, model_folder.NETWORK} <= names:
            raise OutputError(self.output, "holds files that are no trained model: choose another folder")
        if others := sorted(names - _MODEL_FILES):
            raise OutputError(self.output, f"holds {others[0]}, which training anew would delete: move it")

    def declare(self, stage: int, inputs: Mapping[str, Any]) -> None:
        """Record what the stage depends on, and refuse to go on from work done with something else."""
        path = self._stage(stage) / _INPUTS
        with writing(path):
            if self._has_work(stage) and (changed := _changes(_read(path), inputs)):
                raise OutputError(
                    self.folder,
                    f"holds an unfinished training, but these have changed since: {', '.join(changed)}. "
                    "Change them back to go on, or start again with --restart",
                )
            path.parent.mkdir(exist_ok=True)
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(inputs, indent=2), encoding="utf-8")

    def clear(self) -> None:
        with writing(self.folder):
            for stage in (3, 2, 1):  # a kill must not leave a later stage without the earlier ones
                _remove(self.checkpoint(stage))
                if self.result(stage).exists():
                    _remove(self.result(stage).rename(self._stage(stage) / ".result.part"))

    def _stage(self, stage: int) -> Path:
        return self.folder / f"stage-{stage}"

    def _has_work(self, stage: int) -> bool:
        return self.result(stage).exists() or self.checkpoint(stage).exists()


def _read(path: Path) -> Mapping[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    changes = []
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            changes += [f"{key}.{inner}" for inner in _changes(old[key], value)]
        elif old.get(key, ...) != value:
            changes.append(key)
    return changes


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
