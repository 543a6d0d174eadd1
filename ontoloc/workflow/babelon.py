"""A Babelon table as the input: the output is the same table with its empty rows filled."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from ontoloc.concepts import Concept, Label, Pair, Role, Vocabulary
from ontoloc.errors import UsageError
from ontoloc.languages import covers
from ontoloc.ledger import Decision, Key, Row, trusted_pairs
from ontoloc.ledger.cells import guard, unguard
from ontoloc.ledger.identifiers import expand
from ontoloc.ledger.reading import babelon_table
from ontoloc.ledger.table import BABELON_COLUMNS, STATUSES
from ontoloc.ontology import Correction, Counts, Earlier, Written
from ontoloc.ontology.properties import Properties
from ontoloc.review.exchange import read_decisions
from ontoloc.workflow.originals import Form
from ontoloc.workflow.places import beside
from ontoloc.workflow.sources import Sources

# Without these, a filled row would not show that it is the machine's.
_NEEDED = ("translation_language", "translation_value", "translation_status", "translator_expertise")


class _Line(NamedTuple):
    key: Key  # its language may be empty, and is then any
    source_language: str
    text: str
    status: str
    by_machine: bool
    unread: bool
    cells: list[str]

    def is_gap(self, source: str, target: str) -> bool:
        empty = not self.text or (self.status == "NOT_TRANSLATED" and self.text == self.key.source)
        wanted = self.key.language.lower() in ("", target.lower()) and covers(source, self.source_language)
        return empty and wanted and bool(self.key.source)


@dataclass(frozen=True)
class BabelonTable:
    path: Path
    source: str
    header: Sequence[str]
    columns: Mapping[str, int]
    lines: Sequence[_Line]

    prefers_labels_only = False
    takes_labels = True
    block = None

    @classmethod
    def read(cls, path: Path, source: str) -> Self:
        with babelon_table(path) as table:
            if "checksums" in table.columns:
                raise UsageError(
                    f"{path} is a ledger: name the vocabulary, and give the ledger with --ledger"
                )
            lines = [_line(table.columns, cells) for _, cells in table.rows]
            return cls(path, source, table.header, table.columns, lines)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        labels: dict[str, dict[Label, None]] = {}
        for line in self.lines:
            labels.setdefault(line.key.subject, {})[_label(line)] = None
        # A translation that the table has is no label here: it must not keep the concept's other rows empty.
        return Vocabulary({iri: Concept(iri, tuple(found)) for iri, found in labels.items()})

    @property
    def counts(self) -> Counts:
        return Counts(len(self.lines))

    def sources(self, target: str) -> Sources:
        wanted = {key: _label(line) for key, line in self._gaps(target)}
        return Sources(self.vocabulary, self.source, target, wanted, is_table=True)

    def trusted(self, rows: Mapping[Key, Row], sources: Sources) -> list[Pair]:
        target = sources.target
        official = [
            Pair(line.key.source, line.text, line.key.subject)
            for line in self.lines
            if line.status == "OFFICIAL" and line.text and not line.unread
            if line.key.language.lower() == target.lower() and covers(self.source, line.source_language)
        ]
        return [*official, *trusted_pairs(rows.values())]

    def output_path(self, targets: Sequence[str], labels_only: bool) -> Path:
        return beside(self.path, "+".join(targets), self.path.suffix)

    def read_back(self, output: Path, targets: Sequence[str], labels_only: bool) -> Earlier:
        gaps = {key for target in targets for key, _ in self._gaps(target)}
        others = {line.key: line for line in self.lines}
        labels, edited = [], False
        for line in self.read(output, self.source).lines:
            if not line.text:
                continue
            if line.key in gaps:
                labels.append(Written(*line.key[:2], line.text, line.key.language, line.key.source))
            elif known := others.get(line.key):
                edited = edited or known.cells != line.cells[: len(known.cells)]
            else:
                edited = edited or not line.by_machine
        return Earlier(labels, edited)

    def verdicts(self, output: Path, target: str) -> list[Decision]:
        gaps = dict(self._gaps(target))
        return [decision for decision in read_decisions(output, target) if decision.key in gaps]

    def write(
        self,
        scratch: Path,
        labels: Sequence[tuple[Sources, Sequence[Row]]],
        form: Form,
        earlier: Earlier | None,
    ) -> None:
        rows = {row.key: row for _, published in labels for row in published}
        needed = (*_NEEDED, "marks") if any(row.unread for row in rows.values()) else _NEEDED
        added = [name for name in needed if name not in self.columns]
        columns = {**self.columns, **{name: len(self.header) + place for place, name in enumerate(added)}}
        with scratch.open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(
                file, delimiter="," if ".csv" in scratch.suffixes else "\t", lineterminator="\n"
            )
            table.writerow([*self.header, *added])
            for line in self.lines:
                targets = (
                    sources.target for sources, _ in labels if line.is_gap(self.source, sources.target)
                )
                found = [row for target in targets if (row := rows.get(line.key._replace(language=target)))]
                cells = [*line.cells, *[""] * len(added)]
                table.writerows([_filled(cells, columns, row) for row in found] or [cells])

    def patch(self, corrections: Iterable[Correction]) -> str:
        return ""

    def _gaps(self, target: str) -> Iterator[tuple[Key, _Line]]:
        gaps = (line for line in self.lines if line.is_gap(self.source, target))
        return ((line.key._replace(language=target), line) for line in gaps)


def _line(columns: Mapping[str, int], cells: list[str]) -> _Line:
    named = {
        name: unguard(cells[columns[name]]).strip() if name in columns else ""
        for name in (*BABELON_COLUMNS, "marks")
    }
    subject, predicate = expand(named["subject_id"]), expand(named["predicate_id"])
    return _Line(
        Key(subject, predicate, named["source_value"], named["translation_language"]),
        named["source_language"],
        named["translation_value"],
        named["translation_status"].upper(),
        named["translator_expertise"].upper() == "ALGORITHM",
        "unread" in named["marks"].lower().split(),
        cells,
    )


def _label(line: _Line) -> Label:
    kind = Properties().kind(line.key.property)
    role = kind.role if kind else Role.SYNONYM if "synonym" in line.key.property.lower() else Role.NOTE
    return Label(line.key.property, line.key.source, line.source_language, role)


def _filled(cells: Sequence[str], columns: Mapping[str, int], row: Row) -> list[str]:
    values = {
        "translation_language": row.key.language,
        "translation_value": row.text,
        "translation_status": STATUSES[row.state],
        "translation_confidence": "" if row.confidence is None or row.edited else f"{row.confidence:.2f}",
        "translator": row.translator,
        "translator_expertise": "" if row.edited else "ALGORITHM",
        "translation_date": row.date,
        "marks": "unread" if row.unread else "",
        **({"comment": row.comment} if row.comment else {}),
    }
    filled = list(cells)
    for name in values.keys() & columns.keys():
        filled[columns[name]] = guard(values[name])
    return filled
