"""A vocabulary as ontoloc sees it, whatever syntax it came in."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ontoloc.languages import covers


class Role(StrEnum):
    PREFERRED = "preferred"
    SYNONYM = "synonym"
    HIDDEN = "hidden"
    NOTE = "note"  # definitions, scope notes and comments


class Label(NamedTuple):
    """One text of a concept, in any language."""

    property: str  # a full IRI; for SKOS-XL, the property that links the concept to the label resource
    text: str
    language: str  # as tagged; untagged and derived labels carry the source language
    role: Role
    derived: bool = False  # made from the local name, and not in the file
    node: str | None = None  # the SKOS-XL label resource
    graph: str | None = None  # the named graph


@dataclass(frozen=True, slots=True)
class Concept:
    """A SKOS concept, or an OWL class, property or individual."""

    iri: str
    labels: tuple[Label, ...] = ()
    parents: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()  # skos:exactMatch, in either direction
    replaced_by: tuple[str, ...] = ()
    skipped: str | None = None  # why it is not translated, such as "deprecated"; it still serves as context

    def texts(self, language: str, role: Role) -> list[str]:
        return [
            label.text for label in self.labels if label.role is role and covers(language, label.language)
        ]

    def name(self, language: str) -> str | None:
        """The preferred label."""
        return next(iter(self.texts(language, Role.PREFERRED)), None)


@dataclass(frozen=True)
class Vocabulary:
    """Concepts by IRI. Cycles, several parents and parents that are not described are all normal."""

    concepts: Mapping[str, Concept]
    prefixes: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def children(self) -> Mapping[str, list[str]]:
        children = defaultdict(list)
        for concept in self.concepts.values():
            for parent in concept.parents:
                children[parent].append(concept.iri)
        return dict(children)

    def parents(self, concept: Concept) -> list[Concept]:
        """The parents that the vocabulary describes."""
        return [self.concepts[iri] for iri in concept.parents if iri in self.concepts]


class Pair(NamedTuple):
    """A text with a translation that a person wrote or read."""

    source: str
    target: str
    concept: str = ""
