"""The model folder: what the cache holds for a converted model, and what training writes."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from ontoloc.errors import ModelError
from ontoloc.languages import primary

FORMAT = 1

CARD = "ontoloc-model.json"
CHECKSUMS = "checksums.json"  # of the two folders that translating reads
TOKENIZER = "tokenizer"
CT2 = "ct2"
# Only in a trained model:
NETWORK = "network"  # the torch weights
FUSION = "fusion"  # the disentanglement module
RANKER = "ranker.json"
MEMORY = "memory.json"  # the pairs that it was trained on


@dataclass(frozen=True)
class Card:
    name: str  # as ledgers and reports show it
    source: str
    target: str
    reads_context: bool = False  # it was trained to read parents and hints beside the label
    training: Mapping[str, Any] = field(default_factory=dict)  # base, data hashes, settings, scores

    def save(self, folder: Path) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=2, ensure_ascii=False)
        (folder / CARD).write_text(text + "\n", encoding="utf-8")


@dataclass(frozen=True)
class Model:
    """A folder that CTranslate2 can translate with."""

    folder: Path
    card: Card

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Read the card, and refuse a folder that is damaged or from a newer release."""
        try:
            fields = json.loads((folder / CARD).read_bytes())
            if (version := fields.pop("format")) > FORMAT:
                raise ModelError(
                    f"{folder}: the model has format {version} and this release reads up to {FORMAT}; "
                    "upgrade ontoloc"
                )
            card = Card(**fields)
            expected, found = json.loads((folder / CHECKSUMS).read_bytes()), _checksums(folder)
            damaged = [name for name, checksum in expected.items() if found.get(name) != checksum]
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelError(f"{folder}: the model folder is damaged ({error})") from error
        if damaged:
            raise ModelError(f"{folder}: the model folder is damaged ({damaged[0]} is missing or changed)")
        return cls(folder, card)

    def check_languages(self, source: str, target: str) -> None:
        if (primary(source), primary(target)) != (primary(self.card.source), primary(self.card.target)):
            raise ModelError(
                f"{self.folder}: the model translates {self.card.source} to {self.card.target}, "
                f"not {source} to {target}"
            )


def write_checksums(folder: Path) -> None:
    (folder / CHECKSUMS).write_text(json.dumps(_checksums(folder), indent=2), encoding="utf-8")


def _checksums(folder: Path) -> dict[str, int]:
    checksums = {}
    for path in sorted([*(folder / TOKENIZER).iterdir(), *(folder / CT2).iterdir()]):
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
        checksums[path.relative_to(folder).as_posix()] = checksum
    return checksums


def shipped(name: str) -> Path:
    """A file of ``models/``, which is inside the package in a wheel and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return (package if (package / "models").is_dir() else package.parent) / "models" / name
