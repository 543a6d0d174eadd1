"""A vocabulary file that has been read, and the labels in it that are to be translated."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.languages import covers
from ontoloc.ontology import packing
from ontoloc.ontology.counts import Counts
from ontoloc.ontology.labels import ANONYMOUS
from ontoloc.ontology.names import OBO, SKOSXL
from ontoloc.ontology.options import ReadOptions
from ontoloc.ontology.properties import ALT_LABEL, COMMENT, EXACT_SYNONYM, UNRANKED, Kind, Properties
from ontoloc.ontology.source import Source
from ontoloc.ontology.syntaxes import Setting

if TYPE_CHECKING:
    from ontoloc.ontology.earlier import Earlier


@dataclass(frozen=True)
class Document:
    source: Source
    options: ReadOptions
    vocabulary: Vocabulary = field(repr=False)
    counts: Counts
    setting: Setting = field(repr=False)
    kinds: Mapping[str, Kind] = field(repr=False)  # of the label properties in use
    selected: frozenset[str]  # the label properties to translate
    translation_links: Mapping[str, set[str]] = field(repr=False)  # each with the labels that it touches
    block: Earlier | None = None  # our own earlier block, where the file was read without it

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def stem(self) -> str:
        """The file's name without the suffixes of its syntax and packing."""
        return PurePath(self.path.name.removesuffix(self._packing)).stem if self._named else self.path.stem

    @property
    def prefers_labels_only(self) -> bool:
        """The checks of the OBO Foundry forbid a second label, and OBO has no language tags."""
        return not self.source.syntax.writable or self.setting.ontology.startswith(OBO)

    def output_path(self, languages: Sequence[str], labels_only: bool | None = None) -> Path:
        """``thesoz.rdf`` gives ``thesoz.de.rdf``, and ``x.ttl.gz`` gives ``x.de.ttl.gz``."""
        suffix = self.path.name.removeprefix(self.stem)
        syntax = self.source.syntax
        labels_only = self.prefers_labels_only if labels_only is None else labels_only
        if labels_only and syntax.companion is not syntax:
            suffix = ".owl" + self._packing
        return self.path.with_name(f"{self.stem}.{'+'.join(languages)}{suffix}")

    def sources(self) -> Iterator[tuple[Concept, Label]]:
        """Each text to translate once, however many forms and regional tags it has."""
        for concept in self.vocabulary.concepts.values():
            if not concept.skipped:
                for forms in self.forms(concept):
                    yield concept, forms[0]

    def forms(self, concept: Concept) -> list[list[Label]]:
        """The concept's source labels, grouped by text: one translation serves a whole group."""
        groups: dict[tuple[str, bool], list[Label]] = {}
        for label in concept.labels:
            chosen = label.property in self.selected or (label.derived and not self.options.properties)
            if chosen and self._is_source(label.language) and label.text.strip():
                groups.setdefault((label.text.strip(), label.role is Role.NOTE), []).append(label)
        found = list(groups.values())
        return self._without_rivals(found) if len(found) > 1 else found

    def synonym_source(self, subject: str, text: str) -> Label:
        """A stand-in source for a synonym that exists only in the target language, first worded ``text``."""
        concept = self.vocabulary.concepts.get(subject) or Concept(subject)
        name = next((label for label in concept.labels if label.role is Role.PREFERRED), None)
        iri, node = EXACT_SYNONYM if subject.startswith(OBO) else ALT_LABEL, None
        if name and name.node:  # a plain preferred label would have come first
            iri, node = SKOSXL + "altLabel", ANONYMOUS
        return Label(iri, text, self.options.source, Role.SYNONYM, False, node, name.graph if name else None)

    def kind(self, iri: str) -> Kind:
        """What a label property means, whether or not the document uses it."""
        return self.kinds.get(iri) or Properties().kind(iri) or Kind(UNRANKED, Role.SYNONYM, iri)

    def _without_rivals(self, groups: list[list[Label]]) -> list[list[Label]]:
        """One name, since ``colour`` and ``color`` make one translation; comments only for want of notes."""
        names = [forms for forms in groups if forms[0].role is Role.PREFERRED]
        dropped = names[1:]
        notes = [forms for forms in groups if forms[0].role is Role.NOTE]
        comments = [forms for forms in notes if self.kind(forms[0].property).standard == COMMENT]
        if len(comments) < len(notes) and not self.options.properties:
            dropped += comments
        return [forms for forms in groups if forms not in dropped] if dropped else groups

    @cached_property
    def _is_source(self) -> Callable[[str], bool]:
        return cache(partial(covers, self.options.source))

    @property
    def _packing(self) -> str:
        return self.path.suffix if self.path.suffix.lower() in packing.SUFFIXES else ""

    @property
    def _named(self) -> bool:
        """Whether the syntax's suffix is part of the file's name, as it is not in ``v1.2.zip``."""
        inner = PurePath(self.source.name).suffix
        return self.path.name.removesuffix(self._packing).endswith(inner)
