"""The translations that may serve as memory: those that a person wrote or read."""

from collections.abc import Mapping

from ontoloc import trust
from ontoloc.concepts import Pair
from ontoloc.ledger import Key, Row, trusted_pairs
from ontoloc.ontology import Document
from ontoloc.ontology.source import load
from ontoloc.workflow.sources import Sources


def peoples_pairs(rows: Mapping[Key, Row], sources: Sources, document: Document) -> list[Pair]:
    own = [
        Pair(name, translation, iri)
        for iri, concept in sources.vocabulary.concepts.items()
        if (translation := concept.name(sources.target)) and translation.strip()
        if (name := concept.name(sources.source))
    ]
    if own:
        companions = [load(path, document.options.contexts) for path in document.options.existing]
        adopted = (row for row in rows.values() if row.adopted)
        doubted = trust.unread(adopted, trust.inserted(document, [document.source, *companions]))
        own = [
            pair for pair in own if trust.wording(pair.concept, sources.target, pair.target) not in doubted
        ]
    return list(dict.fromkeys([*own, *trusted_pairs(rows.values())]))
