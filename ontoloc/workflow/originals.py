"""The file that is being translated: a vocabulary, or a Babelon table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ontoloc.concepts import Pair, Vocabulary
from ontoloc.ledger import Decision, Key, Row
from ontoloc.ledger.table import STATUSES
from ontoloc.ontology import (
    Addition,
    Correction,
    Counts,
    Document,
    Earlier,
    Provenance,
    read_output,
    sparql_patch,
    write_document,
)
from ontoloc.workflow.sources import Sources
from ontoloc.workflow.trust import peoples_pairs


@dataclass(frozen=True)
class Form:
    """How the output is written."""

    labels_only: bool = False
    provenance: bool = False
    stamp: str = ""


class Original(Protocol):
    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def counts(self) -> Counts: ...

    @property
    def prefers_labels_only(self) -> bool: ...

    @property
    def takes_labels(self) -> bool: ...

    @property
    def block(self) -> Earlier | None:
        """Our own labels, where the file was read without them in order to be rewritten in place."""

    def sources(self, target: str) -> Sources: ...

    def trusted(self, rows: Mapping[Key, Row], sources: Sources) -> list[Pair]: ...

    def output_path(self, targets: Sequence[str], labels_only: bool) -> Path: ...

    def read_back(self, output: Path, targets: Sequence[str], labels_only: bool) -> Earlier: ...

    def verdicts(self, output: Path, target: str) -> list[Decision]:
        """What people decided in an output that can hold a status."""

    def write(
        self,
        scratch: Path,
        labels: Sequence[tuple[Sources, Sequence[Row]]],
        form: Form,
        earlier: Earlier | None,
    ) -> None: ...

    def patch(self, corrections: Iterable[Correction]) -> str: ...


@dataclass(frozen=True)
class Ontology:
    document: Document

    @property
    def vocabulary(self) -> Vocabulary:
        return self.document.vocabulary

    @property
    def counts(self) -> Counts:
        return self.document.counts

    @property
    def prefers_labels_only(self) -> bool:
        return self.document.prefers_labels_only

    @property
    def takes_labels(self) -> bool:
        return self.document.source.syntax.writable

    @property
    def block(self) -> Earlier | None:
        return self.document.block

    def sources(self, target: str) -> Sources:
        wanted = {
            Key(concept.iri, label.property, label.text.strip(), target): label
            for concept, label in self.document.sources()
        }
        return Sources(self.vocabulary, self.document.options.source, target, wanted)

    def trusted(self, rows: Mapping[Key, Row], sources: Sources) -> list[Pair]:
        return peoples_pairs(rows, sources, self.document)

    def output_path(self, targets: Sequence[str], labels_only: bool) -> Path:
        return self.document.output_path(targets, labels_only)

    def read_back(self, output: Path, targets: Sequence[str], labels_only: bool) -> Earlier:
        return read_output(self.document, output, targets, labels_only=labels_only)

    def verdicts(self, output: Path, target: str) -> list[Decision]:
        return []

    def write(
        self,
        scratch: Path,
        labels: Sequence[tuple[Sources, Sequence[Row]]],
        form: Form,
        earlier: Earlier | None,
    ) -> None:
        additions = [self.addition(row, sources, form.provenance) for sources, rows in labels for row in rows]
        keep = earlier.others if earlier else ()
        write_document(
            self.document, additions, scratch, labels_only=form.labels_only, keep=keep, stamp=form.stamp
        )

    def addition(self, row: Row, sources: Sources, provenance: bool) -> Addition:
        subject, _, text, language = row.key
        source = (None if row.target_only else sources.label(row.key)) or self.document.synonym_source(
            subject, text
        )
        return Addition(subject, source, row.text, language, _provenance(row) if provenance else None)

    def patch(self, corrections: Iterable[Correction]) -> str:
        return sparql_patch(self.document, corrections)


def _provenance(row: Row) -> Provenance:
    if row.edited:
        return Provenance(row.translator, STATUSES[row.state], row.date)
    return Provenance(row.translator, STATUSES[row.state], row.date, row.confidence, "ALGORITHM")
