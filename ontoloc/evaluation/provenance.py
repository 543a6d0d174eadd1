"""Reading vocabularies with only those labels that can serve as a reference."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ontoloc import trust
from ontoloc.concepts import Concept
from ontoloc.ledger import Row, read_ledger
from ontoloc.ontology import ReadOptions
from ontoloc.ontology.reading import read_sources
from ontoloc.ontology.source import load
from ontoloc.progress import Observer
from ontoloc.workflow.places import ledgers_of, tables_in


def rows_near(paths: Sequence[Path]) -> list[Row]:
    """The rows of every ledger that may concern these files. A new release may have a new name."""
    ledgers = tables_in([path.parent for path in paths])
    ledgers += [ledger for path in paths for ledger, _ in ledgers_of(path)]
    distinct = {ledger.resolve(): ledger for ledger in ledgers}
    return [row for ledger in distinct.values() for row in read_ledger(ledger).rows.values()]


def read_trusted(
    paths: Sequence[Path], source: str, rows: Iterable[Row], observer: Observer
) -> dict[str, Concept]:
    files = [load(path, {}) for path in paths]
    document = read_sources(files, ReadOptions(source), observer)
    doubted = trust.unread(rows, trust.inserted(document, files))
    whole = document.vocabulary.concepts
    kept = {iri: trust.without(concept, doubted) for iri, concept in whole.items()}
    # A person's label can equal the machine's by chance. Losing those unawares would bias a measurement.
    if lost := sum(len(whole[iri].labels) - len(concept.labels) for iri, concept in kept.items()):
        observer.note(f"Labels left out, which a ledger or ontoloc's block has as unread: {lost:,}.")
    return kept
