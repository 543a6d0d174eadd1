"""Telling people's labels from the machine's. Output that nobody has read is no reference and no lesson."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ontoloc.concepts import Concept, Vocabulary
from ontoloc.languages import primary
from ontoloc.ledger import Row, read_ledger
from ontoloc.ontology import ReadOptions
from ontoloc.ontology.block import find_block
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


def read_without_blocks(paths: Sequence[Path], source: str, observer: Observer) -> Vocabulary:
    """What ontoloc added is left out. Those labels that a person approved come from the ledger."""
    whole, cut = [], []
    for file in (load(path, {}) for path in paths):
        if block := find_block(file.text, file.syntax.comment):
            cut.append(replace(file, text=block.cut_from(file.text)))
        else:
            whole.append(file)
    # The first must hold statements, and nothing is left of a file of labels only.
    return read_sources([*whole, *cut], ReadOptions(source), observer).vocabulary


def without_unread(vocabulary: Vocabulary, rows: Iterable[Row]) -> dict[str, Concept]:
    """The concepts, less the labels that a ledger has as unread, rejected or replaced."""
    doubted: dict[tuple[str, str], set[str]] = defaultdict(set)
    approved: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in rows:
        place = row.key.subject, primary(row.key.language)
        doubted[place].update((row.text, row.previous, row.proposal, *row.rejected))
        if row.trusted:
            approved[place].add(row.text)

    def kept(concept: Concept) -> Concept:
        places = [(concept.iri, primary(label.language)) for label in concept.labels]
        labels = (
            label
            for label, place in zip(concept.labels, places, strict=True)
            if label.text not in doubted.get(place, ()) or label.text in approved.get(place, ())
        )
        return replace(concept, labels=tuple(labels))

    return {iri: kept(concept) for iri, concept in vocabulary.concepts.items()}
