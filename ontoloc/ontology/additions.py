"""Translations, and the statements that they become."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ontoloc.concepts import Concept, Label
from ontoloc.errors import OutputError
from ontoloc.ontology.document import Document
from ontoloc.ontology.labels import ANONYMOUS
from ontoloc.ontology.names import BABELON, LITERAL_FORM, SKOSXL, TYPE, split
from ontoloc.ontology.properties import ALT_LABEL, HIDDEN_LABEL, PREF_LABEL
from ontoloc.ontology.statements import Entry, Statement, in_order

_DISJOINT = (PREF_LABEL, ALT_LABEL, HIDDEN_LABEL)


class Provenance(NamedTuple):
    """Where a translation came from, in Babelon's terms. Empty values are left out."""

    translator: str
    status: str = ""
    date: str = ""
    confidence: float | None = None
    expertise: str = ""


class Addition(NamedTuple):
    subject: str
    source: Label  # from ``Document.sources`` or ``Document.synonym_source``
    text: str
    language: str
    provenance: Provenance | None = None


def statements_for(
    document: Document, additions: Iterable[Addition], kept: Iterable[Entry] = ()
) -> list[Statement]:
    """Each addition in all the forms of its source, without what the document has, in a fixed order.

    Entries that are ``kept`` from an earlier block give way to what the document has gained since.
    """
    entries: dict[str, list[Entry]] = defaultdict(list)
    concepts = document.vocabulary.concepts
    for subject, group in groupby(sorted(additions, key=_order), lambda addition: addition.subject):
        sources = document.forms(concepts[subject]) if subject in concepts else []
        entries[subject] = [
            _entry(document, new, form) for new in group for form in _forms(new.source, sources)
        ]
    fresh = {entry.language for group in entries.values() for entry in group}
    for entry in kept:
        if entry.subject in concepts and entry.language not in fresh:
            entries[entry.subject].append(entry)

    admitted = []
    for subject, group_entries in entries.items():
        labels = _Labels(document, concepts.get(subject), {entry.language.lower() for entry in group_entries})
        for entry in group_entries:
            if not (fault := labels.clash(entry)):
                admitted += [entry] if labels.add(entry.property, entry.text, entry.language) else []
            elif entry.language in fresh:
                raise OutputError(document.path, f'"{entry.text}" would be {fault} on {subject}')
    return in_order(admitted)


def mint(subject: str, source: Label, language: str) -> str:
    """The IRI of a new SKOS-XL label, beside its source's. Correcting the wording does not change it."""
    namespace = split(source.node if source.node and source.node != ANONYMOUS else subject)[0]
    if namespace.endswith("://"):  # the subject is a bare host name
        namespace = subject + "/"
    digest = hashlib.sha256("\n".join((subject, source.property, source.text)).encode()).hexdigest()
    return f"{namespace}xl_{language.lower()}_{digest[:16]}"


def _order(addition: Addition) -> tuple[str, str, str, str, str]:
    subject, source, text, language, _ = addition
    return subject, language, source.property, source.text, text


def _forms(source: Label, sources: Sequence[list[Label]]) -> Sequence[Label]:
    for forms in sources:
        if forms[0].text == source.text and forms[0].property == source.property:
            # A source that is preferred and alternative at once breaks S13; its translation need not.
            return [form for form in forms if form.role is forms[0].role]
    return [source]


def _entry(document: Document, addition: Addition, form: Label) -> Entry:
    subject, _, text, language, provenance = addition
    notes = _annotations(provenance) if provenance else ()
    node = mint(subject, form, language) if form.node else ""
    if node:
        statements = [
            Statement(subject, form.property, node, None, form.graph),
            Statement(node, TYPE, SKOSXL + "Label", None, form.graph),
            Statement(node, LITERAL_FORM, text, language, form.graph, notes),
        ]
    else:
        statements = [Statement(subject, form.property, text, language, form.graph, notes)]
    for link, nodes in document.translation_links.items():
        if form.node and form.node in nodes:
            backwards = link.lower().endswith(("of", "from"))  # isTranslationOf, translatedFrom
            start, end = (node, form.node) if backwards else (form.node, node)
            statements.append(Statement(start, link, end, None, form.graph))
    return Entry(language, subject, document.kind(form.property).rank, form.property, text, node, statements)


def _annotations(provenance: Provenance) -> tuple[tuple[str, str], ...]:
    values = {
        "translation_confidence": "" if provenance.confidence is None else f"{provenance.confidence:.2f}",
        "translation_date": provenance.date,
        "translation_status": provenance.status,
        "translator": provenance.translator,
        "translator_expertise": provenance.expertise,
    }
    return tuple((BABELON + name, value) for name, value in values.items() if value)


class _Labels:
    """One concept's labels in some languages: the last line of defence for the rules of SKOS."""

    def __init__(self, document: Document, concept: Concept | None, languages: set[str]) -> None:
        self._kind = document.kind
        self._present: set[tuple[str, str, str]] = set()
        self._names: dict[str, str] = {}
        self._uses: dict[tuple[str, str], str] = {}
        for label in concept.labels if concept else ():
            if label.language in languages and not label.derived:
                self.add(label.property, label.text, label.language)

    def add(self, iri: str, text: str, language: str) -> bool:
        """Whether the label is new."""
        standard, language = self._kind(iri).standard, language.lower()
        if (iri, text, language) in self._present:
            return False
        self._present.add((iri, text, language))
        if standard == PREF_LABEL:
            self._names.setdefault(language, text)
        if standard in _DISJOINT:
            self._uses.setdefault((text, language), standard)
        return True

    def clash(self, entry: Entry) -> str | None:
        standard, language = self._kind(entry.property).standard, entry.language.lower()
        if standard not in _DISJOINT or (entry.property, entry.text, language) in self._present:
            return None
        if standard == PREF_LABEL and self._names.get(language, entry.text) != entry.text:
            return "a second preferred label"
        if self._uses.get((entry.text, language), standard) != standard:
            return "two kinds of label at once"
        return None
