"""Rows with the context that a reviewer needs, in the order in which to look at them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ontoloc.concepts import Role, Vocabulary
from ontoloc.ledger import Row, State
from ontoloc.proposals import FLAG_SENTENCES
from ontoloc.review.roles import role_of

_ANCESTORS = 3
_URGENCY = {State.REOPENED: 0, State.UNTRANSLATED: 1, State.PROPOSED: 2}


class Item(NamedTuple):
    row: Row
    role: Role
    concept: str  # its preferred label
    broader: str  # the nearest ancestors, from the top down
    definition: str

    @property
    def checks(self) -> str:
        sentences = [FLAG_SENTENCES[flag] for flag in self.row.flags]
        if self.row.previous_source:
            sentences.append(f"The source was: {self.row.previous_source}")
        return " ".join(sentences)


def items_of(rows: Sequence[Row], vocabulary: Vocabulary) -> list[Item]:
    @cache
    def name(iri: str, language: str) -> str:
        concept = vocabulary.concepts.get(iri)
        return (concept and concept.name(language)) or ""

    @cache
    def context(iri: str, language: str) -> tuple[str, str, str]:
        concept = vocabulary.concepts.get(iri)
        if concept is None:
            return "", "", ""
        path = [concept]
        while len(path) <= _ANCESTORS and (parents := vocabulary.parents(path[-1])):
            if any(parents[0] is known for known in path):
                break
            path.append(parents[0])
        broader = " > ".join(filter(None, (name(ancestor.iri, language) for ancestor in path[:0:-1])))
        return name(iri, language), broader, " ".join(concept.texts(language, Role.NOTE))

    return [
        Item(row, role_of(row, vocabulary), *context(row.key.subject, row.source_language))
        for row in sorted(rows, key=_doubt)
        if not row.retired
    ]


def _doubt(row: Row) -> tuple[object, ...]:
    confidence = 1.0 if row.confidence is None else row.confidence
    return _URGENCY.get(row.state, 3 if row.unread else 4), not row.flags, confidence, row.key
