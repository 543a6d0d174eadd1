"""What a user chooses about translating."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class EngineSettings:
    model: str | None = None  # a hub name or a folder; None is the language pair's default
    device: str = "auto"
    glossaries: tuple[Path, ...] = ()  # binding
    memories: tuple[Path, ...] = ()  # reused
    lexicons: tuple[Path, ...] = ()  # competing
    fusion: bool = True
    fast: bool = False  # one hypothesis a label, and no fusion
    plain: bool = False  # the bare model's output with beam 4: the baseline of all measurements
