"""What to read from a vocabulary, and what to translate of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class ReadOptions:
    source: str = "en"
    existing: tuple[Path, ...] = ()  # companion files, whose labels count as the vocabulary's own
    properties: tuple[str, ...] = ()  # IRIs or CURIEs to translate in place of the usual labels
    notes: bool = False  # translate definitions and scope notes too
    root: str | None = None  # translate only this concept, scheme or collection and what lies under it
    imports: bool = False  # read local owl:imports for context
    contexts: Mapping[str, Path] = field(default_factory=dict)  # remote JSON-LD contexts, by address
    deprecated: bool = False  # translate deprecated concepts too
    hidden: bool = False  # translate hidden labels too
    foreign: bool = False  # translate the terms of well-known namespaces too


DEFAULTS = ReadOptions()
