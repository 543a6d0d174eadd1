"""The translations that may serve as memory or training data: those that a person wrote or read."""

from collections.abc import Mapping

from ontoloc.concepts import Pair, Role
from ontoloc.ledger import Key, Row, trusted_pairs
from ontoloc.ontology import Document
from ontoloc.ontology.block import find_block
from ontoloc.ontology.earlier import read_block
from ontoloc.ontology.source import load as load_source
from ontoloc.workflow.adoption import by_subject
from ontoloc.workflow.sources import Sources


def peoples_pairs(rows: Mapping[Key, Row], sources: Sources, document: Document) -> list[Pair]:
    own = _own_pairs(rows, sources)
    marked = _in_blocks(document, sources.target) if own else set()
    own = [pair for pair in own if (pair.concept, pair.target) not in marked]
    return list(dict.fromkeys([*own, *trusted_pairs(rows.values())]))


def _own_pairs(rows: Mapping[Key, Row], sources: Sources) -> list[Pair]:
    """The vocabulary's preferred labels, but for those that a row speaks for."""
    pairs = []
    adopted = by_subject(row for row in rows.values() if row.adopted)
    for iri, concept in sources.vocabulary.concepts.items():
        names = concept.texts(sources.target, Role.PREFERRED)
        if names and names[0].strip() and (name := concept.name(sources.source)):
            spoken_for = (
                text for row in adopted.get(iri, ()) for text in (row.text, row.previous, row.proposal)
            )
            if names[0] not in spoken_for:
                pairs.append(Pair(name, names[0], iri))
    return pairs


def _in_blocks(document: Document, target: str) -> set[tuple[str, str]]:
    """An output that has come without its ledger still shows which labels may be unread."""
    marked: set[tuple[str, str]] = set()
    companions = (load_source(path, document.options.contexts) for path in document.options.existing)
    for source in (document.source, *companions):
        if block := find_block(source.text, source.syntax.comment):
            labels = read_block(document, source, block, [target]).labels
            marked.update((label.subject, label.text) for label in labels)
    return marked
