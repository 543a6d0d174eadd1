"""What ontoloc needs to know of a model family."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontoloc.nmt.tokenizer import Tokenizer


class WrongLanguagesError(ValueError):
    """The message says what the model does translate."""


@dataclass(frozen=True)
class Published:
    """A published model's vocabulary, set up for one language pair."""

    tokenizer: Tokenizer
    pieces: list[str]  # by id
    outputs: frozenset[str] | None = None  # the pieces that the target language needs, where they are known


@dataclass(frozen=True)
class Family:
    network_class: str  # in transformers
    loader_class: str  # in ctranslate2.converters.transformers
    read: Callable[[Path, Any, str, str], Published]  # folder, configuration, source and target language
