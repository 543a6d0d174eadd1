"""The one loader of bilingual labels, for evaluating and for training."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from ontoloc.concepts import Concept, Label, Pair, Role, Vocabulary
from ontoloc.errors import InputError, UsageError
from ontoloc.evaluation.datasets import Dataset
from ontoloc.evaluation.provenance import read_trusted, rows_near
from ontoloc.languages import covers
from ontoloc.ledger import Row, read_ledger
from ontoloc.ontology.properties import LABEL, Properties
from ontoloc.progress import SILENT, Observer
from ontoloc.terminology import Entry, Kind, read_terms
from ontoloc.terminology.formats import babelon, vocabulary
from ontoloc.terminology.reading import reader_of

_NAMES = (Role.PREFERRED, Role.SYNONYM)


def read_dataset(paths: Sequence[Path], source: str, target: str, observer: Observer = SILENT) -> Dataset:
    """The translations that people wrote or read, in vocabularies, ledgers and term files.

    The vocabularies are read as one, so each may hold one language. They give a pair for each concept, of its
    preferred labels, and one for each label that is approved in a ledger near them.
    """
    if covers(source, target):
        raise UsageError(f"{target} is the source language: name that with --from, and the target with --to")
    readers = {path: reader_of(path, source, target) for path in paths}
    files = [path for path, reader in readers.items() if reader is vocabulary.read]
    ledgers = [path for path, reader in readers.items() if reader is babelon.read]
    rows = [row for path in ledgers for row in read_ledger(path).rows.values()]

    concepts: dict[str, Concept] = {}
    if files:
        with observer.task(f"Reading {files[0].name}"):
            near = rows_near(files)
            concepts = read_trusted(files, source, [*rows, *near], observer)
        rows += [row for row in near if row.key.subject in concepts and _is_current(row, concepts)]
        # Where the vocabulary has the concept, its own label has taken the place of a retired row.
        rows = [row for row in rows if not (row.retired and row.key.subject in concepts)]
    entries = [*_preferred(concepts.values(), source, target), *_approved(rows, source, target)]
    for path in readers:
        if path not in (*files, *ledgers):
            entries += (entry for entry in read_terms(path, source, target) if entry.kind is Kind.TERM)
    if not entries:
        cause = f"no label in {source} has a translation into {target} that a person wrote or approved"
        raise InputError(", ".join(map(str, paths)), cause)

    concepts = {iri: _without_language(concept, target) for iri, concept in concepts.items()}
    pairs = []
    for entry in entries:
        iri = entry.concept or f"urn:ontoloc:term:{quote(entry.source)}"
        concepts[iri] = _described(concepts.get(iri) or Concept(iri), entry, source)
        pairs.append(Pair(entry.source, entry.target, iri))
    return Dataset(Vocabulary(concepts), tuple(dict.fromkeys(pairs)), source, target)


def _preferred(concepts: Iterable[Concept], source: str, target: str) -> Iterator[Entry]:
    """Nothing says which synonym translates which, so they make no pairs."""
    for concept in concepts:
        name, translation = ((concept.name(language) or "").strip() for language in (source, target))
        if name and translation and not concept.skipped:
            yield Entry(name, translation, concept=concept.iri)


def _is_current(row: Row, concepts: Mapping[str, Concept]) -> bool:
    labels = concepts[row.key.subject].labels
    return any(label.role in _NAMES and label.text.strip() == row.key.source for label in labels)


def _approved(rows: Sequence[Row], source: str, target: str) -> Iterator[Entry]:
    """Preferred labels first, since a concept's first text names it. Notes are not labels."""
    properties = Properties()
    kinds = {iri: properties.kind(iri) for iri in {row.key.property for row in rows}}
    for role in _NAMES:
        for row in rows:
            kind = kinds[row.key.property]
            fits = covers(source, row.source_language) and covers(target, row.key.language)
            if fits and row.trusted and not row.target_only and (kind.role if kind else Role.SYNONYM) is role:
                yield Entry(row.key.source, row.text, concept=row.key.subject)


def _without_language(concept: Concept, language: str) -> Concept:
    labels = (label for label in concept.labels if not covers(language, label.language))
    return replace(concept, labels=tuple(labels))


def _described(concept: Concept, entry: Entry, source: str) -> Concept:
    """The concept with what a term file adds to it."""
    known = {label.text.strip() for label in concept.labels if covers(source, label.language)}
    texts = (entry.source, Role.SYNONYM if concept.name(source) else Role.PREFERRED), (entry.gloss, Role.NOTE)
    labels = [Label(LABEL, text, source, role) for text, role in texts if text and text not in known]
    parents = [entry.parent] if entry.parent and entry.parent not in concept.parents else []
    return replace(concept, labels=(*concept.labels, *labels), parents=(*concept.parents, *parents))
