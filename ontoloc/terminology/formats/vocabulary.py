"""SKOS and OWL files as term files: each concept's preferred labels, as far as people wrote or read them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ontoloc.concepts import Concept, Pair, Role
from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.languages import primary
from ontoloc.ledger import Row, read_ledger
from ontoloc.ledger.reading import read_settings
from ontoloc.ledger.table import SUFFIX
from ontoloc.terminology.entries import Entry, in_language, require_languages


def recognises(path: Path) -> bool:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in ("", ".tsv", ".csv", ".txt", ".xlsx"):
        return False  # spares a table the import of the RDF parsers
    from ontoloc.ontology import SUFFIXES

    return suffix in (".zip", *SUFFIXES)


def read(path: Path, source: str, target: str) -> Iterator[Entry]:
    return _entries(_concepts(path, source, target, [source, target]), source, target)


def memory(path: Path, source: str, target: str) -> Iterator[Pair]:
    """The pairs, and then each name without a source, for its concept and that concept's exact matches."""
    concepts = _concepts(path, source, target, [target])
    yield from (
        Pair(entry.source, entry.target, entry.concept) for entry in _entries(concepts, source, target)
    )
    for concept in concepts:
        names = _texts(concept, Role.PREFERRED)
        borrowers = concept.matches if in_language(names, source) else (concept.iri, *concept.matches)
        yield from (Pair("", name, iri) for name in in_language(names, target)[:1] for iri in borrowers)


def _entries(concepts: Iterable[Concept], source: str, target: str) -> Iterator[Entry]:
    for concept in concepts:
        names, parent = _texts(concept, Role.PREFERRED), next(iter(concept.parents), "")
        gloss = " ".join(in_language(_texts(concept, Role.NOTE), source))
        for name in in_language(names, source):
            for translation in in_language(names, target):
                yield Entry(name, translation, gloss=gloss, concept=concept.iri, parent=parent)


def _texts(concept: Concept, role: Role) -> dict[str, list[str]]:
    texts = defaultdict(list)
    for label in concept.labels:
        if label.role is role and not label.derived and label.text.strip():
            texts[label.language].append(label.text.strip())
    return texts


def _concepts(path: Path, source: str, target: str, needed: Iterable[str]) -> list[Concept]:
    from ontoloc import trust
    from ontoloc.ontology import ReadOptions, Skip, read_document

    document = read_document(path, ReadOptions(source))
    concepts = [
        c for c in document.vocabulary.concepts.values() if c.skipped not in (Skip.DEPRECATED, Skip.FOREIGN)
    ]
    require_languages(path, {tag for concept in concepts for tag in _texts(concept, Role.PREFERRED)}, needed)
    rows = [
        row for row in _rows_beside(path, document.stem) if row.key.subject in document.vocabulary.concepts
    ]
    inserted = trust.inserted(document, [document.source])
    written = {language for _, language, _ in inserted} & {primary(source), primary(target)}
    if written - {primary(row.key.language) for row in rows}:
        cause = "holds machine translations: put its ledger beside it, to tell which of them were approved"
        raise InputError(path, cause)
    doubted = trust.unread(rows, inserted)
    return [trust.without(concept, doubted) for concept in concepts]


def _rows_beside(path: Path, stem: str) -> Iterator[Row]:
    """``x.de.babelon.tsv`` is a ledger of ``x.rdf``, ``x.de.rdf`` and ``x.de+fr.rdf``."""
    base = stem.rpartition(".")[0] or stem
    with reading(path.parent):
        neighbours = sorted(path.parent.iterdir())
    for ledger in neighbours:
        if ledger.name.endswith(SUFFIX) and (ledger.name.startswith(base + ".") or _names(ledger, path)):
            yield from read_ledger(ledger).rows.values()


def _names(ledger: Path, path: Path) -> bool:
    """A ledger keeps its own name when a release gets a new one, and remembers the files."""
    try:
        settings = read_settings(ledger)
    except InputError:  # some other table
        return False
    return path.name in (*settings.get("input", ()), *settings.get("output", ()))
