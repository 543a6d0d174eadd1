"""What a ledger remembers about the run that last wrote the output."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from ontoloc.errors import UsageError
from ontoloc.languages import covers, primary
from ontoloc.ledger.reading import read_settings
from ontoloc.ledger.storing import load
from ontoloc.ontology import ReadOptions
from ontoloc.workflow.job import Selection

_SWITCHES = ("notes", "imports", "deprecated", "hidden", "foreign")


@dataclass(frozen=True)
class Memo:
    target: str = ""
    input: Path | None = None
    output: Path | None = None
    selection: Selection = field(default_factory=Selection)
    labels_only: bool = False
    provenance: bool = False
    alone: bool = False  # whether the output has this language only
    engine: frozenset[str] = frozenset()  # what the proposals were made with
    stamp: str = ""  # the digest of the labels that the output was written with, as its marker has it too
    labels: str = ""  # the digest of the labels that the rows say it holds; deleting a row changes that
    written: str = ""  # the digest of the output's bytes

    @classmethod
    def read(cls, ledger: Path) -> Self:
        return cls.parse(read_settings(ledger) if ledger.exists() else {}, ledger)

    @classmethod
    def parse(cls, settings: Mapping[str, list[str]], ledger: Path) -> Self:
        def one(name: str) -> str:
            return settings.get(name, [""])[0]

        def path(text: str) -> Path:
            return Path(os.path.normpath(ledger.parent / text.replace("\0", "")))

        switched = {name.lower() for name in settings.get("with", ())}
        contexts = (context.partition(" ") for context in settings.get("context", ()))
        switches: dict[str, Any] = {name: name in switched for name in _SWITCHES}
        selection = Selection(
            one("from") or None,
            tuple(map(path, settings.get("existing", ()))),
            tuple(settings.get("property", ())),
            {address: path(file) for address, _, file in contexts},
            **switches,
        )
        return cls(
            one("to").lower(),
            path(one("input")) if one("input") else None,
            path(one("output")) if one("output") else None,
            selection,
            "labels-only" in switched,
            "provenance" in switched,
            "alone" in switched,
            frozenset(one("engine").lower().split()),
            *(one(name).lower() for name in ("stamp", "labels", "written")),
        )

    def settings(self, ledger: Path) -> dict[str, list[str]]:
        """Paths are relative to the ledger, so that a project can be moved or cloned."""
        chosen = self.selection
        switches = {name: getattr(chosen, name) for name in _SWITCHES}
        switches |= {"labels-only": self.labels_only, "provenance": self.provenance, "alone": self.alone}
        settings = {
            "to": [self.target],
            "from": [chosen.source or ""],
            "input": [_relative(self.input, ledger)],
            "output": [_relative(self.output, ledger)],
            "existing": [_relative(path, ledger) for path in chosen.existing or ()],
            "property": list(chosen.properties or ()),
            "context": [f"{iri} {_relative(path, ledger)}" for iri, path in (chosen.contexts or {}).items()],
            "with": [name for name, on in switches.items() if on],
            "engine": [" ".join(sorted(self.engine))],
            "stamp": [self.stamp],
            "labels": [self.labels],
            "written": [self.written],
        }
        return {name: values for name, values in settings.items() if any(values)}

    def is_for(self, target: str) -> bool:
        return self.target.lower() == target.lower()


def completed(given: Selection, *remembered: Selection) -> Selection:
    """Each option as given, or else as the first ledger that has it remembers it."""
    values = {}
    for name in (option.name for option in fields(Selection)):
        value = getattr(given, name)
        earlier = (getattr(selection, name) for selection in remembered)
        values[name] = next(filter(None, earlier), None) if value is None else value
    return Selection(**values)


def check_languages(source: str, target: str, ledger: Path, memo: Memo) -> None:
    if covers(source, target):
        raise UsageError(f"{target} is the source language: name that with --from, and the target with --to")
    if memo.target and not memo.is_for(target):
        raise UsageError(f"{ledger} is a ledger for {memo.target}, not for {target}")
    # Every source text would count as changed, which reopens every decision.
    former = memo.selection.source or source
    if primary(former) != primary(source) and any(row.touched for row in load(ledger).rows.values()):
        raise UsageError(
            f"{ledger} holds decisions on translations from {former}, not from {source}: "
            f"give --from {former}, or translate a second time with -o and --fresh"
        )


def read_options(selection: Selection) -> ReadOptions:
    return ReadOptions(**{name: value for name, value in vars(selection).items() if value is not None})


def _relative(path: Path | None, ledger: Path) -> str:
    if path is None:
        return ""
    try:
        return Path(os.path.relpath(path, ledger.parent)).as_posix()
    except ValueError:  # another drive
        return path.absolute().as_posix()
