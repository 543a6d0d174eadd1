"""What a user asks for. Whatever is left open is taken from the ledger, which remembers the last run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ontoloc.errors import UsageError


@dataclass(frozen=True)
class Selection:
    """How to read the vocabulary, and what to translate of it. ``None`` is "as last time"."""

    source: str | None = None
    existing: tuple[Path, ...] | None = None
    properties: tuple[str, ...] | None = None
    contexts: Mapping[str, Path] | None = None
    notes: bool | None = None
    imports: bool | None = None
    deprecated: bool | None = None
    hidden: bool | None = None
    foreign: bool | None = None
    root: str | None = None  # limits one run, and is not remembered


@dataclass(frozen=True)
class Job:
    file: Path
    targets: tuple[str, ...]
    selection: Selection = field(default_factory=Selection)
    output: Path | None = None
    ledger: Path | None = None
    in_place: bool = False
    labels_only: bool | None = None
    provenance: bool | None = None

    def __post_init__(self) -> None:
        if self.ledger and len(self.targets) > 1:
            raise UsageError("each language has its own ledger: give --ledger with one language at a time")
        if self.in_place and (self.output or self.labels_only):
            raise UsageError("--in-place cannot be combined with -o or --labels-only")
        if self.ledger and any(
            is_same_file(self.ledger, file) for file in (self.file, self.output or self.file)
        ):
            raise UsageError(f"{self.ledger} cannot be the ledger too: give it a file of its own")
        if self.output and is_same_file(self.output, self.file):
            raise UsageError(f"{self.output} is the input: give --in-place to write into it")


def is_same_file(first: Path, second: Path) -> bool:
    """Links and file systems that ignore letter case give one file several names."""
    try:
        return first.samefile(second)
    except OSError:
        return first.resolve() == second.resolve()
