"""What a trained model records about its origin."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ontoloc.errors import ModelError
from ontoloc.evaluation import Trial
from ontoloc.files import reading
from ontoloc.progress import Observer
from ontoloc.training.settings import TrainSettings

SEEN = "seen.txt"  # a hash of each source text that the model or its ranker learnt from


def seen(folder: Path, texts: Iterable[str]) -> int:
    """How many of these source texts the model in ``folder`` has learnt from."""
    hashes = _read_seen(folder)
    return sum(_text_hash(text) in hashes for text in texts)


def warn_of_seen(trial: Trial, observer: Observer) -> int:
    """How many of a test's labels the model has learnt from."""
    if count := seen(trial.model.folder, (pair.source for pair in trial.test.pairs)):
        observer.warn(
            f"{count:,} of the {len(trial.test):,} test labels were in the model's training data, "
            "so the scores are too high. Test on other labels, or cross-validate with --folds 5."
        )
    return count


def unseen(folder: Path, texts: Iterable[str]) -> set[str]:
    hashes = _read_seen(folder)
    return {text for text in texts if _text_hash(text) not in hashes}


def write_seen(folder: Path, texts: Iterable[str], base: str | None) -> None:
    """A base that was itself trained passes on what it saw."""
    hashes = set(map(_text_hash, texts)).union(_read_seen(Path(base)) if base else ())
    (folder / SEEN).write_text("".join(f"{line}\n" for line in sorted(hashes)), encoding="ascii")


def describe(settings: TrainSettings) -> dict[str, Any]:
    """The settings for a card, with each file as its name and a hash of its content."""
    files = {"corpus": settings.corpus, "lexicons": settings.lexicons}
    return asdict(settings) | {key: [file_hash(path) for path in paths] for key, paths in files.items()}


def data_hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def file_hash(path: Path) -> dict[str, str]:
    with reading(path), path.open("rb") as file:
        return {"name": path.name, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _text_hash(text: str) -> str:
    return data_hash(text.casefold())[:16]


def _read_seen(folder: Path) -> set[str]:
    if not (folder / SEEN).exists():
        return set()
    try:
        return set((folder / SEEN).read_text(encoding="ascii").split())
    except (OSError, ValueError) as error:
        raise ModelError(f"{folder}: the model folder is damaged ({SEEN}: {error})") from error
